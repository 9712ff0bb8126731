//! The labelling loop: rows in, the engine's results as columns out, and a tally of them.

use std::ops::Range;
use std::sync::PoisonError;
use std::time::Instant;

use super::Labeller;
use super::lessons::Teaching;
use super::listing::Listing;
use super::marked::Marker;
use super::marks::BatchMarker;
use super::notes::Notes;
use crate::board::Grids;
use crate::engine::{Job, Verdicts};
use crate::files::error::{Error, FileError};
use crate::files::output_columns::{OutputColumns, Usual, check_one_form, layouts_to_copy};
use crate::files::read::{Answers, Batch, Reader, Row};
use crate::files::report::{Comparison, Inputs, Summary, Tally};
use crate::files::table::{Facts, Selection, Table};
use crate::files::write::{Encoded, Format};
use crate::support::note::{Note, NoteKind};
use crate::support::pipeline::LARGEST_BATCH;
use crate::support::progress::{Cancelled, Progress, Warning};

/// A run of a labeller on one reader.
pub struct Run<'a> {
    labeller: &'a Labeller,
    job: Option<Job>,
    pub columns: OutputColumns,
    computed: Selection,
    /// The columns that make the groups of a comparison, if there is one.
    groups: Option<OutputColumns>,
    /// The names of the columns of answers.
    answers: Vec<String>,
    /// Whether its usual columns are the input's, as in a file of prompts.
    copies_rows: bool,
}

/// The most files whose puzzles go to the engine together.
const LARGEST_GROUP: usize = 256;

/// A trace is some 30 times as long as a row of `grade`, and one by the rules can be far longer still.
const MOST_TRACED: usize = 256;
const MOST_TRACED_BY_RULES: usize = 16;

/// About the most solutions that a batch may list.
const MOST_LISTED: u64 = 1 << 17;

/// What a group of batches is worked in.
#[derive(Default)]
struct State {
    /// The verdicts and the output of each batch.
    results: Vec<(Verdicts, Encoded)>,
    /// The rows that have no prompt, which the sink tells of in order.
    left_out: Vec<Warning>,
    comparison: Comparison,
    notes: Notes,
    tally: Tally,
}

