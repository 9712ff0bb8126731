//! How many times as long a rival takes.

#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    /// Its time over ours: the geometric mean of the pairs of runs.
    pub mean: f64,
    /// The 95% confidence interval of that.
    pub interval: (f64, f64),
}

impl Ratio {
    /// The ratio of two or more pairs of our time and the rival's.
    pub fn of(pairs: impl Iterator<Item = (f64, f64)>) -> Ratio {
        let logs: Vec<f64> = pairs.map(|(ours, theirs)| (theirs / ours).ln()).collect();
        let (count, freedom) = (logs.len() as f64, logs.len() - 1);
        let mean = logs.iter().sum::<f64>() / count;
        let variance = logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / freedom as f64;
        // Student's t. The formula is within 2% from five degrees of freedom on.
        let t = [12.71, 4.30, 3.18, 2.78]
            .get(freedom - 1)
            .copied()
            .unwrap_or(1.96 + 2.9 / freedom as f64);
        let margin = t * (variance / count).sqrt();
        Ratio { mean: mean.exp(), interval: ((mean - margin).exp(), (mean + margin).exp()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drift_that_both_sides_share_leaves_the_ratio_exact() {
        let Ratio { mean, interval } = Ratio::of([(1.0, 3.0), (2.0, 6.0), (4.0, 12.0)].into_iter());
        assert!([mean, interval.0, interval.1].iter().all(|ratio| (ratio - 3.0).abs() < 1e-9));
    }

    #[test]
    fn the_interval_is_students() {
        let Ratio { mean, interval } = Ratio::of([(1.0, 2.0), (1.0, 4.0), (1.0, 8.0)].into_iter());
        assert_eq!(format!("{mean:.2} {:.2} {:.1}", interval.0, interval.1), "4.00 0.72 22.4");
    }
}
