//! The rules that a puzzle has besides the classic ones.
//!
//! A [`Variant`] is a list of [terms](term), each of some [kind](kinds). A kind says how its term is written, checked
//! and moved. It also restates the term as [constraints], which are all that a solver sees.

pub(crate) mod constraints;
mod filled;
mod kinds;
mod places;
mod term;
mod view;

pub(crate) use places::write_cells;
pub(crate) use term::{Moves, Term};
pub use view::TermView;

use std::fmt;
use std::sync::Arc;

use self::constraints::Constraints;
use self::filled::Filled;
use self::term::Boxes;
use super::{Cell, Flaw, Geometry, Shape, UnitKind};

/// A puzzle's board, and its rules beyond the classic ones. Equal variants display as equal text.
///
/// ```
/// let variant = sudokumill::Variant::parse("Cage:3:r1c2-r1c1 diagonal", 4)?;
/// assert_eq!(variant.to_string(), "diagonal cage:3:r1c1-r1c2");
/// # Ok::<(), sudokumill::ParseVariantError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Variant {
    shape: Shape,
    /// Sorted, with no repeats. The rows of a file often share them.
    terms: Arc<Vec<Term>>,
}

/// Why some text is not a variant. It quotes the term that is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseVariantError(String);

impl fmt::Display for ParseVariantError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseVariantError {}

impl ParseVariantError {
    pub(super) fn new(cause: impl fmt::Display) -> ParseVariantError {
        ParseVariantError(cause.to_string())
    }

    fn of_term(term: &str, cause: impl fmt::Display) -> ParseVariantError {
        ParseVariantError(format!("the term '{}' {cause}", shortened(term).escape_debug()))
    }
}

/// As `str::split_ascii_whitespace`, but it looks at eight bytes at a time. A killer's terms are nearly all of its row.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        const ONES: u64 = u64::MAX / 255;
        let mut end = 0;
        for &bytes in text.as_bytes().as_chunks().0 {
            // The first byte that is a space or less gets its highest bit set, and none before it does.
            let bytes = u64::from_le_bytes(bytes);
            let spaces = bytes.wrapping_sub(ONES * u64::from(b'!')) & !bytes & ONES << 7;
            end += spaces.trailing_zeros() as usize / 8;
            if spaces != 0 {
                break;
            }
        }
        end += text.as_bytes()[end..].iter().take_while(|it| !it.is_ascii_whitespace()).count();
        let word = &text[..end];
        text = &text[end..];
        (end > 0).then_some(word)
    })
}

fn shortened(term: &str) -> String {
    match term.char_indices().nth(100) {
        Some((end, _)) => format!("{}...", &term[..end]),
        None => term.to_owned(),
    }
}

impl Variant {
    /// The most terms that a variant may have.
    pub const MAX_TERMS: usize = 2000;
    /// The most cells that its terms may list between them.
    pub const MAX_CELLS: usize = 10_000;

    /// Reads the terms of a puzzle that has `size` digits.
    pub fn parse(text: &str, size: usize) -> Result<Variant, ParseVariantError> {
        let shape = Shape::of_any_size(size);
        Variant::parse_on(
            text,
            shape.ok_or(ParseVariantError::new("a board has from 4 to 25 digits"))?,
        )
    }

