//! One term of a variant, which is written `NAME:VALUE:PLACE`.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::Variant;
use super::constraints::Constraints;
use super::filled::Filled;
use super::kinds::KINDS;
use super::places::{self, Place};
use crate::board::Shape;
use crate::board::text::symbol;

/// Cells by their numbers in reading order, from 0.
pub type Cells = SmallVec<[u16; 8]>;

/// No sum of 625 cells is larger.
const LARGEST_NUMBER: u32 = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// The position of its kind in [`KINDS`].
    pub(super) rank: u8,
    pub digits: SmallVec<[u8; 8]>,
    pub cells: Cells,
    pub number: Option<u32>,
}

/// All that there is to know of one kind of term.
pub struct Kind {
    pub name: &'static str,
    /// What a player calls it, or one of its units. `#` stands for its number.
    pub noun: &'static str,
    /// The rule in plain words, which lead up to its terms.
    pub words: &'static str,
    pub value: Value,
    /// How its cells are written, and put in order once they have moved.
    pub place: &'static Place,
    /// Gives a term that has just been read its usual form, or says what is wrong with it. It is given the size.
    pub tidy: fn(&mut Term, usize) -> Result<(), &'static str>,
    /// Whether the term says no more than the classic rules do.
    pub is_classic: fn(&Term, Shape) -> bool,
    /// The cells in which some digits break the rule.
    pub broken: fn(&Term, &Filled) -> Option<Cells>,
    pub constrain: fn(&Term, &Variant, &mut Constraints),
    /// Whether it is drawn on some cells, and is no rule for the whole board.
    pub is_clue: bool,
    /// Whether renaming the digits changes the rule.
    pub reads_values: bool,
    pub moves: Moves,
    pub boxes: Boxes,
}

/// What stands between a term's name and its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    None,
    Number,
    OptionalNumber,
    Digits,
}

/// The ways to move the cells that keep a rule. Each includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moves {
    /// Turning and mirroring the board.
    Turns,
    /// Reordering its lines so that the diagonals stay diagonals.
    KeepingDiagonals,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boxes {
    Ignores,
    Uses,
    Replaces,
}

/// The derived order would call `memcmp` for a few bytes.
impl Ord for Term {
    #[inline]
    fn cmp(&self, other: &Term) -> Ordering {
        let by_digits = || self.digits.iter().cmp(&other.digits);
        let by_cells = || self.cells.iter().cmp(&other.cells);
        self.rank
            .cmp(&other.rank)
            .then_with(by_digits)
            .then_with(by_cells)
            .then(self.number.cmp(&other.number))
    }
}

impl PartialOrd for Term {
    #[inline]
    fn partial_cmp(&self, other: &Term) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Kind {
    /// A clue on a line of cells, which is about their values. Other fields can be set with `Kind { .., ..clue }`.
    pub const fn clue(
        name: &'static str,
        broken: fn(&Term, &Filled) -> Option<Cells>,
        constrain: fn(&Term, &Variant, &mut Constraints),
    ) -> Kind {
        Kind {
            name,
            noun: name,
            words: "",
            value: Value::None,
            place: &places::LINE,
            tidy: |_, _| Ok(()),
            is_classic: |_, _| false,
            broken,
            constrain,
            is_clue: true,
            reads_values: true,
            moves: Moves::Turns,
            boxes: Boxes::Ignores,
        }
    }

    /// A rule for the whole board, which only tells digits apart.
    pub const fn rule(
        name: &'static str,
        broken: fn(&Term, &Filled) -> Option<Cells>,
        constrain: fn(&Term, &Variant, &mut Constraints),
    ) -> Kind {
        Kind {
            place: &places::NOWHERE,
            is_clue: false,
            reads_values: false,
            ..Kind::clue(name, broken, constrain)
        }
    }
}

impl Term {
    pub(super) const EMPTY: Term =
        Term { rank: 0, digits: SmallVec::new_const(), cells: Cells::new_const(), number: None };

