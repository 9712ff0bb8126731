//! Aligned pair and triple exclusion.
//!
//! Take two or three cells. Their *excluders* are the cells that see them all, and have no more
//! candidates than there are cells. A way to fill the cells is impossible if it repeats a digit between
//! peers, or uses every candidate of an excluder. A candidate goes if each way with it is impossible.

use smallvec::SmallVec;

use crate::board::classic::CellSet;
use crate::board::{Candidate, DigitSet};
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, Constraint, Position};
use crate::rating::plain::step::{Part, Role, Step};
use crate::support::list::{all_of, one_of};

pub fn pairs(position: &Position, found: &mut Found) {
    let bivalue = position.cells_with(|count| count == 2);
    for_each_pair(position, bivalue, |pair, excluders| exclude(pair, excluders, position, found));
}

/// One cell of a triple has at most three candidates, and sees another of them.
pub fn triples(position: &Position, found: &mut Found) {
    let small = position.cells_with(|count| count == 2 || count == 3);
    for_each_pair(position, small, |pair, excluders| {
        let seen = pair.iter().fold(CellSet::EMPTY, |seen, cell| seen | CellSet::peers(cell));
        for third in ((small & seen) - pair).iter() {
            let excluders = excluders & CellSet::peers(third);
            if excluders.has_several() {
                exclude(pair.with(third), excluders, position, found);
            }
        }
    });
}

/// Visits each pair of empty cells that two or more of `small` see, with those that do.
fn for_each_pair(position: &Position, small: CellSet, mut visit: impl FnMut(CellSet, CellSet)) {
    let mut later = position.empty_cells();
    while let Some(first) = later.pop_first() {
        for second in later.iter() {
            let excluders = small & CellSet::peers(first) & CellSet::peers(second);
            if excluders.has_several() {
                visit(CellSet::only(first).with(second), excluders);
            }
        }
    }
}

fn exclude(cells: CellSet, excluders: CellSet, position: &Position, found: &mut Found) {
    let mut filling = Filling { position, excluders, chosen: SmallVec::new() };
    for cell in cells.iter() {
        let others = cells - CellSet::only(cell);
        for candidate in position.options(Constraint::Cell(cell)) {
            if let Some(emptied) = filling.refute(candidate, others, DigitSet::EMPTY) {
                let aligned = others.iter().map(|cell| (Role::Aligned, cell));
                let pattern = aligned.chain(emptied.iter().map(|cell| (Role::Excluder, cell)));
                let pattern = pattern.map(|(role, cell)| Part::of_cell(role, cell, position));
                found.remove(CandidateSet::only(candidate), &pattern.collect::<Vec<_>>());
            }
        }
    }
}

/// A search through the ways to fill some cells.
struct Filling<'a> {
    position: &'a Position,
    excluders: CellSet,
    chosen: SmallVec<[Candidate; 3]>,
}

impl Filling<'_> {
    /// If every way to go on with `candidate` and fill `rest` is impossible, gives the excluders that
    /// show it. `used` holds the digits chosen so far.
    fn refute(
        &mut self,
        candidate: Candidate,
        mut rest: CellSet,
        used: DigitSet,
    ) -> Option<CellSet> {
        let used = used | DigitSet::only(candidate.digit());
        let holders = self.excluders & self.position.places(candidate.digit());
        if let Some(emptied) =
            holders.iter().find(|&it| (self.position.digits(it) - used).is_empty())
        {
            return Some(CellSet::only(emptied));
        }
        let cell = rest.pop_first()?;
        self.chosen.push(candidate);
        let in_peers = self.chosen.iter().filter(|it| CellSet::peers(cell).contains(it.cell()));
        let possible = self.position.digits(cell) - in_peers.map(|it| it.digit()).collect();
        let emptied = possible.iter().try_fold(CellSet::EMPTY, |emptied, digit| {
            Some(emptied | self.refute(Candidate::new(cell, digit), rest, used)?)
        });
        self.chosen.pop();
        emptied
    }
}

pub fn words(step: &Step) -> String {
    let with_candidates = |role| {
        let parts = step.pattern.iter().filter(move |part| part.role == role);
        parts.map(|part| format!("{} ({})", part.cell_names(), one_of(part.digits.iter())))
    };
    let assumed = step.removals.iter().map(|it| format!("{} were {}", it.cell(), it.digit()));
    format!(
        "If {}, every way to fill {} would repeat a digit or leave nothing for {}, so {}.",
        all_of(assumed),
        all_of(with_candidates(Role::Aligned)),
        one_of(with_candidates(Role::Excluder)),
        step.conclusion()
    )
}
