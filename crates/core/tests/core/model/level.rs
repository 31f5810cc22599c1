//! The two kinds of number that a channel is blended in.

use super::pixel::{self, Rgba};

/// A byte, or for a straight target a float from 0 to 1.
pub(super) trait Level: Copy + PartialOrd {
    fn of(byte: u8) -> Self;
    fn byte(self) -> u8;
    fn of_float(value: f32) -> Self;
    fn float(self) -> f32;
    fn sum(self, other: Self) -> Self;
    fn less(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// With `is_stored`, floats carry the colour that alpha 0 hides.
    fn premultiplied(straight: Rgba, is_stored: bool) -> [Self; 4];
    fn straight(premultiplied: [Self; 4]) -> Rgba;

    fn rest(self) -> Self {
        Self::of(255).less(self)
    }

    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

impl Level for u8 {
    fn of(byte: u8) -> Self {
        byte
    }

    fn byte(self) -> u8 {
        self
    }

    fn of_float(value: f32) -> Self {
        value.byte()
    }

    fn float(self) -> f32 {
        f32::of(self)
    }

    fn sum(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    fn less(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    fn times(self, other: Self) -> Self {
        pixel::times(self, other)
    }

    fn premultiplied(straight: Rgba, _: bool) -> Rgba {
        pixel::premultiply(straight)
    }

    fn straight(premultiplied: Rgba) -> Rgba {
        pixel::unpremultiply(premultiplied)
    }
}

/// To the nearest, with ties and near ties going up.
fn rounded(value: f32) -> u8 {
    (value + (0.5 + 1.0 / 1024.0)) as u8
}

impl Level for f32 {
    fn of(byte: u8) -> Self {
        Self::from(byte) * (1.0 / 255.0)
    }

    fn byte(self) -> u8 {
        rounded(self * 255.0)
    }

    fn of_float(value: f32) -> Self {
        value
    }

    fn float(self) -> f32 {
        self
    }

    fn sum(self, other: Self) -> Self {
        (self + other).min(1.0)
    }

    fn less(self, other: Self) -> Self {
        (self - other).max(0.0)
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn premultiplied(straight: Rgba, is_stored: bool) -> [Self; 4] {
        let [r, g, b, a] = straight.map(Self::of);
        let a = if is_stored { a.max(1e-10) } else { a };
        [r * a, g * a, b * a, a]
    }

    fn straight([r, g, b, a]: [Self; 4]) -> Rgba {
        let [r, g, b] = [r, g, b].map(|value| rounded(value.min(a) * (255.0 / a.max(1e-30))));
        [r, g, b, a.byte()]
    }
}
