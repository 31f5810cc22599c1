//! The release's hashed scenes, drawn by today's crates.

use current_core::SimdLevel;

#[rustfmt::skip]
#[path = "../../target/released-programs/examples/same-pixels/src/lib.rs"]
mod scenes;

/// What the release's `rasterbob-same-pixels` printed.
const HASHES: [u64; 7] = [
    4993008116654427976,
    14909082099118131907,
    13691193138324686362,
    4782760394575825324,
    12541218716544886127,
    6838335680578031681,
    17517884600098392903,
];

pub fn check() {
    let hashes: Vec<_> =
        (0..scenes::scene_count()).map(|scene| scenes::scene_hash(scene)).collect();
    assert_eq!(hashes, HASHES, "the release's scenes have changed");
    println!("{} scenes hash as in the release at {}", hashes.len(), SimdLevel::current());
}
