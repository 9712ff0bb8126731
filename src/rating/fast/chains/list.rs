//! Short lists of the numbers of candidates.

/// Up to `CAPACITY` numbers, though there are seldom more than `USUAL`.
///
/// A loop whose length can't be predicted costs more than a few steps too many. So a finished list
/// repeats its first number up to the usual length.
#[derive(Clone, Copy)]
pub struct List<const USUAL: usize, const CAPACITY: usize> {
    numbers: [u16; CAPACITY],
    len: u16,
}

impl<const USUAL: usize, const CAPACITY: usize> List<USUAL, CAPACITY> {
    pub const EMPTY: Self = List { numbers: [0; CAPACITY], len: 0 };

    /// Adds a number if a condition holds, without a branch. There must be room for it in either case.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, number: u16) {
        self.numbers[usize::from(self.len)] = number;
        self.len += u16::from(condition);
    }

    /// Adds the repeats, after the last number has been pushed.
    #[inline(always)]
    pub fn finish(&mut self) {
        let first = self.numbers[0];
        for (index, number) in (0..).zip(&mut self.numbers[..USUAL]) {
            *number = std::hint::select_unpredictable(index < self.len, *number, first);
        }
    }

    #[inline(always)]
    pub fn numbers(&self) -> &[u16] {
        &self.numbers[..self.len.into()]
    }

    /// Visits the numbers in order, and may then visit the first again.
    #[inline(always)]
    pub fn for_each_with_repeats(&self, mut visit: impl FnMut(u16)) {
        for index in 0..USUAL {
            visit(self.numbers[index]);
        }
        if usize::from(self.len) > USUAL {
            for &number in &self.numbers()[USUAL..] {
                visit(number);
            }
        }
    }

    /// Adds an item for each number to a vector.
    #[inline(always)]
    pub fn append_to<T>(&self, items: &mut Vec<T>, item: impl Fn(u16) -> T) {
        // A copy of a fixed length is quicker, even though some of it is then dropped.
        let len = items.len() + usize::from(self.len);
        items.extend(self.numbers.map(item));
        items.truncate(len);
    }
}
