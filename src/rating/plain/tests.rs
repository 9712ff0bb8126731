//! The plain form as a whole. Proofs go through the suite's independent checker.

#[path = "../../../tests/suite/rating_proofs/checker/mod.rs"]
mod checker;

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use self::checker::{Checked, Replay};
use super::position::{CandidateSet, Position};
use super::rules::Trials;
use super::solver::{Schedule, Solver};
use super::step::{Link, take_all};
use super::{Step, explain, rate};
use crate::board::{Grid, Shape, Transform};
use crate::random::Random;
use crate::rating::{Outcome, Rated, Rating, Rule};
use crate::single;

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
fn an_explanation_proves_the_solution_and_is_as_hard_as_the_rating() {
    for (puzzle, columns) in shuffled(5) {
        let (_, steps) = explain(&puzzle, None, &|| false);
        assert_eq!(replay(&puzzle, &steps), Ok(()), "{puzzle}");

        let solution =
            CandidateSet::of_grid(&single::search(&puzzle, 1, u64::MAX).solution.unwrap());
        assert!(steps.iter().all(|step| !step.removals.meets(solution)), "{puzzle}");
        assert!(
            steps.iter().flat_map(Step::placements).all(|it| solution.contains(it)),
            "{puzzle}"
        );

        let hardest = steps.iter().map(Step::difficulty).max().unwrap();
        assert!(columns.starts_with(&hardest.to_string()), "{puzzle} needs {hardest}");
    }
}

#[test]
fn no_removal_can_be_left_out_of_an_explanation() {
    for rule in [Rule::Claiming, Rule::XyWing, Rule::UniqueRectangle, Rule::Chain, Rule::Nishio] {
        let puzzle = first_rated_by(rule);
        let (_, steps) = explain(&puzzle, None, &|| false);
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
        assert_eq!(explain(&puzzle, Some(below), &|| false), (Outcome::Above, Vec::new()));
    }
}

#[test]
fn a_search_stops_whenever_it_is_cancelled() {
    let (puzzle, calls) = (first_rated_by(Rule::Nishio), AtomicUsize::new(0));
    let cancelled_at = |call| {
        calls.store(0, Ordering::Relaxed);
        explain(&puzzle, None, &|| calls.fetch_add(1, Ordering::Relaxed) == call)
    };
    assert!(matches!(cancelled_at(usize::MAX).0, Outcome::Rated(_)));
    let total = calls.load(Ordering::Relaxed);
    for call in (0..total).step_by(total / 10) {
        assert_eq!(cancelled_at(call), (Outcome::Cancelled, Vec::new()));
        assert_eq!(calls.load(Ordering::Relaxed), call + 1);
    }
}

/// The last position of a puzzle that needs multiple chains or more, and a replay that has come as far.
fn last_hard_position(puzzle: &Grid) -> (Position, Replay) {
    let (mut position, mut replay) = (Position::new(puzzle), Replay::new(puzzle.numbers()));
    let mut last = None;
    Solver::new(position.clone(), Schedule::AllAtOnce).finish(None, &|| false, |sweep| {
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
        let Ok(trials) = Trials::run(rule, &position, &|| false) else { unreachable!() };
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
