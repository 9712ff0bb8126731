//! What a sum rules out.
//!
//! Its cells are cut into *parts*, each of which has one factor and no repeats. A part adds at least some amount, and
//! what it adds beyond that is its *excess*. The excesses must make up what the least amounts leave of the total.

use smallvec::SmallVec;

use super::state::{DeadEnd, State};
use crate::solver::general::cells::CellSet;
use crate::solver::general::families::{
    Family, Fillings, MOST_DIGITS, WITH_SUM, differences, sum_of,
};
use crate::solver::general::{Parts, bits};

pub struct Sum<const W: usize> {
    parts: SmallVec<[(CellSet<W>, i32); 4]>,
    total: i32,
}

/// The open cells of a part.
#[derive(Clone, Copy)]
struct OpenPart<const W: usize> {
    cells: CellSet<W>,
    factor: i32,
    count: usize,
    /// Its least and greatest sums, and the largest and the smallest digit in those.
    least: i32,
    most: i32,
    largest_of_least: i32,
    smallest_of_most: i32,
    /// The sums that it can have, and the excesses that the parts before it can add up to.
    sums: u64,
    before: u64,
}

/// Memory that is reused from one sum to the next.
#[derive(Default)]
pub struct Scratch<const W: usize> {
    parts: Vec<OpenPart<W>>,
    fillings: Vec<(Fillings, Family)>,
}

impl<const W: usize> Sum<W> {
    /// `by_factor` has the cells of each factor.
    #[inline(always)]
    pub fn new(
        by_factor: impl IntoIterator<Item = (CellSet<W>, i32)>,
        total: i32,
        units: &[CellSet<W>],
        peers: &[CellSet<W>],
    ) -> Sum<W> {
        let mut parts = SmallVec::new();
        for (mut rest, factor) in by_factor {
            while !rest.is_empty() {
                let part = large_group_in(rest, units, peers);
                parts.push((part, factor));
                rest -= part;
            }
        }
        Sum { parts, total }
    }

    pub fn to_parts(&self) -> Parts {
        let part = |&(cells, factor): &(CellSet<W>, i32)| {
            (cells.iter().map(|cell| cell as u16).collect(), factor)
        };
        Parts { parts: self.parts.iter().map(part).collect(), total: self.total }
    }

    /// How far the total is from the nearer of the least and the most that the cells can add. All factors must be 1.
    pub fn room(&self, state: &State<W>) -> i32 {
        let parts = self
            .parts
            .iter()
            .filter_map(|&(cells, factor)| OpenPart::new(cells, factor, state).ok());
        let (least, most) = parts.fold((0, 0), |all, part| (all.0 + part.least, all.1 + part.most));
        (self.total - least).min(most - self.total)
    }

    #[inline(always)]
    pub fn cells(&self) -> CellSet<W> {
        self.parts.iter().fold(CellSet::EMPTY, |all, part| all | part.0)
    }

    /// It says whether a second call would find nothing more.
    #[inline(always)]
    pub fn narrow(
        &self,
        state: &mut State<W>,
        peers: &[CellSet<W>],
        scratch: &mut Scratch<W>,
    ) -> Result<bool, DeadEnd> {
        let (mut rest, size) = (self.total, state.size());
        if let (&[(cells, 1)], true) = (&self.parts[..], size <= MOST_DIGITS) {
            let placed = (cells - state.open).iter().fold(0, |all, cell| all | state.get(cell));
            let (rest, cells) = ((rest - sum_of(placed) as i32) as usize, cells & state.open);
            let (family, mut open) = (WITH_SUM.get(rest).ok_or(DeadEnd)?, cells.iter());
            match [open.next(), open.next(), open.next()] {
                [None, ..] => (rest == 0).then_some(()).ok_or(DeadEnd)?,
                [Some(cell), None, _] => state.keep(cell, (1u64 << rest >> 1) as u32)?,
                [Some(first), Some(second), None] => {
                    narrow_pair_to_sum([first, second], rest, state, peers)?
                }
                _ => narrow_to_family(cells, family, state, peers, scratch)?,
            }
            return Ok(true);
        }
        // How far the total is from the least that the open cells can add, and from the most.
        let (mut above, mut below, mut open_cells) = (0, 0, 0);
        scratch.parts.clear();
        for &(cells, factor) in &self.parts {
            for cell in (cells - state.open).iter() {
                rest -= factor * (state.get(cell).trailing_zeros() as i32 + 1);
            }
            if cells.meets(state.open) {
                let part = OpenPart::new(cells & state.open, factor, state)?;
                let (low, high) = (factor * part.least, factor * part.most);
                (above, below, open_cells) =
                    (above - low.min(high), below + low.max(high), open_cells + part.count);
                scratch.parts.push(part);
            }
        }
        let (above, below) = (above + rest, below - rest);
        if above < 0 || below < 0 {
            return Err(DeadEnd);
        }
        // With many cells and much room, each digit is likely to fit.
        let is_worth_exact = open_cells <= 4 || (above.min(below) < 6 && open_cells <= 9);
        if size <= MOST_DIGITS && above < 64 && is_worth_exact {
            return narrow_exactly(above as u32, state, peers, scratch).map(|()| true);
        }
        for part in &scratch.parts {
            let (rise, fall) = if part.factor > 0 { (above, below) } else { (below, above) };
            let scaled =
                |room: i32| if part.factor.abs() == 1 { room } else { room / part.factor.abs() };
            let (highest, lowest) =
                (part.largest_of_least + scaled(rise), part.smallest_of_most - scaled(fall));
            if highest < size as i32 || lowest > 1 {
                let digits = ((1 << highest.min(31)) as u32).wrapping_sub(1)
                    & u32::MAX << (lowest.max(1) - 1);
                part.cells.iter().try_for_each(|cell| state.keep(cell, digits))?;
            }
        }
        Ok(false)
    }
}

