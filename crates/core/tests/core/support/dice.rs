//! Random input that favours the values at which things go wrong.

use std::ops::{Deref, DerefMut};

use fastrand::Rng;
use rasterbob_core::{Blend, Flip, PixelFormat, Point, Rect};

use super::{Run, Runs, edges};
use crate::model::{self, Pattern, Rgba};

pub(crate) struct Dice {
    rng: Rng,
    /// The largest picture of this case. They all share it, so that large ones meet each other.
    largest: [u32; 2],
    /// Chooses pictures' masks, if they get any, so that all else is as without them.
    masks: Option<Rng>,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        // Mostly small, for speed. The rest cross vectors, chunks, strips and tiles.
        let largest = match rng.u32(..200) {
            0 => [2300, 2],
            1 => [3, 600],
            2 => [60, 40],
            3..6 => [330, 4],
            70 => [150, 70],
            6..30 => [140, 2],
            30..70 => [36, 3],
            _ => [8, 6],
        };
        Self { rng, largest, masks: None }
    }

    pub(crate) fn with_masks(self) -> Self {
        Self { masks: Some(self.rng.clone().fork()), ..self }
    }

    /// Up to four masks for a picture of this size, the outermost first.
    pub(super) fn masks(&mut self, size: [u32; 2]) -> [Option<Pattern>; 4] {
        let Some(rng) = &mut self.masks else { return [None; 4] };
        let (sure, odds) = (rng.usize(..4), rng.choice([2, 4, 50]).unwrap());
        [0, 1, 2, 3].map(|number| {
            let (through, normal) =
                (size.map(|side| rng.i64(0..=side.into())), [(); 2].map(|()| rng.i64(-200..=200)));
            let edge = Pattern::Edge { through, normal };
            let even = Pattern::Even(rng.choice([255, 255, 254, 128, 127, 1]).unwrap());
            let pattern =
                rng.choice([Pattern::Patchy, even, edge, edge, Pattern::Pinhole(through)]);
            pattern.filter(|_| number == sure || rng.u32(..odds) == 0)
        })
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.u32(..count) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.usize(..choices.len())]
    }

    pub(crate) fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.f32()
    }

    pub(crate) fn size(&mut self) -> [u32; 2] {
        self.largest.map(|most| match self.u32(..60) {
            0 => 0,
            1..30 => self.u32(1..=most),
            _ => self.u32(most / 2..=most),
        })
    }

    /// At or near an end of `i32`, or anywhere in it.
    pub(crate) fn extreme(&mut self) -> i32 {
        let (near, any) = (self.i32(0..12), self.i32(..));
        self.pick(&[i32::MIN, i32::MAX, i32::MIN + near, i32::MAX - near, any, any >> 12])
    }

    /// A point that is mostly in or around `area`.
    pub(crate) fn point_near(&mut self, area: Rect) -> Point {
        let [x, y] = edges(area).map(|[start, end]| match self.one_in(30) {
            true => self.extreme(),
            false => saturate(self.i64(start - 3..end + 3)),
        });
        Point::new(x, y)
    }

    /// A rectangle that mostly overlaps `area`, and may be huge.
    pub(crate) fn rect_near(&mut self, area: Rect) -> Rect {
        let [[left, right], [top, bottom]] = edges(area).map(|[start, end]| {
            let (middle, reach) = (self.i64(start..=end), 2 + (end - start) / 3);
            [start - reach..=middle, middle..=end + reach].map(|range| {
                if self.one_in(25) { self.extreme() } else { saturate(self.i64(range)) }
            })
        });
        Rect::from_edges(left, top, right, bottom)
    }

    /// An offset that mostly makes `moved` overlap `area`.
    pub(crate) fn offset_onto(&mut self, moved: Rect, area: Rect) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            let ([from, to], [start, end]) = (edges(moved)[axis], edges(area)[axis]);
            match self.u32(..40) {
                0 => self.extreme(),
                1..20 => saturate(self.i64(start - to..=end - from)),
                _ => saturate(start - from + self.i64(-1..=1)),
            }
        });
        Point::new(x, y)
    }

    pub(crate) fn alpha(&mut self) -> u8 {
        let any = self.u8(..);
        self.pick(&[0, 255, 255, 1, 254, any, any, any])
    }

    pub(crate) fn color(&mut self) -> Rgba {
        let [r, g, b, _] = if self.one_in(5) { [255; 4] } else { self.u32(..).to_le_bytes() };
        [r, g, b, self.alpha()]
    }

    pub(crate) fn blend(&mut self) -> Blend {
        let any = self.pick(Blend::ALL);
        self.pick(&[Blend::Over, Blend::Over, Blend::Replace, Blend::Add, any, any])
    }

    pub(crate) fn flip(&mut self) -> Flip {
        self.pick(&[Flip::None, Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both])
    }

    pub(crate) fn color_format(&mut self) -> PixelFormat {
        loop {
            match self.pick(PixelFormat::ALL) {
                PixelFormat::Indexed8 => {}
                format => return format,
            }
        }
    }

    /// Gives some of these random pixels the alphas that kernels treat apart.
    pub(crate) fn choose_alphas(&mut self, format: PixelFormat, pixels: &mut [u8]) {
        if !format.has_alpha() {
            return;
        }
        let (size, rarity) = (model::bytes_of(format), self.pick(&[1, 1, 100, u32::MAX]));
        let (mut runs, clears_color) = (self.one_in(3).then(|| Runs::new(self)), self.bool());
        for pixel in pixels.chunks_exact_mut(size) {
            match runs.as_mut().map(|runs| runs.next(self)) {
                Some(Run::Clear) if clears_color => pixel.fill(0),
                Some(Run::Clear) => pixel[size - 1] = 0,
                Some(Run::Solid) => pixel[size - 1] = 255,
                None if !self.one_in(rarity) => pixel[size - 1] = 255,
                Some(Run::Mixed) | None => pixel[size - 1] = self.alpha(),
            }
        }
    }
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl Deref for Dice {
    type Target = Rng;

    fn deref(&self) -> &Rng {
        &self.rng
    }
}

impl DerefMut for Dice {
    fn deref_mut(&mut self) -> &mut Rng {
        &mut self.rng
    }
}
