//! The transforms that keep a variant's rules, and one puzzle to stand for all that they give.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::board::variant::Moves;
use crate::board::{Grid, Pencilmarks, Shape, Transform, Variant};
use crate::support::random::{Random, mix};

/// On a larger board, there are too many orders of the lines to go through.
const LARGEST_WITH_ORDERS: usize = 9;
/// The most transforms that are tried on pencilmarks whose lines can't be told apart.
const MOST_TIES: usize = 20_000;

/// For each line, the line that it comes from.
type Order = Vec<u8>;

impl Transform {
    /// One of the transforms that keep a variant's rules, all equally likely.
    pub(crate) fn random_for(variant: &Variant, random: &mut Random) -> Transform {
        let moves = moves_of(variant);
        let chosen = moves[random.below(moves.len())].clone();
        if variant.may_rename_digits() {
            chosen.with_random_names(variant.shape(), random)
        } else {
            chosen
        }
    }
}

/// The smallest of the puzzles that a variant puzzle can be transformed to.
pub fn smallest_form(puzzle: &Grid, variant: &Variant) -> Grid {
    let (moves, may_rename) = (moves_of(variant), variant.may_rename_digits());
    // The first cells rule out most moves, unless pencilmarks decide how the digits are named.
    let start = |it: &Transform| {
        puzzle.rules().marks.is_none().then(|| it.first_numbers(puzzle, may_rename))
    };
    let starts = Vec::from_iter(moves.iter().map(start));
    let smallest = starts.iter().min();
    let kept = moves.iter().zip(&starts).filter(|&(_, start)| Some(start) == smallest);
    smallest_by(puzzle, kept.map(|(transform, _)| transform.clone()), may_rename)
}

/// The same for pencilmarks under the classic rules. If too many transforms tie, it is only an invariant of their class.
pub fn pencilmark_form(puzzle: &Grid, marks: &Pencilmarks) -> Result<Grid, u64> {
    let [rows, columns, digits] = colours(marks);
    let (row_orders, column_orders) = (orders_by_colour(&rows), orders_by_colour(&columns));
    if row_orders.len() * column_orders.len() > MOST_TIES {
        return Err(digits.into_iter().map(mix).fold(0, u64::wrapping_add));
    }
    let pairs =
        row_orders.iter().flat_map(|rows| column_orders.iter().map(move |columns| (rows, columns)));
    let both_sides = |(rows, columns): (&&Order, &&Order)| {
        [Transform::of_lines(rows, columns, false), Transform::of_lines(columns, rows, true)]
    };
    Ok(smallest_by(puzzle, pairs.flat_map(both_sides), true))
}

fn smallest_by(
    puzzle: &Grid,
    moves: impl IntoIterator<Item = Transform>,
    may_rename: bool,
) -> Grid {
    let without_variant = puzzle.without_variant();
    let key = |transform: Transform| {
        let transform =
            if may_rename { transform.naming_in_order(&without_variant) } else { transform };
        let moved = transform.apply(&without_variant);
        ((moved.numbers().to_vec(), moved.rules().marks.clone()), transform)
    };
    let all = Vec::from_iter(moves.into_iter().map(key));
    let smallest = all.iter().map(|(key, _)| key).min();
    // Moving the terms costs most, so that is done only where the grids tie.
    let tied = all
        .iter()
        .filter(|(key, _)| Some(key) == smallest)
        .map(|(_, transform)| transform.apply(puzzle));
    tied.min_by(|a, b| a.variant().map(Variant::terms).cmp(&b.variant().map(Variant::terms)))
        .expect("a puzzle can stay as it is")
}

/// The transforms that keep a variant's rules, and rename no digit.
fn moves_of(variant: &Variant) -> Cow<'static, [Transform]> {
    type ForEachSide = [OnceLock<Vec<Transform>>; 2];
    static KEEPING_DIAGONALS: [[ForEachSide; 5]; 5] =
        [const { [const { [const { OnceLock::new() }; 2] }; 5] }; 5];

    let (shape, may_transpose) = (variant.shape(), variant.may_transpose());
    if variant.moves() == Moves::KeepingDiagonals && shape.size() <= LARGEST_WITH_ORDERS {
        let moves = &KEEPING_DIAGONALS[shape.box_rows()][shape.box_columns()];
        let all = || moves_by(&orders_keeping_diagonals(shape), may_transpose);
        return Cow::Borrowed(moves[usize::from(may_transpose)].get_or_init(all));
    }
    let in_order = Order::from_iter(0..shape.size() as u8);
    Cow::Owned(moves_by(&[in_order.clone(), reversed(&in_order)], may_transpose))
}

