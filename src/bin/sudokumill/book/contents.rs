//! From the rows of files to the entries of a book.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::json;
use sudokumill::{
    Alphabet, Difficulty, Engine, Grid, InputOptions, Job, Labeller, Progress, Reader, Source,
    Status, Table, TermView, Verb,
};

use super::{Entry, MOST_PUZZLES, printable};
use crate::words::count;

/// The columns that a book's texts and order come from. Each is the input's column of that name or, if
/// it has none, the one that `grade` writes.
pub struct Columns<'a> {
    /// Without it, the level is the input's column `level`, or else the difficulty that `grade` gives.
    pub level: Option<&'a str>,
    pub has_levels: bool,
    pub heading: Option<&'a str>,
    pub order: Order<'a>,
}

pub enum Order<'a> {
    AsInFile,
    /// By the level that is shown, and then by difficulty and effort.
    EasiestFirst,
    ByColumn(&'a str),
}

/// The rows that can be printed.
struct Rows {
    engine: Engine,
    /// The names of the input's columns.
    names: Vec<String>,
    rows: Vec<Row>,
}

struct Row {
    file: String,
    line: String,
    puzzle: Grid,
    solution: Grid,
    /// Its value in each of the input's columns.
    values: Vec<String>,
}

/// The entries for the rows that have a unique puzzle. `leave_out` hears of each other row, and why.
pub fn read_entries(
    reader: Reader,
    engine: Engine,
    columns: &Columns,
    progress: &dyn Progress,
    mut leave_out: impl FnMut(String) + Send,
) -> Result<Vec<Entry>> {
    let mut read = Rows { engine, names: Vec::new(), rows: Vec::new() };
    let own = ["file", "line", "puzzle", "variant", "status", "solution", "note"];
    let solver = Labeller::new(engine, Job::solve()).columns(own)?.keep(true).detailed(false);
    solver.for_each(reader, progress, |table| read.add(table, &mut leave_out))?;
    ensure!(!read.rows.is_empty(), "there is no puzzle with one solution to print");

    let blank = || vec![String::new(); read.rows.len()];
    let level =
        columns.level.or(read.has("level").then_some("level")).filter(|_| columns.has_levels);
    let levels = match level {
        _ if !columns.has_levels => blank(),
        Some(name) => read.texts(name)?,
        None => read.graded("difficulty")?,
    };
    let headings = columns.heading.map_or_else(|| Ok(blank()), |name| read.texts(name))?;
    let keys = match columns.order {
        Order::AsInFile => Vec::new(),
        Order::EasiestFirst => {
            let mut keys = vec![ranks(&read.graded("difficulty")?), ranks(&read.graded("effort")?)];
            if level.is_some() {
                let ratings = read.has("rating").then(|| read.column("rating")).transpose()?;
                let hardness = ratings.map_or_else(
                    || {
                        Vec::from_iter(
                            keys[0].iter().zip(&keys[1]).map(|(a, b)| a * MOST_PUZZLES + b),
                        )
                    },
                    |it| ranks(&it),
                );
                keys.insert(0, ranks_of_levels(&levels, &hardness));
            }
            keys
        }
        Order::ByColumn(name) => vec![ranks(&read.column(name)?)],
    };
    let entries = read.rows.into_iter().zip(levels).zip(headings).map(|((row, level), heading)| {
        Entry { puzzle: row.puzzle, solution: row.solution, level, heading }
    });
    let mut entries = Vec::from_iter(entries.enumerate());
    entries.sort_by_cached_key(|&(row, _)| Vec::from_iter(keys.iter().map(|ranks| ranks[row])));
    Ok(entries.into_iter().map(|(_, entry)| entry).collect())
}

impl Rows {
    fn add(&mut self, table: &Table, leave_out: &mut impl FnMut(String)) -> Result<()> {
        let kept =
            table.columns().filter_map(|(name, it)| Some((name.strip_prefix("input_")?, it)));
        let (names, kept): (Vec<_>, Vec<_>) = kept.map(|(name, it)| (name.to_owned(), it)).unzip();
        self.names = names;
        let column = |name| table.column(name).expect("it was asked for");
        for row in 0..table.len() {
            let text = |name| column(name).value(row).to_string();
            let grid = |name| Grid::parse_variant(&text(name), &text("variant")).ok();
            let (file, line) = (text("file"), text("line"));
            let mut leave_out = |why: &str| leave_out(format!("{file}, line {line}: {why}"));
            match (text("status").parse()?, grid("puzzle").zip(grid("solution"))) {
                (Status::Unique, Some((puzzle, solution))) => {
                    let values = kept.iter().map(|values| values.value(row).to_string()).collect();
                    self.rows.push(Row { file, line, puzzle, solution, values });
                }
                (Status::Multiple, _) => leave_out("it has more than one solution"),
                (Status::Unsolvable, _) => leave_out("it has no solution"),
                _ => leave_out(&text("note")),
            }
        }
        if self.rows.len() > MOST_PUZZLES {
            bail!("a book has at most {} puzzles; split the input", count(MOST_PUZZLES as u64));
        }
        Ok(())
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// A column's values, to be printed.
    fn texts(&self, name: &str) -> Result<Vec<String>> {
        let text = |(value, row): (String, &Row)| {
            printable(&value)
                .map_err(|why| anyhow!("{}, line {}: in `{name}`, {why}", row.file, row.line))
        };
        self.column(name)?.into_iter().zip(&self.rows).map(text).collect()
    }

    fn column(&self, name: &str) -> Result<Vec<String>> {
        if name.eq_ignore_ascii_case("variant") {
            return Ok(self.rows.iter().map(|row| kind_of(&row.puzzle)).collect());
        }
        match self.names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(column) => Ok(self.rows.iter().map(|row| row.values[column].clone()).collect()),
            None if name == "file" => Ok(self.rows.iter().map(|row| row.file.clone()).collect()),
            None if name == "line" => Ok(self.rows.iter().map(|row| row.line.clone()).collect()),
            None => self.graded(name),
        }
    }

