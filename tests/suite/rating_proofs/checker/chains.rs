//! Chains are checked link by link, and then as an argument.

use std::collections::BTreeSet;

use super::board::{Board, Candidate, are_rivals, cell_of, contains};
use super::{Checked, Link, Step, require};

/// A candidate, and whether it is true.
type Statement = (Candidate, bool);

const PATTERNS: [&str; 5] = ["pointing", "claiming", "hidden-pair", "naked-pair", "x-wing"];

pub fn check(step: &Step, board: &Board) -> Checked {
    for chain in &step.chains {
        require(chain.first().is_some_and(|it| it.cause == "assumption"), "nothing is assumed")?;
        (1..chain.len()).try_for_each(|index| check_link(&chain[index], &chain[..index], board))?;
    }
    match &step.chains[..] {
        [chain] => check_lone_chain(step, chain)?,
        chains => check_cases(step, chains, board)?,
    }
    require(fits_its_rule(step), "the chains or the difficulty are not of this rule")
}

fn check_link(link: &Link, earlier: &[Link], board: &Board) -> Checked {
    let is_known = |parent: Statement| earlier.iter().any(|other| other.statement() == parent);
    require(link.parents().all(is_known), "a link rests on what is not yet known")?;
    let (cell, digit) = (cell_of(link.candidate), link.candidate[2]);
    let options = match (link.cause.as_str(), &link.unit, &link.step) {
        ("cell", ..) => board.in_cell(cell),
        ("unit", Some(unit), _) if contains(unit, cell) => board.in_unit(unit, digit),
        ("step", _, Some(inner)) => return check_inner_step(link, inner, board),
        _ => return Err("a link has no cause".to_owned()),
    };
    if link.is_true {
        let is_false = |other: &Candidate| link.rests_on.contains(other);
        let is_last = options.iter().filter(|&&other| other != link.candidate).all(is_false);
        return require(is_last, "a true candidate is not the last");
    }
    let excludes = |&rival: &Candidate| {
        let is_there = match &link.unit {
            Some(unit) => contains(unit, cell_of(rival)) && rival[2] == digit,
            None => cell_of(rival) == cell,
        };
        is_there && rival != link.candidate
    };
    require(link.rests_on.iter().any(excludes), "a false candidate has no true rival")
}

fn check_inner_step(link: &Link, inner: &Step, board: &Board) -> Checked {
    let mut inside = board.clone();
    link.rests_on.iter().for_each(|&premise| inside.remove(premise));
    inner.check(&inside)?;
    let is_removed = inner.remove.contains(&link.candidate)
        || inner.place.iter().any(|&placed| are_rivals(placed, link.candidate));
    require(is_removed && !link.is_true, "an inner step does not remove the link's candidate")
}

fn check_lone_chain(step: &Step, chain: &[Link]) -> Checked {
    let (first, last) = (&chain[0], &chain[chain.len() - 1]);
    let is_refuted = chain.iter().any(|link| link.statement() == last.opposite());
    let follows = |(candidate, is_true): Statement| {
        let is_between = [first, last].iter().all(|end| are_rivals(end.candidate, candidate));
        is_refuted && (candidate, is_true) == first.opposite()
            || !first.is_true && last.is_true && !is_true && is_between
    };
    require(step.conclusions().all(follows), "the conclusion does not follow from the chain")
}

fn check_cases(step: &Step, chains: &[Vec<Link>], board: &Board) -> Checked {
    let is_assumed = |case: Statement| chains.iter().any(|chain| chain[0].statement() == case);
    let mut groups = step.pattern.iter().flat_map(|part| part.groups(board));
    let is_complete = is_assumed(chains[0][0].opposite())
        || groups.any(|options| options.iter().all(|&option| is_assumed((option, true))));
    require(is_complete, "a case is missing")?;
    let ends_all = |end| chains.iter().all(|chain| chain[chain.len() - 1].statement() == end);
    require(step.conclusions().all(ends_all), "a case does not reach the conclusion")
}

