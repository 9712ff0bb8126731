//! Tables that the compiler computes.

/// Builds an array at compile time from an expression in its index.
macro_rules! table {
    ($blank:expr; $length:expr; |$index:ident| $entry:expr) => {{
        let (mut table, mut $index) = ([$blank; $length], 0);
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

pub(crate) use table;
