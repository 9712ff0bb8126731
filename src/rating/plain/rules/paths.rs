//! Shortest paths from statement to statement, in a position that does not change.

use std::ops::Range;

use crate::rating::plain::position::{Constraint, Position, Statement};
use crate::rating::plain::step::{Chain, Link};

/// Which constraints a path may use.
///
/// A *weak* link leads from a true candidate to a rival that is therefore false. A *strong* link leads
/// from a false candidate to the only other option of a constraint, which is therefore true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// All links are in units, so the path stays on one digit: an X-chain.
    OneDigit,
    /// Strong links are in cells, and weak ones in units: an XY-chain.
    Bivalue,
    /// Any: an alternating inference chain.
    Mixed,
}

impl Links {
    fn allows(self, constraint: Constraint, is_strong: bool) -> bool {
        match self {
            Links::OneDigit => !constraint.is_cell(),
            Links::Bivalue => constraint.is_cell() == is_strong,
            Links::Mixed => true,
        }
    }
}

/// For each statement, those that follow from it in one link.
pub struct Graph {
    /// Where each statement's implications are.
    ranges: Vec<Range<u16>>,
    implications: Vec<(Statement, Constraint)>,
}

impl Graph {
    pub fn new(position: &Position, links: Links) -> Graph {
        let (mut ranges, mut implications) = (vec![0..0; Statement::COUNT], Vec::new());
        for candidate in position.candidates().iter() {
            let constraints = Constraint::all_on(candidate).into_iter();
            let start = implications.len() as u16;
            for constraint in constraints.clone().filter(|&it| links.allows(it, false)) {
                let rivals = position.options(constraint).filter(|&other| other != candidate);
                implications.extend(rivals.map(|rival| (Statement::new(rival, false), constraint)));
            }
            let middle = implications.len() as u16;
            for constraint in constraints.filter(|&it| links.allows(it, true)) {
                let last = position.last_option(constraint, candidate);
                implications.extend(last.map(|last| (Statement::new(last, true), constraint)));
            }
            ranges[Statement::new(candidate, true).index()] = start..middle;
            ranges[Statement::new(candidate, false).index()] = middle..implications.len() as u16;
        }
        Graph { ranges, implications }
    }

    /// The paths from an assumption.
    pub fn paths_from(&self, assumption: Statement) -> Paths<'_> {
        let mut is_reached = [false; Statement::COUNT];
        is_reached[assumption.index()] = true;
        let mut ends = Vec::with_capacity(256);
        ends.push(PathEnd { statement: assumption, size: 1, previous: None });
        Paths { graph: self, is_reached, ends, followed: 0 }
    }
}

/// A breadth-first search. It yields the end of a shortest path to each statement that follows from
/// the assumption, and goes on past contradictions.
pub struct Paths<'a> {
    graph: &'a Graph,
    is_reached: [bool; Statement::COUNT],
    /// The ends so far. Those past `followed` are the search's queue.
    ends: Vec<PathEnd>,
    followed: u16,
}

#[derive(Clone, Copy)]
pub struct PathEnd {
    pub statement: Statement,
    /// The statements of the path, with the assumption.
    pub size: u16,
    /// The index of the end before this one, and the constraint between them.
    previous: Option<(u16, Constraint)>,
}

impl Iterator for Paths<'_> {
    type Item = PathEnd;

    fn next(&mut self) -> Option<PathEnd> {
        let end = *self.ends.get(usize::from(self.followed))?;
        let Range { start, end: stop } = self.graph.ranges[end.statement.index()];
        for &(statement, constraint) in &self.graph.implications[start.into()..stop.into()] {
            if !std::mem::replace(&mut self.is_reached[statement.index()], true) {
                let previous = Some((self.followed, constraint));
                self.ends.push(PathEnd { statement, size: end.size + 1, previous });
            }
        }
        self.followed += 1;
        Some(end)
    }
}

impl Paths<'_> {
    /// The whole path, link by link.
    pub fn chain_to(&self, mut end: PathEnd) -> Chain {
        let mut links = Vec::with_capacity(end.size.into());
        while let Some((index, constraint)) = end.previous {
            let previous = self.ends[usize::from(index)];
            links.push(Link::by_constraint(
                end.statement,
                constraint,
                [previous.statement.candidate()],
            ));
            end = previous;
        }
        links.push(Link::assuming(end.statement));
        links.reverse();
        Chain { links }
    }
}
