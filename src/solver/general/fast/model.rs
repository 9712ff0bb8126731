//! A puzzle's rules in the form in which they are applied.

use smallvec::SmallVec;

use super::implied;
use super::pairs::Pairs;
use super::sums::Sum;
use crate::board::variant::constraints::Constraints;
use crate::solver::general::cells::CellSet;
use crate::solver::general::diagram::Diagram;
use crate::solver::general::families::{Family, MOST_DIGITS};
use crate::solver::general::paths::Paths;
use crate::solver::lanes::plane::{Plane, kernel};

/// A rule that is applied whenever one of its cells changes.
pub enum Rule<const W: usize> {
    /// A unit, by where its cells start.
    Unit(usize),
    /// Each of these digits lies among the cells.
    Hint(u32),
    Sum(Sum<W>),
    /// The cells hold one of these sets of digits.
    Family(Family),
    Choice(Vec<u32>),
    Paths(Box<Paths>),
    /// Nothing satisfies it.
    Impossible,
}

pub struct Model<'a, const W: usize> {
    pub given: &'a Constraints,
    /// For each cell, the cells that can't hold the same digit.
    pub peers: Vec<CellSet<W>>,
    pub pairs: Pairs,
    pub units: Vec<CellSet<W>>,
    /// The rules with their cells. The cheaper come first, and are applied first.
    pub rules: Vec<(CellSet<W>, Rule<W>)>,
    /// For each 128 rules and each cell, a bit for each rule that the cell is in.
    pub watchers: Vec<[[[u64; 2]; 64]; W]>,
    given_rules: usize,
}

impl<'a, const W: usize> Model<'a, W> {
    #[inline(always)]
    pub fn new(given: &'a Constraints) -> Model<'a, W> {
        let (size, mut peers) = (given.size(), vec![CellSet::EMPTY; given.shape.cell_count()]);
        let mut units = Vec::with_capacity(given.units.len() / size);
        for unit in given.units.chunks_exact(size) {
            // A loop of a known length is unrolled.
            units.push(if size == 9 {
                make_peers(&unit[..9], &mut peers)
            } else {
                make_peers(unit, &mut peers)
            });
        }
        for group in &given.groups {
            make_peers(group, &mut peers);
        }
        peers.iter_mut().enumerate().for_each(|(cell, peers)| *peers -= CellSet::only(cell));
        let pairs = Pairs::new(given, &mut peers);

        let mut rules = Vec::with_capacity(units.len() + 3 * given.sums.len());
        rules.extend(
            units.iter().enumerate().map(|(unit, &cells)| (cells, Rule::Unit(unit * size))),
        );
        rules.extend(
            given.hints.iter().map(|(cells, digits)| (CellSet::of(cells), Rule::Hint(*digits))),
        );
        for (group, sets) in &given.choices {
            let is_small = size <= MOST_DIGITS;
            rules.push((
                CellSet::of(group),
                if is_small {
                    Rule::Family(Family::of(sets.iter().copied()))
                } else {
                    Rule::Choice(sets.clone())
                },
            ));
        }
        for sum in &given.sums {
            let mut by_factor = SmallVec::<[(CellSet<W>, i32); 4]>::new();
            for same in sum.addends.chunk_by(|a, b| a.1 == b.1) {
                let cells =
                    same.iter().fold(CellSet::EMPTY, |all, it| all | CellSet::only(it.0.into()));
                match by_factor.iter_mut().find(|known| known.1 == same[0].1) {
                    Some(known) => known.0 |= cells,
                    None => by_factor.push((cells, same[0].1)),
                }
            }
            rules.push(match sum.addends[..] {
                [] if sum.total != 0 => (CellSet::EMPTY, Rule::Impossible),
                _ => {
                    Model::sum_rule(Sum::new(by_factor.iter().copied(), sum.total, &units, &peers))
                }
            });
        }
        for (line, automaton) in &given.automata {
            let paths = Diagram::of_automaton(automaton, line.len())
                .map(|it| Box::new(Paths::new(line.clone(), &it)));
            rules.push((CellSet::of(line), paths.map_or(Rule::Impossible, Rule::Paths)));
        }
        Model { given, peers, pairs, units, given_rules: rules.len(), rules, watchers: Vec::new() }
    }

    #[inline(always)]
    fn sum_rule(sum: Sum<W>) -> (CellSet<W>, Rule<W>) {
        (sum.cells(), Rule::Sum(sum))
    }

    /// Adds the sums of at most `most_cells` cells that the rule of 45 gives, in place of any earlier ones.
    /// It must be called before the rules are applied.
    pub fn set_implied_sums<P: Plane>(&mut self, most_cells: usize) {
        kernel!({
            self.rules.truncate(self.given_rules);
            if !self.given.sums.is_empty() {
                for (_, added, taken, total) in
                    implied::equations(self.given, &self.units, most_cells)
                {
                    let sum = Sum::new([(added, 1), (taken, -1)], total, &self.units, &self.peers);
                    self.rules.push((added | taken, Rule::Sum(sum)));
                }
            }
            self.watchers.clear();
            self.watchers.resize(self.rules.len().div_ceil(128), [[[0; 2]; 64]; W]);
            for (rules, watchers) in self.rules.chunks(128).zip(&mut self.watchers) {
                for (number, (cells, _)) in rules.iter().enumerate() {
                    for cell in cells.iter() {
                        watchers.as_flattened_mut()[cell % (64 * W)][number / 64 % 2] |=
                            1 << (number % 64);
                    }
                }
            }
        })
    }
}

/// Returns the cells as a set.
#[inline(always)]
fn make_peers<const W: usize>(group: &[u16], peers: &mut [CellSet<W>]) -> CellSet<W> {
    let cells = CellSet::of(group);
    for &cell in group {
        peers[usize::from(cell)] |= cells;
    }
    cells
}