    /// Appends the term to the `earlier` ones, and is likely to find its kind among the last few. An error says what is
    /// wrong, in words that follow the term.
    pub(super) fn parse(
        text: &str,
        size: usize,
        earlier: &mut Vec<Term>,
    ) -> Result<(), &'static str> {
        let (name, rest) = split_at_colon(text).unwrap_or((text, ""));
        let mut likely = earlier.iter().rev().take(6).map(|term| usize::from(term.rank));
        let rank = likely
            .find(|&it| KINDS[it].name == name)
            .or_else(|| KINDS.iter().position(|kind| kind.name.eq_ignore_ascii_case(name)));
        let rank = rank.ok_or("is not a rule that is known")?;
        // It is built in its place, since moving a term that has just been written stalls the processor.
        earlier.push(Term::EMPTY);
        let term = earlier.last_mut().expect("it has just been added");
        term.rank = rank as u8;
        let kind = term.kind();
        let parts = if kind.value == Value::None { None } else { split_at_colon(rest) };
        let place = match (kind.value, parts) {
            (Value::None | Value::OptionalNumber, None) => rest,
            (Value::Number, None) => return Err("needs a number and then a place"),
            (Value::Digits, None) => return Err("needs digits and then a place"),
            (Value::Digits, Some((digits, place))) => {
                term.digits = read_digits(digits, size)
                    .ok_or("lists something that is no digit of the board")?;
                place
            }
            (_, Some((number, place))) => {
                let number = number.parse().ok().filter(|&number| number <= LARGEST_NUMBER);
                term.number =
                    Some(number.ok_or("needs a whole number up to 20000 after its name")?);
                place
            }
        };
        term.cells = (kind.place.read)(place, size)?;
        (kind.place.sort)(&mut term.cells, size);
        (kind.tidy)(term, size)
    }

    pub fn kind(&self) -> &'static Kind {
        KINDS[usize::from(self.rank)]
    }

    /// Terms that have no digits are in the order of this number, where it differs.
    #[inline]
    pub(super) fn first_in_order(&self) -> u32 {
        let cell = |place| self.cells.get(place).map_or(0, |&cell| u32::from(cell) + 1);
        u32::from(self.rank) << 24 | cell(0) << 12 | cell(1)
    }

    /// Such as `cage of 16`.
    pub(super) fn noun(&self) -> String {
        let number = self.number.map_or(String::new(), |number| format!(" of {number}"));
        self.kind().noun.replace(" of #", &number)
    }

    pub fn write(&self, size: usize, text: &mut String) {
        text.push_str(self.kind().name);
        if let Some(number) = self.number {
            text.push(':');
            places::write_number(number, text);
        }
        if !self.digits.is_empty() {
            text.push(':');
            text.extend(self.digits.iter().map(|&digit| char::from(symbol(digit))));
        }
        (self.kind().place.write)(&self.cells, size, text);
    }

    pub(super) fn moved(&self, place_of: impl Fn(u16) -> u16, size: usize) -> Term {
        let mut cells = Cells::from_iter(self.cells.iter().copied().map(place_of));
        (self.kind().place.sort)(&mut cells, size);
        Term { cells, digits: self.digits.clone(), ..*self }
    }

    /// Takes in another term if the two can be written as one, and says whether it did.
    #[inline]
    pub(super) fn absorb(&mut self, other: &Term, size: usize) -> bool {
        let joins =
            self.kind().place.joins && (self.rank, &self.digits) == (other.rank, &other.digits);
        if joins {
            self.cells.extend_from_slice(&other.cells);
            (self.kind().place.sort)(&mut self.cells, size);
        }
        joins || self == other
    }

    /// Each cell with the one that is `distance` further along.
    pub(super) fn pairs(&self, distance: usize) -> impl Iterator<Item = [u16; 2]> {
        self.cells.iter().zip(self.cells.iter().skip(distance)).map(|(&a, &b)| [a, b])
    }
}

/// The parts are so short that a plain loop is quicker than `str::split_once`.
fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == b':').map(|colon| (&text[..colon], &text[colon + 1..]))
}

fn read_digits(text: &str, size: usize) -> Option<SmallVec<[u8; 8]>> {
    let digit = |symbol: char| symbol.to_digit(36).filter(|it| (1..=size as u32).contains(it));
    let mut digits: SmallVec<_> =
        text.chars().map(|it| Some(digit(it)? as u8)).collect::<Option<_>>()?;
    digits.sort_unstable();
    (!digits.is_empty()).then_some(digits)
}
