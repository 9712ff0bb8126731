//! What follows from a wrong statement by static links.
//!
//! Each blank stands for its true candidate. A false candidate has a true rival in each of its four
//! constraints, and each pair joins a true candidate to a false one. So a chain of wrong statements goes
//! from blank to blank: a blank *loses* its true digit, its partner is then true, and the partner's
//! rivals lose theirs. The *depth* of a chain is the number of pairs in it.
//!
//! A wrong statement can lead to a right one in just one way: a false candidate that is taken as true
//! makes another false candidate false. The partner of that one is a blank that *keeps* its true digit.
//! An assumption is refuted if some blank both loses and keeps it.

use crate::board::classic::LINES;
use crate::rating::fast::bits::{Bits, indices_where};
use crate::rating::fast::blanks::{BlankSet, Blanks, MOST_BLANKS};
use crate::rating::fast::candidates::Candidates;
use crate::solver::lanes::plane::Plane;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Pairs and rivals in units.
    OneDigit,
    /// Pairs in cells, and rivals in units.
    Bivalue,
    Mixed,
}

/// A false candidate.
#[derive(Clone, Copy, Default)]
pub struct Mistake {
    /// Its cell, box, row and column. The four constraints of a blank's true candidate are numbered from
    /// four times the blank.
    constraints: [u8; 4],
    /// The blanks whose true candidates are its rivals.
    rival_set: BlankSet,
}

impl Mistake {
    #[inline(always)]
    fn new(blanks: &Blanks, blank: usize, digit: usize) -> Mistake {
        let ([in_box, row, column], solved) = (blanks.units_around(blank), blanks.solved_by[digit]);
        let rival_in = |unit: BlankSet| 4 * (unit & solved).lowest() as u8;
        Mistake {
            constraints: [
                4 * blank as u8,
                rival_in(in_box) + 1,
                rival_in(row) + 2,
                rival_in(column) + 3,
            ],
            rival_set: 1 << blank | (in_box | row | column) & solved,
        }
    }

    /// The number of its cell, box, row or column.
    #[inline(always)]
    fn constraint(&self, index: usize) -> usize {
        self.constraints[index].into()
    }

    /// Its true rival in its cell, box, row or column.
    #[inline(always)]
    pub fn rival(&self, index: usize) -> usize {
        self.constraint(index) / 4
    }
}

/// A constraint with two options.
#[derive(Clone, Copy)]
struct Pair {
    blank: u8,
    partner: Mistake,
}

/// The blanks that lose their true digits after an assumption, and those that keep them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(16))]
struct Effects {
    lost: BlankSet,
    kept: BlankSet,
}

impl std::ops::BitOr for Effects {
    type Output = Effects;

    #[inline(always)]
    fn bitor(self, other: Effects) -> Effects {
        Effects { lost: self.lost | other.lost, kept: self.kept | other.kept }
    }
}

pub struct Graph {
    pub mistakes: Vec<Mistake>,
    /// The pairs in cells, and then those in units.
    pairs: Vec<Pair>,
    pairs_in_cells: usize,
    kind: Kind,
    /// For each constraint, the blanks that have a partner in it.
    partnered: [BlankSet; 4 * MOST_BLANKS],
    /// The effects of each blank's loss at each depth. The two pairs that end a chain to a blank that
    /// is kept are not counted.
    effects: Vec<[Effects; MOST_BLANKS]>,
    depth: usize,
    /// Whether longer chains would add nothing.
    pub is_complete: bool,
}

impl Default for Graph {
    fn default() -> Graph {
        Graph {
            mistakes: Vec::new(),
            pairs: Vec::new(),
            pairs_in_cells: 0,
            kind: Kind::Mixed,
            partnered: [0; _],
            effects: vec![[Effects::default(); _]],
            depth: 0,
            is_complete: false,
        }
    }
}

impl Graph {
    /// Lists the false candidates and the pairs of a position, which must have no singles or locks.
    #[inline(always)]
    pub fn enter<P: Plane>(&mut self, blanks: &Blanks, candidates: &Candidates) {
        self.mistakes.clear();
        for digit in 0..9 {
            for blank in blanks.with_false(digit).ones() {
                self.mistakes.push(Mistake::new(blanks, blank, digit));
            }
        }
        self.pairs.clear();
        for blank in blanks.with_two.ones() {
            let digit = (blanks.digits(blank) & !(1 << blanks.solution(blank))).lowest();
            self.pairs
                .push(Pair { blank: blank as u8, partner: Mistake::new(blanks, blank, digit) });
        }
        self.pairs_in_cells = self.pairs.len();
        for (digit, places) in candidates.places().iter().enumerate() {
            // With no locks left, a pair in one third of a line is a pair in its box too.
            let in_one_third = indices_where::<P>(places, |places| {
                (places & !0o7 == 0) | (places & !0o70 == 0) | (places & !0o700 == 0)
            });
            let repeats = in_one_third >> LINES.start << LINES.start;
            for unit in (indices_where::<P>(places, Bits::is_pair) & !repeats).ones() {
                let blank = (blanks.in_unit[unit] & blanks.solved_by[digit]).lowest() as u8;
                let other = (blanks.in_unit[unit] & blanks.with_false(digit)).lowest();
                self.pairs.push(Pair { blank, partner: Mistake::new(blanks, other, digit) });
            }
        }
    }

