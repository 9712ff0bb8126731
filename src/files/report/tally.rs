use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::slowest::Slowest;
use super::{Ratings, Slow, Timing};
use crate::board::Mark;
use crate::board::{Grid, count_clues};
use crate::engine::{Status, Verdict, Verdicts};
use crate::files::table::Facts;
use crate::solver::grading::{Difficulty, Grade, Technique};

/// The counts and times of the rows that a run has met.
// A sharded run stores its fields by name, so a new one needs a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    rows: u64,
    supplied_solutions: u64,
    wrong_solutions: u64,
    /// The first row that has a note: its input, its line, and where and what it is.
    pub(super) first_note: Option<(usize, u64, String)>,
    statuses: Counts,
    /// Answers by their puzzle's group, then their mark.
    marks: Counts,
    difficulties: Counts,
    /// Puzzles by each technique that they used, and by their hardest.
    used: Counts,
    hardest: Counts,
    pub(super) clues: Counts,
    pub(super) efforts: Counts,
    /// By group.
    timings: [Timing; Difficulty::ALL.len() + 1],
    slowest: Slowest,
    #[serde(default)]
    ratings: Ratings,
    #[serde(skip)]
    left_out: u64,
}

/// The difficulties in order, and last the puzzles that have none.
fn group(difficulty: Option<Difficulty>) -> usize {
    difficulty.map_or(Difficulty::ALL.len(), |difficulty| difficulty as usize)
}

impl Tally {
    /// Takes in one puzzle, with the file and line that it is from and the time that it took.
    pub fn add(
        &mut self,
        file: &str,
        line: u64,
        puzzle: &Grid,
        verdict: &Verdict,
        nanos: Option<f32>,
    ) {
        self.rows += 1;
        self.statuses.add(verdict.status() as usize, 1);
        self.describe_puzzle((file, line), puzzle.numbers(), verdict.grade(), nanos);
        verdict.rating.inspect(|&outcome| self.ratings.add(outcome, nanos));
    }

    /// Counts the statuses and marks of a batch from one of the inputs.
    pub(crate) fn count(&mut self, facts: &Facts, input: usize) {
        self.rows += facts.numbers.len() as u64;
        let is_plain = facts.consecutive_positions() == Some(0..facts.puzzles.len())
            && facts.marks.is_empty()
            && facts
                .verdicts
                .is_some_and(|it| it.statuses().iter().all(|&status| status == Status::Unique));
        if is_plain {
            self.statuses.add(Status::Unique as usize, facts.numbers.len() as u64);
        }
        for row in facts.rows().take_while(|_| !is_plain) {
            if let Some(status) = row.status() {
                self.statuses.add(status as usize, 1);
            }
            if let Some(mark) = row.mark().filter(|_| row.puzzle_numbers().is_some()) {
                self.marks.add(
                    group(row.grade().map(Grade::difficulty)) * Mark::ALL.len() + mark as usize,
                    1,
                );
            }
        }
        if self.first_note.is_none() {
            self.first_note = facts.rows().take(facts.notes.len()).find_map(|row| {
                Some((
                    input,
                    row.number(),
                    format!("{}, line {}: {}", row.origin(), row.number(), row.note()?),
                ))
            });
        }
    }

    pub(crate) fn count_left_out(&mut self, rows: u64) {
        self.left_out += rows;
    }

    /// The rows that got no prompt and so were not written, or whose trace was too long.
    pub fn left_out(&self) -> u64 {
        self.left_out
    }

    pub(crate) fn count_supplied_solution(&mut self, is_right: bool) {
        self.supplied_solutions += 1;
        self.wrong_solutions += u64::from(!is_right);
    }

    /// Takes in the results and times of a batch.
    pub(crate) fn describe(&mut self, facts: &Facts) {
        for row in facts.rows() {
            if let Some(puzzle) = row.puzzle_numbers() {
                self.describe_puzzle(
                    (row.origin(), row.number()),
                    puzzle,
                    row.grade(),
                    row.nanos(),
                );
            }
            if let Some(outcome) = row.result(Verdicts::rating_outcome) {
                self.ratings.add(outcome, row.nanos());
            }
        }
    }

