//! Deciding whether two contestants drew the same picture.

use std::borrow::Cow;
use std::fmt;

use rasterbob_core::{Color, PixelFormat, Point, Rect};

use crate::image::points;
use crate::{Image, Work};

/// Frames below this number may be checked. Timing starts with it.
pub const CHECKED_FRAMES: u32 = 2;

/// How far a picture may be from rasterbob's. Libraries round and place samples differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    /// The most that a channel may differ by, out of 255.
    levels: u8,
    /// How many pixels away the matching pixel may be.
    reach: i32,
    /// The percentage that may match nothing, of the pixels that either picture changed.
    stray_percent: f64,
    /// Instead, by what percentage of rasterbob's drawing the two may differ once blurred.
    blurred_percent: Option<f64>,
}

/// Why a picture was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    /// There is nothing to compare.
    NothingDrawn,
    /// Too many pixels match nothing.
    Pixels {
        /// How many.
        stray: usize,
        /// How many either picture changed.
        drawn: usize,
    },
    /// Once blurred, they differ by this percentage of rasterbob's drawing.
    Blurred(f64),
}

impl Tolerance {
    pub(crate) const EXACT: Self = Self::levels(0);

    pub(crate) const fn levels(levels: u8) -> Self {
        Self { levels, reach: 0, stray_percent: 0.0, blurred_percent: None }
    }

    /// For small shapes, which are mostly edge. Smoothing an edge only moves colour a little way.
    pub(crate) const fn blurred(percent: f64) -> Self {
        Self { blurred_percent: Some(percent), ..Self::EXACT }
    }

    /// For nearest sampling, where a position on a texel's edge may fall either way.
    pub(crate) const fn or_next_pixel(self) -> Self {
        Self { reach: 1, ..self }
    }

    /// For outlines, which some libraries smooth.
    pub(crate) const fn but_for_percent(self, stray_percent: f64) -> Self {
        Self { stray_percent, ..self }
    }

    /// Compares two drawings made over `background`.
    ///
    /// # Errors
    /// If they are too far apart, or neither drew anything.
    pub fn compare(self, background: &Image, ours: &Image, theirs: &Image) -> Result<(), Mismatch> {
        let bounds = Rect::from(ours.size());
        let [background, ours, theirs] = [background, ours, theirs].map(premultiplied);
        if let Some(allowed) = self.blurred_percent {
            let distance = |other| blurred_distance(&ours, other, bounds.width() as usize);
            let (error, drawn) = (distance(&theirs), distance(&background));
            return match 100.0 * error / drawn {
                _ if drawn == 0.0 => Err(Mismatch::NothingDrawn),
                percent if percent > allowed => Err(Mismatch::Blurred(percent)),
                _ => Ok(()),
            };
        }
        let index = |at: Point| (at.y * bounds.right() + at.x) as usize;
        let (mut stray, mut drawn) = (0, 0);
        for at in points(bounds.size()) {
            let [before, our, their] = [&background, &ours, &theirs].map(|all| all[index(at)]);
            if our == before && their == before {
                continue;
            }
            let around = Rect::new(at.x, at.y, 1, 1).inset(-self.reach).intersect(bounds);
            let mut near = points(around.size()).map(|step| ours[index(around.origin() + step)]);
            drawn += 1;
            stray += usize::from(!near.any(|our| self.admits(our, their)));
        }
        match drawn {
            0 => Err(Mismatch::NothingDrawn),
            _ if stray as f64 <= drawn as f64 * self.stray_percent / 100.0 => Ok(()),
            _ => Err(Mismatch::Pixels { stray, drawn }),
        }
    }

    fn admits(self, a: Channels, b: Channels) -> bool {
        a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= self.levels)
    }
}

type Channels = [u8; 4];

/// Premultiplied, so that the colour of a faint pixel counts for little.
fn premultiplied(image: &Image) -> Cow<'_, [Channels]> {
    if image.format() == PixelFormat::PremulBgra8888 {
        return Cow::Borrowed(image.pixels());
    }
    let weigh = |color @ Color { a, .. }| color.multiply(Color::rgb(a, a, a)).into();
    image.colors().into_iter().map(weigh).collect()
}

/// How far apart two pictures are, when each is summed over squares of a few pixels.
fn blurred_distance(a: &[Channels], b: &[Channels], width: usize) -> f64 {
    const SIDE: usize = 8;
    let band = |(a, b): (&[Channels], &[Channels])| {
        let mut squares = vec![[0_i32; 4]; width.div_ceil(SIDE)];
        for (a, b) in a.chunks(width).zip(b.chunks(width)) {
            let runs = squares.iter_mut().zip(a.chunks(SIDE).zip(b.chunks(SIDE)));
            for (sums, (a, b)) in runs.filter(|(_, (a, b))| a != b) {
                for (a, b) in a.iter().zip(b) {
                    for (channel, sum) in sums.iter_mut().enumerate() {
                        *sum += i32::from(a[channel]) - i32::from(b[channel]);
                    }
                }
            }
        }
        squares.as_flattened().iter().map(|sum| f64::from(sum.abs())).sum::<f64>()
    };
    a.chunks(width * SIDE).zip(b.chunks(width * SIDE)).map(band).sum()
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(percent) = self.blurred_percent {
            return write!(f, "±{percent:.1}% blurred");
        }
        match self.levels {
            0 => write!(f, "exact")?,
            levels => write!(f, "±{levels}")?,
        }
        if self.reach > 0 {
            write!(f, " within {} pixel", self.reach)?;
        }
        if self.stray_percent > 0.0 {
            write!(f, " on {}%", 100.0 - self.stray_percent)?;
        }
        Ok(())
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NothingDrawn => write!(f, "nothing was drawn"),
            Self::Pixels { stray, drawn } => write!(f, "{stray} of {drawn} drawn pixels differ"),
            Self::Blurred(percent) => write!(f, "{percent:.1}% of the drawing differs"),
        }
    }
}

/// The frames that are checked, each drawn over a fresh copy of `background` in `target`.
pub fn checked_pictures(
    work: &Work,
    background: &Image,
    target: &mut Image,
    mut draw: impl FnMut(&mut Image, u32),
) -> Vec<Image> {
    let picture = |frame| {
        target.restore(background);
        draw(target, frame);
        target.clone()
    };
    (0..work.checked_frames()).map(picture).collect()
}
