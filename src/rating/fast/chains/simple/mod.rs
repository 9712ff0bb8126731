//! The rule `chain`: static chains and cycles.
//!
//! Only the rating after the sweep matters. So each difficulty is tried in turn, from the rating so far
//! up, and the chains are followed no further than it allows.

mod graph;
mod xy_cycles;

use self::graph::{Graph, Kind, Mistake};
use self::xy_cycles::has_xy_cycle;
use super::length::greatest_size;
use crate::board::classic::CellSet;
use crate::rating::fast::blanks::Blanks;
use crate::rating::fast::candidates::Candidates;
use crate::rating::fast::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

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
            let depth_from = |least| greatest_size(difficulty - least) / 2;
            let cycle_depth = depth_from(of_cycle);
            let chain_depth = of_chain.filter(|&least| least <= difficulty).map(depth_from);
            if !has_all_suspects {
                // Chains of the other kinds end soon, so they are followed to their ends at once.
                self.graph.deepen(if kind == Kind::Mixed { cycle_depth - 1 } else { usize::MAX });
                has_all_suspects = self.graph.is_complete;
                let depth = if has_all_suspects { usize::MAX } else { cycle_depth };
                self.find_suspects(depth, of_chain.is_some());
            }
            self.settle_suspects(cycle_depth, chain_depth, blanks, difficulty, steps);
            if difficulty >= steps.bound() || has_all_suspects && self.suspects.is_empty() {
                return;
            }
        }
    }

    /// Settles each suspect that a cycle within `cycle_depth` pairs, or a chain within `chain_depth`, refutes.
    #[inline(always)]
    fn settle_suspects(
        &self,
        cycle_depth: usize,
        chain_depth: Option<usize>,
        blanks: &Blanks,
        difficulty: u8,
        steps: &mut Steps,
    ) {
        for suspect in &self.suspects {
            let (blank, in_box) = (suspect.rival(0), suspect.rival(1));
            let mut is_refuted = self.graph.refutes_by_cycle(suspect, cycle_depth);
            if let Some(depth) = chain_depth {
                // The candidate that goes adds two statements.
                is_refuted |= self.graph.refutes(suspect, depth - 1);
                // A chain that fills a cell refutes the rivals in its box, so none is missed.
                if self.graph.fills(in_box, depth) {
                    steps.fill(difficulty, CellSet::only_index(blanks.cell(in_box)));
                }
            }
            if is_refuted {
                let digit = blanks.solution(in_box);
                steps.remove_from_blanks(blanks, difficulty, 1 << blank, 1 << digit);
            }
        }
    }

    /// Lists the false candidates that chains of some depth may refute, or else that cycles do.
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
