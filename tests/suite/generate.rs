use std::collections::HashSet;

use sha2::{Digest, Sha256};
use sudokumill::{
    Clues, Difficulty, Engine, GenerateError, Generated, Generator, Grid, Recipe, Shape, Status,
    Symmetry, Technique,
};

use crate::common::*;

fn make(recipe: &Recipe, count: u64) -> Vec<Generated> {
    Generator::new(Engine::new()).generate(recipe, 0..count).unwrap()
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// If this fails, what a seed generates has changed, and that must never happen.
#[test]
fn what_a_seed_generates_is_frozen() {
    let sandbox = Sandbox::new();
    let golden = std::fs::read_to_string(data("golden-seeds.csv")).unwrap();
    for row in rows(&golden) {
        assert_eq!(
            sha256(&sandbox.out(&format!("generate {}", row["options"]))),
            row["sha256"],
            "{}",
            row["options"]
        );
    }
}

#[test]
fn puzzles_are_what_the_other_engine_says_and_have_their_usual_clues() {
    let buckets = [
        (Difficulty::Easy, 36..=40),
        (Difficulty::Medium, 28..=32),
        (Difficulty::Hard, 24..=27),
        (Difficulty::Expert, 17..=30),
        (Difficulty::Extreme, 17..=30),
    ];
    for (difficulty, clues) in buckets {
        let made = make(&Recipe::new(3).difficulty(difficulty), 25);
        let puzzles: Vec<Grid> = made.iter().map(|made| made.puzzle().clone()).collect();
        for (made, verdict) in made.iter().zip(Engine::one_at_a_time().grade(&puzzles)) {
            assert_eq!(
                (verdict.solution(), verdict.grade()),
                (Some(made.solution()), Some(made.grade()))
            );
            assert!(
                made.grade().difficulty() == difficulty
                    && clues.contains(&made.puzzle().clue_count())
            );
        }
    }
}

#[test]
fn a_puzzle_does_not_depend_on_engine_or_range() {
    for recipe in [
        Recipe::new(5).difficulty(Difficulty::Medium),
        Recipe::new(5).clues(Clues::Between(23, 23)),
    ] {
        let whole = make(&recipe, 12);
        for engine in lane_engines().chain([Engine::one_at_a_time()]) {
            assert_eq!(Generator::new(engine).generate(&recipe, 7..11).unwrap(), whole[7..11]);
        }
    }
}

#[test]
fn lanes_dig_as_the_other_engine_does_at_every_rung_and_symmetry() {
    let rungs = &Technique::ALL[..=Technique::NakedTriple as usize];
    let recipes =
        rungs.iter().map(|&rung| Recipe::new(2).hardest(rung).clues(Clues::Between(25, 33)));
    let recipes = recipes.chain([Recipe::new(2), Recipe::new(2).clues(Clues::Between(30, 30))]);
    for (recipe, &symmetry) in recipes.zip(Symmetry::ALL.iter().cycle().skip(2)) {
        let recipe = recipe.symmetry(symmetry);
        let plainly = Generator::new(Engine::one_at_a_time()).generate(&recipe, 0..2).unwrap();
        for engine in lane_engines() {
            assert_eq!(Generator::new(engine).generate(&recipe, 0..12).unwrap()[..2], plainly);
        }
    }
}

#[test]
fn an_exclusion_file_with_two_columns_of_puzzles_needs_one_named() {
    let sandbox = Sandbox::new();
    let made = |more: &str| format!("generate --seed 1 --difficulty easy --columns puzzle {more}");
    let first = column(&sandbox.out(&made("")), "puzzle").remove(0);
    sandbox.write("two.csv", format!("a,b\n{},{first}\n", PUZZLES[0]));
    sandbox.run(&made("--exclude two.csv")).exits(2, "--column");
    assert!(sandbox.out(&made("--exclude two.csv --column a")).contains(&first));
    assert!(!sandbox.out(&made("--exclude two.csv --column b")).contains(&first));
}

#[test]
fn neighbouring_seeds_share_nothing_and_grids_are_even() {
    let made =
        [42, 43].map(|seed| make(&Recipe::new(seed).difficulty(Difficulty::Easy), 900)).concat();
    let solutions: Vec<Grid> = made.iter().map(|made| made.solution().clone()).collect();
    assert_eq!(sudokumill::dedup(&solutions, &[]).unwrap().len(), 1800);
    // Digits by cells, where each count should be 200. The mean of this sum is 648, give or take 45.
    let count = |cell: usize, digit| {
        solutions.iter().filter(|grid| grid.numbers()[cell] == digit).count() as f64
    };
    let chi_square: f64 = (0..81)
        .flat_map(|cell| (1..=9).map(move |digit| (count(cell, digit) - 200.0).powi(2) / 200.0))
        .sum();
    assert!((480.0..820.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn minimal_means_that_no_orbit_can_go() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(Symmetry, Image); 5] = [
        (Symmetry::None, |row, column| (row, column)),
        (Symmetry::Rotate180, |row, column| (8 - row, 8 - column)),
        (Symmetry::Rotate90, |row, column| (column, 8 - row)),
        (Symmetry::Mirror, |row, column| (row, 8 - column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
    ];
    for (symmetry, image) in images {
        for made in make(
            &Recipe::new(1).difficulty(Difficulty::Easy).clues(Clues::Minimal).symmetry(symmetry),
            8,
        ) {
            let clues = made.puzzle().numbers();
            let without_orbit = |mut cell: usize| {
                let mut numbers = clues.to_vec();
                for _ in 0..4 {
                    assert_ne!(clues[cell], 0, "the pattern is not {symmetry}");
                    let (row, column) = image(cell / 9, cell % 9);
                    (numbers[cell], cell) = (0, 9 * row + column);
                }
                Grid::from_numbers(Shape::CLASSIC, &numbers).unwrap()
            };
            let smaller: Vec<Grid> =
                (0..81).filter(|&cell| clues[cell] != 0).map(without_orbit).collect();
            assert!(
                Engine::new()
                    .solve(&smaller)
                    .iter()
                    .all(|verdict| verdict.status() == Status::Multiple)
            );
        }
    }
}

#[test]
fn options_combine() {
    for technique in [
        Technique::NakedSingle,
        Technique::Claiming,
        Technique::HiddenPair,
        Technique::BowmansBingo,
    ] {
        let recipe = Recipe::new(1)
            .hardest(technique)
            .clues(Clues::Between(28, 31))
            .symmetry(Symmetry::Mirror);
        for made in make(&recipe, 3) {
            assert!(
                made.grade().hardest() == Some(technique)
                    && (28..=31).contains(&made.puzzle().clue_count())
            );
        }
    }
}

#[test]
fn excluded_puzzles_are_drawn_again_and_the_rest_stay() {
    let sandbox = Sandbox::new();
    let first = column(&sandbox.out("generate --seed 1 --count 4 --difficulty any"), "puzzle");
    sandbox.write("seen.txt", transformed(&grid(&first[2]), 1).to_string());
    let second = column(
        &sandbox.out("generate --seed 1 --count 4 --difficulty any --exclude seen.txt"),
        "puzzle",
    );
    assert_eq!(
        first.iter().zip(&second).map(|(a, b)| a == b).collect::<Vec<_>>(),
        [true, true, false, true]
    );
}

#[test]
fn an_impossible_request_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --clues 16").exits(2, "fewer than 17 clues");
    sandbox
        .run("generate --clues 30 --symmetry rotate90")
        .exits(2, "no rotate90 pattern has 30 clues");
    sandbox.run("generate --hardest swordfish --difficulty easy").exits(2, "is expert, not easy");
    sandbox.run("generate --clues 30-25").exits(2, "put the smaller number first");
}

#[test]
fn a_hopeless_request_keeps_what_it_made_and_can_be_given_more() {
    let outcome = Generator::new(Engine::new())
        .generate(&Recipe::new(1).clues(Clues::Between(17, 17)).attempts(50), 0..5);
    assert!(matches!(outcome, Err(GenerateError::OutOfAttempts { index: 0, attempts: 50, .. })));

    let (sandbox, options) =
        (Sandbox::new(), "generate --seed 1 --count 30 --difficulty easy,hard");
    sandbox.run(&format!("{options} --out-dir short --attempts 25")).exits(1, "Raise --attempts");
    sandbox.out(&format!("{options} --out-dir whole"));
    let short = sandbox.read("short/hard.csv");
    assert!(short.lines().count() < 31 && sandbox.read("whole/hard.csv").starts_with(&short));
    sandbox.out(&format!("{options} --out-dir short --resume"));
    assert_eq!(sandbox.read("short/manifest.json"), sandbox.read("whole/manifest.json"));
}

#[test]
fn a_run_that_stopped_anywhere_resumes_to_the_same_bytes() {
    // On 4x4 there are many collisions, so resuming has to remember the classes too.
    for options in ["--count 20 --difficulty easy,medium", "--count 40 --size 4 --difficulty easy"]
    {
        let sandbox = Sandbox::new();
        sandbox.out(&format!("generate --seed 9 {options} --out-dir whole"));
        let (manifest, easy) =
            (sandbox.read("whole/manifest.json"), sandbox.read("whole/easy.csv"));
        let mut begun: serde_json::Value = serde_json::from_str(&manifest).unwrap();
        assert_eq!(begun["files"][0]["sha256"], sha256(&easy));
        (begun["complete"], begun["files"]) = (false.into(), serde_json::json!([]));

        for cut in [0, 5, easy.len() / 2, easy.len() - 1, easy.len()] {
            std::fs::create_dir(sandbox.path("cut")).unwrap();
            sandbox
                .write("cut/manifest.json", begun.to_string())
                .write("cut/easy.csv.partial", &easy[..cut]);
            sandbox
                .run(&format!("generate --seed 9 {options} --out-dir cut"))
                .exits(2, "add --resume");
            sandbox.out(&format!("generate {options} --out-dir cut --resume"));
            assert_eq!(
                [sandbox.read("cut/manifest.json"), sandbox.read("cut/easy.csv")],
                [manifest.clone(), easy.clone()]
            );
            std::fs::remove_dir_all(sandbox.path("cut")).unwrap();
        }
    }
}

#[test]
fn a_directory_with_another_dataset_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.out("generate --seed 1 --out-dir set");
    sandbox.run("generate --seed 2 --out-dir set --resume").exits(2, "its seed is 1, not 2");
    sandbox.write("set/easy.csv", sandbox.read("set/easy.csv").replace("easy-1-0", "mine"));
    sandbox
        .run("generate --seed 1 --out-dir set --resume")
        .exits(2, "has changed since it was made");
    sandbox
        .write("hard.csv", "mine")
        .run("generate --out-dir .")
        .exits(2, "holds hard.csv but no manifest");
}

#[test]
fn ids_name_the_request_and_a_fresh_seed_is_printed() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("generate -q --difficulty any,hard --start 5 --count 2");
    let seed = run.err.trim().strip_prefix("Seed: ").unwrap();
    assert_eq!(
        column(&run.out, "id"),
        ["hard-S-5", "hard-S-6", "any-S-5", "any-S-6"].map(|id| id.replace('S', seed))
    );
    assert_eq!(column(&run.out, "puzzle").into_iter().collect::<HashSet<_>>().len(), 4);
}
