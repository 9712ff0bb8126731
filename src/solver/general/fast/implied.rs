//! The rule of 45. An area made of whole units has a known sum. Taking the cages in it away leaves a sum of the few
//! cells inside it that they miss (the innies) and of those outside it that they cover (the outies).

use smallvec::SmallVec;

use super::model::Model;
use super::state::State;
use super::sums::Sum;
use crate::board::variant::constraints::Constraints;
use crate::solver::general::cells::CellSet;

/// Its number of cells, and then cells that add up to some other cells and a number.
pub type Equation<const W: usize> = (usize, CellSet<W>, CellSet<W>, i32);

/// Cages by their positions. There is room for as many as there are cells.
type CageSet<const W: usize> = CellSet<W>;

/// The equations that have at most `most_cells` cells, the shortest first. An area is a run of rows or of columns,
/// another unit, or two such units that share a cage.
#[inline(always)]
pub fn equations<const W: usize>(
    rules: &Constraints,
    units: &[CellSet<W>],
    most_cells: usize,
) -> Vec<Equation<W>> {
    let (size, mut cages) = (rules.size(), Vec::with_capacity(rules.sums.len()));
    let mut cages_of = [[CageSet::EMPTY; 64]; W];
    for sum in &rules.sums {
        if cages.len() == 64 * W || sum.addends.iter().any(|&(_, factor)| factor != 1) {
            continue;
        }
        let mut cells = CellSet::EMPTY;
        for &(cell, _) in &sum.addends {
            cells |= CellSet::only(cell.into());
            cages_of.as_flattened_mut()[usize::from(cell)] |= CageSet::only(cages.len());
        }
        cages.push((cells, sum.addends.len(), sum.total));
    }
    let touching = |unit: &[u16]| {
        unit.iter()
            .fold(CageSet::EMPTY, |all, &cell| all | cages_of.as_flattened()[usize::from(cell)])
    };
    let mut touching_units = Vec::with_capacity(units.len());
    for (&unit, cells) in units.iter().zip(rules.units.chunks_exact(size)).take(5 * size) {
        touching_units.push((unit, touching(cells)));
    }
    let units = touching_units;

    let mut areas = Vec::with_capacity(8 * size);
    for lines in units[..2 * size].chunks(size) {
        let any = |lines: &[(CellSet<W>, CageSet<W>)]| {
            lines.iter().fold(CageSet::EMPTY, |all, line| all | line.1)
        };
        let cut_before = SmallVec::<[_; 10]>::from_iter(
            (0..=size).map(|line| any(&lines[..line]) & any(&lines[line..])),
        );
        for first in 0..size {
            let (mut run, mut touched) = (CellSet::EMPTY, CageSet::EMPTY);
            for (last, line) in lines.iter().enumerate().skip(first) {
                (run, touched) = (run | line.0, touched | line.1);
                let cut = cut_before[first] | cut_before[last + 1];
                if cut.len() <= most_cells && may_leave_few(run, cut & touched, &cages, most_cells)
                {
                    areas.push((run, touched, last + 1 - first));
                }
            }
        }
    }
    for (place, &(unit, touched)) in units.iter().enumerate().skip(2 * size) {
        // Two units together seldom leave as few as two cells.
        for &(other, also_touched) in
            units[place..].iter().take(if most_cells > 2 { usize::MAX } else { 1 })
        {
            let (area, are_joined) =
                (unit | other, !other.meets(unit) && also_touched.meets(touched));
            if (other == unit || are_joined)
                && may_leave_few(area, touched | also_touched, &cages, most_cells)
            {
                areas.push((area, touched | also_touched, if other == unit { 1 } else { 2 }));
            }
        }
    }

    let (mut found, mut known) = (Vec::with_capacity(32), Vec::<CellSet<W>>::with_capacity(32));
    for (area, touched, count) in areas {
        let take = |(innies, outies, sum): &mut (CellSet<W>, CellSet<W>, i32),
                    cage: usize,
                    is_wanted: bool| {
            let (cells, _, total) = cages[cage];
            let is_taken = is_wanted & !cells.meets((area - *innies) | *outies);
            let cells = cells.only_if(is_taken);
            (*innies, *outies, *sum) =
                (*innies - cells, *outies | (cells - area), *sum - total * i32::from(is_taken));
        };
        // The ways take away the cages inside the area; those that are mostly inside too; and all that it touches.
        let (mut innies, mut sum, mut cut) =
            (area, (count * size * (size + 1) / 2) as i32, CageSet::<W>::EMPTY);
        for cage in touched.iter() {
            let (cells, _, total) = cages[cage];
            let is_taken = (cells - innies).is_empty();
            (innies, sum) = (innies - cells.only_if(is_taken), sum - total * i32::from(is_taken));
            cut |= CageSet::only(cage).only_if(!is_taken);
        }
        let mut ways = [(innies, CellSet::EMPTY, sum); 3];
        for cage in cut.iter() {
            take(&mut ways[1], cage, 2 * (cages[cage].0 & area).len() > cages[cage].1);
            take(&mut ways[2], cage, true);
        }
        for (innies, outies, sum) in ways {
            let length = (innies | outies).len();
            let is_known =
                || known.iter().fold(false, |is_known, it| is_known | (*it == innies | outies));
            if length <= most_cells && innies != area && (length, sum) != (0, 0) && !is_known() {
                known.push(innies | outies);
                found.push(if innies < outies {
                    (length, outies, innies, -sum)
                } else {
                    (length, innies, outies, sum)
                });
            }
        }
    }
    found.sort_by_key(|equation| equation.0);
    found
}

