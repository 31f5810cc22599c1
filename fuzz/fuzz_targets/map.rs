//! The reader of Tiled's maps, and drawing what it gives. An input is up to three files, which zero
//! bytes divide: a map, and then `b` and `c` for it to name as tile sets or templates.

#![no_main]

use std::fs;
use std::path::Path;

use rasterbob_core::{Rgb565, Surface};
use rasterbob_fuzz::{LOADER, read_named};
use rasterbob_maps::{Camera, Map};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(3, |&byte| byte == 0);
    let [map, b, c] = [(); 3].map(|()| files.next().unwrap_or_default());
    let load = |path: &Path| {
        fs::write(path.with_file_name("b"), b).and(fs::write(path.with_file_name("c"), c)).unwrap();
        Map::load_with(&LOADER, path)
    };
    if let Some(map) = read_named(map, load) {
        let mut screen = Surface::<Rgb565>::new((32, 32)).unwrap();
        map.draw(&mut screen, Camera::at(map.bounds().origin()));
        for zoom in [1.5, 0.3, 0.002] {
            map.draw(&mut screen, Camera::at((0, 0)).zoom(zoom));
        }
    }
});
