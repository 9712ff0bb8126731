//! A proof as a list of lines, which the page shows one at a time.

use serde::Serialize;
use sudokumill::rating::{self, Cause, Chain, Link, Part};
use sudokumill::{Candidate, Shape, Step};

use super::names;

/// A candidate as the page knows it: its cell in reading order from 0, and its digit.
pub type Mark = [usize; 2];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    text: String,
    /// How many assumptions it lies inside, besides the first.
    depth: usize,
    /// The line that it builds on. That line's findings hold here too, as do its parent's findings.
    parent: Option<usize>,
    /// The candidates that it finds true, and false.
    on: Vec<Mark>,
    off: Vec<Mark>,
    /// The digits that it tries in cells, which takes them from those cells' peers.
    tried: Vec<Mark>,
    /// The candidates that it follows from, and the candidates of the pattern that it uses.
    from: Vec<Mark>,
    pattern: Vec<Mark>,
    is_dead_end: bool,
}

/// Makes the marks of a board.
#[derive(Clone, Copy)]
pub struct Marks(pub Shape);

impl Marks {
    /// From rows, columns and digits.
    pub fn of_triples(self, triples: &[[usize; 3]]) -> Vec<Mark> {
        let mark =
            |&[row, column, digit]: &[usize; 3]| [(row - 1) * self.0.size() + column - 1, digit];
        triples.iter().map(mark).collect()
    }

    /// Each of a step's digits in each of its cells. The page shows those that are candidates.
    pub fn of_pattern(self, step: &Step) -> Vec<Mark> {
        let in_cell = |[row, column]: [usize; 2]| {
            step.digits().into_iter().map(move |digit| [row, column, digit])
        };
        self.of_triples(&Vec::from_iter(step.cells().into_iter().flat_map(in_cell)))
    }

    /// The rating's rules are for 9x9.
    pub fn of_candidates(candidates: &[Candidate]) -> Vec<Mark> {
        let triple =
            |it: &Candidate| [it.cell().row(), it.cell().column(), it.digit().number().into()];
        Marks(Shape::CLASSIC).of_triples(&Vec::from_iter(candidates.iter().map(triple)))
    }

    pub fn of_parts(parts: &[Part]) -> Vec<Mark> {
        let mut candidates = Vec::new();
        for part in parts {
            for cell in part.cells() {
                candidates
                    .extend(part.digits().into_iter().map(|digit| Candidate::new(cell, digit)));
            }
        }
        Marks::of_candidates(&candidates)
    }
}

/// The lines of a step by the rating's rules.
pub fn of_chains(step: &rating::Step) -> Vec<Line> {
    let mut proof = Proof::default();
    step.chains().iter().for_each(|chain| proof.add_chain(chain, 0, None));
    proof.0
}

/// The lines of a Bingo or of a step by search. Another step has none.
pub fn of_trial(step: &Step, marks: Marks) -> Vec<Line> {
    let mut proof = Proof::default();
    proof.add_trial(step, marks, 0, None);
    proof.0
}

#[derive(Default)]
struct Proof(Vec<Line>);

impl Proof {
    /// Adds a line, and returns it as the parent of the next.
    fn push(&mut self, line: Line) -> Option<usize> {
        self.0.push(line);
        Some(self.0.len() - 1)
    }

    fn add_chain(&mut self, chain: &Chain, depth: usize, mut parent: Option<usize>) {
        let links = chain.links();
        for (index, link) in links.iter().enumerate() {
            let (mut text, mut pattern) = (format!("{link}."), Vec::new());
            match link.cause() {
                Cause::Assumption => text = format!("Suppose that {}.", claim(link)),
                Cause::Step(inner) => {
                    if !links[..index].iter().any(|earlier| has_proof_of(earlier, inner)) {
                        inner.chains().iter().for_each(|it| self.add_chain(it, depth + 1, parent));
                    }
                    text =
                        format!("{}. {}: {}", claim(link), names::of_step(inner), inner.reason());
                    pattern = Marks::of_parts(inner.pattern());
                }
                _ => {}
            }
            let (mark, from) =
                (Marks::of_candidates(&[link.candidate()]), Marks::of_candidates(link.rests_on()));
            let (on, off) = if link.is_true() { (mark, Vec::new()) } else { (Vec::new(), mark) };
            parent =
                self.push(Line { text, depth, parent, on, off, from, pattern, ..Line::default() });
        }
        let last = &links[links.len() - 1];
        if links
            .iter()
            .any(|it| it.candidate() == last.candidate() && it.is_true() != last.is_true())
        {
            let (cell, digit) = (last.candidate().cell(), last.candidate().digit());
            self.add_dead_end(
                &format!("{cell} would both be {digit} and not be {digit}"),
                depth,
                parent,
            );
        }
    }

    fn add_trial(&mut self, step: &Step, marks: Marks, depth: usize, parent: Option<usize>) {
        let Some((trial, dead_end)) = step.trial().zip(step.dead_end()) else { return };
        let ([row, column], digit) = (step.cells()[0], step.digits()[0]);
        let symbol = sudokumill::Digit::new(digit as u8).expect("it is a digit");
        let text = format!("Suppose that r{row}c{column} is {symbol}.");
        let tried = marks.of_pattern(step);
        let mut parent = self.push(Line { text, depth, parent, tried, ..Line::default() });
        for inner in trial {
            self.add_trial(inner, marks, depth + 1, parent);
            parent = self.push(Line {
                text: format!("{}: {inner}", names::of_technique(inner.technique())),
                depth,
                parent,
                tried: marks.of_triples(&inner.placements()),
                off: marks.of_triples(&inner.removals()),
                pattern: marks.of_pattern(inner),
                ..Line::default()
            });
        }
        self.add_dead_end(dead_end, depth, parent);
    }

    fn add_dead_end(&mut self, why: &str, depth: usize, parent: Option<usize>) {
        let text = format!("Dead end: {why}.");
        self.push(Line { text, depth, parent, is_dead_end: true, ..Line::default() });
    }
}

/// Such as `r1c2 is not 4`.
fn claim(link: &Link) -> String {
    let not = if link.is_true() { "" } else { "not " };
    format!("{} is {not}{}", link.candidate().cell(), link.candidate().digit())
}

/// Whether a link has shown an inner step's proof already.
fn has_proof_of(link: &Link, step: &rating::Step) -> bool {
    matches!(link.cause(), Cause::Step(own) if own.pattern() == step.pattern() && own.chains() == step.chains())
}
