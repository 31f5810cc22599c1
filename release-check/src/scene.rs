//! What both libraries are given: a verb, and random pictures in random memory.

use std::fmt::{self, Display};
use std::ops::Range;

use released_core::PixelFormat::{self, *};
use released_core::{AnyColor, Surface};

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    Blit,
    BlitParts,
    BlitScanlines,
    Tile,
    Stretch,
    NineSlice,
    Draw,
    Warp,
    Clear,
    Fill,
    FillMask,
    Text,
    Shape,
    Polygon,
    Mesh,
    Scroll,
    CopyWithin,
    Mask,
}

impl Verb {
    /// Those with the most paths come up most often.
    fn new(dice: &mut Dice) -> Self {
        use Verb::*;
        let common = [Blit, Blit, Blit, Draw, Draw, Draw, Mesh, Mesh, Stretch, Tile, FillMask];
        let sprites = [BlitParts, BlitScanlines, NineSlice, Warp, Mask];
        let others = [Clear, Fill, Fill, Text, Shape, Shape, Polygon, Scroll, CopyWithin];
        let group = dice.pick(&[&common[..], &common, &sprites, &others]);
        dice.pick(group)
    }

    pub fn is_query(self) -> bool {
        self == Self::Mask
    }
}

/// All that a draw leaves behind.
#[derive(PartialEq)]
pub struct Outcome {
    /// The target's memory.
    pub bytes: Vec<u8>,
    /// A depth buffer, or a mask's four edges and then its bits.
    pub words: Vec<u64>,
}

pub struct Scene {
    pub verb: Verb,
    pub target: Picture,
    pub source: Picture,
    pub palette: Entries,
    /// What many of the source's pixels are. For indices, the first channel is the index.
    pub key: [u8; 4],
    arguments_seed: u64,
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let verb = Verb::new(dice);
        let has_indices = verb != Verb::BlitScanlines && dice.one_in(8);
        let to = if has_indices { Indexed8 } else { color_format(dice) };
        let any = color_format(dice);
        let from = match verb {
            Verb::FillMask | Verb::Text => Coverage8,
            _ if has_indices || verb == Verb::BlitScanlines => Indexed8,
            _ => {
                let layer = dice.pick(&[Rgba8888, PremulRgba8888, PremulBgra8888]);
                dice.pick(&[Indexed8, to, layer, any, any])
            }
        };
        let largest = match dice.u32(..100) {
            0 => [400, 300],
            1..4 => [2300, 6],
            4 => [5, 700],
            5..15 => [330, 20],
            15..45 => [90, 40],
            45..80 => [40, 16],
            _ => [9, 9],
        };
        let is_tiny = dice.one_in(if verb == Verb::Tile { 2 } else { 10 });
        let small = dice.pick(&[[1, 1], [4, 4], [17, 9]]);
        let target_size = size(dice, largest);
        let source_size = match dice.one_in(10) {
            true => [(); 2].map(|()| 1 << dice.u32(..7)),
            false => size(dice, if is_tiny { small } else { largest }),
        };
        let mut key = dice.u32(..).to_le_bytes();
        key[3] = dice.alpha();
        let (entry_format, any_len) = (dice.pick(&[Rgba8888, to, any]), dice.u32(1..300));
        let entries = dice.pick(&[256, 256, 16, any_len]);
        Self {
            verb,
            target: Picture::new(dice, to, target_size, key),
            source: Picture::new(dice, from, source_size, key),
            palette: Entries::new(dice, if has_indices { any } else { entry_format }, entries),
            key,
            arguments_seed: dice.u64(..),
        }
    }

    /// The same rolls each time, from which each library makes its arguments.
    pub fn dice(&self) -> Dice {
        Dice::new(self.arguments_seed)
    }
}

fn color_format(dice: &mut Dice) -> PixelFormat {
    let format = dice.pick(PixelFormat::ALL);
    if format == Indexed8 { color_format(dice) } else { format }
}

fn size(dice: &mut Dice, largest: [u32; 2]) -> [u32; 2] {
    largest.map(|most| {
        let least = dice.pick(&[1, most.div_ceil(2)]);
        dice.u32(least..=most)
    })
}

pub struct Entries {
    pub format: PixelFormat,
    pub len: usize,
    /// Room for `len` entries of any format, aligned for all of them.
    pub words: Vec<u32>,
}

