//! What a file's alpha means.

use rasterbob_core::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alpha {
    /// It is padding.
    Unused,
    Straight,
    Premultiplied,
}

impl Alpha {
    /// A stored colour, with straight alpha.
    pub(crate) fn straight(self, color: Color) -> Color {
        let alpha = u32::from(color.a);
        let divide = |level: u8| ((u32::from(level) * 255 + alpha / 2) / alpha).min(255) as u8;
        match self {
            Self::Unused => color.with_alpha(255),
            Self::Premultiplied if alpha > 0 => {
                Color::rgba(divide(color.r), divide(color.g), divide(color.b), color.a)
            }
            _ => color,
        }
    }
}
