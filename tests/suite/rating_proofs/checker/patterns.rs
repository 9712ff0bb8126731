//! Patterns are checked by brute force, with no knowledge of why each rule works.

use super::board::{Board, Candidate, Cell, all_units, are_rivals, cell_of, contains};
use super::{Checked, Part, Step, require};

/// Checks that the board is as the parts claim.
pub fn check_claims(pattern: &[Part], board: &Board) -> Checked {
    for part in pattern.iter().filter(|part| part.role != "extra") {
        let is_claimed = |&candidate: &Candidate| part.has(candidate);
        require(part.groups(board).iter().flatten().all(is_claimed), "a part has more options")?;
    }
    let deadly = || pattern.iter().filter(|part| part.role == "deadly");
    for part in deadly() {
        let is_extra = |&candidate: &Candidate| {
            pattern.iter().any(|other| other.role == "extra" && other.has(candidate))
        };
        let mut held = part.cells.iter().flat_map(|&cell| board.in_cell(cell));
        require(held.all(|it| part.has(it) || is_extra(&it)), "an extra is not named")?;
        require(part.cells.iter().all(|&cell| board.is_empty(cell)), "a deadly cell is filled")?;
        require(part.digits.len() == 2, "a deadly part has no pair")?;
    }
    // If each digit is in two deadly cells of a unit or in none, all can take their other digit.
    for (unit, digit) in all_units().flat_map(|unit| (1..=9).map(move |it| (unit.clone(), it))) {
        let cells =
            deadly().filter(|part| part.digits.contains(&digit)).flat_map(|part| &part.cells);
        let count = cells.filter(|&&cell| contains(&unit, cell)).count();
        require(count == 0 || count == 2, "the pattern is not deadly")?;
    }
    let has = |role| pattern.iter().any(|part| part.role == role && !part.cells.is_empty());
    require(has("extra") == has("deadly"), "extras and deadly cells go together")
}

/// Checks that a step's pattern is one of its rule, and leaves no way to deny its conclusions.
pub fn check(step: &Step, board: &Board) -> Checked {
    require(fits_its_rule(step), "the pattern or the difficulty is not of this rule")?;
    let (extras, others): (Vec<&Part>, Vec<&Part>) =
        step.pattern.iter().partition(|part| part.role == "extra");
    let mut groups: Vec<Vec<Candidate>> =
        others.iter().flat_map(|part| part.groups(board)).collect();
    if !extras.is_empty() {
        let held = |part: &Part| -> Vec<Candidate> {
            part.cells
                .iter()
                .flat_map(|&cell| board.in_cell(cell))
                .filter(|&it| part.has(it))
                .collect()
        };
        groups.push(extras.into_iter().flat_map(held).collect());
        // A roof that takes no extra takes one of its pair.
        let roofs: Vec<Cell> = groups[groups.len() - 1].iter().copied().map(cell_of).collect();
        groups.extend(roofs.into_iter().map(|roof| board.in_cell(roof)));
    }
    for (candidate, is_true) in step.conclusions() {
        let mut groups = groups.clone();
        match is_true {
            true => groups.iter_mut().for_each(|group| group.retain(|&other| other != candidate)),
            false => groups.insert(0, vec![candidate]),
        }
        require(!can_choose(&groups, &mut Vec::new()), "the conclusion does not follow")?;
    }
    Ok(())
}

/// Whether one candidate can be chosen from each group, with no two rivals.
fn can_choose(groups: &[Vec<Candidate>], chosen: &mut Vec<Candidate>) -> bool {
    let Some((group, rest)) = groups.split_first() else { return true };
    group.iter().any(|&candidate| {
        let fits = !chosen.iter().any(|&other| are_rivals(candidate, other));
        chosen.push(candidate);
        let can = fits && can_choose(rest, chosen);
        chosen.pop();
        can
    })
}

impl Part {
    fn has(&self, candidate: Candidate) -> bool {
        self.cells.contains(&cell_of(candidate)) && self.digits.contains(&candidate[2])
    }

    /// The groups of candidates that the part speaks of. One of each is true by the rules of Sudoku.
    pub fn groups(&self, board: &Board) -> Vec<Vec<Candidate>> {
        let in_unit = |unit| self.digits.iter().map(move |&digit| board.in_unit(unit, digit));
        match self.role.as_str() {
            "hidden" | "base" => self.units.iter().flat_map(in_unit).collect(),
            "cover" | "deadly" | "extra" => Vec::new(),
            _ => self.cells.iter().map(|&cell| board.in_cell(cell)).collect(),
        }
    }
}

/// Whether the first part has the role, digits and units of the rule, and the difficulty is its own.
fn fits_its_rule(step: &Step) -> bool {
    let Some(first) = step.pattern.first() else { return false };
    let count = |role| step.pattern.iter().filter(|part| part.role == role).count();
    let shape = (first.role.as_str(), first.digits.len(), first.units.len());
    let is_in_box = first.units.iter().any(|(kind, _)| kind == "box");
    let is = |tenths, expected| step.tenths() == tenths && shape == expected;
    match step.rule.as_str() {
        "full-house" => is(10, ("hidden", 1, 1)),
        "hidden-single-box" => is(12, ("hidden", 1, 1)) && is_in_box,
        "hidden-single-line" => is(15, ("hidden", 1, 1)) && !is_in_box,
        "direct-pointing" => is(17, ("base", 1, 1)) && is_in_box,
        "direct-claiming" => is(19, ("base", 1, 1)) && !is_in_box,
        "direct-hidden-pair" => is(20, ("hidden", 2, 1)),
        "naked-single" => is(23, ("naked", 1, 0)),
        "direct-hidden-triple" => is(25, ("hidden", 3, 1)),
        "pointing" => is(26, ("base", 1, 1)) && is_in_box,
        "claiming" => is(28, ("base", 1, 1)) && !is_in_box,
        "naked-pair" => is(30, ("naked", 2, 1)),
        "x-wing" => is(32, ("base", 1, 2)),
        "hidden-pair" => is(34, ("hidden", 2, 1)),
        "naked-triple" => is(36, ("naked", 3, 1)),
        "swordfish" => is(38, ("base", 1, 3)),
        "hidden-triple" => is(40, ("hidden", 3, 1)),
        "xy-wing" => is(42, ("pivot", 2, 0)) && count("pincer") == 2,
        "xyz-wing" => is(44, ("pivot", 3, 0)) && count("pincer") == 2,
        "unique-rectangle" => (45..=53).contains(&step.tenths()) && count("deadly") == 1,
        "naked-quad" => is(50, ("naked", 4, 1)),
        "jellyfish" => is(52, ("base", 1, 4)),
        "hidden-quad" => is(54, ("hidden", 4, 1)),
        "bug" => (56..=62).contains(&step.tenths()) && count("deadly") > 0,
        "aligned-pair" => step.tenths() == 62 && count("aligned") == 1,
        "aligned-triple" => step.tenths() == 75 && count("aligned") == 2,
        _ => false,
    }
}
