//! From a sprite's stored pixel to the target's: key, remap, palette, filter, tint and blend.

use rasterbob_core::{Address, Blend, Filter, Flip, PixelFormat, Rect};

use super::Drop;
use super::pixel::{self, Rgba};

/// What a sprite has at one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Texel {
    /// `None` where it is keyed.
    Index(Option<u8>),
    Straight(Rgba),
    Premultiplied(Rgba),
}

impl Texel {
    fn stored(format: PixelFormat, bits: u32) -> Self {
        match pixel::is_premultiplied(format) {
            true => Self::Premultiplied(pixel::unpack(format, bits)),
            false => Self::Straight(pixel::unpack(format, bits)),
        }
    }

    pub(crate) fn premultiplied(self) -> Rgba {
        match self {
            Self::Index(index) => [0, 0, 0, if index.is_some() { 255 } else { 0 }],
            Self::Straight(color) => pixel::premultiply(color),
            Self::Premultiplied(color) => color,
        }
    }
}

/// All that can be said of how a sprite is to look.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    /// For indices, the first channel is the index.
    pub(crate) key: Option<Rgba>,
    /// The format and bytes of its entries.
    pub(crate) palette: Option<(PixelFormat, Vec<u8>)>,
    /// Whether indices go through [`remapped`].
    pub(crate) is_remapped: bool,
    /// Whether indices meet the target's through [`mixed`].
    pub(crate) is_translucent: bool,
    pub(crate) tint: Option<Rgba>,
    pub(crate) blend: Blend,
    pub(crate) filter: Filter,
    pub(crate) address: Address,
    pub(crate) flip: Flip,
    pub(crate) is_dithered: bool,
    pub(crate) flash: Option<Rgba>,
    /// Where it lies on the target. Its coverage is [`patchy`].
    pub(crate) mask: Option<Rect>,
}

/// The pixel that results when `bits` are stored as they are on the pixel `below`.
pub(crate) fn store(bits: u32, format: PixelFormat, at: [i64; 2], below: u32) -> u32 {
    let look = Look { blend: Blend::Replace, ..Look::default() };
    if super::clipped(255) == 255 {
        bits
    } else {
        look.put(look.texel(format, bits), format, at, below)
    }
}

/// An arbitrary remap, which sends several indices to one.
pub(crate) fn remapped(index: u8) -> u8 {
    index.wrapping_mul(index ^ 37).wrapping_add(index / 3)
}

/// An arbitrary translucency table, which is not symmetric.
pub(crate) fn mixed(over: u8, under: u8) -> u8 {
    over.wrapping_mul(7).wrapping_add(under.rotate_left(3))
}

/// Arbitrary coverage, with runs of none and of all.
pub(crate) fn patchy([x, y]: [i64; 2]) -> u8 {
    let any = (x * 89 + y * 57) as u8;
    [0, 255, any, any, 255][(x / 9 + y).rem_euclid(5) as usize]
}

/// Whether a flip mirrors x, and whether y.
pub(crate) fn mirrors(flip: Flip) -> [bool; 2] {
    [Flip::Horizontal, Flip::Vertical].map(|axis| flip == axis || flip == Flip::Both)
}

impl Look {
    /// The look of a sprite that is sampled. A filter dithers, unless each pixel falls on a texel.
    pub(crate) fn sampled(&self, is_on_centers: bool) -> Self {
        let filter = if is_on_centers { Filter::Nearest } else { self.filter };
        Self { filter, is_dithered: self.is_dithered || filter != Filter::Nearest, ..self.clone() }
    }

    /// The key as a pixel of the sprite's format.
    pub(crate) fn key_bits(&self, format: PixelFormat) -> Option<u32> {
        self.key.map(|key| match format {
            PixelFormat::Indexed8 => key[0].into(),
            _ if format.has_alpha() => pixel::encode(format, key),
            _ => pixel::pack(format, key),
        })
    }

    pub(crate) fn texel(&self, format: PixelFormat, bits: u32) -> Texel {
        let is_key = self
            .key_bits(format)
            .is_some_and(|key| (key ^ bits) & !pixel::padding_bits(format) == 0);
        let index = if self.is_remapped { remapped(bits as u8) } else { bits as u8 };
        match &self.palette {
            None if format == PixelFormat::Indexed8 => Texel::Index((!is_key).then_some(index)),
            _ if is_key => Texel::Premultiplied([0; 4]),
            None => Texel::stored(format, bits),
            Some((format, entries)) => {
                match entries.chunks(pixel::bytes_of(*format)).nth(index.into()) {
                    Some(entry) => Texel::stored(*format, pixel::read(*format, entry)),
                    None => Texel::Straight([0, 0, 0, 255]),
                }
            }
        }
    }

    /// The pixel that results when a texel is drawn on the pixel `below`, which lies at `at`.
    pub(crate) fn put(&self, texel: Texel, format: PixelFormat, at: [i64; 2], below: u32) -> u32 {
        self.put_covered(texel, None, format, at, below)
    }

    /// The same, where the verb may give coverage.
    pub(crate) fn put_covered(
        &self,
        texel: Texel,
        coverage: Option<u8>,
        format: PixelFormat,
        at: [i64; 2],
        below: u32,
    ) -> u32 {
        let masked = self.mask.map(|mask| {
            let inner = [at[0] - i64::from(mask.left()), at[1] - i64::from(mask.top())];
            if mask.contains((at[0] as i32, at[1] as i32)) { patchy(inner) } else { 0 }
        });
        let coverage = pixel::times(super::clipped(masked.unwrap_or(255)), coverage.unwrap_or(255));
        match texel {
            Texel::Index(None) => below,
            Texel::Index(_) if coverage < 128 => below,
            Texel::Index(Some(index)) if self.is_translucent => mixed(index, below as u8).into(),
            Texel::Index(Some(index)) => index.into(),
            _ => {
                let (tint, flash) = (self.tint.unwrap_or([255; 4]), self.flash.unwrap_or([0; 4]));
                let drop = Drop {
                    tint,
                    flash,
                    coverage,
                    is_dithered: self.is_dithered,
                    ..Drop::of(texel)
                };
                drop.onto(self.blend, format, at, below)
            }
        }
    }

    /// Filters at a position given in 256ths of a texel, rounded down. `texel` takes any place.
    pub(crate) fn sample(&self, position: [i64; 2], texel: impl Fn([i64; 2]) -> Texel) -> Texel {
        if self.filter == Filter::Nearest {
            return texel(position.map(|place| place.div_euclid(256)));
        }
        // In 128ths past the centre of the first texel, to the nearest.
        let [x, y] = position.map(|place| (place - 128 + 1).div_euclid(2));
        let pair =
            |place: i64| [(place >> 7, 128 - (place & 127)), ((place >> 7) + 1, place & 127)];
        let mut sums = [0; 4];
        for (row, row_weight) in pair(y) {
            for (column, weight) in pair(x) {
                for (sum, channel) in sums.iter_mut().zip(texel([column, row]).premultiplied()) {
                    *sum += i64::from(channel) * weight * row_weight;
                }
            }
        }
        Texel::Premultiplied(sums.map(|sum| ((sum + 128 * 64) / (128 * 128)) as u8))
    }
}
