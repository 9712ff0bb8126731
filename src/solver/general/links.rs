//! All that is said of two cells, as one relation. That rules out more than its parts would.

use crate::board::variant::constraints::{Constraints, Relation};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link {
    /// The lower comes first.
    pub cells: [u16; 2],
    /// From bit 1 on, a bit for each relation in each direction.
    pub relations: u128,
}

/// The bit of [`Link::relations`] for cells that differ anyway.
pub const ARE_PEERS: u128 = 1;

/// The links of one puzzle after another. A pair of cells keeps its position in the list.
#[derive(Default)]
pub struct Links {
    /// One that the latest puzzle lacks has no relations.
    pub all: Vec<Link>,
    /// For each two cells, their position from 1.
    positions: Vec<u16>,
}

impl Links {
    pub fn set(&mut self, rules: &Constraints) {
        let cells = rules.shape.cell_count();
        self.positions
            .resize(if rules.pairs.is_empty() { self.positions.len() } else { cells * cells }, 0);
        self.all.iter_mut().for_each(|link| link.relations = 0);
        let bits = Vec::from_iter(
            (0..rules.relations.len()).map(|number| [2u128, 4].map(|bit| bit << (2 * number))),
        );
        for &([first, second], relation) in &rules.pairs {
            let (low, high) = (first.min(second), first.max(second));
            let position = &mut self.positions[cells * usize::from(low) + usize::from(high)];
            if *position == 0 {
                self.all.push(Link { cells: [low, high], relations: 0 });
                *position = self.all.len() as u16;
            }
            self.all[usize::from(*position) - 1].relations |=
                bits[relation][usize::from(first > second)];
        }
    }
}

pub fn links(rules: &Constraints) -> Vec<Link> {
    let mut links = Links { all: Vec::with_capacity(rules.pairs.len()), ..Links::default() };
    links.set(rules);
    links.all
}

/// What a link's lower cell allows its higher one, and the reverse.
pub fn joined(rules: &Constraints, relations: u128) -> [Relation; 2] {
    let mut all: Relation =
        std::array::from_fn(|digit| !(((relations & ARE_PEERS) as u32) << digit));
    for number in (0..2 * rules.relations.len()).filter(|number| relations >> (number + 1) & 1 == 1)
    {
        let given = &rules.relations[number / 2];
        let own = if number % 2 == 1 { &reversed(given, rules.size()) } else { given };
        all.iter_mut().zip(own).for_each(|(all, own)| *all &= own);
    }
    [all, reversed(&all, rules.size())]
}

fn reversed(relation: &Relation, size: usize) -> Relation {
    let mut reversed = Relation::default();
    for (digit, partners) in relation[..size].iter().enumerate() {
        reversed[..size]
            .iter_mut()
            .enumerate()
            .for_each(|(partner, digits)| *digits |= (partners >> partner & 1) << digit);
    }
    reversed
}
