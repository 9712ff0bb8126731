//! One classic puzzle of up to 9x9, solved with nothing to set up. The lanes would take longer to start than most such
//! puzzles take.

use std::cell::RefCell;

use crate::board::variant::constraints::Constraints;
use crate::board::{Grid, Shape};
use crate::solver::general::ladder::fast::Ladder;
use crate::solver::grading::{End, Found, Technique};

/// A puzzle that needs more is solved sooner on the lanes, which share its search out.
const MOST_GUESSES: usize = 100;

thread_local! {
    /// The ladder for the last board.
    static LADDER: RefCell<Option<(Shape, Box<dyn Ladder>)>> = const { RefCell::new(None) };
}

/// Up to two solutions, unless that takes many guesses.
pub fn search(puzzle: &Grid) -> Option<Found> {
    let shape = puzzle.shape();
    LADDER.with_borrow_mut(|last| {
        last.take_if(|(known, _)| *known != shape);
        let (_, ladder) = last
            .get_or_insert_with(|| (shape, <dyn Ladder>::of(&Constraints::of_board(shape, true))));
        let (mut found, mut guesses) =
            (Found { count: 0, solution: None, gave_up: false }, Vec::new());
        ladder.start(puzzle.numbers());
        for _ in 0..2 * MOST_GUESSES {
            let end = ladder.climb(Technique::HiddenSingle.and_easier(), None);
            if let Some(cell) = ladder.tightest_cell().filter(|_| end == End::Stall) {
                let digit = 1 << ladder.candidates(cell).trailing_zeros();
                guesses.push((cell, digit));
                ladder.guess(cell, digit);
                continue;
            } else if end == End::Solved {
                found.count += 1;
                found.solution.get_or_insert_with(|| ladder.solution(shape));
            }
            let Some((cell, digit)) = guesses.pop().filter(|_| found.count < 2) else {
                return Some(found);
            };
            ladder.restore();
            ladder.keep(cell, !digit);
        }
        None
    })
}
