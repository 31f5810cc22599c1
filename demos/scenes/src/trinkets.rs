//! The sheet of silver sprites that `vortex` and `sprite2d` tint.

use anyhow::Result;
use rasterbob::{Color, PremulBgra8888, Rect, Surface, Vec2, io};
use rasterbob_assets::SPRITES;

#[derive(Debug)]
pub(crate) struct Trinkets {
    pub(crate) sheet: Surface<PremulBgra8888>,
}

impl Trinkets {
    pub(crate) const MIDDLE: Vec2 = Vec2::new(32.0, 32.0);

    pub(crate) fn load() -> Result<Self> {
        Ok(Self { sheet: Surface::from_sprite(&io::decode(SPRITES)?)? })
    }

    /// The part of the sheet that shows one of the eight; the numbers go round.
    pub(crate) fn cell(number: usize) -> Rect {
        Rect::new(64 * (number % 8) as i32, 0, 64, 64)
    }

    /// One of six bright colours; the numbers go round.
    pub(crate) fn tint(number: usize) -> Color {
        Color::hex([0xff7a8a, 0xffb85c, 0xfff070, 0x86f5a0, 0x70d6ff, 0xd49bff][number % 6])
    }
}
