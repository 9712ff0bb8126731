use std::collections::BTreeSet;

/// A row and a column.
pub type Cell = [u8; 2];
/// A row, a column and a digit.
pub type Candidate = [u8; 3];
/// A kind and a number.
pub type Unit = (String, u8);

pub fn all_cells() -> impl Iterator<Item = Cell> {
    (1..=9).flat_map(|row| (1..=9).map(move |column| [row, column]))
}

pub fn all_units() -> impl Iterator<Item = Unit> {
    let of_kind = |kind: &'static str| (1..=9).map(move |number| (kind.to_owned(), number));
    ["row", "column", "box"].into_iter().flat_map(of_kind)
}

fn box_of([row, column]: Cell) -> u8 {
    (row - 1) / 3 * 3 + (column - 1) / 3 + 1
}

pub fn cell_of([row, column, _]: Candidate) -> Cell {
    [row, column]
}

pub fn contains((kind, number): &Unit, cell: Cell) -> bool {
    match kind.as_str() {
        "row" => cell[0] == *number,
        "column" => cell[1] == *number,
        _ => box_of(cell) == *number,
    }
}

/// Whether two candidates can't both be true.
pub fn are_rivals(a: Candidate, b: Candidate) -> bool {
    let share_a_unit = a[0] == b[0] || a[1] == b[1] || box_of(cell_of(a)) == box_of(cell_of(b));
    a != b && (cell_of(a) == cell_of(b) || a[2] == b[2] && share_a_unit)
}

/// The candidates that may yet be true. A filled cell keeps its digit as one.
#[derive(Clone)]
pub struct Board {
    possible: BTreeSet<Candidate>,
    filled: BTreeSet<Cell>,
}

impl Board {
    pub fn new(numbers: &[u8]) -> Board {
        let of_cell = |[row, column]: Cell| (1..=9).map(move |digit| [row, column, digit]);
        let possible = all_cells().flat_map(of_cell).collect();
        let mut board = Board { possible, filled: BTreeSet::new() };
        for ([row, column], &digit) in all_cells().zip(numbers).filter(|&(_, &digit)| digit != 0) {
            board.fill([row, column, digit]);
        }
        board
    }

    pub fn numbers(&self) -> Vec<u8> {
        all_cells()
            .map(|cell| if self.is_empty(cell) { 0 } else { self.in_cell(cell)[0][2] })
            .collect()
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        !self.filled.contains(&cell)
    }

    /// Whether a candidate is neither placed nor removed.
    pub fn is_open(&self, candidate: Candidate) -> bool {
        self.possible.contains(&candidate) && self.is_empty(cell_of(candidate))
    }

    pub fn in_cell(&self, [row, column]: Cell) -> Vec<Candidate> {
        self.possible.range([row, column, 1]..=[row, column, 9]).copied().collect()
    }

    pub fn in_unit(&self, unit: &Unit, digit: u8) -> Vec<Candidate> {
        let is_there =
            |&candidate: &Candidate| candidate[2] == digit && contains(unit, cell_of(candidate));
        self.possible.iter().copied().filter(is_there).collect()
    }

    pub fn remove(&mut self, candidate: Candidate) {
        self.possible.remove(&candidate);
    }

    pub fn fill(&mut self, placed: Candidate) {
        self.possible.retain(|&other| !are_rivals(placed, other));
        self.filled.insert(cell_of(placed));
    }
}