    /// A column that `grade` writes.
    fn graded(&self, name: &str) -> Result<Vec<String>> {
        let known = Verb::Grade.columns().concat();
        if !known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            let own = if self.names.is_empty() { "none".to_owned() } else { self.names.join(", ") };
            bail!("'{name}' is not one of {}, or of the input's columns ({own})", known.join(", "));
        }
        let grader = Labeller::new(self.engine, Job::grade()).columns([name])?;
        let object = |row: &Row| {
            json!({"puzzle": row.puzzle, "variant": row.puzzle.variant_text()}).to_string()
        };
        let reader = Reader::new(
            [Source::objects(Vec::from_iter(self.rows.iter().map(object)))],
            InputOptions::default().alphabet(Alphabet::FromOne),
        )?;
        let mut values = Vec::new();
        grader.for_each(reader, &(), |table| {
            let column = table.columns().flat_map(|(_, values)| values.iter());
            values.extend(column.map(|value| value.to_string()));
            anyhow::Ok(())
        })?;
        Ok(values)
    }
}

/// Where each value stands when sorted: numbers by size, then difficulties from the easiest, then other
/// texts, then empty ones. Equal values have equal ranks.
fn ranks(values: &[String]) -> Vec<usize> {
    let key = |value: &str| {
        let value = value.trim().to_lowercase();
        match (as_number(&value), value.parse::<Difficulty>()) {
            (Some(number), _) => (0, number, String::new()),
            (_, Ok(difficulty)) => (1, f64::from(difficulty as u8), String::new()),
            _ => (if value.is_empty() { 3 } else { 2 }, 0.0, value),
        }
    };
    let keys = Vec::from_iter(values.iter().map(|value| key(value)));
    let compare = |a: &(u8, f64, String), b: &(u8, f64, String)| {
        a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
    };
    let mut sorted = keys.clone();
    sorted.sort_by(compare);
    keys.iter().map(|key| sorted.partition_point(|other| compare(other, key).is_lt())).collect()
}

/// Levels that are numbers or difficulties have their own order. Other names go by the mean `hardness` of their rows.
fn ranks_of_levels(levels: &[String], hardness: &[usize]) -> Vec<usize> {
    if levels
        .iter()
        .all(|it| as_number(it).is_some() || it.to_lowercase().parse::<Difficulty>().is_ok())
    {
        return ranks(levels);
    }
    let mut sums = HashMap::<&str, [usize; 2]>::new();
    for (level, hardness) in levels.iter().zip(hardness) {
        let [sum, rows] = sums.entry(level).or_default();
        (*sum, *rows) = (*sum + hardness, *rows + 1);
    }
    let mut order = Vec::from_iter(sums.iter().map(|(&level, [sum, rows])| (sum / rows, level)));
    order.sort_unstable();
    let places = HashMap::<_, _>::from_iter(order.into_iter().map(|it| it.1).zip(0..));
    levels.iter().map(|level| places[level.as_str()]).collect()
}

/// A comma marks thousands if three digits follow it, and otherwise decimals.
fn as_number(text: &str) -> Option<f64> {
    let digits_after = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
    let marks_thousands = text.split(',').skip(1).all(|part| digits_after(part) == 3);
    let number: f64 = text.replace(',', if marks_thousands { "" } else { "." }).parse().ok()?;
    number.is_finite().then_some(number)
}

/// What players call a puzzle's variant, such as `Jigsaw killer`.
fn kind_of(puzzle: &Grid) -> String {
    let terms =
        Vec::from_iter(puzzle.variant().into_iter().flat_map(|it| it.iter().map(TermView::name)));
    let has_dots = terms.contains(&"white") || terms.contains(&"black");
    let mut names = Vec::new();
    for term in terms {
        let name = match term {
            "regions" => "jigsaw",
            "cage" => "killer",
            "non-consecutive" if !has_dots => term,
            "white" | "black" | "non-consecutive" | "non-ratio" => "Kropki",
            "x" | "v" | "non-xv" => "XV",
            "odd" | "even" => "odd-even",
            "greater" => "greater-than",
            "little-killer" => "little killer",
            _ => term,
        };
        names.extend((!names.contains(&name)).then_some(name));
    }
    let mut kind = match names[..] {
        [] if puzzle.shape().cells().any(|cell| puzzle.pencilmarks(cell).is_some()) => {
            "pencilmarks".to_owned()
        }
        [] => "classic".to_owned(),
        _ => names.join(" "),
    };
    kind[..1].make_ascii_uppercase();
    kind
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_before_difficulties_and_other_texts() {
        let sorted = ["7,5", "9", "950", "1,200", "easy", "Hard", "expert", "a", "Infinity", ""];
        assert_eq!(ranks(&sorted.map(String::from)), Vec::from_iter(0..sorted.len()));
    }
}
