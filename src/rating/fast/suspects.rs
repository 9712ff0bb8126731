//! Where a subset or fish of any size removes something.
//!
//! The solution matches a unit's digits to its places. Draw an arrow from each place to the other places
//! of its digit. A subset is then a set of places that no arrow leaves, and it removes something just if
//! an arrow enters it. So a unit is suspect if a place reaches one that does not reach it back. A digit
//! matches rows to columns in the same way, and its subsets are fish.

use super::bits::indices_where;
use super::position::Position;
use crate::board::classic::places_of;
use crate::solver::lanes::plane::{Plane, kernel};

/// The graphs of the units and then of the digits, each padded to a whole number of vectors.
const GRAPHS: usize = 32 + 16;

/// For each place and graph, the places that it reaches. An empty place reaches itself.
type Reached = [[u16; GRAPHS]; 9];

#[derive(Clone, Copy)]
pub struct Suspects {
    /// The units in which a subset removes something.
    pub units: u32,
    /// The digits for which a fish does.
    pub digits: u32,
}

impl Suspects {
    pub fn find<P: Plane>(position: &Position) -> Suspects {
        kernel!({
            let mut reached = arrows(position);
            follow_arrows(&mut reached);
            let [units, digits]: [[u16; 32]; 2] = bytemuck::must_cast(one_way_places(&reached));
            Suspects {
                units: indices_where::<P>(&units, |places| places != 0),
                digits: indices_where::<P>(&digits, |places| places != 0),
            }
        })
    }
}

#[inline(always)]
fn arrows(position: &Position) -> Reached {
    let mut reached = [[0; GRAPHS]; 9];
    for cell in position.empty.indices() {
        let digit = position.solution(cell);
        let (places, units) = (&position.candidates.places()[digit], places_of(cell));
        for (unit, place) in units {
            reached[place][unit] = places[unit];
        }
        let (row, column) = units[1];
        reached[column][32 + digit] = places[row];
    }
    reached
}

/// Warshall's algorithm, on all the graphs at once.
#[inline(always)]
fn follow_arrows(reached: &mut Reached) {
    for via in 0..9 {
        let onward = reached[via];
        for from in reached.iter_mut() {
            for graph in 0..GRAPHS {
                from[graph] |= onward[graph] & all_ones_if_has(from[graph], via);
            }
        }
    }
}

/// For each graph, some places that show that a path can't be retraced, or none if all can.
///
/// If all can, the places fall into groups, and each reaches just its own group. So the first place of a
/// group, its leader, reaches nothing that an earlier place does, and every other reaches a leader.
#[inline(always)]
fn one_way_places(reached: &Reached) -> [u16; 64] {
    let [mut seen, mut leaders, mut one_way] = [[0; 64]; 3];
    for (place, reached) in reached.iter().enumerate() {
        for graph in 0..GRAPHS {
            let leads = all_ones_if_has(reached[graph] & !seen[graph], place);
            let has_no_leader = if reached[graph] & leaders[graph] == 0 { !leads } else { 0 };
            one_way[graph] |= reached[graph] & (leads & seen[graph] | has_no_leader);
            leaders[graph] |= leads & 1 << place;
            seen[graph] |= reached[graph];
        }
    }
    one_way
}

#[inline(always)]
fn all_ones_if_has(places: u16, place: usize) -> u16 {
    ((places << (15 - place)) as i16 >> 15) as u16
}
