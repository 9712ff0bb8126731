//! Timings, and how they compare with a baseline or a rival.

mod calibration;
mod case;
mod comparison;
mod corpus;
mod measure;
mod page;
mod record;
mod rival;
mod tables;

pub use case::{BenchJob, Case, WrongAnswer};
pub use comparison::{Comparison, Finding};
pub use corpus::Corpus;
pub use page::page;
pub use record::{Record, read_records, write_records};
pub use rival::{Command, Race, race};
pub use tables::printed;

use sudokumill::report::Tally;

/// All that was learnt of one job on one corpus.
pub struct Outcome {
    pub record: Record,
    pub tally: Tally,
    pub baseline: Option<(Record, Comparison)>,
    /// The race against a rival, or why there is no time for it.
    pub race: Option<Result<Race, String>>,
}

/// Measures a case and, if it has a `baseline`, judges it against that.
pub fn run(
    case: Case,
    runs: usize,
    baseline: Option<Record>,
    tolerance: f64,
) -> Result<Outcome, WrongAnswer> {
    let shards = &mut case.shards(rayon::current_num_threads());
    let (measurement, comparison) = match &baseline {
        Some(old) => comparison::judge(shards, runs, old.cost(), tolerance)
            .map(|(new, comparison)| (new, Some(comparison)))?,
        None => (measure::measure(shards, runs)?, None),
    };
    let tally = case.tally(shards);
    Ok(Outcome {
        record: Record::new(&case, &measurement, &tally),
        tally,
        baseline: baseline.zip(comparison),
        race: None,
    })
}