/// Some of the cells that all see each other: the most that share a unit, and any that see all those.
#[inline(always)]
fn large_group_in<const W: usize>(
    cells: CellSet<W>,
    units: &[CellSet<W>],
    peers: &[CellSet<W>],
) -> CellSet<W> {
    let mut group = cells;
    for cell in cells.iter() {
        group &= peers[cell] | CellSet::only(cell);
    }
    if group == cells || cells.len() == 2 {
        return if group == cells {
            cells
        } else {
            CellSet::only(cells.iter().next().unwrap_or(0))
        };
    }
    group = units
        .iter()
        .map(|&unit| unit & cells)
        .max_by_key(|shared| shared.len())
        .unwrap_or(CellSet::EMPTY);
    for cell in (cells - group).iter() {
        if (group - peers[cell]).is_empty() {
            group |= CellSet::only(cell);
        }
    }
    group
}

impl<const W: usize> OpenPart<W> {
    #[inline(always)]
    fn new(cells: CellSet<W>, factor: i32, state: &State<W>) -> Result<OpenPart<W>, DeadEnd> {
        // Each cell takes the first digit from its lowest candidate on that no other has taken. Likewise from the top.
        let (mut low, mut high, mut least, mut most, mut count) = (0u64, 0u64, 0, 0, 0);
        for cell in cells.iter() {
            let digits = state.get(cell);
            let up = (!low & u64::MAX << digits.trailing_zeros()).trailing_zeros();
            let down = (!high & u64::MAX << digits.leading_zeros()).trailing_zeros();
            (low, high, count) = (low | 1 << up, high | 1 << down, count + 1);
            (least, most) = (least + up as i32 + 1, most + 32 - down as i32);
        }
        let (largest_of_least, smallest_of_most) =
            (64 - low.leading_zeros() as i32, high.leading_zeros() as i32 - 31);
        if least > most || smallest_of_most < 1 || largest_of_least > state.size() as i32 {
            return Err(DeadEnd);
        }
        Ok(OpenPart {
            cells,
            factor,
            count,
            least,
            most,
            largest_of_least,
            smallest_of_most,
            sums: 0,
            before: 0,
        })
    }

    #[inline(always)]
    fn excess_of(&self, sum: usize) -> u32 {
        (self.factor * (sum as i32 - if self.factor > 0 { self.least } else { self.most })) as u32
    }

    /// The sums between its bounds whose excess is at most `above`. Bit 0 is the sum 0.
    #[inline(always)]
    fn sums_within(&self, above: u32) -> u64 {
        let room =
            if self.factor.abs() == 1 { above as i32 } else { above as i32 / self.factor.abs() };
        let (low, high) = match self.factor > 0 {
            true => (self.least, self.most.min(self.least + room)),
            false => (self.least.max(self.most - room), self.most),
        };
        (2 << high) - (1 << low)
    }

    #[inline(always)]
    fn ends(&self) -> (usize, usize) {
        let mut cells = self.cells.iter();
        let first = cells.next().unwrap_or(0);
        (first, cells.next().unwrap_or(first))
    }
}

