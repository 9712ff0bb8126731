use std::fmt;
use std::str::FromStr;

use super::Recipe;
use crate::rating::{RatingRange, Rule};
use crate::solver::grading::Difficulty;
use crate::support::named::UnknownName;

/// One kind of puzzle in a dataset. Buckets of each kind are ordered from easiest to hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Bucket {
    /// Puzzles of one difficulty.
    Difficulty(Difficulty),
    /// Whatever comes.
    Any,
    /// Puzzles whose rating is in a range.
    Ratings(RatingRange),
    /// Puzzles whose rating was set by a rule.
    Rule(Rule),
}

impl Bucket {
    /// Each difficulty, and then `any`.
    pub fn by_difficulty() -> impl Iterator<Item = Bucket> {
        Difficulty::ALL.iter().copied().map(Bucket::Difficulty).chain([Bucket::Any])
    }

    /// Whether it goes by the rating, and not by the grade.
    pub fn is_rated(self) -> bool {
        matches!(self, Bucket::Ratings(_) | Bucket::Rule(_))
    }
}

impl Recipe {
    /// Only the puzzles of this bucket, in place of any difficulty, ratings or rule that it had.
    pub fn bucket(self, bucket: Bucket) -> Recipe {
        let any = Recipe { difficulty: None, target: None, ..self };
        match bucket {
            Bucket::Difficulty(difficulty) => any.difficulty(difficulty),
            Bucket::Any => any,
            Bucket::Ratings(range) => any.ratings(range),
            Bucket::Rule(rule) => any.rule(rule),
        }
    }
}

impl From<Difficulty> for Bucket {
    fn from(difficulty: Difficulty) -> Bucket {
        Bucket::Difficulty(difficulty)
    }
}

impl From<RatingRange> for Bucket {
    fn from(range: RatingRange) -> Bucket {
        Bucket::Ratings(range)
    }
}

impl From<Rule> for Bucket {
    fn from(rule: Rule) -> Bucket {
        Bucket::Rule(rule)
    }
}

/// Writes the name that its file and its ids start with, such as `hard`, `rating-3.0-4.4`,
/// `rating-7.0-up` or `rule-xy-wing`.
impl fmt::Display for Bucket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bucket::Difficulty(difficulty) => difficulty.fmt(f),
            Bucket::Any => f.pad("any"),
            Bucket::Ratings(range) if range.highest().is_none() => {
                f.pad(&format!("rating-{range}up"))
            }
            Bucket::Ratings(range) => f.pad(&format!("rating-{range}")),
            Bucket::Rule(rule) => f.pad(&format!("rule-{rule}")),
        }
    }
}

/// Reads a difficulty or `any`.
impl FromStr for Bucket {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Bucket, UnknownName> {
        let names = Difficulty::ALL.iter().map(|difficulty| difficulty.name()).chain(["any"]);
        let found = Bucket::by_difficulty().zip(names.clone()).find(|&(_, name)| name == text);
        found.map(|(bucket, _)| bucket).ok_or_else(|| UnknownName::new(text, names))
    }
}
