//! What the names of columns say about their roles.

use crate::files::table::Heading;

pub const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "quiz", "quizzes", "question", "problem", "sudoku", "board", "grid"];
pub const SOLUTION_NAMES: [&str; 3] = ["solution", "answer", "solved"];

/// A longer text is a value, and is not searched for names.
const LONGEST_NAME: usize = 80;

/// The column that holds a puzzle's rules in our own notation.
pub const VARIANT: &str = "variant";
/// The column that holds a label for the region of each cell.
pub const REGIONS: &str = "regions";
/// The columns that give a puzzle further rules, without their hyphens and underscores.
const RULE_NAMES: [&str; 22] = [
    "constraints",
    "cages",
    "killercage",
    REGIONS,
    "jigsaw",
    "thermos",
    "thermometer",
    "arrows",
    "kropki",
    "kropkidot",
    "inequalities",
    "sandwich",
    "renban",
    "whisper",
    "littlekiller",
    "diagonal",
    "windoku",
    "antiknight",
    "antiking",
    "nonconsecutive",
    "visualelements",
    VARIANT,
];

/// How well a name fits: 2 if it is one of `known`, 1 if it contains one, else 0.
pub fn name_rank(name: &str, known: &[&str]) -> u8 {
    let has = |word: &&str| {
        name.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    if is_among(name, known) {
        2
    } else {
        u8::from(name.len() <= LONGEST_NAME && known.iter().any(has))
    }
}

/// A nested column is known by its own key, and a plural counts too.
fn is_among(name: &str, known: &[&str]) -> bool {
    let key = name.rsplit('.').next().unwrap_or_default();
    let singular = key.strip_suffix(['s', 'S']).unwrap_or(key);
    known.iter().any(|word| word.eq_ignore_ascii_case(key) || word.eq_ignore_ascii_case(singular))
}

/// Whether it is a usual name for the puzzle or for the solution.
pub fn has_role(name: &str) -> bool {
    is_among(name, &PUZZLE_NAMES) || is_among(name, &SOLUTION_NAMES)
}

/// Whether it has a usual name for the solution in it, as `solution_1` does.
pub fn is_solution_name(name: &str) -> bool {
    name_rank(name, &SOLUTION_NAMES) > 0
}

pub fn holds_rules(name: &str) -> bool {
    holds_terms(name) || is_among(&name.replace(['-', '_'], ""), &RULE_NAMES)
}

/// Whether it is `variant`, perhaps with the number that a repeated name is given.
pub fn holds_terms(name: &str) -> bool {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || "._".contains(it))
        .eq_ignore_ascii_case(VARIANT)
}

/// Whether a value says that a puzzle is a classic one.
pub fn says_no_rules(text: &str) -> bool {
    const NO_RULES: [&str; 12] =
        ["", "[]", "{}", "0", "false", "no", "none", "-", "classic", "standard", "normal", "9x9"];
    let (start, end) = text.split_at_checked(text.len().wrapping_sub(6)).unwrap_or((text, ""));
    let said = if end.eq_ignore_ascii_case("sudoku") { start } else { text }.trim_ascii();
    said.len() <= "standard".len() && NO_RULES.iter().any(|word| word.eq_ignore_ascii_case(said))
}

/// Whether it is the `kind` of an `.ipuz` file, and one below plain Sudoku.
pub fn is_ipuz_variant(text: &str) -> bool {
    text.contains("ipuz.org/sudoku/")
}

/// The columns whose names say that they identify a row, the likeliest to identify its puzzle first.
pub fn id_columns(columns: &[Heading]) -> impl Iterator<Item = usize> + use<> {
    const FIRST: [&str; 6] = ["custom_id", "puzzle_id", "id", "task_id", "question_id", "uid"];
    let place = |(column, heading): (usize, &Heading)| {
        let name = heading.name.to_lowercase();
        let is_other =
            ["key", "uuid", "sample_id", "example_id", "problem_id", "doc_id"].contains(&&*name);
        Some((FIRST.iter().position(|it| *it == name).or(is_other.then_some(FIRST.len()))?, column))
    };
    let mut found = Vec::from_iter(columns.iter().enumerate().filter_map(place));
    found.sort_unstable();
    found.into_iter().map(|(_, column)| column)
}
