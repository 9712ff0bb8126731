//! The CSV that `bench -o` writes and `--baseline` reads.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sudokumill::report::Tally;
use sudokumill::{FileError, Source, TextWriter, escape_formula};

use super::case::Case;
use super::measure::{Measurement, Spread};

const FORMAT_VERSION: u32 = 1;

/// One job on one corpus. Times are nanoseconds for each puzzle, and spreads are percentages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub format_version: u32,
    pub sudokumill_version: String,
    pub processor: String,
    pub backend: String,
    pub threads: usize,
    pub job: String,
    pub corpus: String,
    pub corpus_sha256: String,
    pub puzzles: u64,
    pub runs: usize,
    pub median_ns: f64,
    pub spread_percent: f64,
    pub puzzles_per_second: f64,
    /// Calibration loops for each million puzzles. This is what is compared.
    pub cost: f64,
    pub cost_spread_percent: f64,
    pub p50_ns: Option<f64>,
    pub p90_ns: Option<f64>,
    pub p99_ns: Option<f64>,
    pub max_ns: Option<f64>,
}

impl Record {
    pub(super) fn new(
        case: &Case,
        Measurement { nanos, cost }: &Measurement,
        tally: &Tally,
    ) -> Record {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        let timing = tally.total_timing();
        let quantile = |fraction| (timing.count() > 0).then(|| timing.quantile(fraction).round());
        Record {
            format_version: FORMAT_VERSION,
            sudokumill_version: env!("CARGO_PKG_VERSION").to_owned(),
            processor: processor(),
            backend: case.engine.backend().map(|backend| backend.to_string()).unwrap_or_default(),
            threads: rayon::current_num_threads(),
            job: case.job.to_string(),
            corpus: case.corpus.name.clone(),
            corpus_sha256: case.corpus.hash.clone(),
            puzzles: tally.rows(),
            runs: nanos.runs,
            median_ns: rounded(nanos.median),
            spread_percent: rounded(100.0 * nanos.scatter),
            puzzles_per_second: (1e9 / nanos.median).round(),
            cost: rounded(cost.median),
            cost_spread_percent: rounded(100.0 * cost.scatter),
            p50_ns: quantile(0.5),
            p90_ns: quantile(0.9),
            p99_ns: quantile(0.99),
            max_ns: quantile(1.0),
        }
    }

    pub(super) fn cost(&self) -> Spread {
        Spread { median: self.cost, scatter: self.cost_spread_percent / 100.0, runs: self.runs }
    }

    /// The record of the same job on the same puzzles, or why there is none.
    pub fn find(records: &[Record], case: &Case) -> Result<Record, String> {
        let of_job: Vec<&Record> =
            records.iter().filter(|record| record.job == case.job.to_string()).collect();
        match of_job.iter().find(|record| record.corpus_sha256 == case.corpus.hash) {
            Some(&record) => Ok(record.clone()),
            None if of_job.is_empty() => {
                Err(format!("it has no `{}` job; choose another --job", case.job))
            }
            None => Err(format!(
                "it is of a different corpus: the puzzles of {} are not those of {}",
                case.corpus.name,
                of_job.iter().map(|record| record.corpus.as_str()).collect::<Vec<_>>().join(" or "),
            )),
        }
    }

    /// The ways in which an older record was made differently.
    pub fn differences(&self, old: &Record) -> impl Iterator<Item = String> {
        let settings = |record: &Record| {
            [record.processor.clone(), record.backend.clone(), record.threads.to_string()]
        };
        let pairs = ["processor", "back end", "number of threads"]
            .into_iter()
            .zip(settings(old).into_iter().zip(settings(self)));
        pairs
            .filter(|(_, (old, new))| old != new)
            .map(|(what, (old, new))| format!("the baseline's {what} was {old}, and is now {new}"))
    }
}

fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| {
        info.lines().find_map(|line| {
            Some(line.split_once(':').filter(|(key, _)| key.trim() == name)?.1.trim())
        })
    };
    let name = field("model name").unwrap_or(std::env::consts::ARCH);
    // A virtual machine may give one name to several generations.
    match field("cpu family").zip(field("model")) {
        Some((family, model)) => format!("{name} (family {family} model {model})"),
        None => name.to_owned(),
    }
}

pub fn write_records<'a>(
    path: &Path,
    records: impl Iterator<Item = &'a Record>,
) -> Result<(), FileError> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        let corpus =
            String::from_utf8_lossy(&escape_formula(record.corpus.as_bytes())).into_owned();
        writer
            .serialize(Record { corpus, ..record.clone() })
            .expect("writing to memory cannot fail");
    }
    let mut file = TextWriter::create(path)?;
    file.write(writer.into_inner().expect("writing to memory cannot fail"))?;
    file.finish()
}

pub fn read_records(path: &Path) -> Result<Vec<Record>, FileError> {
    let text = Source::file(path).into_text()?;
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.as_bytes());
    let check = |(line, record): (u64, csv::Result<Record>)| {
        let cause = match record {
            Ok(record) if record.format_version != FORMAT_VERSION => {
                "this is from a later version of sudokumill".to_owned()
            }
            Ok(record) if record.cost.is_normal() && record.cost > 0.0 && record.runs > 0 => {
                return Ok(record);
            }
            Ok(_) => "`cost` and `runs` must be positive".to_owned(),
            Err(error) => format!("this is not a run as `bench -o` writes it: {error}"),
        };
        Err(FileError::invalid(path.display(), Some(line), cause))
    };
    (2..).zip(reader.deserialize()).map(check).collect()
}
