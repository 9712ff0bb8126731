//! The 13 rungs. Each reports all its instances on one state, whether or not they remove anything.

use super::Candidates;
use super::candidates::UnitArray;
use super::pattern::Pattern;
use crate::board::{DigitSet, Member, PlaceSet, Unit, UnitKind};
use crate::solver::grading::{Technique, View, tight_sets};

const LINES: [UnitKind; 2] = [UnitKind::Row, UnitKind::Column];

/// Calls `found` with each instance of a rung.
pub fn find(rung: Technique, state: &Candidates, found: &mut impl FnMut(Pattern)) {
    match (rung, rung.as_subsets()) {
        (Technique::NakedSingle, _) => naked_singles(state, found),
        (Technique::HiddenSingle, _) => {
            state.geometry().units().for_each(|unit| hidden_singles_in(unit, state, found))
        }
        (Technique::Pointing, _) => locked(state, &[UnitKind::Box], &LINES, found),
        (Technique::Claiming, _) => locked(state, &LINES, &[UnitKind::Box], found),
        (_, Some((View::Naked, k))) => naked_subsets(state, k, found),
        (_, Some((View::Hidden, k))) => hidden_subsets(state, k, found),
        (_, Some((View::Fish, k))) => fish(state, k, found),
        (_, None) => unreachable!("{rung} is not a rung"),
    }
}

/// A cell with one candidate removes it from its peers.
fn naked_singles(state: &Candidates, found: &mut impl FnMut(Pattern)) {
    for cell in state.open_cells() {
        if let Some(digit) = state[cell].single() {
            found(Pattern::NakedSingle { cell, digit });
        }
    }
}

/// A digit with one place in a unit removes that cell's other candidates.
pub fn hidden_singles_in(unit: Unit, state: &Candidates, found: &mut impl FnMut(Pattern)) {
    let (once, twice) = state.once_and_twice(unit);
    for &cell in state.geometry().cells_of(unit).iter().filter(|&&cell| state.is_open(cell)) {
        for digit in (state[cell] & (once - twice)).iter() {
            found(Pattern::HiddenSingle { unit, cell, digit });
        }
    }
}

/// If a digit has two or more places in a base unit, and they all lie in one cover unit, it is
/// removed from the rest of the cover. This is pointing if the base is a box, and claiming if the
/// base is a line.
fn locked(
    state: &Candidates,
    bases: &[UnitKind],
    covers: &[UnitKind],
    found: &mut impl FnMut(Pattern),
) {
    let geometry = state.geometry();
    for base in bases.iter().flat_map(|&kind| geometry.units_of_kind(kind)) {
        let (cells, places) = (geometry.cells_of(base), state.places(base));
        for (digit, places) in geometry.digits().zip(places).filter(|(_, places)| places.len() >= 2)
        {
            for &kind in covers {
                let mut units = places.iter().map(|place| geometry.unit_of(cells[place], kind));
                if let Some(cover) = units.next().filter(|&first| units.all(|unit| unit == first)) {
                    found(Pattern::Locked { digit, base, cover });
                }
            }
        }
    }
}

/// If k cells of a unit hold only k digits, those digits are removed from its other cells.
fn naked_subsets(state: &Candidates, k: usize, found: &mut impl FnMut(Pattern)) {
    for unit in state.geometry().units() {
        let sets = state.geometry().cells_of(unit).iter().map(|&cell| state[cell]);
        tight_sets(sets, k, |places, digits| found(Pattern::NakedSubset { unit, places, digits }));
    }
}

/// If k digits lie in only k cells of a unit, all other digits are removed from those cells.
fn hidden_subsets(state: &Candidates, k: usize, found: &mut impl FnMut(Pattern)) {
    for unit in state.geometry().units() {
        let sets = state.places(unit).into_iter().take(state.geometry().size());
        tight_sets(sets, k, |digits: DigitSet, places| {
            found(Pattern::HiddenSubset { unit, places, digits });
        });
    }
}

/// If a digit's places in k rows lie in only k columns, it is removed from those columns in the
/// other rows. The same holds with rows and columns swapped.
fn fish(state: &Candidates, k: usize, found: &mut impl FnMut(Pattern)) {
    let geometry = state.geometry();
    for kind in LINES {
        let by_line: Vec<UnitArray<PlaceSet>> =
            (0..geometry.size()).map(|index| state.places(Unit { kind, index })).collect();
        for digit in geometry.digits() {
            let sets = by_line.iter().map(|places| places[digit.index()]);
            tight_sets(sets, k, |lines, places| {
                found(Pattern::Fish { digit, kind, lines, places })
            });
        }
    }
}
