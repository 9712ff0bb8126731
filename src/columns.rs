//! The columns that the verbs write, and what goes in each.

use anyhow::{Result, bail, ensure};

use crate::board::{Grid, Shape};
use crate::class::BoardTooLarge;
use crate::curate::Mark;
use crate::engine::Job;
use crate::io::write::Values;
use crate::io::{Heading, Kind};
use crate::named::named_enum;
use crate::verdict::{Status, Technique, Verdict};

named_enum! {
    pub enum Column {
        File,
        Line,
        Id,
        Puzzle,
        Status,
        Solution,
        Solutions,
        Clues,
        Difficulty,
        Hardest,
        Techniques,
        Bingos,
        Effort,
        Verdict,
        Note,
        Canonical,
        Nanos,
    }
}

/// All that is known of one row. What is not known is written as empty.
#[derive(Clone, Copy, Default)]
pub struct Facts<'a> {
    pub file: &'a str,
    pub line: u64,
    pub id: &'a str,
    pub puzzle: Option<&'a Grid>,
    pub verdict: Option<&'a Verdict>,
    pub mark: Option<Mark>,
    pub note: &'a str,
    pub nanos: Option<f32>,
}

impl Facts<'_> {
    /// A row that has a puzzle but no verdict has no status either.
    pub fn status(&self) -> Option<Status> {
        if self.puzzle.is_none() {
            Some(Status::Malformed)
        } else {
            self.verdict.map(Verdict::status)
        }
    }
}

impl Column {
    /// The usual columns of `grade`.
    pub const OF_GRADE: [Column; 11] = {
        use Column::*;
        [
            Line, Puzzle, Status, Solution, Clues, Difficulty, Hardest, Techniques, Bingos, Effort,
            Note,
        ]
    };

    /// The columns of `grade` that come on request.
    pub const GRADE_EXTRAS: [Column; 3] = [Column::File, Column::Canonical, Column::Nanos];

    /// The same for `solve`.
    pub const SOLVE_EXTRAS: [Column; 4] =
        [Column::File, Column::Clues, Column::Canonical, Column::Nanos];

    /// The usual columns of `solve`.
    pub fn of_solve(is_counting: bool) -> Vec<Column> {
        use Column::*;
        let counted = is_counting.then_some(Solutions);
        [Line, Puzzle, Status, Solution].into_iter().chain(counted).chain([Note]).collect()
    }

    /// The columns that were asked for, or else the usual ones for so many inputs.
    pub fn choose(
        asked: &[String],
        usual: &[Column],
        extra: &[Column],
        inputs: usize,
    ) -> Result<Vec<Column>> {
        if asked.is_empty() {
            return Ok((inputs > 1)
                .then_some(Column::File)
                .into_iter()
                .chain(usual.iter().copied())
                .collect());
        }
        let known = || usual.iter().chain(extra).copied();
        let mut columns = Vec::new();
        for name in asked {
            let Some(column) =
                known().find(|column| column.name().eq_ignore_ascii_case(name.trim()))
            else {
                bail!(
                    "--columns: '{name}' is not one of {}",
                    known().map(Column::name).collect::<Vec<_>>().join(", ")
                );
            };
            ensure!(!columns.contains(&column), "--columns: '{name}' is given twice");
            columns.push(column);
        }
        Ok(columns)
    }

    /// Fails if a board is too large for one of the columns.
    pub fn check_board(columns: &[Column], shape: Shape) -> Result<(), BoardTooLarge> {
        if columns.contains(&Column::Canonical) { BoardTooLarge::check(shape) } else { Ok(()) }
    }

    pub fn headings(columns: &[Column]) -> Vec<Heading> {
        columns.iter().map(|column| column.heading()).collect()
    }

    fn heading(self) -> Heading {
        use Column::*;
        let is_integer = matches!(self, Line | Solutions | Clues | Bingos | Effort | Nanos);
        Heading::new(self.name(), if is_integer { Kind::Integer } else { Kind::Text })
    }

    /// The least that the engine must do for some columns. `solve` is the job that finds solutions.
    pub fn job(columns: &[Column], solve: Job) -> Option<Job> {
        use Column::*;
        let needs = |some: &[Column]| columns.iter().any(|column| some.contains(column));
        if needs(&[Difficulty, Hardest, Techniques, Bingos]) {
            Some(Job::Grade)
        } else if needs(&[Effort]) {
            Some(Job::Climb)
        } else {
            needs(&[Status, Solution, Solutions, Nanos]).then_some(solve)
        }
    }

    /// Inlined into a loop over columns, it would work out every column for every row.
    #[inline(never)]
    pub fn write(self, facts: &Facts, rows: &mut impl Values) {
        if self.try_write(facts, rows).is_none() {
            rows.empty();
        }
    }

    #[inline]
    fn try_write(self, facts: &Facts, rows: &mut impl Values) -> Option<()> {
        let grade = || facts.verdict?.grade();
        match self {
            Column::File => rows.text(facts.file.as_bytes()),
            Column::Line => rows.integer(facts.line),
            Column::Id => rows.text(facts.id.as_bytes()),
            Column::Puzzle => rows.grid(facts.puzzle?),
            Column::Status => rows.name(facts.status()?.name()),
            Column::Solution => rows.grid(facts.verdict?.solution()?),
            Column::Solutions => rows.integer(facts.verdict?.count()?),
            Column::Clues => rows.integer(facts.puzzle?.clue_count() as u64),
            Column::Difficulty => rows.name(grade()?.difficulty().name()),
            Column::Hardest => rows.name(grade()?.hardest()?.name()),
            Column::Techniques => rows.names(
                grade()
                    .filter(|grade| grade.hardest().is_some())?
                    .techniques()
                    .map(Technique::name),
            ),
            Column::Bingos => rows.integer(grade()?.bingos()?.into()),
            Column::Effort => rows.integer(facts.verdict?.climb?.effort.into()),
            Column::Verdict => rows.name(facts.mark?.name()),
            Column::Note => rows.text(Some(facts.note.as_bytes()).filter(|note| !note.is_empty())?),
            Column::Canonical => rows.grid(&facts.puzzle?.canonical().ok()?),
            Column::Nanos => rows.integer(facts.nanos?.round() as u64),
        }
        Some(())
    }
}
