//! The readers of BDF, `BMFont` and TrueType, and text in what they give.

#![no_main]

use rasterbob_core::{Align, Indexed8, Surface};
use rasterbob_fuzz::{LOADER, read_named};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(font) = read_named(bytes, |path| LOADER.load_font(path)) {
        let mut page = Surface::<Indexed8>::new((32, 32)).unwrap();
        if let Some(font) = font.as_outline() {
            let font = font.size(12.0).wrap(20).align(Align::Right).outlined(2);
            return page.text(&font, (0, 0), "fi Ae\u{301}\t€ سلام A", 1);
        }
        let font = font.font();
        page.text(&font, (0, 0), "Aé\t€ A", 1);
        page.text(&font.wrap(20).align(Align::Right).scale(2).outlined(2), (0, 0), "Aé\t€ A", 1);
    }
});
