//! A puzzle's rules as sets of cells.

use std::cell::{OnceCell, RefCell};

use super::areas::Area;
use super::units::count_usual;
use crate::board::variant::constraints::{Automaton, Cells, Constraints, Relation, Sum};
use crate::solver::general::cells::CellSet;
use crate::solver::general::diagram::Diagram;
use crate::solver::general::families::Fillings;
use crate::solver::general::links::{ARE_PEERS, joined, links};
use crate::solver::general::paths::{self, Paths};

pub struct Rules<const W: usize> {
    pub size: usize,
    pub all: CellSet<W>,
    /// The rows, the columns and then the other units.
    pub units: Vec<CellSet<W>>,
    pub usual_units: usize,
    /// For each cell, the cells that can't hold the same digit.
    pub peers: Vec<CellSet<W>>,
    /// Whether it has any of the following.
    pub has_clues: bool,
    /// The sums whose cells all see each other, and count once.
    pub cages: Vec<(CellSet<W>, i32)>,
    pub sums: Vec<(CellSet<W>, Sum)>,
    pub limits: Vec<(u16, u32)>,
    pub links: Vec<Links<W>>,
    pub choices: Vec<(CellSet<W>, Vec<u32>)>,
    /// One with no paths can't be met.
    pub lines: Vec<(CellSet<W>, Option<Paths>)>,
    pub hints: Vec<(CellSet<W>, u32)>,
    /// Few puzzles climb high enough to need them.
    pub areas: OnceCell<Vec<Area<W>>>,
    pub scratch: RefCell<(Fillings, paths::Scratch)>,
}

/// The pairs of cells that have one relation.
pub struct Links<const W: usize> {
    /// What the lower cell allows the higher one, and the reverse.
    pub allowed: [Relation; 2],
    /// How far apart two cells are in reading order, and the lower cells of the pairs that are so.
    pub by_distance: Vec<(isize, CellSet<W>)>,
}

impl<const W: usize> Rules<W> {
    pub fn new(given: &Constraints) -> Rules<W> {
        let (size, cells) = (given.size(), given.shape.cell_count());
        let line = |(cells, automaton): &(Cells, Automaton)| {
            let diagram = Diagram::of_automaton(automaton, cells.len());
            (CellSet::of(cells), diagram.map(|it| Paths::new(cells.clone(), &it)))
        };
        let units = Vec::from_iter(given.units.chunks_exact(size).map(CellSet::of));
        let mut rules = Rules {
            size,
            all: CellSet::of(&given.units[..cells]),
            usual_units: count_usual(&units, size),
            units,
            peers: vec![CellSet::EMPTY; cells],
            has_clues: given.have_wide_rules()
                || !given.limits.is_empty()
                || !given.pairs.is_empty(),
            cages: Vec::with_capacity(given.sums.len()),
            sums: Vec::new(),
            limits: given.limits.clone(),
            links: Vec::new(),
            choices: given
                .choices
                .iter()
                .map(|(cells, sets)| (CellSet::of(cells), sets.clone()))
                .collect(),
            lines: given.automata.iter().map(line).collect(),
            hints: given
                .hints
                .iter()
                .map(|(cells, digits)| (CellSet::of(cells), *digits))
                .collect(),
            areas: OnceCell::new(),
            scratch: RefCell::default(),
        };
        for group in given.all_groups() {
            let set = CellSet::of(group);
            group
                .iter()
                .map(|&cell| usize::from(cell))
                .for_each(|cell| rules.peers[cell] |= set - CellSet::only(cell));
        }
        rules.add_links(given);
        given.sums.iter().for_each(|sum| rules.add_sum(sum));
        rules
    }

    fn add_links(&mut self, given: &Constraints) {
        let mut known = Vec::new();
        for link in links(given) {
            let [low, high] = link.cells.map(usize::from);
            let relations = link.relations | if self.peers[low].has(high) { ARE_PEERS } else { 0 };
            let place = known.iter().position(|&(it, _)| it == relations).unwrap_or_else(|| {
                let both = joined(given, relations);
                known.push((
                    relations,
                    (0..self.size).all(|digit| both[0][digit] >> digit & 1 == 0),
                ));
                self.links.push(Links { allowed: both, by_distance: Vec::new() });
                known.len() - 1
            });
            self.peers[low] |= CellSet::only(high).only_if(known[place].1);
            self.peers[high] |= CellSet::only(low).only_if(known[place].1);
            let (distance, by_distance) =
                ((high - low) as isize, &mut self.links[place].by_distance);
            match by_distance.iter_mut().find(|known| known.0 == distance) {
                Some((_, lows)) => *lows |= CellSet::only(low),
                None => by_distance.push((distance, CellSet::only(low))),
            }
        }
    }

    fn add_sum(&mut self, sum: &Sum) {
        let addends = || sum.addends.iter().map(|&(cell, factor)| (usize::from(cell), factor));
        let cells = addends().fold(CellSet::EMPTY, |all, (cell, _)| all | CellSet::only(cell));
        if addends()
            .all(|(cell, factor)| factor == 1 && cells - self.peers[cell] == CellSet::only(cell))
        {
            self.cages.push((cells, sum.total));
        } else {
            self.sums.push((cells, sum.clone()));
        }
    }
}
