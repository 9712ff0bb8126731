//! Applies the rules until none removes a candidate.

use super::model::{Model, Rule};
use super::state::{DeadEnd, State};
use super::sums;
use crate::solver::general::cells::CellSet;
use crate::solver::general::{bits, is_single, paths};

/// A unit is cheap to apply, and so is any rule that has no more open cells than this.
const CHEAP_CELLS: usize = 2;

/// The cells of the rule that has found a dead end.
pub type Culprits<const W: usize> = CellSet<W>;

#[derive(Default)]
pub struct Propagator<const W: usize> {
    /// A bit for each rule whose cells have changed since it was applied.
    waiting: Vec<[u64; 2]>,
    sums: sums::Scratch<W>,
    paths: paths::Scratch,
    /// Whether a digit whose places in a unit all see a cell is removed from that cell.
    finds_locked: bool,
}

impl<const W: usize> Propagator<W> {
    /// Has the next run apply every rule.
    pub fn reset(&mut self, model: &Model<W>, finds_locked: bool, state: &mut State<W>) {
        (self.finds_locked, state.changed_digits) = (finds_locked, (1 << state.size()) - 1);
        let word =
            |first: usize| !u64::MAX.unbounded_shl(model.rules.len().saturating_sub(first) as u32);
        self.waiting = (0..model.rules.len())
            .step_by(128)
            .map(|first| [word(first), word(first + 64)])
            .collect();
    }

    #[inline(always)]
    pub fn run(&mut self, model: &Model<W>, state: &mut State<W>) -> Result<(), Culprits<W>> {
        let outcome = self.run_until_stalled(model, state);
        if outcome.is_err() {
            self.waiting.fill([0; 2]);
        }
        outcome
    }

