//! What is compared, its random pixels, and rasterbob's drawing of it.

use std::fmt;

use fastrand::Rng;
use rasterbob_core::PixelFormat::{
    Abgr8888, Argb1555, Argb4444, Bgra8888, Coverage8, Gray8, Indexed8, PremulBgra8888,
    PremulRgba8888, Rgba8888,
};
use rasterbob_core::{Blend, Color, Paint, PixelFormat, Size, View, ViewMut};

use crate::libraries::pixman::{Buffer, known_operator, layout_code};

/// More than a vector of bytes at any level, and a tail.
const WIDEST: u32 = 100;
const FITS: &str = "a buffer has room for its rows";

/// One mode between two formats.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) blend: Blend,
    pub(super) is_masked: bool,
    /// A solid colour has none.
    pub(super) source: Option<PixelFormat>,
    pub(super) target: PixelFormat,
}

/// All that both libraries have.
pub(super) fn cases() -> Vec<Case> {
    let formats = PixelFormat::ALL.iter().copied().filter(|&format| layout_code(format).is_some());
    // pixman writes these two through a table of 15-bit colours.
    let targets = formats.clone().filter(|format| !matches!(format, Indexed8 | Gray8));
    let mut cases = Vec::new();
    for &blend in Blend::ALL.iter().filter(|&&blend| known_operator(blend).is_some()) {
        for is_masked in [false, true] {
            for source in formats.clone().map(Some).chain([None]) {
                cases.extend(targets.clone().map(|target| Case {
                    blend,
                    is_masked,
                    source,
                    target,
                }));
            }
        }
    }
    // pixman's premultiplied bytes have lost the faint colours that these modes would magnify.
    cases.retain(|case| !(divides(case.blend) && is_straight(case.target)));
    cases
}

/// Whether both libraries work the mode out in floats, from straight colours.
pub(super) fn divides(blend: Blend) -> bool {
    use Blend::{ColorBurn, ColorDodge, Hue, Luminosity, Saturation, SoftLight};
    matches!(
        blend,
        ColorDodge | ColorBurn | SoftLight | Hue | Saturation | Blend::Color | Luminosity
    )
}

pub(super) fn is_straight(format: PixelFormat) -> bool {
    matches!(format, Rgba8888 | Bgra8888 | Abgr8888 | Argb1555 | Argb4444)
}

/// A case with its pixels.
pub(super) struct Trial {
    pub(super) case: Case,
    /// A solid colour is one pixel of `Bgra8888`. A palette's colours are straight too.
    pub(super) source: Buffer,
    pub(super) mask: Option<Buffer>,
    pub(super) target: Buffer,
}

impl Trial {
    pub(super) fn new(case: Case, random: &mut Rng) -> Self {
        let size = Size::new(random.u32(1..=WIDEST), random.u32(1..=3));
        let mut source = match case.source {
            Some(format) => picture(format, size, random),
            None => picture(Bgra8888, Size::new(1, 1), random),
        };
        source.palette = match case.source {
            Some(Indexed8) => Some([(); 256].map(|()| random.u32(..1 << 24) | level(random) << 24)),
            Some(Gray8) => {
                Some(std::array::from_fn(|gray| (gray as u32 * 0x0001_0101) | 255 << 24))
            }
            _ => None,
        };
        let mask = case.is_masked.then(|| picture(Coverage8, size, random));
        Self { case, source, mask, target: picture(case.target, size, random) }
    }

    /// The target, once rasterbob has drawn on it.
    pub(super) fn ours(&self) -> Buffer {
        let (Case { blend, source, target, .. }, mut drawn) = (self.case, self.target.clone());
        let (size, pitch) = (drawn.size(), drawn.pitch());
        let mut screen = ViewMut::with_format(target, drawn.bytes_mut(), size, pitch).expect(FITS);
        let mask = self.mask.as_ref();
        let mask = mask.map(|mask| View::from_bytes(mask.bytes(), size, mask.pitch()).expect(FITS));
        let Some(format) = source else {
            let paint = Paint::new(color(self.source.pixels().sum()), blend);
            match mask {
                Some(mask) => screen.fill_mask(mask, (0, 0), paint),
                None => screen.fill(size.into(), paint),
            }
            return drawn;
        };
        let (bytes, pitch) = (self.source.bytes(), self.source.pitch());
        let palette = self.source.palette.map_or(Vec::new(), |words| words.map(color).to_vec());
        let sprite = if format == Indexed8 {
            let indices = View::<rasterbob_core::Indexed8>::from_bytes(bytes, size, pitch);
            indices.expect(FITS).sprite().with_palette(&palette)
        } else {
            View::with_format(format, bytes, size, pitch).expect(FITS).sprite()
        };
        let sprite = mask.map_or(sprite, |mask| sprite.masked(mask, (0, 0)));
        screen.blit(sprite.blend(blend), (0, 0));
        drawn
    }
}

fn color(argb: u32) -> Color {
    let [b, g, r, a] = argb.to_le_bytes();
    Color::rgba(r, g, b, a)
}

/// A quarter are 0, and a quarter 255.
fn level(random: &mut Rng) -> u32 {
    random.u32(..512).clamp(128, 383) - 128
}

/// Valid pixels with random padding. In half of the pictures an alpha lasts for some pixels, so that
/// whole vectors are clear or opaque.
fn picture(format: PixelFormat, size: Size, random: &mut Rng) -> Buffer {
    let run = if random.bool() { 1 } else { 32 };
    let mut alpha = level(random);
    Buffer::from_fn(format, size, || {
        if random.u32(..run) == 0 {
            alpha = level(random);
        }
        let mut below = |most: u32| (0..3).fold(alpha, |bits, _| bits << 8 | random.u32(..=most));
        match format {
            Coverage8 => alpha,
            PremulBgra8888 | PremulRgba8888 => below(alpha),
            Bgra8888 | Rgba8888 => below(255),
            Abgr8888 => below(255).rotate_left(8),
            Argb1555 => alpha >> 7 << 15 | random.u32(..1 << 15),
            Argb4444 => alpha >> 4 << 12 | random.u32(..1 << 12),
            _ => random.u32(..),
        }
    })
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Some(format) => write!(f, "{:?} from {format:?}", self.blend)?,
            None => write!(f, "{:?} from a colour", self.blend)?,
        }
        let through = if self.is_masked { " through a mask" } else { "" };
        write!(f, "{through} onto {:?}", self.target)
    }
}
