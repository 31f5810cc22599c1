//! Random values that are the same on every CPU. None comes from a `usize` or the platform's sine.

use std::ops::Range;

use rasterbob_core::{Address, Angle, Color, Flip, Index, Point, Rect, Vec2};

use crate::recorder::hash_bytes;

pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    pub(crate) fn new(seed: &str) -> Self {
        Self(fastrand::Rng::with_seed(hash_bytes(0, seed.as_bytes())))
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.0.u8(..)
    }

    pub(crate) fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill(bytes);
    }

    pub(crate) fn int(&mut self, range: Range<i32>) -> i32 {
        self.0.i32(range)
    }

    pub(crate) fn count(&mut self, range: Range<u32>) -> u32 {
        self.0.u32(range)
    }

    pub(crate) fn float(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * (f32::from(self.0.u16(..)) / 65536.0)
    }

    pub(crate) fn angle(&mut self) -> Angle {
        Angle::degrees(self.float(-360.0..360.0))
    }

    /// Half of them are opaque, which has kernels of its own.
    pub(crate) fn color(&mut self) -> Color {
        let color = Color::from(self.0.u32(..).to_le_bytes());
        if self.one_in(2) { color.with_alpha(255) } else { color }
    }

    pub(crate) fn flip(&mut self) -> Flip {
        self.pick(&[Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both])
    }

    pub(crate) fn address(&mut self) -> Address {
        self.pick(&[Address::Clamp, Address::Wrap, Address::Mirror, Address::Transparent])
    }

    /// A pixel in the area, or just outside.
    pub(crate) fn point(&mut self, area: Rect) -> Point {
        let area = area.inset(-4);
        Point::new(self.int(area.columns()), self.int(area.rows()))
    }

    /// The same with a fraction. A third lie on halves of pixels, where rules for ties decide.
    pub(crate) fn position(&mut self, area: Rect) -> Vec2 {
        let is_tied = self.one_in(3);
        let [x, y] =
            [(); 2].map(|()| if is_tied { self.pick(&[0.0, 0.5]) } else { self.float(0.0..1.0) });
        Vec2::from(self.point(area)) + Vec2::new(x, y)
    }

    /// A top left corner from which a picture reaches into the area, often past one of its edges.
    pub(crate) fn corner(&mut self, area: Rect) -> Point {
        let (width, height) = (area.width() * 2 / 3, area.height() * 2 / 3);
        self.point(Rect::new(area.left() - 6, area.top() - 6, width, height))
    }

    /// One that meets the area. A quarter are narrower than a vector.
    pub(crate) fn rect(&mut self, area: Rect) -> Rect {
        let widest = if self.one_in(4) { 9 } else { area.width() * 3 / 2 };
        let (width, height) = (self.count(1..widest), self.count(1..area.height() * 3 / 2));
        let middle = self.point(area.inset(8));
        Rect::new(middle.x - width as i32 / 2, middle.y - height as i32 / 2, width, height)
    }
}

/// A colour or an index, for operations that take either.
pub(crate) trait RandomInk: rasterbob_core::Ink {
    fn random(dice: &mut Dice) -> Self;
}

impl RandomInk for Color {
    fn random(dice: &mut Dice) -> Self {
        dice.color()
    }
}

impl RandomInk for Index {
    fn random(dice: &mut Dice) -> Self {
        dice.byte()
    }
}
