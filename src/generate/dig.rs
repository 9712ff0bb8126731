//! Digging: remove clues in a random order, and put one back if the puzzle stops being unique or
//! outgrows its techniques.

use smallvec::SmallVec;

use super::glance::Glance;
use super::plan::Moves;
use super::{Plan, Symmetry};
use crate::board::{Cell, Digit, Grid};
use crate::engine::Engine;
use crate::random::Random;
use crate::verdict::Technique;

/// A local move puts back from one to this many orbits.
const MOST_PUT_BACK: usize = 3;

/// One puzzle on its way down.
pub struct Dig {
    pub solution: Grid,
    pub puzzle: Grid,
    clue_count: usize,
    /// Digging ends at this many clues.
    goal: usize,
    /// The orbits that are still to be tried, last first.
    order: SmallVec<[u16; 81]>,
    glance: Glance,
}

impl Dig {
    /// A dig that starts from a full grid.
    pub fn fresh(solution: Grid, plan: &Plan, random: &mut Random) -> Dig {
        let mut order: SmallVec<_> = (0..plan.orbits.len() as u16).collect();
        random.shuffle(&mut order);
        Dig::new(solution, order, plan, random)
    }

    /// A local move: puts a few clues back in a puzzle and, if it digs again, tries the older ones first.
    pub fn near(puzzle: &Grid, solution: Grid, plan: &Plan, random: &mut Random) -> Dig {
        let mut orbits: SmallVec<[u16; 81]> = (0..plan.orbits.len() as u16).collect();
        random.shuffle(&mut orbits);
        let is_clue = |orbit: &u16| puzzle.get(plan.orbits[usize::from(*orbit)][0]).is_some();
        let put_back = orbits
            .iter()
            .copied()
            .filter(|orbit| !is_clue(orbit))
            .take(1 + random.below(MOST_PUT_BACK));
        let order = put_back.chain(orbits.iter().copied().filter(is_clue)).collect();
        let mut dig = Dig::new(solution, order, plan, random);
        if plan.moves == Moves::PutBack {
            dig.order.clear();
        }
        dig
    }

    /// The puzzle starts with the clues of the orbits in `order`.
    fn new(solution: Grid, order: SmallVec<[u16; 81]>, plan: &Plan, random: &mut Random) -> Dig {
        let goal = plan
            .clue_counts
            .as_ref()
            .map_or(0, |counts| counts.start() + random.below(counts.clone().count()));
        let mut puzzle = solution.clone();
        if order.len() < plan.orbits.len() {
            puzzle.numbers_mut().fill(0);
            let clues = order.iter().flat_map(|&orbit| &plan.orbits[usize::from(orbit)]);
            clues.for_each(|&cell| puzzle.set(cell, solution.get(cell)));
        }
        Dig {
            clue_count: puzzle.clue_count(),
            glance: Glance::new(&puzzle),
            solution,
            puzzle,
            goal,
            order,
        }
    }

    #[inline]
    fn clue(&self, cell: Cell) -> (Cell, Digit) {
        (cell, self.solution.get(cell).expect("a solution is full"))
    }

    /// Removes an orbit's clues, or puts them back.
    #[inline]
    fn set(&mut self, orbit: &[Cell], is_clue: bool) {
        for &cell in orbit {
            self.glance.toggle(self.clue(cell));
            self.puzzle.set(cell, self.solution.get(cell).filter(|_| is_clue));
        }
        self.clue_count =
            if is_clue { self.clue_count + orbit.len() } else { self.clue_count - orbit.len() };
    }

    /// Removes clues until one removal needs the engine's word, and returns that orbit. A clue that the
    /// others give as a single can go without it.
    fn advance<'a>(&mut self, plan: &'a Plan) -> Option<&'a [Cell]> {
        let fewest = plan.clue_counts.as_ref().map_or(0, |counts| *counts.start());
        let allows_hidden = plan.top != Some(Technique::NakedSingle);
        while self.clue_count > self.goal {
            let orbit = &plan.orbits[usize::from(self.order.pop()?)][..];
            if self.clue_count >= fewest + orbit.len() {
                self.set(orbit, false);
                let is_single = |clue| self.glance.is_single(clue, allows_hidden);
                if !orbit.iter().all(|&cell| is_single(self.clue(cell))) {
                    return Some(orbit);
                }
            }
        }
        None
    }
}

/// Digs all puzzles to their ends. Each round puts one question from each to the engine.
pub fn dig_all(digs: &mut [Dig], plan: &Plan, engine: &Engine) {
    let mut digging: Vec<(&mut Dig, &[Cell])> = digs.iter_mut().map(|dig| (dig, &[][..])).collect();
    let (mut questions, mut clues) = (Vec::new(), Vec::new());
    let mut answers = vec![true; digging.len()];
    while !digging.is_empty() {
        questions.clear();
        clues.clear();
        let mut were_fine = answers.into_iter();
        digging.retain_mut(|(dig, removed)| {
            if were_fine.next() == Some(false) {
                dig.set(removed, true);
            }
            let Some(orbit) = dig.advance(plan) else { return false };
            *removed = orbit;
            questions.push(dig.puzzle.clone());
            clues.extend((plan.recipe.symmetry == Symmetry::None).then(|| dig.clue(orbit[0])));
            true
        });
        answers = engine.are_within(plan.top, &questions, &clues);
    }
}
