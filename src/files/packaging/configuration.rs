//! The YAML that tells `datasets` which file is which split, and what type each column has.

use serde_json::json;

use super::{Column, Packaging, Subset};
use crate::files::table::Kind;
use crate::files::write::Format;

/// A user's text is written as a JSON string, which is a YAML string too.
pub fn write(packaging: &Packaging, columns: &[Column], subsets: &[Subset]) -> String {
    let mut yaml = "configs:\n- config_name: default\n  data_files:\n".to_owned();
    let mut taken = vec!["all".to_owned()];
    // `datasets` refuses a split that has no rows.
    for subset in subsets.iter().filter(|subset| subset.rows > 0) {
        let mut split = subset.name.replace('-', "_");
        while taken.contains(&split) {
            split.push('_');
        }
        yaml += &format!(
            "  - split: {}\n    path: {}\n",
            json!(split),
            json!(packaging.file_name(&subset.name))
        );
        taken.push(split);
    }

    let format = packaging.format();
    let is_delimited = matches!(format, Format::Csv | Format::Tsv);
    let has_nested_values = columns.iter().any(|(heading, _)| heading.kind == Kind::Json);
    if is_delimited || (matches!(format, Format::JsonLines | Format::Json) && !has_nested_values) {
        yaml += "  features:\n";
        for (heading, has_gaps) in columns {
            let dtype = match heading.kind {
                // pandas, which reads the CSV, has no integer for a gap.
                Kind::Integer if is_delimited && *has_gaps => "float64",
                Kind::Integer | Kind::Cell => "int64",
                Kind::Real => "float64",
                Kind::Text | Kind::Json => "string",
            };
            yaml += &format!("  - name: {}\n    dtype: {dtype}\n", json!(heading.name));
        }
    }
    if is_delimited {
        yaml += "  keep_default_na: false\n  na_values: [\"\"]\n";
    }
    yaml
}
