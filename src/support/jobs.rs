//! Jobs that run on the rayon pool while their owner goes on, with their results in order.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, Weak};

/// A job runs on whichever thread comes to it first. The owner runs jobs itself when it needs a result,
/// so it never waits for a pool that is busy with other things.
pub struct Jobs<T>(VecDeque<(Arc<Unstarted>, Receiver<T>)>);

struct Unstarted(Mutex<Option<Box<dyn FnOnce() + Send>>>);

impl Unstarted {
    /// Runs the job, unless another thread has taken it.
    fn run(&self) {
        let job = self.0.lock().ok().and_then(|mut job| job.take());
        job.into_iter().for_each(|job| job());
    }
}

thread_local! {
    /// The jobs that this thread has pushed since it last ran them.
    static PUSHED: RefCell<Vec<Weak<Unstarted>>> = const { RefCell::new(Vec::new()) };
}

/// Runs the jobs that this thread has pushed, unless others have taken them. A thread of the pool takes its newest task
/// first, so in a pipeline they would lie under later tasks until their owner had to run them, with all others waiting.
pub fn run_pushed() {
    PUSHED.take().iter().filter_map(Weak::upgrade).for_each(|job| job.run());
}

impl<T> Default for Jobs<T> {
    fn default() -> Self {
        Jobs(VecDeque::new())
    }
}

/// The other threads that can take jobs. Outside a pool there are none, so that none is started.
fn helpers() -> usize {
    rayon::current_thread_index().map_or(0, |_| rayon::current_num_threads() - 1)
}

impl<T: Send + 'static> Jobs<T> {
    pub fn push(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        let (sender, result) = sync_channel(1);
        let job = Arc::new(Unstarted(Mutex::new(Some(Box::new(move || _ = sender.send(job()))))));
        if helpers() > 0 {
            let job = Arc::downgrade(&job);
            PUSHED.with_borrow_mut(|pushed| {
                pushed.retain(|earlier| earlier.strong_count() > 0);
                pushed.push(job.clone());
            });
            rayon::spawn(move || job.upgrade().iter().for_each(|job| job.run()));
        }
        self.0.push_back((job, result));
    }

    /// Whether there are jobs enough to keep the pool busy. More would only take memory.
    pub fn is_full(&self) -> bool {
        self.0.len() > 2 * helpers()
    }

    /// The oldest job's result, if it is done or the queue is full.
    pub fn pop_if_due(&mut self) -> Option<T> {
        match self.0.front()?.1.try_recv() {
            Ok(result) => self.0.pop_front().map(|_| result),
            Err(_) => self.is_full().then(|| self.pop())?,
        }
    }

    /// The oldest job's result. While another thread works on that, this one takes later jobs.
    pub fn pop(&mut self) -> Option<T> {
        let (oldest, result) = self.0.pop_front()?;
        for job in [&oldest].into_iter().chain(self.0.iter().map(|(job, _)| job)) {
            match result.try_recv() {
                Ok(result) => return Some(result),
                Err(_) => job.run(),
            }
        }
        Some(result.recv().expect("the job did not panic"))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_result_that_is_ready_waits_for_no_later_job() {
        let mut jobs = Jobs::default();
        jobs.push(|| 1);
        jobs.push(|| unreachable!());
        jobs.0[0].0.run();
        assert_eq!(jobs.pop(), Some(1));
    }

    #[test]
    fn results_come_in_order_and_few_wait() {
        let count = || {
            let (mut jobs, mut seen) = (Jobs::default(), Vec::new());
            for number in 0..300 {
                jobs.push(move || {
                    std::thread::sleep(Duration::from_micros(number * 7919 % 300));
                    number
                });
                seen.extend(std::iter::from_fn(|| jobs.pop_if_due()));
                assert!(jobs.0.len() <= 6);
            }
            seen.extend(std::iter::from_fn(|| jobs.pop()));
            seen
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        assert_eq!(pool.install(count), Vec::from_iter(0..300));
        assert_eq!(count(), Vec::from_iter(0..300));
    }
}
