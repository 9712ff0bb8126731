//! Boards other than 9x9.

use sudokumill::{Difficulty, Engine, Generator, Recipe, Shape};

use crate::common::*;

fn easy(size: usize) -> (String, String) {
    let recipe = Recipe::new(1).shape(Shape::of_size(size).unwrap()).difficulty(Difficulty::Easy);
    let made = Generator::new(Engine::new()).generate(&recipe, 0..1).unwrap().remove(0);
    (made.puzzle().to_string(), made.solution().to_string())
}

#[test]
fn every_verb_works_on_every_size() {
    let sandbox = Sandbox::new();
    for size in [4, 6, 8, 10, 12, 16, 25] {
        sandbox.out(&format!(
            "generate --size {size} --difficulty easy --count 3 --seed 1 -o made.csv"
        ));
        sandbox.out("augment made.csv --copies 2 --seed 1 -o copies.csv");
        let graded =
            sandbox.run("grade copies.csv --strict").exits(0, "6 supplied solutions: 0 wrong").out;
        assert_eq!(column(&graded, "effort")[5], column(&sandbox.read("made.csv"), "effort")[2]);
        assert_eq!(sandbox.out("dedup made.csv copies.csv"), sandbox.read("made.csv"), "{size}");
        sandbox.out("check copies.csv --answers solution --strict");
        sandbox.out("split copies.csv --seed 1 --out-dir parts --strict");
        assert_eq!(sandbox.out("explain made.csv").matches("The solution is unique").count(), 3);
    }
}

#[test]
fn the_ladder_is_the_same_on_other_boards() {
    let sandbox = Sandbox::new();
    sandbox.out("generate --size 8 --seed 1 -o made.csv");
    assert_eq!(
        column(&sandbox.out("grade made.csv"), "difficulty"),
        ["easy", "medium", "hard", "expert"]
    );
}

#[test]
fn the_empty_4x4_has_288_solutions() {
    assert_eq!(
        column(&Sandbox::new().out("solve --count 1000 -n ................"), "solutions"),
        ["288"]
    );
}

#[test]
fn boxes_are_wide_unless_said_otherwise() {
    assert_eq!(
        [6, 8, 10, 12, 16].map(|size| Shape::of_size(size).unwrap().box_rows()),
        [2, 2, 2, 3, 4]
    );
    let (sandbox, puzzle) = (Sandbox::new(), easy(6).0);
    let transposed: String = (0..36).map(|cell| &puzzle[cell % 6 * 6 + cell / 6..][..1]).collect();
    assert_ne!(column(&sandbox.out(&format!("solve -n {transposed}")), "status"), ["unique"]);
    assert_eq!(
        column(&sandbox.out(&format!("solve -n {transposed} --box 3x2")), "status"),
        ["unique"]
    );
    sandbox.run("solve --size 7").exits(2, "not a prime");
}

#[test]
fn large_boards_are_read_in_each_alphabet() {
    for size in [16, 25] {
        let puzzle = easy(size).0;
        let written = |blank: &str, symbol: fn(u32) -> String| -> Vec<String> {
            puzzle.chars().map(|cell| cell.to_digit(36).map_or(blank.to_owned(), symbol)).collect()
        };
        let lower = |number| char::from_digit(number + 9, 36).unwrap().to_string();
        let notations = [
            (
                written("0", |number| {
                    char::from_digit(number, 36).unwrap().to_ascii_uppercase().to_string()
                }),
                "",
            ),
            (
                written(".", |number| {
                    char::from_digit(number - 1, 36).unwrap().to_ascii_uppercase().to_string()
                }),
                "",
            ),
            (written(".", lower), ""),
            (written("_", lower), " "),
            (written("0", |number| number.to_string()), ","),
            (written("00", |number| format!("{number:02}")), " "),
            (written("-1", |number| number.to_string()), " "),
            (written(".", |number| number.to_string()), "\t"),
        ];
        for (cells, between) in notations {
            let as_grid =
                cells.chunks(size).map(|row| row.join(between)).collect::<Vec<_>>().join("\n");
            for text in [cells.join(between), as_grid] {
                let run = Sandbox::new().pipe("solve", text.clone());
                assert_eq!(column(&run.out, "puzzle"), [puzzle.as_str()], "{text}\n{}", run.err);
            }
        }
    }
}

#[test]
fn an_ambiguous_alphabet_is_not_guessed() {
    let (sandbox, puzzle) = (Sandbox::new(), easy(16).0.replace('G', "."));
    sandbox
        .pipe("solve", puzzle.clone())
        .exits(2, "could start at 1 or at 0; say which with --first-symbol");
    assert_eq!(
        column(&sandbox.pipe("solve --first-symbol 1", puzzle.clone()).out, "puzzle"),
        [puzzle]
    );
}

#[test]
fn a_search_past_its_budget_is_unknown() {
    let row = rows(
        &Sandbox::new().out(&format!("solve --count 2 --max-steps 10 -n {}", ".".repeat(256))),
    )
    .remove(0);
    assert_eq!(
        [&row["status"], &row["solutions"], &row["note"]],
        ["unknown", "", "the search ran out of steps; raise --max-steps"]
    );
    assert_eq!(
        column(&Sandbox::new().out(&format!("solve -n {}", ".".repeat(256))), "status"),
        ["multiple"]
    );
}

#[test]
fn what_a_size_cannot_have_is_said() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 4 --difficulty hard").exits(2, "singles solve every 4x4 puzzle");
    let options = "generate --size 4 --clues minimal --count 50 --seed 1";
    assert_eq!(sandbox.run(options).exits(1, "add --allow-equivalent").out.lines().count(), 1 + 36);
    assert_eq!(sandbox.out(&format!("{options} --allow-equivalent")).lines().count(), 1 + 50);
    sandbox
        .run(&format!("solve --columns canonical -n {}", easy(16).0))
        .exits(2, "out of reach for a 16x16 board");
}
