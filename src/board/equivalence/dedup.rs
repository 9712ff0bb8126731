use rayon::prelude::*;

use crate::board::Grid;
use crate::board::equivalence::{BoardTooLarge, ClassSet, Fingerprint};

/// The positions of the grids that are the first of their class, and equivalent to none in `against`.
///
/// Pass solutions to compare by solution. Above 12x12, a grid with much symmetry can't be classified.
///
/// ```
/// let grids = ["1...............", "...............3", "12.............."].map(|text| text.parse().unwrap());
/// assert_eq!(sudokumill::dedup(&grids, &[])?, [0, 2]);
/// assert_eq!(sudokumill::dedup(&grids, &grids[1..2])?, [2]);
/// # Ok::<(), sudokumill::BoardTooLarge>(())
/// ```
pub fn dedup(grids: &[Grid], against: &[Grid]) -> Result<Vec<usize>, BoardTooLarge> {
    let exact = |grid: &Grid| Fingerprint::of(grid).require_exact(grid.shape());
    let classes: Vec<Fingerprint> =
        against.par_iter().chain(grids).map(exact).collect::<Result<_, _>>()?;
    let mut seen = ClassSet::default();
    let new = classes.into_iter().enumerate().filter(|&(_, class)| seen.insert(class));
    Ok(new.filter_map(|(position, _)| position.checked_sub(against.len())).collect())
}
