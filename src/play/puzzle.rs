//! Puzzles as the page knows them, and the limits on the work that they may take.

use serde::{Deserialize, Serialize};
use sudokumill::{
    Batch, Cell, Difficulty, Engine, Error, Generator, Grid, Job, Progress, Reader, Recipe, Shape,
    Status, Technique, Verdict, Verdicts,
};

use crate::store::Store;

/// The guesses that may go into saying why a puzzle on a large board is not unique.
const STEPS_FOR_A_NOTE: u64 = 100;
/// Above this size, counting Bingos can take minutes, so the page stops at the ladder.
const LARGEST_WITH_BINGOS: usize = 12;
/// The largest board on which the page makes puzzles that are not easy.
const LARGEST_WITH_BUCKETS: usize = 12;
const ATTEMPTS: u64 = 2_000;

/// What the user is told when a request can't be met.
pub type Refusal = String;

/// A grid as the page sends it: a box's rows and columns, and a number for each cell.
#[derive(Clone, Deserialize, Serialize)]
pub struct Cells {
    #[serde(rename = "box")]
    pub boxes: [usize; 2],
    pub clues: Vec<u8>,
}

impl Cells {
    fn shape(&self) -> Result<Shape, Refusal> {
        Shape::with_boxes(self.boxes[0], self.boxes[1])
            .ok_or_else(|| "There is no such board.".to_owned())
    }

    pub fn grid(&self) -> Result<Grid, Refusal> {
        self.grid_of(&self.clues)
    }

    /// Other numbers on the same board.
    pub fn grid_of(&self, numbers: &[u8]) -> Result<Grid, Refusal> {
        Grid::from_numbers(self.shape()?, numbers)
            .map_err(|error| format!("That is not a puzzle: {error}."))
    }
}

#[derive(Serialize)]
pub struct Puzzle {
    #[serde(flatten)]
    cells: Cells,
    /// For each cell, the numbers of its row, column and box.
    units: Vec<[usize; 3]>,
    status: &'static str,
    /// Why it is not unique.
    note: String,
    difficulty: Option<&'static str>,
    techniques: Vec<&'static str>,
    effort: Option<u32>,
    solution: Option<Vec<u8>>,
}

impl Puzzle {
    pub fn new(engine: Engine, grid: &Grid, verdict: &Verdict) -> Puzzle {
        let (shape, grade) = (grid.shape(), verdict.grade());
        let units =
            |cell: Cell| [cell.row(), cell.column(), shape.box_of(cell)].map(|unit| unit - 1);
        let note = match verdict.status() {
            Status::Unique => String::new(),
            Status::Unknown => {
                "the search takes too long for this page; raise --max-steps, or try `sudokumill solve`".to_owned()
            }
            _ => engine
                .max_steps(STEPS_FOR_A_NOTE)
                .explain_verdict(grid, verdict.clone())
                .note()
                .to_owned(),
        };
        Puzzle {
            cells: Cells {
                boxes: [shape.box_rows(), shape.box_columns()],
                clues: grid.numbers().to_vec(),
            },
            units: shape.cells().map(units).collect(),
            status: verdict.status().name(),
            note,
            difficulty: grade.map(|grade| grade.difficulty().name()),
            techniques: grade
                .into_iter()
                .flat_map(|grade| grade.techniques())
                .map(Technique::name)
                .collect(),
            effort: verdict.effort(),
            solution: verdict.solution().map(|solution| solution.numbers().to_vec()),
        }
    }

    pub fn of_grid(engine: Engine, grid: &Grid) -> Puzzle {
        Puzzle::new(engine, grid, &judge(engine, grid))
    }

    /// Reads pasted text. Its own size counts, and `size` only if that can't be told.
    pub fn of_text(engine: Engine, text: &str, size: usize) -> Result<Puzzle, Refusal> {
        let shape = Shape::of_size(size).ok_or("There is no such board.")?;
        let is_rule = |line: &&str| line.contains("--");
        let cells = text.lines().filter(|line| !is_rule(line)).collect::<Vec<_>>().join(" ");
        let grid = match cells.trim() {
            "" => Ok(Grid::blank(shape)),
            cells => cells.parse().or_else(|_| Grid::parse_as(cells, shape)),
        };
        Ok(Puzzle::of_grid(
            engine,
            &grid.map_err(|error| format!("That is not a puzzle: {error}."))?,
        ))
    }

