//! The one rule behind naked subsets, hidden subsets and fish.

use crate::board::{Member, Set, Shape};

/// Finds each choice of k sets, each of 2 to k items, whose union has k items.
/// `found` gets the positions of the chosen sets, and their union.
pub fn tight_sets<Position: Member, Item: Member>(
    sets: impl Iterator<Item = Set<Item>>,
    k: usize,
    mut found: impl FnMut(Set<Position>, Set<Item>),
) {
    fn extend<Position: Member, Item: Member>(
        rest: &[(Position, Set<Item>)],
        (chosen, union): (Set<Position>, Set<Item>),
        k: usize,
        found: &mut impl FnMut(Set<Position>, Set<Item>),
    ) {
        for (index, &(position, set)) in rest.iter().enumerate() {
            let (chosen, union) = (chosen | Set::only(position), union | set);
            if union.len() <= k && chosen.len() < k {
                extend(&rest[index + 1..], (chosen, union), k, found);
            } else if union.len() == k {
                found(chosen, union);
            }
        }
    }

    // Few sets are small, and no branch could foresee which.
    let (mut small, mut count) = ([(Position::from_index(0), Set::default()); Shape::MAX_SIZE], 0);
    for (index, set) in sets.enumerate() {
        small[count] = (Position::from_index(index), set);
        count += usize::from((2..=k).contains(&set.len()));
    }
    if count >= k {
        extend(&small[..count], Default::default(), k, &mut found);
    }
}