    /// The same for a board that has these boxes, unless a term gives others.
    pub(crate) fn parse_on(text: &str, usual: Shape) -> Result<Variant, ParseVariantError> {
        let (mut boxes, mut terms, mut cells) =
            (None, Vec::with_capacity((text.len() / 14).min(128)), 0);
        for word in words(text) {
            if word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("box:")) {
                let named = Shape::parse(None, Some(&word[4..])).ok().flatten();
                let refusal = |cause| ParseVariantError::of_term(word, cause);
                let named = named.filter(|it| it.size() == usual.size());
                let named =
                    named.ok_or_else(|| refusal(format!("is no box of a {usual} board")))?;
                if let Some(earlier) = boxes.replace(named).filter(|&earlier| earlier != named) {
                    return Err(refusal(format!(
                        "differs from the box that is already chosen, {}",
                        earlier.boxes()
                    )));
                }
                continue;
            }
            Term::parse(word, usual.size(), &mut terms)
                .map_err(|cause| ParseVariantError::of_term(word, cause))?;
            cells += terms.last().map_or(0, |term| term.cells.len());
            if terms.len() > Variant::MAX_TERMS || cells > Variant::MAX_CELLS {
                return Err(ParseVariantError::new(
                    "a variant may have 2,000 terms, which may list 10,000 cells",
                ));
            }
        }
        let variant = Variant::new(boxes.unwrap_or(usual), terms);
        match variant.terms.iter().filter(|term| term.kind().boxes == Boxes::Replaces).count() {
            0 if usual.is_prime() => Err(ParseVariantError::new(format!(
                "a {usual} board has no boxes, so it needs the term regions or no-boxes"
            ))),
            0 | 1 => Ok(variant),
            _ => Err(ParseVariantError::new(
                "a variant may have one term regions or no-boxes, and not two",
            )),
        }
    }

    /// Fails if some terms suit no board. The error is that of 9x9.
    pub fn check_terms(text: &str) -> Result<(), ParseVariantError> {
        let suits_any = (4..=Shape::MAX_SIZE).any(|size| Variant::parse(text, size).is_ok());
        if suits_any { Ok(()) } else { Variant::parse(text, Shape::CLASSIC.size()).map(drop) }
    }

    /// Whether a word can only be meant as a term: with `true` if it also has a place or a value after its name.
    #[cfg(feature = "files")]
    pub(crate) fn recognise(word: &str) -> Option<bool> {
        let (name, rest) = word.split_once(':').unwrap_or((word, ""));
        let kind = kinds::KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name));
        let fits = |size| Term::parse(word, size, &mut Vec::new()).is_ok();
        match kind {
            Some(_) if rest.is_empty() => fits(9).then_some(false),
            Some(_) => (fits(Shape::MAX_SIZE)
                || fits(rest.len().isqrt().clamp(4, Shape::MAX_SIZE)))
            .then_some(true),
            None => (name.eq_ignore_ascii_case("box") && Shape::parse(None, Some(rest)).is_ok())
                .then_some(true),
        }
    }

    fn new(shape: Shape, mut terms: Vec<Term>) -> Variant {
        terms.retain(|term| !(term.kind().is_classic)(term, shape));
        // Whole terms are slow to compare and to move, and their kinds and first cells mostly tell them apart.
        let mut order = Vec::from_iter(
            (0..).zip(&terms).map(|(place, term)| u64::from(term.first_in_order()) << 32 | place),
        );
        if !order.is_sorted() {
            order.sort_unstable();
            terms = order
                .iter()
                .map(|&key| std::mem::replace(&mut terms[key as u32 as usize], Term::EMPTY))
                .collect();
        }
        let are_apart = order.is_sorted_by(|a, b| a >> 32 < b >> 32)
            && terms.iter().all(|term| term.digits.is_empty() && !term.kind().place.joins);
        if !are_apart {
            terms.sort_unstable();
            terms.dedup_by(|later, earlier| earlier.absorb(later, shape.size()));
        }
        Variant { shape, terms: Arc::new(terms) }
    }

    /// The board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether it gives no more than the shape of the boxes.
    pub fn is_classic(&self) -> bool {
        self.terms.is_empty()
    }

    pub(crate) fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// A bit for each kind of term that it has.
    pub(crate) fn kinds(&self) -> u64 {
        self.terms.iter().fold(0, |kinds, term| kinds | 1 << term.rank)
    }

    /// The variant without its clues, such as cages and lines.
    pub(crate) fn without_clues(&self) -> Variant {
        let rules = self.terms.iter().filter(|term| !term.kind().is_clue);
        Variant::new(self.shape, rules.cloned().collect())
    }

    /// The variant in which each cell, numbered in reading order, has gone to `place_of` it.
    pub(crate) fn moved(&self, place_of: impl Fn(u16) -> u16) -> Variant {
        let moved = self.terms.iter().map(|term| term.moved(&place_of, self.shape.size()));
        Variant::new(self.shape, moved.collect())
    }

    /// The ways to move the cells that keep every rule.
    pub(crate) fn moves(&self) -> Moves {
        self.terms.iter().map(|term| term.kind().moves).min().unwrap_or(Moves::Turns)
    }

    pub(crate) fn may_transpose(&self) -> bool {
        self.shape.box_rows() == self.shape.box_columns()
            || (self.has(Boxes::Replaces) && !self.has(Boxes::Uses))
    }

    pub(crate) fn may_rename_digits(&self) -> bool {
        self.terms.iter().all(|term| !term.kind().reads_values)
    }

    fn has(&self, boxes: Boxes) -> bool {
        self.terms.iter().any(|term| term.kind().boxes == boxes)
    }

    /// The number of each cell's region or, with no regions, of its box.
    pub(crate) fn region_numbers(&self) -> Vec<usize> {
        let geometry = Geometry::of(self.shape);
        let mut numbers = Vec::from_iter(
            geometry.cells().map(|cell| geometry.unit_of(cell, UnitKind::Box).index),
        );
        for term in self.terms.iter().filter(|term| term.kind().boxes == Boxes::Replaces) {
            for (place, &cell) in term.cells.iter().enumerate() {
                numbers[usize::from(cell)] = place / self.shape.size();
            }
        }
        numbers
    }

    #[cfg(feature = "files")]
    pub(crate) fn speaks_of_boxes(&self) -> bool {
        self.has(Boxes::Uses)
    }

    pub(crate) fn has_boxes(&self) -> bool {
        !self.has(Boxes::Replaces)
    }

    /// All the rules, with the classic ones.
    pub(crate) fn constraints(&self) -> Constraints {
        let mut constraints = Constraints::of_board(self.shape, self.has_boxes());
        self.terms.iter().for_each(|term| (term.kind().constrain)(term, self, &mut constraints));
        constraints
    }

    /// Each term's noun, with the constraints that it adds.
    pub(crate) fn constraints_by_term(&self) -> impl Iterator<Item = (String, Constraints)> {
        self.terms.iter().map(|term| {
            let mut constraints = Constraints::of_board(self.shape, false);
            constraints.units.clear();
            (term.kind().constrain)(term, self, &mut constraints);
            (term.noun(), constraints)
        })
    }

    /// The first term that some digits break. A rule is not broken while it has a blank that could matter.
    pub(crate) fn broken_term(&self, numbers: &[u8]) -> Option<Flaw> {
        self.terms.iter().find_map(|term| {
            let cells = (term.kind().broken)(term, &Filled { numbers, variant: self })?;
            let mut text = String::new();
            term.write(self.shape.size(), &mut text);
            let cells = cells.into_iter().map(|cell| Cell::at(cell.into(), self.shape)).collect();
            Some(Flaw::BrokenRule { term: text, cells })
        })
    }

    /// For each kind of term that it has, the rule in plain words and the terms.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) fn in_words(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.terms.chunk_by(|a, b| a.rank == b.rank).map(|terms| {
            let mut text = String::new();
            for term in terms {
                text.extend((!text.is_empty()).then_some(' '));
                term.write(self.shape.size(), &mut text);
            }
            (terms[0].kind().words, text)
        })
    }

    /// Appends the variant's text.
    pub(crate) fn write(&self, text: &mut String) {
        let start = text.len();
        text.extend(self.shape.variant());
        for term in self.terms() {
            text.extend((text.len() > start).then_some(' '));
            term.write(self.shape.size(), text);
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.write_str(&text)
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant({self})")
    }
}
