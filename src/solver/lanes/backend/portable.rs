use super::Backend;
use crate::solver::lanes::plane::Plane;

impl Plane for u64 {
    const BACKEND: Backend = Backend::Portable;
    const NONE: u64 = 0;
    const ALL: u64 = u64::MAX;

    #[inline(always)]
    fn splat(word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> u64 {
        self << bits
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> u64 {
        self >> bits
    }
}
