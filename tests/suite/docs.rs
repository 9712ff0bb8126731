//! The `console` examples in the docs run as they are written. Lines under a command are how its output
//! starts. A command with no lines under it prints nothing.

use std::path::Path;

use crate::common::*;

#[test]
fn the_examples_in_the_docs_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]).filter(|page| page.is_file()) {
        let (sandbox, text) = (Sandbox::new(), std::fs::read_to_string(&page).unwrap());
        let blocks =
            text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ sudokumill ").skip(1)) {
            let (arguments, shown) = example.split_once('\n').unwrap_or((example, ""));
            let out = sandbox.out(arguments);
            let shown = shown.trim_end();
            let is_true = if shown.is_empty() { out.is_empty() } else { out.starts_with(shown) };
            assert!(is_true, "{}: {arguments}\n{out}", page.display());
            examples += 1;
        }
    }
    assert!(examples >= 10);
}

#[test]
fn each_module_uses_only_the_rows_above_it_in_the_map() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let map = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = map.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    let rows = rows.map_while(|line| line.split('|').nth(1));
    let names =
        |row: &str| row.split('`').skip(1).step_by(2).map(|name| name.replace('/', "")).collect();
    let rows: Vec<Vec<String>> = rows.map(names).collect();
    let row_of = |module: &str| rows.iter().position(|row| row.iter().any(|name| name == module));

    let mut unread = vec![root.join("src")];
    while let Some(path) = unread.pop() {
        // The command is another crate, whose `crate::` is its own.
        if path.file_stem().is_some_and(|name| name == "tests" || name == "bin") {
            continue;
        } else if path.is_dir() {
            unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let top = path.strip_prefix(root.join("src")).unwrap().iter().next().unwrap();
            let module = top.to_str().unwrap().trim_end_matches(".rs");
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = rest.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap();
                let is_above = row_of(used).is_some() && row_of(used) < row_of(module);
                assert!(used == module || is_above, "{} uses {used}", path.display());
            }
        }
    }
}
