use sudokumill::{Cell, Grid, Shape};

/// The small digits that the page draws in empty cells. A cell is its position in reading order.
pub struct Pencilmarks {
    shape: Shape,
    cells: Vec<Cell>,
    /// For each cell its candidates as bits, with the lowest for 1. A filled cell has none.
    pub bits: Vec<u32>,
}

impl Pencilmarks {
    pub fn of(puzzle: &Grid) -> Pencilmarks {
        let shape = puzzle.shape();
        let bits = vec![(1 << shape.size()) - 1; shape.cell_count()];
        let mut marks = Pencilmarks { shape, cells: shape.cells().collect(), bits };
        let clues = puzzle.numbers().iter().enumerate().filter(|&(_, &number)| number != 0);
        clues.for_each(|(cell, &number)| marks.place(cell, number.into()));
        marks
    }

    pub fn place(&mut self, cell: usize, digit: usize) {
        self.bits[cell] = 0;
        for peer in self.shape.peers(self.cells[cell]) {
            self.remove((peer.row() - 1) * self.shape.size() + peer.column() - 1, digit);
        }
    }

    pub fn remove(&mut self, cell: usize, digit: usize) {
        self.bits[cell] &= !(1 << (digit - 1));
    }
}
