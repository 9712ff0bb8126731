use super::{Grid, ParseGridError, Rules, Shape};

/// A batch of grids of one board, packed one after another. Each may have rules of its own.
///
/// ```
/// use sudokumill::{Grids, Shape};
///
/// let mut grids = Grids::new(Shape::of_size(4).unwrap());
/// grids.push(&"..343412.14..3..".parse()?);
/// assert_eq!((grids.len(), &grids.numbers()[..4]), (1, &[0, 0, 3, 4][..]));
/// # Ok::<(), sudokumill::ParseGridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grids {
    shape: Shape,
    numbers: Vec<u8>,
    /// It ends with the last grid that is not classic.
    rules: Vec<Rules>,
}

/// An empty batch of 9x9 grids.
impl Default for Grids {
    fn default() -> Grids {
        Grids::new(Shape::CLASSIC)
    }
}

impl Grids {
    /// An empty batch.
    pub fn new(shape: Shape) -> Grids {
        Grids { shape, numbers: Vec::new(), rules: Vec::new() }
    }

    /// A batch from one number for each cell, grid after grid, with 0 for a blank.
    pub fn from_numbers(shape: Shape, numbers: Vec<u8>) -> Result<Grids, ParseGridError> {
        for grid in numbers.chunks(shape.cell_count()) {
            Grid::from_numbers(shape, grid)?;
        }
        Ok(Grids { shape, numbers, rules: Vec::new() })
    }

    /// The board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of grids.
    #[inline]
    pub fn len(&self) -> usize {
        self.numbers.len() / self.shape.cell_count()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// One number for each cell, grid after grid, with 0 for a blank.
    pub fn numbers(&self) -> &[u8] {
        &self.numbers
    }

    /// The grid at a position.
    pub fn get(&self, position: usize) -> Option<Grid> {
        (position < self.len()).then(|| self.grid(position))
    }

    /// The grids in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Grid> {
        (0..self.len()).map(|position| self.grid(position))
    }

    /// Appends a grid.
    ///
    /// # Panics
    /// If it is of another board.
    #[inline]
    pub fn push(&mut self, grid: &Grid) {
        assert!(grid.shape() == self.shape, "a batch holds grids of one board");
        self.push_rules(grid.rules());
        self.push_numbers(Some(grid.numbers()));
    }

    /// Gives the next grid its rules.
    #[inline]
    fn push_rules(&mut self, rules: &Rules) {
        if !rules.is_classic() {
            self.rules.resize(self.len(), Rules::default());
            self.rules.push(rules.clone());
        }
    }

    /// Whether no grid has a variant or pencilmarks.
    pub fn are_classic(&self) -> bool {
        self.rules.is_empty()
    }

    #[inline]
    pub(crate) fn rules_at(&self, position: usize) -> &Rules {
        self.rules.get(position).unwrap_or(Rules::CLASSIC)
    }

    /// Appends a grid's numbers, which must be of this board, or else a blank grid.
    #[inline]
    pub(crate) fn push_numbers(&mut self, numbers: Option<&[u8]>) {
        match numbers.map(|numbers| (numbers, <&[u8; 81]>::try_from(numbers))) {
            // A copy of a known length needs no call.
            Some((_, Ok(classic))) => self.numbers.extend_from_slice(classic),
            Some((numbers, _)) => self.numbers.extend_from_slice(numbers),
            None => self.numbers.resize(self.numbers.len() + self.shape.cell_count(), 0),
        }
    }

    /// Adds blank grids until the batch holds `grids` of them.
    #[inline]
    pub(crate) fn resize(&mut self, grids: usize) {
        self.numbers.resize(grids * self.shape.cell_count(), 0);
    }

    /// Replaces the batch with the grids in `text`, if each of its lines is just a grid as we write it, or has
    /// zeros for its dots. Otherwise the batch is left empty.
    #[cfg(feature = "files")]
    #[inline(always)]
    pub(crate) fn read_plain_lines(&mut self, text: &[u8], shape: Shape) -> bool {
        let cells = shape.cell_count();
        let lines = text.chunks_exact(cells + 1 + usize::from(text.get(cells) == Some(&b'\r')));
        self.shape = shape;
        self.rules.clear();
        self.numbers.resize(cells * lines.len(), 0);
        let mut is_plain = lines.remainder().is_empty();
        for (line, numbers) in lines.zip(self.numbers.chunks_exact_mut(cells)) {
            let (symbols, end) = line.split_at(cells);
            is_plain = is_plain
                && matches!(end, b"\n" | b"\r\n")
                && super::text::read_symbols(symbols, numbers, shape);
        }
        if !is_plain {
            self.numbers.clear();
        }
        is_plain
    }

    /// Appends some grids of a batch of the same board.
    pub(crate) fn extend_from(&mut self, other: &Grids, positions: std::ops::Range<usize>) {
        let (cells, first) = (self.shape.cell_count(), self.len());
        let rules = other.rules.iter().take(positions.end).skip(positions.start);
        for (position, rules) in (first..).zip(rules).filter(|(_, rules)| !rules.is_classic()) {
            self.rules.resize(position, Rules::default());
            self.rules.push(rules.clone());
        }
        self.numbers
            .extend_from_slice(&other.numbers[positions.start * cells..positions.end * cells]);
    }

    /// Empties the batch for grids of some board, and keeps its memory.
    pub(crate) fn reset(&mut self, shape: Shape) {
        self.shape = shape;
        self.numbers.clear();
        self.rules.clear();
    }

    #[inline]
    pub(crate) fn grid(&self, position: usize) -> Grid {
        Grid::from_valid_numbers(self.shape, self.numbers_at(position))
            .with_rules(self.rules_at(position).clone())
    }

    #[inline]
    pub(crate) fn numbers_at(&self, position: usize) -> &[u8] {
        &self.numbers[position * self.shape.cell_count()..][..self.shape.cell_count()]
    }

    #[inline]
    pub(crate) fn numbers_at_mut(&mut self, position: usize) -> &mut [u8] {
        &mut self.numbers[position * self.shape.cell_count()..][..self.shape.cell_count()]
    }

    pub(crate) fn set(&mut self, position: usize, grid: &Grid) {
        self.numbers_at_mut(position).copy_from_slice(grid.numbers());
    }

    /// The grids as arrays, if they are 9x9 and have no other rules.
    pub(crate) fn as_classic(&self) -> Option<&[[u8; 81]]> {
        (self.shape == Shape::CLASSIC && self.are_classic()).then(|| self.numbers.as_chunks().0)
    }

    pub(crate) fn as_classic_mut(&mut self) -> Option<&mut [[u8; 81]]> {
        (self.shape == Shape::CLASSIC && self.are_classic()).then(|| self.numbers.as_chunks_mut().0)
    }
}

impl<'a> Extend<&'a Grid> for Grids {
    fn extend<I: IntoIterator<Item = &'a Grid>>(&mut self, grids: I) {
        grids.into_iter().for_each(|grid| self.push(grid));
    }
}