impl<'a> Run<'a> {
    /// `format` is that of the file to which the rows go, if they go to one.
    pub fn new(
        labeller: &'a Labeller,
        reader: &mut Reader,
        surveys: bool,
        format: Option<Format>,
        progress: &dyn Progress,
    ) -> Result<Run<'a>, Error> {
        let (choice, verbs) = (&labeller.choice, labeller.verbs());
        let layouts = if surveys { layouts_to_copy(reader, format, progress)? } else { Vec::new() };
        let has_variants = match surveys {
            true => layouts.iter().any(|layout| layout.has_variants()),
            false => choice.named.is_empty() && reader.has_variants()?,
        };
        let groups = (!labeller.groups.named.is_empty()).then(|| {
            labeller.groups.resolve(
                &verbs,
                Usual::Computed(Selection::usual(&[], 1, false)),
                layouts.clone(),
            )
        });
        let is_json = matches!(format, Some(Format::Json | Format::JsonLines));
        let copies_rows = labeller.writes_prompts() && format.is_some();
        let columns = match &labeller.teaching {
            Some(Teaching::Prompts(prompts)) if copies_rows => {
                check_one_form(&layouts)?;
                let own = &["prompt", "messages"][..1 + usize::from(prompts.has_messages)];
                choice.with_own(own).resolve(&verbs, Usual::Inputs, layouts)?
            }
            Some(Teaching::Traces(_)) => {
                let usual = Selection::usual(&verbs, 1, has_variants || is_json);
                choice
                    .resolve(&verbs, Usual::Computed(usual), layouts)?
                    .with_optional(&["variant", "rating", "note"])
            }
            _ => choice.resolve(
                &verbs,
                Usual::Computed(Selection::usual(&verbs, reader.names().len(), has_variants)),
                layouts,
            )?,
        };
        let (groups, answers) = (groups.transpose()?, reader.answer_columns().to_vec());
        groups.iter().chain([&columns]).for_each(|it| it.ask_of(reader));
        let (job, computed) = (labeller.needed_job(), columns.computed());
        let run = Run { labeller, job, computed, columns, groups, answers, copies_rows };
        run.with_answers(|answers| answers.pair_with(reader))?;
        Ok(run)
    }

    /// Calls `work` on the answers, if they stand apart from the puzzles.
    fn with_answers<T>(
        &self,
        work: impl FnOnce(&mut Answers) -> Result<T, FileError>,
    ) -> Result<Option<T>, Error> {
        let answers = self.labeller.answers.as_ref();
        Ok(answers
            .map(|it| work(&mut it.lock().unwrap_or_else(PoisonError::into_inner)))
            .transpose()?)
    }

    pub fn stream<E: From<Error> + Send>(
        &self,
        reader: Reader,
        output: &Encoded,
        progress: &dyn Progress,
        mut sink: impl FnMut(&Encoded) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        let (start, files) = (Instant::now(), reader.names().to_vec());
        // Answers that stand apart are taken in order, so their rows are labelled in the sink.
        let waits_for_turn = self.labeller.answers.is_some();
        let reader = if self.labeller.rates() || waits_for_turn {
            reader.for_parallel_work()
        } else {
            reader
        };
        let tracing = self.labeller.teaching.as_ref().and_then(Teaching::tracing);
        let most_rows = match (self.job.filter(|job| job.lists), tracing) {
            (Some(job), _) => Some((MOST_LISTED / job.count_limit().max(1)) as usize),
            (_, Some(tracing)) => {
                Some(if tracing.rates() { MOST_TRACED_BY_RULES } else { MOST_TRACED })
            }
            _ => Some(LARGEST_BATCH / self.labeller.samples).filter(|_| self.labeller.samples > 1),
        };
        let reader = most_rows.into_iter().fold(reader, Reader::largest_batch);
        let mut inputs = Inputs::default();
        let states = reader.stream_groups(
            if most_rows.is_some() { 1 } else { LARGEST_GROUP },
            progress,
            State::default,
            |batches, state, progress| {
                state.results.resize_with(batches.len(), || (Verdicts::default(), output.clone()));
                self.run_job(batches, state, progress)?;
                let mut ready = batches.iter().enumerate().filter(|_| !waits_for_turn);
                Ok(ready
                    .try_for_each(|(place, batch)| self.label(batch, place, state, progress))?)
            },
            |batch, place, state| {
                inputs.add(batch);
                if waits_for_turn {
                    self.label(batch, place, state, progress)?;
                }
                state.left_out.drain(..).for_each(|warning| progress.warn(&warning));
                sink(&state.results[place].1)
            },
        )?;
        inputs.pairing =
            self.with_answers(|answers| answers.finish().map(|()| answers.pairing()))?;
        let (tallies, comparisons): (Vec<_>, Vec<_>) =
            states.into_iter().map(|it| (it.tally, it.comparison)).unzip();
        let tally = tallies.into_iter().reduce(Tally::merge).unwrap_or_default();
        let mut summary =
            Summary::of_run(files, self.job, &self.labeller.engine, tally, start.elapsed());
        summary.inputs = inputs;
        comparisons.into_iter().for_each(|it| summary.comparison.merge(it));
        Ok(summary)
    }

    /// Gives each batch its verdicts. All the batches of one board go to the engine together.
    fn run_job(
        &self,
        batches: &[Batch],
        state: &mut State,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let (Some(job), engine) = (self.job, self.labeller.engine) else { return Ok(()) };
        let shape_at = |place: usize| batches[place].puzzles().shape();
        let mut places = Vec::from_iter(0..batches.len());
        places.sort_by_key(|&place| (shape_at(place).box_rows(), shape_at(place).box_columns()));
        for places in places.chunk_by(|&a, &b| shape_at(a) == shape_at(b)) {
            self.check_board(&batches[places[0]])?;
            if let &[place] = places {
                engine.run_into(
                    job,
                    batches[place].puzzles(),
                    &mut state.results[place].0,
                    progress,
                )?;
                continue;
            }
            let (mut puzzles, mut verdicts, mut first) =
                (Grids::new(shape_at(places[0])), Verdicts::default(), 0);
            let each = places.iter().map(|&place| batches[place].puzzles());
            each.for_each(|own| puzzles.extend_from(own, 0..own.len()));
            engine.run_into(job, &puzzles, &mut verdicts, progress)?;
            for &place in places {
                let positions = first..first + batches[place].puzzles().len();
                first = positions.end;
                state.results[place].0.reset(puzzles.shape());
                state.results[place].0.extend_from(&verdicts, positions);
            }
        }
        Ok(())
    }

    /// Fails if the columns can't hold the batch's board.
    fn check_board(&self, batch: &Batch) -> Result<(), FileError> {
        let shape = batch.puzzles().shape();
        let has_variant = !self.labeller.choice.named.is_empty()
            || self.computed.position("variant").is_some()
            || self.columns.states_variant();
        let needs_variant = |row: &Row| {
            row.position().is_ok_and(|at| {
                shape.variant().is_some() || batch.puzzles().rules_at(at).variant.is_some()
            })
        };
        let is_plain = shape.variant().is_none() && batch.puzzles().are_classic();
        if let Some(row) =
            batch.rows().take_while(|_| !has_variant && !is_plain).find(needs_variant)
        {
            return Err(row.error("a variant first appears here, after the columns were chosen; add the column `variant` to them"));
        }
        self.computed
            .check_board(shape)
            .map_err(|error| FileError::invalid(batch.file(), None, error))
    }

    /// Makes the output of the batch at a place in its group, from its verdicts.
    fn label(
        &self,
        batch: &Batch,
        place: usize,
        state: &mut State,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        self.check_board(batch)?;
        let State { results, notes, tally, left_out, comparison } = state;
        let (puzzles, (verdicts, output)) = (batch.puzzles(), &mut results[place]);
        let mut lessons = Vec::new();
        match (&self.labeller.teaching, self.labeller.job) {
            (Some(teaching), _) => {
                (lessons, notes.by_row) =
                    teaching.lessons(batch, verdicts, &self.labeller.engine, progress)?
            }
            (None, Some(_)) => {
                notes.of_puzzles(batch, self.job, self.job.map(|_| &*verdicts), tally)
            }
            (None, None) => self.mark(batch, verdicts, notes, progress)?,
        }
        let verdicts = self.job.map(|_| &*verdicts);
        let of_batch = Facts {
            verdicts,
            answers: (&self.answers, self.labeller.samples),
            lessons: &lessons,
            marks: &notes.marks,
            scores: &notes.scores,
            notes: &notes.by_row,
            advice: self.labeller.advice,
            ..Facts::new(batch.file(), &batch.lines, &batch.positions, puzzles)
        };
        let answers_per_row = self.answers.len().max(1) * self.labeller.samples;
        let listing = match verdicts.filter(|_| self.job.is_some_and(|job| job.lists)) {
            Some(verdicts) => Some(Listing::of_solutions(&of_batch, verdicts)),
            None if answers_per_row > 1 => Some(Listing::repeating(&of_batch, answers_per_row)),
            None if self.copies_rows && notes.by_row.iter().any(Option::is_some) => {
                let noted = || batch.rows().zip(&notes.by_row);
                left_out
                    .extend(noted().filter_map(|(row, note)| Some(row.left_out(note.clone()?))));
                let kept = noted().enumerate().filter(|(_, (_, note))| note.is_none());
                Some(Listing::of_rows(&of_batch, kept.map(|(row, _)| row).collect()))
            }
            None => None,
        };
        let listed = listing.as_ref().map(|listing| listing.facts(&of_batch));
        let facts = listed.as_ref().unwrap_or(&of_batch);
        let counted = if answers_per_row > 1 { facts } else { &of_batch };
        tally.count(counted, batch.input);
        let is_too_long =
            |note: &&Note| matches!(note.kind(), NoteKind::TooLong | NoteKind::OutOfSteps);
        tally.count_left_out(match self.labeller.teaching {
            Some(Teaching::Traces(_)) => notes.by_row.iter().flatten().filter(is_too_long).count(),
            _ => of_batch.numbers.len().saturating_sub(facts.numbers.len()),
        } as u64);
        if self.labeller.is_detailed {
            tally.describe(counted);
        }

        if self.computed.position("puzzle").is_some() {
            OutputColumns::check_format(batch, output.format)?;
        }
        let fill = |columns: &OutputColumns, places: Range<usize>, table: &mut Table| {
            columns.compute(&facts.part(places.clone()), &mut table.columns);
            let row = |place| batch.row(listing.as_ref().map_or(place, |it| it.rows[place]));
            columns.copy((batch, places.map(row)), &mut table.columns)
        };
        if let Some(groups) = &self.groups {
            let mut table = Table::new(groups.headings());
            fill(groups, facts.range.clone(), &mut table)?;
            comparison.add(facts, &table.headings, &table.columns);
        }
        Ok(output.fill_and_encode(facts.numbers.len(), |places, table| {
            fill(&self.columns, places, table)
        })?)
    }

    fn mark(
        &self,
        batch: &Batch,
        verdicts: &Verdicts,
        notes: &mut Notes,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let Labeller { engine, extracts, samples, .. } = *self.labeller;
        let verdicts = self.computed.needs_score().then_some(verdicts);
        let marker =
            BatchMarker { marker: Marker::new(engine, progress), extracts, samples, verdicts };
        if self.with_answers(|answers| marker.mark_apart(batch, answers, notes))?.is_none() {
            marker.mark(batch, notes)?;
        }
        Ok(Cancelled::check(progress)?)
    }
}
