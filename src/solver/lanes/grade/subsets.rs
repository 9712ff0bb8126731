//! Rungs 5 to 13: naked subsets, hidden subsets and fish. They are one rule, applied to three kinds
//! of [table](super::tables).
//!
//! When k rows of a table have all their entries within k columns, those rows are called *tight*.
//! Their columns are then removed from every row that is not tight. This is exactly the rung's
//! sweep if no single and no smaller subset of the same kind would change anything. On other states
//! it may differ, but it never removes a candidate that is part of a solution.

use super::tables::{self, IndexTable, TablePlanes};
use crate::solver::grading::View;
use crate::solver::lanes::candidates::CandidatePlanes;
use crate::solver::lanes::counting::{count_nine, exceeds};
use crate::solver::lanes::plane::{Plane, kernel};

/// What a sweep found.
pub struct Sweep<P> {
    /// The lanes in which it removed a candidate.
    pub changed: P,
    /// Lanes in which it met a contradiction: the tight rows and their columns differ in number.
    pub dead: P,
}

/// Sweeps the subsets of size `k` in `lanes`. A rung finds all its subsets on one state, so it needs room for a copy,
/// `before`. Without that, a table sees what earlier ones have removed.
pub fn sweep<P: Plane>(
    candidates: &mut CandidatePlanes<P>,
    before: Option<&mut CandidatePlanes<P>>,
    (view, k): (View, usize),
    lanes: P,
) -> Sweep<P> {
    let before = before.map(|before| {
        *before = *candidates;
        &*before
    });
    let tables = tables::of_view(view);
    match k {
        2 => sweep_tables::<P, 2>(candidates, before, tables, lanes),
        3 => sweep_tables::<P, 3>(candidates, before, tables, lanes),
        _ => sweep_tables::<P, 4>(candidates, before, tables, lanes),
    }
}

fn sweep_tables<P: Plane, const K: usize>(
    candidates: &mut CandidatePlanes<P>,
    before: Option<&CandidatePlanes<P>>,
    tables: &[IndexTable],
    lanes: P,
) -> Sweep<P> {
    let prefixes = prefixes::<K>();
    kernel!({
        let (mut changed, mut dead) = (P::NONE, P::NONE);
        let mut rows = [[P::NONE; 9]; 9];
        for group in tables::groups(tables, lanes) {
            group.read(before.unwrap_or(candidates), &mut rows);
            let (tight, lanes) = (tight_rows(&rows, &prefixes), group.spread(lanes));
            let mut covered = [P::NONE; 9];
            for (row, tight) in rows.iter().zip(tight) {
                for (covered, &entry) in covered.iter_mut().zip(row) {
                    *covered |= tight & entry;
                }
            }
            let (mut differs, mut removes) = (P::NONE, P::NONE);
            for (rows, columns) in count_nine(tight).into_iter().zip(count_nine(covered)) {
                differs |= rows ^ columns;
            }
            dead |= group.gather(differs & lanes);
            for (row, tight) in rows.iter_mut().zip(tight) {
                for (entry, covered) in row.iter_mut().zip(covered) {
                    *entry &= covered & (lanes & !tight);
                    removes |= *entry;
                }
            }
            if removes.any() {
                group.remove(candidates, &rows);
                changed |= group.gather(removes);
            }
        }
        Sweep { changed, dead }
    })
}

/// For each row, the lanes in which it is one of `K` rows that lie within `K` columns.
#[inline(always)]
fn tight_rows<P: Plane, const K: usize>(rows: &TablePlanes<P>, prefixes: &[[usize; K]]) -> [P; 9] {
    if K == 2 {
        return equal_pairs(rows);
    }
    let mut tight = [P::NONE; 9];
    for prefix in prefixes {
        let (chosen, first_last) = (&prefix[..K - 1], prefix[K - 1]);
        let mut common = [P::NONE; 9];
        for &row in chosen {
            common = union(common, &rows[row]);
        }
        let mut any = P::NONE;
        for last in first_last..9 {
            let fits = !exceeds(count_nine(union(common, &rows[last])), K);
            tight[last] |= fits;
            any |= fits;
        }
        for &row in chosen {
            tight[row] |= any;
        }
    }
    tight
}

/// The same for two rows, which is quicker: with no singles left, they are equal.
#[inline(always)]
fn equal_pairs<P: Plane>(rows: &TablePlanes<P>) -> [P; 9] {
    let mut is_alone = [P::ALL; 9];
    for first in 0..8 {
        let row = rows[first];
        for second in first + 1..9 {
            let mut differs = P::NONE;
            for (&entry, &other) in row.iter().zip(&rows[second]) {
                differs |= entry ^ other;
            }
            is_alone[first] &= differs;
            is_alone[second] &= differs;
        }
    }
    let mut tight = [P::NONE; 9];
    for row in 0..9 {
        tight[row] = !(is_alone[row] | exceeds(count_nine(rows[row]), 2));
    }
    tight
}

#[inline(always)]
fn union<P: Plane>(mut a: [P; 9], b: &[P; 9]) -> [P; 9] {
    for (a, &b) in a.iter_mut().zip(b) {
        *a |= b;
    }
    a
}

/// Every choice of `K - 1` rows in ascending order, each followed by the lowest row that could be
/// the last of the `K`. Subsets with the same prefix share the union of its rows.
fn prefixes<const K: usize>() -> Vec<[usize; K]> {
    let choices = (0..256u32).filter(|rows| rows.count_ones() as usize == K - 1);
    let listed = choices.map(|rows| {
        let mut members = (0..8).filter(|row| rows >> row & 1 == 1);
        std::array::from_fn(|_| members.next().unwrap_or(rows.ilog2() as usize + 1))
    });
    listed.collect()
}
