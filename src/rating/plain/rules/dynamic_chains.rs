//! Nishio, multiple chains, and dynamic chains with or without steps inside.
//!
//! All of them run a [`Trial`] of each candidate. A statement is proved if the trial of its opposite
//! ends in a contradiction, or if trials that cover every case all reach it. The rules differ in what
//! their trials may do:
//!
//! - *Nishio* stays on one digit, and uses only contradictions.
//! - *Multiple chains* are static, and use only agreement between cases.
//! - *Dynamic chains* remove each false candidate as they go, and use both.
//! - The harder rules are dynamic too, and take [inner steps](super::nested_chains).

use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::tenths_for_length;
use super::trial::Trial;
use crate::board::{Candidate, DigitSet};
use crate::rating::plain::budget::Budget;
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{Constraint, Position, Statement};
use crate::rating::plain::step::{Part, Role, Step};
use crate::rating::{Outcome, Rating, Rule};
use crate::support::list::one_of;

pub fn find(position: &Position, found: &mut Found) {
    let trials = match Trials::run(found.rule, position, found.budget) {
        Ok(trials) => trials,
        Err(outcome) => {
            found.stopped = Some(outcome);
            return;
        }
    };
    let mut is_proved = [false; Statement::COUNT];
    for proof in trials.proofs() {
        let is_new = !std::mem::replace(&mut is_proved[proof.conclusion.index()], true);
        if is_new && found.wants(proof.difficulty(found.rule)) {
            found.add(trials.step(&proof));
        }
    }
}

/// The trials of every candidate in a position.
pub struct Trials<'a> {
    rule: Rule,
    position: &'a Position,
    /// The candidates that were tried. Inside another trial, some are alone in their cell, and are not.
    candidates: Vec<Candidate>,
    /// The trial of each statement.
    trials: Vec<Option<Box<Trial<'a>>>>,
}

/// Why a statement holds.
pub struct Proof<'a> {
    pub conclusion: Statement,
    /// The statements of every branch, and the sizes of the distinct inner steps among them.
    pub size: usize,
    /// A trial and the node at which the branch ends.
    branches: SmallVec<[(&'a Trial<'a>, usize); 3]>,
    argument: Argument,
}

#[derive(Clone, Copy)]
enum Argument {
    /// The two branches are in one trial, and contradict each other.
    Contradiction,
    /// The branches assume that one candidate is true, and that it is false.
    TrueOrFalse,
    /// The branches assume each option of a constraint.
    Options(Constraint),
}

impl<'a> Trials<'a> {
    pub fn run(rule: Rule, position: &'a Position, budget: &Budget) -> Result<Trials<'a>, Outcome> {
        let is_open = |candidate: &Candidate| position.digits(candidate.cell()).len() > 1;
        let candidates: Vec<Candidate> = position.candidates().iter().filter(is_open).collect();
        let values: &[bool] = if rule == Rule::MultipleChains { &[true] } else { &[true, false] };
        let statements = |&candidate| values.iter().map(move |&it| Statement::new(candidate, it));
        let assumptions: Vec<Statement> = candidates.iter().flat_map(statements).collect();

        let run = |&assumption| Trial::run(rule, position, assumption, budget).map(Box::new);
        // Only trials with chains inside are slow enough to be worth sharing among threads.
        let finished: Result<Vec<_>, Outcome> = match rule >= Rule::NestedChains {
            true => assumptions.par_iter().map(run).collect(),
            false => assumptions.iter().map(run).collect(),
        };
        let mut trials: Vec<_> = (0..Statement::COUNT).map(|_| None).collect();
        for (assumption, trial) in assumptions.iter().zip(finished?) {
            trials[assumption.index()] = Some(trial);
        }
        Ok(Trials { rule, position, candidates, trials })
    }

    /// The proofs, from the smallest up.
    pub fn proofs(&self) -> Vec<Proof<'_>> {
        let mut search = Search { trials: self, proofs: Vec::new(), best: [usize::MAX; _] };
        for &candidate in &self.candidates {
            let has_three = self.position.digits(candidate.cell()).len() > 2;
            let both = [true, false].map(|is_true| Statement::new(candidate, is_true));
            if self.rule != Rule::MultipleChains {
                both.into_iter().for_each(|assumption| search.contradiction(assumption));
            }
            if self.rule >= Rule::DynamicChains && has_three {
                search.agreement(both.into_iter(), Argument::TrueOrFalse);
            }
            if self.rule >= Rule::DynamicChains || self.rule == Rule::MultipleChains && has_three {
                search.options_starting_with(candidate);
            }
        }
        search.proofs.sort_by_key(|proof| proof.size);
        search.proofs
    }

