use crate::board::Grid;
use crate::board::equivalence::Fingerprint;
use crate::support::random::Random;

/// Deals grids into parts. A grid's part depends only on the seed, the weights and its class, so
/// equivalent grids never part, and it is the same in every release.
///
/// ```
/// let split = sudokumill::Split::new(1, &[90.0, 10.0]).expect("the weights are positive");
/// let [grid, transformed] = ["12.....3........", "....3.........21"].map(|text| text.parse().unwrap());
/// assert_eq!(split.part(&grid), split.part(&transformed));
/// ```
#[derive(Clone, Debug)]
pub struct Split {
    pub(crate) seed: u64,
    pub(crate) weights: Vec<f64>,
    /// Where each part but the last ends, between 0 and 1.
    ends: Vec<f64>,
}

impl Split {
    /// A split with one part for each weight. There must be some, and all must be positive.
    pub fn new(seed: u64, weights: &[f64]) -> Option<Split> {
        let total: f64 = weights.iter().sum();
        let ends =
            (1..weights.len()).map(|parts| weights[..parts].iter().sum::<f64>() / total).collect();
        (total.is_normal() && weights.iter().all(|&weight| weight > 0.0)).then_some(Split {
            seed,
            weights: weights.to_vec(),
            ends,
        })
    }

    /// The position of the grid's part among the weights. Pass a solution to split by solution.
    pub fn part(&self, grid: &Grid) -> usize {
        self.part_of(Fingerprint::of(grid))
    }

    /// The number of parts.
    pub fn part_count(&self) -> usize {
        self.weights.len()
    }

    pub(crate) fn part_of(&self, class: Fingerprint) -> usize {
        let draw = Random::new(self.seed, [class.digest as u64, (class.digest >> 64) as u64, 0])
            .fraction();
        self.ends.partition_point(|&end| end <= draw)
    }
}
