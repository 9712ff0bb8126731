//! The `console` examples in the docs run as they are written. Lines under a command are how its output
//! starts.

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
            assert!(out.starts_with(shown.trim_end()), "{}: {arguments}\n{out}", page.display());
            examples += 1;
        }
    }
    assert!(examples >= 10);
}
