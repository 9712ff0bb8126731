//! Whether a text is written as grids, and how its lines are grouped.

use std::cmp::Reverse;

use super::sniff::alphabets;
use super::{InputOptions, Layout, notation};
use crate::board::{Grid, Notation, Shape};
use crate::error::Fault;
use crate::io::read::grids::{Assembler, Grouping, counts_up, row_cells};
use crate::io::read::records::Records;

/// The most filler rows that are looked for, above the first grid and between two.
const MOST_FILLERS: usize = 3;

/// One way to read the sample.
pub struct Reading {
    pub grouping: Grouping,
    records: Records,
    grids: Vec<Grid>,
}

impl Reading {
    fn new(sample: &[u8], is_whole: bool, grouping: Grouping, options: &InputOptions) -> Reading {
        let (mut records, mut assembler) = (Records::default(), Assembler::new(grouping));
        assembler.push_lines(sample, 1, &mut records);
        if is_whole {
            assembler.finish(&mut records);
        }
        let shape = grouping.shape;
        let read = |text| {
            alphabets(shape, options)
                .find_map(|alphabet| Notation { shape, alphabet }.read(text).ok())
        };
        let grids = records
            .iter()
            .filter(|record| record.fault().is_none())
            .filter_map(|record| read(record.field(0)))
            .collect();
        Reading { grouping, records, grids }
    }

    /// The lines that are part of a grid.
    pub fn lines(&self) -> usize {
        self.grids.len() * self.grouping.shape.size()
    }

    pub fn has_records(&self) -> bool {
        self.records.len() > 0
    }

    /// The records that are not grids, or have a clash.
    fn flaws(&self) -> usize {
        self.records.len() - self.grids.iter().filter(|grid| grid.clash().is_none()).count()
    }

    fn score(&self) -> impl Ord + use<> {
        (self.records.len() - self.flaws(), Reverse(self.flaws()), self.grids.len())
    }

    pub fn layout(&self, options: &InputOptions) -> Result<Layout, Fault> {
        let records: Vec<_> = self.records.iter().collect();
        Ok(Layout::bare(notation::choose(&records, &(0..1), self.grouping.shape, options)?))
    }
}

/// The best reading of the sample as grids, and a fault if another is as good.
pub fn best_reading(
    sample: &[u8],
    is_whole: bool,
    options: &InputOptions,
) -> Option<(Reading, Option<Fault>)> {
    let text = String::from_utf8_lossy(sample);
    // An empty corner and then the columns' numbers mean that the rows have numbers too.
    let labelled = match &row_cells(text.lines().next()?, Shape::MAX_SIZE + 1)[..] {
        ["", numbers @ ..] if counts_up(numbers) => Shape::of_size(numbers.len()),
        _ => None,
    };
    let (shape, has_row_labels) =
        (options.shape.or(labelled).or_else(|| usual_shape(&text))?, labelled.is_some());
    let rows: Vec<_> = text
        .lines()
        .map(|line| row_cells(line, shape.size()))
        .filter(|cells| cells.len() == shape.size())
        .collect();
    let blanks_are_written =
        2 * rows.iter().filter(|cells| has_written_blank(cells)).count() > rows.len();
    let has_fillers = has_row_labels
        || rows
            .iter()
            .any(|cells| (cells.concat().is_empty() && !blanks_are_written) || counts_up(cells));
    let fillers = || 0..=if has_fillers { MOST_FILLERS } else { 0 };
    let [ended, unended] = [true, false].map(|empty_line_ends_grid| {
        let grouping = |(lead, gap)| Grouping {
            shape,
            has_row_labels,
            empty_line_ends_grid,
            blanks_are_written,
            lead,
            gap,
        };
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
    let doubt = readings.iter().any(is_rival).then(|| {
        Fault::new("an empty row could be part of a grid or stand beside it; put 0 or . in a grid's empty cells")
    });
    Some((best, doubt))
}

/// The board whose width most lines have.
fn usual_shape(text: &str) -> Option<Shape> {
    let mut lines_by_width = [0; Shape::MAX_SIZE + 1];
    for line in text.lines() {
        let cells = row_cells(line, Shape::MAX_SIZE);
        // Some programs end each row with a delimiter.
        let width =
            cells.len() - usize::from(has_written_blank(&cells) && cells.last() == Some(&""));
        if let Some(count) = lines_by_width.get_mut(width).filter(|_| !line.contains("--")) {
            *count += 1;
        }
    }
    let widths = (0..=Shape::MAX_SIZE)
        .filter(|&width| lines_by_width[width] > width / 2 && Shape::of_size(width).is_some());
    Shape::of_size(widths.max_by_key(|&width| (lines_by_width[width], width == 9))?)
}

fn has_written_blank(cells: &[&str]) -> bool {
    cells.iter().any(|cell| ["0", ".", "_", "*"].contains(cell))
}
