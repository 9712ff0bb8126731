//! Quick tests, across all units at once, for where a hidden pair, naked pair or X-wing may be.

use super::bits::{Bits, ByUnit, indices_where};
use super::candidates::Candidates;
use crate::board::classic::ROWS;
use crate::solver::lanes::plane::{Plane, kernel};

/// The units in which a hidden pair removes something.
pub fn units_with_hidden<P: Plane>(candidates: &Candidates) -> u32 {
    kernel!({
        let (places, mut in_pairs): (_, ByUnit) = (candidates.places(), [0; 32]);
        for (digit, first) in places.iter().enumerate().skip(1) {
            let mut repeated: ByUnit = [0; 32];
            for second in &places[..digit] {
                for unit in 0..32 {
                    repeated[unit] |= if first[unit] == second[unit] { u16::MAX } else { 0 };
                }
            }
            for unit in 0..32 {
                in_pairs[unit] |=
                    if first[unit].has_three_or_more() { 0 } else { first[unit] & repeated[unit] };
            }
        }
        let crowded = crowded_places(candidates);
        for unit in 0..32 {
            in_pairs[unit] &= crowded[unit];
        }
        indices_where::<P>(&in_pairs, |places| places != 0)
    })
}

/// The units in which a naked pair removes something.
pub fn units_with_naked<P: Plane>(candidates: &Candidates) -> u32 {
    kernel!({
        let (places, crowded, mut losers) =
            (candidates.places(), crowded_places(candidates), [0; 32]);
        for (digit, first) in places.iter().enumerate() {
            for second in &places[..digit] {
                for unit in 0..32 {
                    let naked = first[unit] & second[unit] & !crowded[unit];
                    // In a trial, three cells can have the same two digits. Any two of them are a pair.
                    let others =
                        (first[unit] | second[unit]) ^ naked | u16::from(naked.has_three_or_more());
                    losers[unit] |= if naked.has_several() { others } else { 0 };
                }
            }
        }
        indices_where::<P>(&losers, |places| places != 0)
    })
}

/// For each unit, the places that have three digits or more.
#[inline(always)]
fn crowded_places(candidates: &Candidates) -> ByUnit {
    let [mut some, mut several, mut many]: [ByUnit; 3] = [[0; 32]; 3];
    for places in candidates.places() {
        for unit in 0..32 {
            many[unit] |= several[unit] & places[unit];
            several[unit] |= some[unit] & places[unit];
            some[unit] |= places[unit];
        }
    }
    many
}

/// The digits that have the same two places in two lines.
pub fn digits_with_x_wings<P: Plane>(candidates: &Candidates) -> u16 {
    kernel!({
        let mut digits = 0;
        for (digit, places) in candidates.places().iter().enumerate() {
            let mut lines = indices_where::<P>(places, Bits::is_pair) >> ROWS.start << ROWS.start;
            while lines.has_several() {
                let line = lines.lowest();
                lines &= lines - 1;
                let alike = indices_where::<P>(places, |other| other == places[line]);
                digits |= u16::from(alike & lines != 0) << digit;
            }
        }
        digits
    })
}
