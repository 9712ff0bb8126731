use crate::solver::scalar::Candidates;

/// The contradiction in a state, in words.
pub(super) fn dead_end(state: &Candidates) -> String {
    let geometry = state.geometry();
    let empty_cell = geometry.cells().find(|&cell| state[cell].is_empty());
    let homeless = |unit| {
        Some(format!(
            "{unit} has no place for {}",
            (geometry.all_digits() - state.once_and_twice(unit).0).first()?
        ))
    };
    let words = empty_cell.map(|cell| format!("{} has no candidate", geometry.name(cell)));
    words.or_else(|| geometry.units().find_map(homeless)).unwrap_or_default()
}
