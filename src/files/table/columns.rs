//! Every output column. To add one, add an entry to [`COLUMNS`].

use std::io::Write;

use super::fill::{fill_puzzles, fill_solutions, fill_texts, fill_variants, write_names};
use super::{Facts, Heading, Kind, RowFacts, Values, Verb};
use crate::board::equivalence::BoardTooLarge;
use crate::board::{Grid, Notation, Shape};
use crate::engine::Verdicts;
use crate::files::notations::link_to;
use crate::rating::Rule;
use crate::solver::grading::Technique;

impl Verb {
    /// The names of the computed columns that it writes by default, and of those that come on request.
    pub fn columns(self) -> [Vec<&'static str>; 2] {
        let verbs = [self];
        let names = |are_usual| {
            let offered =
                Column::offered_by(&verbs).filter(|it| it.usual.contains(&self) == are_usual);
            offered.map(|column| column.name).collect()
        };
        [names(true), names(false)]
    }
}

/// The work that a column needs. Work that none of a run's columns needs is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Search,
    Effort,
    Grade,
    Rating,
    Minimal,
    Backdoor,
    Guesses,
    /// A search, and the answer compared with the solution.
    Score,
    /// All of the run's own job.
    WholeJob,
    /// Whatever can give a row a note.
    Notes,
    /// A board that has a canonical form.
    SmallBoard,
}

/// A column's type, and what fills it for a batch.
#[derive(Clone, Copy, Debug)]
enum Fill {
    Values(Kind, fn(&Facts, &mut Values)),
    Grids(fn(&Facts, &mut Values)),
}

/// The [`Fill`] of a function from a row to its value. With `None` or no text, the value is missing.
/// It is a macro so that the function is inlined into the loop over the rows.
macro_rules! fill {
    (integer, $value:expr) => {
        Fill::Values(Kind::Integer, |facts, values| values.set_integers(facts.rows().map($value)))
    };
    (decimal $places:literal, $value:expr) => {
        Fill::Values(Kind::Real, |facts, values| {
            values.set_decimals($places, facts.rows().map($value))
        })
    };
    (name, $value:expr) => {
        Fill::Values(Kind::Text, |facts, values| values.set_names(facts.rows().map($value)))
    };
    (grid, $value:expr) => {
        Fill::Grids(|facts, values| {
            values.set_grids(facts.puzzles.shape(), facts.rows().map($value))
        })
    };
    (lesson $kind:expr, $part:ident) => {
        Fill::Values($kind, |facts, values| {
            fill_texts(facts, values, |row, text| {
                text.extend_from_slice(row.lesson().map_or(&[], |it| it.$part.as_bytes()))
            })
        })
    };
    (text, $write:expr) => {
        Fill::Values(Kind::Text, |facts, values| fill_texts(facts, values, $write))
    };
}

#[derive(Debug)]
pub struct Column {
    pub name: &'static str,
    /// The verbs that write it by default, and those that write it on request.
    pub usual: &'static [Verb],
    pub on_request: &'static [Verb],
    pub needs: Needs,
    fill: Fill,
}

use Verb::{
    Augment, Chat, Check, CheckSamples, CheckSeveral, Count, Curate, Explain, ExplainRated,
    Generate, GenerateCounted, GenerateRated, Grade, Prompt, Rate, Solve,
};

const READERS: &[Verb] = &[Solve, Count, Grade, Rate, Check];

const GRADERS: &[Verb] = &[Grade, Generate];
/// The verbs whose rows come from an input.
const WITH_INPUT: &[Verb] = &[Solve, Count, Grade, Rate, Check, Curate, Augment, Explain, Prompt];
const ANY: &[Verb] =
    &[Solve, Count, Grade, Rate, Check, Curate, Augment, Explain, Prompt, Generate];