/// Whether the links are those that the rule allows, and the difficulty is that of their number.
fn fits_its_rule(step: &Step) -> bool {
    let links = || step.chains.iter().flatten();
    let is_static = links().all(|link| link.rests_on.len() <= 1 && link.step.is_none());
    let has_one_digit = links().all(|link| link.candidate[2] == step.chains[0][0].candidate[2]);
    let inner_steps = || links().filter_map(|link| link.step.as_ref());
    let is_flat = inner_steps().next().is_none();
    let nests = |rules: &[&str]| {
        inner_steps().all(|it| PATTERNS.contains(&&*it.rule) || rules.contains(&&*it.rule))
    };
    let is = |base| step.tenths() == base + length(size(step));
    // The scale does not count every premise of a step that is two deep, so this is only a bound.
    let is_at_most = |base| (base..=base + length(size(step))).contains(&step.tenths());
    match step.rule.as_str() {
        "chain" => is_static && step.tenths() == static_difficulty(&step.chains[0], has_one_digit),
        "nishio" => has_one_digit && is_flat && is(75),
        "multiple-chains" => is_static && is(80),
        "dynamic-chains" => is_flat && is(85),
        "dynamic-chains-plus" => nests(&[]) && is(90),
        "nested-chains" => nests(&["chain"]) && is(95),
        "nested-multiple-chains" => nests(&["chain", "multiple-chains"]) && is(100),
        "nested-dynamic-chains" => nests(&["dynamic-chains"]) && is(105),
        "nested-dynamic-chains-plus" => nests(&["dynamic-chains-plus"]) && is_at_most(105),
        "doubly-nested-chains" => nests(&["nested-chains"]) && is_at_most(105),
        _ => false,
    }
}

fn static_difficulty(chain: &[Link], has_one_digit: bool) -> usize {
    let (first, last) = (chain[0].candidate, chain[chain.len() - 1].candidate);
    let is_cycle = first[2] == last[2] && are_rivals(first, last) && chain.len() >= 4;
    let is_bivalue = chain[1..].iter().all(|link| link.is_true == (link.cause == "cell"));
    let base = match (is_cycle, has_one_digit) {
        (true, _) if has_one_digit || is_bivalue => 65,
        (false, true) => 66,
        _ => 70,
    };
    base + length(chain.len() + if is_cycle || first == last { 0 } else { 2 })
}

fn length(size: usize) -> usize {
    let thresholds =
        [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536];
    let beyond = [2048, 3072, 4096, 6144, 8192];
    thresholds.iter().chain(&beyond).filter(|&&threshold| size > threshold + 2).count()
}

/// The statements of every branch, and the size of each distinct inner step.
fn size(step: &Step) -> usize {
    let (links, mut counted) = (branches(step), BTreeSet::new());
    let inner_steps = links.iter().filter_map(|link| link.step.as_ref());
    let statements = |inner| branches(inner).into_iter().map(Link::statement).collect::<Vec<_>>();
    let distinct = inner_steps.filter(|&inner| counted.insert(statements(inner)));
    links.len() + distinct.map(size).sum::<usize>()
}

/// The links of one branch after another. A contradiction has two, which may share links.
fn branches(step: &Step) -> Vec<&Link> {
    match &step.chains[..] {
        [chain] if step.rule != "chain" => {
            let last = &chain[chain.len() - 1];
            [last.statement(), last.opposite()].iter().flat_map(|&end| branch(chain, end)).collect()
        }
        chains => chains.iter().flatten().collect(),
    }
}

/// The links that `end` rests on, with its own, from the last to the first.
fn branch(chain: &[Link], end: Statement) -> Vec<&Link> {
    let mut needed = BTreeSet::from([end]);
    let is_needed = |link: &&Link| {
        let is_needed = needed.contains(&link.statement());
        needed.extend(link.parents().filter(|_| is_needed));
        is_needed
    };
    chain.iter().rev().filter(is_needed).collect()
}

impl Link {
    fn statement(&self) -> Statement {
        (self.candidate, self.is_true)
    }

    fn opposite(&self) -> Statement {
        (self.candidate, !self.is_true)
    }

    fn parents(&self) -> impl Iterator<Item = Statement> {
        let are_true = !self.is_true && self.cause != "step";
        self.rests_on.iter().map(move |&parent| (parent, are_true))
    }
}
