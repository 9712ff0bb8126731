//! The few forms in which every rule is put to a solver.
//!
//! Cells are numbered in reading order from 0. In a set of digits, bit 0 stands for the digit 1.

pub use super::term::Cells;

use smallvec::SmallVec;

use crate::board::{Geometry, Shape};

/// For each digit of one cell, the digits that another may hold.
pub type Relation = [u32; Shape::MAX_SIZE];

#[derive(Clone)]
pub struct Constraints {
    pub shape: Shape,
    /// Cells that hold one of some digits.
    pub limits: Vec<(u16, u32)>,
    /// The cells of each unit in turn. A unit holds every digit once. The rows and the columns come first.
    pub units: Vec<u16>,
    /// Other cells with no repeats among them.
    pub groups: Vec<Cells>,
    /// Two cells, and the position of their relation.
    pub pairs: Vec<([u16; 2], usize)>,
    /// There are fewer than 64.
    pub relations: Vec<Relation>,
    relation_names: Vec<(&'static str, u32)>,
    pub sums: Vec<Sum>,
    /// The cells of a group, and the sets of digits that they may hold between them.
    pub choices: Vec<(Cells, Vec<u32>)>,
    pub automata: Vec<(Cells, Automaton)>,
    /// Cells among which each of some digits lies. These follow from the rest, and only speed a solver up.
    pub hints: Vec<(Cells, u32)>,
}

/// Different cells whose digits, each times its factor, add up to a total.
#[derive(Clone)]
pub struct Sum {
    pub addends: SmallVec<[(u16, i32); 8]>,
    pub total: i32,
}

/// What an [`Automaton`] remembers.
pub type Memory = [u32; 3];

/// Reads the digits of some cells in turn, starting from a memory of zeros.
#[derive(Clone, Copy)]
pub struct Automaton {
    pub clue: u32,
    pub size: u32,
    /// The memory after a digit, unless that digit can't come next.
    pub step: fn(&Automaton, Memory, u32) -> Option<Memory>,
    pub accepts: fn(&Automaton, Memory) -> bool,
}

impl Constraints {
    /// The rows, the columns and perhaps the boxes.
    pub fn of_board(shape: Shape, has_boxes: bool) -> Constraints {
        let (geometry, mut units) =
            (Geometry::of(shape), Vec::with_capacity(4 * shape.cell_count()));
        for unit in geometry.units().take(shape.size() * if has_boxes { 3 } else { 2 }) {
            units.extend(geometry.cells_of(unit).iter().map(|cell| cell.index() as u16));
        }
        Constraints {
            shape,
            limits: Vec::new(),
            units,
            groups: Vec::new(),
            pairs: Vec::new(),
            relations: Vec::new(),
            relation_names: Vec::new(),
            sums: Vec::new(),
            choices: Vec::new(),
            automata: Vec::new(),
            hints: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// Whether any is about the values of several cells together.
    pub fn have_wide_rules(&self) -> bool {
        !(self.sums.is_empty() && self.choices.is_empty() && self.automata.is_empty())
    }

    pub fn are_only_units(&self) -> bool {
        !self.have_wide_rules()
            && self.limits.is_empty()
            && self.groups.is_empty()
            && self.pairs.is_empty()
    }

    /// The units and the other groups.
    pub fn all_groups(&self) -> impl Iterator<Item = &[u16]> {
        self.units.chunks_exact(self.size()).chain(self.groups.iter().map(|group| &group[..]))
    }

    /// The digits for which `holds` is true.
    pub(super) fn digits_where(&self, holds: impl Fn(u32) -> bool) -> u32 {
        (1..=self.size() as u32).map(|digit| u32::from(holds(digit)) << (digit - 1)).sum()
    }

    pub(super) fn limit(&mut self, cell: u16, holds: impl Fn(u32) -> bool) {
        self.limits.push((cell, self.digits_where(holds)));
    }

    /// The cells must be different ones.
    pub(super) fn forbid_repeats(&mut self, cells: &[u16]) {
        match cells.len() {
            0 | 1 => {}
            count if count == self.size() => self.units.extend_from_slice(cells),
            _ => push_of_many(&mut self.groups, Cells::from_slice(cells)),
        }
    }

    /// Makes `holds` true of each pair. Pairs that are given the same `name` share one relation.
    pub(super) fn relate(
        &mut self,
        name: (&'static str, u32),
        pairs: impl IntoIterator<Item = [u16; 2]>,
        holds: impl Fn(u32, u32) -> bool,
    ) {
        // Each name is one literal, so its address tells it.
        let is_same = |known: &(&str, u32)| std::ptr::eq(known.0, name.0) && known.1 == name.1;
        let relation = self.relation_names.iter().position(is_same).unwrap_or_else(|| {
            let mut relation = Relation::default();
            for (first, partners) in (1..).zip(&mut relation[..self.size()]) {
                *partners = self.digits_where(|second| holds(first, second));
            }
            self.relations.push(relation);
            self.relation_names.push(name);
            self.relations.len() - 1
        });
        pairs.into_iter().for_each(|pair| match pair {
            [cell, same] if cell == same => self.limit(cell, |digit| holds(digit, digit)),
            _ => push_of_many(&mut self.pairs, (pair, relation)),
        });
    }

    /// A cell may come several times among the `addends`.
    pub(super) fn add_up(&mut self, addends: impl IntoIterator<Item = (u16, i32)>, total: u32) {
        let mut addends: SmallVec<[(u16, i32); 8]> = addends.into_iter().collect();
        if !addends.is_sorted_by(|a, b| a.0 < b.0) {
            addends.sort_unstable();
            addends.dedup_by(|later, earlier| {
                earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
                later.0 == earlier.0
            });
            addends.retain(|&mut (_, factor)| factor != 0);
        }
        push_of_many(&mut self.sums, Sum { addends, total: total as i32 });
    }

    /// Gives some lists of cells the same sum.
    pub(super) fn make_sums_equal(&mut self, lists: &[Cells]) {
        // Further pairs follow from the nearest ones. They narrow the sums down sooner, but their number is quadratic.
        const FURTHEST: usize = 6;
        for (place, first) in lists.iter().enumerate() {
            for second in lists[place + 1..].iter().take(FURTHEST) {
                self.add_up(
                    first
                        .iter()
                        .map(|&cell| (cell, 1))
                        .chain(second.iter().map(|&cell| (cell, -1))),
                    0,
                );
            }
        }
    }

    /// Two cells that hold the same digit, though a rule forbids any repeat there.
    pub fn repeat_in(&self, numbers: &[u8]) -> Option<[u16; 2]> {
        let number = |cell: u16| numbers[usize::from(cell)];
        let are_same = |&[a, b]: &[u16; 2]| number(a) != 0 && number(a) == number(b);
        let in_group = |group: &[u16]| {
            let mut pairs =
                (0..group.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
            pairs.find_map(|pair| Some(pair.map(|place| group[place])).filter(are_same))
        };
        let forbids_repeats =
            |relation: &Relation| (0..self.size()).all(|digit| relation[digit] >> digit & 1 == 0);
        let mut pairs = self.pairs.iter().filter(|(pair, _)| are_same(pair));
        let in_pair = || {
            pairs.find(|(_, relation)| forbids_repeats(&self.relations[*relation])).map(|it| it.0)
        };
        self.all_groups().find_map(in_group).or_else(in_pair)
    }
}

/// A puzzle that has one clue of a kind mostly has dozens, and growing a list step by step would slow its setting up.
#[inline]
fn push_of_many<T>(list: &mut Vec<T>, item: T) {
    if list.capacity() == 0 {
        list.reserve(4096 / size_of::<T>());
    }
    list.push(item);
}
