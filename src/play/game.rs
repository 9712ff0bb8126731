//! A player's position: its clashes and mistakes, its score, a hint, and the way to its solution.

use serde::{Deserialize, Serialize};
use sudokumill::{Cell, Digit, Engine, Grid, Job, Step, Technique};

use super::pencilmarks::Pencilmarks;
use super::puzzle::{Cells, Refusal, judge};

#[derive(Deserialize)]
pub struct Position {
    #[serde(flatten)]
    puzzle: Cells,
    /// The clues, with what the player has written.
    numbers: Vec<u8>,
    #[serde(default)]
    record: Record,
}

/// What the score is made of.
#[derive(Default, Deserialize)]
struct Record {
    effort: u32,
    seconds: u32,
    mistakes: u16,
    hints: u16,
}

impl Record {
    /// Twice ten points for each unit of effort at the start, falling to half of that by the time that
    /// people take on average, which is about half a second for each. A mistake costs a tenth of the
    /// score, and a hint a fifth.
    fn score(&self) -> u32 {
        let (effort, seconds) = (f64::from(self.effort), f64::from(self.seconds));
        let for_time = 20.0 * effort * effort / (effort + 2.0 * seconds).max(1.0);
        (for_time * 0.9f64.powi(self.mistakes.into()) * 0.8f64.powi(self.hints.into())).round()
            as u32
    }
}

#[derive(Serialize)]
pub struct Review {
    /// The cells whose digit a peer has too.
    clashes: Vec<usize>,
    /// The cells that differ from the solution.
    wrong: Vec<usize>,
    solved: bool,
    score: u32,
}

/// A step, and the state that it is taken from.
#[derive(Serialize)]
pub struct Frame {
    technique: &'static str,
    reason: String,
    /// The reasons of a Bingo's trial.
    trial: Vec<String>,
    cells: Vec<usize>,
    /// Each as a cell and a digit.
    place: Vec<[usize; 2]>,
    remove: Vec<[usize; 2]>,
    /// For each open cell its candidates as bits, with the lowest for 1.
    candidates: Vec<u32>,
}

#[derive(Serialize)]
pub struct Hint {
    /// The cells that are wrong. If there are any, they are all that the hint says.
    mistakes: Vec<usize>,
    /// The easiest steps up to the next digit.
    steps: Vec<Frame>,
}

impl Position {
    /// The position as a grid, with the cells in which it is wrong.
    fn grid_and_mistakes(&self, engine: Engine) -> Result<(Grid, Vec<usize>), Refusal> {
        let (puzzle, grid) = (self.puzzle.grid()?, self.puzzle.grid_of(&self.numbers)?);
        let verdict = engine.run_one(Job::solve(), &puzzle);
        let is_wrong = |cell, digit| {
            verdict.solution().is_some_and(|solution| solution.digit(cell) != Some(digit))
        };
        let wrong = filled_cells_where(&grid, is_wrong);
        Ok((grid, wrong))
    }

    pub fn review(&self, engine: Engine) -> Result<Review, Refusal> {
        let (grid, wrong) = self.grid_and_mistakes(engine)?;
        let is_clashing =
            |cell, digit| grid.shape().peers(cell).any(|peer| grid.digit(peer) == Some(digit));
        let clashes = filled_cells_where(&grid, is_clashing);
        Ok(Review {
            clashes,
            wrong,
            solved: grid.flaw_as_solution_of(&self.puzzle.grid()?).is_none(),
            score: self.record.score(),
        })
    }

    pub fn hint(&self, engine: Engine) -> Result<Hint, Refusal> {
        let (grid, mistakes) = self.grid_and_mistakes(engine)?;
        let mut steps = if mistakes.is_empty() { frames(engine, &grid)? } else { Vec::new() };
        steps.truncate(
            steps
                .iter()
                .position(|step| !step.place.is_empty())
                .map_or(usize::MAX, |placing| placing + 1),
        );
        Ok(Hint { mistakes, steps })
    }
}

/// The positions in reading order of the filled cells that pass a test.
fn filled_cells_where(grid: &Grid, test: impl Fn(Cell, Digit) -> bool) -> Vec<usize> {
    let passing = grid
        .cells()
        .enumerate()
        .filter(|&(_, (cell, digit))| digit.is_some_and(|digit| test(cell, digit)));
    passing.map(|(position, _)| position).collect()
}

/// All the steps that solve a puzzle or, where its grade is too slow to find, those up to its stall.
pub fn frames(engine: Engine, puzzle: &Grid) -> Result<Vec<Frame>, Refusal> {
    let verdict = judge(engine, puzzle);
    verdict.solution().ok_or("Only a puzzle with one solution has steps.")?;
    let mut pencilmarks = Pencilmarks::of(puzzle);
    let steps = match engine.explain_verdict(puzzle, verdict).steps() {
        [] => engine.ladder_steps(puzzle),
        steps => steps.to_vec(),
    };
    let size = puzzle.shape().size();
    let frame = |step: &Step| {
        let index = |[row, column]: [usize; 2]| (row - 1) * size + column - 1;
        let indexed = |triples: Vec<[usize; 3]>| {
            triples.into_iter().map(|[row, column, digit]| [index([row, column]), digit]).collect()
        };
        let trial = step
            .trial()
            .filter(|_| step.technique() == Technique::BowmansBingo)
            .unwrap_or_default();
        let frame = Frame {
            technique: step.technique().name(),
            reason: step.to_string(),
            trial: trial.iter().map(Step::to_string).collect(),
            cells: step.cells().into_iter().map(index).collect(),
            place: indexed(step.placements()),
            remove: indexed(step.removals()),
            candidates: pencilmarks.bits.clone(),
        };
        frame.remove.iter().for_each(|&[cell, digit]| pencilmarks.remove(cell, digit));
        frame.place.iter().for_each(|&[cell, digit]| pencilmarks.place(cell, digit));
        frame
    };
    Ok(steps.iter().map(frame).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_mistakes_and_hints_each_lower_the_score() {
        let score =
            |seconds, mistakes, hints| Record { effort: 600, seconds, mistakes, hints }.score();
        assert_eq!(
            [score(0, 0, 0), score(300, 0, 0), score(300, 1, 0), score(300, 1, 1)],
            [12_000, 6_000, 5_400, 4_320]
        );
    }
}
