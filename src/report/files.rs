//! The files of `--report`.

use std::path::Path;
use std::time::Duration;

use hdrhistogram::serialization::V2DeflateSerializer;
use hdrhistogram::serialization::interval_log::{IntervalLogWriterBuilder, Tag};

use super::{Summary, Timing, html};
use crate::io::FileError;
use crate::io::write::{remove_stale, write_csv, write_whole};
use crate::verdict::{Difficulty, Status, Technique};

pub fn write_report(directory: &Path, summary: &Summary) -> Result<(), FileError> {
    let tally = &summary.tally;
    write_csv(
        &directory.join("summary.csv"),
        &["status", "difficulty", "count"],
        statuses(summary),
    )?;

    let techniques_path = directory.join("techniques.csv");
    if summary.graded {
        let techniques = Technique::ALL.iter().map(|&technique| {
            let (used, hardest) = tally.used_and_hardest(technique);
            vec![technique.to_string(), used.to_string(), hardest.to_string()]
        });
        write_csv(&techniques_path, &["technique", "used", "hardest"], techniques)?;
    } else {
        remove_stale(&techniques_path)?;
    }

    let timings = tally.named_timings();
    let timing_rows = timings.iter().map(|(name, timing)| {
        let [p50, p90, p99, p999] =
            [0.5, 0.9, 0.99, 0.999].map(|fraction| timing.quantile(fraction));
        let times =
            [timing.mean(), p50, p90, p99, p999, timing.max()].map(|nanos| format!("{nanos:.0}"));
        [name.to_string(), timing.count().to_string()]
            .into_iter()
            .chain(times)
            .chain([summary.clock().to_string()])
            .collect()
    });
    let timing_header = [
        "difficulty",
        "count",
        "mean_ns",
        "p50_ns",
        "p90_ns",
        "p99_ns",
        "p999_ns",
        "max_ns",
        "clock",
    ];
    write_csv(&directory.join("timing.csv"), &timing_header, timing_rows)?;

    let width = if summary.files.len() > 1 { 4 } else { 3 };
    let slowest = tally.slowest.iter().map(|slow| {
        [
            slow.line.to_string(),
            slow.puzzle.clone(),
            format!("{:.0}", slow.nanos),
            slow.file.clone(),
        ][..width]
            .to_vec()
    });
    write_csv(
        &directory.join("slowest.csv"),
        &["line", "puzzle", "nanos", "file"][..width],
        slowest,
    )?;

    write_whole(&directory.join("timing.hlog"), &interval_log(summary, &timings))?;
    html::of_run(summary).write(directory)
}

fn statuses(summary: &Summary) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for (status, count) in summary.tally.statuses() {
        if status == Status::Unique && summary.graded {
            let counts = Difficulty::ALL
                .iter()
                .map(|&difficulty| (difficulty, summary.tally.with_difficulty(difficulty)));
            let met = counts.filter(|&(_, count)| count > 0);
            rows.extend(met.map(|(difficulty, count)| {
                vec![status.to_string(), difficulty.to_string(), count.to_string()]
            }));
        } else {
            rows.push(vec![status.to_string(), String::new(), count.to_string()]);
        }
    }
    rows
}

/// One interval for each difficulty and for `all`, under that tag.
fn interval_log(summary: &Summary, timings: &[(&str, Timing)]) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let (mut log, mut serializer) = (Vec::new(), V2DeflateSerializer::new());
    let mut writer = IntervalLogWriterBuilder::new()
        .add_comment(&format!(
            "sudokumill: picoseconds for each puzzle, by the {} clock",
            summary.clock()
        ))
        .begin_log_with(&mut log, &mut serializer)
        .expect(IN_MEMORY);
    for (name, timing) in timings {
        writer
            .write_histogram(timing.picos(), Duration::ZERO, summary.elapsed, Tag::new(name))
            .expect(IN_MEMORY);
    }
    log
}