/// A verb's usual columns come in this order.
pub static COLUMNS: &[Column] = &[
    Column {
        name: "file",
        usual: &[],
        on_request: WITH_INPUT,
        needs: Needs::Nothing,
        fill: fill!(text, |row, text| text.extend_from_slice(row.origin().as_bytes())),
    },
    Column {
        name: "line",
        usual: READERS,
        on_request: WITH_INPUT,
        needs: Needs::Nothing,
        fill: fill!(integer, |row| Some(row.number())),
    },
    Column {
        name: "copy",
        usual: &[],
        on_request: &[Augment],
        needs: Needs::Nothing,
        fill: fill!(integer, RowFacts::copy),
    },
    Column {
        name: "id",
        usual: &[Generate],
        on_request: &[],
        needs: Needs::Nothing,
        fill: fill!(text, |row, text| _ = write!(text, "{}-{}", row.origin(), row.number())),
    },
    Column {
        name: "level",
        usual: &[],
        on_request: &[Generate],
        needs: Needs::Nothing,
        fill: fill!(text, |row, text| text.extend_from_slice(row.level().as_bytes())),
    },
    Column {
        name: "puzzle",
        usual: &[Solve, Count, Grade, Rate, Check, Explain, Prompt, Generate],
        on_request: ANY,
        needs: Needs::Nothing,
        fill: Fill::Grids(fill_puzzles),
    },
    Column {
        name: "variant",
        usual: &[],
        on_request: ANY,
        needs: Needs::Nothing,
        fill: Fill::Values(Kind::Text, fill_variants),
    },
    Column {
        name: "status",
        usual: &[Solve, Count, Grade, Rate, Explain, GenerateCounted],
        on_request: ANY,
        needs: Needs::Search,
        fill: fill!(name, |row| Some(row.status()?.name())),
    },
    Column {
        name: "solution",
        usual: &[Solve, Count, Grade, Explain, Generate],
        on_request: ANY,
        needs: Needs::Search,
        fill: Fill::Grids(fill_solutions),
    },
    Column {
        name: "solutions",
        usual: &[Count, GenerateCounted],
        on_request: &[],
        needs: Needs::Search,
        fill: fill!(integer, |row| row.result(Verdicts::count)),
    },
    Column {
        name: "clues",
        usual: GRADERS,
        on_request: ANY,
        needs: Needs::Nothing,
        fill: fill!(integer, |row| Some(row.clue_count()? as u64)),
    },
    Column {
        name: "difficulty",
        usual: GRADERS,
        on_request: ANY,
        needs: Needs::Grade,
        fill: fill!(name, |row| Some(row.grade()?.difficulty().name())),
    },
    Column {
        name: "hardest",
        usual: GRADERS,
        on_request: ANY,
        needs: Needs::Grade,
        fill: fill!(name, |row| Some(row.grade()?.hardest()?.name())),
    },
    Column {
        name: "techniques",
        usual: GRADERS,
        on_request: ANY,
        needs: Needs::Grade,
        fill: fill!(text, |row, text| {
            write_names(row.grade().map(|grade| grade.techniques().map(Technique::name)), text)
        }),
    },
    Column {
        name: "bingos",
        usual: GRADERS,
        on_request: ANY,
        needs: Needs::Grade,
        fill: fill!(integer, |row| Some(row.grade()?.bingos()?.into())),
    },
    Column {
        name: "effort",
        usual: GRADERS,
        on_request: ANY,
        needs: Needs::Effort,
        fill: fill!(integer, |row| Some(row.result(Verdicts::climb)?.effort.into())),
    },
    Column {
        name: "rating",
        usual: &[Rate, ExplainRated, GenerateRated],
        on_request: ANY,
        needs: Needs::Rating,
        fill: fill!(decimal 1, |row| Some(row.rated()?.rating().to_f64())),
    },
    Column {
        name: "pearl",
        usual: &[Rate],
        on_request: ANY,
        needs: Needs::Rating,
        fill: fill!(decimal 1, |row| Some(row.rated()?.pearl().to_f64())),
    },
    Column {
        name: "diamond",
        usual: &[Rate],
        on_request: ANY,
        needs: Needs::Rating,
        fill: fill!(decimal 1, |row| Some(row.rated()?.diamond().to_f64())),
    },
    Column {
        name: "rule",
        usual: &[Rate, GenerateRated],
        on_request: ANY,
        needs: Needs::Rating,
        fill: fill!(name, |row| Some(row.rated()?.rule().name())),
    },
    Column {
        name: "rules",
        usual: &[Rate],
        on_request: ANY,
        needs: Needs::Rating,
        fill: fill!(text, |row, text| {
            write_names(row.rated().map(|rated| rated.rules().map(Rule::name)), text)
        }),
    },
    Column {
        name: "steps",
        usual: &[Explain],
        on_request: &[],
        needs: Needs::Nothing,
        fill: fill!(lesson Kind::Json, steps),
    },
    Column {
        name: "prompt",
        usual: &[Prompt],
        on_request: &[],
        needs: Needs::Nothing,
        fill: fill!(lesson Kind::Text, prompt),
    },
    Column {
        name: "messages",
        usual: &[Chat],
        on_request: &[],
        needs: Needs::Nothing,
        fill: fill!(lesson Kind::Json, messages),
    },
    Column {
        name: "answers",
        usual: &[CheckSeveral],
        on_request: &[],
        needs: Needs::Nothing,
        fill: fill!(text, |row, text| text.extend_from_slice(row.answers_name().as_bytes())),
    },
    Column {
        name: "sample",
        usual: &[CheckSamples],
        on_request: &[],
        needs: Needs::Nothing,
        fill: fill!(integer, |row| Some(row.sample())),
    },
    Column {
        name: "verdict",
        usual: &[Check],
        on_request: &[],
        needs: Needs::Nothing,
        fill: fill!(name, |row| Some(row.mark()?.name())),
    },
    Column {
        name: "right_cells",
        usual: &[],
        on_request: &[Check],
        needs: Needs::Score,
        fill: fill!(integer, |row| Some(row.score()?.right.into())),
    },
    Column {
        name: "wrong_cells",
        usual: &[],
        on_request: &[Check],
        needs: Needs::Score,
        fill: fill!(integer, |row| Some(row.score()?.wrong.into())),
    },
    Column {
        name: "score",
        usual: &[],
        on_request: &[Check],
        needs: Needs::Score,
        fill: fill!(decimal 6, |row| Some(row.score()?.share)),
    },
    Column {
        name: "note",
        usual: &[Solve, Count, Grade, Rate, Check, Explain, Prompt],
        on_request: &[Curate],
        needs: Needs::Notes,
        fill: fill!(text, |row, text| {
            if let Some(note) = row.note() {
                text.extend_from_slice(note.as_bytes());
            }
        }),
    },
    Column {
        name: "canonical",
        usual: &[],
        on_request: ANY,
        needs: Needs::SmallBoard,
        fill: fill!(grid, |row| Some(
            row.puzzle().filter(Grid::is_classic)?.canonical().ok()?.numbers().to_vec()
        )),
    },
    Column {
        name: "link",
        usual: &[],
        on_request: ANY,
        needs: Needs::Nothing,
        fill: fill!(text, |row, text| text
            .extend(row.puzzle().as_ref().and_then(link_to).unwrap_or_default().bytes())),
    },
    Column {
        name: "minimal",
        usual: &[],
        on_request: ANY,
        needs: Needs::Minimal,
        fill: fill!(name, |row| Some(if row.result(Verdicts::is_minimal)? { "yes" } else { "no" })),
    },
    Column {
        name: "backdoor",
        usual: &[],
        on_request: ANY,
        needs: Needs::Backdoor,
        fill: fill!(integer, |row| Some(row.result(Verdicts::backdoor)?.into())),
    },
    Column {
        name: "guesses",
        usual: &[],
        on_request: ANY,
        needs: Needs::Guesses,
        fill: fill!(decimal 2, |row| Some((row.result(Verdicts::guesses)? * 100.0).round() / 100.0)),
    },
    Column {
        name: "nanos",
        usual: &[],
        on_request: WITH_INPUT,
        needs: Needs::WholeJob,
        fill: fill!(integer, |row| Some(row.nanos()?.round() as u64)),
    },
];

