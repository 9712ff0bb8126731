//! The plane types, one for each instruction set. All of the crate's `unsafe` is in here.
//!
//! A vector plane's operations are safe only on a processor that has its instructions. Each type is
//! private to its file, which hands it to generic code only after checking for them.

#![allow(unsafe_code)]

/// Implements `&`, `|`, `^` and `!` for a plane from its three intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! bit_operators {
    ($Plane:ident: $and:ident, $or:ident, $xor:ident) => {
        bit_operators!(@one $Plane, BitAnd bitand $and, BitAndAssign bitand_assign);
        bit_operators!(@one $Plane, BitOr bitor $or, BitOrAssign bitor_assign);
        bit_operators!(@one $Plane, BitXor bitxor $xor, BitXorAssign bitxor_assign);

        impl std::ops::Not for $Plane {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::ALL
            }
        }
    };
    (@one $Plane:ident, $Op:ident $op:ident $intrinsic:ident, $OpAssign:ident $op_assign:ident) => {
        impl std::ops::$Op for $Plane {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                // SAFETY: the plane type is reachable only once its instructions are detected.
                $Plane(unsafe { $intrinsic(self.0, other.0) })
            }
        }

        impl std::ops::$OpAssign for $Plane {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                *self = std::ops::$Op::$op(*self, other);
            }
        }
    };
}

/// Compiles a block for the instructions of the plane type `P`.
///
/// Only what is inlined into the block gets those instructions. Elsewhere each operation on a plane is
/// a function call, which is correct but slow. So whatever a kernel calls is `#[inline(always)]` or a
/// kernel itself, and kernels prefer `for` loops to closures.
///
/// The functions that hold the block are declared inside its own function, so that a profile shows
/// that name, as in `Propagator::round::avx2`.
macro_rules! kernel {
    ($body:block) => {{
        // An attribute may stand before a closure only where that is an argument.
        fn once<R, F: FnOnce() -> R>(kernel: F) -> F {
            kernel
        }
        let kernel = once(
            #[inline(always)]
            || $body,
        );
        match () {
            #[cfg(target_arch = "x86_64")]
            #[allow(unsafe_code)]
            () if const { matches!(P::BACKEND, $crate::solver::lanes::Backend::Avx512) } => {
                #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
                #[inline(never)]
                fn avx512<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // SAFETY: this plane type is reachable only once those features are detected.
                unsafe { avx512(kernel) }
            }
            #[cfg(target_arch = "x86_64")]
            #[allow(unsafe_code)]
            () if const { matches!(P::BACKEND, $crate::solver::lanes::Backend::Avx2) } => {
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
                #[inline(never)]
                fn avx2<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // SAFETY: this plane type is reachable only once those features are detected.
                unsafe { avx2(kernel) }
            }
            // The other instructions are part of the target, so all code has them already.
            () => kernel(),
        }
    }};
}

pub(crate) use kernel;

/// Runs a loop over bytes with AVX2, where the processor has it. As in [`kernel!`], only what is inlined
/// into `work` gets those instructions.
#[cfg(feature = "files")]
#[inline(always)]
pub fn with_wide_vectors<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: AVX2 has just been detected.
        return unsafe { avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use super::plane::WithPlane;
use super::{Kernels, MakeKernels};
use crate::support::named::named_enum;

named_enum! {
    /// The instructions that the lane engine runs on. Every back end gives the same answers.
    #[non_exhaustive]
    pub enum Backend {
        /// 512 puzzles at a time, on x86-64.
        Avx512,
        /// 256 puzzles at a time, on x86-64.
        Avx2,
        /// 128 puzzles at a time, on 64-bit Arm.
        Neon,
        /// 64 puzzles at a time, on any processor.
        Portable,
    }
}

impl Backend {
    /// The back ends that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        Backend::ALL.iter().copied().filter(|backend| backend.kernels().is_some())
    }

    pub(crate) fn kernels(self) -> Option<Kernels> {
        self.with_plane(MakeKernels)
    }

    /// Runs `work` with this back end's plane type, if the processor has its instructions.
    pub(crate) fn with_plane<W: WithPlane>(self, work: W) -> Option<W::Output> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => avx512::with_plane(work),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => avx2::with_plane(work),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => neon::with_plane(work),
            Backend::Portable => Some(work.run::<u64>()),
            _ => None,
        }
    }
}
