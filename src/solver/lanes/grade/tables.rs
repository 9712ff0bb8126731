//! The candidates arranged as 9 x 9 tables, so that one routine serves subsets and fish.
//!
//! For naked subsets, a table is a unit, with a row for each cell and a column for each digit. For
//! hidden subsets, the rows are the digits and the columns are the cells. For fish, a table is a
//! digit, with a row for each line and a column for each crossing line.
//!
//! The last puzzles of a batch often fit in the first word of a plane. Then the other words would be
//! idle, so each word is given the same puzzles and a different table.

use crate::board::classic::{LINES, compute_cell_at};
use crate::solver::grading::View;
use crate::solver::lanes::candidates::CandidatePlanes;
use crate::solver::lanes::plane::Plane;

/// For each row and column of a table, the index of that candidate's plane.
pub type IndexTable = [[u16; 9]; 9];

/// The planes that an [`IndexTable`] points to, copied out by [`Group::read`].
pub type TablePlanes<P> = [[P; 9]; 9];

pub fn of_view(view: View) -> &'static [IndexTable] {
    match view {
        View::Naked => &NAKED,
        View::Hidden => &HIDDEN,
        View::Fish => &FISH,
    }
}

/// One table for each of the 27 units and the 9 digits. Every other table is one of these with its
/// rows and columns swapped.
pub fn distinct() -> [&'static [IndexTable]; 2] {
    [&NAKED, &FISH[..9]]
}

/// The tables that are worked on at once: one in whole planes, or several with a word each.
#[derive(Clone, Copy)]
pub struct Group<'a>(&'a [IndexTable]);

/// The groups in which to work through some tables for `lanes`.
#[inline(always)]
pub fn groups<P: Plane>(tables: &[IndexTable], lanes: P) -> impl Iterator<Item = Group<'_>> {
    let needs_whole_planes = (lanes & !P::first_lanes(64)).any();
    tables.chunks(if needs_whole_planes { 1 } else { P::LANES / 64 }).map(Group)
}

impl Group<'_> {
    #[inline(always)]
    pub fn read<P: Plane>(self, candidates: &CandidatePlanes<P>, rows: &mut TablePlanes<P>) {
        let (planes, entries) = (candidates.planes(), rows.as_flattened_mut());
        if let [table] = self.0 {
            for (entry, &index) in entries.iter_mut().zip(table.as_flattened()) {
                *entry = planes[usize::from(index)];
            }
            return;
        }
        for (word, table) in (0..P::LANES / 64).zip(self.0) {
            for (entry, &index) in entries.iter_mut().zip(table.as_flattened()) {
                entry.words_mut()[word] = planes[usize::from(index)].words()[0];
            }
        }
    }

    /// Takes some entries of the tables out of the candidates.
    #[inline(always)]
    pub fn remove<P: Plane>(self, candidates: &mut CandidatePlanes<P>, rows: &TablePlanes<P>) {
        let (planes, entries) = (candidates.planes_mut(), rows.as_flattened());
        if let [table] = self.0 {
            for (&entry, &index) in entries.iter().zip(table.as_flattened()) {
                planes[usize::from(index)] &= !entry;
            }
            return;
        }
        for (word, table) in (0..P::LANES / 64).zip(self.0) {
            for (entry, &index) in entries.iter().zip(table.as_flattened()) {
                planes[usize::from(index)].words_mut()[0] &= !entry.words()[word];
            }
        }
    }

    /// Where some lanes of the candidates lie in the planes that were read.
    #[inline(always)]
    pub fn spread<P: Plane>(self, lanes: P) -> P {
        match self.0.len() {
            1 => lanes,
            tables => P::splat(lanes.words()[0]) & P::first_lanes(64 * tables),
        }
    }

    /// The reverse: the lanes of the candidates for which any of the tables says yes.
    #[inline(always)]
    pub fn gather<P: Plane>(self, answers: P) -> P {
        match self.0.len() {
            1 => answers,
            _ => {
                P::splat(answers.words().iter().fold(0, |any, word| any | word))
                    & P::first_lanes(64)
            }
        }
    }
}

static NAKED: [IndexTable; 27] = tables(View::Naked);
static HIDDEN: [IndexTable; 27] = tables(View::Hidden);
static FISH: [IndexTable; 18] = tables(View::Fish);

const fn tables<const N: usize>(view: View) -> [IndexTable; N] {
    let mut tables = [[[0; 9]; 9]; N];
    let mut entry = 0;
    while entry < 81 * N {
        let (table, set, item) = (entry / 81, entry / 9 % 9, entry % 9);
        let (digit, cell) = match view {
            View::Naked => (item, compute_cell_at(table, set)),
            View::Hidden => (set, compute_cell_at(table, item)),
            View::Fish => (table % 9, compute_cell_at(LINES.start + table / 9 * 9 + set, item)),
        };
        tables[table][set][item] = (81 * digit + cell) as u16;
        entry += 1;
    }
    tables
}
