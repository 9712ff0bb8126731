//! A recipe, checked and with its defaults filled in.

use std::ops::RangeInclusive;

use super::symmetry::Orbit;
use super::{Clues, GenerateError, Recipe};
use crate::board::Shape;
use crate::random::Random;
use crate::verdict::{Difficulty, Grade, Technique};

/// Above this size, proving that a sparse puzzle is unique can take hours.
const LARGEST_TO_SEARCH: usize = 12;
/// Most minimal 9x9 puzzles have at least this many clues.
const COMMON_CLUES: usize = 24;

/// What is done with a near miss. For common puzzles, `hard` among them, a fresh grid is as good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    None,
    /// Put back a few clues, and dig again in another order.
    DigAgain,
    /// Only put back a few. A rare rung is far more often used on the way to a stall than it is the
    /// hardest, and another clue may do away with the stall.
    PutBack,
}

pub struct Plan {
    pub recipe: Recipe,
    pub difficulty: Option<Difficulty>,
    /// Digging stops at a count drawn from these. With none, it goes as far as it can.
    pub clue_counts: Option<RangeInclusive<usize>>,
    /// Digging keeps a puzzle within this rung. With none, it only keeps it unique.
    pub top: Option<Technique>,
    pub orbits: Vec<Orbit>,
    pub moves: Moves,
    /// For a dug puzzle to be worth grading, the rungs up to each of these must solve it, or must not.
    pub screens: Vec<(Technique, bool)>,
    pub attempts: u64,
    stream: u64,
}

impl Plan {
    pub fn new(recipe: &Recipe) -> Result<Plan, GenerateError> {
        let Recipe { shape, hardest, symmetry, .. } = *recipe;
        let difficulty = recipe.difficulty.or(hardest.map(Technique::difficulty));
        let hardest_allowed = hardest
            .or(difficulty.and_then(|wanted| wanted.techniques().last()))
            .unwrap_or(Technique::BowmansBingo);
        let is_ladder_enough = hardest_allowed <= Technique::HiddenQuad;
        let clues = recipe.clues.or_else(|| usual_clues(shape, difficulty, is_ladder_enough));
        let wants_high_rung =
            is_ladder_enough && hardest.is_some_and(|hardest| hardest >= Technique::XWing);
        let top = match clues {
            Some(Clues::Minimal) => None,
            None if wants_high_rung && shape.size() <= LARGEST_TO_SEARCH => None,
            _ if is_ladder_enough => Some(hardest_allowed),
            _ => (shape.size() > LARGEST_TO_SEARCH).then_some(Technique::HiddenQuad),
        };
        let clue_counts = match clues {
            Some(Clues::Between(fewest, most)) => Some(usize::from(fewest)..=usize::from(most)),
            _ => None,
        };
        let wants_few_clues = shape.size() > 4
            && clue_counts
                .as_ref()
                .is_some_and(|counts| counts.end() * 81 < COMMON_CLUES * shape.cell_count());
        let moves = if wants_high_rung && top.is_none() && clues.is_none() {
            Moves::PutBack
        } else if wants_high_rung || wants_few_clues || difficulty == Some(Difficulty::Extreme) {
            Moves::DigAgain
        } else {
            Moves::None
        };
        let easiest_allowed = hardest.or(difficulty.and_then(|wanted| wanted.techniques().next()));
        let too_easy =
            easiest_allowed.and_then(Technique::below).map(|rung| rung.min(Technique::Claiming));
        let hard_enough = (top.is_none() && is_ladder_enough).then_some(hardest_allowed);
        let screens = [too_easy.map(|rung| (rung, false)), hard_enough.map(|rung| (rung, true))];
        // A local move needs the grade of a miss.
        let screens = screens.into_iter().flatten().filter(|_| moves == Moves::None).collect();
        let stream = stream(recipe, difficulty, clues);
        let attempts = recipe.attempts.unwrap_or(usual_attempts(shape, wants_high_rung));
        let plan = Plan {
            recipe: recipe.clone(),
            difficulty,
            clue_counts,
            top,
            orbits: symmetry.orbits(shape),
            moves,
            screens,
            attempts,
            stream,
        };
        plan.obstacle().map_or(Ok(plan), |obstacle| Err(GenerateError::Impossible(obstacle)))
    }

