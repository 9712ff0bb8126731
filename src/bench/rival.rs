//! Races two programs, turn about on the same file.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{self, Stdio};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use super::measure::Spread;

/// Unless it is given a time limit, a rival has this long, plus this many times our own time.
const GRACE: Duration = Duration::from_secs(10);
const SLOWEST_RIVAL: u32 = 200;

/// A program and its arguments. `{}` in one stands for the file; with none, the file is its input.
#[derive(Clone, Debug)]
pub struct Command(pub Vec<OsString>);

impl std::str::FromStr for Command {
    type Err = String;

    /// Quotes group words as in a shell, but no shell is run.
    fn from_str(text: &str) -> Result<Command, String> {
        match shell_words::split(text).map_err(|error| error.to_string())? {
            words if words.is_empty() => Err("the command is empty".to_owned()),
            words => Ok(Command(words.into_iter().map(OsString::from).collect())),
        }
    }
}

impl Command {
    /// The time that one run takes, or how it failed.
    fn time(&self, file: &Path, limit: Duration) -> Result<Duration, String> {
        self.try_time(file, limit).unwrap_or_else(|error| Err(format!("could not be run: {error}")))
    }

    fn try_time(&self, file: &Path, limit: Duration) -> io::Result<Result<Duration, String>> {
        // A name that starts with `-` must not pass for an option.
        let file = Path::new(".").join(file);
        let with_file = |word: &OsString| match word.to_str() {
            Some(word) => {
                word.split("{}").map(OsString::from).collect::<Vec<_>>().join(file.as_os_str())
            }
            None => word.clone(),
        };
        let words: Vec<OsString> = self.0.iter().map(with_file).collect();
        let input = if words == self.0 { File::open(&file)?.into() } else { Stdio::null() };
        let mut errors = tempfile::tempfile()?;
        let mut command = process::Command::new(&words[0]);
        command.args(&words[1..]).stdin(input).stdout(Stdio::null()).stderr(errors.try_clone()?);

        let start = Instant::now();
        let mut child = command.spawn()?;
        Ok(match child.wait_timeout(limit)? {
            Some(status) if status.success() => Ok(start.elapsed()),
            Some(status) => {
                let mut said = Vec::new();
                errors.rewind().and_then(|()| errors.take(200).read_to_end(&mut said))?;
                let first_line = String::from_utf8_lossy(&said)
                    .lines()
                    .next()
                    .map(|line| format!(": {}", line.escape_debug()));
                Err(format!("failed ({status}){}", first_line.unwrap_or_default()))
            }
            None => {
                child.kill().and_then(|()| child.wait())?;
                Err(format!(
                    "was stopped after {:.1} s; raise --timeout if it only needs longer",
                    limit.as_secs_f64()
                ))
            }
        })
    }
}

/// Whole processes, in seconds.
pub struct Race {
    pub ours: f64,
    pub theirs: f64,
    /// Their time over ours: the geometric mean of the pairs of runs.
    pub ratio: f64,
    /// Its 95% confidence interval.
    pub interval: (f64, f64),
}

/// Runs each program once to warm up, then `runs` times more, and at least twice.
pub fn race(
    ours: &Command,
    theirs: &Command,
    file: &Path,
    runs: usize,
    limit: Option<Duration>,
) -> Result<Race, String> {
    let mut pairs = Vec::new();
    for _ in 0..=runs.max(2) {
        let our_time = ours
            .time(file, Duration::from_secs(u32::MAX.into()))
            .map_err(|why| format!("sudokumill {why}"))?;
        let their_limit = limit.unwrap_or(GRACE + SLOWEST_RIVAL * our_time);
        let their_time =
            theirs.time(file, their_limit).map_err(|why| format!("the rival {why}"))?;
        pairs.push((our_time.as_secs_f64(), their_time.as_secs_f64()));
    }
    Ok(Race::of(&pairs[1..]))
}

impl Race {
    fn of(pairs: &[(f64, f64)]) -> Race {
        let logs: Vec<f64> = pairs.iter().map(|(ours, theirs)| (theirs / ours).ln()).collect();
        let (count, freedom) = (logs.len() as f64, logs.len() - 1);
        let mean = logs.iter().sum::<f64>() / count;
        let variance = logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / freedom as f64;
        // Student's t. The formula is within 2% from five degrees of freedom on.
        let t = [12.71, 4.30, 3.18, 2.78]
            .get(freedom - 1)
            .copied()
            .unwrap_or(1.96 + 2.9 / freedom as f64);
        let margin = t * (variance / count).sqrt();
        let (ours, theirs) = pairs.iter().copied().unzip();
        let interval = ((mean - margin).exp(), (mean + margin).exp());
        Race {
            ours: Spread::of(ours).median,
            theirs: Spread::of(theirs).median,
            ratio: mean.exp(),
            interval,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drift_that_both_sides_share_leaves_the_ratio_exact() {
        let race = Race::of(&[(1.0, 3.0), (2.0, 6.0), (4.0, 12.0)]);
        assert_eq!((race.ours, race.theirs), (2.0, 6.0));
        assert!(
            [race.ratio, race.interval.0, race.interval.1]
                .iter()
                .all(|ratio| (ratio - 3.0).abs() < 1e-9)
        );
    }

    #[test]
    fn the_interval_is_students() {
        let race = Race::of(&[(1.0, 2.0), (1.0, 4.0), (1.0, 8.0)]);
        assert_eq!(
            format!("{:.2} {:.2} {:.1}", race.ratio, race.interval.0, race.interval.1),
            "4.00 0.72 22.4"
        );
    }
}
