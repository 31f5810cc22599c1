//! The reader of Tiled's maps, and drawing what it gives.

#![no_main]

use rasterbob_core::{Rgb565, Surface};
use rasterbob_fuzz::{LOADER, read_named};
use rasterbob_maps::{Camera, Map};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(map) = read_named(bytes, |path| Map::load_with(&LOADER, path)) {
        let mut screen = Surface::<Rgb565>::new((32, 32)).unwrap();
        map.draw(&mut screen, Camera::at(map.bounds().origin()));
        map.draw(&mut screen, Camera::at((0, 0)).zoom(1.5));
    }
});