/// The transforms that put the rows in one of `orders`, and the columns in that order or its reverse.
fn moves_by(orders: &[Order], may_transpose: bool) -> Vec<Transform> {
    let sides = 1 + usize::from(may_transpose);
    let mut moves = Vec::with_capacity(2 * sides * orders.len());
    for rows in orders {
        let backwards = reversed(rows);
        for transposed in [false, true].into_iter().take(sides) {
            moves.extend(
                [rows, &backwards].map(|columns| Transform::of_lines(rows, columns, transposed)),
            );
        }
    }
    moves
}

fn reversed(order: &Order) -> Order {
    order.iter().rev().copied().collect()
}

/// The orders that suit both the rows and the columns, and keep opposite lines opposite.
fn orders_keeping_diagonals(shape: Shape) -> Vec<Order> {
    let (size, width) = (shape.size(), shape.box_columns());
    let keeps_stacks = |order: &Order| {
        order
            .chunks(width)
            .all(|stack| stack.iter().all(|line| line / width as u8 == stack[0] / width as u8))
    };
    let keeps_opposites = |order: &Order| {
        order.iter().zip(order.iter().rev()).all(|(a, b)| usize::from(a + b) == size - 1)
    };
    line_orders(size, shape.box_rows())
        .into_iter()
        .filter(keeps_stacks)
        .filter(keeps_opposites)
        .collect()
}

/// Every order of `size` lines that keeps each group of `group` together.
fn line_orders(size: usize, group: usize) -> Vec<Order> {
    let longer = |order: Order| {
        let stays_in_group = |line: u8| {
            order.len().is_multiple_of(group)
                || order[order.len() - 1] / group as u8 == line / group as u8
        };
        let next = (0..size as u8).filter(|line| !order.contains(line) && stays_in_group(*line));
        Vec::from_iter(next.map(|line| [&order[..], &[line]].concat()))
    };
    (0..size).fold(vec![Order::new()], |orders, _| orders.into_iter().flat_map(longer).collect())
}

/// The orders of nine lines whose colours come first.
fn orders_by_colour(colours: &[u64; 9]) -> Vec<&'static Order> {
    static ORDERS: OnceLock<Vec<Order>> = OnceLock::new();
    let orders = ORDERS.get_or_init(|| line_orders(9, 3));
    let key =
        |order: &Order| std::array::from_fn::<_, 9, _>(|place| colours[usize::from(order[place])]);
    let smallest = orders.iter().map(key).min();
    orders.iter().filter(|order| Some(key(order)) == smallest).collect()
}

/// A colour for each row, column and digit, which no transform changes.
fn colours(marks: &Pencilmarks) -> [[u64; 9]; 3] {
    let with_bands = |lines: [u64; 9]| -> [u64; 9] {
        let band = |line: usize| {
            lines[line / 3 * 3..][..3].iter().map(|&it| mix(it)).fold(0, u64::wrapping_add)
        };
        std::array::from_fn(|line| mix(lines[line] ^ band(line)))
    };
    let mut colours = [[0; 9]; 3];
    for _ in 0..4 {
        let [rows, columns, digits] =
            [with_bands(colours[0]), with_bands(colours[1]), colours[2].map(mix)];
        for (cell, &marks) in marks.0.iter().enumerate() {
            let (row, column, held) =
                (cell / 9, cell % 9, (0..9).filter(|digit| marks >> digit & 1 == 1));
            let contents = held.clone().map(|digit| digits[digit]).fold(1, u64::wrapping_add);
            let colour = mix(mix(rows[row].wrapping_add(columns[column])) ^ contents);
            for (kind, index) in
                [(0, row), (1, column)].into_iter().chain(held.map(|digit| (2, digit)))
            {
                colours[kind][index] = colours[kind][index].wrapping_add(colour);
            }
        }
    }
    colours
}
