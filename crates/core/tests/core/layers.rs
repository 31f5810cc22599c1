//! Imports run one way through core's layers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those of the lines above its own, but none beside it.
const LAYERS: &[&[&str]] = &[
    &["few"],
    &["geometry"],
    &["color"],
    &["error"],
    &["simd"],
    &["surface"],
    &["paint"],
    &["composite"],
    &["raster", "shader"],
    &["mesh"],
    &["canvas"],
    &["text", "process", "animation"],
    &["frame"],
];

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Some(path)
            .into_iter()
            .filter(|path| path.extension().is_some_and(|it| it == "rs"))
            .collect(),
    }
}

/// The words of each path that starts with `prefix`. A `use` runs to its semicolon.
fn paths(code: &str, prefix: &str) -> Vec<Vec<String>> {
    let code: Vec<_> = code.lines().map(|line| line.split("//").next().unwrap()).collect();
    let code = code.join("\n");
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let words = |(at, _): (usize, &str)| {
        let (is_use, rest) =
            (prefix.ends_with("use ") || code[..at].ends_with("use "), &code[at + prefix.len()..]);
        let end = rest.find(|c: char| if is_use { c == ';' } else { !is_word(c) }).unwrap();
        rest[..end]
            .split(|c| !is_word(c))
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    };
    code.match_indices(prefix).map(words).filter(|words: &Vec<_>| !words.is_empty()).collect()
}

#[test]
fn no_module_uses_one_above_it_or_beside_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layer = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    // Public names are imported from the root, which says where each is from.
    let exports = paths(&fs::read_to_string(root.join("lib.rs")).unwrap(), "pub use ");
    let homes: BTreeMap<_, _> =
        exports.iter().flat_map(|words| words[1..].iter().map(|name| (name, &words[0]))).collect();
    let (mut imports, mut wrong) = (0, Vec::new());
    for file in sources(root.clone()).iter().filter(|file| !file.ends_with("lib.rs")) {
        let name = file.strip_prefix(&root).unwrap();
        let module = Path::new(name.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        let own = layer(module).unwrap_or_else(|| panic!("{module} has no layer"));
        for words in paths(&fs::read_to_string(file).unwrap(), "crate::") {
            let used = if layer(&words[0]).is_some() {
                vec![&words[0]]
            } else {
                words.iter().map(|word| homes[word]).collect()
            };
            imports += used.len();
            // Whatever can fail names the one type of error, which in turn names sizes and formats.
            let is_wrong =
                |used: &&&String| **used != module && **used != "error" && layer(used) >= Some(own);
            wrong.extend(
                used.iter().filter(is_wrong).map(|used| format!("{} uses {used}", name.display())),
            );
        }
    }
    assert!(imports > 500, "only {imports} imports were found");
    assert_eq!(wrong, [""; 0]);
}
