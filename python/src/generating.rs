//! `generate`, in memory and in shards.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use sudokumill::{Recipe, Shape, internals};

use crate::table::Table;
use crate::threads::{stream, task};
use crate::{as_keywords, raised};

#[pyfunction]
pub fn fresh_seed() -> u64 {
    internals::fresh_seed()
}

#[derive(FromPyObject)]
pub struct Options {
    seed: u64,
    difficulty: Vec<String>,
    clues: Option<String>,
    symmetry: String,
    hardest: Option<String>,
    size: Option<String>,
    boxes: Option<String>,
    attempts: Option<u64>,
    allow_equivalent: bool,
    columns: Vec<String>,
}

impl Options {
    fn recipe(&self, shape: Shape) -> anyhow::Result<Recipe> {
        let mut recipe =
            Recipe::new(self.seed).shape(shape).allow_equivalent(self.allow_equivalent);
        recipe = recipe.symmetry(self.symmetry.parse().context("symmetry")?);
        if let Some(clues) = &self.clues {
            recipe = recipe.clues(clues.parse().context("clues")?);
        }
        if let Some(hardest) = &self.hardest {
            recipe = recipe.hardest(hardest.parse().context("hardest")?);
        }
        Ok(self.attempts.into_iter().fold(recipe, Recipe::attempts))
    }
}

#[pyclass(frozen)]
pub struct Request {
    checked: Arc<internals::Request>,
    shape: Shape,
}

#[pymethods]
impl Request {
    #[new]
    fn new(options: Options, excluded: &[u8]) -> PyResult<Request> {
        let shape = internals::shape(options.size.as_deref(), options.boxes.as_deref());
        let shape = shape.map_err(raised)?.unwrap_or(Shape::CLASSIC);
        let excluded =
            Vec::from_iter(excluded.as_chunks().0.iter().copied().map(u128::from_le_bytes));
        let recipe = options.recipe(shape).map_err(raised)?;
        let checked =
            internals::Request::new(&recipe, &options.difficulty, &options.columns, &excluded);
        Ok(Request { checked: Arc::new(checked.map_err(raised)?), shape })
    }

    #[getter]
    fn size(&self) -> usize {
        self.shape.size()
    }

    #[getter]
    fn difficulties(&self) -> Vec<&'static str> {
        self.checked.difficulties()
    }

    fn generate<'py>(
        &self,
        py: Python<'py>,
        start: u64,
        end: u64,
        arrays: bool,
        threads: Option<usize>,
    ) -> PyResult<(Bound<'py, PyDict>, Option<String>)> {
        let request = Arc::clone(&self.checked);
        let rows = ((end - start) as usize).saturating_mul(request.difficulties().len());
        let mut table = Table::new(
            py,
            request.columns(),
            arrays.then_some((rows, self.shape.cell_count())),
            None,
        )?;
        let new_piece = table.piece_maker();
        let made = stream(
            py,
            threads,
            move |caller| {
                request
                    .generate(start..end, &caller.is_cancelled, new_piece, |piece| caller.send(piece))
            },
            |piece| table.append(piece),
        )?;
        Ok((table.finish()?, made.err().as_deref().map(as_keywords)))
    }

    fn manifest(&self, start: u64, end: u64, shard_size: u64, format: String) -> String {
        self.checked.manifest(start..end, shard_size, format)
    }

    fn write_shard<'py>(
        &self,
        check: &Bound<'py, PyAny>,
        bucket: usize,
        start: u64,
        end: u64,
        redraws: HashMap<u64, u64>,
        path: PathBuf,
    ) -> PyResult<(Bound<'py, PyBytes>, Option<String>)> {
        let (py, request) = (check.py(), Arc::clone(&self.checked));
        let made = task(check, move |is_cancelled| {
            request.write_shard(bucket, start..end, redraws, &path, is_cancelled)
        })?
        .map_err(raised)?;
        let keys = Vec::from_iter(made.iter().flatten().map(|key| key.to_le_bytes()));
        Ok((PyBytes::new(py, keys.as_flattened()), made.err().as_deref().map(as_keywords)))
    }

    fn draws(
        &self,
        check: &Bound<PyAny>,
        bucket: usize,
        index: u64,
        depth: usize,
    ) -> PyResult<(Vec<u128>, Option<String>)> {
        let request = Arc::clone(&self.checked);
        let (keys, complaint) =
            task(check, move |is_cancelled| request.draws(bucket, index, depth, is_cancelled))?;
        Ok((keys, complaint.as_deref().map(as_keywords)))
    }
}
