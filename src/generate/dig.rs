//! Digging: remove clues in a random order, and put one back if the puzzle stops being unique or
//! outgrows its techniques.

use smallvec::SmallVec;

use super::Plan;
use crate::board::{Cell, DigitSet, Geometry, Grid, Shape, UnitKind};
use crate::engine::Engine;
use crate::random::Random;
use crate::verdict::Technique;

/// The orbits that a local move puts back.
const PUT_BACK: usize = 2;

/// One puzzle on its way down.
pub struct Dig {
    pub solution: Grid,
    pub puzzle: Grid,
    clue_count: usize,
    /// Digging ends at this many clues.
    goal: usize,
    /// The orbits that are still to be tried, last first.
    order: SmallVec<[u16; 81]>,
    /// The clues of each row, column and box.
    in_unit: [[DigitSet; Shape::MAX_SIZE]; 3],
}

impl Dig {
    /// A dig that starts from a full grid.
    pub fn fresh(solution: Grid, plan: &Plan, random: &mut Random) -> Dig {
        let mut order: SmallVec<_> = (0..plan.orbits.len() as u16).collect();
        random.shuffle(&mut order);
        Dig::new(solution, order, plan, random)
    }

    /// A local move: puts a few clues back in a puzzle, and digs the older ones first.
    pub fn near(puzzle: &Grid, solution: Grid, plan: &Plan, random: &mut Random) -> Dig {
        let mut orbits: SmallVec<[u16; 81]> = (0..plan.orbits.len() as u16).collect();
        random.shuffle(&mut orbits);
        let is_clue = |orbit: &u16| puzzle.get(plan.orbits[usize::from(*orbit)][0]).is_some();
        let put_back = orbits.iter().copied().filter(|orbit| !is_clue(orbit)).take(PUT_BACK);
        Dig::new(
            solution,
            put_back.chain(orbits.iter().copied().filter(is_clue)).collect(),
            plan,
            random,
        )
    }

    /// The puzzle starts with the clues of the orbits in `order`.
    fn new(solution: Grid, order: SmallVec<[u16; 81]>, plan: &Plan, random: &mut Random) -> Dig {
        let goal = plan
            .clue_counts
            .as_ref()
            .map_or(0, |counts| counts.start() + random.below(counts.clone().count()));
        let (puzzle, geometry) = (Grid::blank(solution.shape()), solution.geometry());
        let mut dig = Dig {
            solution,
            puzzle,
            clue_count: 0,
            goal,
            order: order.clone(),
            in_unit: Default::default(),
        };
        order.iter().for_each(|&orbit| dig.put_back(&plan.orbits[usize::from(orbit)], geometry));
        dig
    }

    #[inline]
    fn put_back(&mut self, cells: &[Cell], geometry: &Geometry) {
        for &cell in cells {
            self.puzzle.set(cell, self.solution.get(cell));
            self.update_units(cell, geometry, |in_unit, digit| in_unit | digit);
        }
        self.clue_count += cells.len();
    }

    #[inline]
    fn remove(&mut self, cells: &[Cell], geometry: &Geometry) {
        for &cell in cells {
            self.puzzle.set(cell, None);
            self.update_units(cell, geometry, |in_unit, digit| in_unit - digit);
        }
        self.clue_count -= cells.len();
    }

    #[inline]
    fn update_units(
        &mut self,
        cell: Cell,
        geometry: &Geometry,
        update: impl Fn(DigitSet, DigitSet) -> DigitSet,
    ) {
        let digit = self.solution.get(cell).map_or(DigitSet::EMPTY, DigitSet::only);
        for (in_unit, kind) in self.in_unit.iter_mut().zip(UnitKind::ALL) {
            let in_unit = &mut in_unit[geometry.unit_of(cell, kind).index];
            *in_unit = update(*in_unit, digit);
        }
    }

    /// Removes clues until one removal needs the engine's word, and returns that orbit.
    fn advance<'a>(&mut self, plan: &'a Plan, geometry: &Geometry) -> Option<&'a [Cell]> {
        let fewest = plan.clue_counts.as_ref().map_or(0, |counts| *counts.start());
        while self.clue_count > self.goal {
            let orbit = &plan.orbits[usize::from(self.order.pop()?)];
            if self.clue_count >= fewest + orbit.len() {
                self.remove(orbit, geometry);
                if !orbit.iter().all(|&cell| self.is_single(cell, plan, geometry)) {
                    return Some(orbit);
                }
            }
        }
        None
    }

    /// Whether the other clues give a cell's digit at a glance, so that removing it changes nothing.
    #[inline]
    fn is_single(&self, cell: Cell, plan: &Plan, geometry: &Geometry) -> bool {
        let seen_from = |cell| {
            let [row, column, in_box] = UnitKind::ALL
                .map(|kind| self.in_unit[kind as usize][geometry.unit_of(cell, kind).index]);
            row | column | in_box
        };
        let numbers = self.puzzle.numbers();
        let digit = self.solution.get(cell).map_or(DigitSet::EMPTY, DigitSet::only);
        let is_hidden_in = |kind| {
            let cells = geometry.cells_of(geometry.unit_of(cell, kind)).iter();
            cells
                .map(|&other| {
                    u8::from((numbers[other.index()] == 0) & !seen_from(other).meets(digit))
                })
                .sum::<u8>()
                == 1
        };
        seen_from(cell) | digit == geometry.all_digits()
            || (plan.top != Some(Technique::NakedSingle)
                && UnitKind::ALL.into_iter().any(is_hidden_in))
    }
}

/// Digs all puzzles to their ends. Each round puts one question from each to the engine.
pub fn dig_all(digs: &mut [Dig], plan: &Plan, engine: &Engine) {
    let geometry = Geometry::of(plan.recipe.shape);
    let mut digging: Vec<(&mut Dig, &[Cell])> = digs.iter_mut().map(|dig| (dig, &[][..])).collect();
    let mut questions = Vec::with_capacity(digging.len());
    while !digging.is_empty() {
        questions.clear();
        digging.retain_mut(|(dig, removed)| {
            let Some(orbit) = dig.advance(plan, geometry) else { return false };
            *removed = orbit;
            questions.push(dig.puzzle.clone());
            true
        });
        for ((dig, removed), is_fine) in
            digging.iter_mut().zip(engine.are_within(plan.top, &questions))
        {
            if !is_fine {
                dig.put_back(removed, geometry);
            }
        }
    }
}