/// Whether the cages that touch an area may leave at most `most_cells` cells. Each leaves at least its smaller part.
#[inline(always)]
fn may_leave_few<const W: usize>(
    area: CellSet<W>,
    touched: CageSet<W>,
    cages: &[(CellSet<W>, usize, i32)],
    most_cells: usize,
) -> bool {
    let mut left = 0;
    for cage in touched.iter() {
        let (cells, length, _) = cages[cage];
        let inside = (cells & area).len();
        left += inside.min(length - inside);
        if left > most_cells {
            return false;
        }
    }
    true
}

/// Totals of several long sums that leave no more room than one of those does alone. Cells that see each other can't all
/// be high, or all low, even if they are in different sums.
pub fn tight_totals<const W: usize>(model: &Model<W>, start: &[u32]) -> Vec<Sum<W>> {
    const MOST_TRIED: usize = 1000;
    const MOST_KEPT: usize = 4;
    /// A total with a little more room than one of its sums still binds many more cells.
    const TOLERANCE: i32 = 3;
    let state = State::new(model.given.size(), start);
    let sum_of = |cells, total| Sum::new([(cells, 1)], total, &model.units, &model.peers);
    // Each has its cells, its total, and the least room that some of its sums leave.
    let mut totals = vec![(CellSet::EMPTY, 0, i32::MAX)];
    let mut tight = Vec::new();
    for sum in
        model.given.sums.iter().filter(|sum| sum.addends.iter().all(|&(_, factor)| factor == 1))
    {
        let cells = CellSet::of(&Vec::from_iter(sum.addends.iter().map(|addend| addend.0)));
        if cells.iter().all(|cell| cells - model.peers[cell] == CellSet::only(cell)) {
            continue;
        }
        let own_room = sum_of(cells, sum.total).room(&state);
        for (earlier, total, room) in totals
            .clone()
            .into_iter()
            .filter(|it| !it.0.meets(cells))
            .take(MOST_TRIED - totals.len())
        {
            let (joined, room) = (sum_of(earlier | cells, total + sum.total), room.min(own_room));
            let joined_room = joined.room(&state);
            totals.push((earlier | cells, total + sum.total, room.min(joined_room)));
            tight.extend(
                (joined_room < room + TOLERANCE && !earlier.is_empty())
                    .then_some((joined_room, joined)),
            );
        }
    }
    tight.sort_by_key(|it| it.0);
    tight.into_iter().take(MOST_KEPT).map(|it| it.1).collect()
}
