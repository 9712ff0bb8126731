//! Series of questions, in which each answer decides what is asked next. That is how puzzles are dug.
//!
//! A lane stays with one series. Its clues stay in planes, where single bits are changed between
//! questions, and it takes its next question as soon as it has answered the last.

mod by_rungs;
mod by_search;
mod focus;

use self::by_rungs::ByRungs;
use self::by_search::BySearch;
use self::focus::Focus;
use super::Dig;
use crate::board::Grid;
use crate::lanes::candidates::Grids;
use crate::lanes::plane::{Plane, kernel};
use crate::verdict::Technique;

/// Digs puzzles within the rungs up to `top` or, with none, while they are unique. `is_unique` answers
/// where a search is too deep for a lane.
pub fn dig<P: Plane>(digs: &mut [Dig], top: Option<Technique>, is_unique: fn(&Grid) -> bool) {
    let digs = digs.iter_mut().map(|dig| Digging { dig, is_unique });
    match top {
        Some(top) => serve(&mut *Box::new(ByRungs::<P>::new(top)), digs),
        None => serve(&mut *Box::new(BySearch::<P>::EMPTY), digs),
    }
}

/// For each puzzle, whether the rungs up to `top` solve it. All must have a solution.
pub fn are_solved_by<P: Plane>(top: Technique, puzzles: &[Grid]) -> Vec<bool> {
    let mut answers = vec![false; puzzles.len()];
    serve(&mut *Box::new(ByRungs::<P>::new(top)), puzzles.iter().zip(&mut answers));
    answers
}

/// Both methods set up a question in the lane, and say whether there was one.
trait Series {
    fn first<P: Plane>(&mut self, lane: usize, questions: &mut Questions<P>) -> bool;

    /// `answer` is missing if the last question was too much for a lane.
    fn next<P: Plane>(
        &mut self,
        answer: Option<bool>,
        lane: usize,
        questions: &mut Questions<P>,
    ) -> bool;
}

struct Questions<P> {
    clues: Grids<P>,
    focus: Focus<P>,
}

struct Digging<'a> {
    dig: &'a mut Dig,
    is_unique: fn(&Grid) -> bool,
}

impl Series for Digging<'_> {
    #[inline(always)]
    fn first<P: Plane>(&mut self, lane: usize, questions: &mut Questions<P>) -> bool {
        let Some(removed) = self.dig.remove_next(true, |_, _| {}) else { return false };
        self.dig.clues().for_each(|(cell, digit)| questions.clues.toggle(lane, cell, digit));
        questions.focus.on_clue(lane, removed);
        true
    }

    #[inline(always)]
    fn next<P: Plane>(
        &mut self,
        answer: Option<bool>,
        lane: usize,
        questions: &mut Questions<P>,
    ) -> bool {
        let can_stand = answer.unwrap_or_else(|| (self.is_unique)(&self.dig.puzzle()));
        let toggle = |cell, digit| questions.clues.toggle(lane, cell, digit);
        let removed = self.dig.remove_next(can_stand, toggle);
        removed.map(|removed| questions.focus.on_clue(lane, removed)).is_some()
    }
}

/// One question about a whole puzzle, and the place for its answer.
impl Series for (&Grid, &mut bool) {
    #[inline(always)]
    fn first<P: Plane>(&mut self, lane: usize, questions: &mut Questions<P>) -> bool {
        self.0.clues().for_each(|(cell, digit)| questions.clues.toggle(lane, cell, digit));
        questions.focus.on_board(lane);
        true
    }

    #[inline(always)]
    fn next<P: Plane>(&mut self, answer: Option<bool>, _: usize, _: &mut Questions<P>) -> bool {
        *self.1 = answer == Some(true);
        false
    }
}

trait Prover<P> {
    /// Gives some lanes new clues.
    fn start(&mut self, lanes: P, clues: &Grids<P>);

    fn step(&mut self, live: P, focus: &Focus<P>) -> Answers<P>;
}

/// The lanes that have come to an end, by how.
struct Answers<P> {
    yes: P,
    no: P,
    given_up: P,
}

fn serve<P: Plane, S: Series>(
    prover: &mut impl Prover<P>,
    mut waiting: impl ExactSizeIterator<Item = S>,
) {
    let questions = &mut Questions { clues: Grids::EMPTY, focus: Focus::NONE };
    let mut seats: Vec<Option<S>> = (0..P::LANES).map(|_| None).collect();
    let (mut live, mut fresh) = (P::NONE, P::NONE);
    kernel!({
        loop {
            if waiting.len() > 0 && (!live).any() {
                for plane in questions.clues.planes_mut() {
                    *plane &= live;
                }
                for lane in (!live).lanes() {
                    seats[lane] = waiting
                        .find_map(|mut series| series.first(lane, questions).then_some(series));
                    if seats[lane].is_some() {
                        fresh.insert(lane);
                    }
                }
                live |= fresh;
            }
            if !live.any() {
                return;
            }
            prover.start(std::mem::replace(&mut fresh, P::NONE), &questions.clues);

            let Answers { yes, no, given_up } = prover.step(live, &questions.focus);
            live &= !(yes | no | given_up);
            questions.focus.keep(live);
            for lane in (yes | no | given_up).lanes() {
                let answer = (!given_up.has(lane)).then_some(yes.has(lane));
                if let Some(series) = &mut seats[lane]
                    && series.next(answer, lane, questions)
                {
                    fresh.insert(lane);
                }
            }
            live |= fresh;
        }
    })
}
