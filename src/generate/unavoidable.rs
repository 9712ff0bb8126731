//! Small sets of cells whose digits can be swapped for another valid grid. A unique puzzle has a clue in
//! each, so a removal that empties one needs no search. They change no puzzle; they only save time.

use std::sync::LazyLock;

use crate::board::{Cell, Geometry, Shape};

/// A set of the cells of a 9x9 grid.
type Cells = u128;

/// Larger sets are seldom emptied before a smaller one is.
const LARGEST: u32 = 12;

static PEERS: LazyLock<[Cells; 81]> = LazyLock::new(|| {
    let peers = |cell| Geometry::of(Shape::CLASSIC).peers(Cell::new(cell));
    std::array::from_fn(|cell| peers(cell).iter().fold(0, |all, peer| all | 1 << peer.index()))
});

pub struct Unavoidables {
    sets: Vec<Cells>,
    /// For each cell, the positions of the sets that hold it, as bits.
    by_cell: [u128; 81],
}

impl Unavoidables {
    pub fn new(solution: &[u8; 81]) -> Unavoidables {
        let (mut found, peers) = (Unavoidables { sets: Vec::new(), by_cell: [0; 81] }, &*PEERS);
        let mut places: [Cells; 10] = [0; 10];
        solution
            .iter()
            .enumerate()
            .for_each(|(cell, &number)| places[usize::from(number)] |= 1 << cell);
        let same_digit = |cell: usize| places[usize::from(solution[cell])];
        let row = |index: usize| -> Cells { 0x1ff << (9 * index) };
        let column = |index: usize| -> Cells { (((1 << 81) - 1) / 0x1ff) << index };

        for (first, second) in
            (0..9).flat_map(|first| (first + 1..9).map(move |second| (first, second)))
        {
            // Two digits trade places along a chain of peers.
            found.add_chains(places[first + 1] | places[second + 1], |cell| peers[cell], 4);
            // Two lines of a band or stack trade a cycle of digits. A cycle of two is a chain as above.
            if first / 3 == second / 3 {
                found.add_chains(
                    row(first) | row(second),
                    |cell| same_digit(cell) | column(cell % 9),
                    6,
                );
                found.add_chains(
                    column(first) | column(second),
                    |cell| same_digit(cell) | row(cell / 9),
                    6,
                );
            }
        }
        found
    }

    /// Adds each part of `cells` that `linked` holds together, if it has from `smallest` to `LARGEST` cells.
    #[inline]
    fn add_chains(&mut self, mut cells: Cells, linked: impl Fn(usize) -> Cells, smallest: u32) {
        while cells != 0 {
            let (mut chain, mut visited): (Cells, Cells) = (1 << cells.trailing_zeros(), 0);
            while chain != visited {
                let next = (chain ^ visited).trailing_zeros() as usize;
                (chain, visited) = (chain | (cells & linked(next)), visited | 1 << next);
            }
            cells ^= chain;
            if (smallest..=LARGEST).contains(&chain.count_ones())
                && self.sets.len() < u128::BITS as usize
            {
                members(chain).for_each(|cell| self.by_cell[cell] |= 1 << self.sets.len());
                self.sets.push(chain);
            }
        }
    }

    /// Whether one of the sets that hold `cell` has none of the `clues`.
    #[inline]
    pub fn is_emptied(&self, cell: Cell, clues: Cells) -> bool {
        members(self.by_cell[cell.index()]).any(|set| self.sets[set] & clues == 0)
    }
}

fn members(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(first)
    })
}
