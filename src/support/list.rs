//! Lists in words.

use std::fmt::Display;

/// Such as `1, 2 and 3`.
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "and")
}

/// Such as `1, 2 or 3`.
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "or")
}

fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
