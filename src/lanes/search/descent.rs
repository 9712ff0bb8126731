//! A depth-first search in each lane, a step at a time.

use super::branch::Branching;
use super::trail::Trail;
use crate::lanes::candidates::Grids;
use crate::lanes::plane::Plane;
use crate::lanes::round::Board;

pub struct Descent<P> {
    pub board: Board<P>,
    pub trail: Trail<P>,
    branching: Branching<P>,
}

/// Where propagation has left the live lanes.
pub struct State<P> {
    pub solved: P,
    /// Solved or dead, with no guess to back up to.
    pub exhausted: P,
    /// In need of a guess that there is no room for.
    pub too_deep: P,
    stalled: P,
    at_leaf: P,
}

impl<P: Plane> Descent<P> {
    pub const EMPTY: Self =
        Descent { board: Board::EMPTY, trail: Trail::EMPTY, branching: Branching::EMPTY };

    #[inline(always)]
    pub fn start(&mut self, lanes: P, clues: &Grids<P>) {
        self.board.candidates.start(lanes, clues, &mut self.board.settled);
        self.board.forget_singles(lanes);
        self.trail.clear(lanes);
    }

    /// The first half of a step. Guessing costs about as much as a round, so it follows two.
    ///
    /// A lane that finds fewer than `RACING` singles will soon stall, and does better to guess now.
    #[inline(always)]
    pub fn propagate<const RACING: usize>(&mut self, live: P) -> State<P> {
        let (first, round) = (self.board.round::<1>(), self.board.round::<RACING>());
        let dead = first.dead | round.dead;
        let at_leaf = live & (dead | round.full);
        let stalled = live & !(at_leaf | round.racing);
        State {
            solved: at_leaf & !dead,
            exhausted: at_leaf & !self.trail.has_pending(),
            too_deep: stalled & self.trail.is_full(),
            stalled,
            at_leaf,
        }
    }

    /// The second half: the lanes that are `going_on` guess or back up, as they need to.
    #[inline(always)]
    pub fn branch(&mut self, state: &State<P>, going_on: P) {
        let (guessing, backing) = (going_on & state.stalled, going_on & state.at_leaf);
        if (guessing | backing).any() {
            self.branching.choose(&self.board, guessing);
            self.trail.advance(&mut self.board, &self.branching.chosen, backing);
        }
    }
}
