//! The solvers against each other, and against the rules themselves.

use std::sync::atomic::AtomicBool;

use sudokumill::{
    Cancelled, Engine, Grid, Grids, Job, Mark, Shape, Status, Verdict, Verdicts, augment, check,
};

use super::blank;
use super::random::{CLUES, Maker, RULES};
use crate::common::{PUZZLES, SOLUTIONS, data, grid, lane_engines};

const COUNT: Job = Job::solve().count_up_to(40);

fn run(engine: Engine, job: Job, puzzles: &[Grid]) -> Vec<Verdict> {
    let mut batch = Grids::new(puzzles[0].shape());
    batch.extend(puzzles);
    engine.run(job, &batch).iter().collect()
}

#[track_caller]
fn assert_all_agree(job: Job, puzzles: &[Grid]) -> Vec<Verdict> {
    let plain = run(Engine::one_at_a_time(), job, puzzles);
    for engine in lane_engines() {
        for ((puzzle, fast), plain) in puzzles.iter().zip(run(engine, job, puzzles)).zip(&plain) {
            assert_eq!(&fast, plain, "{puzzle:?} on {:?}", engine.backend());
            assert!(
                fast.solution().is_none_or(|solution| check(puzzle, solution) == Mark::Correct),
                "{puzzle:?}"
            );
        }
    }
    plain
}

/// In reading order.
fn latin_squares() -> Vec<Grid> {
    let longer = |start: Vec<u8>| {
        let (cell, earlier) = (start.len(), start.clone());
        let is_free = move |digit: &u8| {
            (0..cell).all(|other| {
                earlier[other] != *digit || (other / 4 != cell / 4 && other % 4 != cell % 4)
            })
        };
        (1..=4).filter(is_free).map(move |digit| [&start[..], &[digit]].concat())
    };
    let all =
        (0..16).fold(vec![Vec::new()], |starts, _| starts.into_iter().flat_map(longer).collect());
    all.iter()
        .map(|numbers| Grid::from_numbers(Shape::of_size(4).unwrap(), numbers).unwrap())
        .collect()
}

#[test]
fn on_4x4_the_solutions_are_the_grids_that_pass_the_check() {
    let (squares, mut maker, mut kinds) = (latin_squares(), Maker::new(1, 4), String::new());
    assert_eq!(squares.len(), 576);
    for case in 0..400 {
        let puzzle = maker.puzzle(case % 4, case % 3 * 8);
        let right = Vec::from_iter(
            squares.iter().filter(|square| check(&puzzle, square) == Mark::Correct).cloned(),
        );
        let mut batch = Grids::new(puzzle.shape());
        batch.push(&puzzle);
        for engine in lane_engines().chain([Engine::one_at_a_time()]) {
            let verdicts = engine.run(Job::solve().count_up_to(1000).all_solutions(), &batch);
            assert_eq!(Vec::from_iter(verdicts.all_solutions(0).iter()), right, "{puzzle:?}");
        }
        let first_three =
            Engine::new().run(Job::solve().count_up_to(3).all_solutions(), &batch).all_solutions(0);
        assert_eq!(Vec::from_iter(first_three.iter()), right[..right.len().min(3)], "{puzzle:?}");
        kinds += &format!(" {}", puzzle.variant_text());
    }
    let absent = Vec::from_iter(
        CLUES.into_iter().chain(RULES).filter(|name| !kinds.contains(&format!(" {name}"))),
    );
    assert!(
        absent.iter().all(|name| [
            "windoku",
            "anti-king",
            "non-consecutive",
            "non-ratio",
            "non-xv",
            "x"
        ]
        .contains(name)),
        "{absent:?}"
    );
}

#[test]
fn mixtures_of_terms_give_the_same_count_on_every_solver() {
    let mut statuses = Vec::new();
    for (size, cases, percent_given) in [
        (5, 40, 10),
        (6, 150, 10),
        (7, 20, 25),
        (8, 20, 30),
        (9, 120, 28),
        (10, 8, 45),
        (12, 6, 50),
    ] {
        let mut maker = Maker::new(2, size);
        for _ in 0..cases {
            statuses
                .push(assert_all_agree(COUNT, &[maker.puzzle(size, percent_given)])[0].status());
        }
    }
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
        assert!(statuses.iter().filter(|&&it| it == status).count() > 10, "{status}");
    }
}

