//! The rating of one puzzle: find the first rule that has steps, apply them, and repeat.

use super::bits::Bits;
use super::blanks::Blanks;
use super::budget::Budget;
use super::chains::Chains;
use super::locks::{self, Locks};
use super::position::Position;
use super::singles::Singles;
use super::steps::Steps;
use super::stopwatch::Stopwatch;
use super::suspects::Suspects;
use super::{aligned, bug, loops, pairs, subsets, wings};
use crate::board::Grid;
use crate::board::classic::CellSet;
use crate::rating::canonical::canonical_form;
use crate::rating::{Outcome, Rated, Rating, Rule, RuleSet};
use crate::solver::lanes::plane::{Plane, kernel};

/// A 9x9 puzzle that has one solution and at least one blank.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle {
    /// The number in each cell, with 0 for a blank.
    pub clues: [u8; 81],
    pub solution: [u8; 81],
}

pub struct Procedure<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    /// Up to date only once the wings are reached.
    blanks: Blanks,
    is_canonical: bool,
    /// The greatest rating of interest, in tenths.
    max: u8,
    /// A rating of 0 stands for one that is not known yet.
    so_far: Rated,
    steps: Steps,
    chains: &'a mut Chains,
    budget: &'a Budget<'a>,
    stopwatch: &'a mut Stopwatch,
}

/// Why the search of one position ended before the last rule. It travels as an error, so that `?` can
/// leave the list of rules.
enum Stop {
    Found(Rule),
    Ended(Outcome),
}

impl<'a> Procedure<'a> {
    pub fn rate<P: Plane>(
        puzzle: &'a Puzzle,
        max: Option<Rating>,
        chains: &'a mut Chains,
        budget: &'a Budget<'a>,
        stopwatch: &'a mut Stopwatch,
    ) -> Outcome {
        kernel!({
            let unknown = Rating::from_tenths(0);
            let mut procedure = Procedure {
                puzzle,
                position: Position::new::<P>(&puzzle.clues, &puzzle.solution),
                blanks: Blanks::NONE,
                is_canonical: false,
                max: max.map_or(u8::MAX, Rating::tenths),
                so_far: Rated {
                    rating: unknown,
                    pearl: unknown,
                    diamond: unknown,
                    rule: Rule::FullHouse,
                    rules: RuleSet::default(),
                },
                steps: Steps::new(),
                chains,
                budget,
                stopwatch,
            };
            while !procedure.position.empty.is_empty() {
                match procedure.find_steps::<P>() {
                    Err(Stop::Found(rule)) if procedure.steps.bound() <= procedure.max => {
                        procedure.apply_steps::<P>(rule);
                    }
                    Err(Stop::Found(_)) => return Outcome::Above,
                    Err(Stop::Ended(outcome)) => return outcome,
                    Ok(()) => return Outcome::Unfinished,
                }
            }
            Outcome::Rated(procedure.so_far)
        })
    }

    #[inline(always)]
    fn apply_steps<P: Plane>(&mut self, rule: Rule) {
        let (so_far, rating) = (&mut self.so_far, Rating::from_tenths(self.steps.bound()));
        if rating > so_far.rating {
            (so_far.rating, so_far.rule) = (rating, rule);
        }
        if so_far.diamond.tenths() == 0 {
            so_far.diamond = rating;
        }
        if so_far.pearl.tenths() == 0 && self.steps.fills_a_cell() {
            so_far.pearl = rating;
        }
        so_far.rules.insert(rule);
        self.steps.apply::<P>(&mut self.position);
    }

    /// Runs one rule's finder, which is given the rule's difficulty.
    #[inline(always)]
    fn try_rule(
        &mut self,
        rule: Rule,
        find: impl FnOnce(&Position, u8, &mut Steps),
    ) -> Result<(), Stop> {
        self.start(rule)?;
        find(&self.position, rule.difficulty().tenths(), &mut self.steps);
        self.finish(rule)
    }

    /// The same as `try_rule`, for a finder that works on the blanks.
    #[inline(always)]
    fn try_on_blanks(
        &mut self,
        rule: Rule,
        find: impl FnOnce(&Blanks, u8, &mut Steps),
    ) -> Result<(), Stop> {
        self.start(rule)?;
        find(&self.blanks, rule.difficulty().tenths(), &mut self.steps);
        self.finish(rule)
    }

    #[inline(always)]
    fn start(&mut self, rule: Rule) -> Result<(), Stop> {
        if rule.difficulty().tenths() > self.max {
            return Err(Stop::Ended(Outcome::Above));
        }
        // A step above the maximum matters only if it keeps a later rule from being tried.
        let next = Rule::ALL.get(rule as usize + 1);
        let is_last = next.is_some_and(|next| next.difficulty().tenths() > self.max);
        self.steps.start(self.so_far.rating.tenths(), if is_last { self.max } else { u8::MAX });
        Ok(())
    }

    #[inline(always)]
    fn finish(&self, rule: Rule) -> Result<(), Stop> {
        if self.steps.is_empty() { Ok(()) } else { Err(Stop::Found(rule)) }
    }

    /// Tries the rules in order, until one has steps.
    #[inline(always)]
    fn find_steps<P: Plane>(&mut self) -> Result<(), Stop> {
        self.find_hidden_singles::<P>()?;
        self.find_patterns::<P>()?;
        self.find_trials::<P>()
    }

