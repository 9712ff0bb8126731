//! The rules, applied to every lane. Each kernel returns the lanes in which it removed a candidate.

use super::circuit::{Circuit, GOAL, Group, TRUE};
use super::pairs::Scratch;
use super::plan::Plan;
use super::units::{Board, DeadEnds, Units};
use crate::solver::general::bits;
use crate::solver::lanes::counting::MoreThan;
use crate::solver::lanes::plane::{Plane, kernel};

pub struct Narrower<'a, P> {
    plan: &'a Plan,
    /// A lane that holds no state is among them.
    pub dead_ends: DeadEnds<P>,
    /// For each cell, the lanes in which it has one candidate.
    settled: Vec<P>,
    units: Units<P>,
    /// For each node of a circuit, the lanes in which it holds, and those in which it helps the goal to.
    nodes: Vec<[P; 2]>,
    of_pairs: Scratch<P>,
}

impl<'a, P: Plane> Narrower<'a, P> {
    pub fn new(plan: &'a Plan) -> Self {
        Narrower {
            plan,
            of_pairs: plan.pairs.scratch(plan.size),
            dead_ends: DeadEnds { lanes: P::NONE, counts: Vec::new() },
            settled: vec![P::NONE; plan.size * plan.size],
            units: Units::new(plan),
            nodes: vec![
                [P::NONE; 2];
                plan.circuits.iter().map(|circuit| circuit.nodes).max().unwrap_or(0)
            ],
        }
    }

    /// Begins on the states that some lanes have been loaded with.
    pub fn start(&mut self, planes: &mut [P], lanes: P) {
        kernel!({
            let size = self.plan.size;
            for &(cell, digits) in &self.plan.rules.limits {
                for digit in bits(!digits & ((1 << size) - 1)) {
                    planes[size * usize::from(cell) + digit] = P::NONE;
                }
            }
            for (settled, digits) in self.settled.iter_mut().zip(planes.chunks_exact(size)) {
                let mut count = MoreThan::<P, 2>::NOTHING;
                for &plane in digits {
                    count.add(plane);
                }
                *settled = !count.0[1];
            }
            self.dead_ends.lanes = !lanes;
        })
    }

    /// Applies naked and hidden singles once. It also returns the lanes that have an open cell.
    pub fn singles(&mut self, planes: &mut [P]) -> (P, P) {
        let Narrower { plan, settled, units, dead_ends, .. } = self;
        kernel!({
            with_size!(plan.size, [4, 6, 9, 16], |size| {
                let board = &mut Board { plan, size, planes, settled };
                let removed = units.remove_placed(board);
                units.count_places(board, dead_ends);
                let (changed, open) = units.settle(board, dead_ends);
                // Only other rules can make more of a removal that has left no single.
                (if plan.has_only_units() { changed } else { changed | removed }, open)
            })
        })
    }

    pub fn pairs_and_groups(&mut self, planes: &mut [P]) -> P {
        kernel!({
            with_size!(self.plan.size, |size| {
                self.groups(size, planes) | self.plan.pairs.narrow(size, planes, &mut self.of_pairs)
            })
        })
    }

    #[inline(always)]
    fn groups(&self, size: usize, planes: &mut [P]) -> P {
        let mut changed = P::NONE;
        for group in &self.plan.rules.groups {
            let (mut placed, mut repeats) = ([P::NONE; 25], P::NONE);
            for cell in group.iter().map(|&cell| usize::from(cell)) {
                for (placed, &plane) in placed.iter_mut().zip(&planes[size * cell..][..size]) {
                    repeats |= *placed & plane & self.settled[cell];
                    *placed |= plane & self.settled[cell];
                }
            }
            for cell in group.iter().map(|&cell| usize::from(cell)) {
                let loses = repeats | !self.settled[cell];
                for (&placed, plane) in placed.iter().zip(&mut planes[size * cell..][..size]) {
                    let removed = *plane & placed & loses;
                    (*plane, changed) = (*plane ^ removed, changed | removed);
                }
            }
        }
        changed
    }

    pub fn locked(&mut self, planes: &mut [P]) -> P {
        let Narrower { plan, settled, units, .. } = self;
        kernel!({
            with_size!(plan.size, |size| {
                let board = &mut Board { plan, size, planes, settled };
                let mut changed = board.remove_locked();
                for members in &plan.own_units {
                    changed |= units.remove_pointed_at(board, members);
                }
                changed
            })
        })
    }

    pub fn circuits(&mut self, planes: &mut [P]) -> P {
        kernel!({
            let (mut changed, size) = (P::NONE, self.plan.size);
            for (rule, circuit) in
                (self.plan.rules.units.len() / size + size * size..).zip(&self.plan.circuits)
            {
                let nodes = &mut self.nodes[..circuit.nodes];
                changed |= run(circuit, nodes, planes);
                self.dead_ends.add(rule, !nodes[GOAL as usize][0]);
                for group in &circuit.groups {
                    changed |= remove_required(group, nodes, planes, size);
                }
            }
            changed
        })
    }
}

#[inline(always)]
fn run<P: Plane>(circuit: &Circuit, nodes: &mut [[P; 2]], planes: &mut [P]) -> P {
    (nodes[TRUE as usize], nodes[GOAL as usize]) = ([P::ALL; 2], [P::NONE; 2]);
    for &(node, candidate) in &circuit.inputs {
        nodes[node as usize] = [planes[candidate], P::NONE];
    }
    for (out, gates) in &circuit.joints {
        let mut holds = P::NONE;
        for &[first, second, _] in &circuit.gates[gates.clone()] {
            holds |= nodes[first as usize][0] & nodes[second as usize][0];
        }
        nodes[*out as usize] = [holds, P::NONE];
    }
    nodes[GOAL as usize][1] = P::ALL;
    for (out, gates) in circuit.joints.iter().rev() {
        let [holds, helps] = &mut nodes[*out as usize];
        *helps &= *holds;
        let helps = *helps;
        if helps.any() {
            for &[first, second, _] in &circuit.gates[gates.clone()] {
                let holds = [nodes[first as usize][0], nodes[second as usize][0]];
                nodes[first as usize][1] |= helps & holds[1];
                nodes[second as usize][1] |= helps & holds[0];
            }
        }
    }
    let mut changed = P::NONE;
    for &(node, candidate) in &circuit.inputs {
        changed |= planes[candidate] & !nodes[node as usize][1];
        planes[candidate] &= nodes[node as usize][1];
    }
    changed
}

/// Removes a digit that has to lie in a group from the cells that see all its places there.
#[inline(always)]
fn remove_required<P: Plane>(group: &Group, nodes: &[[P; 2]], planes: &mut [P], size: usize) -> P {
    let mut changed = P::NONE;
    for digit in 0..size {
        let mut is_optional = !nodes[GOAL as usize][0];
        for &(node, set) in &group.sets {
            is_optional |=
                nodes[node as usize][1] & P::splat(u64::from(set >> digit & 1).wrapping_sub(1));
        }
        if !(!is_optional).any() {
            continue;
        }
        for [onlookers, unseen] in &group.onlookers {
            let mut is_spared = is_optional;
            for &cell in unseen {
                is_spared |= planes[size * usize::from(cell) + digit];
            }
            for &cell in onlookers {
                let plane = &mut planes[size * usize::from(cell) + digit];
                (*plane, changed) = (*plane & is_spared, changed | (*plane & !is_spared));
            }
        }
    }
    changed
}
