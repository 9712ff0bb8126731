//! The `minimal` and `backdoor` columns, against their definitions.

use sudokumill::{Engine, Grid, Job, Status, Technique};

use crate::common::*;

/// Few puzzles need as many as two right guesses.
const TWO_GUESSES: &str =
    ".....75.2...1.8..975....61.89...2..4.43.8...6.1.94......9............8.5....1....";
/// Easter Monster, which is known for needing three right guesses.
const THREE_GUESSES: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

fn with_number(puzzle: &Grid, cell: usize, number: u8) -> Grid {
    let mut numbers = puzzle.numbers().to_vec();
    numbers[cell] = number;
    Grid::from_numbers(puzzle.shape(), &numbers).unwrap()
}

fn singles_finish(puzzles: &[Grid]) -> Vec<bool> {
    let grades = Engine::new().grade(puzzles).into_iter().map(|verdict| verdict.grade().unwrap());
    grades.map(|grade| grade.hardest() <= Some(Technique::HiddenSingle)).collect()
}

/// Every 20th unique puzzle of the ladder and one more, with the two columns.
fn sample(options: &str) -> Vec<Row> {
    let unique = expected("ladder.csv").into_iter().filter(|row| row["status"] == "unique");
    let lines = unique.step_by(20).map(|row| format!("{}\n", row["puzzle"]));
    let lines = lines.chain([TWO_GUESSES.to_owned()]);
    let arguments = format!("solve --columns puzzle,solution,minimal,backdoor {options}");
    rows(&Sandbox::new().pipe(&arguments, String::from_iter(lines)).exits(0, "").out)
}

#[test]
fn a_puzzle_is_minimal_if_no_clue_can_go() {
    let mut answers = Vec::new();
    for row in sample("") {
        let puzzle = grid(&row["puzzle"]);
        let clues = (0..81).filter(|&cell| puzzle.numbers()[cell] != 0);
        let can_go = clues.map(|cell| with_number(&puzzle, cell, 0)).any(|smaller| {
            Engine::one_at_a_time().run_one(Job::solve(), &smaller).status() == Status::Unique
        });
        assert_eq!(row["minimal"], if can_go { "no" } else { "yes" }, "{puzzle}");
        answers.push(can_go);
    }
    assert!(answers.contains(&true) && answers.contains(&false));
}

#[test]
fn the_backdoor_is_the_fewest_right_guesses() {
    let mut sizes = Vec::new();
    for row in sample("") {
        let (puzzle, solution) = (grid(&row["puzzle"]), grid(&row["solution"]));
        let guessed = (0..81).map(|cell| with_number(&puzzle, cell, solution.numbers()[cell]));
        let up_to_two = match singles_finish(std::slice::from_ref(&puzzle))[0] {
            true => 0,
            false if singles_finish(&Vec::from_iter(guessed)).contains(&true) => 1,
            false => 2,
        };
        assert_eq!(row["backdoor"].parse::<u8>().unwrap().min(2), up_to_two, "{puzzle}");
        sizes.push(up_to_two);
    }
    assert!((0..=2).all(|size| sizes.contains(&size)));
    let hard = Sandbox::new().out(&format!("solve --columns backdoor -n {THREE_GUESSES}"));
    assert_eq!(hard, "backdoor\n3\n");
}

#[test]
fn every_engine_gives_the_same() {
    let on_lanes = sample("");
    assert_eq!(on_lanes, sample("--backend portable"));
    assert_eq!(on_lanes, sample("--timing alone"));
}

#[test]
fn only_a_unique_puzzle_has_them() {
    let out = Sandbox::new().out("grade awkward.csv --columns status,minimal,backdoor");
    for row in rows(&out) {
        let are_empty = [&row["minimal"], &row["backdoor"]].map(String::is_empty);
        assert_eq!(are_empty, [row["status"] != "unique"; 2]);
    }
    let full = format!("solve --columns minimal,backdoor -n {}", SOLUTIONS[0]);
    assert_eq!(Sandbox::new().out(&full), "minimal,backdoor\nno,0\n");
}

#[test]
fn a_large_board_says_when_its_steps_run_out() {
    let sandbox = Sandbox::new();
    sandbox.out("generate --size 10 --count 1 --difficulty easy --clues minimal --seed 1 -o p.csv");
    let answer = |steps: u32| {
        let arguments = format!("solve p.csv --columns minimal,backdoor,note --max-steps {steps}");
        rows(&sandbox.out(&arguments)).remove(0)
    };
    let (enough, too_few) = (answer(100_000), answer(1));
    assert!(!enough["minimal"].is_empty() && enough["backdoor"] == "0");
    assert_eq!(too_few["minimal"].is_empty(), too_few["note"].contains("raise --max-steps"));
}
