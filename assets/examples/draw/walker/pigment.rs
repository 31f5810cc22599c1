//! What a pixel of the cave is painted with.

use crate::paint::Rgb;

#[derive(Clone, Copy)]
pub(super) enum Pigment {
    Plain(Rgb),
    /// One of the cycling entries, which are one unit apart. Light moves toward higher values.
    Cycling(f32),
    Floor,
}

impl Pigment {
    pub(super) fn color(self) -> Option<Rgb> {
        if let Self::Plain(color) = self { Some(color) } else { None }
    }

    pub(super) fn brighten(&mut self, light: Rgb) {
        if let Self::Plain(color) = self {
            *color += light * (Rgb::ONE - *color);
        }
    }

    pub(super) fn fill(&mut self, distance: f32, color: Rgb) {
        let coverage = (0.5 - distance).clamp(0.0, 1.0);
        match self {
            Self::Plain(under) => *under = under.lerp(color, coverage),
            _ if distance < 0.0 => *self = Self::Plain(color),
            _ => {}
        }
    }
}
