//! Makes unique puzzles by difficulty.
//!
//! What a seed gives is frozen. Everything random comes from [`Random`](crate::random::Random), and
//! every other choice from a mathematical fact about a puzzle, so no tuning of an engine can change it.

mod attempts;
mod bucket;
mod dataset;
mod dig;
mod exclusions;
mod fill;
mod finder;
mod manifest;
mod plan;
mod recipe;
mod rows;
mod shortfall;
mod symmetry;
mod validate;

pub(crate) use dataset::Dataset;
pub(crate) use exclusions::Exclusions;
pub(crate) use finder::Finder;
pub(crate) use manifest::{Excluded, Manifest};
pub(crate) use plan::Plan;
pub use recipe::{Clues, Recipe};
pub(crate) use rows::{choose_columns, encode};
pub(crate) use shortfall::Shortfall;
pub use symmetry::Symmetry;

use std::ops::Range;

use rayon::prelude::*;

use crate::board::Grid;
use crate::class::{ClassSet, Fingerprint};
use crate::engine::Engine;
use crate::pipeline::Progress;
use crate::verdict::{Grade, Verdict};

/// A puzzle that was generated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    index: u64,
    puzzle: Grid,
    verdict: Verdict,
}

impl Generated {
    /// Its number among the puzzles of its recipe, from 0.
    pub fn index(&self) -> u64 {
        self.index
    }

    pub(crate) fn into_parts(self) -> (Grid, Verdict) {
        (self.puzzle, self.verdict)
    }

    /// The clues.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The only solution.
    pub fn solution(&self) -> &Grid {
        self.verdict.solution().expect("a generated puzzle is unique")
    }

    /// The grade, from the same grader as [`Engine::grade`].
    pub fn grade(&self) -> Grade {
        self.verdict.grade().expect("a generated puzzle is graded")
    }
}

/// Why puzzles could not be generated.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No such puzzle exists, or none is within reach. This is known before any work is done.
    #[error("{0}")]
    Impossible(String),
    /// One puzzle was not found within the recipe's attempts.
    #[error("puzzle {index} was not found in {attempts} attempts")]
    #[non_exhaustive]
    OutOfAttempts {
        /// The number of that puzzle.
        index: u64,
        /// The attempts that it was given.
        attempts: u64,
        /// The puzzles before it.
        made: Vec<Generated>,
    },
}

/// Makes puzzles, no two of which are equivalent.
///
/// Puzzle `K` of a recipe depends only on the recipe and `K`, not on threads, back end or the range
/// that is asked for. The one exception is a puzzle that is equivalent to an earlier or an excluded
/// one, which is drawn again.
///
/// ```
/// use sudokumill::{Difficulty, Engine, Generator, Recipe, Symmetry};
///
/// let recipe = Recipe::new(7).difficulty(Difficulty::Hard).symmetry(Symmetry::Rotate180);
/// let puzzles = Generator::new(Engine::new()).generate(&recipe, 0..20)?;
/// assert_eq!(puzzles.len(), 20);
/// assert!(puzzles.iter().all(|made| made.grade().difficulty() == Difficulty::Hard));
/// # Ok::<(), sudokumill::GenerateError>(())
/// ```
pub struct Generator {
    engine: Engine,
    pub(crate) excluded: Exclusions,
    made: ClassSet,
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Generator").field("engine", &self.engine).finish_non_exhaustive()
    }
}

impl Generator {
    /// The version of the method. The same recipe gives the same puzzles for as long as this is the same.
    pub const VERSION: u32 = 1;

    /// A generator that has made nothing yet.
    pub fn new(engine: Engine) -> Generator {
        Generator { engine, excluded: Exclusions::default(), made: ClassSet::default() }
    }

    /// Rules out everything that is equivalent to one of these puzzles.
    pub fn exclude(&mut self, puzzles: &[Grid]) {
        let classes: Vec<Fingerprint> = puzzles.par_iter().map(Fingerprint::of).collect();
        classes.into_iter().for_each(|class| self.excluded.add(class));
    }

    /// The puzzles of a recipe that have these numbers. Work is spread over the current [rayon] pool.
    pub fn generate(
        &mut self,
        recipe: &Recipe,
        indices: Range<u64>,
    ) -> Result<Vec<Generated>, GenerateError> {
        let (plan, mut made) = (Plan::new(recipe)?, Vec::new());
        let Ok(shortfall) = self.stream(&plan, indices, &(), |puzzles| {
            made.extend_from_slice(puzzles);
            Ok::<(), std::convert::Infallible>(())
        });
        match shortfall {
            Some(Shortfall { index, .. }) => {
                Err(GenerateError::OutOfAttempts { index, attempts: plan.attempts, made })
            }
            None => Ok(made),
        }
    }

    /// Hands the puzzles to `sink` in order, until one is not found.
    pub(crate) fn stream<Error: Send>(
        &mut self,
        plan: &Plan,
        indices: Range<u64>,
        progress: &dyn Progress,
        sink: impl FnMut(&[Generated]) -> Result<(), Error> + Send,
    ) -> Result<Option<Shortfall>, Error> {
        let is_new = |_, class| plan.recipe.allow_equivalent || self.made.insert(class);
        Finder::new(self.engine, plan, self.excluded.classes(), progress)
            .stream(indices, is_new, sink)
    }
}
