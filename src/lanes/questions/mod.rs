//! Series of questions, in which each answer decides what is asked next. That is how puzzles are dug.
//!
//! A lane stays with one series, and takes its next question as soon as it has answered the last.

mod by_rungs;
mod by_search;
mod focus;

pub use focus::Question;

use self::by_rungs::ByRungs;
use self::by_search::BySearch;
use self::focus::Focus;
use super::candidates::Grids;
use super::plane::{Plane, kernel};
use crate::verdict::Technique;

/// Given a series and the answer to its last question, gives its next. The answer is `true` at the
/// start, and missing if the question was too much for a lane.
pub type Ask<'a> = &'a mut dyn FnMut(usize, Option<bool>) -> Option<Question>;

/// Answers `count` series by the rungs up to `top` or, with none, by search.
pub fn answer<P: Plane>(count: usize, top: Option<Technique>, ask: Ask) {
    match top {
        Some(top) => serve(&mut *Box::new(ByRungs::<P>::new(top)), count, ask),
        None => serve(&mut *Box::new(BySearch::<P>::EMPTY), count, ask),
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

fn serve<P: Plane>(prover: &mut impl Prover<P>, count: usize, ask: Ask) {
    let (mut seats, mut unseated) = (vec![None; P::LANES], 0..count);
    let (questions, focus) = (&mut { Grids::<P>::EMPTY }, &mut { Focus::<P>::NONE });
    let mut answers = Answers { yes: P::first_lanes(count), no: P::NONE, given_up: P::NONE };
    let mut live = P::NONE;
    kernel!({
        loop {
            let ended = answers.yes | answers.no | answers.given_up;
            let (mut seated, mut loader) = (P::NONE, questions.loader());
            for lane in ended.lanes() {
                let answer = (!answers.given_up.has(lane)).then_some(answers.yes.has(lane));
                let next = seats[lane].and_then(|series| ask(series, answer)).or_else(|| {
                    unseated.find_map(|series| ask(*seats[lane].insert(series), Some(true)))
                });
                if let Some(question) = next {
                    loader.put(lane, &question.0.0);
                    seated.insert(lane);
                }
            }
            if seated.any() {
                loader.finish();
                focus.start(seated, questions);
                prover.start(seated, questions);
            }
            live = (live & !ended) | seated;
            if !live.any() {
                return;
            }
            answers = prover.step(live, focus);
        }
    })
}
