//! Singles and locked candidates, in units of any shape.
//!
//! Each inner loop goes over the digits of one cell or one unit. Those planes lie side by side, and on the commonest
//! boards what is gathered from them stays in registers.

use super::plan::{Member, Plan};
use crate::board::Shape;
use crate::solver::lanes::counting::MoreThan;
use crate::solver::lanes::plane::Plane;

/// A plane for each digit.
type Digits<P> = [P; Shape::MAX_SIZE];

/// What is known of each unit and digit. The units that all lanes have come first.
pub struct Units<P> {
    /// The lanes in which a settled cell holds the digit.
    placed: Vec<P>,
    /// The lanes in which it has one place.
    alone: Vec<P>,
    /// For each row and then each column, and for each digit: the lanes in which the unit at hand has all its places there.
    in_lines: Vec<P>,
}

/// The candidates and the switches of every lane.
pub struct Board<'a, P> {
    pub plan: &'a Plan,
    pub size: usize,
    pub planes: &'a mut [P],
    /// For each cell, the lanes in which it has one candidate.
    pub settled: &'a mut [P],
}

pub struct DeadEnds<P> {
    /// The lanes that have no solution.
    pub lanes: P,
    /// For each of [`Plan::blamed`], how many it was the first to find. It is left empty unless a search learns from it.
    pub counts: Vec<u32>,
}

impl<P: Plane> DeadEnds<P> {
    #[inline(always)]
    pub fn add(&mut self, rule: usize, lanes: P) {
        if let Some(count) = self.counts.get_mut(rule) {
            *count += (lanes & !self.lanes).count() as u32;
        }
        self.lanes |= lanes;
    }
}

/// The candidates of each cell of a unit.
#[inline(always)]
pub fn digits_of_each<'a, P>(
    cells: &[u16],
    planes: &'a [P],
    size: usize,
) -> [&'a [P]; Shape::MAX_SIZE] {
    let mut unit = [&planes[..size]; _];
    for (digits, &cell) in unit.iter_mut().zip(cells) {
        *digits = &planes[size * usize::from(cell)..][..size];
    }
    unit
}

#[inline(always)]
pub fn add_in_lanes<P: Plane>(all: &mut Digits<P>, planes: &[P], lanes: P) {
    for (all, &plane) in all.iter_mut().zip(planes) {
        *all |= plane & lanes;
    }
}

impl<P: Plane> Board<'_, P> {
    #[inline(always)]
    fn digits(&self, cell: impl Into<usize>) -> &[P] {
        &self.planes[self.size * cell.into()..][..self.size]
    }

    #[inline(always)]
    fn digits_mut(&mut self, cell: impl Into<usize>) -> &mut [P] {
        &mut self.planes[self.size * cell.into()..][..self.size]
    }

    /// For each digit, the lanes in which `by_unit` has it for any unit of a cell.
    #[inline(always)]
    fn in_units_of(&self, cell: usize, by_unit: &[P]) -> Digits<P> {
        let (mut any, size) = ([P::NONE; _], self.size);
        for &unit in &self.plan.units_of[cell] {
            add_in_lanes(&mut any, &by_unit[size * unit..][..size], P::ALL);
        }
        for &(unit, switch) in &self.plan.own_units_of[cell] {
            add_in_lanes(&mut any, &by_unit[size * unit..][..size], self.planes[switch]);
        }
        any
    }

    /// Where a unit's places for a digit all lie in another unit, the rest of that one loses the digit.
    #[inline(always)]
    pub fn remove_locked(&mut self) -> P {
        let mut changed = P::NONE;
        for rests in &self.plan.crossings {
            for [rest, other] in [[&rests[0], &rests[1]], [&rests[1], &rests[0]]] {
                let mut has_place = [P::NONE; _];
                for &cell in rest {
                    add_in_lanes(&mut has_place, self.digits(cell), P::ALL);
                }
                for &cell in other {
                    for (plane, &has_place) in self.digits_mut(cell).iter_mut().zip(&has_place) {
                        (*plane, changed) = (*plane & has_place, changed | (*plane & !has_place));
                    }
                }
            }
        }
        changed
    }
}

impl<P: Plane> Units<P> {
    pub fn new(plan: &Plan) -> Self {
        let by_unit = vec![P::NONE; plan.rules.units.len() + plan.size * plan.own_units.len()];
        Units {
            placed: by_unit.clone(),
            alone: by_unit,
            in_lines: vec![P::NONE; 2 * plan.size * plan.size],
        }
    }

