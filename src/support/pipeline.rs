//! Ordered, bounded, parallel streaming on a rayon pool.
//!
//! A *slot* holds one batch. A task fills its slot from the source, works on it, and leaves it for the
//! sink. Whichever task finishes the batch that is next in order feeds the sink, and starts a new task for
//! each slot that this frees. The slots are few, so memory does not grow with the input.
//!
//! No task waits for another, so the work and the sink may use the pool themselves.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::Scope;

const FIRST_BATCH: usize = 64;
pub const LARGEST_BATCH: usize = 8192;

/// How much work is under way at a time.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Batches are sized to take about this long.
    pub batch_time: Duration,
    pub largest_batch: usize,
    pub slots: usize,
}

impl Pace {
    /// Two slots for each thread, so that a thread has one to work on while its other waits for the sink.
    /// A lone thread feeds the sink at once, so a second slot would only crowd its cache.
    pub fn of_batches(batch_time: Duration) -> Pace {
        let threads = rayon::current_num_threads();
        let slots = if threads == 1 { 1 } else { 2 * threads };
        Pace { batch_time, largest_batch: LARGEST_BATCH, slots }
    }
}

/// Runs until the source says that it is empty or anything fails, and returns the slots.
///
/// The source is told how many items to put in a slot. The sink sees slots in the source's order, and an
/// error surfaces only after everything before it has reached the sink.
pub fn run<Slot: Send, Error: Send>(
    pace: Pace,
    new_slot: impl Fn() -> Slot,
    mut source: impl FnMut(&mut Slot, usize) -> Result<bool, Error> + Send,
    work: impl Fn(&mut Slot) -> Result<(), Error> + Sync,
    mut sink: impl FnMut(&mut Slot) -> Result<(), Error> + Send,
) -> Result<Vec<Slot>, Error> {
    let pipeline = Pipeline {
        source: Mutex::new(Source { fill: &mut source, tickets: 0, is_empty: false }),
        work: &work,
        sink: Mutex::new(&mut sink),
        state: Mutex::new(State {
            retired: Vec::new(),
            done: BTreeMap::new(),
            next_ticket: 0,
            batch: FIRST_BATCH.min(pace.largest_batch),
            error: None,
        }),
        pace,
    };
    let slots: Vec<Slot> = (0..pace.slots).map(|_| new_slot()).collect();
    rayon::scope(|scope| slots.into_iter().for_each(|slot| pipeline.start(scope, slot)));
    let state = pipeline.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    state.error.map_or(Ok(state.retired), Err)
}

type Fill<'a, Slot, Error> = &'a mut (dyn FnMut(&mut Slot, usize) -> Result<bool, Error> + Send);
type Sink<'a, Slot, Error> = &'a mut (dyn FnMut(&mut Slot) -> Result<(), Error> + Send);

struct Pipeline<'a, Slot, Error> {
    source: Mutex<Source<'a, Slot, Error>>,
    work: &'a (dyn Fn(&mut Slot) -> Result<(), Error> + Sync),
    sink: Mutex<Sink<'a, Slot, Error>>,
    state: Mutex<State<Slot, Error>>,
    pace: Pace,
}

struct Source<'a, Slot, Error> {
    fill: Fill<'a, Slot, Error>,
    /// The number of batches so far. A batch's ticket is its place in the order.
    tickets: u64,
    is_empty: bool,
}

struct State<Slot, Error> {
    /// Slots for which the source had nothing more.
    retired: Vec<Slot>,
    /// Slots that wait for the sink, by ticket.
    done: BTreeMap<u64, (Slot, Result<(), Error>)>,
    next_ticket: u64,
    /// The number of items in the next batch.
    batch: usize,
    error: Option<Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<Slot: Send, Error: Send> Pipeline<'_, Slot, Error> {
    fn start<'scope>(&'scope self, scope: &Scope<'scope>, slot: Slot) {
        scope.spawn(move |scope| self.process(scope, slot));
    }

    fn process<'scope>(&'scope self, scope: &Scope<'scope>, mut slot: Slot) {
        let mut source = lock(&self.source);
        let (batch, has_failed) = {
            let state = lock(&self.state);
            (state.batch, state.error.is_some())
        };
        let is_over = source.is_empty || has_failed;
        let filled = if is_over { Ok(false) } else { (source.fill)(&mut slot, batch) };
        source.is_empty = !matches!(filled, Ok(true));
        if matches!(filled, Ok(false)) {
            return lock(&self.state).retired.push(slot);
        }
        let ticket = source.tickets;
        source.tickets += 1;
        drop(source);

        let start = Instant::now();
        let outcome = filled.and_then(|_| (self.work)(&mut slot));
        let speed_up = self.pace.batch_time.div_duration_f64(start.elapsed()).min(32.0);
        let mut state = lock(&self.state);
        state.batch = ((batch as f64 * speed_up) as usize).clamp(1, self.pace.largest_batch);
        state.done.insert(ticket, (slot, outcome));
        self.drain(scope, state);
        #[cfg(feature = "files")]
        super::jobs::run_pushed();
    }

    /// Feeds the sink for as long as the next slot is done. That slot is out of `done` meanwhile, so
    /// only one task does this at a time.
    fn drain<'scope>(
        &'scope self,
        scope: &Scope<'scope>,
        mut state: MutexGuard<'scope, State<Slot, Error>>,
    ) {
        loop {
            let ticket = state.next_ticket;
            let Some((mut slot, outcome)) = state.done.remove(&ticket) else { return };
            drop(state);
            let outcome = outcome.and_then(|()| lock(&self.sink)(&mut slot));
            state = lock(&self.state);
            if let Err(error) = outcome {
                state.error = Some(error);
                return;
            }
            state.next_ticket += 1;
            self.start(scope, slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts to 500 on four threads, with uneven work that is itself parallel, and fails at `bad`.
    fn count(bad: u64) -> (Vec<u64>, Result<usize, u64>) {
        let (mut numbers, mut seen) = (0..500, Vec::new());
        let source = |slot: &mut u64, _| Ok(numbers.next().map(|number| *slot = number).is_some());
        let work = |slot: &mut u64| {
            let nap = || std::thread::sleep(Duration::from_micros(*slot * 7919 % 300));
            rayon::join(nap, nap);
            if *slot >= bad { Err(*slot) } else { Ok(()) }
        };
        let sink = |slot: &mut u64| {
            seen.push(*slot);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let slots = pool
            .install(|| run(Pace::of_batches(Duration::from_millis(1)), || 0, source, work, sink))
            .map(|slots| slots.len());
        (seen, slots)
    }

    #[test]
    fn slots_reach_the_sink_in_order_and_are_few() {
        let (seen, slots) = count(u64::MAX);
        assert_eq!(seen, (0..500).collect::<Vec<_>>());
        assert!(slots.unwrap() <= 8);
    }

    #[test]
    fn the_first_error_comes_after_all_that_precedes_it() {
        assert_eq!(count(123), ((0..123).collect(), Err(123)));
    }
}
