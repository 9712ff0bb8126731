use serde::{Deserialize, Serialize};

use super::{Slowest, Timing};
use crate::columns::Facts;
use crate::curate::Mark;
use crate::verdict::{Difficulty, Grade, Status, Technique, Verdict};

/// Counts by a small number.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts(Vec<u64>);

impl Counts {
    #[inline]
    fn add(&mut self, index: usize, count: u64) {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        self.0[index] += count;
    }

    fn merge(&mut self, other: &Counts) {
        other.iter().for_each(|(index, count)| self.add(index, count));
    }

    pub fn get(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// The numbers that were counted, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.0.iter().copied().enumerate().filter(|&(_, count)| count > 0)
    }
}

/// What a run has met. Each worker keeps its own, and they are merged at the end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub rows: u64,
    pub supplied_solutions: u64,
    pub wrong_solutions: u64,
    /// The first row that has a note: its input, its line, and where and what it is.
    pub first_note: Option<(usize, u64, String)>,
    statuses: Counts,
    /// Answers by their puzzle's group, then their mark.
    marks: Counts,
    difficulties: Counts,
    /// Puzzles by each technique that they used, and by their hardest.
    used: Counts,
    hardest: Counts,
    pub clues: Counts,
    pub efforts: Counts,
    /// By group.
    timings: [Timing; Difficulty::ALL.len() + 1],
    pub slowest: Slowest,
}

/// The difficulties in order, and last the puzzles that have none.
fn group(difficulty: Option<Difficulty>) -> usize {
    difficulty.map_or(Difficulty::ALL.len(), |difficulty| difficulty as usize)
}

impl Tally {
    #[inline]
    pub fn count(&mut self, facts: &Facts, input: usize) {
        self.rows += 1;
        if let Some(status) = facts.status() {
            self.statuses.add(status as usize, 1);
        }
        if let Some(mark) = facts.mark {
            let difficulty = facts.verdict.and_then(Verdict::grade).map(Grade::difficulty);
            self.marks.add(group(difficulty) * Mark::ALL.len() + mark as usize, 1);
        }
        if !facts.note.is_empty() && self.first_note.is_none() {
            self.first_note = Some((
                input,
                facts.line,
                format!("{}, line {}: {}", facts.file, facts.line, facts.note),
            ));
        }
    }

    /// Takes in a row's grade and time.
    #[inline]
    pub fn describe(&mut self, facts: &Facts) {
        let Some(puzzle) = facts.puzzle else { return };
        self.clues.add(puzzle.clue_count(), 1);
        let grade = facts.verdict.and_then(Verdict::grade);
        if let Some(grade) = grade {
            self.difficulties.add(grade.difficulty() as usize, 1);
            grade.techniques().for_each(|technique| self.used.add(technique as usize, 1));
            grade.hardest().inspect(|&technique| self.hardest.add(technique as usize, 1));
            self.efforts.add(grade.effort() as usize, 1);
        }
        if let Some(nanos) = facts.nanos {
            self.timings[group(grade.map(Grade::difficulty))].record(nanos);
            self.slowest.offer(nanos, facts.file, facts.line, puzzle);
        }
    }

    pub fn merge(mut self, other: Tally) -> Tally {
        self.rows += other.rows;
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
        other
            .slowest
            .iter()
            .for_each(|slow| self.slowest.offer(slow.nanos, &slow.file, slow.line, &slow.puzzle));
        self
    }

    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses.get(status as usize)
    }

    pub fn marked(&self, difficulty: Option<Difficulty>, mark: Mark) -> u64 {
        self.marks.get(group(difficulty) * Mark::ALL.len() + mark as usize)
    }

    /// The statuses that were met, with their counts.
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        self.statuses.iter().map(|(index, count)| (Status::ALL[index], count))
    }

    pub fn graded(&self) -> u64 {
        self.difficulties.iter().map(|(_, count)| count).sum()
    }

    pub fn with_difficulty(&self, difficulty: Difficulty) -> u64 {
        self.difficulties.get(difficulty as usize)
    }

    /// The number of puzzles that used a technique, and of those in which it was the hardest.
    pub fn used_and_hardest(&self, technique: Technique) -> (u64, u64) {
        (self.used.get(technique as usize), self.hardest.get(technique as usize))
    }

    pub fn timing(&self, difficulty: Difficulty) -> &Timing {
        &self.timings[difficulty as usize]
    }

    pub fn total_timing(&self) -> Timing {
        let mut total = Timing::default();
        self.timings.iter().for_each(|timing| total.add(timing));
        total
    }

    /// The timing of each difficulty that was met, and then of `all`.
    pub fn named_timings(&self) -> Vec<(&'static str, Timing)> {
        let by_difficulty = Difficulty::ALL
            .iter()
            .map(|&difficulty| (difficulty.name(), self.timing(difficulty).clone()));
        by_difficulty
            .filter(|(_, timing)| timing.count() > 0)
            .chain([("all", self.total_timing())])
            .collect()
    }
}
