//! Ordered, bounded, parallel streaming on a rayon pool.
//!
//! Each worker fills a slot from the source, works on it, and leaves it for the sink. Whichever worker
//! finishes the slot that is next in order feeds the sink. There are two slots for each thread, so
//! memory does not grow with the input.

mod rows;

#[cfg(feature = "internals")]
pub use rows::NO_PUZZLE;
pub use rows::{Progress, stream_rows};

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const FIRST_BATCH: usize = 64;
pub const LARGEST_BATCH: usize = 8192;

/// The time for a batch of rows: short enough that slow puzzles still spread over all threads.
pub const ROWS_TIME: Duration = Duration::from_millis(100);

/// Runs until the source says that it is empty or anything fails, and returns the slots.
///
/// The source is told how many items to put in a slot for its work to take about `batch_time`.
/// The sink sees slots in the source's order, and
/// an error surfaces only after everything before it has reached the sink.
pub fn run<Slot: Send, Error: Send>(
    batch_time: Duration,
    new_slot: impl Fn() -> Slot + Sync,
    source: impl FnMut(&mut Slot, usize) -> Result<bool, Error> + Send,
    work: impl Fn(&mut Slot) -> Result<(), Error> + Sync,
    sink: impl FnMut(&mut Slot) -> Result<(), Error> + Send,
) -> Result<Vec<Slot>, Error> {
    let threads = rayon::current_num_threads();
    let pipeline = Pipeline {
        source: Mutex::new(Source { fill: source, tickets: 0, is_empty: false }),
        sink: Mutex::new(sink),
        state: Mutex::new(State {
            free: Vec::new(),
            unmade: 2 * threads,
            done: BTreeMap::new(),
            next_ticket: 0,
            batch: FIRST_BATCH,
            stopped: false,
            error: None,
        }),
        slot_freed: Condvar::new(),
        batch_time,
    };
    rayon::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|_| pipeline.serve(&new_slot, &work));
        }
    });
    let state = pipeline.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    state.error.map_or(Ok(state.free), Err)
}

struct Pipeline<Slot, Error, Fill, Sink> {
    source: Mutex<Source<Fill>>,
    sink: Mutex<Sink>,
    state: Mutex<State<Slot, Error>>,
    slot_freed: Condvar,
    batch_time: Duration,
}

struct Source<Fill> {
    fill: Fill,
    tickets: u64,
    is_empty: bool,
}

struct State<Slot, Error> {
    free: Vec<Slot>,
    /// The number of slots that may still be made.
    unmade: usize,
    /// Slots that wait for their turn at the sink, by ticket.
    done: BTreeMap<u64, (Slot, Result<(), Error>)>,
    next_ticket: u64,
    batch: usize,
    stopped: bool,
    error: Option<Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<Slot, Error, Fill, Sink> Pipeline<Slot, Error, Fill, Sink>
where
    Fill: FnMut(&mut Slot, usize) -> Result<bool, Error>,
    Sink: FnMut(&mut Slot) -> Result<(), Error>,
{
    fn serve(&self, new_slot: impl Fn() -> Slot, work: impl Fn(&mut Slot) -> Result<(), Error>) {
        let _stop = StopOnExit(&self.state, &self.slot_freed);
        while let Some((mut slot, batch)) = self.take_slot(&new_slot) {
            let mut source = lock(&self.source);
            let filled = if source.is_empty { Ok(false) } else { (source.fill)(&mut slot, batch) };
            source.is_empty = !matches!(filled, Ok(true));
            if matches!(filled, Ok(false)) {
                return lock(&self.state).free.push(slot);
            }
            let ticket = source.tickets;
            source.tickets += 1;
            drop(source);

            let start = Instant::now();
            let outcome = filled.and_then(|_| work(&mut slot));
            let speed_up = self.batch_time.div_duration_f64(start.elapsed()).min(32.0);
            let mut state = lock(&self.state);
            state.batch = ((batch as f64 * speed_up) as usize).clamp(1, LARGEST_BATCH);
            state.done.insert(ticket, (slot, outcome));
            self.drain(state);
        }
    }

    fn take_slot(&self, new_slot: impl Fn() -> Slot) -> Option<(Slot, usize)> {
        let must_wait = |state: &mut State<Slot, Error>| {
            state.free.is_empty() && state.unmade == 0 && !state.stopped
        };
        let mut state = self
            .slot_freed
            .wait_while(lock(&self.state), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        if state.stopped {
            return None;
        }
        let slot = state.free.pop().unwrap_or_else(|| {
            state.unmade -= 1;
            new_slot()
        });
        Some((slot, state.batch))
    }

    /// Feeds the sink for as long as the next slot is done. That slot is out of `done` meanwhile, so
    /// only one worker does this at a time.
    fn drain<'a>(&'a self, mut state: MutexGuard<'a, State<Slot, Error>>) {
        loop {
            let ticket = state.next_ticket;
            let Some((mut slot, outcome)) = state.done.remove(&ticket) else { return };
            drop(state);
            let outcome = outcome.and_then(|()| lock(&self.sink)(&mut slot));
            state = lock(&self.state);
            state.free.push(slot);
            match outcome {
                Ok(()) => state.next_ticket += 1,
                Err(error) => (state.stopped, state.error) = (true, Some(error)),
            }
            self.slot_freed.notify_all();
        }
    }
}

/// A worker leaves when there is no more to take, or by a panic. Either way the others must not wait.
struct StopOnExit<'a, Slot, Error>(&'a Mutex<State<Slot, Error>>, &'a Condvar);

impl<Slot, Error> Drop for StopOnExit<'_, Slot, Error> {
    fn drop(&mut self) {
        lock(self.0).stopped = true;
        self.1.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts to 500 on four threads, with uneven work, and fails at `bad`.
    fn count(bad: u64) -> (Vec<u64>, Result<usize, u64>) {
        let (mut numbers, mut seen) = (0..500, Vec::new());
        let source = |slot: &mut u64, _| Ok(numbers.next().map(|number| *slot = number).is_some());
        let work = |slot: &mut u64| {
            std::thread::sleep(Duration::from_micros(*slot * 7919 % 300));
            if *slot >= bad { Err(*slot) } else { Ok(()) }
        };
        let sink = |slot: &mut u64| {
            seen.push(*slot);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let slots = pool
            .install(|| run(Duration::from_millis(1), || 0, source, work, sink))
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
