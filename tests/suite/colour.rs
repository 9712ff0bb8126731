use proptest::prelude::*;

use crate::common::*;

const EXAMPLE: &str = "5 3\nr g b y p\n1# *b *#\n*# 3r *#\n*g 1# *#\n";

/// A number from 1, and a colour's place in its list.
type Cell = (usize, usize);
type Clue = (Option<usize>, Option<usize>);

/// Whether the last of some cells agrees with its clue and with the cells before it.
fn last_fits(cells: &[Cell], clues: &[Clue], size: usize) -> bool {
    let at = cells.len() - 1;
    let ((number, colour), (row, column)) = (cells[at], (at / size, at % size));
    let agrees = |(other, &(other_number, other_colour)): (usize, &Cell)| {
        let (rows, columns) = (row.abs_diff(other / size), column.abs_diff(other % size));
        (rows * columns != 0 || number != other_number)
            && (rows + columns != 1
                || (colour != other_colour && (colour < other_colour) == (number > other_number)))
    };
    clues[at].0.is_none_or(|clue| clue == number)
        && clues[at].1.is_none_or(|clue| clue == colour)
        && cells[..at].iter().enumerate().all(agrees)
}

fn brute_force(cells: &mut Vec<Cell>, clues: &[Clue], size: usize, colours: usize) -> usize {
    if cells.len() == clues.len() {
        return 1;
    }
    let count_with = |cell| {
        cells.push(cell);
        let count = if last_fits(cells, clues, size) {
            brute_force(cells, clues, size, colours)
        } else {
            0
        };
        cells.pop();
        count
    };
    (1..=size)
        .flat_map(|number| (0..colours).map(move |colour| (number, colour)))
        .map(count_with)
        .sum()
}

#[test]
fn the_example_has_147_solutions_and_the_one_printed_is_valid() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("color --count 1000", EXAMPLE).out, "147\n");
    let out = sandbox.pipe("colour", EXAMPLE).exits(0, "multiple").out;
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!([lines[0], lines[4]], ["::::::::::::::::::"; 2]);
    let read = |cell: &str| (cell[..1].parse().ok(), "rgbyp".find(&cell[1..]));
    let clues: Vec<Clue> = EXAMPLE.split_whitespace().skip(7).map(read).collect();
    let cells: Vec<Cell> = lines[1..4]
        .concat()
        .split_terminator('|')
        .map(read)
        .map(|cell| cell.0.zip(cell.1).unwrap())
        .collect();
    assert!((1..=9).all(|count| last_fits(&cells[..count], &clues, 3)));
}

fn boards() -> impl Strategy<Value = (usize, usize, Vec<Clue>)> {
    (1..=4usize, 1..=4usize).prop_flat_map(|(size, colours)| {
        let clue =
            (prop::option::weighted(0.15, 1..=size), prop::option::weighted(0.15, 0..colours));
        (Just(size), Just(colours), prop::collection::vec(clue, size * size))
    })
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn counts_agree_with_brute_force(boards in prop::collection::vec(boards(), 150).no_shrink()) {
        let names = ["red", "green", "blue", "grey"];
        let (mut text, mut counts) = (String::new(), String::new());
        for (size, colours, clues) in &boards {
            let cell = |(number, colour): &Clue| number.map_or("*".to_owned(), |number| number.to_string()) + colour.map_or("#", |colour| names[colour]);
            let rows: Vec<String> = clues.chunks(*size).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect();
            text += &format!("// next\r\n{colours} {size} \r\n{}\r\n{}\r\n", names[..*colours].join(" "), rows.join("  \r\n"));
            counts += &format!("{}\n", brute_force(&mut Vec::new(), clues, *size, *colours));
        }
        prop_assert_eq!(Sandbox::new().pipe("colour --count 1000000", text).out, counts);
    }
}

#[test]
fn generated_boards_have_one_solution() {
    let sandbox = Sandbox::new();
    for options in ["--size 4 --colours 3", "--size 10 --colours 9"] {
        let boards = sandbox.out(&format!("colour --generate 2 --seed 1 {options}"));
        assert!(boards.contains("*#"));
        assert_eq!(sandbox.pipe("colour --strict", boards).exits(0, "").err, "unique\nunique\n");
    }
    sandbox
        .run("colour --generate 1 --size 3 --colours 1")
        .exits(2, "no board of size 3 has so few colours");
}

#[test]
fn a_board_without_an_answer_says_so() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("colour", EXAMPLE.replace("1# *b", "1r *b")).out, "unsolvable\n");
    assert_eq!(sandbox.pipe("colour --max-steps 1", EXAMPLE).out, "unknown\n");
}

#[test]
fn a_fault_is_given_with_its_line() {
    let fault = |from, to, message| {
        Sandbox::new().pipe("colour", EXAMPLE.replace(from, to)).exits(2, message)
    };
    fault("5 3", "4 3", "line 2: 5 colours are listed, and the line before says 4");
    fault("3r", "3x", "line 4: the cell '3x' has an unknown colour");
    fault("3r", "12r", "line 4: the cell '12r' must start with * or a number from 1 to 3");
    fault("*g 1# *#\n", "", "line 1: the file ends before this board's last row");
}
