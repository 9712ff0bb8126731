//! The requests that are refused before any work is done.

use super::plan::LARGEST_TO_SEARCH;
use super::{Clues, Plan, Recipe};
use crate::board::Shape;
use crate::verdict::{Difficulty, Technique};

impl Plan {
    /// Why there can be no such puzzle.
    pub(super) fn obstacle(&self) -> Option<String> {
        let Recipe { shape, hardest, symmetry, clues, .. } = self.recipe;
        if let Some(hardest) =
            hardest.filter(|hardest| Some(hardest.difficulty()) != self.difficulty)
        {
            return Some(format!(
                "a puzzle whose hardest technique is {hardest} is {}, not {}",
                hardest.difficulty(),
                self.name()
            ));
        }
        if shape.size() == 4
            && self.difficulty.is_some_and(|difficulty| difficulty > Difficulty::Easy)
        {
            return Some(format!("singles solve every 4x4 puzzle, so none is {}", self.name()));
        }
        // On a small board, a large subset is the complement of a smaller one, which comes first.
        if let Some(hardest) = hardest
            .filter(|hardest| hardest.as_subsets().is_some_and(|(_, k)| 2 * k > shape.size()))
        {
            return Some(format!("a {shape} board is too small to need {hardest}"));
        }
        let needs_search = clues == Some(Clues::Minimal)
            || self.difficulty == Some(Difficulty::Extreme)
            || hardest == Some(Technique::BowmansBingo);
        if needs_search && shape.size() > LARGEST_TO_SEARCH {
            return Some(format!(
                "minimal puzzles, and those that need a Bingo or search, are out of reach at {shape}"
            ));
        }
        let counts = self.clue_counts.clone()?;
        let (fewest, most) = (fewest_clues(shape), shape.cell_count() - 1);
        if counts.is_empty() {
            Some(format!(
                "{} clues is more than {}; put the smaller number first",
                counts.start(),
                counts.end()
            ))
        } else if *counts.end() < fewest {
            Some(format!("no {shape} puzzle with fewer than {fewest} clues has a unique solution"))
        } else if *counts.end() > most {
            Some(format!("a {shape} puzzle has at most {most} clues"))
        } else if !self.symmetric_counts().any(|count| count >= fewest && counts.contains(&count)) {
            Some(format!("no {symmetry} pattern has {} clues", clues?))
        } else {
            None
        }
    }

    /// The numbers of clues that whole orbits add up to.
    fn symmetric_counts(&self) -> impl Iterator<Item = usize> {
        let mut is_sum = vec![false; self.recipe.shape.cell_count() + 1];
        is_sum[0] = true;
        for orbit in &self.orbits {
            (orbit.len()..is_sum.len())
                .rev()
                .for_each(|count| is_sum[count] |= is_sum[count - orbit.len()]);
        }
        (0..is_sum.len()).filter(move |&count| is_sum[count])
    }
}

/// Proved by exhaustive search for the three smallest boards. On any, all digits but one must appear.
fn fewest_clues(shape: Shape) -> usize {
    match shape.size() {
        4 => 4,
        6 => 8,
        9 => 17,
        size => size - 1,
    }
}
