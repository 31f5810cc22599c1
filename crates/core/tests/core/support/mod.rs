//! What the tests share: random input, fenced memory, SIMD levels and pictures in ASCII.

mod art;
mod dice;
mod fenced;
mod image;
mod runs;
mod tally;

use std::sync::{Mutex, PoisonError};

pub(crate) use art::{Art, Kind};
pub(crate) use dice::Dice;
pub(crate) use fenced::Fenced;
pub(crate) use image::{Image, edges, places};
use rasterbob_core::{Indexed8, SimdLevel, Surface};
use runs::{Run, Runs};
pub(crate) use tally::Tally;

/// Runs `test` at each SIMD level, from scalar up. The level belongs to the whole process, so
/// tests take turns.
pub(crate) fn at_every_level(mut test: impl FnMut(SimdLevel)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    for level in SimdLevel::available() {
        SimdLevel::cap(level);
        assert_eq!(SimdLevel::current(), level);
        test(level);
    }
}

/// A picture whose indices are the characters of these rows.
pub(crate) fn ascii(rows: &[&str]) -> Surface<Indexed8> {
    let size = (rows[0].len() as u32, rows.len() as u32);
    Surface::from_fn(size, |at| rows[at.y as usize].as_bytes()[at.x as usize]).unwrap()
}

/// Asserts that drawing on a picture full of dots gives these rows, at every level.
#[track_caller]
pub(crate) fn assert_draws(rows: &[&str], draw: impl Fn(&mut Surface<Indexed8>)) {
    at_every_level(|level| {
        let mut screen = ascii(rows);
        screen.clear(b'.');
        draw(&mut screen);
        let drawn: Vec<_> = screen.rows().map(String::from_utf8_lossy).collect();
        assert!(
            drawn == rows,
            "{level} drew\n{}\ninstead of\n{}",
            drawn.join("\n"),
            rows.join("\n")
        );
    });
}
