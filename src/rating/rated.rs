use super::{Rating, Rule, RuleSet};

/// What rating a puzzle found. It is the same for every equivalent puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rated {
    pub(crate) rating: Rating,
    pub(crate) pearl: Rating,
    pub(crate) diamond: Rating,
    pub(crate) rule: Rule,
    pub(crate) rules: RuleSet,
}

impl Rated {
    /// The difficulty of the hardest step that the puzzle needs.
    pub fn rating(self) -> Rating {
        self.rating
    }

    /// The rating when the first cell was filled.
    pub fn pearl(self) -> Rating {
        self.pearl
    }

    /// The difficulty of the first step.
    pub fn diamond(self) -> Rating {
        self.diamond
    }

    /// The rule that last raised the rating.
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// Every rule that was applied, in the order in which rules are tried.
    pub fn rules(self) -> impl Iterator<Item = Rule> + Clone {
        self.rules.iter()
    }
}

/// How the rating of a unique puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Rated(Rated),
    /// The rating is above the maximum that was given.
    Above,
    /// No rule applies, or the bound on work was reached.
    Unfinished,
    Cancelled,
}

impl Outcome {
    pub fn rated(self) -> Option<Rated> {
        if let Outcome::Rated(rated) = self { Some(rated) } else { None }
    }
}