/// Counting far takes more guesses than the first solver makes, so the lanes or the clauses go on with it.
#[test]
fn long_searches_give_the_same_count() {
    let mut maker = Maker::new(3, 6);
    let counts = Vec::from_iter((0..40).map(|_| {
        assert_all_agree(Job::solve().count_up_to(1500), &[maker.puzzle(7, 7)])[0].solution_count()
    }));
    let long = counts.iter().filter(|count| (200..1500).contains(&count.unwrap()));
    assert!(long.count() >= 5, "{counts:?}");
}

#[test]
fn puzzles_that_share_their_rules_give_the_same_count_on_lanes() {
    for (size, cases, clues) in
        [(4, 6, 1), (6, 14, 3), (9, 6, 6), (9, 6, 0), (10, 2, 0), (16, 1, 0)]
    {
        let mut maker = Maker::new(4, size);
        for _ in 0..cases {
            let rules = if size == 16 {
                Grid::parse_variant(&blank(16), "").unwrap()
            } else {
                maker.puzzle(clues, 0)
            };
            let solution = match size {
                16 => Some(
                    Grid::from_numbers(
                        rules.shape(),
                        &Vec::from_iter(
                            (0..=255).map(|cell| (cell / 16 * 4 + cell / 64 + cell % 16) % 16 + 1),
                        ),
                    )
                    .unwrap(),
                ),
                _ => Engine::new().run_one(Job::solve().any_solution(), &rules).solution().cloned(),
            };
            let Some(solution) = solution else { continue };
            let percent = [25, 40, 60][size / 8];
            let puzzles = (0..130).map(|_| {
                Grid::parse_variant(&maker.some_digits(&solution, percent), &rules.variant_text())
                    .unwrap()
            });
            assert_all_agree(COUNT, &Vec::from_iter(puzzles));
        }
    }
}

/// These take the classic search.
#[test]
fn puzzles_that_only_have_more_units_give_the_same_count_on_lanes() {
    let (mut maker, mut statuses) = (Maker::new(7, 9), Vec::new());
    for terms in ["diagonal", "diagonal:up", "windoku", "disjoint", "diagonal windoku"] {
        let empty = Grid::parse_variant(&blank(9), terms).unwrap();
        let solution =
            Engine::new().run_one(Job::solve().any_solution(), &empty).solution().cloned().unwrap();
        let puzzle = |case: usize| {
            let digits = maker.some_digits(&solution, [0, 22, 28, 34, 100][case % 5]);
            let digits = match case % 4 {
                0 if case % 5 == 4 => SOLUTIONS[case % 3].to_owned(),
                0 => digits.replacen('.', &(1 + case % 9).to_string(), 1),
                _ => digits,
            };
            Grid::parse_variant(&digits, terms).unwrap()
        };
        let puzzles = Vec::from_iter((0..60).map(puzzle));
        statuses.extend(assert_all_agree(COUNT, &puzzles).iter().map(Verdict::status));
    }
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Conflict] {
        assert!(statuses.iter().filter(|&&it| it == status).count() > 5, "{status}");
    }
}

#[test]
fn jigsaws_share_lanes_whatever_their_regions() {
    for size in [5, 6, 9] {
        let (mut maker, mut puzzles) = (Maker::new(5, size), Vec::new());
        while puzzles.len() < 90 {
            let terms =
                maker.term("regions") + if puzzles.len() % 2 == 0 { "" } else { " diagonal:up" };
            let Some(solution) = maker.solution(&terms) else { continue };
            let digits = maker.some_digits(&solution, 38);
            let digits = if puzzles.len() % 7 == 0 { digits.replacen('.', "1", 1) } else { digits };
            puzzles.push(Grid::parse_variant(&digits, &terms).unwrap());
        }
        assert_all_agree(COUNT, &puzzles);
    }
}

