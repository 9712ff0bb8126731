//! A trial: one assumption, and all that follows from it up to the first contradiction.
//!
//! The order of the search decides which proof each statement gets, and so is part of the rating.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::nested_chains::{InnerStep, inner_steps};
use crate::board::Candidate;
use crate::rating::plain::budget::Budget;
use crate::rating::plain::position::{Constraint, Position, Statement};
use crate::rating::plain::step::{Chain, Link};
use crate::rating::{Outcome, Rule};

/// A statement that a trial has reached. A *node* is an index into the trial's list of these.
#[derive(Clone, Copy)]
struct Reached {
    statement: Statement,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Assumption,
    /// It is false, because this other option of the constraint is true.
    Rival(Constraint, Candidate),
    /// It is true, because every other option of the constraint is false.
    Last(Constraint),
    /// It is false, by the inner step with this index.
    Inner(u16),
}

pub struct Trial<'a> {
    start: &'a Position,
    reached: Vec<Reached>,
    /// The node of each statement, apart from one that ends the trial in a contradiction.
    nodes: Vec<Option<u16>>,
    inner_steps: Vec<InnerStep>,
    /// The node that ended the trial, and the earlier one that it contradicts.
    pub contradiction: Option<[usize; 2]>,
}

/// The statements that have yet to be followed: the false ones, and the true ones.
type Queues = [VecDeque<Statement>; 2];

