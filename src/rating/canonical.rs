//! The form on which chains are searched.