    /// The name of the difficulty that was asked for.
    pub fn name(&self) -> &'static str {
        self.difficulty.map_or("any", Difficulty::name)
    }

    /// The random numbers of one attempt at one puzzle.
    pub fn random(&self, index: u64, attempt: u64) -> Random {
        Random::new(self.recipe.seed, [self.stream, index, attempt])
    }

    /// How far a puzzle is from what is wanted: in clues, then in grade. At no distance, it will do.
    /// A puzzle that is of no use as a start has none.
    pub fn distance(&self, clues: usize, grade: Grade) -> Option<(usize, usize)> {
        let excess =
            self.clue_counts.as_ref().map_or(0, |counts| clues.saturating_sub(*counts.end()));
        let is_wanted = |technique: Technique| match self.recipe.hardest {
            Some(hardest) => technique == hardest,
            None => self.difficulty.is_none_or(|difficulty| technique.difficulty() == difficulty),
        };
        let is_near = grade.techniques().any(is_wanted)
            || (is_wanted(Technique::Search) && grade.bingos() == Some(2));
        match grade.hardest().unwrap_or(Technique::NakedSingle) {
            hardest if is_wanted(hardest) => Some((excess, 0)),
            _ if is_near => Some((excess, 1)),
            _ => {
                (self.clue_counts.is_some() && self.moves == Moves::DigAgain).then_some((excess, 2))
            }
        }
    }

    /// Why there can be no such puzzle.
    fn obstacle(&self) -> Option<String> {
        let Recipe { shape, hardest, symmetry, clues, .. } = self.recipe;
        if let Some(hardest) =
            hardest.filter(|hardest| Some(hardest.difficulty()) != self.difficulty)
        {
            return Some(format!(
                "a puzzle whose hardest technique is {hardest} is {}, not {}",
                hardest.difficulty(),
                self.name()
            ));
        }
        if shape.size() == 4
            && self.difficulty.is_some_and(|difficulty| difficulty > Difficulty::Easy)
        {
            return Some(format!("singles solve every 4x4 puzzle, so none is {}", self.name()));
        }
        // On a small board, a large subset is the complement of a smaller one, which comes first.
        if let Some(hardest) = hardest
            .filter(|hardest| hardest.as_subsets().is_some_and(|(_, k)| 2 * k > shape.size()))
        {
            return Some(format!("a {shape} board is too small to need {hardest}"));
        }
        let needs_search = clues == Some(Clues::Minimal)
            || self.difficulty == Some(Difficulty::Extreme)
            || hardest == Some(Technique::BowmansBingo);
        if needs_search && shape.size() > LARGEST_TO_SEARCH {
            return Some(format!(
                "minimal puzzles, and those that need a Bingo or search, are out of reach at {shape}"
            ));
        }
        let counts = self.clue_counts.clone()?;
        let (fewest, most) = (fewest_clues(shape), shape.cell_count() - 1);
        if counts.is_empty() {
            Some(format!(
                "{} clues is more than {}; put the smaller number first",
                counts.start(),
                counts.end()
            ))
        } else if *counts.end() < fewest {
            Some(format!("no {shape} puzzle with fewer than {fewest} clues has a unique solution"))
        } else if *counts.end() > most {
            Some(format!("a {shape} puzzle has at most {most} clues"))
        } else if !self.symmetric_counts().any(|count| count >= fewest && counts.contains(&count)) {
            Some(format!("no {symmetry} pattern has {} clues", clues?))
        } else {
            None
        }
    }

    /// The numbers of clues that whole orbits add up to.
    fn symmetric_counts(&self) -> impl Iterator<Item = usize> {
        let mut is_sum = vec![false; self.recipe.shape.cell_count() + 1];
        is_sum[0] = true;
        for orbit in &self.orbits {
            (orbit.len()..is_sum.len())
                .rev()
                .for_each(|count| is_sum[count] |= is_sum[count - orbit.len()]);
        }
        (0..is_sum.len()).filter(move |&count| is_sum[count])
    }
}

/// The options as one number, so that other options draw other grids.
fn stream(
    &Recipe { shape, hardest, symmetry, .. }: &Recipe,
    difficulty: Option<Difficulty>,
    clues: Option<Clues>,
) -> u64 {
    let (fewest, most) = match clues {
        Some(Clues::Between(fewest, most)) => (fewest, most),
        Some(Clues::Minimal) => (0, 1),
        None => (0, 0),
    };
    let options = [
        (shape.box_rows() << 4 | shape.box_columns()) as u8,
        difficulty.map_or(0, |difficulty| difficulty as u8 + 1),
        hardest.map_or(0, |hardest| hardest as u8 + 1),
        symmetry as u8,
    ];
    u64::from(u32::from_le_bytes(options)) | u64::from(fewest) << 32 | u64::from(most) << 48
}

/// With none, a puzzle has as few as its techniques allow.
fn usual_clues(
    shape: Shape,
    difficulty: Option<Difficulty>,
    is_ladder_enough: bool,
) -> Option<Clues> {
    let percent = |percent: usize| (shape.cell_count() * percent).div_ceil(100) as u16;
    match (difficulty, shape == Shape::CLASSIC) {
        (Some(Difficulty::Easy), true) => Some(Clues::Between(36, 40)),
        (Some(Difficulty::Medium), true) => Some(Clues::Between(28, 32)),
        (Some(Difficulty::Hard), true) => Some(Clues::Between(24, 27)),
        (Some(Difficulty::Easy), false) => Some(Clues::Between(percent(45), percent(55))),
        _ => (!is_ladder_enough && shape.size() <= LARGEST_TO_SEARCH).then_some(Clues::Minimal),
    }
}

/// Enough for a hopeless request to fail within a minute or so.
fn usual_attempts(shape: Shape, wants_high_rung: bool) -> u64 {
    match shape.size() {
        9 if wants_high_rung => 3_000_000,
        9 => 300_000,
        ..9 => 20_000,
        10..=12 => 2_000,
        _ => 200,
    }
}

/// Proved by exhaustive search for the three smallest boards. On any, all digits but one must appear.
fn fewest_clues(shape: Shape) -> usize {
    match shape.size() {
        4 => 4,
        6 => 8,
        9 => 17,
        size => size - 1,
    }
}
