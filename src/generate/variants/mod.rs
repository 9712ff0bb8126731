//! Makes puzzles that have a variant, or a chosen number of solutions.
//!
//! An attempt takes a full grid that obeys the rules for the whole board, draws the other kinds' clues on it, and then
//! chooses the given digits. Each choice is random or a fact about the puzzle, so no tuning of a solver changes it.

mod aim;
mod clues;
mod design;
mod drawing;
mod fill;
mod judge;
mod kind;

pub use aim::Aim;
pub use design::Design;

use self::clues::Chooser;
use self::drawing::Drawing;
use self::judge::Judge;
use self::kind::Kind;
use super::Plan;
use super::attempts::{Attempts, Miss};
use super::fill::random_grid;
use crate::board::{Grid, Rules, Variant};
use crate::engine::{Engine, Verdict};
use crate::solver::general::ladder::fast::Ladder;
use crate::support::progress::Progress;

/// This many attempts share a full grid that has rules to obey, since it is slow to make.
const ATTEMPTS_PER_GRID: u64 = 8;
/// Failing to make one takes as long as many attempts, and counts as that many.
const ATTEMPTS_PER_MISSING_GRID: u64 = 2000;

/// The result of an attempt, with the puzzles that it is without each of its rules. None of those may be unique.
pub struct Draft {
    pub puzzle: Grid,
    pub verdict: Verdict,
    pub without_rules: Vec<Grid>,
}

pub struct Maker<'a> {
    engine: Engine,
    plan: &'a Plan,
    design: &'a Design,
    aim: &'a Aim,
    progress: &'a dyn Progress,
    /// The ladder under the design's own rules.
    shared: Box<dyn Ladder>,
    /// If no clues are drawn, every puzzle has these rules without one of its own.
    others: Option<Vec<Variant>>,
}

impl<'a> Maker<'a> {
    pub fn new(engine: Engine, plan: &'a Plan, progress: &'a dyn Progress) -> Option<Maker<'a>> {
        let (design, aim) = plan.design.as_ref()?;
        let shared = <dyn Ladder>::of(&design.rules.constraints());
        let mut maker = Maker { engine, plan, design, aim, progress, shared, others: None };
        if !design.has_layouts() {
            let rules = design
                .kinds
                .iter()
                .filter(|kind| kind.is_rule())
                .map(|kind| kind.name().to_owned());
            maker.others = maker.variants(rules.collect()).map(|(_, others)| others);
        }
        Some(maker)
    }

    /// Makes the next attempt at a puzzle, and returns what came of it if that has the grade that is wanted.
    pub fn attempt(&mut self, attempts: &mut Attempts) -> Option<Draft> {
        let (plan, attempt) = (self.plan, attempts.attempt);
        let random = &mut plan.random(attempts.index, attempt);
        attempts.attempt += 1;
        let Some(mut solution) = self.solution(attempts, attempt) else {
            (attempts.attempt, attempts.miss) =
                (attempt + ATTEMPTS_PER_MISSING_GRID, Some(Miss::NoGrid));
            return None;
        };
        attempts.miss.take_if(|miss| *miss == Miss::NoGrid);
        let (variant, others, mut own) = match &self.others {
            Some(others) => (self.design.rules.clone(), others.clone(), None),
            None => {
                let (mut rules, mut drawn, mut ladder) =
                    (self.design.rules.clone(), Vec::new(), None);
                if self.design.has(Kind::Jigsaw) {
                    let regions = Drawing::new(&solution, &rules, self.design, plan, random)
                        .draw(Kind::Jigsaw)?;
                    rules = Variant::parse_on(&format!("{rules} {regions}"), rules.shape()).ok()?;
                    solution = fill::without_boxes(
                        &mut **ladder.insert(<dyn Ladder>::of(&rules.constraints())),
                        solution,
                        random,
                    )?;
                    drawn.push(regions);
                }
                let mut drawing = Drawing::new(&solution, &rules, self.design, plan, random);
                for &kind in self.design.kinds.iter().filter(|&&kind| kind != Kind::Jigsaw) {
                    drawn.push(drawing.draw(kind)?);
                }
                let (variant, others) = self.variants(drawn)?;
                let ladder = ladder
                    .filter(|_| variant == rules)
                    .unwrap_or_else(|| <dyn Ladder>::of(&variant.constraints()));
                (variant, others, Some(ladder))
            }
        };
        let ladder = own.as_deref_mut().unwrap_or(&mut *self.shared);
        let blank = Grid::blank(solution.shape()).replacing_variant(variant);
        let orbits = (!self.design.has(Kind::Pencilmarks)).then_some(&plan.orbits[..]);
        let mut chooser = Chooser::new(ladder, blank, &solution, orbits, random);
        let judge = Judge { engine: self.engine, aim: self.aim, progress: self.progress };
        let (puzzle, verdict) = match plan.recipe.solutions {
            Some(0) => judge.with_no_solution(&mut chooser, random)?,
            Some(count) => judge.with_solutions(count, &mut chooser, random)?,
            None => {
                judge.choose_clues(&mut chooser, random)?;
                let puzzle = chooser.puzzle();
                let verdict =
                    Verdict::of_ladder(ladder, &puzzle, solution, &|| self.progress.is_cancelled());
                (plan.distance(0, &verdict)?.1 == 0).then_some((puzzle, verdict))?
            }
        };
        let without = |variant: Variant| {
            let rules = Rules {
                variant: Some(variant).filter(|it| !it.is_classic()),
                ..puzzle.rules().clone()
            };
            Grid::from_valid_numbers(puzzle.shape(), puzzle.numbers()).with_rules(rules)
        };
        let without_rules =
            others.into_iter().filter(|_| plan.recipe.solutions.is_none()).map(without).collect();
        Some(Draft { puzzle, verdict, without_rules })
    }

    /// Grids take their random streams from the highest number down, and attempts from zero up.
    fn solution(&mut self, attempts: &mut Attempts, attempt: u64) -> Option<Grid> {
        let (plan, shape) = (self.plan, self.design.rules.shape());
        if self.design.rules.is_classic() {
            return Some(random_grid(shape, &mut plan.random(attempts.index, !attempt)));
        }
        let number = attempt / ATTEMPTS_PER_GRID;
        if attempts.grid.as_ref().is_none_or(|grid| grid.0 != number) {
            let grid = fill::random_solution(
                &mut *self.shared,
                shape,
                &mut plan.random(attempts.index, !number),
            );
            attempts.grid = Some((number, grid?));
        }
        attempts.grid.as_ref().map(|grid| grid.1.clone())
    }

    /// The variant that has each kind's terms and the design's own, and those that lack one of these parts.
    fn variants(&self, mut parts: Vec<String>) -> Option<(Variant, Vec<Variant>)> {
        parts.push(self.design.terms.clone());
        parts.retain(|part| !part.is_empty());
        let shape = self.design.rules.shape();
        let whole = Variant::parse_on(&parts.join(" "), shape).ok()?;
        let without = |place: usize| {
            // A puzzle without its regions may be taken to have boxes, or none.
            let replaces_boxes =
                ["regions:", "no-boxes"].iter().any(|name| parts[place].contains(name));
            let rest = [&parts[..place], &parts[place + 1..]].concat().join(" ");
            let no_boxes = replaces_boxes.then(|| format!("{rest} no-boxes"));
            no_boxes
                .into_iter()
                .chain([rest])
                .filter_map(move |text| Variant::parse_on(&text, shape).ok())
        };
        let others =
            Vec::from_iter((0..parts.len()).flat_map(without).filter(|other| *other != whole));
        Some((whole, others))
    }
}
