//! The rules of the puzzles on the lanes, and the form in which their states are packed.
//!
//! Bit `size * cell + digit` of a state says that the cell may hold the digit. The next bits have a
//! candidate to guess, and the last are [switches](super::own_rules). Each bit becomes the plane of that number.

use super::circuit::{Builder, Circuit};
use super::own_rules::OwnRules;
use super::pairs::Pairs;
use crate::board::Shape;
use crate::board::variant::constraints::Constraints;
use crate::solver::general::Outline;
use crate::solver::general::diagram::Diagram;
use crate::solver::general::links::{ARE_PEERS, Link, links};
use crate::solver::lanes::FurtherUnit;

/// A guess has its digit in this many low bits, and then its cell.
pub const DIGIT_BITS: usize = 5;

pub struct Plan {
    /// The rules that all lanes have.
    pub(super) rules: Constraints,
    pub(super) size: usize,
    /// The words of a packed state.
    pub(super) words: usize,
    pub(super) guess_bits: usize,
    /// The words after those, which have a bit for each cell that is to be guessed first.
    pub(super) hint_words: usize,
    /// For each cell, the numbers of its units. The first two are its row and its column.
    pub(super) units_of: Vec<Vec<usize>>,
    /// For two units that share several cells, the other cells of each.
    pub(super) crossings: Vec<[Vec<u16>; 2]>,
    pub(super) circuits: Vec<Circuit>,
    pub(super) pairs: Pairs,
    /// The cells that each further unit may have, and the further units that each cell may have. Both come with the
    /// planes of their switches.
    pub(super) own_units: Vec<Vec<Member>>,
    pub(super) own_units_of: Vec<Vec<(usize, usize)>>,
    own: OwnRules,
    cells: Vec<u16>,
}

/// A cell that a unit has where a switch is on, with its row and its column.
#[derive(Clone)]
pub struct Member {
    pub cell: usize,
    pub switch: usize,
    pub lines: [usize; 2],
}

impl Plan {
    /// The rules must have no wide ones.
    pub fn new(rules: &Constraints, own: OwnRules) -> Plan {
        let (size, cells) = (rules.size(), rules.shape.cell_count());
        let guess_bits = DIGIT_BITS + cells.next_power_of_two().ilog2() as usize;
        let mut plan = Plan {
            size,
            words: (size * cells + guess_bits + own.switch_count).div_ceil(64),
            guess_bits,
            hint_words: if size < 8 { 0 } else { cells.div_ceil(64) },
            units_of: vec![Vec::new(); cells],
            crossings: Vec::new(),
            circuits: Vec::new(),
            pairs: Pairs::default(),
            own_units: vec![Vec::new(); own.units.len()],
            own_units_of: vec![Vec::new(); cells],
            own: OwnRules::default(),
            cells: (0..cells as u16).collect(),
            rules: rules.clone(),
        };
        plan.add_units(rules);
        links(rules).into_iter().for_each(|link| plan.add_link(link, None));
        for &(link, switch) in own.links.iter().flatten() {
            plan.add_link(link, Some(plan.first_switch() + usize::from(switch)));
        }
        for (unit, switches) in own.units.iter().enumerate() {
            for (cell, switch) in switches.iter().enumerate() {
                let Some(switch) = switch.map(|switch| plan.first_switch() + usize::from(switch))
                else {
                    continue;
                };
                plan.own_units[unit].push(Member {
                    cell,
                    switch,
                    lines: [cell / size, cell % size],
                });
                plan.own_units_of[cell].push((rules.units.len() / size + unit, switch));
            }
        }
        Plan { own, ..plan }
    }

    /// The plan for any rules. No state may have other candidates than those in `start`.
    pub(in crate::solver::general) fn with_circuits(
        rules: &Constraints,
        start: &[u32],
        outline: &Outline,
    ) -> Plan {
        let new = || Builder::new(start, outline);
        let choices = rules.choices.iter().map(|(cells, sets)| new().of_choice(cells, sets));
        let automata = rules.automata.iter().map(|(line, it)| {
            new().of_diagram(line, Diagram::of_automaton(it, line.len()).as_deref())
        });
        let hints = rules.hints.iter().map(|(cells, digits)| new().of_hint(cells, *digits));
        let circuits = choices
            .chain(automata)
            .chain(hints)
            .chain(outline.sums.iter().map(|sum| new().of_sum(sum)));
        Plan { circuits: circuits.collect(), ..Plan::new(rules, OwnRules::default()) }
    }

    fn add_units(&mut self, rules: &Constraints) {
        let units = Vec::from_iter(rules.units.chunks(self.size));
        for (number, unit) in units.iter().enumerate() {
            let mut shared = vec![0; number];
            for &cell in *unit {
                self.units_of[usize::from(cell)].iter().for_each(|&earlier| shared[earlier] += 1);
                self.units_of[usize::from(cell)].push(number);
            }
            let outside = |own: &[u16], other: &[u16]| {
                own.iter().copied().filter(|cell| !other.contains(cell)).collect()
            };
            let crossed =
                units.iter().zip(shared).filter(|&(_, shared)| (2..unit.len()).contains(&shared));
            self.crossings
                .extend(crossed.map(|(other, _)| [outside(unit, other), outside(other, unit)]));
        }
    }

    fn add_link(&mut self, mut link: Link, switch: Option<usize>) {
        let [first, second] = link.cells.map(|cell| &self.units_of[usize::from(cell)]);
        if first.iter().any(|unit| second.contains(unit)) {
            link.relations |= ARE_PEERS;
        }
        self.pairs.add(&self.rules, link, switch);
    }

