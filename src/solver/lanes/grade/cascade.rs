//! Queues that gather puzzles into full vectors before each stage.
//!
//! A stage takes as long for one lane as for all, and few puzzles need the expensive stages. So a
//! puzzle waits in a queue until enough others need the same stage.

/// One queue for each stage, from the cheapest stage to the most expensive.
pub struct Cascade<T> {
    queues: Vec<Vec<T>>,
    lanes: usize,
}

impl<T> Cascade<T> {
    pub fn new(stages: usize, lanes: usize) -> Self {
        Cascade { queues: (0..stages).map(|_| Vec::new()).collect(), lanes }
    }

    #[inline]
    pub fn push(&mut self, stage: usize, item: T) {
        self.queues[stage].push(item);
    }

    /// Whether any items wait for a stage. If so, it is worth stopping a vector in which few lanes
    /// are still at work, and merging those with the queue.
    pub fn has_waiting(&self, stage: usize) -> bool {
        !self.queues[stage].is_empty()
    }

    /// If some queue has enough items to fill every lane, moves that many into `batch` and returns
    /// its stage.
    pub fn take_full(&mut self, batch: &mut Vec<T>) -> Option<usize> {
        self.take(self.lanes, batch)
    }

    /// Like [`Self::take_full`], but takes a smaller batch if no queue has a full one. The cheapest
    /// stage goes first, since its items may go on to fill the later queues.
    pub fn take_any(&mut self, batch: &mut Vec<T>) -> Option<usize> {
        self.take_full(batch).or_else(|| self.take(1, batch))
    }

    fn take(&mut self, least: usize, batch: &mut Vec<T>) -> Option<usize> {
        let stage = self.queues.iter().position(|queue| queue.len() >= least)?;
        let queue = &mut self.queues[stage];
        batch.clear();
        batch.extend(queue.drain(queue.len().saturating_sub(self.lanes)..));
        Some(stage)
    }
}