    #[inline(always)]
    fn run_until_stalled(
        &mut self,
        model: &Model<W>,
        state: &mut State<W>,
    ) -> Result<(), Culprits<W>> {
        // The cells that rules have changed. Their other rules are awake already.
        let mut by_rules = CellSet::EMPTY;
        loop {
            let mut changed = CellSet::EMPTY;
            while !(state.changed | by_rules).is_empty() {
                for cell in
                    (state.changed | std::mem::replace(&mut by_rules, CellSet::EMPTY)).iter()
                {
                    changed |= state.changed & CellSet::only(cell);
                    state.changed -= CellSet::only(cell);
                    pass_on_change(cell, model, state).map_err(|DeadEnd| CellSet::only(cell))?;
                }
            }
            self.wake_rules(model, changed);
            if self.waiting.iter().any(|&rules| rules != [0; 2]) {
                by_rules = self.apply_waiting(model, state)?;
            } else if self.finds_locked && state.changed_digits != 0 {
                remove_locked(model, state)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Goes once through the cheap rules or, if they change nothing, through all. It returns the cells that
    /// they changed.
    #[inline(always)]
    fn apply_waiting(
        &mut self,
        model: &Model<W>,
        state: &mut State<W>,
    ) -> Result<CellSet<W>, Culprits<W>> {
        let mut all_changed = CellSet::EMPTY;
        for most_open in [CHEAP_CELLS, usize::MAX] {
            for word in 0..2 * self.waiting.len() {
                let mut later = u64::MAX;
                while let rules @ 1.. = self.waiting.as_flattened()[word] & later {
                    let (number, bit) =
                        (64 * word + rules.trailing_zeros() as usize, rules & rules.wrapping_neg());
                    let (cells, rule) = &model.rules[number];
                    later = bit.wrapping_neg() << 1;
                    if number >= model.units.len() && (*cells & state.open).len() > most_open {
                        continue;
                    }
                    let is_finished =
                        self.apply(*cells, rule, model, state).map_err(|DeadEnd| *cells)?;
                    self.waiting.as_flattened_mut()[word] &= !bit;
                    if !state.changed.is_empty() {
                        let changed = std::mem::replace(&mut state.changed, CellSet::EMPTY);
                        self.wake_rules(model, changed);
                        self.waiting.as_flattened_mut()[word] &= !if is_finished { bit } else { 0 };
                        all_changed |= changed;
                    }
                }
            }
            if !all_changed.is_empty() {
                break;
            }
        }
        Ok(all_changed)
    }

    #[inline(always)]
    fn wake_rules(&mut self, model: &Model<W>, cells: CellSet<W>) {
        for (waiting, watchers) in self.waiting.iter_mut().zip(&model.watchers) {
            *waiting = cells
                .iter()
                .map(|cell| watchers.as_flattened()[cell % (64 * W)])
                .fold(*waiting, |[a, b], [c, d]| [a | c, b | d]);
        }
    }

    /// It says whether a second call would find nothing more.
    #[inline(always)]
    fn apply(
        &mut self,
        cells: CellSet<W>,
        rule: &Rule<W>,
        model: &Model<W>,
        state: &mut State<W>,
    ) -> Result<bool, DeadEnd> {
        match rule {
            // A loop of a known length is unrolled.
            Rule::Unit(first) if state.size() == 9 => {
                place_hidden_singles(&model.given.units[*first..][..9], state)
            }
            Rule::Unit(first) => {
                place_hidden_singles(&model.given.units[*first..][..state.size()], state)
            }
            Rule::Hint(digits) => state.require(*digits, cells, &model.peers),
            Rule::Sum(sum) => return sum.narrow(state, &model.peers, &mut self.sums),
            Rule::Family(family) => {
                sums::narrow_to_family(cells, family, state, &model.peers, &mut self.sums)
            }
            Rule::Choice(sets) => {
                let held = cells.iter().fold(0, |all, cell| all | state.get(cell));
                let fits = |&&set: &&u32| {
                    set & !held == 0 && cells.iter().all(|cell| state.get(cell) & set != 0)
                };
                let (any, all) = sets
                    .iter()
                    .filter(fits)
                    .fold((0, u32::MAX), |(any, all), set| (any | set, all & set));
                cells.iter().try_for_each(|cell| state.keep(cell, any))?;
                state.require(all, cells, &model.peers)
            }
            Rule::Paths(paths) => {
                let kept = paths.useful_digits(|cell| state.get(cell), &mut self.paths);
                paths
                    .line
                    .iter()
                    .zip(kept)
                    .try_for_each(|(&cell, &digits)| state.keep(cell, digits))
            }
            Rule::Impossible => Err(DeadEnd),
        }
        .map(|()| matches!(rule, Rule::Family(_)))
    }
}

/// Narrows the partners of a cell that has changed and, if it has one digit left, its peers.
#[inline(always)]
fn pass_on_change<const W: usize>(
    cell: usize,
    model: &Model<W>,
    state: &mut State<W>,
) -> Result<(), DeadEnd> {
    let digits = state.get(cell);
    if !model.pairs.is_empty() {
        if digits == 0 {
            return Err(DeadEnd);
        }
        state.update_places(cell);
        model.pairs.narrow(cell, state);
    }
    if is_single(digits) & state.open.has(cell) {
        state.open -= CellSet::only(cell);
        state.remove(digits.trailing_zeros() as usize, model.peers[cell])?;
    }
    Ok(())
}

#[inline(always)]
fn place_hidden_singles<const W: usize>(unit: &[u16], state: &mut State<W>) -> Result<(), DeadEnd> {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in unit {
        let digits = state.get(cell);
        (once, twice) = (once | digits, twice | (once & digits));
        placed |= if is_single(digits) { digits } else { 0 };
    }
    if once != (1 << unit.len()) - 1 {
        return Err(DeadEnd);
    }
    let hidden = once & !twice & !placed;
    if hidden != 0 {
        for &cell in unit {
            match state.get(cell) & hidden {
                0 => {}
                digit if is_single(digit) => state.keep(cell, digit)?,
                _ => return Err(DeadEnd),
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn remove_locked<const W: usize>(
    model: &Model<W>,
    state: &mut State<W>,
) -> Result<(), Culprits<W>> {
    for digit in bits(std::mem::take(&mut state.changed_digits)) {
        let places = state.places(digit) & state.open;
        for &unit in &model.units {
            let (own, mut losers) = (places & unit, places - unit);
            if own.is_empty() || state.places(digit).meets(unit - state.open) {
                continue;
            }
            own.iter().for_each(|cell| losers &= model.peers[cell]);
            if !losers.is_empty() {
                state.remove(digit, losers).map_err(|DeadEnd| own)?;
            }
        }
    }
    Ok(())
}