    /// The cells of each unit that all lanes have, each cell alone, and the cells of each circuit.
    pub(super) fn blamed(&self) -> impl Iterator<Item = &[u16]> {
        let circuits = self.circuits.iter().map(|circuit| &circuit.cells[..]);
        self.rules.units.chunks(self.size).chain(self.cells.chunks(1)).chain(circuits)
    }

    /// If the rules are those of classic 9x9 and some more units that all lanes share, those units.
    pub fn further_units(&self) -> Option<&[FurtherUnit]> {
        let suits = self.rules.shape == Shape::CLASSIC
            && self.has_only_units()
            && self.own_units.is_empty();
        let classic = suits.then(|| Constraints::of_board(Shape::CLASSIC, true).units)?;
        Some(self.rules.units.strip_prefix(&classic[..])?.as_chunks().0)
    }

    pub(super) fn has_only_units(&self) -> bool {
        self.rules.are_only_units() && self.own.links.is_empty()
    }

    pub(super) fn candidates(&self) -> usize {
        self.size.pow(3)
    }

    fn first_switch(&self) -> usize {
        self.candidates() + self.guess_bits
    }

    /// Appends the state in which the cells have some candidates, for the puzzle whose own rules were added at `turn`.
    pub(super) fn pack_candidates(&self, cells: &[u32], turn: usize, stack: &mut Vec<u64>) {
        self.pack(cells, |place, digits| u64::from(digits) << (self.size * place), turn, stack);
    }

    /// The same, where `at_place` gives the bits of a cell that comes after some others in a word.
    #[inline(always)]
    pub(super) fn pack<T: Copy>(
        &self,
        cells: &[T],
        at_place: impl Fn(usize, T) -> u64,
        turn: usize,
        stack: &mut Vec<u64>,
    ) {
        let start = stack.len();
        with_size!(self.words, [2, 4], |words| stack.extend(std::iter::repeat_n(0, words)));
        let state = &mut stack[start..];
        with_size!(self.size, [4, 6, 9, 16], |size| {
            let state = &mut state[..(size * size * size).div_ceil(64)];
            let chunks = cells[..size * size].chunks_exact(64 / size);
            let (rest, mut bit) = (chunks.remainder(), 0);
            for cells in chunks {
                put_bits(state, bit, side_by_side(cells, &at_place));
                bit += size * cells.len();
            }
            if !rest.is_empty() {
                put_bits(state, bit, side_by_side(rest, &at_place));
            }
        });
        for &switch in self.own.switches_of(turn) {
            let bit = self.first_switch() + usize::from(switch);
            state[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// Writes the digit of each cell of a solved state.
    #[inline(always)]
    pub(super) fn unpack(&self, state: &[u64], numbers: &mut [u8]) {
        with_size!(self.size, [4, 6, 9, 16], |size| {
            let state = &state[..(size * size * size).div_ceil(64)];
            let (mut chunks, mut bit) = (numbers[..size * size].chunks_exact_mut(64 / size), 0);
            for numbers in &mut chunks {
                write_digits(bits_from(state, bit), numbers, size);
                bit += size * numbers.len();
            }
            if let rest @ [_, ..] = chunks.into_remainder() {
                write_digits(bits_from(state, bit), rest, size);
            }
        })
    }

    /// The cell and the digit that are to be guessed in a state, or else were guessed last.
    #[inline]
    pub(super) fn guess_in(&self, state: &[u64]) -> (usize, usize) {
        let guess = bits_from(state, self.candidates()) as usize & ((1 << self.guess_bits) - 1);
        (guess >> DIGIT_BITS, guess % (1 << DIGIT_BITS))
    }

    /// Appends a stalled state without its guess, and then with only its guess in that cell.
    #[inline]
    pub(super) fn split(&self, state: &[u64], stack: &mut Vec<u64>) {
        let (cell, digit) = self.guess_in(state);
        let (without, with) = (stack.len(), stack.len() + self.words);
        stack.extend_from_slice(state);
        stack.extend_from_slice(state);
        let (first, guess) = (self.size * cell, self.size * cell + digit);
        let others = ((1u128 << self.size) - 1 - (1 << digit)) << (first % 64);
        stack[without + guess / 64] &= !(1 << (guess % 64));
        stack[with + first / 64] &= !(others as u64);
        if others >> 64 != 0 {
            stack[with + first / 64 + 1] &= !((others >> 64) as u64);
        }
    }
}

/// The 64 bits that start at some bit.
#[inline(always)]
fn bits_from(state: &[u64], first: usize) -> u64 {
    let next = state.get(first / 64 + 1).copied().unwrap_or(0);
    ((u128::from(state[first / 64]) | u128::from(next) << 64) >> (first % 64)) as u64
}

/// Sets them, in a state that has nothing from that bit on.
#[inline(always)]
fn put_bits(state: &mut [u64], first: usize, bits: u64) {
    state[first / 64] |= bits << (first % 64);
    if let Some(next) = state.get_mut(first / 64 + 1) {
        *next = bits.unbounded_shr(64 - first as u32 % 64);
    }
}

#[inline(always)]
fn side_by_side<T: Copy>(cells: &[T], at_place: impl Fn(usize, T) -> u64) -> u64 {
    cells.iter().enumerate().fold(0, |bits, (place, &cell)| bits | at_place(place, cell))
}

#[inline(always)]
fn write_digits(bits: u64, numbers: &mut [u8], size: usize) {
    for (place, number) in numbers.iter_mut().enumerate() {
        *number = (bits >> (size * place)).trailing_zeros() as u8 + 1;
    }
}
