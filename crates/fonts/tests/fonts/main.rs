//! Outline fonts, as a program uses them.

mod bitmap;
mod drawing;
mod files;
mod layout;
mod peers;
mod truetype;

use std::fmt::Display;

use rasterbob_core::{Color, Coverage8, Size, Surface, Typeset};
use rasterbob_fonts::OutlineFont;

fn curved() -> OutlineFont {
    OutlineFont::new(truetype::curved()).unwrap()
}

fn drawn(font: &dyn Typeset, size: impl Into<Size>, text: impl Display) -> Surface<Coverage8> {
    let mut page = Surface::new(size).unwrap();
    page.text(font, (0, 0), text, Color::WHITE);
    page
}
