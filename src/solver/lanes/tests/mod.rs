//! Each kernel against its plain rule, on every back end that the processor has.
//!
//! The plain rule is usually the one-puzzle engine, which shares no solving code with the lanes.

mod climbs;
mod counting;
mod fallback;
mod packing;
mod propagation;
mod rungs;
pub mod samples;
mod search;
mod singles;
pub mod vectors;

use std::io::Write;
use std::sync::Once;

use super::Backend;
use super::plane::{Plane, WithPlane};

/// Makes a test from each of some functions that are generic over [`Plane`]. The test calls its
/// function once for each back end that the processor has.
macro_rules! test_on_each_backend {
    ($($name:ident),+ $(,)?) => {
        mod on_each_backend {
            use $crate::solver::lanes::plane::{Plane, WithPlane};
            $(
                #[test]
                fn $name() {
                    #[derive(Clone, Copy)]
                    struct Test;

                    impl WithPlane for Test {
                        type Output = ();

                        fn run<P: Plane>(self) {
                            super::$name::<P>();
                        }
                    }

                    $crate::solver::lanes::tests::run_on_each_backend(Test);
                }
            )+
        }
    };
}

pub(crate) use test_on_each_backend;

/// Runs `work` on each back end that the processor has, and returns the results.
pub fn run_on_each_backend<W: WithPlane + Copy>(work: W) -> Vec<(Backend, W::Output)> {
    static NOTICE: Once = Once::new();
    NOTICE.call_once(name_the_untested_backends);
    let run = |backend: Backend| {
        // A test's output is shown only if it fails, and then its last line names the back end.
        println!("on {backend}");
        (backend, backend.with_plane(work).expect("the back end is available"))
    };
    Backend::available().map(run).collect()
}

/// It writes to the stream itself, since the test harness hides what `eprintln!` prints.
fn name_the_untested_backends() {
    for backend in Backend::ALL.iter().filter(|backend| backend.kernels().is_none()) {
        let notice =
            format!("warning: this processor lacks {backend}, so that back end is not tested\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
}

/// Batch sizes on both sides of the points where a vector is empty or full.
pub fn batch_sizes<P: Plane>() -> [usize; 6] {
    [0, 1, P::LANES - 1, P::LANES, P::LANES + 1, 2 * P::LANES + 1]
}

/// The largest of [`batch_sizes`] on any back end.
pub const LARGEST_BATCH: usize = 2 * 512 + 1;

#[derive(Clone, Copy)]
struct CountLanes;

impl WithPlane for CountLanes {
    type Output = usize;

    fn run<P: Plane>(self) -> usize {
        P::LANES
    }
}

#[test]
fn the_portable_back_end_is_always_tested() {
    assert!(run_on_each_backend(CountLanes).contains(&(Backend::Portable, 64)));
}

/// `scripts/test-neon.sh` checks that this test ran, by its name.
#[cfg(target_arch = "aarch64")]
#[test]
fn neon_is_among_the_back_ends_tested() {
    assert!(run_on_each_backend(CountLanes).contains(&(Backend::Neon, 128)));
}
