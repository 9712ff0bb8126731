//! A lane has no clock of its own, so each puzzle is charged its share of the stages it was live in.

use std::time::Instant;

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

    /// The time since the last lap, divided among `lanes`.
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

    /// Does some work for one puzzle alone, and charges it.
    pub fn time<R>(&mut self, puzzle: u32, work: impl FnOnce() -> R) -> R {
        self.lap(0);
        let result = work();
        self.charge_lap([puzzle].into_iter());
        result
    }

    /// Each puzzle's nanoseconds. Time that no stage claimed is spread evenly, so that the shares add
    /// up to the whole.
    pub fn finish(mut self) -> Vec<f32> {
        let claimed: f64 = self.nanos.iter().copied().map(f64::from).sum();
        let unclaimed = (self.start.elapsed().as_secs_f64() * 1e9 - claimed).max(0.0);
        let share = (unclaimed / self.nanos.len().max(1) as f64) as f32;
        self.nanos.iter_mut().for_each(|nanos| *nanos += share);
        self.nanos
    }
}
