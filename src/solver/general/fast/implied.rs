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

/// Some whole units that do not meet.
#[derive(Clone, Copy)]
struct Area<const W: usize> {
    cells: CellSet<W>,
    touched: CageSet<W>,
    /// Its sum, less those of the cages whose first cell is in it.
    rest: i32,
}

impl<const W: usize> Area<W> {
    #[inline(always)]
    fn with(self, other: Area<W>) -> Area<W> {
        Area {
            cells: self.cells | other.cells,
            touched: self.touched | other.touched,
            rest: self.rest + other.rest,
        }
    }
}

/// The plain sums, without any that overlaps an earlier one.
struct Cages<const W: usize> {
    /// The cells, the first cell and the total of each.
    all: Vec<(CellSet<W>, usize, i32)>,
    covered: CellSet<W>,
    /// For each cell, its cage, and the total of that if the cell is its first.
    of_cells: [[(CageSet<W>, i32); 64]; W],
}

impl<const W: usize> Cages<W> {
    #[inline(always)]
    fn new(rules: &Constraints) -> Cages<W> {
        let (all, of_cells) =
            (Vec::with_capacity(rules.sums.len()), [[(CageSet::EMPTY, 0); 64]; W]);
        let mut cages = Cages { all, covered: CellSet::EMPTY, of_cells };
        for sum in
            rules.sums.iter().filter(|sum| sum.addends.iter().all(|&(_, factor)| factor == 1))
        {
            let cells =
                sum.addends.iter().fold(CellSet::EMPTY, |all, it| all | CellSet::only(it.0.into()));
            let Some(first) = cells.iter().next().filter(|_| !cells.meets(cages.covered)) else {
                continue;
            };
            let of_cells = cages.of_cells.as_flattened_mut();
            sum.addends
                .iter()
                .for_each(|it| of_cells[usize::from(it.0)].0 = CageSet::only(cages.all.len()));
            of_cells[first].1 = sum.total;
            cages.covered |= cells;
            cages.all.push((cells, first, sum.total));
        }
        cages
    }

    #[inline(always)]
    fn area_of(&self, cells: CellSet<W>, unit: &[u16]) -> Area<W> {
        let mut area = Area {
            cells,
            touched: CageSet::EMPTY,
            rest: (unit.len() * (unit.len() + 1) / 2) as i32,
        };
        for &cell in unit {
            let (cage, total) = self.of_cells.as_flattened()[usize::from(cell)];
            (area.touched, area.rest) = (area.touched | cage, area.rest - total);
        }
        area
    }

    /// Adds an area's short equations that are new. `cut` must have every cage that the area's edge cuts.
    #[inline(always)]
    fn add_equations(
        &self,
        area: Area<W>,
        cut: CageSet<W>,
        most_cells: usize,
        found: &mut Vec<Equation<W>>,
    ) {
        // The ways take away the cages inside the area; those that are mostly inside too; and all that it touches.
        let mut ways = [(area.cells - self.covered, CellSet::EMPTY, area.rest); 3];
        let mut fewest = ways[0].0.len();
        for cage in cut.iter() {
            let (cells, first, total) = self.all[cage];
            let (inside, outside) = (cells & area.cells, cells - area.cells);
            fewest += inside.len().min(outside.len());
            if fewest > most_cells {
                return;
            } else if outside.is_empty() {
                continue;
            }
            for ((innies, outies, sum), is_taken) in
                ways.iter_mut().zip([false, inside.len() > outside.len(), true])
            {
                *innies |= inside.only_if(!is_taken);
                *outies |= outside.only_if(is_taken);
                *sum += total * (i32::from(area.cells.has(first)) - i32::from(is_taken));
            }
        }
        for (innies, outies, sum) in ways {
            let length = (innies | outies).len();
            let is_new = || found.iter().all(|it| it.1 | it.2 != innies | outies);
            if length <= most_cells && innies != area.cells && (length, sum) != (0, 0) && is_new() {
                found.push(if innies < outies {
                    (length, outies, innies, -sum)
                } else {
                    (length, innies, outies, sum)
                });
            }
        }
    }
}

/// The equations that have at most `most_cells` cells, the shortest first. An area is a run of rows or of columns,
/// another unit, or two such units that share a cage.
#[inline(always)]
pub fn equations<const W: usize>(
    rules: &Constraints,
    units: &[CellSet<W>],
    most_cells: usize,
) -> Vec<Equation<W>> {
    let (size, cages) = (rules.size(), Cages::new(rules));
    let (mut areas, mut found) = (Vec::with_capacity(units.len()), Vec::with_capacity(32));
    for (&cells, unit) in units.iter().zip(rules.units.chunks_exact(size)).take(5 * size) {
        areas.push(cages.area_of(cells, unit));
    }
    let (lines, others) = areas.split_at(2 * size);
    for lines in lines.chunks(size) {
        let touched =
            |lines: &[Area<W>]| lines.iter().fold(CageSet::EMPTY, |all, line| all | line.touched);
        let cut_before = SmallVec::<[_; 10]>::from_iter(
            (0..=size).map(|line| touched(&lines[..line]) & touched(&lines[line..])),
        );
        for first in (0..size).filter(|&first| cut_before[first].len() <= most_cells) {
            let mut run = Area { cells: CellSet::EMPTY, touched: CageSet::EMPTY, rest: 0 };
            for (last, &line) in lines.iter().enumerate().skip(first) {
                let cut = cut_before[first] | cut_before[last + 1];
                run = run.with(line);
                if cut.len() <= most_cells {
                    cages.add_equations(run, cut & run.touched, most_cells, &mut found);
                }
            }
        }
    }
    for (place, &unit) in others.iter().enumerate() {
        cages.add_equations(unit, unit.touched, most_cells, &mut found);
        // Two units together seldom leave as few as two cells.
        for &other in others[place + 1..].iter().filter(|_| most_cells > 2) {
            if !other.cells.meets(unit.cells) && other.touched.meets(unit.touched) {
                cages.add_equations(
                    unit.with(other),
                    unit.touched | other.touched,
                    most_cells,
                    &mut found,
                );
            }
        }
    }
    found.sort_by_key(|equation| equation.0);
    found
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
