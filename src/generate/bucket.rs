use std::fmt;
use std::str::FromStr;

use crate::grading::Difficulty;
use crate::named::UnknownName;

/// One kind of puzzle in a dataset. Buckets are ordered from easiest to hardest, with `any` last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Bucket {
    /// Puzzles of one difficulty.
    Difficulty(Difficulty),
    /// Whatever comes.
    Any,
}

impl Bucket {
    /// Each difficulty, and then `any`.
    pub fn by_difficulty() -> impl Iterator<Item = Bucket> {
        Difficulty::ALL.iter().copied().map(Bucket::Difficulty).chain([Bucket::Any])
    }

    /// The difficulty of its puzzles, unless it takes any.
    pub fn difficulty(self) -> Option<Difficulty> {
        if let Bucket::Difficulty(difficulty) = self { Some(difficulty) } else { None }
    }

    /// The name that its file and its ids start with.
    pub fn name(self) -> &'static str {
        match self {
            Bucket::Difficulty(difficulty) => difficulty.name(),
            Bucket::Any => "any",
        }
    }
}

impl From<Difficulty> for Bucket {
    fn from(difficulty: Difficulty) -> Bucket {
        Bucket::Difficulty(difficulty)
    }
}

impl fmt::Display for Bucket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Bucket {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Bucket, UnknownName> {
        let found = Bucket::by_difficulty().find(|bucket| bucket.name() == text);
        found.ok_or_else(|| UnknownName::new(text, Bucket::by_difficulty().map(Bucket::name)))
    }
}
