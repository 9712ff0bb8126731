use super::{Plan, Symmetry};
use crate::words::plural;

/// Where a run stopped short, and whether it met puzzles there that it had already.
pub struct Shortfall {
    pub index: u64,
    pub met_repeats: bool,
}

impl Shortfall {
    /// Why it stopped short, and what to relax.
    pub fn complaint(&self, plan: &Plan) -> String {
        let recipe = &plan.recipe;
        let remedies = [
            (self.met_repeats && !recipe.allow_equivalent, "add --allow-equivalent"),
            (recipe.clues.is_some() || self.met_repeats, "widen --clues"),
            (recipe.symmetry != Symmetry::None, "drop --symmetry"),
            (recipe.hardest.is_some(), "drop --hardest"),
            (
                recipe.hardest.is_none() && plan.difficulty.is_some() && !self.met_repeats,
                "ask for another --difficulty",
            ),
        ];
        let remedies: String = remedies
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, remedy)| format!(", or {remedy}"))
            .collect();
        let repeats = if self.met_repeats {
            " All that were found are equivalent to puzzles already made or excluded."
        } else {
            ""
        };
        format!(
            "{}: puzzle {} was not found in {}.{repeats} Raise --attempts{remedies}.",
            plan.name(),
            self.index,
            plural(plan.attempts, "attempt"),
        )
    }
}
