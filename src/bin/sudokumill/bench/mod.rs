//! Timings, and how they compare with a baseline and with rivals.

mod calibration;
mod case;
mod clock;
mod comparison;
mod conclusion;
mod corpus;
mod markdown;
mod measure;
mod page;
mod record;
mod rival;
mod tables;

pub use case::{BenchJob, Case, WrongAnswer};
pub use conclusion::Conclusion;
pub use corpus::Corpus;
pub use markdown::markdown;
pub use page::page;
pub use record::{Baseline, Record, read_records, write_records};
pub use rival::{Command, PuzzleFile, Race, Rival};
pub use tables::printed;

use sudokumill::report::Tally;

use self::comparison::{Comparison, Gate};
use self::measure::{Measurement, Workload, measure};
use self::rival::Results;

/// How each program is measured and judged.
#[derive(Clone, Copy)]
pub struct Settings {
    pub runs: usize,
    pub tolerance: f64,
    pub judges_engine: bool,
}

/// One program's record and, if the baseline has that program, how the two compare.
pub struct Timing {
    pub record: Record,
    baseline: Option<(Record, Comparison)>,
}

/// All that was learnt of one job on one corpus.
pub struct Outcome {
    engine: Timing,
    tally: Tally,
    pub race: Option<Results>,
    /// The names of the rivals in the baseline, if there is one.
    old_rivals: Option<Vec<String>>,
}

impl Outcome {
    /// Measures the engine on a case and, if that has a `baseline`, judges it against that.
    pub fn of_engine(
        case: Case,
        settings: Settings,
        baseline: Option<&Baseline>,
    ) -> Result<Outcome, WrongAnswer> {
        let shards = &mut case.shards(rayon::current_num_threads());
        let old = baseline
            .filter(|_| settings.judges_engine)
            .map(|baseline| baseline.engine.for_threads(shards.len()));
        let gate = old.as_ref().map(|old| settings.gate(old));
        let (measurement, comparison) = measure_engine(shards, settings.runs, gate)?;
        let tally = case.tally(shards);
        let record = Record::new(&case, &measurement).with_shares(&tally);
        let rivals_in =
            |it: &Baseline| it.rivals.iter().filter_map(|old| old.rival.clone()).collect();
        Ok(Outcome {
            engine: Timing { record, baseline: old.zip(comparison) },
            tally,
            race: None,
            old_rivals: baseline.map(rivals_in),
        })
    }

    /// The engine's timing, and that of each rival that has one.
    pub fn timings(&self) -> impl Iterator<Item = &Timing> {
        let rivals = self.race.iter().flat_map(Results::finished);
        [&self.engine].into_iter().chain(rivals.map(|rival| &rival.timing))
    }

    pub fn has_failed_rival(&self) -> bool {
        self.race.iter().flat_map(|race| &race.rivals).any(|(_, result)| result.is_err())
    }

    fn name(&self) -> String {
        self.engine.record.case_name()
    }
}

impl Settings {
    fn gate(self, old: &Record) -> Gate {
        Gate { old: old.measurement(), tolerance: self.tolerance }
    }
}

/// Measures a workload, and again before it raises an alarm.
fn measure_engine<W: Workload>(
    shards: &mut [W],
    runs: usize,
    gate: Option<Gate>,
) -> Result<(Measurement, Option<Comparison>), W::Error> {
    let mut measurements = 0;
    loop {
        let new = measure(shards, runs)?;
        measurements += 1;
        let comparison = gate.map(|gate| gate.compare_engine(&new));
        if gate.zip(comparison).is_none_or(|(gate, it)| gate.is_final(it, measurements)) {
            return Ok((new, comparison));
        }
    }
}
