//! Rules that differ from lane to lane, such as a jigsaw's regions or Kropki dots.
//!
//! Each state has a *switch* for each part of a rule that any of the puzzles has: a bit that says whether this one has
//! it. A part is a cell of a unit, or a link between two cells.

use crate::board::variant::constraints::Constraints;
use crate::solver::general::links::{Link, Links};

/// The units and links that some puzzles have besides those that they share. Each has the same number of units.
#[derive(Default)]
pub struct OwnRules {
    /// For each unit and cell, its switch, if it has one.
    pub(super) units: Vec<Vec<Option<u16>>>,
    /// For each pair of cells among `latest`, the links that it has had, with their switches.
    pub(super) links: Vec<Vec<(Link, u16)>>,
    latest: Links,
    pub switch_count: usize,
    /// The switches that are on, for one puzzle after another, and where those of each start.
    on: Vec<u16>,
    starts: Vec<usize>,
}

impl OwnRules {
    pub fn new(cells: usize, units: usize) -> OwnRules {
        OwnRules { units: vec![vec![None; cells]; units], ..OwnRules::default() }
    }

    pub fn unit_count(&self) -> usize {
        self.units.len()
    }

    /// Adds a puzzle that has some units of its own, and the pairs in `rules`.
    pub fn add<'a>(&mut self, units: impl Iterator<Item = &'a [u16]>, rules: &Constraints) {
        let mut new_switch = || {
            self.switch_count += 1;
            self.switch_count as u16 - 1
        };
        self.starts.push(self.on.len());
        for (switches, cells) in self.units.iter_mut().zip(units) {
            let switch =
                |&cell: &u16| *switches[usize::from(cell)].get_or_insert_with(&mut new_switch);
            self.on.extend(cells.iter().map(switch));
        }
        self.latest.set(rules);
        self.links.resize(self.latest.all.len(), Vec::new());
        for (link, known) in
            self.latest.all.iter().zip(&mut self.links).filter(|(link, _)| link.relations != 0)
        {
            let place = known
                .iter()
                .position(|known| known.0.relations == link.relations)
                .unwrap_or_else(|| {
                    known.push((*link, new_switch()));
                    known.len() - 1
                });
            self.on.push(known[place].1);
        }
    }

    /// The switches that are on for the puzzle that was added at some turn.
    #[inline]
    pub(super) fn switches_of(&self, turn: usize) -> &[u16] {
        let start = |turn| self.starts.get(turn).copied().unwrap_or(self.on.len());
        &self.on[start(turn)..start(turn + 1)]
    }
}
