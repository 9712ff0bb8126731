//! `manifest.json`: what a dataset is, and how to make it again.

use serde::{Deserialize, Serialize};

use super::{Generator, Plan};
use crate::columns::Column;
use crate::verdict::Grade;

pub const FORMAT_VERSION: u32 = 1;

/// It holds no date, path or machine, so the same options always give the same bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u32,
    pub sudokumill_version: String,
    pub generator_version: u32,
    pub grade_version: u32,
    pub seed: u64,
    pub options: Options,
    /// Whether every file has all its puzzles.
    pub complete: bool,
    pub files: Vec<FileEntry>,
}

/// The options that decide the bytes. One that was not given is null.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub count: u64,
    pub start: u64,
    pub difficulty: Vec<String>,
    #[serde(rename = "box")]
    pub boxes: String,
    pub clues: Option<String>,
    pub symmetry: String,
    pub hardest: Option<String>,
    pub allow_equivalent: bool,
    pub exclude: Option<Excluded>,
    pub columns: Vec<String>,
    /// Only a dataset in shards has these two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard_size: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
}

/// The puzzles that were excluded, known by the sum of their classes' fingerprints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excluded {
    pub puzzles: u64,
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileEntry {
    pub name: String,
    pub difficulty: String,
    pub count: u64,
    pub sha256: String,
}

impl Manifest {
    /// The manifest of a dataset that has not been begun. Its plans differ only in difficulty.
    pub fn new(
        plans: &[Plan],
        indices: &std::ops::Range<u64>,
        columns: &[Column],
        exclude: Option<Excluded>,
    ) -> Manifest {
        let recipe = &plans[0].recipe;
        Manifest {
            format_version: FORMAT_VERSION,
            sudokumill_version: env!("CARGO_PKG_VERSION").to_owned(),
            generator_version: Generator::VERSION,
            grade_version: Grade::VERSION,
            seed: recipe.seed,
            options: Options {
                count: indices.end - indices.start,
                start: indices.start,
                difficulty: plans.iter().map(|plan| plan.name().to_owned()).collect(),
                boxes: format!("{}x{}", recipe.shape.box_rows(), recipe.shape.box_columns()),
                clues: recipe.clues.map(|clues| clues.to_string()),
                symmetry: recipe.symmetry.to_string(),
                hardest: recipe.hardest.map(|hardest| hardest.to_string()),
                allow_equivalent: recipe.allow_equivalent,
                exclude,
                columns: columns.iter().map(Column::to_string).collect(),
                shard_size: None,
                format: None,
            },
            complete: false,
            files: Vec::new(),
        }
    }

    /// The first thing in which this dataset is not the `other`.
    pub fn difference(&self, other: &Manifest) -> Option<String> {
        let identity = |manifest: &Manifest| {
            let mut identity =
                serde_json::json!(manifest.options).as_object().cloned().unwrap_or_default();
            identity.insert("seed".into(), manifest.seed.into());
            identity.insert("generator_version".into(), manifest.generator_version.into());
            identity.insert("grade_version".into(), manifest.grade_version.into());
            identity
        };
        let (ours, theirs) = (identity(self), identity(other));
        let values =
            |key: &String| [&ours, &theirs].map(|side| side.get(key).cloned().unwrap_or_default());
        ours.keys().chain(theirs.keys()).find_map(|key| {
            let [ours, theirs] = values(key);
            (ours != theirs).then(|| format!("its {key} is {ours}, not {theirs}"))
        })
    }
}
