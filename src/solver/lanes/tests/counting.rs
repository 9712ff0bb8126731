//! Planes as sets of lanes, and arithmetic on them, against ordinary integers.

use std::array::from_fn;

use super::samples::random;
use super::test_on_each_backend;
use super::vectors::plane_of;
use crate::solver::lanes::counting::{
    MoreThan, add, any_of, count_nine, exceeds, majority, more_than_each,
};
use crate::solver::lanes::plane::Plane;

test_on_each_backend![
    a_plane_is_a_set_of_lanes,
    every_pattern_of_nine_bits_is_counted,
    every_pair_of_small_numbers_is_added,
    every_small_number_is_compared,
];

/// Planes that hold one of `numbers` in each lane.
fn to_planes<P: Plane, const BITS: usize>(numbers: &[usize]) -> [P; BITS] {
    from_fn(|bit| plane_of(numbers.len(), |lane| numbers[lane] >> bit & 1 == 1))
}

fn number_in<P: Plane>(planes: &[P], lane: usize) -> usize {
    planes.iter().rev().fold(0, |number, plane| 2 * number + usize::from(plane.has(lane)))
}

fn a_plane_is_a_set_of_lanes<P: Plane>() {
    let random = &mut random(4);
    for count in 0..=P::LANES {
        assert!(P::first_lanes(count).lanes().eq(0..count));
        let lanes: Vec<usize> = (0..count).filter(|_| random.below(40) == 0).collect();
        let plane: P = plane_of(count, |lane| lanes.contains(&lane));
        assert_eq!(plane.lanes().collect::<Vec<_>>(), lanes);
        assert_eq!((plane.count(), plane.any()), (lanes.len(), !lanes.is_empty()));
        assert_eq!((!plane).count(), P::LANES - lanes.len());
    }
}

fn every_pattern_of_nine_bits_is_counted<P: Plane>() {
    for patterns in Vec::from_iter(0..512).chunks(P::LANES) {
        let bits: [P; 9] = to_planes(patterns);
        let mut more_than = MoreThan::<P, 4>::NOTHING;
        bits.into_iter().for_each(|bit| more_than.add(bit));
        for (lane, pattern) in patterns.iter().enumerate() {
            let count = pattern.count_ones() as usize;
            assert_eq!(number_in(&count_nine(bits), lane), count);
            assert_eq!(any_of(bits).has(lane), count > 0);
            assert_eq!(more_than.0.map(|plane| plane.has(lane)), from_fn(|n| count > n));
            assert_eq!(more_than_each(bits).map(|plane| plane.has(lane)), from_fn(|n| count > n));
            let two_of_three = (pattern % 8).count_ones() >= 2;
            assert_eq!(majority([bits[0], bits[1], bits[2]]).has(lane), two_of_three);
        }
    }
}

fn every_pair_of_small_numbers_is_added<P: Plane>() {
    for pairs in Vec::from_iter(0..512).chunks(P::LANES) {
        let bits: [P; 9] = to_planes(pairs);
        let (a, b) = bits.split_at(5);
        let (whole, wrapped): ([P; 6], [P; 4]) = (add(a, b), add(a, b));
        for (lane, pair) in pairs.iter().enumerate() {
            let sum = pair % 32 + pair / 32;
            assert_eq!((number_in(&whole, lane), number_in(&wrapped, lane)), (sum, sum % 16));
        }
    }
}

fn every_small_number_is_compared<P: Plane>() {
    let numbers: [P; 4] = to_planes(&Vec::from_iter(0..16));
    for bound in 0..16 {
        assert!(exceeds(numbers, bound).lanes().eq(bound + 1..16));
    }
}
