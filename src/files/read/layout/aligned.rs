//! Tables whose columns are lined up with spaces, as pandas prints them. A value there may have spaces of its own.

use std::ops::Range;

use crate::files::read::container::split::{Cuts, Splitter};
use crate::files::read::names::{PUZZLE_NAMES, name_rank};
use crate::files::read::records::as_text;

/// The splitter for a text that is lined up under a header which names the puzzles.
pub fn find(sample: &[u8]) -> Option<Splitter> {
    let text = as_text(sample);
    let first_line =
        text.lines().next().filter(|it| !it.contains([',', ';', '|', ':', '#', '"']))?;
    let is_puzzle_name = |name: &str| name_rank(name.trim(), &PUZZLE_NAMES) == 2;
    (first_line.split(' ').any(is_puzzle_name) && text.contains("  ") && !text.contains('\t'))
        .then_some(())?;

    let (header, runs) = (Vec::from_iter(first_line.chars()), filled_runs(&text));
    let name_of =
        |run: &Range<usize>| String::from_iter(header.iter().take(run.end).skip(run.start));
    let is_named = |run: &Range<usize>| !name_of(run).trim().is_empty();
    let puzzles = runs.iter().position(|run| is_puzzle_name(&name_of(run)))?;
    // A run with no name is a word of the next column if the names stand on the right, and otherwise of the last.
    let are_right = runs.last()?.end <= header.len()
        && runs.iter().filter(|run| is_named(run)).all(|run| header[run.end - 1] != ' ');
    let has_index =
        !is_named(&runs[0]) && (!are_right || runs[1].start > runs[0].end + 1 || puzzles == 1);
    let is_cut =
        |place: usize| is_named(&runs[place - usize::from(are_right)]) || (place == 1 && has_index);
    let is_apart =
        [puzzles, puzzles + 1].into_iter().all(|place| place % runs.len() == 0 || is_cut(place));

    let cuts = (1..runs.len()).filter(|&place| is_cut(place));
    let cuts =
        cuts.map(|place| if are_right { runs[place - 1].end } else { runs[place].start - 1 });
    Cuts::new(cuts).filter(|_| is_apart && runs.len() > 1).map(Splitter::Aligned)
}

/// The places, in characters, at which any line has something other than a space.
fn filled_runs(text: &str) -> Vec<Range<usize>> {
    let mut is_filled = Vec::new();
    for (place, symbol) in text.lines().flat_map(|line| line.chars().enumerate()) {
        is_filled.resize(is_filled.len().max(place + 1), false);
        is_filled[place] |= symbol != ' ';
    }
    let filled = Vec::from_iter((0..is_filled.len()).filter(|&place| is_filled[place]));
    filled.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
}
