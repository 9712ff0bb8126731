//! Finds a candidate to guess in each lane.

use super::plan::{DIGIT_BITS, Plan};
use super::units::{add_in_lanes, digits_of_each};
use crate::solver::general::bits;
use crate::solver::lanes::counting::MoreThan;
use crate::solver::lanes::plane::{Plane, kernel};

/// A cell's class says how good a guess there is. A *link* is a digit that has two places in a unit, and having two
/// candidates counts as two links. The classes have three links or more; two; one; three candidates; four; five; six; and any number.
const CLASSES: usize = 8;
/// What a cell's weight is multiplied by in each class.
const WORTH: [f32; CLASSES] = [6.0, 3.0, 1.0, 0.45, 0.18, 0.09, 0.07, 0.05];

pub struct Chooser<P> {
    /// Each lane takes the first of these cells that is in the class given with it.
    order: Vec<(u16, u8)>,
    /// For each cell and digit, the lanes in which the digit has two places in one of the cell's units.
    is_linked: Vec<P>,
    /// The same for each unit and digit.
    has_two_places: Vec<P>,
    /// For each cell, the lanes in which it is in each class, and those that have chosen it.
    cells: Vec<([P; CLASSES], P)>,
}

impl<P: Plane> Chooser<P> {
    pub fn new(plan: &Plan) -> Self {
        let cells = plan.size * plan.size;
        let order = (0..CLASSES as u8)
            .flat_map(|class| (0..cells as u16).map(move |cell| (cell, class)))
            .collect();
        Chooser {
            order,
            is_linked: vec![P::NONE; plan.candidates()],
            has_two_places: vec![P::NONE; plan.rules.units.len()],
            cells: vec![([P::NONE; CLASSES], P::NONE); cells],
        }
    }

    /// Prefers the cells that have more weight.
    pub fn weigh(&mut self, weights: &[f32]) {
        // A score is positive, so its bits are in its order. Equal ones go by cell and class.
        let key = |&(cell, class): &(u16, u8)| {
            let score = weights[usize::from(cell)] * WORTH[usize::from(class)];
            u64::from(!score.to_bits()) << 32 | u64::from(cell) << 8 | u64::from(class)
        };
        let mut keys = Vec::from_iter(self.order.iter().map(key));
        keys.sort_unstable();
        self.order = keys.into_iter().map(|key| ((key >> 8) as u16, key as u8)).collect();
    }

    /// Writes a digit and a cell after the state in each of some lanes, all of which have an open cell.
    pub fn choose(&mut self, plan: &Plan, planes: &mut [P], lanes: P) {
        kernel!({
            if !lanes.any() {
                return;
            }
            with_size!(plan.size, |size| self.classify(size, plan, planes));
            let (size, (planes, guess)) = (plan.size, planes.split_at_mut(plan.candidates()));
            let mut undecided = lanes;
            let hints = &guess[64 * plan.words - plan.candidates()..];
            for class in 0..CLASSES {
                for ((classes, chosen), &is_hinted) in self.cells.iter_mut().zip(hints) {
                    *chosen |= undecided & classes[class] & is_hinted;
                    undecided &= !*chosen;
                }
            }
            for &(cell, class) in &self.order {
                let (classes, chosen) = &mut self.cells[usize::from(cell)];
                *chosen |= undecided & classes[usize::from(class)];
                undecided &= !*chosen;
            }
            let guess = &mut guess[..plan.guess_bits];
            guess.iter_mut().for_each(|plane| *plane &= !lanes);
            let mut by_digit = [P::NONE; 25];
            for (cell, &(_, mut undecided)) in self.cells.iter().enumerate() {
                for bit in bits(cell as u32) {
                    guess[DIGIT_BITS + bit] |= undecided;
                }
                // A digit that has two places in a unit is preferred.
                for has_to_be_linked in [true, false] {
                    if !undecided.any() {
                        break;
                    }
                    for digit in 0..size {
                        let suits = if has_to_be_linked {
                            self.is_linked[size * cell + digit]
                        } else {
                            P::ALL
                        };
                        let chosen = undecided & planes[size * cell + digit] & suits;
                        undecided &= !chosen;
                        by_digit[digit] |= chosen;
                    }
                }
            }
            for (digit, &chosen) in by_digit[..size].iter().enumerate() {
                for bit in bits(digit as u32) {
                    guess[bit] |= chosen;
                }
            }
        })
    }

    #[inline(always)]
    fn classify(&mut self, size: usize, plan: &Plan, planes: &[P]) {
        for (cells, has_two) in
            plan.rules.units.chunks_exact(size).zip(self.has_two_places.chunks_exact_mut(size))
        {
            let unit = digits_of_each(cells, planes, size);
            for (digit, has_two) in has_two.iter_mut().enumerate() {
                let mut count = MoreThan::<P, 3>::NOTHING;
                for digits in &unit[..size] {
                    count.add(digits[digit]);
                }
                *has_two = count.0[1] & !count.0[2];
            }
        }
        for (cell, (are_linked, own)) in
            self.is_linked.chunks_exact_mut(size).zip(&mut self.cells).enumerate()
        {
            let mut any = [P::NONE; _];
            for &unit in &plan.units_of[cell] {
                add_in_lanes(&mut any, &self.has_two_places[size * unit..][..size], P::ALL);
            }
            are_linked.copy_from_slice(&any[..size]);
            let (mut count, mut links) = (MoreThan::<P, 7>::NOTHING, MoreThan::<P, 3>::NOTHING);
            for (&plane, &is_linked) in planes[size * cell..][..size].iter().zip(&any) {
                count.add(plane);
                links.add(plane & is_linked);
            }
            let [_, open, three, four, five, six, seven] = count.0;
            links.add(!three);
            links.add(!three);
            let mut classes =
                [links.0[2], links.0[1], links.0[0], !four, !five, !six, !seven, P::ALL];
            for class in &mut classes {
                *class &= open;
            }
            *own = (classes, P::NONE);
        }
    }
}
