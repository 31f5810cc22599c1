//! The loops that anyone would write from `docs/pixel-rules.md`, each compiled for one format.
//! They do not clip. Like rasterbob, they learn sizes and colours at run time.

use core::ops::{BitAnd, BitOr, Not};

use bytemuck::{Pod, Zeroable};
use rasterbob_core::{Color, KnownFormat, Rgb565, Rgb565Swapped, Xrgb8888};

/// The pixels in a row of the target.
pub const STRIDE: usize = 80;

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

type Rgb = [u8; 3];

/// A target's format.
pub trait Screen: KnownFormat<Ink = Color> {
    type Word: Pod
        + PartialEq
        + BitAnd<Output = Self::Word>
        + BitOr<Output = Self::Word>
        + Not<Output = Self::Word>;
    /// The bits that are ignored when read, and written as 0.
    const PADDING: Self::Word;

    fn pack(color: Rgb) -> Self::Word;
    fn unpack(word: Self::Word) -> Rgb;
    /// Packs a blend's result, given its place in the Bayer matrix.
    fn dither(color: Rgb, sixteenths: u8) -> Self::Word;
}

impl Screen for Rgb565 {
    type Word = u16;
    const PADDING: u16 = 0;

    #[inline(always)]
    fn pack([r, g, b]: Rgb) -> u16 {
        u16::from(r >> 3) << 11 | u16::from(g >> 2) << 5 | u16::from(b >> 3)
    }

    #[inline(always)]
    fn unpack(word: u16) -> Rgb {
        let (r, g, b) = ((word >> 11) as u8, (word >> 5 & 63) as u8, (word & 31) as u8);
        [r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2]
    }

    #[inline(always)]
    fn dither([r, g, b]: Rgb, sixteenths: u8) -> u16 {
        let (five, six) = (sixteenths >> 1, sixteenths >> 2);
        Self::pack([r - (r >> 5) + five, g - (g >> 6) + six, b - (b >> 5) + five])
    }
}

impl Screen for Rgb565Swapped {
    type Word = u16;
    const PADDING: u16 = 0;

    #[inline(always)]
    fn pack(color: Rgb) -> u16 {
        <Rgb565 as Screen>::pack(color).swap_bytes()
    }

    #[inline(always)]
    fn unpack(word: u16) -> Rgb {
        <Rgb565 as Screen>::unpack(word.swap_bytes())
    }

    #[inline(always)]
    fn dither(color: Rgb, sixteenths: u8) -> u16 {
        <Rgb565 as Screen>::dither(color, sixteenths).swap_bytes()
    }
}

impl Screen for Xrgb8888 {
    type Word = u32;
    const PADDING: u32 = 0xff00_0000;

    #[inline(always)]
    fn pack([r, g, b]: Rgb) -> u32 {
        u32::from_le_bytes([b, g, r, 0])
    }

    #[inline(always)]
    fn unpack(word: u32) -> Rgb {
        let [b, g, r, _] = word.to_le_bytes();
        [r, g, b]
    }

    #[inline(always)]
    fn dither(color: Rgb, _: u8) -> u32 {
        <Self as Screen>::pack(color)
    }
}

/// Where a draw goes.
#[derive(Clone, Copy)]
pub struct Square {
    pub left: usize,
    pub top: usize,
    pub side: usize,
}

impl Square {
    /// The target's pixels in one of its rows.
    #[inline(always)]
    fn row<W>(self, target: &mut [W], y: usize) -> &mut [W] {
        &mut target[(self.top + y) * STRIDE + self.left..][..self.side]
    }

    /// Visits each of the target's pixels with the source's, and its entry in the Bayer matrix.
    #[inline(always)]
    fn zip<W, S: Copy>(self, target: &mut [W], source: &[S], visit: impl Fn(&mut W, S, u8)) {
        for y in 0..self.side {
            let (to, from) = (self.row(target, y), &source[y * self.side..][..self.side]);
            let bayer = &BAYER[(self.top + y) % 4];
            for x in 0..self.side {
                visit(&mut to[x], from[x], bayer[(self.left + x) % 4]);
            }
        }
    }
}

/// `x * a / 255`, to the nearest.
#[inline(always)]
fn scale(x: u8, a: u8) -> u8 {
    let product = u32::from(x) * u32::from(a) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

#[inline(always)]
fn premultiply([r, g, b]: Rgb, a: u8) -> Rgb {
    [scale(r, a), scale(g, a), scale(b, a)]
}

#[inline(always)]
fn over<F: Screen>([r, g, b]: Rgb, a: u8, below: F::Word, sixteenths: u8) -> F::Word {
    let [red, green, blue] = premultiply(F::unpack(below), 255 - a);
    F::dither([r.saturating_add(red), g.saturating_add(green), b.saturating_add(blue)], sixteenths)
}

#[inline(never)]
pub fn fill<F: Screen>(target: &mut [F::Word], square: Square, color: Color) {
    let word = F::pack([color.r, color.g, color.b]);
    for y in 0..square.side {
        square.row(target, y).fill(word);
    }
}

#[inline(never)]
pub fn copy<F: Screen>(target: &mut [F::Word], square: Square, source: &[F::Word]) {
    if F::PADDING != F::Word::zeroed() {
        return square.zip(target, source, |to, from, _| *to = from & !F::PADDING);
    }
    for y in 0..square.side {
        square.row(target, y).copy_from_slice(&source[y * square.side..][..square.side]);
    }
}

#[inline(never)]
pub fn keyed<F: Screen>(target: &mut [F::Word], square: Square, source: &[F::Word], key: Color) {
    let key = F::pack([key.r, key.g, key.b]);
    square.zip(target, source, |to, from, _| {
        let from = from & !F::PADDING;
        if from != key {
            *to = from;
        }
    });
}

/// The colour is opaque.
#[inline(never)]
pub fn mask<F: Screen>(target: &mut [F::Word], square: Square, mask: &[u8], color: Color) {
    let color = [color.r, color.g, color.b];
    let word = F::pack(color);
    square.zip(target, mask, |to, coverage, sixteenths| match coverage {
        0 => {}
        255 => *to = word,
        _ => *to = over::<F>(premultiply(color, coverage), coverage, *to, sixteenths),
    });
}

#[inline(never)]
pub fn translucent_fill<F: Screen>(target: &mut [F::Word], square: Square, color: Color) {
    let premultiplied = premultiply([color.r, color.g, color.b], color.a);
    for y in 0..square.side {
        let bayer = &BAYER[(square.top + y) % 4];
        for (x, to) in square.row(target, y).iter_mut().enumerate() {
            *to = over::<F>(premultiplied, color.a, *to, bayer[(square.left + x) % 4]);
        }
    }
}

#[inline(never)]
pub fn premultiplied<F: Screen>(target: &mut [F::Word], square: Square, source: &[u32]) {
    square.zip(target, source, |to, from, sixteenths| match from.to_le_bytes() {
        _ if from == 0 => {}
        [b, g, r, 255] => *to = F::pack([r, g, b]),
        [b, g, r, a] => *to = over::<F>([r, g, b], a, *to, sixteenths),
    });
}

#[inline(never)]
pub fn straight<F: Screen>(target: &mut [F::Word], square: Square, source: &[u32]) {
    square.zip(target, source, |to, from, sixteenths| match from.to_le_bytes() {
        [.., 0] => {}
        [b, g, r, 255] => *to = F::pack([r, g, b]),
        [b, g, r, a] => *to = over::<F>(premultiply([r, g, b], a), a, *to, sixteenths),
    });
}
