//! A rating or a rule that puzzles must have, and what the generator knows of where to find them.

use std::cmp::Ordering;

use super::Bucket;
use crate::engine::Job;
use crate::rating::{Outcome, Rating, RatingRange, Rule};
use crate::solver::grading::{Grade, Technique};

/// No known puzzle is rated higher.
const HIGHEST_KNOWN: Rating = Rating::from_tenths(119);
/// From here up, random digging is slower than a walk.
const LOWEST_FOR_WALKS: Rating = Rating::from_tenths(92);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Ratings(RatingRange),
    /// The rule that set the rating.
    Rule(Rule),
}

impl Target {
    pub fn bucket(self) -> Bucket {
        match self {
            Target::Ratings(range) => Bucket::Ratings(range),
            Target::Rule(rule) => Bucket::Rule(rule),
        }
    }

    /// The ratings that its puzzles can have.
    fn range(self) -> RatingRange {
        match self {
            Target::Ratings(range) => range,
            Target::Rule(rule) => RatingRange::new(rule.difficulty(), highest_of(rule)),
        }
    }

    /// The job that rates a puzzle only as far as the target reaches.
    pub fn job(self) -> Job {
        self.range().highest().into_iter().fold(Job::rate(), Job::max_rating)
    }

    /// Whether a puzzle is too easy, right or too hard.
    pub fn compare(self, outcome: Outcome) -> Ordering {
        match (self, outcome.rated()) {
            (Target::Ratings(range), Some(rated)) => {
                rated.rating().min(range.lowest()).cmp(&range.lowest())
            }
            (Target::Rule(rule), Some(rated)) => rated.rule().cmp(&rule),
            (_, None) => Ordering::Greater,
        }
    }

    /// The plan's tests on lanes. Each is a rung, and whether the rungs up to it must solve the puzzle.
    pub fn screens(self) -> [Option<(Technique, bool)>; 2] {
        let too_easy = match self.range().lowest().tenths() {
            ..24 => None,
            24..29 => Some(Technique::HiddenSingle),
            _ => Some(Technique::Claiming),
        };
        let hard_enough = match self.range().highest().map(Rating::tenths) {
            Some(..17) => Some(Technique::HiddenSingle),
            Some(17..42) => Some(Technique::HiddenQuad),
            _ => None,
        };
        [too_easy.map(|rung| (rung, false)), hard_enough.map(|rung| (rung, true))]
    }

    /// Whether a puzzle of this grade is likely enough to qualify. One Bingo finishes under a tenth of
    /// the puzzles from 8.8 up, and most of the others that are slow to rate.
    pub fn is_worth_rating(self, grade: Grade) -> bool {
        self.range().lowest().tenths() < 88 || grade.bingos().is_none_or(|bingos| bingos > 1)
    }

    pub fn needs_walk(self) -> bool {
        match self {
            Target::Ratings(range) => range.lowest() >= LOWEST_FOR_WALKS,
            Target::Rule(rule) => rule >= Rule::DynamicChainsPlus,
        }
    }

    /// Whether only full houses may be used, which takes far more clues than a minimal puzzle has.
    pub fn needs_many_clues(self) -> bool {
        self.range().highest().is_some_and(|highest| highest < Rule::HiddenSingleBox.difficulty())
    }

    /// Two bytes that tell it from every other target, for the seed.
    pub fn as_bytes(self) -> [u8; 2] {
        match self {
            Target::Ratings(range) => {
                [range.lowest().tenths(), range.highest().map_or(u8::MAX, Rating::tenths)]
            }
            Target::Rule(rule) => [u8::MAX, rule as u8],
        }
    }

    /// Fails, with the reason, if no puzzle meets it.
    pub fn validate(self) -> Result<(), String> {
        let range = self.range();
        if self == Target::Rule(Rule::DirectClaiming) {
            return Err(
                "no puzzle's rule is direct-claiming, since an easier rule always comes first"
                    .to_owned(),
            );
        }
        if let Some(highest) = range.highest().filter(|&highest| highest < range.lowest()) {
            return Err(format!(
                "{} is above {highest}; put the lower rating first",
                range.lowest()
            ));
        }
        if possible_ratings().any(|rating| range.contains(rating)) {
            return Ok(());
        }
        let below = possible_ratings().take_while(|&rating| rating < range.lowest()).last();
        Err(match (below, possible_ratings().find(|&rating| rating > range.lowest())) {
            (Some(below), Some(above)) => {
                format!("no puzzle is rated {range}; the nearest ratings are {below} and {above}")
            }
            (None, Some(above)) => {
                format!("no puzzle is rated {range}; the lowest rating is {above}")
            }
            (_, None) => {
                format!("no known puzzle is rated so high; the highest rating is {HIGHEST_KNOWN}")
            }
        })
    }
}

/// The highest difficulty of a rule's steps. Chains have no limit, but hardly ever add more than this.
fn highest_of(rule: Rule) -> Rating {
    let added = match rule {
        Rule::UniqueRectangle => 8,
        Rule::Bug => 6,
        Rule::Chain | Rule::Nishio => 15,
        _ if rule > Rule::Nishio => 15,
        _ => 0,
    };
    Rating::from_tenths(rule.difficulty().tenths() + added)
}

/// The ratings that puzzles can have, from the lowest.
fn possible_ratings() -> impl Iterator<Item = Rating> {
    let rules = || Rule::ALL.iter().filter(|&&rule| rule != Rule::DirectClaiming);
    let is_possible = move |rating: &Rating| {
        rules().any(|&rule| (rule.difficulty()..=highest_of(rule)).contains(rating))
    };
    (0..=HIGHEST_KNOWN.tenths()).map(Rating::from_tenths).filter(is_possible)
}
