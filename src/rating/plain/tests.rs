//! The plain form as a whole. Proofs go through the suite's independent checker.

#[path = "../../../tests/suite/rating_proofs/checker/mod.rs"]
mod checker;

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use self::checker::{Checked, Replay};
use super::budget::Budget;
use super::found::Found;
use super::position::{CandidateSet, Position};
use super::rules::{self, Trials};
use super::solver::{Schedule, Solver};
use super::step::{Link, take_all};
use super::{Step, Steps, explain, rate};
use crate::board::{Grid, Shape, Transform};
use crate::rating::{Outcome, Rated, Rating, Rule};
use crate::solver::scalar;
use crate::support::random::Random;

/// Each puzzle, with its rating, pearl, diamond and rule as text.
fn expected() -> impl Iterator<Item = (Grid, &'static str)> {
    let rows = include_str!("../../../tests/data/ratings.csv").lines().skip(1);
    rows.map(|row| row.split_once(',').map(|(it, rest)| (it.parse().unwrap(), rest)).unwrap())
}

/// Every `stride`th puzzle, written in a new way.
fn shuffled(stride: usize) -> impl Iterator<Item = (Grid, &'static str)> {
    let mut random = Random::new(1, [0; 3]);
    expected().step_by(stride).map(move |(puzzle, columns)| {
        (Transform::random(Shape::CLASSIC, &mut random).apply(&puzzle), columns)
    })
}

fn first_rated_by(rule: Rule) -> Grid {
    expected().find(|(_, columns)| columns.ends_with(&format!(",{rule}"))).unwrap().0
}

fn rated(puzzle: &Grid) -> Rated {
    match rate(puzzle, None, &|| false) {
        Outcome::Rated(rated) => rated,
        outcome => panic!("{puzzle} ended as {outcome:?}"),
    }
}

fn explained(puzzle: &Grid) -> Vec<Step> {
    explain(puzzle, rated(puzzle).rating, &|| false).unwrap()
}

fn replay<'a>(puzzle: &Grid, steps: impl IntoIterator<Item = &'a Step>) -> Checked {
    let mut replay = Replay::new(puzzle.numbers());
    steps.into_iter().try_for_each(|step| replay.take(&serde_json::to_value(step).unwrap()))?;
    if replay.numbers().contains(&0) { Err("blanks are left".to_owned()) } else { Ok(()) }
}

#[test]
fn ratings_are_as_expected() {
    for (puzzle, columns) in expected() {
        let Rated { rating, pearl, diamond, rule, .. } = rated(&puzzle);
        assert_eq!(format!("{rating},{pearl},{diamond},{rule}"), columns, "{puzzle}");
    }
}

#[test]
fn equivalent_puzzles_are_rated_alike() {
    for ((puzzle, _), (copy, _)) in expected().step_by(7).zip(shuffled(7)) {
        assert_eq!(rated(&puzzle), rated(&copy), "{puzzle}");
    }
}

#[test]
fn no_step_removes_a_true_candidate() {
    for (puzzle, _) in shuffled(3) {
        let solution = scalar::search(&puzzle, 1, u64::MAX).solution.unwrap();
        let solution = CandidateSet::of_grid(&solution);
        let solver = Solver::new(Position::new(&puzzle), Schedule::AllAtOnce);
        solver.finish(None, &Budget::new(&|| false), |sweep| {
            for step in sweep {
                assert!(!step.removals.meets(solution), "{puzzle}: {step}");
                assert!(step.placement.is_none_or(|it| solution.contains(it)), "{puzzle}: {step}");
            }
        });
    }
}

#[test]
fn an_explanation_proves_the_solution_and_is_as_hard_as_the_rating() {
    for (puzzle, columns) in shuffled(5) {
        let steps = explained(&puzzle);
        assert_eq!(replay(&puzzle, &steps), Ok(()), "{puzzle}");

        let hardest = steps.iter().map(Step::difficulty).max().unwrap();
        assert!(columns.starts_with(&hardest.to_string()), "{puzzle} needs {hardest}");
    }
}

#[test]
fn an_explanation_keeps_the_rating_where_steps_in_turn_would_not() {
    let puzzle =
        ".1......8.63......5....7....38..194.19..64..3..6...8......3.........5.72.7..19...";
    let puzzle: Grid = puzzle.parse().unwrap();
    let rating = Some(rated(&puzzle).rating);
    assert_ne!(Steps::new(&puzzle).unwrap().map(|step| step.difficulty).max(), rating);

    let steps = explained(&puzzle);
    assert_eq!(steps.iter().map(Step::difficulty).max(), rating);
    assert_eq!(replay(&puzzle, &steps), Ok(()));
}

#[test]
fn no_removal_can_be_left_out_of_an_explanation() {
    for rule in [Rule::Claiming, Rule::XyWing, Rule::UniqueRectangle, Rule::Chain, Rule::Nishio] {
        let puzzle = first_rated_by(rule);
        let steps = explained(&puzzle);
        for left_out in steps.iter().filter(|step| step.placement.is_none()) {
            let others = steps.iter().filter(|&step| step != left_out);
            assert!(replay(&puzzle, others).is_err(), "{puzzle} does not need: {left_out}");
        }
    }
}

