//! What players call the rules and techniques.

use sudokumill::rating::{Cause, Link, Step};
use sudokumill::{Rule, Technique};

pub fn of_technique(technique: Technique) -> String {
    match technique {
        Technique::BowmansBingo => "Bowman's Bingo".to_owned(),
        Technique::Search => "Trial and error".to_owned(),
        _ => as_words(technique.name()),
    }
}

pub fn of_rule(rule: Rule) -> String {
    let name = match rule {
        Rule::HiddenSingleBox | Rule::HiddenSingleLine => "Hidden single",
        Rule::XyWing => "XY-Wing",
        Rule::XyzWing => "XYZ-Wing",
        Rule::Bug => "Bivalue universal grave",
        Rule::AlignedPair => "Aligned pair exclusion",
        Rule::AlignedTriple => "Aligned triple exclusion",
        Rule::MultipleChains => "Forcing chains",
        Rule::DynamicChains | Rule::DynamicChainsPlus => "Dynamic forcing chains",
        _ if rule >= Rule::NestedChains => "Nested forcing chains",
        _ => return as_words(rule.name()),
    };
    name.to_owned()
}

/// A chain has a name for each kind of link that it keeps to.
pub fn of_step(step: &Step) -> String {
    let (Rule::Chain, [chain]) = (step.rule(), step.chains()) else { return of_rule(step.rule()) };
    let links = &chain.links()[1..];
    let is_in_cell = |link: &Link| *link.cause() == Cause::Cell;
    let name = if !links.iter().any(is_in_cell) {
        "X-Chain"
    } else if links.iter().all(|link| link.is_true() == is_in_cell(link)) {
        "XY-Chain"
    } else {
        "Alternating inference chain"
    };
    name.to_owned()
}

/// `Naked pair` for `naked-pair`.
fn as_words(name: &str) -> String {
    match name {
        "x-wing" => "X-Wing".to_owned(),
        _ => name[..1].to_uppercase() + &name[1..].replace('-', " "),
    }
}
