//! Checks the solutions that a rival has printed.

use std::iter::{Enumerate, Peekable};
use std::path::Path;

use sudokumill::{Batch, Engine, Error, Grid, InputOptions, Job, Reader, Row, Source, Status};

use super::command::first_line;
use crate::bench::Corpus;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answers {
    Right,
    /// There are no solutions to check. This says what the rival printed in their place.
    Unchecked(String),
}

/// Reads a rival's output, in any layout. An error says what is wrong, in words that follow its name.
///
/// The full grids in it must solve the corpus's puzzles in order. All else, such as a puzzle that is
/// echoed or a line of statistics, is passed over. A puzzle that is not unique may go unanswered.
pub fn check(output: &Path, corpus: &Corpus, engine: Engine) -> Result<Answers, String> {
    let mut unanswered =
        Unanswered { puzzles: corpus.iter().enumerate().peekable(), last: None, corpus, engine };
    let (mut solutions, mut checked) = (0, Ok(()));
    let take = |batch: &Batch, ()| {
        for solution in batch.rows().filter_map(solution_in) {
            solutions += 1;
            if checked.is_ok() {
                checked = unanswered.answer_next(&solution);
            }
        }
        Ok::<(), Error>(())
    };
    let options = InputOptions::default().shape(corpus.shape());
    let read = Reader::new([Source::file(output).named("its output")], options)
        .map_err(Error::from)
        .and_then(|reader| reader.allow_no_puzzles().map_batches(&(), |_, _| Ok(()), take));
    if solutions == 0 {
        return Ok(Answers::Unchecked(match first_line(output) {
            Some(line) => format!("no solution was found in its output, which starts {line}"),
            None => "it printed nothing".to_owned(),
        }));
    }
    checked?;
    read.map_err(|error| format!("printed what can't be read: {error}"))?;
    unanswered.finish().map(|()| Answers::Right)
}

fn solution_in(row: Row) -> Option<Grid> {
    let beside_puzzle = row.supplied_solution().and_then(Result::ok);
    beside_puzzle.or_else(|| row.puzzle().ok()).filter(Grid::is_full)
}

/// The puzzles of a corpus for which no solution has come yet.
struct Unanswered<'a, I: Iterator<Item = Grid>> {
    puzzles: Peekable<Enumerate<I>>,
    /// The last puzzle that was answered, and its solution.
    last: Option<(Grid, Grid)>,
    corpus: &'a Corpus,
    engine: Engine,
}

impl<I: Iterator<Item = Grid>> Unanswered<'_, I> {
    fn answer_next(&mut self, solution: &Grid) -> Result<(), String> {
        while let Some((position, puzzle)) = self.puzzles.next() {
            let Some(flaw) = solution.flaw_as_solution_of(&puzzle) else {
                self.last = Some((puzzle, solution.clone()));
                return Ok(());
            };
            if self.lacks_answer(&puzzle) {
                let place = self.place(position, &puzzle);
                return Err(match self.puzzles.peek() {
                    Some((_, next)) if solution.flaw_as_solution_of(next).is_none() => {
                        format!("gave no solution for {place}")
                    }
                    _ => format!("gave a wrong solution for {place}: {flaw}"),
                });
            }
        }
        Err(format!("gave a solution for which no puzzle is left: {solution}"))
    }

    fn finish(mut self) -> Result<(), String> {
        while let Some((position, puzzle)) = self.puzzles.next() {
            if self.lacks_answer(&puzzle) {
                return Err(format!("gave no solution for {}", self.place(position, &puzzle)));
            }
        }
        Ok(())
    }

    /// Whether a puzzle that got no solution needs one. Its own may have been taken for that of an
    /// earlier puzzle, which has several and was passed over.
    fn lacks_answer(&mut self, puzzle: &Grid) -> bool {
        if !self.is_unique(puzzle) {
            return false;
        }
        self.last.take().is_none_or(|(earlier, solution)| {
            solution.flaw_as_solution_of(puzzle).is_some() || self.is_unique(&earlier)
        })
    }

    fn is_unique(&self, puzzle: &Grid) -> bool {
        self.engine.run_one(Job::solve(), puzzle).status() == Status::Unique
    }

    fn place(&self, position: usize, puzzle: &Grid) -> String {
        format!("{}, line {} ({puzzle})", self.corpus.name, self.corpus.line(position))
    }
}
