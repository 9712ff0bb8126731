//! The geometry of the charts. Positions are percentages, so a chart fits any width and its text keeps
//! its size.

use crate::files::report::{Ratings, Timing};
use crate::rating::Rating;
use crate::support::words::{count, plural, time};

/// Labelled horizontal bars.
#[derive(Debug, Default)]
pub struct Bars {
    pub(super) bars: Vec<Bar>,
}

#[derive(Debug)]
pub(super) struct Bar {
    pub label: String,
    /// The style that colours it.
    pub class: &'static str,
    /// The length of a pale bar, and of a solid one over it.
    pub pale: f64,
    pub solid: f64,
    pub figure: String,
    /// The lengths between which a line is drawn over it.
    pub interval: Option<(f64, f64)>,
}

impl Bars {
    pub fn push(
        &mut self,
        label: &str,
        class: &'static str,
        (pale, solid): (f64, f64),
        figure: String,
    ) {
        self.bars.push(Bar { label: label.to_owned(), class, pale, solid, figure, interval: None });
    }

    /// The width of a bar of some length. One that is not nothing stays visible.
    pub(super) fn width(&self, length: &f64) -> String {
        let end = |bar: &Bar| bar.pale.max(bar.solid).max(bar.interval.unwrap_or_default().1);
        let longest = self.bars.iter().map(end).fold(f64::MIN_POSITIVE, f64::max);
        format!("{:.2}%", if *length > 0.0 { (100.0 * length / longest).max(0.5) } else { 0.0 })
    }
}

#[derive(Debug)]
pub struct Histogram {
    pub(super) label: String,
    pub(super) class: &'static str,
    pub(super) columns: Vec<Column>,
    pub(super) ticks: Vec<(f64, String)>,
    /// The count at the top of the chart.
    pub(super) top: String,
}

#[derive(Debug)]
pub(super) struct Column {
    pub x: f64,
    pub width: f64,
    pub height: f64,
    pub tooltip: String,
}

/// The most columns of a histogram over whole numbers.
const MOST_COLUMNS: usize = 48;
const COLUMNS_PER_DECADE: i32 = 16;

impl Histogram {
    /// A histogram of whole numbers, each with its count, in ascending order.
    pub fn linear(counts: impl Iterator<Item = (usize, u64)> + Clone) -> Histogram {
        let (low, high) = (
            counts.clone().next().map_or(0, |(low, _)| low),
            counts.clone().last().map_or(0, |(high, _)| high),
        );
        let bin = round_step((high - low + 1).div_ceil(MOST_COLUMNS));
        let (first, end) = ((low / bin).saturating_sub(1), high / bin + 2);
        let mut bins = vec![0; end - first];
        counts.for_each(|(value, count)| bins[value / bin - first] += count);

        let name = |index: usize| match (first + index) * bin {
            from if bin == 1 => from.to_string(),
            from => format!("{from} to {}", from + bin - 1),
        };
        // A column of one number has its tick in the middle.
        let offset = if bin == 1 { 0.5 } else { 0.0 };
        let at = |value: usize| {
            100.0 * (value as f64 / bin as f64 - first as f64 + offset) / bins.len() as f64
        };
        let step = round_step(((end - first) * bin).div_ceil(7));
        let ticks =
            (0..end * bin).step_by(step).map(|value| (at(value), count(value as u64))).collect();
        Histogram::new(String::new(), "plain", &bins, name, ticks)
    }

    /// A histogram with a column for each tenth, over whole numbers of the scale.
    pub fn of_ratings(ratings: &Ratings) -> Histogram {
        let [low, high] = [0.0, 1.0]
            .map(|end| ratings.quantile(end).map_or(0, |rating| usize::from(rating.tenths())));
        let (first, end) = ((low / 10 * 10).saturating_sub(3), high / 10 * 10 + 14);
        let mut bins = vec![0; end - first];
        ratings
            .iter()
            .for_each(|(rating, count)| bins[usize::from(rating.tenths()) - first] = count);

        let name = |tenths: usize| Rating::from_tenths(tenths as u8).to_string();
        let tick = |tenths: usize| {
            (100.0 * (tenths as f64 - first as f64 + 0.5) / bins.len() as f64, name(tenths))
        };
        Histogram::new(
            String::new(),
            "plain",
            &bins,
            |index| name(first + index),
            (0..end).step_by(10).map(tick).collect(),
        )
    }

    /// A histogram of times on a log scale, which covers the range of `all`.
    pub fn of_times(
        label: String,
        class: &'static str,
        timing: &Timing,
        all: &Timing,
    ) -> Histogram {
        let bin =
            |nanos: f64| (nanos.max(1.0).log10() * f64::from(COLUMNS_PER_DECADE)).floor() as i32;
        let edge = |bin: i32| 10f64.powf(f64::from(bin) / f64::from(COLUMNS_PER_DECADE));
        let (first, last) =
            (bin(all.picos().min() as f64 / 1e3) - 3, bin(all.picos().max() as f64 / 1e3) + 3);
        let mut bins = vec![0; (last - first + 1) as usize];
        for value in timing.picos().iter_recorded() {
            bins[(bin(value.value_iterated_to() as f64 / 1e3).clamp(first, last) - first)
                as usize] += value.count_at_value();
        }

        let name = |index: usize| {
            format!(
                "{} to {}",
                time(edge(first + index as i32)),
                time(edge(first + index as i32 + 1))
            )
        };
        let at = |nanos: f64| {
            100.0 * (nanos.log10() * f64::from(COLUMNS_PER_DECADE) - f64::from(first))
                / bins.len() as f64
        };
        let multiples: &[f64] =
            if last - first > 2 * COLUMNS_PER_DECADE { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let round_times = (0..13)
            .flat_map(|decade| multiples.iter().map(move |multiple| multiple * 10f64.powi(decade)));
        let ticks = round_times
            .map(|nanos| (at(nanos), time(nanos).replace(".00 ", " ").replace(".0 ", " ")))
            .collect();
        Histogram::new(label, class, &bins, name, ticks)
    }

    fn new(
        label: String,
        class: &'static str,
        bins: &[u64],
        name: impl Fn(usize) -> String,
        mut ticks: Vec<(f64, String)>,
    ) -> Histogram {
        let top = round_up(bins.iter().copied().max().unwrap_or(1));
        let width = 100.0 / bins.len() as f64;
        let column = |(index, &count): (usize, &u64)| Column {
            x: width * (index as f64 + 0.06),
            width: width * 0.88,
            height: (100.0 * count as f64 / top as f64).max(1.5),
            tooltip: format!("{}: {}", name(index), plural(count, "puzzle")),
        };
        // A label at the very edge would be cut off.
        ticks.retain(|(x, _)| (3.0..97.0).contains(x));
        Histogram {
            label,
            class,
            columns: bins.iter().enumerate().filter(|(_, count)| **count > 0).map(column).collect(),
            ticks,
            top: count(top),
        }
    }
}

/// The least number with one significant digit that is at least `least`.
fn round_up(least: u64) -> u64 {
    least.max(1).next_multiple_of(10u64.pow(least.max(1).ilog10()))
}

/// The first of 1, 2, 5, 10, 20, ... that is at least `least`.
fn round_step(least: usize) -> usize {
    (0..)
        .flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)))
        .find(|&step| step >= least)
        .unwrap_or(1)
}
