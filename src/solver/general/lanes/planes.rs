//! A state in each lane, with a plane for each digit of each cell.

use super::choose::Chooser;
use super::narrow::Narrower;
use super::plan::Plan;
use crate::solver::lanes::plane::{Plane, kernel};
use crate::solver::lanes::transpose::transpose;

pub struct Planes<'a, P> {
    plan: &'a Plan,
    /// Between steps, all but the hints are packed states and not planes.
    squares: Vec<[P; 64]>,
    pub narrower: Narrower<'a, P>,
    pub chooser: Chooser<P>,
}

/// How each lane's step ended. A lane that is in none of these is still changing.
pub struct Ends<P> {
    pub dead: P,
    pub solved: P,
    pub stalled: P,
}

/// When a step ends, if its states have not stopped changing before.
#[derive(Clone, Copy)]
pub enum Until {
    /// Once few of them still change. A state's fate then depends on the other lanes.
    FewChange,
    Rounds(usize),
}

impl<'a, P: Plane> Planes<'a, P> {
    pub fn new(plan: &'a Plan) -> Self {
        Planes {
            plan,
            squares: vec![[P::NONE; 64]; plan.words + plan.hint_words],
            narrower: Narrower::new(plan),
            chooser: Chooser::new(plan),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, state: &[u64]) {
        // A small board has so few words that a loop of any length would take longer to begin than to run.
        with_size!(state.len(), [2, 4], |words| {
            for (square, &word) in self.squares[..words].iter_mut().zip(state) {
                square[lane % 64].words_mut()[lane % P::LANES / 64] = word;
            }
        })
    }

    /// Has a lane's next step guess in a cell if it can.
    #[inline(always)]
    pub fn hint(&mut self, lane: usize, cell: usize) {
        self.squares[self.plan.words..].as_flattened_mut()[cell].insert(lane);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize, state: &mut [u64]) {
        with_size!(state.len(), [2, 4], |words| {
            for (square, word) in self.squares[..words].iter().zip(state) {
                *word = square[lane % 64].words()[lane % P::LANES / 64];
            }
        })
    }

    /// Narrows the states in the first lanes, and finds a guess for each that has stalled.
    pub fn step(&mut self, lanes: usize, until: Until) -> Ends<P> {
        self.squares[..self.plan.words].iter_mut().for_each(transpose);
        let (planes, narrower) = (self.squares.as_flattened_mut(), &mut self.narrower);
        let mut ends = kernel!({
            narrower.start(planes, P::first_lanes(lanes));
            let (mut round, mut few_change) = (0, false);
            let (changed, open) = loop {
                // The rules that take longer are applied only in the last round and, for a hard puzzle, in the first.
                let (is_last, has_all_rules) = match until {
                    Until::FewChange => (few_change, few_change),
                    Until::Rounds(rounds) => {
                        (round + 1 == rounds, round + 1 == rounds || round == 0)
                    }
                };
                let mut changed = narrower.pairs_and_groups(planes);
                if has_all_rules {
                    changed |= narrower.circuits(planes) | narrower.locked(planes);
                }
                let (by_singles, open) = narrower.singles(planes);
                changed |= by_singles;
                let has_work = ((changed | open) & !narrower.dead_ends.lanes).any()
                    || !self.plan.circuits.is_empty();
                if is_last || !has_work {
                    break (changed, open);
                }
                (round, few_change) =
                    (round + 1, (changed & !narrower.dead_ends.lanes).count() <= lanes * 5 / 8);
            };
            let dead = narrower.dead_ends.lanes;
            Ends { dead, solved: !(changed | open | dead), stalled: open & !(changed | dead) }
        });
        // Choosing costs as much for one lane as for all, so a few lanes wait for others that need it.
        let is_changing = !(ends.dead | ends.solved | ends.stalled);
        if matches!(until, Until::FewChange) && 8 * ends.stalled.count() < is_changing.count() {
            ends.stalled = P::NONE;
        }
        self.chooser.choose(self.plan, self.squares.as_flattened_mut(), ends.stalled);
        self.squares[..self.plan.words].iter_mut().for_each(transpose);
        self.squares[self.plan.words..].fill([P::NONE; 64]);
        ends
    }
}
