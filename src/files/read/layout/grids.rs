//! Whether a text is written as grids, and how its lines are grouped.

use std::cmp::Reverse;

use super::{Layout, Plan};
use crate::board::{Alphabet, Grid, RARE_BLANKS, Shape, is_one_cell, with_dots};
use crate::files::error::Fault;
use crate::files::read::container::assembler::{
    Assembler, Grouping, is_comment, is_filler, section_name,
};
use crate::files::read::container::split::lines;
use crate::files::read::grid::rows::{is_column_labels, is_rule, labels_count_up, row_cells};
use crate::files::read::grid::{alphabet, whole_grid};
use crate::files::read::records::{Record, Records, as_text};
use crate::files::read::{InputLayout, InputOptions};
use crate::files::table::{Heading, Kind};
use crate::support::remedy::Remedy;

/// The most filler rows that are looked for, above the first grid and between two.
const MOST_FILLERS: usize = 3;

/// One way to read the sample.
pub struct Reading {
    grouping: Grouping,
    records: Records,
    grids: Vec<Grid>,
    /// Whether other grids could be read just as well.
    has_rival: bool,
}

impl Reading {
    fn new(sample: &[u8], is_whole: bool, grouping: Grouping, options: &InputOptions) -> Reading {
        let (mut records, mut assembler) = (Records::default(), Assembler::new(grouping));
        assembler.push_lines(sample, 1, &mut records);
        if is_whole {
            assembler.finish(&mut records);
        }
        let whole = records.iter().filter(|record| record.fault().is_none());
        let grids =
            whole.filter_map(|record| Some(whole_grid(&record.text(0), options)?.grid)).collect();
        Reading { grouping, records, grids, has_rival: false }
    }

    /// The lines that are part of a grid.
    pub fn lines(&self) -> usize {
        self.grids.iter().map(|grid| grid.shape().size()).sum()
    }

    /// The lines that are part of a grid without a clash.
    pub fn clean_lines(&self) -> usize {
        self.grids
            .iter()
            .filter(|grid| grid.clash().is_none())
            .map(|grid| grid.shape().size())
            .sum()
    }

    pub fn has_records(&self) -> bool {
        self.records.len() > 0
    }

    /// The records that are not grids, or have a clash.
    fn flaws(&self) -> usize {
        self.records.len() - self.grids.iter().filter(|grid| grid.clash().is_none()).count()
    }

    /// Whether the grids could be 9x9 ones, and start in a spreadsheet's second column.
    fn may_have_margin(&self) -> bool {
        let size = self.grouping.shape.size();
        let fits = |row: &[u8]| row[0] == 0 && !row.contains(&(size as u8));
        let mut rows = self.grids.iter().flat_map(|grid| grid.numbers().chunks(size));
        let is_spreadsheet = !self.grouping.blanks_are_written;
        is_spreadsheet && size == 10 && self.has_records() && rows.all(fits)
    }

    fn score(&self) -> impl Ord + use<> {
        (self.records.len() - self.flaws(), Reverse(self.flaws()), self.grids.len())
    }

    pub fn plan(
        self,
        sample: &[u8],
        options: &InputOptions,
    ) -> Result<(Plan, Layout, Records), Fault> {
        if self.has_rival {
            return Err(Fault::new(
                "an empty row could be part of a grid or stand beside it; put 0 or . in a grid's empty cells",
            ));
        }
        if options.shape.is_none() && self.may_have_margin() {
            let cause = "the first column is empty, so it could be a margin or part of the grid; delete a margin";
            return Err(Fault::new(cause).with_remedy(Remedy::NameSize));
        }
        let shape = self.grouping.shape;
        let has_board = |record: &Record| record.text(0).split(' ').count() == shape.cell_count();
        let records = Vec::from_iter(self.records.iter().filter(has_board));
        let mut layout =
            Layout::bare(alphabet::choose(&records, &(0..1), (shape, false), options)?, options);
        layout.name = Some(InputLayout::Grids);
        let titles = self.records.iter().filter(|record| !record.field(1).is_empty()).count();
        let keeps_titles = 2 * titles > self.records.len();
        if keeps_titles {
            layout.columns.push(Heading::new("title", Kind::Text));
        } else if titles > 0 {
            layout.left_behind.push("the titles".to_owned());
        }
        let sections = lines(sample).filter_map(section_name);
        let after_puzzle =
            sections.skip_while(|name| !name.eq_ignore_ascii_case(b"puzzle")).skip(1);
        layout.left_behind.extend(after_puzzle.take(8).map(|name| format!("[{}]", as_text(name))));
        Ok((Plan::Grids(Grouping { keeps_titles, ..self.grouping }), layout, self.records))
    }
}

/// The best reading of the sample as grids.
pub fn best_reading(sample: &[u8], is_whole: bool, options: &InputOptions) -> Option<Reading> {
    let text = as_text(sample);
    let text = with_dots(&text, options.blank.filter(|&blank| blank != '-'));
    let lines = text.lines().filter(|line| !is_rule(line) && !is_comment(line));
    let rows = lines.map(|line| row_cells(line, Shape::MAX_SIZE + 1));
    let rows = Vec::from_iter(rows.filter(|cells| !cells.is_empty()));
    let labelled = labelled_shape(&rows);
    let blank = options.blank.or_else(|| rare_blank(&rows));
    let shapes =
        options.shape.or(labelled).map_or_else(|| usual_shapes(&rows), |shape| vec![shape]);
    let readings = shapes.into_iter().map(|shape| {
        let grouping = Grouping {
            shape,
            has_row_labels: labelled.is_some_and(|labelled| labelled.size() == shape.size()),
            keeps_titles: true,
            has_letters: shape.size() > 9 || options.alphabet == Some(Alphabet::Letters),
            blank,
            empty_line_ends_grid: true,
            blanks_are_written: false,
            lead: 0,
            gap: 0,
        };
        best_grouping(sample, is_whole, grouping, options)
    });
    readings.rev().max_by_key(|reading| (reading.clean_lines(), reading.lines()))
}

