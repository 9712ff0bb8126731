use std::collections::BTreeMap;
use std::path::Path;

use super::rows::{Classifier, stream_sorted};
use crate::board::Grid;
use crate::class::Fingerprint;
use crate::io::FileError;
use crate::io::read::{Kept, Reader};
use crate::io::write::{Writer, create_directory, remove_stale};
use crate::pipeline::Progress;
use crate::random::Random;

/// Beyond this many values, a `difficulty` column holds ratings and not buckets.
const MOST_DIFFICULTIES: usize = 12;

/// Deals grids into parts. A grid's part depends only on the seed, the weights and its class, so
/// equivalent grids never part, and it is the same in every release.
///
/// ```
/// let split = sudokumill::Split::new(1, &[90.0, 10.0]).expect("the weights are positive");
/// let [grid, transformed] = ["12.....3........", "....3.........21"].map(|text| text.parse().unwrap());
/// assert_eq!(split.part(&grid), split.part(&transformed));
/// ```
#[derive(Clone, Debug)]
pub struct Split {
    seed: u64,
    /// Where each part but the last ends, between 0 and 1.
    ends: Vec<f64>,
}

impl Split {
    /// A split with one part for each weight. There must be some, and all must be positive.
    pub fn new(seed: u64, weights: &[f64]) -> Option<Split> {
        let total: f64 = weights.iter().sum();
        let ends =
            (1..weights.len()).map(|parts| weights[..parts].iter().sum::<f64>() / total).collect();
        (total.is_normal() && weights.iter().all(|&weight| weight > 0.0))
            .then_some(Split { seed, ends })
    }

    /// The position of the grid's part among the weights. Pass a solution to split by solution.
    pub fn part(&self, grid: &Grid) -> usize {
        self.part_of(Fingerprint::of(grid))
    }

    fn part_of(&self, class: Fingerprint) -> usize {
        let draw = Random::new(self.seed, [class.digest as u64, (class.digest >> 64) as u64, 0])
            .fraction();
        self.ends.partition_point(|&end| end <= draw)
    }
}

/// The rows that went to one file.
#[derive(Default)]
pub struct Part {
    pub rows: u64,
    /// By the value of the input's `difficulty` column, if it has one.
    pub difficulties: BTreeMap<String, u64>,
}

/// Writes `NAME.csv` for each of `names`, and returns those parts with the number of bad rows.
pub fn split_rows(
    reader: Reader,
    kept: &Kept,
    classifier: Classifier,
    (split, names): (&Split, &[&str]),
    directory: &Path,
    progress: &dyn Progress,
) -> Result<(Vec<Part>, u64), FileError> {
    create_directory(directory)?;
    let open =
        |name: &str| Writer::table(Some(&directory.join(format!("{name}.csv"))), kept.headings());
    let mut files = names
        .iter()
        .map(|name| Ok((open(name)?.0, Vec::new())))
        .collect::<Result<Vec<_>, FileError>>()?;
    let (mut rejects, rows) = open("rejected")?;
    let (mut parts, mut bad) = (names.iter().map(|_| Part::default()).collect::<Vec<_>>(), 0);
    let mut difficulties: Vec<String> = Vec::new();

    stream_sorted(reader, (kept, &rows), classifier, progress, |batch, sorted| {
        let column = batch
            .layout()
            .columns
            .iter()
            .position(|column| column.name.eq_ignore_ascii_case("difficulty"));
        for (row, (class, bytes)) in batch.rows().zip(sorted.iter()) {
            let part = match class {
                Ok(class) => split.part_of(*class),
                Err(reason) => {
                    progress.left_out(batch, row, reason);
                    rejects.write(bytes)?;
                    bad += 1;
                    continue;
                }
            };
            files[part].1.extend_from_slice(bytes);
            parts[part].rows += 1;
            if let Some(column) = column {
                let name = bucket(&mut difficulties, &String::from_utf8_lossy(row.field(column)));
                *parts[part].difficulties.entry(name).or_default() += 1;
            }
        }
        files.iter_mut().try_for_each(|(writer, bytes)| writer.write(bytes).map(|()| bytes.clear()))
    })?;
    files.into_iter().try_for_each(|(writer, _)| writer.finish())?;
    if bad > 0 {
        rejects.finish()?
    } else {
        remove_stale(&directory.join("rejected.csv"))?
    }
    Ok((parts, bad))
}

/// The first few values stand for themselves, and the rest are `other`.
fn bucket(known: &mut Vec<String>, value: &str) -> String {
    if known.len() < MOST_DIFFICULTIES && !known.iter().any(|name| name == value) {
        known.push(value.to_owned());
    }
    if known.iter().any(|name| name == value) { value } else { "other" }.to_owned()
}
