//! What a Parquet file says of itself, beside its columns.

use parquet::file::metadata::KeyValue;
use serde_json::Value;

/// The starts of the keys that say only how the file was written.
const INCIDENTAL: [&str; 7] = [
    "ARROW:",
    "org.apache.",
    "com.databricks.",
    "writer.",
    "parquet.",
    "content_defined_chunking",
    "polars",
];

/// A column that is not stored, since its values can be worked out.
#[derive(Clone)]
pub enum Implied {
    /// The same in every row, as a partition's is.
    Constant(String),
    /// The first value and the step, as pandas stores an index of consecutive ids.
    Range(i64, i64),
}

impl Implied {
    pub fn value(&self, line: u64) -> String {
        match self {
            Implied::Constant(value) => value.clone(),
            Implied::Range(first, step) => {
                (i128::from(*first) + i128::from(*step) * i128::from(line - 1)).to_string()
            }
        }
    }
}

/// pandas' index, if it is not stored as a column, and is more than the numbers of the rows.
pub fn implied_index(metadata: &[KeyValue]) -> Option<(String, Implied)> {
    let pandas: Value =
        serde_json::from_str(metadata.iter().find(|it| it.key == "pandas")?.value.as_ref()?)
            .ok()?;
    let index = &pandas["index_columns"][0];
    let (start, step) = (index["start"].as_i64()?, index["step"].as_i64()?);
    // This is the name under which pandas stores any other index that has none.
    let name =
        index["name"].as_str().or(((start, step) != (0, 1)).then_some("__index_level_0__"))?;
    Some((name.to_owned(), Implied::Range(start, step)))
}

/// The parts that hold something of the user's, which no column does.
pub fn left_behind(metadata: &[KeyValue]) -> Vec<String> {
    let part = |KeyValue { key, value }: &KeyValue| {
        let has = |text: &str| value.as_ref().is_some_and(|value| value.contains(text));
        match key.as_str() {
            "pandas" => has("Int64\"").then(|| "pandas' mark on its nullable integers".to_owned()),
            "huggingface" => has("ClassLabel").then(|| "the names of its class labels".to_owned()),
            _ if INCIDENTAL.iter().any(|start| key.starts_with(start)) => None,
            _ => Some(format!("the metadata '{}'", key.escape_debug())),
        }
    };
    metadata.iter().filter_map(part).collect()
}
