//! Repeated runs, each set against the calibration that ran between its parts.

use std::panic::resume_unwind;
use std::thread::ScopedJoinHandle;
use std::time::Duration;

/// A run goes through its workload again and again until it has taken this long.
const SHORTEST_RUN: Duration = Duration::from_millis(100);
/// A calibration follows each stretch of this much work.
const CALIBRATE_AFTER: Duration = Duration::from_millis(4);

/// Work to be timed, with the clock that times it.
pub trait Workload: Send {
    type Error: Send;

    fn now(&self) -> Duration;

    /// The number of parts, which together hold [`Workload::items`] items.
    fn parts(&self) -> usize;
    fn items(&self) -> usize;

    /// Gets a part ready, outside the clock.
    fn prepare(&mut self, part: usize);

    fn work(&mut self);

    /// Checks the answers of the part that has just run. This is outside the clock.
    fn check(&mut self, part: usize) -> Result<(), Self::Error>;

    fn calibrate(&mut self);
}

/// The middle of some runs, and how far they scatter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub median: f64,
    /// The median distance from the median, as a fraction of it.
    pub scatter: f64,
    pub runs: usize,
}

impl Spread {
    pub fn of(mut values: Vec<f64>) -> Spread {
        fn median(values: &mut [f64]) -> f64 {
            values.sort_by(f64::total_cmp);
            f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
        }
        let middle = median(&mut values);
        values.iter_mut().for_each(|value| *value = (*value / middle - 1.0).abs());
        Spread { median: middle, scatter: median(&mut values), runs: values.len() }
    }

    /// The standard error of the median, as a fraction of it. The factor holds for normal noise.
    pub fn error(self) -> f64 {
        1.86 * self.scatter / (self.runs as f64).sqrt()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// Nanoseconds for each item.
    pub nanos: Spread,
    /// Calibrations for each million items, which stays put when the machine's speed drifts.
    pub cost: Spread,
}

/// Warms up, then measures `runs` runs of some shards, which run side by side.
///
/// Each shard has a thread to itself and keeps its own time. Threads that were woken for each batch
/// would mostly measure the scheduler.
pub fn measure<W: Workload>(shards: &mut [W], runs: usize) -> Result<Measurement, W::Error> {
    let all_runs = |shard: &mut W| {
        let alone = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .expect("a thread can be started");
        alone.install(|| (0..=runs).map(|_| run(shard)).collect::<Result<Vec<_>, _>>())
    };
    let by_shard = std::thread::scope(|scope| {
        let threads: Vec<_> =
            shards.iter_mut().map(|shard| scope.spawn(|| all_runs(shard))).collect();
        let finish = |thread: ScopedJoinHandle<_>| {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        };
        threads.into_iter().map(finish).collect::<Result<Vec<Vec<_>>, W::Error>>()
    })?;
    // An item takes the mean of the shards' times, and all of them work at once.
    let spread = |which: usize| {
        let together = |run: usize| {
            by_shard.iter().map(|runs| runs[run][which]).sum::<f64>() / by_shard.len().pow(2) as f64
        };
        Spread::of((1..=runs).map(together).collect())
    };
    Ok(Measurement { nanos: spread(0), cost: spread(1) })
}

/// The nanoseconds and the cost of one run.
fn run<W: Workload>(workload: &mut W) -> Result<[f64; 2], W::Error> {
    let (mut worked, mut uncalibrated, mut calibrations, mut items) =
        (Duration::ZERO, Duration::ZERO, 0.0, 0);
    while worked < SHORTEST_RUN {
        for part in 0..workload.parts() {
            workload.prepare(part);
            let took = timed(workload, W::work);
            (worked, uncalibrated) = (worked + took, uncalibrated + took);
            let is_last = worked >= SHORTEST_RUN && part + 1 == workload.parts();
            if uncalibrated >= CALIBRATE_AFTER || is_last {
                calibrations += std::mem::take(&mut uncalibrated)
                    .div_duration_f64(timed(workload, W::calibrate));
            }
            workload.check(part)?;
        }
        items += workload.items();
    }
    Ok([worked.as_secs_f64() * 1e9, calibrations * 1e6].map(|total| total / items as f64))
}

fn timed<W: Workload>(workload: &mut W, work: impl FnOnce(&mut W)) -> Duration {
    let start = workload.now();
    work(workload);
    workload.now() - start
}
