//! A jigsaw's regions. They start as the boxes, and pass cells round that all hold one digit, so that a classic grid
//! proves that they can be filled.

use super::Drawing;
use crate::board::Shape;

/// The rounds that are tried for each cell, until the regions are irregular.
const FEWEST_TRIES: usize = 4;
const MOST_TRIES: usize = 12;
/// The most regions in one round.
const LONGEST_ROUND: usize = 5;
/// The number of what lies beyond the board.
const NO_REGION: u8 = 31;

/// The region of each cell, on a board with a margin of one cell.
struct Map {
    regions: Vec<u8>,
    width: usize,
    /// How many more edges lie inside regions than must. Without them, regions would be thin snakes.
    spare_edges: isize,
}

impl Drawing<'_> {
    pub(super) fn draw_regions(&mut self, text: &mut String) -> Option<()> {
        let (size, cells, width) = (self.size, self.digits.len(), self.size + 2);
        let places = Vec::from_iter(
            (1..=size).flat_map(|row| (1..=size).map(move |column| row * width + column)),
        );
        let inner_edges =
            self.edges().into_iter().filter(|&[a, b]| self.regions[a] == self.regions[b]).count();
        let mut map = Map {
            regions: vec![NO_REGION; width * width],
            width,
            spare_edges: inner_edges.saturating_sub(cells - size + 2 * (size - 4)) as isize,
        };
        // For each digit and region, the place that holds it.
        let mut holders = vec![0; cells];
        for (cell, &place) in places.iter().enumerate() {
            map.regions[place] = self.regions[cell] as u8;
            holders[size * (self.digit(cell) - 1) + self.regions[cell]] = place;
        }
        let boxes = std::mem::take(&mut self.regions);
        let is_irregular = (1..=MOST_TRIES).any(|tries| {
            for _ in 0..cells {
                let (digit, first) = (self.random.below(size), self.random.below(size));
                let sides = self.random.below(1 << (2 * LONGEST_ROUND));
                map.pass_round(&mut holders[size * digit..][..size], first as u8, sides);
            }
            self.regions.clear();
            self.regions.extend(places.iter().map(|&place| usize::from(map.regions[place])));
            tries >= FEWEST_TRIES && are_irregular(&self.regions, &boxes, size)
        });
        is_irregular.then_some(())?;
        text.push_str("regions:");
        text.extend(self.regions.iter().map(|&region| char::from(b'A' + region as u8)));
        Some(())
    }
}

/// One box may stay. No region may be a row or a column, which would add no rule. From 6x6 up, no border may cut
/// straight across the board.
fn are_irregular(regions: &[usize], boxes: &[usize], size: usize) -> bool {
    let (mut changed, mut lines, mut crossed) = (0u32, [[0u32; 2]; Shape::MAX_SIZE], [0u32; 2]);
    for (row, cells) in regions.chunks_exact(size).enumerate() {
        for (column, &region) in cells.iter().enumerate() {
            let old = boxes[size * row + column];
            changed |= u32::from(old != region) << old;
            lines[region] = [lines[region][0] | 1 << row, lines[region][1] | 1 << column];
        }
    }
    for [rows, columns] in &lines[..size] {
        crossed = [crossed[0] | rows & rows >> 1, crossed[1] | columns & columns >> 1];
    }
    changed.count_ones() as usize + 1 >= size
        && !lines.as_flattened().iter().any(|it| it.is_power_of_two())
        && (size < 6 || crossed == [(1 << (size - 1)) - 1; 2])
}

impl Map {
    /// Has a region give its holder of a digit to a neighbour, which gives its own to the next, until one can give to the
    /// first. Otherwise nothing changes. `sides` has two random bits for each.
    fn pass_round(&mut self, holders: &mut [usize], first: u8, sides: usize) {
        let (mut given, mut givers) = ([(0, 0); LONGEST_ROUND], 0u32);
        let (mut turn, mut giver, mut spare_edges) = (0, first, self.spare_edges);
        while turn < LONGEST_ROUND && (turn == 0 || giver != first) {
            let place = holders[usize::from(giver)];
            let round = self.round(place);
            let may_take = |side: usize| {
                let region = round.to_le_bytes()[2 * side];
                u8::from((givers | 1 << giver | 1 << NO_REGION) >> region & 1 == 0) << side
            };
            let (takers, start) =
                (may_take(0) | may_take(1) | may_take(2) | may_take(3), (sides >> (2 * turn)) % 4);
            let own = cells_of(round, giver);
            if takers == 0 || !stay_joined(own) {
                break;
            }
            let side = (start + ((takers * 0x11) >> start).trailing_zeros() as usize) % 4;
            let can_close = turn > 0 && cells_of(round, first) & SIDES != 0;
            let taker = if can_close { first } else { round.to_le_bytes()[2 * side] };
            spare_edges += count_sides(cells_of(round, taker)) - count_sides(own);
            (self.regions[place], given[turn]) = (taker, (place, giver));
            givers |= u32::from(turn > 0) << giver;
            (turn, giver) = (turn + 1, taker);
        }
        if giver == first && spare_edges >= 0 {
            given[..turn]
                .iter()
                .for_each(|&(place, _)| holders[usize::from(self.regions[place])] = place);
            self.spare_edges = spare_edges;
        } else {
            given[..turn].iter().for_each(|&(place, giver)| self.regions[place] = giver);
        }
    }

    /// The regions of the eight cells round one, a byte each, clockwise from the one above.
    fn round(&self, place: usize) -> u64 {
        let [above, below] = [place - self.width, place + self.width];
        let places =
            [above, above + 1, place + 1, below + 1, below, below - 1, place - 1, above - 1];
        places.iter().rev().fold(0, |round, &place| round << 8 | u64::from(self.regions[place]))
    }
}

/// A 1 in each byte.
const ONES: u64 = u64::MAX / 255;
/// Of the eight cells round one, those that share an edge with it.
const SIDES: u64 = u64::MAX / 65535;

/// A 1 in each byte that holds a region. Adding carries any other number into the byte's top bit.
fn cells_of(round: u64, region: u8) -> u64 {
    !((round ^ (ONES * u64::from(region))) + ONES * 127) >> 7 & ONES
}

fn count_sides(cells: u64) -> isize {
    ((cells & SIDES).wrapping_mul(ONES) >> 56) as isize
}

/// Whether those of some cells round one that share an edge with it are joined to each other by the rest.
fn stay_joined(cells: u64) -> bool {
    let joined_to_last = cells & cells.rotate_left(8) & cells.rotate_left(16);
    count_sides(cells & !joined_to_last) <= 1
}