/// The best reading on a known board. What stands between the grids is still to be found.
fn best_grouping(
    sample: &[u8],
    is_whole: bool,
    known: Grouping,
    options: &InputOptions,
) -> Reading {
    let (text, labels) = (as_text(sample), usize::from(known.has_row_labels));
    let width = known.shape.size() + labels;
    let lines = Vec::from_iter(text.lines().map(|line| known.with_dots(line)));
    let rows = lines.iter().map(|line| row_cells(line, width)).filter(|cells| cells.len() == width);
    let rows = Vec::from_iter(rows.map(|cells| cells[labels..].to_vec()));
    let blanks_are_written =
        2 * rows.iter().filter(|cells| has_written_blank(cells)).count() > rows.len();
    let has_fillers = !known.has_row_labels
        && rows
            .iter()
            .any(|cells| is_filler(cells) && !(cells.concat().is_empty() && blanks_are_written));
    let fillers = || 0..=if has_fillers { MOST_FILLERS } else { 0 };
    let [ended, unended] = [true, false].map(|empty_line_ends_grid| {
        let grouping =
            |(lead, gap)| Grouping { empty_line_ends_grid, blanks_are_written, lead, gap, ..known };
        let groupings =
            fillers().flat_map(|lead| fillers().map(move |gap| (lead, gap))).map(grouping);
        let mut readings: Vec<Reading> =
            groupings.map(|grouping| Reading::new(sample, is_whole, grouping, options)).collect();
        readings.sort_by_cached_key(|reading| Reverse(reading.score()));
        readings
    });
    // Reading through empty lines would let one short grid shift all the others, so it needs a reason.
    let is_called_for = !unended[0].grids.is_empty()
        && (ended[0].grids.is_empty() || (unended[0].flaws() == 0 && ended[0].flaws() > 0));
    let mut readings = if is_called_for { unended } else { ended };
    let best = readings.remove(0);
    let is_rival = |other: &Reading| other.score() == best.score() && other.grids != best.grids;
    Reading { has_rival: readings.iter().any(is_rival), ..best }
}

/// The board of the first grid whose rows have labels. Unless its columns have labels too, it must not be
/// part of a larger square.
fn labelled_shape(rows: &[Vec<&str>]) -> Option<Shape> {
    (0..rows.len()).find_map(|at| {
        let (size, above) = (rows[at].len() - 1, at.checked_sub(1).map(|above| &rows[above]));
        let (shape, grid) = (Shape::of_size(size)?, rows.get(at..at + size)?);
        let stands_alone =
            above.into_iter().chain(rows.get(at + size)).all(|row| row.len() != size + 1);
        let is_labelled = (stands_alone || above.is_some_and(|row| is_column_labels(row, size)))
            && grid.iter().all(|cells| cells.len() == size + 1)
            && labels_count_up(grid.iter().map(|cells| cells[0]));
        is_labelled.then_some(shape)
    })
}

/// A rarer blank that most rows have, in place of a usual one. On a 25x25 board `X` may be a digit.
fn rare_blank(rows: &[Vec<&str>]) -> Option<char> {
    let rows =
        rows.iter().filter(|cells| cells.len() >= 4 && cells.iter().all(|it| is_one_cell(it)));
    let is_usual = |blank: &&str| {
        let has_it = |cells: &&Vec<&str>| {
            let is_digit = cells.len() >= 24 && blank.eq_ignore_ascii_case("x");
            cells.contains(blank)
                && !is_digit
                && !cells.contains(&".")
                && (cells.len() > 10 || !cells.contains(&"0"))
        };
        2 * rows.clone().filter(has_it).count() > rows.clone().count()
    };
    RARE_BLANKS.into_iter().find(is_usual)?.chars().next()
}

/// The board whose width most lines have and, if those end in a delimiter, that of the width before it.
fn usual_shapes(rows: &[Vec<&str>]) -> Vec<Shape> {
    let used = |cells: &[&str]| cells.iter().rposition(|it| !it.is_empty()).map_or(0, |at| at + 1);
    let most_common = |width: &dyn Fn(&[&str]) -> usize| {
        let mut counts = [0; Shape::MAX_SIZE + 1];
        for cells in rows {
            if let Some(count) = counts.get_mut(width(cells)) {
                *count += 1;
            }
        }
        let widths = (0..=Shape::MAX_SIZE)
            .filter(|&width| counts[width] > width / 2 && Shape::of_size(width).is_some());
        Shape::of_size(widths.max_by_key(|&width| (counts[width], width == 9))?)
    };
    // Where blanks are written out, empty cells at the end are no part of the row.
    let usual =
        most_common(&|cells| if has_written_blank(cells) { used(cells) } else { cells.len() });
    let widest = rows.iter().map(|cells| used(cells)).max().unwrap_or(0);
    let narrower = most_common(&|cells| if cells.len() > widest { cells.len() - 1 } else { 0 });
    usual.into_iter().chain(narrower.filter(|&shape| Some(shape) != usual)).collect()
}

fn has_written_blank(cells: &[&str]) -> bool {
    cells.iter().any(|cell| ["0", ".", "_", "*", "-1", "0.0"].contains(cell))
}