    pub fn generate(
        engine: Engine,
        size: usize,
        difficulty: &str,
        seed: u64,
    ) -> Result<Puzzle, Refusal> {
        let shape = Shape::of_size(size).ok_or("There is no such board.")?;
        let difficulty: Difficulty = difficulty.parse().map_err(|error| format!("{error}."))?;
        if size > LARGEST_WITH_BUCKETS && difficulty != Difficulty::Easy {
            return Err(format!(
                "At {shape} this page makes only easy puzzles. `sudokumill generate` makes others."
            ));
        }
        let attempts = if size > Shape::CLASSIC.size() { ATTEMPTS / 20 } else { ATTEMPTS };
        let recipe = Recipe::new(seed).shape(shape).difficulty(difficulty).attempts(attempts);
        let made = Generator::new(engine).generate(&recipe, 0..1);
        let made = made.map_err(|error| format!("No {difficulty} {shape} puzzle: {error}."))?;
        Ok(Puzzle::new(engine, made[0].puzzle(), made[0].verdict()))
    }
}

/// As much of a puzzle's grade as a request can afford.
pub fn judge(engine: Engine, grid: &Grid) -> Verdict {
    let ladder_solves_it = || {
        let placed: usize =
            engine.ladder_steps(grid).iter().map(|step| step.placements().len()).sum();
        grid.clue_count() + placed == grid.shape().cell_count()
    };
    let is_affordable = grid.shape().size() <= LARGEST_WITH_BINGOS || ladder_solves_it();
    engine.run_one(if is_affordable { Job::grade() } else { Job::effort() }, grid)
}

/// The unique puzzles of the files that `play` was given.
#[derive(Default)]
pub struct Collection {
    pub name: String,
    puzzles: Store,
    /// The engine that found them unique. A request may have too few steps for that.
    engine: Engine,
    /// Their positions, in order of effort.
    by_effort: Vec<u32>,
}

impl Collection {
    pub fn read(
        name: String,
        reader: Reader,
        engine: Engine,
        progress: &dyn Progress,
        warn: impl Fn(String) + Sync,
    ) -> Result<Collection, Error> {
        let (mut puzzles, mut efforts) = (Store::default(), Vec::new());
        let keep_unique = |batch: &Batch, verdicts: Verdicts| {
            for row in batch.rows() {
                match row
                    .puzzle()
                    .map(|puzzle| (puzzle, row.position().ok().and_then(|at| verdicts.get(at))))
                {
                    Ok((puzzle, Some(verdict))) if verdict.status() == Status::Unique => {
                        puzzles.push(&puzzle);
                        efforts.push(verdict.effort().unwrap_or(0));
                    }
                    Ok(_) => warn(format!("{}; left out", row.error("the puzzle is not unique"))),
                    Err(note) => progress.warn(&row.left_out(note.clone())),
                }
            }
            Ok::<(), Error>(())
        };
        reader.map_batches(
            progress,
            |batch, _| Ok(engine.run(Job::effort(), batch.puzzles())),
            keep_unique,
        )?;
        let mut by_effort = Vec::from_iter(0..puzzles.len() as u32);
        by_effort.sort_unstable_by_key(|&position| (efforts[position as usize], position));
        Ok(Collection { name, puzzles, engine, by_effort })
    }

    pub fn count(&self) -> usize {
        self.puzzles.len()
    }

    pub fn get(&self, engine: Engine, position: usize) -> Option<Puzzle> {
        let grid = self.puzzles.get(position)?;
        Some(Puzzle::new(engine, &grid, &self.engine.run_one(Job::grade(), &grid)))
    }

    /// The puzzles in order of effort, from the one of this rank on.
    pub fn by_effort(&self, engine: Engine, from: usize) -> impl Iterator<Item = Puzzle> {
        self.by_effort
            .iter()
            .skip(from)
            .filter_map(move |&position| self.get(engine, position as usize))
    }
}
