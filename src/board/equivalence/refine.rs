//! One grid to stand for a class, found without search.
//!
//! Each line and digit gets a colour that no transform can change, and colours are refined by the colours of the
//! clues' other lines and digits. Once the lines of each band differ, and the bands do, sorting by
//! colour gives the same grid from every member of the class. Splits depend on this: it is frozen.

use smallvec::SmallVec;

use crate::board::{Grid, Shape, Transform};
use crate::support::random::mix;

const ROUNDS: usize = 6;

type Colours = [u64; Shape::MAX_SIZE];
type Order = SmallVec<[u8; Shape::MAX_SIZE]>;

/// The grid with its lines in order of colour and its digits named as they appear. If some lines can't
/// be told apart, it is only an invariant of the class.
pub fn ordered_form(grid: &Grid) -> Result<Grid, u64> {
    let (rows, columns) = lines_by_colour(grid)?;
    let (numbers, _) = smaller_side(grid, &rows, &columns);
    Ok(Grid::from_numbers(grid.shape(), &numbers)
        .expect("a transform keeps the shape and the digits"))
}

impl Transform {
    /// The transform from a grid to its ordered form, if it has one.
    pub(crate) fn to_ordered_form(grid: &Grid) -> Option<Transform> {
        let (rows, columns) = lines_by_colour(grid).ok()?;
        let (_, transposed) = smaller_side(grid, &rows, &columns);
        let (rows, columns) = if transposed { (columns, rows) } else { (rows, columns) };
        Some(Transform::of_lines(&rows, &columns, transposed).naming_in_order(grid))
    }
}

/// The smaller of the reordered grid and its transpose, and whether that is the transpose.
fn smaller_side(grid: &Grid, rows: &Order, columns: &Order) -> (SmallVec<[u8; 81]>, bool) {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let upright = renamed(grid, rows, size, columns, 1);
    let has_square_boxes = shape.box_rows() == shape.box_columns();
    match has_square_boxes.then(|| renamed(grid, columns, 1, rows, size)) {
        Some(transposed) if transposed < upright => (transposed, true),
        _ => (upright, false),
    }
}

/// The rows and the columns in order of colour, or else an invariant of the class.
fn lines_by_colour(grid: &Grid) -> Result<(Order, Order), u64> {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let clues = clues_of(grid);
    let mut rows = Lines { size, group: shape.box_rows(), colours: [0; _], has_clue: [false; _] };
    let mut columns = Lines { group: shape.box_columns(), ..rows };
    for &[row, column, _] in &clues {
        (rows.has_clue[usize::from(row)], columns.has_clue[usize::from(column)]) = (true, true);
    }
    // In a full grid every line has the same clues, so something else has to start the refinement.
    if clues.len() == shape.cell_count() && grid.clash().is_none() {
        rows.colour_by_cycles(|row, place| grid.numbers()[row * size + place]);
        columns.colour_by_cycles(|column, place| grid.numbers()[place * size + column]);
    }

    let mut digits: Colours = [0; _];
    for round in 0..ROUNDS {
        let (old_rows, old_columns, old_digits) =
            (rows.with_groups(), columns.with_groups(), digits);
        for &clue in &clues {
            let [row, column, digit] = clue.map(usize::from);
            let colour =
                mix(old_rows[row].wrapping_add(old_columns[column])
                    ^ old_digits[digit].rotate_left(17));
            for total in [&mut rows.colours[row], &mut columns.colours[column], &mut digits[digit]]
            {
                *total = total.wrapping_add(colour);
            }
        }
        // The first round only counts clues, which seldom tells all lines apart.
        if round > 0
            && let Some(row_order) = rows.order()
            && let Some(column_order) = columns.order()
        {
            return Ok((row_order, column_order));
        }
    }
    Err(total(digits.map(mix)))
}

/// The row, column and digit of each clue, all counted from 0.
fn clues_of(grid: &Grid) -> SmallVec<[[u8; 3]; 81]> {
    let (mut clues, mut count) = (SmallVec::from_elem([0; 3], grid.numbers().len()), 0);
    let places = &mut clues[..];
    for (row, numbers) in (0..).zip(grid.numbers().chunks_exact(grid.shape().size())) {
        for (column, &number) in (0..).zip(numbers) {
            // A blank is written too, and then written over, since a branch could not be predicted.
            places[count] = [row, column, number.wrapping_sub(1)];
            count += usize::from(number != 0);
        }
    }
    clues.truncate(count);
    clues
}

