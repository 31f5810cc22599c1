//! Deciding whether two contestants drew the same picture.

use std::fmt;

use rasterbob_core::{Color, Point, Rect};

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
}

/// Why a picture was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    stray: usize,
    drawn: usize,
}

impl Tolerance {
    pub(crate) const EXACT: Self = Self::levels(0);

    pub(crate) const fn levels(levels: u8) -> Self {
        Self { levels, reach: 0, stray_percent: 0.0 }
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
        let [background, ours, theirs] = [background, ours, theirs].map(Image::colors);
        let index = |at: Point| (at.y * bounds.right() + at.x) as usize;
        let mut count = Mismatch { stray: 0, drawn: 0 };
        for at in points(bounds.size()) {
            let [before, our, their] = [&background, &ours, &theirs].map(|all| all[index(at)]);
            if our == before && their == before {
                continue;
            }
            let around = Rect::new(at.x, at.y, 1, 1).inset(-self.reach).intersect(bounds);
            let mut near = points(around.size()).map(|step| ours[index(around.origin() + step)]);
            count.drawn += 1;
            count.stray += usize::from(!near.any(|our| self.admits(our, their)));
        }
        let allowed = count.drawn as f64 * self.stray_percent / 100.0;
        if count.drawn > 0 && count.stray as f64 <= allowed { Ok(()) } else { Err(count) }
    }

    fn admits(self, a: Color, b: Color) -> bool {
        a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) <= self.levels
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        match self.drawn {
            0 => write!(f, "nothing was drawn"),
            drawn => write!(f, "{} of {drawn} drawn pixels differ", self.stray),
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
        target.pixels_mut::<u8>().copy_from_slice(background.pixels());
        draw(target, frame);
        target.clone()
    };
    (0..work.checked_frames()).map(picture).collect()
}