    #[inline(always)]
    fn find_hidden_singles<P: Plane>(&mut self) -> Result<(), Stop> {
        use Rule::*;
        let (singles, used) = (Singles::hidden::<P>(&self.position), self.so_far.rules);
        if singles.all().is_empty() {
            return Ok(());
        }
        // Any order of these rules reaches the same position, so once the easier ones have been used
        // there is no need to tell them apart.
        let [full_house, in_box, in_line] =
            [FullHouse, HiddenSingleBox, HiddenSingleLine].map(|rule| used.contains(rule));
        if !(full_house && in_box && in_line) {
            let with_boxes = if full_house && in_box { singles.in_boxes } else { CellSet::EMPTY };
            let cells = Singles::full_houses::<P>(&self.position).all() | with_boxes;
            self.try_rule(FullHouse, |_, at, steps| steps.fill(at, cells))?;
            self.try_rule(HiddenSingleBox, |_, at, steps| steps.fill(at, singles.in_boxes))?;
        }
        self.try_rule(HiddenSingleLine, |_, at, steps| steps.fill(at, singles.all()))
    }

    /// The rules from direct pointing to the aligned triple.
    fn find_patterns<P: Plane>(&mut self) -> Result<(), Stop> {
        use Rule::*;
        kernel!({
            let mut locks = Locks::new();
            locks::find::<P>(&self.position.candidates, &mut locks);
            let locks =
                |is_pointing| locks.iter().filter(move |lock| lock.is_pointing() == is_pointing);
            // Direct claiming is not tried, since an easier rule can always fill its cell.
            self.try_rule(DirectPointing, |position, at, steps| {
                locks(true).for_each(|lock| lock.fill_singles(position, at, steps));
            })?;
            self.try_rule(DirectHiddenPair, |position, at, steps| {
                let units = pairs::units_with_hidden::<P>(&position.candidates);
                subsets::direct_hidden::<P>(position, units, 2, at, steps)
            })?;
            self.try_rule(NakedSingle, |position, at, steps| {
                steps.fill(at, position.candidates.cells_where::<P>(Bits::is_single));
            })?;
            let suspects = Suspects::find::<P>(&self.position);
            self.try_rule(DirectHiddenTriple, |position, at, steps| {
                subsets::direct_hidden::<P>(position, suspects.units, 3, at, steps)
            })?;
            for (rule, is_pointing) in [(Pointing, true), (Claiming, false)] {
                self.try_rule(rule, |position, at, steps| {
                    for lock in locks(is_pointing) {
                        steps.remove(position, at, lock.targets(), 1 << lock.digit);
                    }
                })?;
            }
            self.find_subsets::<P>(suspects, 2, [NakedPair, XWing, HiddenPair])?;
            self.find_subsets::<P>(suspects, 3, [NakedTriple, Swordfish, HiddenTriple])?;

            self.blanks.update::<P>(&self.position);
            self.try_on_blanks(XyWing, wings::xy_wings::<P>)?;
            self.try_on_blanks(XyzWing, wings::xyz_wings::<P>)?;
            self.try_on_blanks(UniqueRectangle, |blanks, _, steps| {
                loops::find::<P>(blanks, steps)
            })?;
            self.find_subsets::<P>(suspects, 4, [NakedQuad, Jellyfish, HiddenQuad])?;
            self.try_on_blanks(Bug, |blanks, _, steps| bug::find::<P>(blanks, steps))?;
            self.try_on_blanks(AlignedPair, aligned::pairs::<P>)?;

            self.start(Chain)?;
            self.chains.find_simple::<P>(&self.blanks, &self.position.candidates, &mut self.steps);
            self.finish(Chain)?;
            self.try_on_blanks(AlignedTriple, aligned::triples::<P>)
        })
    }

    #[inline(always)]
    fn find_subsets<P: Plane>(
        &mut self,
        suspects: Suspects,
        size: usize,
        [naked, fish, hidden]: [Rule; 3],
    ) -> Result<(), Stop> {
        self.try_rule(naked, |position, at, steps| {
            subsets::naked::<P>(position, suspects, size, at, steps)
        })?;
        self.try_rule(fish, |position, at, steps| {
            subsets::fish::<P>(position, suspects, size, at, steps)
        })?;
        self.try_rule(hidden, |position, at, steps| {
            subsets::hidden::<P>(position, suspects, size, at, steps)
        })
    }

    /// The rules from Nishio up, which work on the canonical form.
    fn find_trials<P: Plane>(&mut self) -> Result<(), Stop> {
        self.start(Rule::Nishio)?;
        if !self.is_canonical {
            let (_, transform) = canonical_form(&Grid::classic(self.puzzle.clues));
            self.position = self.position.transformed::<P>(&transform);
            (self.blanks, self.is_canonical) = (Blanks::NONE, true);
            self.blanks.update::<P>(&self.position);
            self.chains.reset();
        }
        self.chains.enter::<P>(&self.position);
        for &rule in &Rule::ALL[Rule::Nishio as usize..] {
            self.start(rule)?;
            let Procedure { position, blanks, steps, budget, stopwatch, .. } = self;
            self.chains
                .find::<P>(rule, position, blanks, steps, budget, stopwatch)
                .map_err(Stop::Ended)?;
            self.finish(rule)?;
        }
        Ok(())
    }
}