#[test]
fn a_rating_stops_just_above_the_maximum() {
    for (puzzle, _) in expected().step_by(23) {
        let rated = rated(&puzzle);
        let below = Rating::from_tenths(rated.rating.tenths() - 1);
        assert_eq!(rate(&puzzle, Some(rated.rating), &|| false), Outcome::Rated(rated));
        assert_eq!(rate(&puzzle, Some(below), &|| false), Outcome::Above);
    }
}

#[test]
fn a_search_stops_whenever_it_is_cancelled() {
    let (puzzle, calls) = (first_rated_by(Rule::Nishio), AtomicUsize::new(0));
    let rating = rated(&puzzle).rating;
    let cancelled_at = |call| {
        calls.store(0, Ordering::Relaxed);
        explain(&puzzle, rating, &|| calls.fetch_add(1, Ordering::Relaxed) == call)
    };
    assert!(cancelled_at(usize::MAX).is_ok());
    let total = calls.load(Ordering::Relaxed);
    for call in (0..total).step_by(total / 10) {
        assert_eq!(cancelled_at(call), Err(Outcome::Cancelled));
        assert_eq!(calls.load(Ordering::Relaxed), call + 1);
    }
}

#[test]
fn a_search_stops_when_its_work_runs_out() {
    let solver = Solver::new(Position::new(&first_rated_by(Rule::Nishio)), Schedule::AllAtOnce);
    let budget = Budget::with_limit(100, &|| false);
    assert_eq!(solver.finish(None, &budget, |_| {}), Outcome::Unfinished);
}

/// No sweep uses this rule, since direct pointing or a hidden single always fills the same cell.
#[test]
fn direct_claiming_proofs_hold() {
    let (budget, mut checked) = (Budget::new(&|| false), 0);
    for (puzzle, _) in expected().step_by(10) {
        let (rule, position) = (Rule::DirectClaiming, Position::new(&puzzle));
        let mut found = Found::new(rule, &position, Rating::from_tenths(0), &budget);
        (rules::definition(rule).find)(&position, &mut found);
        for step in take_all(found.into_steps(), &mut position.clone()) {
            let json = serde_json::to_value(&step).unwrap();
            assert_eq!(Replay::new(puzzle.numbers()).take(&json), Ok(()), "{puzzle}: {step}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

/// The last position of a puzzle that needs multiple chains or more, and a replay that has come as far.
fn last_hard_position(puzzle: &Grid) -> (Position, Replay) {
    let (mut position, mut replay) = (Position::new(puzzle), Replay::new(puzzle.numbers()));
    let mut last = None;
    let solver = Solver::new(position.clone(), Schedule::AllAtOnce);
    solver.finish(None, &Budget::new(&|| false), |sweep| {
        if sweep[0].rule >= Rule::MultipleChains {
            last = Some((position.clone(), replay.clone()));
        }
        for step in take_all(sweep, &mut position) {
            replay.take(&serde_json::to_value(step).unwrap()).unwrap();
        }
    });
    last.unwrap()
}

/// Whether a step has a step of the first rule inside it, which has one of the second, and so on.
fn nests(step: &Step, rules: &[Rule]) -> bool {
    let Some((&rule, deeper)) = rules.split_first() else { return true };
    step.links()
        .filter_map(Link::inner_step)
        .any(|inner| inner.rule == rule && nests(inner, deeper))
}

/// A puzzle that needs these rules takes too long for a test, so they are tried on an easier one.
#[test]
fn nested_proofs_hold() {
    use Rule::*;
    let puzzle =
        "..9.........9..31...3.7...8........1...52..6...13..52..78.......6...32..1..26..79";
    let (position, replay) = last_hard_position(&puzzle.parse().unwrap());
    let cases: [(Rule, &[Rule]); 6] = [
        (DynamicChainsPlus, &[NakedPair]),
        (NestedChains, &[Chain]),
        (NestedMultipleChains, &[MultipleChains]),
        (NestedDynamicChains, &[DynamicChains]),
        (NestedDynamicChainsPlus, &[DynamicChainsPlus, Pointing]),
        (DoublyNestedChains, &[NestedChains, Chain]),
    ];
    for (rule, inside) in cases {
        let trials = Trials::run(rule, &position, &Budget::new(&|| false)).unwrap();
        let steps = trials.proofs().into_iter().map(|proof| trials.step(&proof));
        let steps: Vec<Step> = steps.filter(|step| nests(step, inside)).take(10).collect();
        assert!(!steps.is_empty(), "no {rule} has {inside:?} inside");
        for step in steps {
            let step = take_all(vec![step], &mut position.clone()).remove(0);
            let json = serde_json::to_value(&step).unwrap();
            assert_eq!(replay.clone().take(&json), Ok(()), "{step}");

            let error = replay.clone().take(&without_inner_premises(json)).unwrap_err();
            assert!(!error.contains("difficulty"), "the inner step was not checked: {step}");
        }
    }
}

fn without_inner_premises(mut step: Value) -> Value {
    let chains = step["chains"].as_array_mut().unwrap();
    for link in chains.iter_mut().flat_map(|chain| chain.as_array_mut().unwrap()) {
        if link["cause"] == "step" {
            link["rests_on"] = json!([]);
        }
    }
    step
}
