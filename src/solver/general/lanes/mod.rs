//! The lane solver, for many puzzles that share a [`Plan`], or for [one hard puzzle](deep).
//!
//! Each puzzle has a stack of states, packed as bits. A step takes a state into each lane, narrows them all, and
//! unloads them again. A state that has stalled is split in two by a guess. While there are more puzzles than lanes,
//! each has one lane. The last few share the idle lanes among their states.

// Kernels index several arrays by the same digit.
#![allow(clippy::needless_range_loop)]

/// Compiles some code once more for each of the commonest sizes, or for those that are listed, so that its loops are
/// unrolled and its bounds are not checked.
macro_rules! with_size {
    ($given:expr, |$size:ident| $code:expr) => {
        with_size!($given, [6, 9], |$size| $code)
    };
    ($given:expr, [$($common:literal),*], |$size:ident| $code:expr) => {
        match $given {
            $($size @ $common => $code,)*
            $size => $code,
        }
    };
}

mod choose;
mod circuit;
mod deep;
mod narrow;
mod own_rules;
mod pairs;
mod plan;
mod planes;
mod units;

pub use deep::{Deep, search};
pub use own_rules::OwnRules;
pub use plan::Plan;

use std::array::from_fn;
use std::collections::VecDeque;

use self::planes::{Planes, Until};
use crate::board::Grids;
use crate::solver::lanes::Shares;
use crate::solver::lanes::plane::{Plane, kernel};
use crate::support::progress::Cancelled;

const MOST_CULPRITS: usize = 8;

/// Some puzzles of a batch, and room for their solutions.
pub struct Work<'a> {
    pub plan: &'a Plan,
    pub puzzles: &'a Grids,
    pub positions: &'a [u32],
    /// Each puzzle's first solution is written at its position.
    pub solutions: &'a mut Grids,
    /// The most solutions to count, and the most guesses to make for one puzzle.
    pub limit: u64,
    pub most_guesses: u64,
    pub shares: &'a mut Shares,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

/// The number of solutions for each of the positions, unless that takes too many guesses.
pub type Counts = Result<Vec<Option<u64>>, Cancelled>;

/// A puzzle that is being searched.
#[derive(Default)]
struct Search {
    /// Its place among the positions.
    task: usize,
    guesses: u64,
    /// The states that wait, one after another.
    stack: Vec<u64>,
    /// The cells whose guesses have met the last few dead ends. They are likely to lead to more, so they come first.
    culprits: VecDeque<usize>,
}

pub fn count<P: Plane>(work: Work) -> Counts {
    let Work { plan, puzzles, positions, solutions, limit, most_guesses, shares, is_cancelled } =
        work;
    let (mut planes, words) = (Planes::<P>::new(plan), plan.words);
    let (mut counts, mut next_task) = (vec![Some(0); positions.len()], 0);
    let mut searches = Vec::from_iter((0..P::LANES).map(|_| Search::default()));
    let (mut owners, mut record) = (Vec::with_capacity(P::LANES), vec![0; words]);
    // For each place in a word, the candidates of a cell that has each number, moved to that place.
    let of_clue =
        |number: usize| if number == 0 { (1 << plan.size) - 1 } else { 1u64 << (number - 1) };
    let of_clues: [[u64; 32]; 16] = from_fn(|place| {
        from_fn(|number| of_clue(number).unbounded_shl((plan.size * place) as u32))
    });
    kernel!({
        loop {
            for search in searches
                .iter_mut()
                .filter(|search| search.stack.is_empty())
                .take(positions.len() - next_task)
            {
                (search.task, search.guesses, next_task) = (next_task, 0, next_task + 1);
                search.culprits.clear();
                let position = positions[search.task] as usize;
                let (rules, numbers) = (puzzles.rules_at(position), puzzles.numbers_at(position));
                if rules.marks.is_some() {
                    let candidates = Vec::from_iter(rules.candidates(puzzles.shape(), numbers));
                    plan.pack_candidates(&candidates, search.task, &mut search.stack);
                } else {
                    let at_place =
                        |place: usize, number: u8| of_clues[place % 16][usize::from(number % 32)];
                    plan.pack(numbers, at_place, search.task, &mut search.stack);
                }
            }
            owners.clear();
            let waiting = searches.iter().filter(|search| !search.stack.is_empty()).count();
            if waiting == 0 {
                return Ok(counts);
            } else if is_cancelled() {
                return Err(Cancelled);
            }
            for (owner, search) in searches.iter_mut().enumerate() {
                for _ in 0..P::LANES / waiting {
                    let Some(start) = search.stack.len().checked_sub(words) else { break };
                    planes.put(owners.len(), &search.stack[start..]);
                    let mut last_guess = 0;
                    if plan.hint_words > 0 {
                        for &cell in &search.culprits {
                            planes.hint(owners.len(), cell);
                        }
                        last_guess = plan.guess_in(&search.stack[start..]).0;
                    }
                    owners.push((owner, last_guess));
                    search.stack.truncate(start);
                }
            }

            let ends = planes.step(owners.len(), Until::FewChange);
            shares.charge_lap(owners.iter().map(|&(owner, _)| positions[searches[owner].task]));
            for (lane, &(owner, last_guess)) in owners.iter().enumerate().rev() {
                let Search { task, guesses, stack, culprits } = &mut searches[owner];
                if ends.dead.has(lane) {
                    culprits.push_front(last_guess);
                    culprits.truncate(MOST_CULPRITS);
                    continue;
                }
                let Some(count) = counts[*task].as_mut().filter(|count| **count < limit) else {
                    continue;
                };
                planes.get(lane, &mut record);
                if ends.solved.has(lane) {
                    if *count == 0 {
                        plan.unpack(&record, solutions.numbers_at_mut(positions[*task] as usize));
                    }
                    *count += 1;
                    if *count == limit {
                        stack.clear();
                    }
                } else if !ends.stalled.has(lane) {
                    stack.extend_from_slice(&record);
                } else if *guesses < most_guesses {
                    *guesses += 1;
                    plan.split(&record, stack);
                } else {
                    counts[*task] = None;
                    stack.clear();
                }
            }
        }
    })
}
