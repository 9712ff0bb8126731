//! The form on which chains are searched.
//!
//! The size of a dynamic proof depends on the order of the search, and so on how the puzzle is written.
//! Searching one form of it gives all equivalent puzzles the same rating. Ratings depend on which form
//! that is, so it is frozen.

use crate::board::{Grid, Transform};

/// The grid that stands for all puzzles equivalent to this one, and a transform from the puzzle to it.
///
/// It is the ordered form, which takes an eighth of the time of the minlex form. The few puzzles that
/// have none, such as those with an automorphism, get the minlex form.
pub fn canonical_form(puzzle: &Grid) -> (Grid, Transform) {
    let transform =
        Transform::to_ordered_form(puzzle).unwrap_or_else(|| Transform::to_minlex(puzzle));
    (transform.apply(puzzle), transform)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Digit, Shape};
    use crate::support::random::Random;

    const ORDINARY: &str =
        "57..2..8..8..3.......7..3....9..7..52.4.....31...5.9........4.7.....1.5...2....6.";
    /// A half turn gives the same puzzle with other digits.
    const AUTOMORPHIC: &str =
        "12.......3...4..........6....8.....................2....4..........6...7.......89";

    fn copies(text: &str) -> impl Iterator<Item = Grid> {
        let (puzzle, mut random) = (text.parse().unwrap(), Random::new(1, [0; 3]));
        (0..50).map(move |_| Transform::random(Shape::CLASSIC, &mut random).apply(&puzzle))
    }

    #[test]
    fn equivalent_puzzles_have_one_form() {
        for (text, has_ordered_form) in [(ORDINARY, true), (AUTOMORPHIC, false)] {
            let (form, _) = canonical_form(&text.parse().unwrap());
            assert_eq!(Transform::to_ordered_form(&form).is_some(), has_ordered_form);
            copies(text).for_each(|copy| assert_eq!(canonical_form(&copy).0, form));
        }
    }

    #[test]
    fn cells_and_digits_map_back_to_the_puzzle() {
        for puzzle in copies(ORDINARY).chain(copies(AUTOMORPHIC)) {
            let (form, transform) = canonical_form(&puzzle);
            for (index, &number) in form.numbers().iter().enumerate() {
                let cell = transform.original_cell(Cell::at(index, Shape::CLASSIC));
                let digit = Digit::new(number).map(|digit| transform.original_digit(digit));
                assert_eq!(digit, Digit::new(puzzle.numbers()[cell.index(Shape::CLASSIC)]));
            }
        }
    }
}