    /// Removes the digits of the settled cells from their peers, and returns the lanes that lost any.
    #[inline(always)]
    pub fn remove_placed(&mut self, board: &mut Board<P>) -> P {
        let (size, plan, mut changed) = (board.size, board.plan, P::NONE);
        let (shared, own) = self.placed.split_at_mut(plan.rules.units.len());
        for (cells, placed) in
            plan.rules.units.chunks_exact(size).zip(shared.chunks_exact_mut(size))
        {
            let mut any = [P::NONE; _];
            for &cell in cells {
                add_in_lanes(&mut any, board.digits(cell), board.settled[usize::from(cell)]);
            }
            placed.copy_from_slice(&any[..size]);
        }
        for (members, placed) in plan.own_units.iter().zip(own.chunks_exact_mut(size)) {
            let mut any = [P::NONE; _];
            for &Member { cell, switch, .. } in members {
                add_in_lanes(
                    &mut any,
                    board.digits(cell),
                    board.settled[cell] & board.planes[switch],
                );
            }
            placed.copy_from_slice(&any[..size]);
        }
        for cell in 0..size * size {
            let (placed, settled, mut lost) =
                (board.in_units_of(cell, &self.placed), board.settled[cell], P::NONE);
            for (plane, &placed) in board.digits_mut(cell).iter_mut().zip(&placed) {
                let removed = *plane & placed & !settled;
                (*plane, lost) = (*plane ^ removed, lost | removed);
            }
            changed |= lost;
        }
        changed
    }

    /// Finds the digits that have one place in a unit. It must follow [`Units::remove_placed`].
    #[inline(always)]
    pub fn count_places(&mut self, board: &Board<P>, dead_ends: &mut DeadEnds<P>) {
        let (size, plan) = (board.size, board.plan);
        let mut by_unit = self.alone.chunks_exact_mut(size).zip(self.placed.chunks_exact(size));
        for (number, (cells, (alone, placed))) in
            plan.rules.units.chunks_exact(size).zip(&mut by_unit).enumerate()
        {
            let (unit, mut dead) = (digits_of_each(cells, board.planes, size), P::NONE);
            for digit in 0..size {
                let mut count = MoreThan::<P, 2>::NOTHING;
                for digits in &unit[..size] {
                    count.add(digits[digit]);
                }
                dead |= !count.0[0] | (count.0[1] & placed[digit]);
                alone[digit] = !count.0[1];
            }
            dead_ends.add(number, dead);
        }
        for (members, (alone, placed)) in plan.own_units.iter().zip(by_unit) {
            let mut counts = [MoreThan::<P, 2>::NOTHING; Shape::MAX_SIZE];
            for &Member { cell, switch, .. } in members {
                let is_member = board.planes[switch];
                for (count, &plane) in counts.iter_mut().zip(board.digits(cell)) {
                    count.add(plane & is_member);
                }
            }
            for (digit, count) in counts[..size].iter().enumerate() {
                dead_ends.lanes |= !count.0[0] | (count.0[1] & placed[digit]);
                alone[digit] = !count.0[1];
            }
        }
    }

    /// Settles the singles of both kinds. It returns the lanes that had any, and those that still have an open cell.
    #[inline(always)]
    pub fn settle(&self, board: &mut Board<P>, dead_ends: &mut DeadEnds<P>) -> (P, P) {
        let (mut changed, mut open, first_rule) =
            (P::NONE, P::NONE, board.plan.rules.units.len() / board.size);
        for cell in 0..board.size * board.size {
            let alone = board.in_units_of(cell, &self.alone);
            let (digits, mut has_hidden, mut count) =
                (board.digits_mut(cell), P::NONE, MoreThan::<P, 2>::NOTHING);
            for (&plane, &alone) in digits.iter().zip(&alone) {
                has_hidden |= plane & alone;
            }
            for (plane, &alone) in digits.iter_mut().zip(&alone) {
                *plane &= alone | !has_hidden;
                count.add(*plane);
            }
            let [some, several] = count.0;
            changed |= board.settled[cell] ^ !several;
            (board.settled[cell], open) = (!several, open | several);
            dead_ends.add(first_rule + cell, !some | (has_hidden & several));
        }
        (changed, open)
    }

    /// Where a unit that differs from lane to lane has all its places for a digit in one line, the rest of that line loses the digit.
    #[inline(always)]
    pub fn remove_pointed_at(&mut self, board: &mut Board<P>, members: &[Member]) -> P {
        let (size, mut changed) = (board.size, P::NONE);
        self.in_lines.fill(P::NONE);
        for member in members {
            let is_member = board.planes[member.switch];
            for line in [member.lines[0], size + member.lines[1]] {
                for (in_line, &plane) in
                    self.in_lines[size * line..][..size].iter_mut().zip(board.digits(member.cell))
                {
                    *in_line |= plane & is_member;
                }
            }
        }
        for lines in self.in_lines.chunks_exact_mut(size * size) {
            for digit in 0..size {
                let mut count = MoreThan::<P, 2>::NOTHING;
                for line in lines.chunks_exact(size) {
                    count.add(line[digit]);
                }
                for line in lines.chunks_exact_mut(size) {
                    line[digit] &= !count.0[1];
                }
            }
        }
        let (mut members, (in_rows, in_columns)) =
            (members.iter().peekable(), self.in_lines.split_at(size * size));
        for (row, in_row) in in_rows.chunks_exact(size).enumerate() {
            for (column, in_column) in in_columns.chunks_exact(size).enumerate() {
                let cell = size * row + column;
                let is_member = members
                    .next_if(|it| it.cell == cell)
                    .map_or(P::NONE, |it| board.planes[it.switch]);
                for (digit, plane) in board.digits_mut(cell).iter_mut().enumerate() {
                    let removed = *plane & (in_row[digit] | in_column[digit]) & !is_member;
                    (*plane, changed) = (*plane ^ removed, changed | removed);
                }
            }
        }
        changed
    }
}
