//! The class of each row.

use super::{By, Curator};
use crate::board::equivalence::Fingerprint;
use crate::engine::{Job, Status, Verdicts};
use crate::files::error::Error;
use crate::files::input_columns::Kept;
use crate::files::read::{Batch, Reader, Row};
use crate::files::write::Encoded;
use crate::support::note::{Note, NoteKind};
use crate::support::progress::Progress;

/// A row's class, or why it is a bad row.
pub type Class = Result<Fingerprint, Note>;

/// Above 12x12, a grid with much symmetry may share its fingerprint with another class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inexact {
    Accept,
    Refuse,
}

impl Curator {
    /// Hands the fingerprint of each row's class to `sink`, in order. They suit
    /// [`Generator::exclude_classes`](crate::Generator::exclude_classes).
    pub fn fingerprints(
        &self,
        reader: Reader,
        progress: &dyn Progress,
        mut sink: impl FnMut(Fingerprint) + Send,
    ) -> Result<(), Error> {
        self.for_each_class(reader, Inexact::Accept, progress, |_, class| sink(class))
    }

    pub(super) fn for_each_class(
        &self,
        reader: Reader,
        inexact: Inexact,
        progress: &dyn Progress,
        mut sink: impl FnMut(Row, Fingerprint) + Send,
    ) -> Result<(), Error> {
        let take_classes = |batch: &Batch, classes: Vec<Class>| {
            for (row, class) in batch.rows().zip(classes) {
                match class {
                    Ok(class) => sink(row, class),
                    Err(note) => progress.warn(&row.left_out(note)),
                }
            }
            Ok(())
        };
        reader.map_batches(progress, |batch, _| self.classify(batch, inexact), take_classes)
    }

    /// Examines and encodes rows in parallel. `sink` then decides, in order, where each goes.
    pub(super) fn for_each_batch<T: Default + Send>(
        &self,
        reader: Reader,
        (kept, output): (&Kept, &Encoded),
        progress: &dyn Progress,
        examine: impl Fn(&Batch, &dyn Progress) -> Result<T, Error> + Sync,
        mut sink: impl FnMut(&Batch, T, &Encoded) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let work = |batch: &Batch, (found, output): &mut (T, Encoded), progress: &dyn Progress| {
            *found = examine(batch, progress)?;
            kept.fill(batch, &mut output.table.columns)?;
            output.encode();
            Ok(())
        };
        reader.stream(
            progress,
            || (T::default(), output.clone()),
            work,
            |batch, (found, output)| sink(batch, std::mem::take(found), output),
        )
    }

    pub(super) fn classify(&self, batch: &Batch, inexact: Inexact) -> Result<Vec<Class>, Error> {
        let verdicts =
            (self.by == By::Solution).then(|| self.engine.run(Job::solve(), batch.puzzles()));
        let check = |row: Row| match class_of(row, verdicts.as_ref()) {
            Ok(class) if inexact == Inexact::Refuse => {
                let exact = class.require_exact(batch.puzzles().shape());
                Ok(Ok(exact.map_err(|error| row.error(error))?))
            }
            class => Ok(class),
        };
        batch.rows().map(check).collect()
    }
}

/// The class of a row's puzzle or, given the batch's verdicts, of its solution.
fn class_of(row: Row, verdicts: Option<&Verdicts>) -> Class {
    let position = row.position().map_err(Note::clone)?;
    let grids = match verdicts.map(|verdicts| (verdicts.statuses()[position], verdicts.solutions()))
    {
        None => row.batch.puzzles(),
        Some((Status::Unique, solutions)) => solutions,
        Some((status, _)) => {
            return Err(Note::new(
                NoteKind::NotUnique,
                format!("the puzzle is {status} and not unique"),
            ));
        }
    };
    Ok(Fingerprint::of(&grids.grid(position)))
}