impl<'a> Trial<'a> {
    /// Runs the trial that `rule` makes of an assumption.
    pub fn run(
        rule: Rule,
        start: &'a Position,
        assumption: Statement,
        budget: &Budget,
    ) -> Result<Trial<'a>, Outcome> {
        budget.spend(1)?;
        let (reached, nodes) = (Vec::with_capacity(64), vec![None; Statement::COUNT]);
        let mut trial =
            Trial { start, reached, nodes, inner_steps: Vec::new(), contradiction: None };
        let (mut position, mut queues) = (start.clone(), Queues::default());
        trial.reach(assumption, Source::Assumption, &mut queues);
        loop {
            trial.follow_singles(rule, &mut position, &mut queues);
            if trial.contradiction.is_some() {
                return Ok(trial);
            }
            let steps = inner_steps(rule, start, &position, budget)?;
            if steps.is_empty() {
                return Ok(trial);
            }
            for step in steps {
                let source = Source::Inner(trial.inner_steps.len() as u16);
                for removed in step.removals.iter() {
                    trial.reach(Statement::new(removed, false), source, &mut queues);
                }
                trial.inner_steps.push(step);
            }
        }
    }

    /// Works breadth first, but follows each true statement before any false one.
    fn follow_singles(&mut self, rule: Rule, position: &mut Position, queues: &mut Queues) {
        while let Some(statement) = queues[1].pop_front().or_else(|| queues[0].pop_front()) {
            let candidate = statement.candidate();
            for constraint in Constraint::all_on(candidate) {
                if rule == Rule::Nishio && constraint.is_cell() {
                    continue;
                }
                if statement.is_true() {
                    let source = Source::Rival(constraint, candidate);
                    for rival in position.options(constraint).filter(|&other| other != candidate) {
                        self.reach(Statement::new(rival, false), source, queues);
                    }
                } else if let Some(last) = position.last_option(constraint, candidate) {
                    self.reach(Statement::new(last, true), Source::Last(constraint), queues);
                }
            }
            if self.contradiction.is_some() {
                return;
            }
            // A static trial sees only the pairs that were there at its start.
            if !statement.is_true() && rule != Rule::MultipleChains {
                position.remove(candidate);
            }
        }
    }

    /// Records a statement, unless it is known or the trial has ended.
    fn reach(&mut self, statement: Statement, source: Source, queues: &mut Queues) {
        if self.node(statement).is_some() || self.contradiction.is_some() {
            return;
        }
        let node = self.reached.len();
        self.reached.push(Reached { statement, source });
        if let Some(opposite) = self.node(statement.opposite()) {
            self.contradiction = Some([node, opposite]);
        } else {
            self.nodes[statement.index()] = Some(node as u16);
            queues[usize::from(statement.is_true())].push_back(statement);
        }
    }

    pub fn node(&self, statement: Statement) -> Option<usize> {
        self.nodes[statement.index()].map(usize::from)
    }

    pub fn statement(&self, node: usize) -> Statement {
        self.reached[node].statement
    }

    /// The statements in the order in which they were reached.
    pub fn statements(&self) -> impl Iterator<Item = Statement> {
        self.reached.iter().map(|reached| reached.statement)
    }

    pub fn inner_step(&self, node: usize) -> Option<&InnerStep> {
        let Source::Inner(index) = self.reached[node].source else { return None };
        Some(&self.inner_steps[usize::from(index)])
    }

    /// The nodes that count towards the size of a node's proof, in the order in which they were reached.
    pub fn counted_nodes(&self, end: usize) -> Vec<usize> {
        let mut is_counted: SmallVec<[bool; 256]> = SmallVec::from_elem(false, end + 1);
        is_counted[end] = true;
        let mut nodes = Vec::with_capacity(32);
        for node in (0..=end).rev() {
            if is_counted[node] {
                nodes.push(node);
                self.for_each_parent(
                    node,
                    |inner| &inner.counted_premises,
                    |it| is_counted[it] = true,
                );
            }
        }
        nodes.reverse();
        nodes
    }

    /// The chain that proves some nodes, one after another.
    pub fn chain_to(&self, ends: &[usize]) -> Chain {
        let mut nodes = Vec::new();
        ends.iter().for_each(|&end| self.list_proof(end, &mut nodes));
        Chain { links: nodes.into_iter().map(|node| self.link(node)).collect() }
    }

    /// Lists a proof depth first, and the latest parent first. A reader then follows the main line of
    /// the argument, and meets each side remark just before it is needed.
    fn list_proof(&self, node: usize, nodes: &mut Vec<usize>) {
        if !nodes.contains(&node) {
            let mut parents: SmallVec<[usize; 8]> = SmallVec::new();
            self.for_each_parent(node, |inner| &inner.premises, |parent| parents.push(parent));
            parents.sort_unstable();
            parents.iter().rev().for_each(|&parent| self.list_proof(parent, nodes));
            nodes.push(node);
        }
    }

    /// Visits the nodes that a node rests on directly.
    fn for_each_parent(
        &self,
        node: usize,
        premises: impl Fn(&InnerStep) -> &[Candidate],
        mut visit: impl FnMut(usize),
    ) {
        let mut rest_on = |candidate, is_true| {
            visit(self.node(Statement::new(candidate, is_true)).expect("a parent comes first"));
        };
        let Reached { statement, source } = self.reached[node];
        match source {
            Source::Assumption => {}
            Source::Rival(_, rival) => rest_on(rival, true),
            Source::Last(constraint) => {
                self.other_options(constraint, statement).for_each(|other| rest_on(other, false));
            }
            Source::Inner(index) => {
                let inner = &self.inner_steps[usize::from(index)];
                premises(inner).iter().for_each(|&premise| rest_on(premise, false));
            }
        }
    }

    fn link(&self, node: usize) -> Link {
        let Reached { statement, source } = self.reached[node];
        match source {
            Source::Assumption => Link::assuming(statement),
            Source::Rival(constraint, rival) => Link::by_constraint(statement, constraint, [rival]),
            Source::Last(constraint) => Link::by_constraint(
                statement,
                constraint,
                self.other_options(constraint, statement),
            ),
            Source::Inner(index) => {
                let inner = &self.inner_steps[usize::from(index)];
                Link::by_step(statement.candidate(), &inner.step, &inner.premises)
            }
        }
    }

    fn other_options(
        &self,
        constraint: Constraint,
        statement: Statement,
    ) -> impl Iterator<Item = Candidate> + use<> {
        let candidate = statement.candidate();
        self.start.options(constraint).filter(move |&other| other != candidate)
    }
}
