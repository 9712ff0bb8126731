//! Queues that gather puzzles into full vectors before each stage.

/// One queue for each stage, from the cheapest to the dearest.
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

    /// Whether more items wait for a stage, so that a vector that thins out is worth regrouping.
    pub fn has_waiting(&self, stage: usize) -> bool {
        !self.queues[stage].is_empty()
    }

    /// Moves a full vector of some stage into `batch`, and returns the stage.
    pub fn take_full(&mut self, batch: &mut Vec<T>) -> Option<usize> {
        self.take(self.lanes, batch)
    }

    /// Like [`Self::take_full`], but settles for a part of a vector. The cheapest stage goes first, as
    /// it may yet fill the dearer ones.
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
