//! A kept column as a Parquet file had it. Text can't carry every type, so the column's own values go
//! beside their text, for a writer of Parquet to use.

#[cfg(feature = "parquet")]
pub use {arrow_array::ArrayRef as OriginalValues, arrow_schema::FieldRef as OriginalType};

/// Without Parquet there is no such column.
#[cfg(not(feature = "parquet"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OriginalType {}

#[cfg(not(feature = "parquet"))]
pub type OriginalValues = OriginalType;