    /// Starts at depth 0, with some kind of links.
    #[inline(always)]
    pub fn start(&mut self, kind: Kind) {
        (self.kind, self.depth, self.is_complete) = (kind, 0, false);
        let pairs = &self.pairs[self.usable_pairs()];
        self.partnered = [0; _];
        for Pair { blank, partner } in pairs {
            for index in 0..4 {
                self.partnered[partner.constraint(index)] |= 1 << blank;
            }
        }
        for (blank, effects) in self.effects[0].iter_mut().enumerate() {
            *effects = Effects { lost: 1 << blank, kept: 0 };
        }
        for Pair { blank, partner } in pairs {
            self.effects[0][usize::from(*blank) % MOST_BLANKS].kept |= self.kept_at_once(partner);
        }
    }

    /// Follows chains to some depth, or as far as they go.
    #[inline(always)]
    pub fn deepen(&mut self, depth: usize) {
        let (pairs, first) = (&self.pairs[self.usable_pairs()], self.first_constraint());
        while self.depth < depth && !self.is_complete {
            if self.effects.len() == self.depth + 1 {
                self.effects.push([Effects::default(); _]);
            }
            let [before, after, ..] = &mut self.effects[self.depth..] else { unreachable!() };
            *after = *before;
            for Pair { blank, partner } in pairs {
                let effects = &mut after[usize::from(*blank) % MOST_BLANKS];
                *effects = *effects | of_rivals(before, partner, first);
            }
            let mut changes = 0;
            for (old, new) in before.iter().zip(after) {
                changes |= (old.lost ^ new.lost) | (old.kept ^ new.kept);
            }
            self.is_complete = changes == 0;
            self.depth += usize::from(changes != 0);
        }
    }

    /// Whether a chain of at most `depth` pairs may refute a false candidate. This is a quick test, which
    /// also passes some that only longer chains refute.
    #[inline(always)]
    pub fn may_refute(&self, mistake: &Mistake, depth: usize) -> bool {
        let effects = |depth| of_rivals(self.at(depth), mistake, self.first_constraint());
        effects(depth - 1).lost & (effects(depth / 2 - 1).kept | self.kept_at_once(mistake)) != 0
    }

    /// Whether a chain of at most `depth` pairs joins two rivals of a false candidate.
    #[inline(always)]
    pub fn refutes(&self, mistake: &Mistake, depth: usize) -> bool {
        let effects = |depth| of_rivals(self.at(depth), mistake, self.first_constraint());
        // The chain has two wrong halves, and either can be the one that ends in a kept blank.
        let mut clashes = effects(depth - 1).lost & self.kept_at_once(mistake);
        for shorter in 0..(depth / 2).min(self.depth + 1) {
            clashes |= effects(depth - 2 - shorter).lost & effects(shorter).kept;
        }
        clashes != 0
    }

    /// Whether such a chain joins two rivals in one of its units, which makes it a cycle.
    #[inline(always)]
    pub fn refutes_by_cycle(&self, mistake: &Mistake, depth: usize) -> bool {
        let (effects, mut clashes) = (self.at(depth - 1), 0);
        for index in 1..4 {
            clashes |=
                effects[mistake.rival(index)].lost & self.partnered[mistake.constraint(index)];
        }
        clashes & !mistake.rival_set != 0
    }

    /// Whether a chain of at most `depth` pairs leads from the loss of a blank's digit to its return.
    #[inline(always)]
    pub fn fills(&self, blank: usize, depth: usize) -> bool {
        let mut clashes = 0;
        for shorter in 0..(depth / 2).min(self.depth + 1) {
            clashes |= self.at(depth - 2 - shorter)[blank].lost & self.at(shorter)[blank].kept;
        }
        clashes != 0
    }

    /// The blanks whose partners are rivals of a false candidate.
    #[inline(always)]
    fn kept_at_once(&self, mistake: &Mistake) -> BlankSet {
        let mut kept = 0;
        for index in [self.first_constraint(), 1, 2, 3] {
            kept |= self.partnered[mistake.constraint(index)];
        }
        // A true rival is here only if its partner is the candidate itself, or there would be a lock.
        kept & !mistake.rival_set
    }

    #[inline(always)]
    fn at(&self, depth: usize) -> &[Effects; MOST_BLANKS] {
        &self.effects[depth.min(self.depth)]
    }

    #[inline(always)]
    fn usable_pairs(&self) -> std::ops::Range<usize> {
        match self.kind {
            Kind::OneDigit => self.pairs_in_cells..self.pairs.len(),
            Kind::Bivalue => 0..self.pairs_in_cells,
            Kind::Mixed => 0..self.pairs.len(),
        }
    }

    /// The first of a candidate's constraints in which it has rivals. Only mixed chains use the cell.
    #[inline(always)]
    fn first_constraint(&self) -> usize {
        usize::from(self.kind != Kind::Mixed)
    }
}

/// The effects of the losses that a false candidate causes at once.
#[inline(always)]
fn of_rivals(
    effects: &[Effects; MOST_BLANKS],
    mistake: &Mistake,
    first_constraint: usize,
) -> Effects {
    let of_rival = |index| effects[mistake.rival(index)];
    of_rival(first_constraint) | of_rival(1) | of_rival(2) | of_rival(3)
}
