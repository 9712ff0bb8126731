//! Sorts the puzzles of a batch into those that can share lanes.

use super::lanes::{OwnRules, Plan};
use super::{LARGEST_WITH_CIRCUITS, fast};
use crate::board::variant::constraints::Constraints;
use crate::board::{Grids, Variant};

/// Fewer puzzles than this are done sooner one at a time.
const FEWEST_FOR_LANES: usize = 32;
/// Circuits take long to build, so they need more.
const FEWEST_FOR_CIRCUITS: usize = 128;
/// The most units that a puzzle may have to itself, for each digit.
const MOST_OWN_UNITS: usize = 3;

/// With more switches than this for each cell, a step takes too long.
const MOST_SWITCHES: usize = 16;

/// Puzzles that share some of their rules, and have the rest as switches.
struct Mixture {
    shared: Constraints,
    own: OwnRules,
    positions: Vec<u32>,
}

/// The plans for some of the puzzles, each with the positions that it is for, and then the other positions.
///
/// Neighbours with the same rules share a plan. So do puzzles that differ only in their units, or in their pairs.
pub fn plans(puzzles: &Grids) -> (Vec<(Plan, Vec<u32>)>, Vec<u32>) {
    let rules_at = |position: u32| puzzles.rules_at(position as usize);
    let (mut plans, mut alone, mut mixtures) = (Vec::new(), Vec::new(), Vec::new());
    // The sets of kinds that have not mixed. Knowing them spares working out most puzzles' constraints twice.
    let (mut unmixed, positions) = (Vec::new(), Vec::from_iter(0..puzzles.len() as u32));
    for same in positions.chunk_by(|&a, &b| rules_at(a).variant == rules_at(b).variant) {
        let own = rules_at(same[0]);
        let kinds = own.variant.as_ref().map(Variant::kinds);
        if same.len() < FEWEST_FOR_LANES
            && (puzzles.len() < FEWEST_FOR_LANES || unmixed.contains(&kinds))
        {
            alone.extend(same);
            continue;
        }
        let rules = own.constraints(puzzles.shape());
        if let Some(plan) = own_plan(&rules, same.len()) {
            plans.push((plan, same.to_vec()));
        } else if mix(&rules, same, &mut mixtures).is_none() {
            unmixed.push(kinds);
            alone.extend(same);
        }
    }
    for Mixture { shared, own, positions } in mixtures {
        match positions.len() >= FEWEST_FOR_LANES {
            true => plans.push((Plan::new(&shared, own), positions)),
            false => alone.extend(positions),
        }
    }
    (plans, alone)
}

/// Adds some puzzles that have these rules to a mixture, if the rules can be switched.
fn mix(rules: &Constraints, positions: &[u32], mixtures: &mut Vec<Mixture>) -> Option<()> {
    let (size, cells) = (rules.size(), rules.shape.cell_count());
    let (shared, own) =
        rules.units.split_at(if rules.pairs.is_empty() { 2 * cells } else { rules.units.len() });
    let are_few = own.len() <= MOST_OWN_UNITS * cells && rules.pairs.len() <= MOST_SWITCHES * cells;
    (are_few && rules.groups.is_empty() && rules.limits.is_empty() && !rules.have_wide_rules())
        .then_some(())?;
    let suits = |it: &Mixture| {
        (&it.shared.units[..], &it.shared.relations, it.own.unit_count())
            == (shared, &rules.relations, own.len() / size)
            && (rules.pairs.is_empty() || it.own.switch_count < MOST_SWITCHES * cells)
    };
    // Only the latest few are tried, so that puzzles which are all unlike take no quadratic time.
    let place =
        (0..mixtures.len()).rev().take(16).find(|&it| suits(&mixtures[it])).unwrap_or_else(|| {
            let mut common = Constraints::of_board(rules.shape, false);
            (common.units, common.relations) = (shared.to_vec(), rules.relations.clone());
            let own = OwnRules::new(cells, own.len() / size);
            mixtures.push(Mixture { shared: common, own, positions: Vec::new() });
            mixtures.len() - 1
        });
    positions.iter().for_each(|_| mixtures[place].own.add(own.chunks_exact(size), rules));
    mixtures[place].positions.extend(positions);
    Some(())
}

fn own_plan(rules: &Constraints, puzzles: usize) -> Option<Plan> {
    if !rules.have_wide_rules() {
        return (puzzles >= FEWEST_FOR_LANES).then(|| Plan::new(rules, OwnRules::default()));
    }
    (puzzles >= FEWEST_FOR_CIRCUITS && rules.size() <= LARGEST_WITH_CIRCUITS).then(|| {
        let start = vec![(1 << rules.size()) - 1; rules.shape.cell_count()];
        Plan::with_circuits(rules, &start, &fast::outline(rules, &start))
    })
}