#[test]
fn pencilmarks_give_the_same_count_on_every_solver() {
    let mut maker = Maker::new(6, 9);
    let mut marks = |solution: &str| {
        let kept = |(place, digit): (usize, u8)| {
            digit == solution.as_bytes()[place / 9] || maker.below(100) < 55
        };
        let places = (0..729).map(|place| (place, b'1' + (place % 9) as u8));
        String::from_iter(
            places
                .clone()
                .zip(places.map(kept))
                .map(|((_, digit), is_kept)| if is_kept { digit.into() } else { '.' }),
        )
    };
    let puzzles = Vec::from_iter((0..60).map(|case| grid(&marks(SOLUTIONS[case % 3]))));
    let verdicts = assert_all_agree(Job::solve(), &puzzles);
    assert!(verdicts.iter().all(|it| it.solution_count() > Some(0)));
    assert_eq!(assert_all_agree(Job::solve(), &puzzles[..3]), verdicts[..3]);
}

#[test]
fn a_transformed_puzzle_has_the_transformed_solution() {
    for size in [4, 5, 6, 9] {
        let mut maker = Maker::new(7, size);
        for copy in 0..60 {
            let puzzle = maker.puzzle(copy as usize % 8, 45);
            let verdict = Engine::new().run_one(COUNT, &puzzle);
            let (moved, solution) = augment(&puzzle, verdict.solution(), 1, copy);
            let of_moved = Engine::new().run_one(COUNT, &moved);
            assert_eq!(
                (of_moved.solution_count(), of_moved.solution()),
                (verdict.solution_count(), solution.as_ref()),
                "{puzzle:?}"
            );
            assert_eq!(
                sudokumill::dedup(&[puzzle.clone(), moved], &[]).unwrap(),
                [0],
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn classic_puzzles_keep_their_labels_among_variants() {
    let [classic, other] = [0, 1].map(|place| grid(PUZZLES[place]));
    let variant = Grid::parse_variant(PUZZLES[0], "odd:r1c1").unwrap();
    let job = Job::grade().and(Job::rate());
    let mixed =
        run(Engine::new(), job, &[variant.clone(), classic.clone(), variant, other.clone()]);
    assert_eq!(
        [mixed[1].clone(), mixed[3].clone()],
        run(Engine::new(), job, &[classic, other])[..]
    );
    assert_eq!(
        (mixed[2].solution(), mixed[2].grade().is_some(), mixed[2].rated()),
        (Some(&grid(SOLUTIONS[0])), true, None)
    );
}

#[test]
fn a_sparse_25x25_is_proved_unique() {
    let puzzle = grid(std::fs::read_to_string(data("sparse-25.txt")).unwrap().trim());
    assert_eq!(Engine::new().solve(std::slice::from_ref(&puzzle))[0].status(), Status::Unique);
    assert_eq!(Engine::new().max_steps(200).solve(&[puzzle])[0].status(), Status::Unknown);
}

#[test]
fn a_large_board_with_clues_is_finished_by_clauses() {
    let puzzle = std::fs::read_to_string(data("sparse-25.txt")).unwrap();
    let solution = Engine::new().solve(&[grid(puzzle.trim())])[0].solution().unwrap().clone();
    let digit = |column: usize| usize::from(solution.numbers()[column - 1]);
    let status = |more: usize| {
        let terms = format!(
            "cage:{}:r1c2-r1c4 only:123456789ABCDEFGHIJKLMNOP:r1c2 between:r1c1-r1c3",
            digit(2) + digit(4) + more
        );
        Engine::new().solve(&[Grid::parse_variant(puzzle.trim(), &terms).unwrap()])[0].status()
    };
    assert_eq!([status(0), status(1)], [Status::Unique, Status::Unsolvable]);
}

#[test]
fn a_search_ends_with_its_budget_on_every_back_end_or_when_it_is_cancelled() {
    let mut batch = Grids::new(Shape::CLASSIC);
    batch.push(&Grid::parse_variant(&blank(9), "diagonal cage:10:r1c1-r1c2").unwrap());
    let endless = Job::solve().count_up_to(u64::MAX);
    for engine in lane_engines().chain([Engine::one_at_a_time()]) {
        let verdict = engine.max_steps(40).run(endless, &batch).iter().next().unwrap();
        assert_eq!((verdict.status(), verdict.solution_count()), (Status::Multiple, None));
        let cancelled = engine.max_steps(u64::MAX).run_into(
            endless,
            &batch,
            &mut Verdicts::default(),
            &AtomicBool::new(true),
        );
        assert_eq!(cancelled, Err(Cancelled));
    }
    assert_eq!(
        Engine::new().explain_all_with(&batch, &AtomicBool::new(true)).err(),
        Some(Cancelled)
    );
}
