use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::Backend;
use crate::solver::lanes::plane::{Plane, WithPlane};

pub fn with_plane<W: WithPlane>(work: W) -> Option<W::Output> {
    std::arch::is_aarch64_feature_detected!("neon").then(|| work.run::<Neon>())
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint64x2_t);

// SAFETY: it is a transparent wrapper of a vector of integers, for which any bits are valid.
unsafe impl Zeroable for Neon {}
// SAFETY: as above, and such a vector has no padding.
unsafe impl Pod for Neon {}

bit_operators!(Neon: vandq_u64, vorrq_u64, veorq_u64);

impl Plane for Neon {
    const BACKEND: Backend = Backend::Neon;
    const NONE: Self = must_cast([0u64; 2]);
    const ALL: Self = must_cast([u64::MAX; 2]);

    #[inline(always)]
    fn splat(word: u64) -> Self {
        must_cast([word; 2])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: `with_plane` detected NEON.
        Neon(unsafe { vshlq_u64(self.0, vdupq_n_s64(i64::from(bits))) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: `with_plane` detected NEON.
        Neon(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }
}
