//! The numbers and colours that each cell may still have, and the propagation that narrows them.

use super::{ColourBoard, Square};
use crate::board::Set;

/// Numbers or colours, counted from 0.
pub type ValueSet = Set<usize>;

#[derive(Clone)]
pub struct Domains {
    size: usize,
    colours: usize,
    /// For each cell and then each colour, the numbers that the cell may have with that colour.
    pairs: Vec<ValueSet>,
    /// For each cell, the numbers that it may have with any colour.
    numbers: Vec<ValueSet>,
    /// The cells that have changed, and whose neighbours and lines must be checked again.
    changed: Vec<usize>,
}

/// A contradiction: some cell has no value left, or some line has no place for a number.
pub struct DeadEnd;

impl Domains {
    pub fn of_clues(board: &ColourBoard) -> Result<Domains, DeadEnd> {
        let (size, colours, cells) = (board.size, board.colours.len(), board.cells.len());
        let all = ValueSet::full(size);
        let mut domains = Domains {
            size,
            colours,
            pairs: vec![all; cells * colours],
            numbers: vec![all; cells],
            changed: (0..cells).collect(),
        };
        board.cells.iter().enumerate().try_for_each(|(cell, &clue)| domains.assume(cell, clue))?;
        Ok(domains)
    }

    pub fn numbers(&self, cell: usize) -> ValueSet {
        self.numbers[cell]
    }

    pub fn colours(&self, cell: usize) -> ValueSet {
        (0..self.colours)
            .filter(|&colour| !self.pairs[cell * self.colours + colour].is_empty())
            .collect()
    }

    /// The cells that share an edge with a cell.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (size, row, column) = (self.size, cell / self.size, cell % self.size);
        let sides = [
            (row > 0, cell.wrapping_sub(size)),
            (column > 0, cell.wrapping_sub(1)),
            (column + 1 < size, cell + 1),
            (row + 1 < size, cell + size),
        ];
        sides.into_iter().filter(|&(exists, _)| exists).map(|(_, neighbour)| neighbour)
    }

    /// The cells of a cell's row, and the cells of its column.
    pub fn lines(&self, cell: usize) -> [impl Iterator<Item = usize> + Clone + use<>; 2] {
        let size = self.size;
        [(cell - cell % size, 1), (cell % size, size)]
            .map(|(first, step)| (0..size).map(move |place| first + place * step))
    }

    /// Gives a cell a number, a colour or both.
    pub fn assume(
        &mut self,
        cell: usize,
        Square { number, colour }: Square,
    ) -> Result<(), DeadEnd> {
        let numbers = number.map_or(ValueSet::full(self.size), ValueSet::only);
        self.narrow(cell, |other| {
            if colour.is_none_or(|colour| colour == other) { numbers } else { ValueSet::EMPTY }
        })
    }

    /// Keeps, for each colour of a cell, only the numbers that `allowed` gives.
    fn narrow(&mut self, cell: usize, allowed: impl Fn(usize) -> ValueSet) -> Result<(), DeadEnd> {
        let (mut numbers, mut lost) = (ValueSet::EMPTY, ValueSet::EMPTY);
        for (colour, pairs) in
            self.pairs[cell * self.colours..][..self.colours].iter_mut().enumerate()
        {
            lost |= *pairs - allowed(colour);
            *pairs &= allowed(colour);
            numbers |= *pairs;
        }
        self.numbers[cell] = numbers;
        self.changed.extend((!lost.is_empty()).then_some(cell));
        if numbers.is_empty() { Err(DeadEnd) } else { Ok(()) }
    }

    /// Narrows the neighbours and lines of each changed cell, until nothing more changes.
    pub fn propagate(&mut self) -> Result<(), DeadEnd> {
        while let Some(cell) = self.changed.pop() {
            let allowed = self.allowed_beside(cell);
            self.neighbours(cell)
                .try_for_each(|neighbour| self.narrow(neighbour, |colour| allowed[colour]))?;
            self.lines(cell).into_iter().try_for_each(|line| self.check_line(line))?;
        }
        Ok(())
    }

    /// For each colour, the numbers that a neighbour of `cell` may have with it. Between
    /// neighbours, the higher colour goes with the higher number. So a number is allowed if `cell`
    /// can have a smaller one in a lower colour, or a larger one in a higher colour.
    fn allowed_beside(&self, cell: usize) -> [ValueSet; ColourBoard::MAX_SIZE] {
        let pairs = &self.pairs[cell * self.colours..][..self.colours];
        let (mut allowed, mut higher, mut lower) =
            ([ValueSet::EMPTY; ColourBoard::MAX_SIZE], ValueSet::EMPTY, ValueSet::EMPTY);
        for (from_top, from_bottom) in (0..self.colours).zip((0..self.colours).rev()) {
            allowed[from_top] |= higher.last().map_or(ValueSet::EMPTY, ValueSet::full);
            allowed[from_bottom] |= lower.first().map_or(ValueSet::EMPTY, |least| {
                ValueSet::full(self.size) - ValueSet::full(least + 1)
            });
            higher |= pairs[from_top];
            lower |= pairs[from_bottom];
        }
        allowed
    }

    /// Applies the rule that a line has each number exactly once, by naked and hidden singles.
    fn check_line(&mut self, line: impl Iterator<Item = usize> + Clone) -> Result<(), DeadEnd> {
        let (mut once, mut twice, mut taken) = (ValueSet::EMPTY, ValueSet::EMPTY, ValueSet::EMPTY);
        for numbers in line.clone().map(|cell| self.numbers[cell]) {
            if numbers.single().is_some() {
                if taken.meets(numbers) {
                    return Err(DeadEnd);
                }
                taken |= numbers;
            }
            twice |= once & numbers;
            once |= numbers;
        }
        if once != ValueSet::full(self.size) {
            return Err(DeadEnd);
        }
        for cell in line {
            let numbers = self.numbers[cell];
            let left = if numbers.meets(once - twice) { numbers - twice } else { numbers - taken };
            if left != numbers && numbers.single().is_none() {
                self.narrow(cell, |_| left)?;
            }
        }
        Ok(())
    }
}
