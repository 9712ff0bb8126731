//! What each clue rules out by itself, and the digits that it must hold.

use std::collections::BTreeSet;

use super::patterns::leave_onlookers;
use super::rules::{Clue, Rule, Unit};
use super::{Candidates, Found, in_words, values};
use crate::board::DigitSet;
use crate::board::variant::constraints::Sum;
use crate::solver::general::ladder::{LARGEST_TRIED_IN_FULL, MOST_OPEN_TRIED};
use crate::solver::general::{bits, plain};
use crate::solver::grading::Technique;
use crate::support::list::one_of;

/// A reason lists at most this many sets of digits for a cage.
const MOST_SETS_NAMED: usize = 3;

/// The ways to fill a clue's cells.
struct Fillings {
    /// For each cell, the digits that it has in any.
    useful: Vec<u32>,
    /// The set of digits in each, if they have all been tried.
    sets: BTreeSet<u32>,
}

pub fn eliminations(rung: Technique, state: &Candidates, found: Found) -> Option<()> {
    let is_cage = |clue: &Clue| matches!(clue.rule, Rule::Cage(_));
    for clue in state
        .rules
        .clues
        .iter()
        .filter(|clue| is_cage(clue) == (rung == Technique::CageCombination))
    {
        let Fillings { useful, sets } = fillings(clue, state);
        let kept = || clue.cells.iter().copied().zip(useful.iter().copied());
        let held = sets.iter().fold(0, |all, set| all | set);
        let reason = || {
            let changed = kept().filter(|&(cell, digits)| state.sets[cell] & !digits != 0);
            let allowed = |(cell, digits)| {
                format!(
                    "{} in {}",
                    one_of(DigitSet::from_bits(digits).iter()),
                    state.rules.name(cell)
                )
            };
            let only_sets = changed.clone().all(|(cell, digits)| state.sets[cell] & held == digits);
            let finding = if useful.contains(&0) {
                super::CANNOT_BE_MET.to_owned()
            } else if is_cage(clue) && only_sets && (1..=MOST_SETS_NAMED).contains(&sets.len()) {
                format!(
                    "must hold {}",
                    Vec::from_iter(sets.iter().map(|&set| in_words(set))).join(", or ")
                )
            } else if changed.clone().all(|(cell, digits)| {
                (state.sets[cell] & !digits).count_ones() < digits.count_ones()
            }) {
                let lost =
                    changed.map(|(cell, digits)| allowed((cell, state.sets[cell] & !digits)));
                format!("can't be met with {}", Vec::from_iter(lost).join(", nor with "))
            } else {
                format!("can be met only with {}", Vec::from_iter(changed.map(allowed)).join("; "))
            };
            format!("{} {finding}", described(clue, state))
        };
        let digits = useful.iter().fold(0, |all, digits| all | digits);
        state.report(
            (&clue.cells, digits),
            kept().map(|(cell, digits)| (cell, !digits)),
            reason,
            found,
        )?;
    }
    Some(())
}

/// A clue's name and place, and what it says where its name leaves that open.
fn described(clue: &Clue, state: &Candidates) -> String {
    let (name, cells, size) = (&clue.name, &clue.cells, state.rules.size);
    let is_whole =
        |unit: &&Unit| cells.len() == size && unit.cells.iter().all(|it| cells.contains(it));
    let side = |factors: &[i32], sign: i32| {
        let addends = cells.iter().zip(factors).filter(|it| it.1.signum() == sign);
        let addend = |(&cell, factor): (&usize, &i32)| match factor.abs() {
            1 => state.rules.name(cell),
            times => format!("{times} x {}", state.rules.name(cell)),
        };
        Vec::from_iter(addends.map(addend)).join(" + ")
    };
    let in_order = |sign| {
        format!("{name} {} {sign} {}", state.rules.name(cells[0]), state.rules.name(cells[1]))
    };
    match (&clue.rule, state.rules.units.iter().find(is_whole)) {
        (Rule::Sum(factors, 0), _) => {
            format!("{name} {} = {}", side(factors, -1), side(factors, 1))
        }
        (Rule::Pair(partners), _) if (0..size).all(|it| partners[it] % (2 << it) == 0) => {
            in_order('<')
        }
        (Rule::Pair(partners), _) if (0..size).all(|it| partners[it] >> it == 0) => in_order('>'),
        (_, Some(unit)) => format!("{name} in {}", unit.name),
        _ => format!("{name} in {}", state.names(cells)),
    }
}

