//! Holds every scene to its recorded bytes.

use std::collections::{BTreeMap, BTreeSet};

fn by_name(text: &str) -> BTreeMap<&str, &str> {
    text.lines().map(|line| line.split_once(' ').expect("a name and a hash")).collect()
}

#[test]
fn every_scene_has_its_recorded_hash() {
    let drawn = same_pixels::hashes();
    let (drawn, recorded) = (by_name(&drawn), by_name(include_str!("../hashes.txt")));
    assert_eq!(drawn.len(), same_pixels::scenes().len(), "two scenes share a name");

    let names: BTreeSet<_> = drawn.keys().chain(recorded.keys()).collect();
    let differences: Vec<_> = names
        .into_iter()
        .filter_map(|name| match (drawn.get(name), recorded.get(name)) {
            (Some(_), None) => Some(format!("{name} (new)")),
            (None, Some(_)) => Some(format!("{name} (gone)")),
            (drawn, recorded) => (drawn != recorded).then(|| name.to_string()),
        })
        .collect();
    assert!(
        differences.is_empty(),
        "{} scenes differ from hashes.txt:\n  {}\n\
         To see one:        cargo run -p rasterbob-same-pixels -- show SCENE scene.png\n\
         If that is meant:  cargo run -p rasterbob-same-pixels -- record",
        differences.len(),
        differences.join("\n  "),
    );
}
