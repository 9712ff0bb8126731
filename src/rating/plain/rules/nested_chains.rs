//! The steps that a trial takes when it runs out of singles.
//!
//! From [`Rule::DynamicChainsPlus`] up, a trial then looks for locks, hidden pairs, naked pairs and
//! X-wings, and after those for the chains that its rule allows. It takes all the steps of the first
//! kind that has any. A step counts only if it rests on something that the trial has removed.

use super::dynamic_chains::Trials;
use super::paths::{Graph, Links};
use super::{fish, locks, subsets};
use crate::board::Candidate;
use crate::rating::plain::budget::Budget;
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, Constraint, Position, Statement, Unit};
use crate::rating::plain::step::{Link, Step};
use crate::rating::{Outcome, Rating, Rule};

/// The chains that a rule's trials may use after the patterns, or `None` if they use only singles.
fn inner_chains(rule: Rule) -> Option<&'static [Rule]> {
    match rule {
        Rule::DynamicChainsPlus => Some(&[]),
        Rule::NestedChains => Some(&[Rule::Chain]),
        Rule::NestedMultipleChains => Some(&[Rule::Chain, Rule::MultipleChains]),
        Rule::NestedDynamicChains => Some(&[Rule::DynamicChains]),
        Rule::NestedDynamicChainsPlus => Some(&[Rule::DynamicChainsPlus]),
        Rule::DoublyNestedChains => Some(&[Rule::NestedChains]),
        _ => None,
    }
}

/// A step inside a trial.
pub struct InnerStep {
    pub step: Step,
    /// What it removes that no step before it did.
    pub removals: CandidateSet,
    /// The trial's removals that it rests on.
    pub premises: Vec<Candidate>,
    /// The premises that add to the size of a proof. The scale leaves out any that are needed only by
    /// a step inside this one.
    pub counted_premises: Vec<Candidate>,
    /// What it adds to the size of a proof, which for a pattern is nothing.
    pub size: usize,
    /// The statements of its branches. Steps with the same statements add their size only once.
    pub statements: Vec<Statement>,
}

/// The next inner steps of a trial that has come from `start` to `position`.
pub fn inner_steps(
    rule: Rule,
    start: &Position,
    position: &Position,
    budget: &Budget,
) -> Result<Vec<InnerStep>, Outcome> {
    let Some(chain_rules) = inner_chains(rule) else { return Ok(Vec::new()) };
    let left = position.candidates();
    let mut search =
        Search { position, removed: start.candidates() - left, left, steps: Vec::new() };
    for find in [locks, hidden_pairs, naked_pairs, x_wings] {
        if search.steps.is_empty() {
            find(position).into_iter().for_each(|step| search.add(step, 0, |_| Vec::new()));
        }
    }
    for &chain_rule in chain_rules {
        match chain_rule {
            _ if !search.steps.is_empty() => break,
            Rule::Chain => search.static_chains(budget)?,
            _ => search.trials(chain_rule, budget)?,
        }
    }
    Ok(search.steps)
}

fn locks(position: &Position) -> Vec<Step> {
    let mut steps = steps_of(Rule::Pointing, position, locks::pointing);
    steps.extend(steps_of(Rule::Claiming, position, locks::claiming));
    steps.sort_by_key(|step| step.pattern[0].digits.first());
    steps
}

/// Inside a trial, a pair counts however few empty cells its unit has.
fn hidden_pairs(position: &Position) -> Vec<Step> {
    steps_of(Rule::HiddenPair, position, |position, found| {
        Unit::ALL.iter().for_each(|unit| subsets::hidden_in(unit, 2, position, found));
    })
}

fn naked_pairs(position: &Position) -> Vec<Step> {
    steps_of(Rule::NakedPair, position, |position, found| {
        Unit::ALL.iter().for_each(|unit| subsets::naked_in(unit, 2, position, found));
    })
}

fn x_wings(position: &Position) -> Vec<Step> {
    steps_of(Rule::XWing, position, fish::find::<2>)
}

fn steps_of(rule: Rule, position: &Position, find: super::Finder) -> Vec<Step> {
    // Patterns spend nothing.
    let budget = Budget::with_limit(0, &|| false);
    let mut found = Found::new(rule, position, Rating::from_tenths(0), &budget);
    find(position, &mut found);
    found.into_steps()
}

struct Search<'a> {
    position: &'a Position,
    /// The candidates that the trial had removed before this search.
    removed: CandidateSet,
    /// The candidates that no step has removed yet.
    left: CandidateSet,
    steps: Vec<InnerStep>,
}

impl Search<'_> {
    /// An inner static chain leads from an assumption to its opposite. The easiest come first.
    fn static_chains(&mut self, budget: &Budget) -> Result<(), Outcome> {
        budget.spend(2 * self.position.candidates().iter().count())?;
        let kinds = [Links::OneDigit, Links::Mixed];
        let graphs = kinds.map(|links| Graph::new(self.position, links));
        let mut steps = Vec::new();
        for candidate in self.position.candidates().iter() {
            for assumption in [true, false].map(|is_true| Statement::new(candidate, is_true)) {
                for (links, graph) in kinds.into_iter().zip(&graphs) {
                    let (mut paths, conclusion) =
                        (graph.paths_from(assumption), assumption.opposite());
                    if let Some(end) = paths.find(|end| end.statement == conclusion) {
                        let difficulty = links.chain_difficulty(end.size.into());
                        let chains = vec![paths.chain_to(end)];
                        steps.push((
                            end.size,
                            Step::proving(conclusion, Rule::Chain, difficulty, chains),
                        ));
                    }
                }
            }
        }
        steps.sort_by_key(|(size, step)| (step.difficulty, *size));
        for (size, step) in steps {
            self.add(step, size.into(), |step| step.links().map(Link::statement).collect());
        }
        Ok(())
    }

    fn trials(&mut self, rule: Rule, budget: &Budget) -> Result<(), Outcome> {
        let trials = Trials::run(rule, self.position, budget)?;
        for proof in trials.proofs() {
            if ruled_out_by(proof.conclusion).meets(self.left) {
                self.add(trials.step(&proof), proof.size, |_| proof.statements());
            }
        }
        Ok(())
    }

    /// Adds a step, if it removes something new and could not have been taken before the trial.
    fn add(&mut self, step: Step, size: usize, statements: impl FnOnce(&Step) -> Vec<Statement>) {
        let placed = step.placement.map(|placed| Statement::new(placed, true));
        let removals = placed.map_or(step.removals, ruled_out_by) & self.left;
        if removals.is_empty() {
            return;
        }
        let counted_premises: Vec<Candidate> =
            (step.own_premises() & self.removed).iter().collect();
        if !counted_premises.is_empty() {
            self.left -= removals;
            let premises = (step.premises() & self.removed).iter().collect();
            let statements = statements(&step);
            self.steps.push(InnerStep {
                step,
                removals,
                premises,
                counted_premises,
                size,
                statements,
            });
        }
    }
}

/// An inner step fills no cell. If it shows that a candidate is true, it removes the cell's others.
fn ruled_out_by(conclusion: Statement) -> CandidateSet {
    let (candidate, only) = (conclusion.candidate(), CandidateSet::only(conclusion.candidate()));
    if conclusion.is_true() { Constraint::Cell(candidate.cell()).candidates() - only } else { only }
}
