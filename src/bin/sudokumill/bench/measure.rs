//! Repeated runs, each set against the calibration that ran between its parts.

use std::panic::resume_unwind;
use std::thread::ScopedJoinHandle;
use std::time::Duration;

use super::clock::Times;

/// A run goes through its workload again and again until it has taken this long.
const SHORTEST_RUN: Duration = Duration::from_millis(100);
/// A calibration follows each stretch of this much work.
const CALIBRATE_AFTER: Duration = Duration::from_millis(4);

/// Work to be timed, with the clock that times it.
pub trait Workload: Send {
    type Error: Send;

    fn now(&self) -> Times;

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

/// The value that stands for some runs, and how far they scatter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub value: f64,
    /// Their usual distance from the value, as a fraction of it.
    pub scatter: f64,
    pub runs: usize,
}

impl Spread {
    /// The median, and the median distance from it.
    pub fn of(mut values: Vec<f64>) -> Spread {
        fn median(values: &mut [f64]) -> f64 {
            values.sort_by(f64::total_cmp);
            f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
        }
        let middle = median(&mut values);
        values.iter_mut().for_each(|value| *value = (*value / middle - 1.0).abs());
        Spread { value: middle, scatter: median(&mut values), runs: values.len() }
    }

    /// The least, and how far above it a quarter of them lie.
    pub fn of_least(mut values: Vec<f64>) -> Spread {
        values.sort_by(f64::total_cmp);
        let scatter = values[values.len().div_ceil(4).min(values.len() - 1)] / values[0] - 1.0;
        Spread { value: values[0], scatter, runs: values.len() }
    }

    /// The standard error of the value, as a fraction of it. The factor is that for a median of normal noise.
    pub fn error(self) -> f64 {
        1.86 * self.scatter / (self.runs as f64).sqrt()
    }
}

/// What one run came to.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// Elapsed nanoseconds for each item.
    pub nanos: f64,
    /// Processor time, as calibrations for each million items. It stays put when the machine's speed
    /// drifts.
    pub cost: f64,
    /// The processor time of one calibration, in nanoseconds.
    pub calibration: f64,
    /// See [`Times::load`].
    pub load: f64,
}

/// The spread of each field of a [`Run`] over several runs.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    pub nanos: Spread,
    pub cost: Spread,
    /// A rival's `cost` is that of its quickest run. This is that of its median run.
    pub median_cost: Option<f64>,
    /// A baseline of format 1 does not have it.
    pub calibration: Option<f64>,
    pub load: f64,
}

impl Measurement {
    pub fn of(runs: &[Run]) -> Measurement {
        let spread = |field: fn(&Run) -> f64| Spread::of(runs.iter().map(field).collect());
        Measurement {
            nanos: spread(|run| run.nanos),
            cost: spread(|run| run.cost),
            median_cost: None,
            calibration: Some(spread(|run| run.calibration).value),
            load: runs.iter().map(|run| run.load).sum::<f64>() / runs.len() as f64,
        }
    }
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
    let together = |run: usize| {
        let shards = by_shard.len() as f64;
        let mean = |field: fn(&Run) -> f64| {
            by_shard.iter().map(|runs| field(&runs[run])).sum::<f64>() / shards
        };
        // An item takes the mean of the shards' times, and all of them work at once.
        Run {
            nanos: mean(|run| run.nanos) / shards,
            cost: mean(|run| run.cost) / shards,
            calibration: mean(|run| run.calibration),
            load: mean(|run| run.load),
        }
    };
    Ok(Measurement::of(&Vec::from_iter((1..=runs).map(together))))
}

fn run<W: Workload>(workload: &mut W) -> Result<Run, W::Error> {
    let (mut worked, mut uncalibrated) = (Times::default(), Duration::ZERO);
    let (mut calibrations, mut items) = (0.0, 0.0);
    while worked.processor < SHORTEST_RUN {
        for part in 0..workload.parts() {
            workload.prepare(part);
            let took = timed(workload, W::work);
            worked += took;
            uncalibrated += took.processor;
            let is_last = worked.processor >= SHORTEST_RUN && part + 1 == workload.parts();
            if uncalibrated >= CALIBRATE_AFTER || is_last {
                calibrations += std::mem::take(&mut uncalibrated)
                    .div_duration_f64(timed(workload, W::calibrate).processor);
            }
            workload.check(part)?;
        }
        items += workload.items() as f64;
    }
    Ok(Run {
        nanos: worked.elapsed.as_secs_f64() * 1e9 / items,
        cost: calibrations * 1e6 / items,
        calibration: worked.processor.as_secs_f64() * 1e9 / calibrations,
        load: worked.load(),
    })
}

fn timed<W: Workload>(workload: &mut W, work: impl FnOnce(&mut W)) -> Times {
    let start = workload.now();
    work(workload);
    workload.now() - start
}