impl PartialEq for Column {
    fn eq(&self, other: &Column) -> bool {
        self.name == other.name
    }
}

impl Column {
    /// The column that some verbs can write under a name that a user gave.
    pub fn offered(name: &str, verbs: &[Verb]) -> Option<&'static Column> {
        Column::offered_by(verbs).find(|column| column.name.eq_ignore_ascii_case(name.trim()))
    }

    pub fn named(name: &str) -> Option<&'static Column> {
        COLUMNS.iter().find(|column| column.name == name)
    }

    /// The columns that some verbs can write, with their usual ones first.
    pub fn offered_by(verbs: &[Verb]) -> impl Iterator<Item = &'static Column> + Clone {
        let is_offered = move |offers: &[Verb]| offers.iter().any(|verb| verbs.contains(verb));
        let usual = COLUMNS.iter().filter(move |column| is_offered(column.usual));
        let others = COLUMNS
            .iter()
            .filter(move |column| !is_offered(column.usual) && is_offered(column.on_request));
        usual.chain(others)
    }

    /// The names of the columns that hold grids, with the puzzle's first.
    pub fn names_of_grids() -> impl Iterator<Item = &'static str> {
        let holds_grids = |column: &&Column| matches!(column.fill, Fill::Grids(_));
        COLUMNS.iter().filter(holds_grids).map(|column| column.name)
    }

    /// Fails if the board is too large for this column.
    pub fn check_board(&self, shape: Shape) -> Result<(), BoardTooLarge> {
        if self.needs == Needs::SmallBoard { BoardTooLarge::check(shape) } else { Ok(()) }
    }

    pub fn heading(&self) -> Heading {
        match self.fill {
            Fill::Values(kind, _) => Heading { is_computed: true, ..Heading::new(self.name, kind) },
            Fill::Grids(_) => Heading::of_grids(self.name, Notation::CLASSIC),
        }
    }

    pub fn fill(&self, facts: &Facts, values: &mut Values) {
        let (Fill::Values(_, fill) | Fill::Grids(fill)) = self.fill;
        fill(facts, values)
    }
}
