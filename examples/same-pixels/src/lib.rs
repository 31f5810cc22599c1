//! Seeded scenes that use every drawing operation, and their hashes.
//!
//! A scene is named `operation/settings`, and is dozens of small draws, each on a target of its
//! own. Its seed comes from its name, so adding a scene changes no other's hash.

mod art;
mod dice;
mod recorder;
mod scenes;

use std::ffi::{CString, c_char};
use std::fmt;

use rasterbob_core::{Rgb888, SimdLevel, Surface};

use dice::Dice;
use recorder::Recorder;
pub use scenes::scenes;

type Draw = dyn Fn(&mut Recorder, &mut Dice);

/// One operation, under one family of settings.
pub struct Scene {
    name: String,
    draw: Box<Draw>,
}

impl Scene {
    fn new(name: impl Into<String>, draw: impl Fn(&mut Recorder, &mut Dice) + 'static) -> Self {
        Self { name: name.into(), draw: Box::new(draw) }
    }

    /// Such as `stretch/bilinear`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A hash of every byte of its targets.
    ///
    /// # Panics
    /// If three quarters of its draws leave their targets as they were, since it would guard nothing.
    pub fn hash(&self) -> u64 {
        let recorder = self.record(Recorder::default());
        assert!(!recorder.is_mostly_idle(), "{} draws next to nothing", self.name);
        recorder.hash()
    }

    /// Its targets, side by side.
    pub fn picture(&self) -> Surface<Rgb888> {
        self.record(Recorder::keeping_pictures()).contact_sheet()
    }

    fn record(&self, mut recorder: Recorder) -> Recorder {
        (self.draw)(&mut recorder, &mut Dice::new(&self.name));
        recorder
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A line for each scene, with its name and its hash: the text of `hashes.txt`.
pub fn hashes() -> String {
    scenes().iter().map(|scene| format!("{} {:016x}\n", scene.name, scene.hash())).collect()
}

/// The same, after a line that names the SIMD level in use.
pub fn level_and_hashes() -> String {
    format!("{}\n{}", SimdLevel::current(), hashes())
}

/// [`level_and_hashes`] for `run.mjs`, as a C string that is never freed.
#[allow(unsafe_code, reason = "wasm needs an unmangled export")]
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
pub extern "C" fn report() -> *const c_char {
    CString::new(level_and_hashes()).expect("text without a zero").into_raw()
}
