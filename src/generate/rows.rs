//! Generated puzzles as rows.

use anyhow::Result;

use super::{Generated, Plan};
use crate::board::Shape;
use crate::columns::{Column, Facts};
use crate::io::write::Values;

/// The columns that were asked for, or else the usual ones.
pub fn choose_columns(asked: &[String], shape: Shape) -> Result<Vec<Column>> {
    use Column::*;
    let usual = [Id, Puzzle, Solution, Clues, Difficulty, Hardest, Techniques, Bingos, Effort];
    let columns = Column::choose(asked, &usual, &[Canonical], 0)?;
    Column::check_board(&columns, shape)?;
    Ok(columns)
}

pub fn encode(puzzles: &[Generated], plan: &Plan, columns: &[Column], rows: &mut impl Values) {
    for made in puzzles {
        let id = format!("{}-{}-{}", plan.name(), plan.recipe.seed, made.index);
        let facts = Facts {
            id: &id,
            puzzle: Some(&made.puzzle),
            verdict: Some(&made.verdict),
            ..Facts::default()
        };
        columns.iter().for_each(|column| column.write(&facts, rows));
        rows.end_row();
    }
}
