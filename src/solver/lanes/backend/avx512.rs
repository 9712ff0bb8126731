use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::Backend;
use crate::solver::lanes::plane::{Plane, WithPlane};

pub fn with_plane<W: WithPlane>(work: W) -> Option<W::Output> {
    let detected = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    detected.then(|| work.run::<Avx512>())
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

// SAFETY: it is a transparent wrapper of a vector of integers, for which any bits are valid.
unsafe impl Zeroable for Avx512 {}
// SAFETY: as above, and such a vector has no padding.
unsafe impl Pod for Avx512 {}

bit_operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Plane for Avx512 {
    const BACKEND: Backend = Backend::Avx512;
    const NONE: Self = must_cast([0u64; 8]);
    const ALL: Self = must_cast([u64::MAX; 8]);

    #[inline(always)]
    fn splat(word: u64) -> Self {
        must_cast([word; 8])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: `with_plane` detected AVX-512F.
        Avx512(unsafe { _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: `with_plane` detected AVX-512F.
        Avx512(unsafe { _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn highest_bits(numbers: [u16; 32]) -> u32 {
        // SAFETY: `with_plane` detected AVX-512BW.
        unsafe { _mm512_movepi16_mask(must_cast(numbers)) }
    }
}