impl Entries {
    fn new(dice: &mut Dice, format: PixelFormat, len: u32) -> Self {
        let is_opaque = dice.bool();
        let word = |_| {
            let alpha = if is_opaque { 255 } else { dice.alpha() };
            dice.u32(..1 << 24) | u32::from(alpha) << 24
        };
        Self { format, len: len as usize, words: (0..len.next_multiple_of(3)).map(word).collect() }
    }
}

pub struct Picture {
    pub format: PixelFormat,
    pub size: [u32; 2],
    pub pitch: usize,
    pub first_byte: usize,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// Noise, which has dirty padding and colours above their alpha, under runs of the pixels that
    /// kernels treat apart.
    fn new(dice: &mut Dice, format: PixelFormat, size: [u32; 2], key: [u8; 4]) -> Self {
        let depth = format.bits_per_pixel() as usize / 8;
        let row_len = size[0] as usize * depth;
        let mut margin = |most| if dice.bool() { 0 } else { dice.usize(..most) };
        let (pitch, first_byte, tail) = (row_len + margin(9), margin(70), margin(70));
        let mut bytes = vec![0; first_byte + (size[1] as usize - 1) * pitch + row_len + tail];
        dice.fill(&mut bytes);

        let (key, longest) = (encode(format, key), dice.pick(&[1, 6, 40, 200, 200, 3000]));
        let (mut run, mut left) = (Run::Noise, 0);
        let rows = bytes[first_byte..].chunks_mut(pitch).take(size[1] as usize);
        for pixel in rows.flat_map(|row| row[..row_len].chunks_exact_mut(depth)) {
            if left == 0 {
                (run, left) = (dice.pick(&Run::CHOICES), dice.u32(1..=longest));
            }
            left -= 1;
            // One odd pixel must be enough to stop a vector from being skipped or copied.
            if !dice.one_in(150) {
                run.apply(format, pixel, &key);
            }
        }
        Self { format, size, pitch, first_byte, bytes }
    }

    /// The column and row of the pixel that a byte is part of, and all of its bytes.
    pub fn pixel_holding(&self, byte: usize) -> Option<([usize; 2], Range<usize>)> {
        let depth = self.format.bits_per_pixel() as usize / 8;
        let offset = byte.checked_sub(self.first_byte)?;
        let (x, y) = (offset % self.pitch / depth, offset / self.pitch);
        let start = self.first_byte + y * self.pitch + x * depth;
        (x < self.size[0] as usize && y < self.size[1] as usize)
            .then_some(([x, y], start..start + depth))
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, size: [width, height], pitch, first_byte, .. } = self;
        write!(f, "{format:?} {width}x{height}, pitch {pitch}, from byte {first_byte}")
    }
}

fn encode(format: PixelFormat, color: [u8; 4]) -> Vec<u8> {
    if format == Indexed8 {
        return vec![color[0]];
    }
    let mut pixel = Surface::<AnyColor>::with_format(format, (1, 1)).unwrap();
    pixel.set((0, 0), color.into());
    pixel.row(0).unwrap().to_vec()
}

#[derive(Clone, Copy)]
enum Run {
    Noise,
    Zero,
    /// Alpha 0, with colour.
    Clear,
    Opaque,
    /// No colour above its alpha.
    Valid,
    Key,
}

impl Run {
    const CHOICES: [Self; 8] = {
        use Run::*;
        [Noise, Noise, Zero, Clear, Opaque, Opaque, Valid, Key]
    };

    fn apply(self, format: PixelFormat, pixel: &mut [u8], key: &[u8]) {
        let last = pixel.len() - 1;
        match self {
            Self::Zero => pixel.fill(0),
            Self::Key => {
                let padding = match format {
                    Rgb555 | Bgr555 => 0x80,
                    Rgbx8888 | Xrgb8888 => 0xff,
                    _ => 0,
                };
                let dirt = pixel[last] & padding;
                pixel.copy_from_slice(key);
                pixel[last] ^= dirt;
            }
            _ if !format.has_alpha() => {}
            Self::Noise => {}
            Self::Clear => pixel[last] = 0,
            Self::Opaque => pixel[last] = 255,
            Self::Valid => {
                let alpha = pixel[last];
                pixel.iter_mut().for_each(|channel| *channel = alpha.min(*channel));
            }
        }
    }
}
