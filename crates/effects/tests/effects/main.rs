//! The effects against their formulas and the reference pictures.

mod clips;
mod table;
mod vortex;

use std::sync::Mutex;

use rasterbob_core::SimdLevel;

/// Runs a check at every SIMD level, on one thread and on three.
fn at_every_level_and_thread_count(check: impl Fn() + Sync) {
    static LEVEL: Mutex<()> = Mutex::new(());
    let _only_test = LEVEL.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    for level in SimdLevel::available() {
        SimdLevel::cap(level);
        assert_eq!(SimdLevel::current(), level);
        for threads in [1, 3] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&check);
        }
    }
}
