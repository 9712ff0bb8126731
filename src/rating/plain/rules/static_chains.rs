//! Static chains and cycles: X-chains, XY-chains and alternating inference chains.
//!
//! A path from "b is false" to "a is true" shows that a or b is true. If they are one candidate, it is
//! placed. Otherwise their common rivals go.

use super::paths::{Graph, Links};
use super::{dynamic_chains, tenths_for_length};
use crate::board::Candidate;
use crate::board::classic::CellSet;
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, Position, Statement};
use crate::rating::plain::step::Step;
use crate::rating::{Rating, Rule};

impl Links {
    /// The difficulty of a cycle of `size` statements: from 6.5, or from 7.0 if mixed.
    fn cycle_difficulty(self, size: usize) -> Rating {
        let tenths = if self == Links::Mixed { 5 } else { 0 };
        Rule::Chain.difficulty_plus(tenths + tenths_for_length(size))
    }

    /// The difficulty of a chain of `size` statements: from 6.6, or from 7.0 if mixed. An XY-chain
    /// that is no cycle counts as mixed.
    pub fn chain_difficulty(self, size: usize) -> Rating {
        let tenths = if self == Links::OneDigit { 1 } else { 5 };
        Rule::Chain.difficulty_plus(tenths + tenths_for_length(size))
    }
}

pub fn find(position: &Position, found: &mut Found) {
    for links in [Links::OneDigit, Links::Bivalue, Links::Mixed] {
        let graph = Graph::new(position, links);
        for start in position.candidates().iter() {
            find_from(start, (&graph, links), position, found);
        }
    }
}

fn find_from(
    start: Candidate,
    (graph, links): (&Graph, Links),
    position: &Position,
    found: &mut Found,
) {
    let targets = CandidateSet::rivals(start) & position.candidates();
    let mut paths = graph.paths_from(Statement::new(start, false));
    while let Some(path) = paths.find(|path| path.statement.is_true()) {
        let (end, size) = (path.statement.candidate(), usize::from(path.size));
        let are_peers = CellSet::peers(start.cell()).contains(end.cell());
        if !are_peers && end.cell() != start.cell() && end.digit() != start.digit() {
            // Such ends have no rival in common, and most ends are such.
            continue;
        }
        if !found.wants(links.cycle_difficulty(size)) {
            return;
        }
        let removals = targets & CandidateSet::rivals(end);
        let (difficulty, placement, removals) = if end == start {
            (links.chain_difficulty(size), Some(start), CandidateSet::EMPTY)
        } else if removals.is_empty() {
            continue;
        } else if are_peers && end.digit() == start.digit() && size >= 4 {
            (links.cycle_difficulty(size), None, removals)
        } else {
            // As a proof by contradiction, this would start and end with the candidate that goes.
            (links.chain_difficulty(size + 2), None, removals)
        };
        if found.wants(difficulty) {
            let (rule, pattern, chains) = (Rule::Chain, Vec::new(), vec![paths.chain_to(path)]);
            found.add(Step { rule, difficulty, placement, removals, pattern, chains });
        }
    }
}

pub fn words(step: &Step) -> String {
    let (start, end) = (step.chains[0].first().candidate(), step.chains[0].last());
    if start == end.candidate() {
        return dynamic_chains::words(step);
    }
    let (cell, digit) = (start.cell(), start.digit());
    format!("Either {cell} is {digit} or {}, so {}.", end.claim(), step.conclusion())
}