fn total(colours: impl IntoIterator<Item = u64>) -> u64 {
    colours.into_iter().fold(0, u64::wrapping_add)
}

/// The rows or the columns.
#[derive(Clone, Copy)]
struct Lines {
    size: usize,
    /// The number of lines in a band or stack.
    group: usize,
    colours: Colours,
    has_clue: [bool; Shape::MAX_SIZE],
}

impl Lines {
    /// Each line's colour, mixed with that of its band or stack.
    fn with_groups(&self) -> Colours {
        let mut mixed = self.colours;
        for lines in mixed[..self.size].chunks_mut(self.group) {
            let group = total(lines.iter().map(|&colour| mix(colour)));
            lines.iter_mut().for_each(|colour| *colour = mix(*colour ^ group));
        }
        mixed
    }

    /// Two lines of a full grid pair up its digits in cycles, whose lengths no transform changes.
    fn colour_by_cycles(&mut self, number: impl Fn(usize, usize) -> u8) {
        for first in 0..self.size {
            for second in first + 1..(first / self.group + 1) * self.group {
                let mut partner = [0; Shape::MAX_SIZE + 1];
                (0..self.size).for_each(|place| {
                    partner[usize::from(number(first, place))] = number(second, place)
                });
                let lengths = (1..=self.size).map(|mut digit| {
                    let mut length = 0;
                    while partner[digit] != 0 {
                        digit = usize::from(std::mem::take(&mut partner[digit]));
                        length += 1;
                    }
                    mix(length)
                });
                let cycles = mix(total(lengths));
                for line in [first, second] {
                    self.colours[line] = self.colours[line].wrapping_add(cycles);
                }
            }
        }
    }

    /// The lines by colour, group by group, unless two collide. Blank ones may, as they are all alike.
    fn order(&self) -> Option<Order> {
        let mut keyed: SmallVec<[(u64, u64, u8); Shape::MAX_SIZE]> = SmallVec::new();
        for first in (0..self.size).step_by(self.group) {
            let lines = first..first + self.group;
            let group = total(lines.clone().map(|line| mix(self.colours[line])));
            let has_clue = self.has_clue[lines.clone()].contains(&true);
            if has_clue && keyed.iter().any(|&(other, ..)| other == group) {
                return None;
            }
            keyed.extend(lines.map(|line| (group, self.colours[line], line as u8)));
        }
        keyed.sort_unstable();
        let collide = |pair: &[(u64, u64, u8)]| {
            (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1)
                && self.has_clue[usize::from(pair[0].2)]
        };
        (!keyed.windows(2).any(collide)).then(|| keyed.iter().map(|&(.., line)| line).collect())
    }
}

/// The grid read along some lines and across others, with its digits named in order of appearance.
fn renamed(
    grid: &Grid,
    lines: &Order,
    line_step: usize,
    places: &Order,
    place_step: usize,
) -> SmallVec<[u8; 81]> {
    let (source, mut numbers) = (grid.numbers(), SmallVec::from_elem(0, grid.numbers().len()));
    let (places, moved) = (&places[..], &mut numbers[..]);
    // The digits in order of appearance. Each number is written after them, and stays only if it is new.
    let (mut in_order, mut count, mut seen) = ([0; Shape::MAX_SIZE + 1], 0, 1u32);
    for (&line, moved) in lines.iter().zip(moved.chunks_exact_mut(places.len())) {
        let source = &source[usize::from(line) * line_step..];
        for (&place, number) in places.iter().zip(moved) {
            *number = source[usize::from(place) * place_step];
            in_order[count] = *number;
            count += usize::from(seen >> *number & 1 == 0);
            seen |= 1 << *number;
        }
    }
    let mut names = [0; Shape::MAX_SIZE + 1];
    (1..).zip(&in_order[..count]).for_each(|(name, &digit)| names[usize::from(digit)] = name);
    moved.iter_mut().for_each(|number| *number = names[usize::from(*number)]);
    numbers
}
