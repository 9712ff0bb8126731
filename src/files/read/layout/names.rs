//! What the names of columns say.

use super::InputOptions;
use crate::files::error::Fault;
use crate::support::remedy::Remedy;

pub const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "quiz", "quizzes", "question", "problem", "sudoku", "board", "grid"];
pub const SOLUTION_NAMES: [&str; 3] = ["solution", "answer", "solved"];

/// How well a name fits: 2 if it is one of `known`, 1 if it contains one, else 0.
pub fn name_rank(name: &str, known: &[&str]) -> u8 {
    let name = name.to_lowercase();
    // A nested column is known by its own key.
    let key = name.rsplit('.').next().unwrap_or_default();
    let is_exactly = |word: &&str| key == *word || key.strip_suffix('s') == Some(word);
    if known.iter().any(is_exactly) {
        2
    } else {
        u8::from(known.iter().any(|word| name.contains(word)))
    }
}

/// The columns that the options name for the puzzle and the answers.
pub fn asked_columns(
    names: &[String],
    options: &InputOptions,
) -> Result<(Option<usize>, Option<usize>), Fault> {
    let find = |wanted: &Option<String>| {
        wanted.as_ref().map(|wanted| find_column(names, wanted)).transpose()
    };
    match (find(&options.column)?, find(&options.answers)?) {
        (None, Some(answers)) if name_rank(&names[answers], &PUZZLE_NAMES) == 2 => {
            Err(Fault::new("the column of answers has a name that is usual for the puzzles")
                .with_remedy(Remedy::NameColumn))
        }
        columns => Ok(columns),
    }
}

fn find_column(names: &[String], wanted: &str) -> Result<usize, Fault> {
    let by_number = wanted
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|&index| index < names.len());
    let by_name = || names.iter().position(|name| name == wanted);
    let by_any_case = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
    by_number.or_else(by_name).or_else(by_any_case).ok_or_else(|| {
        let all: Vec<String> = (0..names.len()).map(|column| label(names, column)).collect();
        Fault::new(format!("'{wanted}' is not one of its columns, which are {}", all.join(", ")))
    })
}

/// A column as a message names it.
pub fn label(names: &[String], column: usize) -> String {
    match names[column].as_str() {
        "" => (column + 1).to_string(),
        name => format!("'{}'", name.escape_debug()),
    }
}
