//! Repeated runs, each set against the calibration that ran between its parts.

use std::time::Duration;

/// A run goes through its workload again and again until it has taken this long.
const SHORTEST_RUN: Duration = Duration::from_millis(100);
/// A calibration follows each stretch of this much work.
const CALIBRATE_AFTER: Duration = Duration::from_millis(4);

/// Work to be timed, with the clock that times it.
pub trait Workload {
    type Error;

    fn now(&self) -> Duration;

    /// The number of parts, which together hold [`Workload::items`] items.
    fn parts(&self) -> usize;
    fn items(&self) -> usize;

    fn work(&mut self, part: usize);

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

/// Warms up, then measures `runs` runs.
pub fn measure<W: Workload>(workload: &mut W, runs: usize) -> Result<Measurement, W::Error> {
    run(workload)?;
    let (nanos, costs) = (0..runs).map(|_| run(workload)).collect::<Result<_, _>>()?;
    Ok(Measurement { nanos: Spread::of(nanos), cost: Spread::of(costs) })
}

fn run<W: Workload>(workload: &mut W) -> Result<(f64, f64), W::Error> {
    let (mut worked, mut uncalibrated, mut calibrations, mut items) =
        (Duration::ZERO, Duration::ZERO, 0.0, 0);
    while worked < SHORTEST_RUN {
        for part in 0..workload.parts() {
            let took = timed(workload, |workload| workload.work(part));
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
    Ok((worked.as_secs_f64() * 1e9 / items as f64, calibrations * 1e6 / items as f64))
}

fn timed<W: Workload>(workload: &mut W, work: impl FnOnce(&mut W)) -> Duration {
    let start = workload.now();
    work(workload);
    workload.now() - start
}
