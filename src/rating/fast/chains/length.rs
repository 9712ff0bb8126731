//! What the size of a proof adds to its difficulty.

/// The greatest size that adds no more than some tenths: 6, 8, 10, 14, 18, 26 and so on.
#[inline(always)]
pub fn greatest_size(tenths: u8) -> usize {
    /// No proof comes near the size for this many, which still fits 32 bits.
    const MOST_TENTHS: u8 = 50;

    let tenths = tenths.min(MOST_TENTHS);
    2 + ((4 + 2 * usize::from(tenths % 2)) << (tenths / 2))
}

/// The tenths that a proof of some size adds.
#[inline(always)]
pub fn tenths_for(size: usize) -> u8 {
    if size <= greatest_size(0) {
        return 0;
    }
    // The thresholds are the numbers with no bits set after their first two.
    let excess = size - 3;
    let shift = excess.ilog2() - 1;
    (2 * shift as usize + (excess >> shift) - 3) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tenth_is_added_past_each_greatest_size() {
        assert_eq!([0, 1, 2, 3, 4, 5].map(greatest_size), [6, 8, 10, 14, 18, 26]);
        for tenths in 0..30 {
            let size = greatest_size(tenths);
            assert_eq!([size, size + 1].map(tenths_for), [tenths, tenths + 1]);
        }
    }
}