/// Keeps just the candidates with which the excesses add up to `above`.
#[inline(always)]
fn narrow_exactly<const W: usize>(
    above: u32,
    state: &mut State<W>,
    peers: &[CellSet<W>],
    Scratch { parts, fillings }: &mut Scratch<W>,
) -> Result<(), DeadEnd> {
    if fillings.len() < parts.len() {
        fillings.resize(parts.len(), Default::default());
    }
    let (mut reached, with_sum) = (1u64, &*WITH_SUM);
    for (part, (fillings, family)) in parts.iter_mut().zip(fillings.iter_mut()) {
        let (first, second) = part.ends();
        let (digits, others) = (u64::from(state.get(first)), u64::from(state.get(second)));
        let mut sums = part.sums_within(above);
        sums &= match part.count {
            1 => digits << 1,
            2 => bits(digits).fold(0, |sums, digit| sums | (others & !(1 << digit)) << (digit + 2)),
            _ => {
                *family = fillings.find(&candidates_of(part.cells, state)[..part.count]);
                bits(sums).fold(0, |sums, sum| {
                    sums | u64::from(!family.and(&with_sum[sum]).is_empty()) << sum
                })
            }
        };
        (part.before, part.sums) = (reached, sums);
        reached = bits(sums).fold(0, |all, sum| all | part.before << part.excess_of(sum));
    }
    let mut wanted = 1 << above;
    if reached & wanted == 0 {
        return Err(DeadEnd);
    }
    for (part, (fillings, family)) in parts.iter().zip(fillings.iter()).rev() {
        let (mut sums, mut wanted_before) = (0u64, 0);
        for sum in bits(part.sums) {
            let before = wanted >> part.excess_of(sum) & part.before;
            (sums, wanted_before) = (sums | u64::from(before != 0) << sum, wanted_before | before);
        }
        wanted = wanted_before;
        let (first, second) = part.ends();
        match part.count {
            _ if sums == part.sums && sums == (2 << part.most) - (1 << part.least) => {}
            1 => state.keep(first, (sums >> 1) as u32)?,
            2 => narrow_pair([first, second], sums, state, peers)?,
            _ => {
                let sets = bits(sums).fold(Family::default(), |sets, sum| sets.or(&with_sum[sum]));
                keep_fillings(part.cells, fillings, sets.and(family), state, peers)?;
            }
        }
    }
    Ok(())
}

/// Two cells that differ add up to `sum`.
#[inline(always)]
fn narrow_pair_to_sum<const W: usize>(
    pair: [usize; 2],
    sum: usize,
    state: &mut State<W>,
    peers: &[CellSet<W>],
) -> Result<(), DeadEnd> {
    let half = u32::from(sum.is_multiple_of(2)) << (sum / 2) >> 1;
    let firsts = state.get(pair[0]) & differences(sum, state.get(pair[1])) & !half;
    let seconds = differences(sum, firsts);
    state.keep(pair[0], firsts)?;
    state.keep(pair[1], seconds)?;
    let common = if (firsts | seconds).count_ones() == 2 { firsts | seconds } else { 0 };
    state.require(common, CellSet::only(pair[0]) | CellSet::only(pair[1]), peers)
}

/// The same for one of some `sums`.
#[inline(always)]
fn narrow_pair<const W: usize>(
    pair: [usize; 2],
    sums: u64,
    state: &mut State<W>,
    peers: &[CellSet<W>],
) -> Result<(), DeadEnd> {
    let (mut firsts, mut seconds, mut common) = (0, 0, u32::MAX);
    for digit in bits(state.get(pair[0])) {
        let partners = state.get(pair[1]) & !(1 << digit) & (sums >> (digit + 2)) as u32;
        if partners != 0 {
            (firsts, seconds) = (firsts | 1 << digit, seconds | partners);
            common &= 1 << digit | if partners.is_power_of_two() { partners } else { 0 };
        }
    }
    state.keep(pair[0], firsts)?;
    state.keep(pair[1], seconds)?;
    state.require(common, CellSet::only(pair[0]) | CellSet::only(pair[1]), peers)
}

#[inline(always)]
fn candidates_of<const W: usize>(cells: CellSet<W>, state: &State<W>) -> [u32; MOST_DIGITS] {
    let mut candidates = [0; MOST_DIGITS];
    candidates.iter_mut().zip(cells.iter()).for_each(|(digits, cell)| *digits = state.get(cell));
    candidates
}

/// Some cells with no repeats hold a set of digits that is in `family`.
#[inline(always)]
pub fn narrow_to_family<const W: usize>(
    cells: CellSet<W>,
    family: &Family,
    state: &mut State<W>,
    peers: &[CellSet<W>],
    scratch: &mut Scratch<W>,
) -> Result<(), DeadEnd> {
    if scratch.fillings.is_empty() {
        scratch.fillings.push(Default::default());
    }
    let (fillings, candidates) = (&mut scratch.fillings[0].0, candidates_of(cells, state));
    let sets = fillings.find(candidates.get(..cells.len()).ok_or(DeadEnd)?).and(family);
    keep_fillings(cells, fillings, sets, state, peers)
}

#[inline(always)]
fn keep_fillings<const W: usize>(
    cells: CellSet<W>,
    fillings: &Fillings,
    sets: Family,
    state: &mut State<W>,
    peers: &[CellSet<W>],
) -> Result<(), DeadEnd> {
    if sets.is_empty() {
        return Err(DeadEnd);
    }
    let mut candidates = candidates_of(cells, state);
    fillings.narrow(&mut candidates[..cells.len()], sets);
    cells.iter().zip(candidates).try_for_each(|(cell, digits)| state.keep(cell, digits))?;
    state.require(sets.common_digits(), cells, peers)
}
