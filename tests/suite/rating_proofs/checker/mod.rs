//! An independent checker of proofs. It reads a step's JSON, and shares no code with the finders.

mod board;
mod chains;
mod patterns;

use serde::Deserialize;

use self::board::{Board, Candidate, Cell, Unit};

#[derive(Deserialize)]
struct Step {
    rule: String,
    difficulty: f64,
    place: Vec<Candidate>,
    remove: Vec<Candidate>,
    pattern: Vec<Part>,
    chains: Vec<Vec<Link>>,
}

#[derive(Deserialize)]
struct Part {
    role: String,
    cells: Vec<Cell>,
    digits: Vec<u8>,
    units: Vec<Unit>,
}

#[derive(Deserialize)]
struct Link {
    candidate: Candidate,
    is_true: bool,
    rests_on: Vec<Candidate>,
    cause: String,
    unit: Option<Unit>,
    step: Option<Step>,
}

/// Nothing, or what is wrong.
pub type Checked = Result<(), String>;

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

/// A puzzle, and what the steps so far have proved about it.
#[derive(Clone)]
pub struct Replay(Board);

impl Replay {
    /// `numbers` are the 81 cells in reading order, with 0 for a blank.
    pub fn new(numbers: &[u8]) -> Replay {
        Replay(Board::new(numbers))
    }

    pub fn numbers(&self) -> Vec<u8> {
        self.0.numbers()
    }

    /// Checks a step and applies it.
    pub fn take(&mut self, step: &serde_json::Value) -> Checked {
        let step = Step::deserialize(step).map_err(|error| error.to_string())?;
        let is_open = |&candidate: &Candidate| self.0.is_open(candidate);
        require(step.place.iter().chain(&step.remove).all(is_open), "it repeats an earlier step")?;
        step.check(&self.0)?;
        step.remove.iter().for_each(|&removed| self.0.remove(removed));
        step.place.iter().for_each(|&placed| self.0.fill(placed));
        Ok(())
    }
}

impl Step {
    fn check(&self, board: &Board) -> Checked {
        require(self.conclusions().next().is_some(), "it concludes nothing")?;
        patterns::check_claims(&self.pattern, board)?;
        if self.chains.is_empty() {
            patterns::check(self, board)
        } else {
            chains::check(self, board)
        }
    }

    /// Each candidate that it decides, and whether that is true.
    fn conclusions(&self) -> impl Iterator<Item = (Candidate, bool)> {
        let placed = self.place.iter().map(|&placed| (placed, true));
        placed.chain(self.remove.iter().map(|&removed| (removed, false)))
    }

    fn tenths(&self) -> usize {
        (self.difficulty * 10.0).round() as usize
    }
}
