//! How a puzzle is solved, one step at a time.

mod json;
mod reason;
mod step;
mod text;
mod trace;

pub(crate) use json::write_json;
pub use step::Step;
pub(crate) use text::write_text;
#[cfg(feature = "play")]
pub(crate) use trace::climb;

use self::trace::Tracer;
use crate::board::Grid;
use crate::engine::{Engine, Job};
use crate::single::{self, Candidates};
use crate::verdict::{End, OUT_OF_STEPS, Status, Technique, Verdict};

/// A trace is some 30 times the size of a row of `grade`, so its batches are that much smaller.
pub(crate) const ROWS_PER_TRACE: usize = 32;

/// A puzzle's verdict, with the steps that lead to its solution.
#[derive(Clone, Debug)]
pub struct Explanation {
    puzzle: Grid,
    verdict: Verdict,
    steps: Vec<Step>,
    note: String,
}

impl Explanation {
    /// The puzzle that is explained.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The puzzle's status, solution and grade.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The steps, each by the easiest technique that makes progress. Only a unique puzzle has any.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Why a puzzle has no steps, in plain words. It is empty for one that is unique.
    pub fn note(&self) -> &str {
        &self.note
    }

    /// `verdict` must be the puzzle's whole grade.
    pub(crate) fn new(puzzle: &Grid, verdict: Verdict, budget: u64) -> Explanation {
        let traced = verdict.solution().zip(verdict.bingos).map(|(solution, bingos)| {
            Tracer::new(budget).solve(Candidates::with_clues_filled(puzzle), solution, bingos)
        });
        let (steps, note) = match traced {
            Some(Some(steps)) => (steps, String::new()),
            Some(None) => (Vec::new(), format!("tracing {OUT_OF_STEPS}")),
            None => (Vec::new(), why_invalid(puzzle, verdict.status(), budget)),
        };
        Explanation { puzzle: puzzle.clone(), verdict, steps, note }
    }
}

impl Engine {
    /// Explains one puzzle. The hardest technique among the steps is the one of its grade.
    ///
    /// ```
    /// let puzzle = "..343412.14..3..".parse()?;
    /// let explanation = sudokumill::Engine::new().explain(&puzzle);
    /// assert_eq!(explanation.steps()[0].placements(), [[1, 2, 2]]);
    /// assert_eq!(explanation.steps()[0].to_string(), "r1c2 can only be 2.");
    /// # Ok::<(), sudokumill::ParseGridError>(())
    /// ```
    pub fn explain(&self, puzzle: &Grid) -> Explanation {
        let mut verdicts = Vec::new();
        self.run(Job::Grade, std::slice::from_ref(puzzle), &mut verdicts);
        Explanation::new(puzzle, verdicts.remove(0), self.budget(puzzle.shape()))
    }
}

/// The explanation of each row that has one of `puzzles`, and the note of each that has not.
pub(crate) fn explain_rows<Note>(
    engine: &Engine,
    puzzles: &[Grid],
    rows: impl Iterator<Item = Result<(), Note>>,
) -> impl Iterator<Item = Result<Explanation, Note>> {
    let mut verdicts = Vec::new();
    engine.run(Job::Grade, puzzles, &mut verdicts);
    let mut graded = puzzles.iter().zip(verdicts);
    rows.map(move |row| {
        row?;
        let (puzzle, verdict) = graded.next().expect("each good row has a puzzle");
        Ok(Explanation::new(puzzle, verdict, engine.budget(puzzle.shape())))
    })
}

fn why_invalid(puzzle: &Grid, status: Status, budget: u64) -> String {
    if let Some(clash) = puzzle.clash() {
        return clash.to_string();
    }
    let mut state = Candidates::with_clues_filled(puzzle);
    let end = single::climb(&mut state, Technique::LADDER, |_| {});
    match status {
        Status::Multiple => open_choice(puzzle, &state, budget)
            .unwrap_or_else(|| "it has more than one solution".to_owned()),
        Status::Unsolvable if end == End::Contradiction => {
            format!(
                "no two clues clash, but they lead to a state where {}",
                reason::dead_end(&state)
            )
        }
        Status::Unsolvable => {
            "no two clues clash, but every way to fill the grid breaks a rule".to_owned()
        }
        _ => OUT_OF_STEPS.to_owned(),
    }
}

/// A cell in which two solutions differ.
fn open_choice(puzzle: &Grid, state: &Candidates, budget: u64) -> Option<String> {
    let solution = single::search(puzzle, 1, budget).solution?;
    solution.clues().find_map(|(cell, digit)| {
        let other = state[cell].iter().filter(|&other| other != digit).find(|&other| {
            let mut trial = puzzle.clone();
            trial.set(cell, Some(other));
            single::search(&trial, 1, budget).count > 0
        })?;
        let (name, low, high) = (puzzle.geometry().name(cell), digit.min(other), digit.max(other));
        Some(format!("{name} is {low} in one solution and {high} in another"))
    })
}
