//! Decides which clues a puzzle keeps.

use super::aim::Aim;
use super::clues::Chooser;
use crate::board::{Grid, Mark, Rules, check};
use crate::engine::{Engine, Job, Status, Verdict};
use crate::solver::grading::Technique;
use crate::support::progress::Progress;
use crate::support::random::Random;

pub struct Judge<'a> {
    pub engine: Engine,
    pub aim: &'a Aim,
    pub progress: &'a dyn Progress,
}

impl Judge<'_> {
    /// Leaves a unique puzzle, which is likely to have the grade that is aimed at.
    pub fn choose_clues(&self, chooser: &mut Chooser, random: &mut Random) -> Option<()> {
        let Aim { rungs, too_easy, is_minimal, must_stall, limits: [fewest, most], .. } = *self.aim;
        let (goal, searches) = (self.goal(random), is_minimal || must_stall);
        let is_unique = |it: &Chooser| {
            self.count(&it.puzzle(), 2).is_some_and(|it| it.status() == Status::Unique)
        };
        if most == 0 {
            (is_unique(chooser) && (searches || chooser.is_solved_by(rungs, None))).then_some(())?;
        } else {
            let enough = if too_easy.is_some() { 0 } else { self.aim.goals[1] };
            // The first clues lead to little, so they are given without a look.
            chooser.give_enough(enough * 7 / 8, rungs);
            chooser.take_away(enough, |it, cell| it.is_solved_by(rungs, cell));
            let mut is_done = !searches;
            chooser.take_away(0, |it, _| {
                let is_fine = !is_done && is_unique(it);
                is_done |= is_fine && !is_minimal && it.count <= most;
                is_fine
            });
        }
        let is_hard_enough =
            |it: &mut Chooser| too_easy.is_none_or(|rungs| !it.is_solved_by(rungs, None));
        (chooser.count <= most && is_hard_enough(chooser)).then_some(())?;
        chooser.give_more([goal, most], is_hard_enough);
        (chooser.count >= fewest).then_some(())
    }

    pub fn with_solutions(
        &self,
        wanted: u64,
        chooser: &mut Chooser,
        random: &mut Random,
    ) -> Option<(Grid, Verdict)> {
        let (goal, [fewest, most]) = (self.goal(random), self.aim.limits);
        let count =
            |it: &Chooser| self.count(&it.puzzle(), wanted + 1).and_then(|it| it.solution_count());
        chooser.give_enough(0, Technique::ClueElimination.and_easier());
        chooser.take_away(0, |it, _| count(it).is_some_and(|count| count <= wanted));
        (count(chooser)? == wanted).then_some(())?;
        chooser.give_more([goal, most], |it| count(it) == Some(wanted));
        let puzzle = chooser.puzzle();
        let verdict = self.count(&puzzle, wanted + 1)?;
        (fewest..=most).contains(&chooser.count).then_some((puzzle, verdict))
    }

    /// Spoils a unique puzzle in one cell: a clue if it has any, so that it looks like the others.
    pub fn with_no_solution(
        &self,
        chooser: &mut Chooser,
        random: &mut Random,
    ) -> Option<(Grid, Verdict)> {
        self.choose_clues(chooser, random)?;
        let (sound, size) = (chooser.puzzle(), chooser.puzzle().shape().size());
        let has_clues = sound.clue_count() > 0;
        let cells = (0..size * size).filter(|&cell| !has_clues || sound.numbers()[cell] != 0);
        let mut changes = Vec::from_iter(
            cells.flat_map(|cell| (1..=size as u8).map(move |number| (cell, number))),
        );
        random.shuffle(&mut changes);
        changes.into_iter().find_map(|(cell, number)| {
            let mut puzzle = sound.clone();
            match sound.rules().marks.as_deref().cloned() {
                Some(mut marks) => {
                    marks.0[cell] &= !(1 << (number - 1));
                    (marks.0[cell].count_ones() > 1).then_some(())?;
                    puzzle = puzzle
                        .with_rules(Rules { marks: Some(marks.into()), ..sound.rules().clone() });
                }
                None => puzzle.numbers_mut()[cell] = number,
            }
            (check(&puzzle, &puzzle) == Mark::Incomplete).then_some(())?;
            let verdict = self.count(&puzzle, 2).filter(|it| it.status() == Status::Unsolvable)?;
            Some((puzzle, verdict))
        })
    }

    fn goal(&self, random: &mut Random) -> usize {
        let [least, most] = self.aim.goals;
        least + random.below(most + 1 - least)
    }

    /// There is none if the run is cancelled.
    fn count(&self, puzzle: &Grid, limit: u64) -> Option<Verdict> {
        self.engine.run_one_with(Job::solve().count_up_to(limit), puzzle, self.progress).ok()
    }
}
