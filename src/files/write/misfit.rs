use crate::files::error::Fault;
use crate::files::table::Value;

/// The fault of a value that does not have its column's type, in a format that has types.
pub(super) fn misfit(column: &str, value: Value) -> Fault {
    let text = value.to_string();
    Fault::new(format!(
        "column '{column}' began with another type than {text:?} has; write JSON Lines or CSV"
    ))
}
