//! Whether a build is slower than its baseline.

use super::measure::{Measurement, Spread, Workload, measure};

/// A change is beyond the noise at this many standard errors.
const STANDARD_ERRORS: f64 = 2.0;
/// A slowdown is believed only if this many measurements in a row show it.
const MEASUREMENTS_BEFORE_ALARM: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum_macros::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Finding {
    Faster,
    Same,
    /// Slower by more than the tolerance, but the runs scatter too much to tell.
    #[strum(serialize = "too noisy")]
    Noisy,
    #[strum(serialize = "SLOWER")]
    Slower,
}

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The new cost over the old, less one.
    pub change: f64,
    pub noise: f64,
    pub finding: Finding,
}

impl Comparison {
    fn new(old: Spread, new: Spread, tolerance: f64) -> Comparison {
        let change = new.median / old.median - 1.0;
        let noise = STANDARD_ERRORS * old.error().hypot(new.error());
        let finding = match change {
            _ if change > tolerance.max(noise) => Finding::Slower,
            _ if change > tolerance => Finding::Noisy,
            _ if -change > tolerance.max(noise) => Finding::Faster,
            _ => Finding::Same,
        };
        Comparison { change, noise, finding }
    }
}

/// Measures a workload against the cost that it had, and again before it raises an alarm.
pub fn judge<W: Workload>(
    shards: &mut [W],
    runs: usize,
    old: Spread,
    tolerance: f64,
) -> Result<(Measurement, Comparison), W::Error> {
    let mut measurements = 0;
    loop {
        let new = measure(shards, runs)?;
        let comparison = Comparison::new(old, new.cost, tolerance);
        measurements += 1;
        if comparison.finding <= Finding::Same || measurements == MEASUREMENTS_BEFORE_ALARM {
            return Ok((new, comparison));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// A machine whose clock moves only when it is told to work.
    struct Fake {
        now: Duration,
        /// Milliseconds for a part and for a calibration, by the number of parts that have run.
        speed: Box<dyn Fn(u32) -> (f64, f64) + Send>,
        parts_run: u32,
        wrong_from: u32,
    }

    impl Workload for Fake {
        type Error = u32;

        fn now(&self) -> Duration {
            self.now
        }

        fn parts(&self) -> usize {
            1
        }

        fn items(&self) -> usize {
            1000
        }

        fn prepare(&mut self, _: usize) {}

        fn work(&mut self) {
            self.parts_run += 1;
            self.now += Duration::from_secs_f64((self.speed)(self.parts_run).0 / 1e3);
        }

        fn check(&mut self, _: usize) -> Result<(), u32> {
            self.now += Duration::from_secs(60);
            if self.parts_run >= self.wrong_from { Err(self.parts_run) } else { Ok(()) }
        }

        fn calibrate(&mut self) {
            self.now += Duration::from_secs_f64((self.speed)(self.parts_run).1 / 1e3);
        }
    }

    fn fake(speed: impl Fn(u32) -> (f64, f64) + Send + 'static) -> [Fake; 1] {
        [Fake { now: Duration::ZERO, speed: Box::new(speed), parts_run: 0, wrong_from: u32::MAX }]
    }

    /// The finding against a baseline of 200 ms and 1 ms, and how many measurements it took.
    fn finding(speed: impl Fn(u32) -> (f64, f64) + Send + 'static) -> (Finding, u32) {
        let old = measure(&mut fake(|_| (200.0, 1.0)), 5).unwrap().cost;
        let mut machine = fake(speed);
        (judge(&mut machine, 5, old, 0.1).unwrap().1.finding, machine[0].parts_run / 6)
    }

    #[test]
    fn warming_up_and_checking_are_outside_the_clock() {
        let measured =
            measure(&mut fake(|part| (if part == 1 { 9000.0 } else { 200.0 }, 1.0)), 1).unwrap();
        assert_eq!(
            (measured.nanos.median.round(), measured.cost.median.round()),
            (200_000.0, 200_000.0)
        );
    }

    #[test]
    fn a_slower_build_is_measured_again_and_then_reported() {
        assert_eq!(finding(|_| (250.0, 1.0)), (Finding::Slower, 3));
    }

    #[test]
    fn a_slower_machine_is_not_a_slower_build() {
        assert_eq!(finding(|_| (300.0, 1.5)), (Finding::Same, 1));
    }

    #[test]
    fn a_faster_machine_does_not_hide_a_slower_build() {
        assert_eq!(finding(|_| (200.0, 0.8)).0, Finding::Slower);
    }

    #[test]
    fn a_passing_disturbance_raises_no_alarm() {
        assert_eq!(
            finding(|part| (if part <= 12 { 300.0 } else { 200.0 }, 1.0)),
            (Finding::Same, 3)
        );
    }

    #[test]
    fn a_change_within_the_tolerance_is_none() {
        assert_eq!(finding(|_| (218.0, 1.0)).0, Finding::Same);
        assert_eq!(finding(|_| (150.0, 1.0)).0, Finding::Faster);
    }

    #[test]
    fn a_change_within_the_noise_raises_no_alarm() {
        assert_eq!(
            finding(|part| ([110.0, 170.0, 230.0, 290.0, 350.0][part as usize % 5], 1.0)).0,
            Finding::Noisy
        );
    }

    #[test]
    fn a_wrong_answer_fails_the_run() {
        let mut machine = fake(|_| (200.0, 1.0));
        machine[0].wrong_from = 4;
        assert_eq!(measure(&mut machine, 5).unwrap_err(), 4);
    }
}