    #[inline]
    fn describe_puzzle(
        &mut self,
        (file, line): (&str, u64),
        puzzle: &[u8],
        grade: Option<Grade>,
        nanos: Option<f32>,
    ) {
        self.clues.add(count_clues(puzzle), 1);
        if let Some(grade) = grade {
            self.difficulties.add(grade.difficulty() as usize, 1);
            grade.techniques().for_each(|technique| self.used.add(technique as usize, 1));
            grade.hardest().inspect(|&technique| self.hardest.add(technique as usize, 1));
            self.efforts.add(grade.effort() as usize, 1);
        }
        if let Some(nanos) = nanos {
            self.timings[group(grade.map(Grade::difficulty))].record(nanos);
            self.slowest.offer(nanos, file, line, puzzle);
        }
    }

    pub(crate) fn merge(mut self, other: Tally) -> Tally {
        self.rows += other.rows;
        self.left_out += other.left_out;
        self.supplied_solutions += other.supplied_solutions;
        self.wrong_solutions += other.wrong_solutions;
        self.first_note = self.first_note.into_iter().chain(other.first_note).min();
        self.statuses.merge(&other.statuses);
        self.difficulties.merge(&other.difficulties);
        self.used.merge(&other.used);
        self.hardest.merge(&other.hardest);
        self.marks.merge(&other.marks);
        self.clues.merge(&other.clues);
        self.efforts.merge(&other.efforts);
        self.timings.iter_mut().zip(&other.timings).for_each(|(timing, other)| timing.add(other));
        self.ratings.merge(&other.ratings);
        other.slowest.0.into_iter().for_each(|slow| self.slowest.insert(slow));
        self
    }

    /// The number of rows, malformed ones too.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The number of rows that have a status.
    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses.get(status as usize)
    }

    /// The statuses that were met, with their counts.
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL
            .iter()
            .map(|&status| (status, self.with_status(status)))
            .filter(|&(_, count)| count > 0)
    }

    /// The number of rows that came with a solution.
    pub fn supplied_solutions(&self) -> u64 {
        self.supplied_solutions
    }

    /// The number of those solutions that are wrong.
    pub fn wrong_solutions(&self) -> u64 {
        self.wrong_solutions
    }

    /// The number of answers that have a mark, among the puzzles of a difficulty or those that have none.
    pub fn marked(&self, difficulty: Option<Difficulty>, mark: Mark) -> u64 {
        self.marks.get(group(difficulty) * Mark::ALL.len() + mark as usize)
    }

    /// The number of puzzles that have a grade.
    pub fn graded(&self) -> u64 {
        self.difficulties.total()
    }

    /// The number of puzzles that have a difficulty.
    pub fn with_difficulty(&self, difficulty: Difficulty) -> u64 {
        self.difficulties.get(difficulty as usize)
    }

    /// The number of puzzles that used a technique, and of those in which it was the hardest.
    pub fn used_and_hardest(&self, technique: Technique) -> (u64, u64) {
        (self.used.get(technique as usize), self.hardest.get(technique as usize))
    }

    /// The classic techniques and any others that were used, easiest first.
    pub(crate) fn techniques(&self) -> impl Iterator<Item = Technique> {
        let is_listed =
            |it: &Technique| Technique::CLASSIC.contains(it) || self.used_and_hardest(*it).0 > 0;
        Technique::BY_DIFFICULTY.iter().copied().filter(is_listed)
    }

    /// The ratings of the puzzles.
    pub fn ratings(&self) -> &Ratings {
        &self.ratings
    }

    /// The times of all puzzles.
    pub fn total_timing(&self) -> Timing {
        let mut total = Timing::default();
        self.timings.iter().for_each(|timing| total.add(timing));
        total
    }

    /// Up to 100 puzzles, slowest first.
    pub fn slowest(&self) -> &[Slow] {
        &self.slowest.0
    }

    /// The timing of each difficulty that was met, and then of `all`.
    pub(super) fn named_timings(&self) -> Vec<(String, Timing)> {
        let names = Difficulty::ALL.iter().map(Difficulty::to_string);
        let met = names.zip(self.timings.iter().cloned()).filter(|(_, timing)| timing.count() > 0);
        met.chain([("all".to_owned(), self.total_timing())]).collect()
    }
}
