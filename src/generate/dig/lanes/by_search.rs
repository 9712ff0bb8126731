//! Whether a unique puzzle stays unique without a clue.
//!
//! It does unless some solution has another digit in that cell. Looking for that one is far less work
//! than counting to two.

use super::{Answers, Focus, Prover};
use crate::lanes::candidates::Grids;
use crate::lanes::plane::Plane;
use crate::lanes::search::Descent;

pub struct BySearch<P>(Descent<P>);

impl<P: Plane> BySearch<P> {
    pub const EMPTY: Self = BySearch(Descent::EMPTY);
}

impl<P: Plane> Prover<P> for BySearch<P> {
    #[inline(always)]
    fn start(&mut self, lanes: P, clues: &Grids<P>) {
        self.0.start(lanes, clues);
    }

    #[inline(always)]
    fn step(&mut self, live: P, focus: &Focus<P>) -> Answers<P> {
        // Backing up brings the banned candidate back.
        focus.ban(&mut self.0.board.candidates);
        // Most of these puzzles have many solutions, so a guess is seldom wrong.
        let state = self.0.propagate::<7>(live);
        let yes = state.exhausted & !state.solved;
        self.0.branch(&state, live & !(yes | state.solved | state.too_deep));
        Answers { yes, no: state.solved, given_up: state.too_deep }
    }
}
