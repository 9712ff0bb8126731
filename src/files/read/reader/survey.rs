//! What a run must know of its inputs before it writes a row: their columns.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Queued, Reader};
use crate::board::Shape;
use crate::files::error::{Error, FileError};
use crate::files::read::container::Piece;
use crate::files::read::input::Input;
use crate::files::read::layout::{Kinds, Layout};
use crate::files::table::Kind;
use crate::support::pipeline::LARGEST_BATCH;
use crate::support::progress::{Cancelled, Progress};

/// The inputs that stay open until their turn. Beyond them, only small texts do, which hold no file.
const MOST_OPEN: usize = 64;
const MOST_BYTES_OF_SMALL_TEXTS: u64 = 32 << 20;

/// The names of the columns that an input's puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roles {
    /// The puzzle's column, unless the puzzle is inside another column or has a column for each cell.
    pub puzzle: Option<String>,
    /// The same for the supplied solution.
    pub solution: Option<String>,
    /// Every column that holds the puzzle, its rules or its solution, or is empty so far and may yet hold them.
    pub in_use: Vec<String>,
    /// Whether there is no sign of any other grid, such as a solution.
    pub has_only_puzzles: bool,
    /// The board of most of the first puzzles.
    pub shape: Shape,
}

impl Reader {
    /// The roles in each source. This reads the start of each, and fails if its layout can't be told.
    pub fn roles(&mut self) -> Result<Vec<Roles>, FileError> {
        let of_layout = |layout: Arc<Layout>| {
            let name = |column: usize| layout.columns[column].name.clone();
            let own = |span: &std::ops::Range<usize>| {
                layout.is_own_column(span).then(|| name(span.start))
            };
            let (puzzle, solution) = (own(&layout.puzzle), layout.solution.as_ref().and_then(own));
            let in_use = layout.columns_in_use().into_iter().map(name).collect();
            let has_only_puzzles = layout.solution.is_none()
                && layout.other_grids.len() <= 1
                && !layout.is_in_text
                && layout.left_behind.is_empty();
            Roles { puzzle, solution, in_use, has_only_puzzles, shape: layout.notation.shape }
        };
        Ok(self.layouts()?.into_iter().map(of_layout).collect())
    }

    /// Whether an input's columns or the options may give a puzzle a variant, or other boxes than the usual ones.
    ///
    /// It does not wait for a pipe that starts with plain puzzles, nor for a pipe that is not the first
    /// input. A file that can't be read is left to fail in its turn.
    pub fn has_variants(&mut self) -> Result<bool, FileError> {
        let mut has_variants = self.options.has_variant();
        for index in 0..self.queue.len() {
            if has_variants
                || (index > 0 && self.queue[index].source.as_ref().is_some_and(|it| it.may_pause()))
            {
                continue;
            }
            match self.look_at(index, |layout| layout.starts_plain) {
                Ok(layout) => has_variants = layout.has_variants(),
                Err(_) if self.queue[index].source.is_some() => self.queue[index].input = None,
                Err(error) => return Err(error),
            }
        }
        Ok(has_variants)
    }

    /// The layout of every input, before any is read.
    pub(crate) fn layouts(&mut self) -> Result<Vec<Arc<Layout>>, FileError> {
        (0..self.queue.len()).map(|index| self.look_at(index, |_| false)).collect()
    }

    /// The same with every column of each input, for a run that writes them again. A key may first appear
    /// in the last record, and with `needs_types` so may a real among integers. So such a file is read through.
    pub(crate) fn survey(
        &mut self,
        needs_types: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<Arc<Layout>>, Error> {
        let mut layouts = self.layouts()?;
        for (queued, layout) in
            self.queue.iter_mut().zip(&mut layouts).filter(|_| self.window.is_none())
        {
            let has_numbers =
                layout.is_plain_text() && layout.columns.iter().any(|it| it.kind != Kind::Text);
            let may_change = (layout.has_keys() || (needs_types && has_numbers))
                && queued.input.as_ref().is_none_or(|input| !input.is_all_sampled);
            if let Some(source) =
                queued.source.as_ref().filter(|_| may_change).and_then(|it| it.try_clone())
            {
                *layout = read_through(Input::open(source, &self.options, false)?, progress)?;
                queued.surveyed = Some(Arc::clone(layout));
            }
        }
        Ok(layouts)
    }

    pub(super) fn look_at(
        &mut self,
        index: usize,
        is_enough: fn(&Layout) -> bool,
    ) -> Result<Arc<Layout>, FileError> {
        let are_small = self.total_bytes.is_some_and(|bytes| bytes <= MOST_BYTES_OF_SMALL_TEXTS);
        let queued: &mut Queued = &mut self.queue[index];
        let input = queued.open(&self.options, self.is_checked)?;
        let layout = input.wait_for_layout(is_enough)?;
        if index >= MOST_OPEN && !(are_small && input.is_all_sampled) && queued.source.is_some() {
            queued.input = None;
        }
        Ok(layout)
    }
}

/// The layout with the columns and the types of the whole input.
fn read_through(mut input: Input, progress: &dyn Progress) -> Result<Arc<Layout>, Error> {
    let (first, mut kinds) = (input.wait_for_layout(|_| false)?, Vec::new());
    let mut keys = Vec::from_iter(first.own_columns().map(|(_, column)| column.name.clone()));
    let (known, mut pieces) = (first.columns.len(), Vec::new());
    loop {
        Cancelled::check(progress)?;
        let mut piece = Piece::default();
        let has_more = input.fill(&mut piece, LARGEST_BATCH)?.is_some();
        pieces.push(piece);
        if has_more && pieces.len() < rayon::current_num_threads() {
            continue;
        }
        let of_piece = |mut piece: Piece| {
            piece.split().map_err(|fault| fault.in_file(&first.file))?;
            let records = first.nested.add_to(piece.records);
            let layout = first.with_keys(&records.keys);
            Ok((layout.kinds_in(&records), layout))
        };
        for (found, layout) in
            pieces.par_drain(..).map(of_piece).collect::<Result<Vec<_>, FileError>>()?
        {
            // Each piece has put its new keys in an order of its own.
            let mut place_of = |column: usize| {
                let Some(name) =
                    layout.columns[known..].get(column.wrapping_sub(known)).map(|it| &it.name)
                else {
                    return column;
                };
                keys.extend((!keys.contains(name)).then(|| name.clone()));
                first.nested.paths.len()
                    + keys.iter().position(|key| key == name).unwrap_or_default()
            };
            Kinds::merge(
                &mut kinds,
                found.into_iter().enumerate().map(|(column, it)| (place_of(column), it)),
            );
        }
        if !has_more {
            let mut layout = first.with_keys(&keys);
            Arc::make_mut(&mut layout).set_kinds(&kinds);
            return Ok(layout);
        }
    }
}
