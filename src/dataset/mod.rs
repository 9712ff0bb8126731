//! Generated puzzles as rows: in one file, in a directory with a manifest, or in shards.

mod directory;
mod file;
mod manifest;
mod rows;
mod shards;

pub use manifest::Manifest;
pub use shards::Draws;

use std::fmt;
use std::ops::Range;

use self::rows::BucketRows;
use crate::board::Shape;
use crate::engine::Engine;
use crate::error::Error;
use crate::generate::{Bucket, GenerateError, Generator, Plan, Recipe, Shortfall};
use crate::grading::Difficulty;
use crate::io::write::{Encoded, Writer};
use crate::progress::Progress;
use crate::table::{ColumnError, Selection, Table, Verb};

/// So many puzzles of each of some buckets, no two of them equivalent, with the columns of `generate`.
///
/// Each way to write it gives the same rows, and spreads its work over the current [rayon] pool. Each
/// returns a [`Shortfall`] for every bucket that ends early, and keeps the puzzles before that.
///
/// ```
/// use sudokumill::{Dataset, Difficulty, Recipe};
///
/// let buckets = [Difficulty::Easy.into(), Difficulty::Hard.into()];
/// let dataset = Dataset::new(&Recipe::new(1), &buckets, 0..2)?.columns(["id"])?;
///
/// let mut ids = Vec::new();
/// dataset.for_each(&(), |table| {
///     ids.extend(table.column("id").unwrap().iter().map(|id| id.to_string()));
///     Ok::<(), sudokumill::Error>(())
/// })?;
/// assert_eq!(ids, ["easy-1-0", "easy-1-1", "hard-1-0", "hard-1-1"]);
/// # Ok::<(), sudokumill::Error>(())
/// ```
#[must_use]
pub struct Dataset {
    /// It is never used itself. Each run starts from a copy, so that it makes the same puzzles.
    generator: Generator,
    /// One for each bucket, in order. They differ only in difficulty.
    plans: Vec<Plan>,
    indices: Range<u64>,
    columns: Selection,
}

impl Dataset {
    /// The puzzles of a recipe that have these numbers, in each bucket from the easiest up.
    ///
    /// With no `buckets`, it has the one that the recipe implies, or else `easy` to `expert`.
    pub fn new(
        recipe: &Recipe,
        buckets: &[Bucket],
        indices: Range<u64>,
    ) -> Result<Dataset, GenerateError> {
        let mut buckets = if buckets.is_empty() { usual_buckets(recipe) } else { buckets.to_vec() };
        buckets.sort();
        let plan = |bucket: &Bucket| {
            Plan::new(&Recipe { difficulty: bucket.difficulty(), ..recipe.clone() })
        };
        let mut plans = buckets.iter().map(plan).collect::<Result<Vec<_>, _>>()?;
        // With a hardest technique, `any` is that technique's difficulty.
        plans.dedup_by_key(|plan| plan.bucket());
        let (generator, columns) =
            (Generator::new(Engine::new()), Selection::usual(&[Verb::Generate], 0));
        Ok(Dataset {
            generator,
            plans,
            indices: indices.start..indices.end.max(indices.start),
            columns,
        })
    }

    /// Takes its engine from a generator, and leaves out what that has [excluded](Generator::exclude).
    pub fn generator(self, generator: &Generator) -> Dataset {
        let generator =
            Generator { excluded: generator.excluded.clone(), ..Generator::new(generator.engine) };
        Dataset { generator, ..self }
    }

    /// Writes the columns that have these names, or with none the usual ones.
    pub fn columns(self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Dataset, Error> {
        let columns = Selection::named(names, &[Verb::Generate])?.unwrap_or(self.columns);
        let shape = self.plans[0].recipe.shape;
        columns.check_board(shape)?;
        if let Some(name) = columns.rating_column().filter(|_| shape != Shape::CLASSIC) {
            return Err(ColumnError::OnlyFor9x9(name).into());
        }
        Ok(Dataset { columns, ..self })
    }

    /// The buckets, in order.
    pub fn buckets(&self) -> Vec<Bucket> {
        self.plans.iter().map(Plan::bucket).collect()
    }

    /// The names of the columns.
    pub fn column_names(&self) -> Vec<&'static str> {
        self.columns.names()
    }

    /// Writes all buckets to one writer, and finishes that.
    pub fn write(
        &self,
        mut writer: Writer,
        progress: &dyn Progress,
    ) -> Result<Vec<Shortfall>, Error> {
        let output = writer.begin(self.columns.headings().collect())?;
        let shortfalls = self
            .stream(output, progress, |output| writer.write_encoded(output).map_err(Error::from))?;
        writer.finish()?;
        Ok(shortfalls)
    }

    /// Hands the rows to `sink` in order, a table at a time.
    pub fn for_each<E: From<Error> + Send>(
        &self,
        progress: &dyn Progress,
        mut sink: impl FnMut(&Table) -> Result<(), E> + Send,
    ) -> Result<Vec<Shortfall>, E> {
        let output = Encoded::new(None, self.columns.headings().collect());
        self.stream(output, progress, |output| sink(&output.table))
    }

    fn stream<E: From<Error> + Send>(
        &self,
        mut output: Encoded,
        progress: &dyn Progress,
        mut sink: impl FnMut(&Encoded) -> Result<(), E> + Send,
    ) -> Result<Vec<Shortfall>, E> {
        let (mut generator, mut shortfalls) = (self.generator.clone(), Vec::new());
        for (position, plan) in self.plans.iter().enumerate() {
            progress.begin_bucket(position);
            let rows = BucketRows { dataset: self, plan, progress };
            shortfalls.extend(rows.stream(
                &mut generator,
                self.indices.clone(),
                &mut output,
                &mut sink,
            )?);
        }
        Ok(shortfalls)
    }
}

fn usual_buckets(recipe: &Recipe) -> Vec<Bucket> {
    match recipe.difficulty {
        Some(difficulty) => vec![difficulty.into()],
        None if recipe.hardest.is_some() => vec![Bucket::Any],
        None if recipe.shape.size() == 4 => vec![Difficulty::Easy.into()],
        None => {
            Bucket::by_difficulty().filter(|&bucket| bucket <= Difficulty::Expert.into()).collect()
        }
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Dataset");
        fields
            .field("buckets", &self.buckets())
            .field("indices", &self.indices)
            .finish_non_exhaustive()
    }
}
