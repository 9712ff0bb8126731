//! Time per puzzle. Puzzles are worked on in groups, so the time of each stage is divided among the
//! puzzles that took part in it.

use std::time::Instant;

/// A stopwatch for a batch of puzzles, and the time that has been charged to each.
pub struct Shares {
    /// The nanoseconds charged to each puzzle.
    nanos: Vec<f32>,
    start: Instant,
    last_lap: Instant,
}

impl Shares {
    pub fn new(puzzles: usize) -> Shares {
        let start = Instant::now();
        Shares { nanos: vec![0.0; puzzles], start, last_lap: start }
    }

    /// Starts a new lap, and returns the nanoseconds of the last one divided by `lanes`.
    #[inline]
    pub fn lap(&mut self, lanes: usize) -> f32 {
        let lap_start = std::mem::replace(&mut self.last_lap, Instant::now());
        (self.last_lap - lap_start).as_secs_f32() * 1e9 / lanes.max(1) as f32
    }

    #[inline]
    pub fn charge(&mut self, puzzle: u32, nanos: f32) {
        self.nanos[puzzle as usize] += nanos;
    }

    /// Divides the time since the last lap among some puzzles.
    #[inline]
    pub fn charge_lap(&mut self, puzzles: impl ExactSizeIterator<Item = u32>) {
        let share = self.lap(puzzles.len());
        puzzles.for_each(|puzzle| self.charge(puzzle, share));
    }

    /// Does some work for one puzzle alone, and charges that puzzle all of its time.
    pub fn time<R>(&mut self, puzzle: u32, work: impl FnOnce() -> R) -> R {
        self.lap(0);
        let result = work();
        self.charge_lap([puzzle].into_iter());
        result
    }

    /// The nanoseconds of each puzzle. Time that was charged to no puzzle is spread evenly, so that
    /// the shares add up to the time of the whole batch.
    pub fn finish(mut self) -> Vec<f32> {
        let claimed: f64 = self.nanos.iter().copied().map(f64::from).sum();
        let unclaimed = (self.start.elapsed().as_secs_f64() * 1e9 - claimed).max(0.0);
        let share = (unclaimed / self.nanos.len().max(1) as f64) as f32;
        self.nanos.iter_mut().for_each(|nanos| *nanos += share);
        self.nanos
    }
}
