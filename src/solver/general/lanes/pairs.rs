//! What a cell's candidates leave to each cell that it is linked with, in every lane.
//!
//! Most relations allow all the digits below some digit, or all above one. So a cell's planes are first joined into
//! such *runs*, and a table lists the few runs that allow each digit of a partner.

use crate::board::Shape;
use crate::board::variant::constraints::{Constraints, Relation};
use crate::solver::general::bits;
use crate::solver::general::links::{Link, joined};
use crate::solver::lanes::plane::Plane;

/// A digit alone, the digits up to one, and those from one on, start this far apart among the runs.
const RUNS: usize = 32;
const EMPTY_RUN: u8 = 3 * RUNS as u8;

#[derive(Default)]
pub struct Pairs {
    tables: Vec<Table>,
    /// Some relations, with their table in each direction.
    known: Vec<(u128, [usize; 2])>,
    sources: Vec<Source>,
}

/// The runs that allow each digit of a partner: two for each, and then any others with their digits.
#[derive(PartialEq)]
struct Table {
    first: [[u8; 2]; Shape::MAX_SIZE],
    others: Vec<[u8; 2]>,
}

/// A cell, the tables that it needs, and its partners.
#[derive(Default)]
struct Source {
    cell: usize,
    tables: Vec<usize>,
    partners: Vec<Partner>,
}

struct Partner {
    cell: usize,
    /// A place among the source's tables, and the plane of the lanes that it holds in, unless it holds in all.
    tables: Vec<(usize, Option<usize>)>,
}

/// Memory that is reused from one cell to the next.
pub struct Scratch<P> {
    /// Any byte is an index, so none needs a check.
    runs: [P; 256],
    /// For each of a source's tables and each digit, the lanes in which that is ruled out.
    ruled_out: Vec<P>,
}

impl Pairs {
    pub fn add(&mut self, rules: &Constraints, link: Link, switch: Option<usize>) {
        let tables = self.tables_of(rules, link.relations);
        let [low, high] = link.cells.map(usize::from);
        for (cell, partner, table) in [(high, low, tables[0]), (low, high, tables[1])] {
            let place =
                self.sources.binary_search_by_key(&cell, |it| it.cell).unwrap_or_else(|at| {
                    self.sources.insert(at, Source { cell, ..Source::default() });
                    at
                });
            let Source { tables, partners, .. } = &mut self.sources[place];
            tables.extend((!tables.contains(&table)).then_some(table));
            let entry = (tables.iter().take_while(|&&it| it != table).count(), switch);
            match partners.iter_mut().find(|known| known.cell == partner) {
                Some(known) => known.tables.push(entry),
                None => partners.push(Partner { cell: partner, tables: vec![entry] }),
            }
        }
    }

    /// A relation is often its own reverse, or that of another, so equal tables are kept once.
    fn tables_of(&mut self, rules: &Constraints, relations: u128) -> [usize; 2] {
        if let Some(&(_, tables)) = self.known.iter().find(|it| it.0 == relations) {
            return tables;
        }
        let tables = joined(rules, relations).map(|relation| {
            let table = table(&relation, rules.size());
            self.tables.iter().position(|it| *it == table).unwrap_or_else(|| {
                self.tables.push(table);
                self.tables.len() - 1
            })
        });
        self.known.push((relations, tables));
        tables
    }

    pub fn scratch<P: Plane>(&self, size: usize) -> Scratch<P> {
        Scratch { runs: [P::NONE; _], ruled_out: vec![P::NONE; size * self.tables.len()] }
    }

    /// Returns the lanes in which it removed a candidate.
    #[inline(always)]
    pub fn narrow<P: Plane>(&self, size: usize, planes: &mut [P], scratch: &mut Scratch<P>) -> P {
        let (Scratch { runs, ruled_out }, mut changed) = (scratch, P::NONE);
        for source in &self.sources {
            let (digits, mut below, mut above) =
                (&planes[size * source.cell..][..size], P::NONE, P::NONE);
            for (low, high) in (0..size).zip((0..size).rev()) {
                (below, above) = (below | digits[low], above | digits[high]);
                (runs[low], runs[RUNS + low], runs[2 * RUNS + high]) = (digits[low], below, above);
            }
            for (&table, ruled_out) in source.tables.iter().zip(ruled_out.chunks_exact_mut(size)) {
                let Table { first, others } = &self.tables[table];
                for (&[one, other], ruled_out) in first.iter().zip(&mut *ruled_out) {
                    *ruled_out = !(runs[usize::from(one)] | runs[usize::from(other)]);
                }
                for &[digit, other] in others {
                    ruled_out[usize::from(digit)] &= !runs[usize::from(other)];
                }
            }
            for partner in &source.partners {
                let mut removed = [P::NONE; Shape::MAX_SIZE];
                for &(place, switch) in &partner.tables {
                    let holds = switch.map_or(P::ALL, |switch| planes[switch]);
                    for (removed, &ruled_out) in
                        removed.iter_mut().zip(&ruled_out[size * place..][..size])
                    {
                        *removed |= holds & ruled_out;
                    }
                }
                for (plane, &removed) in
                    planes[size * partner.cell..][..size].iter_mut().zip(&removed)
                {
                    let removed = *plane & removed;
                    (*plane, changed) = (*plane ^ removed, changed | removed);
                }
            }
        }
        changed
    }
}

fn table(relation: &Relation, size: usize) -> Table {
    let mut table = Table { first: [[EMPTY_RUN; 2]; _], others: Vec::new() };
    for (digit, partners) in relation[..size].iter().map(|it| it & ((1 << size) - 1)).enumerate() {
        let below = partners.trailing_ones() as usize;
        let above = ((partners << (32 - size)).leading_ones() as usize).min(size - below);
        let alone = bits(partners).filter(|partner| (below..size - above).contains(partner));
        let ends =
            [(below > 0).then(|| RUNS + below - 1), (above > 0).then(|| 2 * RUNS + size - above)];
        let mut runs = alone.chain(ends.into_iter().flatten()).map(|run| run as u8);
        table.first[digit] = [(); 2].map(|()| runs.next().unwrap_or(EMPTY_RUN));
        table.others.extend(runs.map(|run| [digit as u8, run]));
    }
    table
}
