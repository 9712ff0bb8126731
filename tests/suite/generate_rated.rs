//! `generate --rating` and `--rule`, and a count for each bucket.

use std::collections::HashSet;

use sudokumill::{Engine, Fingerprint, Generator, Job, RatingRange, Recipe, Symmetry};

use crate::common::*;

const LEVELS: &str = "1.2-1.5,2.0-2.8,3.0-4.4,4.5-6.2,7.0-";

#[test]
fn each_row_is_in_its_range_and_has_the_plain_forms_rating() {
    let made = rows(
        &Sandbox::new().out(&format!("generate --count 20 --seed 1 --rating {LEVELS},1.0,8.8-9.1")),
    );
    assert_eq!(made.len(), 140);
    for row in &made {
        let range = row["id"].strip_prefix("rating-").unwrap().rsplitn(3, '-').last().unwrap();
        let range: RatingRange = range.replace("up", "").parse().unwrap();
        let verdict =
            Engine::one_at_a_time().run_one(Job::rate().and(Job::grade()), &grid(&row["puzzle"]));
        let (rated, grade) = (verdict.rated().unwrap(), verdict.grade().unwrap());
        assert!(range.contains(rated.rating()), "{row:?}");
        let labels =
            [rated.rating().to_string(), rated.rule().to_string(), grade.effort().to_string()];
        assert_eq!(["rating", "rule", "effort"].map(|name| row[name].clone()), labels);
    }
    let solutions: HashSet<u128> =
        made.iter().map(|row| Fingerprint::of(&grid(&row["solution"])).key()).collect();
    assert_eq!(solutions.len(), made.len());
}

#[test]
fn a_rule_combines_with_symmetry_and_clues() {
    let arguments = "generate --count 3,2 --seed 1 --rule unique-rectangle,xy-wing --symmetry rotate180 --clues 28-30";
    let made = rows(&Sandbox::new().out(arguments));
    let rules = Vec::from_iter(made.iter().map(|row| row["rule"].as_str()));
    assert_eq!(
        rules,
        ["xy-wing", "xy-wing", "unique-rectangle", "unique-rectangle", "unique-rectangle"]
    );
    assert_eq!(made[1]["id"], "rule-xy-wing-1-1");
    for row in made {
        let blanks = Vec::from_iter(row["puzzle"].chars().map(|cell| cell == '.'));
        assert!(
            blanks.iter().eq(blanks.iter().rev())
                && (28..=30).contains(&grid(&row["puzzle"]).clue_count())
        );
    }
    let few = rows(&Sandbox::new().out("generate --count 2 --seed 1 --rating 7.0- --clues 22"));
    assert!(
        few.len() == 2
            && few.iter().all(|row| row["clues"] == "22" && row["rating"].as_str() >= "7.0")
    );
}

#[test]
fn a_puzzle_depends_only_on_the_seed_the_options_and_its_number() {
    let sandbox = Sandbox::new();
    let puzzles =
        |arguments: &str| column(&sandbox.out(&format!("generate --seed 2 {arguments}")), "puzzle");
    let all = puzzles("--count 6 --rating 3.0-4.4,7.0-");
    assert_eq!(
        puzzles("--count 2 --start 4 --rating 7.0- --threads 1 --backend portable"),
        all[10..]
    );
    assert_eq!(
        puzzles("--count 1,3 --rating 7-,3-4.4 --attempts 9999 --threads 3"),
        [&all[..3], &all[6..7]].concat()
    );

    sandbox.write("seen.txt", &all[0]);
    let others = puzzles("--count 2 --rating 3.0-4.4 --exclude seen.txt");
    assert!(others[0] != all[0] && others[1] == all[1]);
}

#[test]
fn a_walk_gives_the_same_hard_puzzles_on_every_engine() {
    let recipe = Recipe::new(1).ratings("9.2-".parse().unwrap()).symmetry(Symmetry::Rotate180);
    let made = Generator::new(Engine::new()).generate(&recipe, 0..2).unwrap();
    for puzzle in &made {
        let rated = Engine::one_at_a_time().run_one(Job::rate(), puzzle.puzzle()).rated().unwrap();
        assert!(rated.rating().tenths() >= 92 && puzzle.verdict().rated() == Some(rated));
        let blanks = puzzle.puzzle().numbers().iter().map(|&number| number == 0);
        assert!(blanks.clone().eq(blanks.rev()));
    }
    for engine in lane_engines().skip(1) {
        assert_eq!(Generator::new(engine).generate(&recipe, 1..2).unwrap(), made[1..]);
    }
}

#[test]
fn a_directory_of_ratings_resumes_to_the_same_bytes() {
    let (sandbox, arguments) = (
        Sandbox::new(),
        "generate --count 8,5 --seed 1 --rating 4.5-6.2,7.0- --prefix v2 --out-dir",
    );
    sandbox.out(&format!("{arguments} whole"));
    sandbox.run(&format!("{arguments} broken --attempts 20")).exits(1, "widen --rating");
    sandbox.out(&format!("{arguments} broken --resume"));
    for name in ["rating-4.5-6.2.csv", "rating-7.0-up.csv", "manifest.json"] {
        assert_eq!(sandbox.read(&format!("broken/{name}")), sandbox.read(&format!("whole/{name}")));
    }
    assert_eq!(column(&sandbox.read("whole/rating-7.0-up.csv"), "id")[4], "v2-rating-7.0-up-1-4");
    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("whole/manifest.json")).unwrap();
    let found = [
        &manifest["rating_version"],
        &manifest["options"]["count"],
        &manifest["files"][1]["rating"],
    ];
    assert_eq!(serde_json::json!(found), serde_json::json!([1, [8, 5], "7.0-"]));
}

#[test]
fn each_difficulty_may_have_its_own_count() {
    let ids =
        column(&Sandbox::new().out("generate --seed 1 --difficulty hard,easy --count 1,2"), "id");
    assert_eq!(ids, ["easy-1-0", "easy-1-1", "hard-1-0"]);
}

#[test]
fn what_no_puzzle_meets_is_refused_at_once() {
    for (arguments, saying) in [
        ("--rating 1.8", "no puzzle is rated 1.8; the nearest ratings are 1.7 and 2.0"),
        ("--rating 6.3-6.4", "the nearest ratings are 6.2 and 6.5"),
        ("--rating 13", "the highest rating is 11.9"),
        ("--rating 0.5", "the lowest rating is 1.0"),
        ("--rating 5-3", "put the lower rating first"),
        ("--rating hard", "a rating is a number"),
        ("--rule direct-claiming", "an easier rule"),
        ("--rating 4.2 --size 6", "only 9x9"),
        ("--rating 4.2 --difficulty hard", "cannot be used with"),
        ("--count 1,2", "2 counts for 4 buckets"),
        ("--count 1,2 --difficulty easy,easy", "easy is given two counts"),
        ("--prefix =1", "a prefix starts with"),
    ] {
        Sandbox::new().run(&format!("generate {arguments}")).exits(2, saying);
    }
}

#[test]
fn seeds_give_the_puzzles_that_they_always_have() {
    let sandbox = Sandbox::new();
    let golden = expected("golden-rated-seeds.csv");
    assert!(golden.len() >= 6);
    for row in golden {
        assert_eq!(
            column(&sandbox.out(&format!("generate --seed 1 {}", row["options"])), "puzzle"),
            [row["puzzle"].clone()]
        );
    }
}
