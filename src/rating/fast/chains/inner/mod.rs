//! The steps that a trial takes when it runs out of singles: every step of the first kind that has one.

mod conflicts;
mod dynamic;
mod paths;
mod patterns;
mod static_chains;

pub use self::conflicts::Conflicts;
use self::static_chains::StaticChains;
use super::state::{Start, State};
use super::trial::{InnerChain, Trial};
use super::trials::{Setting, Trials};
use crate::rating::fast::bits::BitSet;
use crate::rating::fast::candidates::Candidates;
use crate::rating::{Outcome, Rule};
use crate::solver::lanes::plane::Plane;

/// The memory of a thread that runs one trial after another.
#[derive(Default)]
pub struct Workspace<const W: usize> {
    pub state: State,
    static_chains: StaticChains<W>,
    trials: Trials<W>,
}

/// A trial's position when its singles ran out. All the steps of one search are found in it.
struct Stall<'a, const W: usize> {
    start: &'a Start<'a, W>,
    candidates: &'a Candidates,
    alive: BitSet<W>,
    /// The candidates that the trial has made false.
    removed: BitSet<W>,
}

impl<const W: usize> Stall<'_, W> {
    /// An inner step fills no cell. If it shows that a candidate is true, it removes the cell's others.
    #[inline(always)]
    fn ruled_out_by(&self, number: usize, is_true: bool) -> BitSet<W> {
        let only = BitSet::only(number);
        if is_true { self.start.numbering.in_cell_of(number) & self.alive & !only } else { only }
    }

    /// Takes a step, given sets that may also hold candidates that are of no concern.
    #[inline(always)]
    fn take_step(
        &self,
        trial: &mut Trial<W>,
        removals: BitSet<W>,
        premises: BitSet<W>,
        chain: InnerChain,
    ) {
        trial.take_step(removals & self.alive, premises & self.removed, chain);
    }
}

/// Takes a trial's next inner steps. With `only_last_kind`, the others are known to have none.
#[inline(always)]
pub fn take_steps<P: Plane, const W: usize>(
    setting: &Setting<W>,
    trial: &mut Trial<W>,
    workspace: &mut Workspace<W>,
    only_last_kind: bool,
) -> Result<(), Outcome> {
    let (&Setting { rule, start, conflicts, budget }, [removed, filled]) = (setting, trial.reached);
    let Workspace { state, static_chains, trials } = workspace;
    let candidates = state.candidates(start, trial.order());
    let stall = &Stall { start, candidates, alive: start.alive & !removed & !filled, removed };
    if !only_last_kind || rule == Rule::DynamicChainsPlus {
        patterns::take_steps::<P, W>(stall, trial);
    }
    if trial.has_news() {
        return Ok(());
    }
    let inner_rule = match rule {
        Rule::NestedChains | Rule::NestedMultipleChains => {
            static_chains.take_simple::<P>(stall, conflicts, trial);
            if rule == Rule::NestedMultipleChains && !trial.has_news() {
                static_chains.take_multiple::<P>(stall, conflicts, trial);
            }
            return Ok(());
        }
        Rule::NestedDynamicChains => Rule::DynamicChains,
        Rule::NestedDynamicChainsPlus => Rule::DynamicChainsPlus,
        Rule::DoublyNestedChains => Rule::NestedChains,
        _ => return Ok(()),
    };
    dynamic::take_steps::<P, W>(inner_rule, stall, trials, trial, budget)
}
