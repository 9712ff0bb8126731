//! The rule `chain`: static chains and cycles.
//!
//! Only the rating after the sweep matters. So each difficulty is tried in turn, from the rating so far
//! up, and the chains are followed no further than it allows.

mod graph;

use std::hint::select_unpredictable;

use self::graph::{Graph, Kind, Mistake};
use super::length::greatest_size;
use crate::lanes::plane::{Plane, kernel};
use crate::rating::fast::bits::Bits;
use crate::rating::fast::blanks::{BlankSet, Blanks, MOST_BLANKS};
use crate::rating::fast::candidates::Candidates;
use crate::rating::fast::steps::Steps;

impl Kind {
    /// The least difficulty of a cycle, and of a chain. An XY-chain that is no cycle counts as mixed.
    fn difficulties(self) -> (u8, Option<u8>) {
        match self {
            Kind::OneDigit => (65, Some(66)),
            Kind::Bivalue => (65, None),
            Kind::Mixed => (70, Some(70)),
        }
    }
}

/// The memory of the search.
#[derive(Default)]
pub struct SimpleChains {
    graph: Graph,
    /// The false candidates that are worth a closer look.
    suspects: Vec<Mistake>,
}

impl SimpleChains {
    pub fn find<P: Plane>(&mut self, blanks: &Blanks, candidates: &Candidates, steps: &mut Steps) {
        kernel!({
            self.graph.enter::<P>(blanks, candidates);
            self.find_kind(Kind::OneDigit, blanks, steps);
            if has_xy_cycle(blanks) {
                self.find_kind(Kind::Bivalue, blanks, steps);
            }
            self.find_kind(Kind::Mixed, blanks, steps);
        })
    }

    #[inline(always)]
    fn find_kind(&mut self, kind: Kind, blanks: &Blanks, steps: &mut Steps) {
        let (of_cycle, of_chain) = kind.difficulties();
        let easiest = steps.rating().max(of_cycle);
        if easiest > steps.bound() {
            return;
        }
        self.graph.start(kind);
        let mut has_all_suspects = false;
        for difficulty in easiest.. {
            // A cycle has two statements for each pair, and so has a chain that fills a cell.
            let depth_from = |least| Some(greatest_size(difficulty.checked_sub(least)?) / 2);
            let cycle_depth = greatest_size(difficulty - of_cycle) / 2;
            // Chains of the other kinds end soon, so they are followed to their ends at once.
            let depth = if kind == Kind::Mixed { cycle_depth } else { usize::MAX };
            if !has_all_suspects {
                self.graph.deepen(depth - 1);
                has_all_suspects = self.graph.is_complete;
                self.find_suspects(
                    if has_all_suspects { usize::MAX } else { depth },
                    of_chain.is_some(),
                );
            }
            let (graph, chain_depth) = (&self.graph, of_chain.and_then(depth_from));
            for suspect in &self.suspects {
                let mut is_refuted = graph.refutes_by_cycle(suspect, cycle_depth);
                if let Some(depth) = chain_depth {
                    // The candidate that goes adds two statements.
                    is_refuted |= graph.refutes(suspect, depth - 1);
                    if graph.fills(suspect.rival(1), depth) {
                        steps.fill(difficulty, 1 << blanks.cell(suspect.rival(1)));
                    }
                }
                if is_refuted {
                    let digit = blanks.solution(suspect.rival(1));
                    steps.remove_from_blanks(blanks, difficulty, 1 << suspect.rival(0), 1 << digit);
                }
            }
            if difficulty >= steps.bound() || has_all_suspects && self.suspects.is_empty() {
                return;
            }
        }
    }

    #[inline(always)]
    fn find_suspects(&mut self, depth: usize, has_chains: bool) {
        let (graph, mut count) = (&self.graph, 0);
        self.suspects.resize(graph.mistakes.len(), Mistake::default());
        let suspects = &mut self.suspects[..];
        // Which ones pass can't be predicted, so this loop does not branch on it.
        for mistake in &graph.mistakes {
            suspects[count] = *mistake;
            count += usize::from(match has_chains {
                true => graph.may_refute(mistake, depth),
                false => graph.refutes_by_cycle(mistake, depth),
            });
        }
        self.suspects.truncate(count);
    }
}

/// Whether a cycle of cells with two candidates removes anything. Few do, and this tells quickly.
#[inline(always)]
fn has_xy_cycle(blanks: &Blanks) -> bool {
    // For each such cell, those that lose their true digits if it does: by any chain, and by one that
    // starts in a unit where the digit has a third place to remove.
    let (mut reached, mut sources, mut targets) = ([[0; 2]; MOST_BLANKS], 0, 0);
    for blank in blanks.with_two.ones() {
        let digit = (blanks.digits(blank) & !(1 << blanks.solution(blank))).lowest();
        let (rivals, [any, useful]) =
            (blanks.solved_by[digit] & blanks.with_two, &mut reached[blank]);
        for unit in blanks.units_around(blank) {
            *any |= unit & rivals;
            *useful |=
                select_unpredictable((unit & blanks.with_digit[digit]).len() > 2, unit & rivals, 0);
        }
        sources |= BlankSet::from(*any != 0) << blank;
        targets |= *any;
    }
    let (cells, mut on_cycles) = (sources & targets, 0);
    for via in cells.ones() {
        let [onward, _] = reached[via];
        for from in cells.ones() {
            for set in &mut reached[from] {
                *set |= select_unpredictable(set.has(via), onward, 0);
            }
        }
    }
    for blank in cells.ones() {
        on_cycles |= reached[blank][1] & 1 << blank;
    }
    on_cycles != 0
}