pub fn required_digits(state: &Candidates, found: Found) -> Option<()> {
    let without_repeats =
        state.rules.clues.iter().filter(|it| matches!(it.rule, Rule::Cage(_) | Rule::Choice(_)));
    let of_clues = without_repeats.map(|clue| {
        let common = fillings(clue, state).sets.into_iter().reduce(|common, set| common & set);
        (&clue.name, &clue.cells, common.unwrap_or(0))
    });
    let of_hints =
        state.rules.hints.iter().map(|(hint, digits)| (&hint.name, &hint.cells, *digits));
    for (name, cells, digits) in of_clues.chain(of_hints) {
        for digit in bits(digits) {
            let reason = |places| {
                format!(
                    "{name} in {} must hold {}, whose places there are {places}",
                    state.names(cells),
                    in_words(1 << digit)
                )
            };
            leave_onlookers(state, digit, cells, reason, found)?;
        }
    }
    Some(())
}

fn fillings(clue: &Clue, state: &Candidates) -> Fillings {
    let (cells, own) =
        (&clue.cells, Vec::from_iter(clue.cells.iter().map(|&cell| state.sets[cell])));
    let is_few = cells.iter().filter(|&&cell| state.is_open[cell]).count() <= MOST_OPEN_TRIED;
    let is_tried = is_few || state.rules.size <= LARGEST_TRIED_IN_FULL;
    let only = |useful| Fillings { useful, sets: BTreeSet::new() };
    match &clue.rule {
        Rule::Limit(digits) => only(vec![own[0] & digits]),
        Rule::Pair(partners) => {
            let first = bits(own[0]).filter(|&digit| partners[digit] & own[1] != 0);
            only(vec![
                first.clone().map(|digit| 1 << digit).sum(),
                first.fold(0, |all, it| all | partners[it]) & own[1],
            ])
        }
        Rule::Cage(total) if is_tried => {
            without_repeats(&own, |set| values(set).map(|it| it.1).sum::<i32>() == *total)
        }
        Rule::Cage(total) => only(of_sum(cells, &vec![1; cells.len()], *total, state)),
        Rule::Sum(factors, total) => only(of_sum(cells, factors, *total, state)),
        Rule::Choice(sets) if is_tried => without_repeats(&own, |set| sets.contains(&set)),
        Rule::Choice(_) => only(own),
        Rule::Line(automaton) => {
            let mut useful = own;
            plain::follow(automaton, &Vec::from_iter(0..cells.len() as u16), &mut useful);
            only(useful)
        }
    }
}

/// The ways to give some cells different candidates that make a wanted set.
fn without_repeats(candidates: &[u32], is_wanted: impl Fn(u32) -> bool) -> Fillings {
    let mut layers = vec![BTreeSet::from([0])];
    for (place, &digits) in candidates.iter().enumerate() {
        let grown = layers[place]
            .iter()
            .flat_map(|&set| values(digits & !set).map(move |(digit, _)| set | digit));
        layers.push(grown.collect());
    }
    let sets =
        BTreeSet::from_iter(layers[candidates.len()].iter().copied().filter(|&set| is_wanted(set)));
    let (mut useful, mut wanted) = (vec![0; candidates.len()], sets.clone());
    for (place, &digits) in candidates.iter().enumerate().rev() {
        let steps = wanted
            .iter()
            .flat_map(|&set| values(digits & set).map(move |(digit, _)| (set - digit, digit)));
        let steps = Vec::from_iter(steps.filter(|(before, _)| layers[place].contains(before)));
        useful[place] = steps.iter().fold(0, |all, step| all | step.1);
        wanted = steps.into_iter().map(|step| step.0).collect();
    }
    Fillings { useful, sets }
}

/// For each cell of a sum, the digits with which it can be met. With many open cells, only its bounds are tried.
pub fn of_sum(cells: &[usize], factors: &[i32], total: i32, state: &Candidates) -> Vec<u32> {
    let mut useful = Vec::from_iter(cells.iter().map(|&cell| state.sets[cell]));
    if cells.iter().filter(|&&cell| state.is_open[cell]).count() > MOST_OPEN_TRIED {
        plain::add_up(
            &Sum { addends: (0..).zip(factors.iter().copied()).collect(), total },
            &mut useful,
        );
        return useful;
    }
    let mut ways = vec![(Vec::new(), 0)];
    for (&cell, &factor) in cells.iter().zip(factors) {
        let longer = |(way, sum): (Vec<u32>, i32)| {
            let seen = way
                .iter()
                .zip(cells)
                .filter(|it| state.rules.sees[cell][*it.1])
                .fold(0, |all, it| all | it.0);
            values(state.sets[cell] & !seen)
                .map(move |(digit, value)| ([&way[..], &[digit]].concat(), sum + factor * value))
        };
        ways = ways.into_iter().flat_map(longer).collect();
    }
    useful.fill(0);
    for (way, _) in ways.into_iter().filter(|way| way.1 == total) {
        useful.iter_mut().zip(way).for_each(|(useful, digit)| *useful |= digit);
    }
    useful
}
