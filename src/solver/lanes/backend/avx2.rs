use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, must_cast};

use super::Backend;
use crate::solver::lanes::plane::{Plane, WithPlane};

pub fn with_plane<W: WithPlane>(work: W) -> Option<W::Output> {
    let detected = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    detected.then(|| work.run::<Avx2>())
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

// SAFETY: it is a transparent wrapper of a vector of integers, for which any bits are valid.
unsafe impl Zeroable for Avx2 {}
// SAFETY: as above, and such a vector has no padding.
unsafe impl Pod for Avx2 {}

bit_operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Plane for Avx2 {
    const BACKEND: Backend = Backend::Avx2;
    const NONE: Self = must_cast([0u64; 4]);
    const ALL: Self = must_cast([u64::MAX; 4]);

    #[inline(always)]
    fn splat(word: u64) -> Self {
        must_cast([word; 4])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: `with_plane` detected AVX2.
        Avx2(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: `with_plane` detected AVX2.
        Avx2(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn highest_bits(numbers: [u16; 32]) -> u32 {
        let [low, high]: [__m256i; 2] = must_cast(numbers);
        // Packing works on each half of a vector, so the middle quarters of its result are swapped.
        // SAFETY: `with_plane` detected AVX2.
        unsafe {
            let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            _mm256_movemask_epi8(bytes) as u32
        }
    }
}