    pub fn step(&self, proof: &Proof) -> Step {
        let chains = match (proof.argument, &proof.branches[..]) {
            (Argument::Contradiction, &[(trial, last), (_, opposite)]) => {
                vec![trial.chain_to(&[opposite, last])]
            }
            (_, branches) => branches.iter().map(|&(trial, end)| trial.chain_to(&[end])).collect(),
        };
        let pattern = match proof.argument {
            Argument::Options(Constraint::Cell(cell)) => {
                vec![Part::of_cell(Role::Naked, cell, self.position)]
            }
            Argument::Options(Constraint::Unit(unit, digit)) => {
                vec![Part::hidden(
                    unit,
                    self.position.places_in(unit, digit),
                    DigitSet::only(digit),
                )]
            }
            Argument::Contradiction | Argument::TrueOrFalse => Vec::new(),
        };
        let difficulty = proof.difficulty(self.rule);
        Step { pattern, ..Step::proving(proof.conclusion, self.rule, difficulty, chains) }
    }

    fn of(&self, assumption: Statement) -> Option<&Trial<'a>> {
        self.trials[assumption.index()].as_deref()
    }
}

struct Search<'a> {
    trials: &'a Trials<'a>,
    proofs: Vec<Proof<'a>>,
    /// For each statement, the size of its smallest proof by agreement so far.
    best: [usize; Statement::COUNT],
}

impl Search<'_> {
    fn contradiction(&mut self, assumption: Statement) {
        let Some(trial) = self.trials.of(assumption) else { return };
        let Some([last, opposite]) = trial.contradiction else { return };
        let branches = smallvec![(trial, last), (trial, opposite)];
        let (statements, inner) = count(&branches);
        let (conclusion, argument) = (assumption.opposite(), Argument::Contradiction);
        self.proofs.push(Proof { conclusion, size: statements + inner, branches, argument });
    }

    /// Tries the options of each constraint whose first option is `candidate`.
    fn options_starting_with(&mut self, candidate: Candidate) {
        let [cell, in_box, row, column] = Constraint::all_on(candidate);
        for constraint in [in_box, row, column, cell] {
            let options: SmallVec<[_; 9]> = self.trials.position.options(constraint).collect();
            if options.len() > 1 && options[0] == candidate {
                let assumptions = options.iter().map(|&option| Statement::new(option, true));
                self.agreement(assumptions, Argument::Options(constraint));
            }
        }
    }

    /// Proves each statement that the trials of all the assumptions reach.
    fn agreement(&mut self, assumptions: impl Iterator<Item = Statement>, argument: Argument) {
        let trials = assumptions.map(|assumption| self.trials.of(assumption));
        let Some(trials) = trials.collect::<Option<SmallVec<[_; 9]>>>() else { return };
        for conclusion in trials[0].statements() {
            if !trials.iter().rev().all(|trial| trial.node(conclusion).is_some()) {
                continue;
            }
            let end = |&trial| Some((trial, Trial::node(trial, conclusion)?));
            let branches: SmallVec<_> = trials.iter().filter_map(end).collect();
            let ((statements, inner), best) =
                (count(&branches), &mut self.best[conclusion.index()]);
            if statements < *best {
                let size = statements + inner;
                *best = size.min(*best);
                self.proofs.push(Proof { conclusion, size, branches, argument });
            }
        }
    }
}

/// The statements of some branches, and the total size of their distinct inner steps.
fn count(branches: &SmallVec<[(&Trial, usize); 3]>) -> (usize, usize) {
    let (mut statements, mut inner_size, mut counted) = (0, 0, Vec::new());
    for &(trial, end) in branches {
        let nodes = trial.counted_nodes(end);
        statements += nodes.len();
        for inner in nodes.into_iter().filter_map(|node| trial.inner_step(node)) {
            if !counted.contains(&&inner.statements) {
                counted.push(&inner.statements);
                inner_size += inner.size;
            }
        }
    }
    (statements, inner_size)
}

impl Proof<'_> {
    fn difficulty(&self, rule: Rule) -> Rating {
        rule.difficulty_plus(tenths_for_length(self.size))
    }

    /// The statements of one branch after another.
    pub fn statements(&self) -> Vec<Statement> {
        let nodes = self.branches.iter().map(|&(trial, end)| (trial, trial.counted_nodes(end)));
        nodes
            .flat_map(|(trial, nodes)| nodes.into_iter().map(|node| trial.statement(node)))
            .collect()
    }
}

pub fn words(step: &Step) -> String {
    let (first, conclusion) = (step.chains[0].first(), step.conclusion());
    let (cell, digit) = (first.candidate().cell(), first.candidate().digit());
    if let [chain] = &step.chains[..] {
        let (assumption, clash) = (first.claim(), chain.last().candidate());
        let result = match clash == first.candidate() {
            true => "leads to the opposite".to_owned(),
            false => format!("makes {} both {1} and not {1}", clash.cell(), clash.digit()),
        };
        return format!("Supposing that {assumption} {result}, so {conclusion}.");
    }
    let cases = match step.pattern.first() {
        Some(part) if part.role == Role::Naked => {
            format!("{cell} is {}", one_of(part.digits.iter()))
        }
        Some(part) => {
            format!("In {}, {digit} goes in {}", part.unit_names(), one_of(part.cells.iter()))
        }
        None => format!("{cell} is {digit} or it is not"),
    };
    let each = if step.chains.len() == 2 { "Either way" } else { "In each case" };
    format!("{cases}. {each}, {conclusion}.")
}
