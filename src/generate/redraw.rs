//! The rule that keeps equivalent puzzles out of a run.
//!
//! Each puzzle has an endless sequence of *draws*. Puzzles are settled in order, and each is its first draw
//! whose class no earlier puzzle has taken. Nearly all keep their first.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The rule for one puzzle: its first draw that `take` grants, and how many draws it passed over.
pub(super) fn first_free<Draw>(
    draws: impl Iterator<Item = Draw>,
    mut take: impl FnMut(&Draw) -> bool,
) -> Option<(usize, Draw)> {
    draws.enumerate().find(|(_, draw)| take(draw))
}

/// Applies the rule to a dataset whose shards were each drawn on their own.
///
/// A puzzle is known by its *position* among all the rows, and a class by its
/// [key](crate::Fingerprint::key). Only the repeats are followed, along with any later puzzle whose first
/// class one of them takes. Call [`Redraws::settle`], give it the draws that it asks for, and call it again.
#[derive(Clone, Debug, Default)]
pub struct Redraws {
    repeats: BTreeSet<u64>,
    /// The keys of a position's first draws, and whether it has no more.
    draws: HashMap<u64, (Vec<u128>, bool)>,
    holders: HashMap<u128, u64>,
}

/// How far [`Redraws::settle`] got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Settled {
    /// The number of draws that each position passes over, if it passes over any.
    Done(BTreeMap<u64, usize>),
    /// Each of these positions, with the number of draws that it needs.
    NeedsDraws(Vec<(u64, usize)>),
    /// Every draw of this position is taken.
    OutOfDraws(u64),
}

impl Redraws {
    /// Starts from the positions whose first draw has the class of an earlier position's.
    pub fn new(repeats: impl IntoIterator<Item = u64>) -> Redraws {
        Redraws { repeats: repeats.into_iter().collect(), ..Redraws::default() }
    }

    /// Records the keys of a position's first draws, and whether its attempts ran out after them.
    pub fn add_draws(&mut self, position: u64, keys: Vec<u128>, are_all: bool) {
        self.draws.insert(position, (keys, are_all));
    }

    /// Records the earliest position whose first draw has a key. It is needed for each key that was
    /// given to [`Redraws::add_draws`] and is some position's first.
    pub fn add_holder(&mut self, key: u128, position: u64) {
        self.holders.insert(key, position);
    }

    /// Applies the rule as far as the draws that it has allow.
    pub fn settle(&self) -> Settled {
        let (mut waiting, mut taken) = (self.repeats.clone(), HashSet::new());
        let (mut redraws, mut wanted) = (BTreeMap::new(), Vec::new());
        while let Some(position) = waiting.pop_first() {
            let (keys, are_all) = self.draws.get(&position).cloned().unwrap_or_default();
            // A waiting position's first class is taken: by its holder, or by a redraw.
            let take = |key: &&u128| {
                self.holders.get(key).is_none_or(|&holder| holder > position) && taken.insert(**key)
            };
            match first_free(keys.iter(), take) {
                Some((passed, key)) => {
                    redraws.insert(position, passed);
                    waiting.extend(self.holders.get(key));
                }
                None if are_all => return Settled::OutOfDraws(position),
                None => wanted.push((position, (2 * keys.len()).max(3))),
            }
        }
        match wanted.first_mut() {
            // If the classes have run out, the first position alone shows it, so it looks further ahead.
            Some((_, depth)) => *depth *= 8,
            None => return Settled::Done(redraws),
        }
        Settled::NeedsDraws(wanted)
    }
}
