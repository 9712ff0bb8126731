//! The minlex form and the fingerprints behind `dedup` and `split`.

use std::collections::HashSet;

use proptest::prelude::*;
use sudokumill::{Engine, Grid, Shape, dedup};

use crate::common::*;

fn permutations(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![vec![]], |shorter, new| {
        let insert =
            |(order, at): (&Vec<usize>, usize)| [&order[..at], &[new], &order[at..]].concat();
        shorter.iter().flat_map(|order| (0..=new).map(move |at| (order, at))).map(insert).collect()
    })
}

/// Every order of the lines that keeps their groups together.
fn line_orders(groups: usize, size: usize) -> Vec<Vec<usize>> {
    let extend = |orders: Vec<Vec<usize>>, group: usize| {
        let lines: Vec<Vec<usize>> = permutations(size)
            .iter()
            .map(|inner| inner.iter().map(|line| group * size + line).collect())
            .collect();
        orders
            .iter()
            .flat_map(|order| lines.iter().map(move |lines| [&order[..], lines].concat()))
            .collect()
    };
    permutations(groups)
        .into_iter()
        .flat_map(|outer| outer.into_iter().fold(vec![vec![]], extend))
        .collect()
}

fn brute_force(grid: &Grid) -> Grid {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let (row_orders, column_orders) = (
        line_orders(shape.box_columns(), shape.box_rows()),
        line_orders(shape.box_rows(), shape.box_columns()),
    );
    let mut best = vec![u8::MAX; size * size];
    for (down, across) in [(size, 1), (1, size)]
        .into_iter()
        .take(if shape.box_rows() == shape.box_columns() { 2 } else { 1 })
    {
        for (rows, columns) in row_orders
            .iter()
            .flat_map(|rows| column_orders.iter().map(move |columns| (rows, columns)))
        {
            let transformed = || {
                let (mut names, mut named) = ([0; 13], 0);
                (0..size * size).map(move |cell| {
                    let number = usize::from(
                        grid.numbers()[rows[cell / size] * down + columns[cell % size] * across],
                    );
                    if number != 0 && names[number] == 0 {
                        named += 1;
                        names[number] = named;
                    }
                    names[number]
                })
            };
            if transformed().lt(best.iter().copied()) {
                best = transformed().collect();
            }
        }
    }
    Grid::from_numbers(shape, &best).unwrap()
}

#[test]
fn minlex_agrees_with_brute_force_on_9x9() {
    let awkward = puzzles("awkward.csv");
    for grid in
        [&awkward[0], &awkward[4], &awkward[8], &awkward[10], &grid(PUZZLES[0]), &grid(PUZZLES[2])]
    {
        assert_eq!(grid.canonical().unwrap(), brute_force(grid));
    }
}

/// Grids with any digits anywhere, from nearly empty to full.
fn small_grids() -> impl Strategy<Value = Grid> {
    let shapes = prop::sample::select(vec![(2, 2), (2, 3), (3, 2)])
        .prop_map(|(rows, columns)| Shape::with_boxes(rows, columns).unwrap());
    (shapes, 1..40u32, 1..=4u8).prop_flat_map(|(shape, blanks, digits)| {
        let numbers = prop::collection::vec(
            prop_oneof![blanks => Just(0), 4 => 1..=digits],
            shape.cell_count(),
        );
        numbers.prop_map(move |numbers| Grid::from_numbers(shape, &numbers).unwrap())
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn small_grids_have_the_classes_of_brute_force(grids in prop::collection::vec(small_grids(), 40), seed: u64) {
        let forms: Vec<Grid> = grids.iter().map(brute_force).collect();
        prop_assert_eq!(&grids.iter().map(|grid| grid.canonical().unwrap()).collect::<Vec<_>>(), &forms);
        let mut seen = HashSet::new();
        let firsts: Vec<usize> = (0..forms.len()).filter(|&index| seen.insert(&forms[index])).collect();
        let copies = grids.iter().map(|grid| transformed(grid, seed));
        prop_assert_eq!(dedup(&grids.iter().cloned().chain(copies).collect::<Vec<_>>(), &[]).unwrap(), firsts);
    }
}

#[test]
fn planted_copies_are_all_found_and_nothing_else() {
    let puzzles = puzzles("ladder.csv");
    let solutions: Vec<Grid> = Engine::new()
        .solve(&puzzles[..300])
        .iter()
        .map(|verdict| verdict.solution().unwrap().clone())
        .collect();
    for grids in [puzzles, solutions, crate::common::puzzles("awkward.csv")] {
        let classes =
            grids.iter().map(|grid| grid.canonical().unwrap()).collect::<HashSet<_>>().len();
        let copies: Vec<Grid> = grids.iter().map(|grid| transformed(grid, 1)).collect();
        assert_eq!(dedup(&grids, &[]).unwrap().len(), classes);
        assert_eq!(dedup(&copies, &grids).unwrap(), [0usize; 0]);
    }
}
