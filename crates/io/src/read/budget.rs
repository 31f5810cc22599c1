//! Holding one file to the limits.

use rasterbob_core::{Frame, Picture, PixelFormat, Size};

use crate::{Error, Result};

/// What a [`Loader`](crate::Loader) allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Limits {
    pub(crate) side: u32,
    pub(crate) pixels: u64,
    pub(crate) total_pixels: u64,
    pub(crate) file_bytes: u64,
    pub(crate) memory_bytes: u64,
}

impl Limits {
    pub(crate) const NONE: Self = Self {
        side: u32::MAX,
        pixels: u64::MAX,
        total_pixels: u64::MAX,
        file_bytes: u64::MAX,
        memory_bytes: u64::MAX,
    };
}

/// Which frames the caller wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frames {
    First,
    All,
}

/// How much one file may still make. Readers ask it before they take memory or time.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    wanted: Frames,
    frame_pixels: u64,
    layer_pixels: u64,
    repeated_pixels: u64,
    /// Bytes that stay until the whole file is read, or for longer.
    held: u64,
    /// Bytes that stay until one picture is decoded.
    borrowed: u64,
}

impl Budget {
    /// Even a tiny frame carries a palette.
    const LEAST_CHARGE: u64 = 1024;
    /// How many times the total a file may draw again.
    const REPEATS: u64 = 16;
    /// The memory for a byte of text, and for the most that a parser makes of it.
    const TEXT_BYTES: u64 = 32;

    pub(crate) const fn new(limits: Limits, wanted: Frames) -> Self {
        Self {
            limits,
            wanted,
            frame_pixels: 0,
            layer_pixels: 0,
            repeated_pixels: 0,
            held: 0,
            borrowed: 0,
        }
    }

    /// How many of a file's frames the caller wants.
    pub(crate) fn wanted(&self, count: usize) -> usize {
        if self.wanted == Frames::All { count } else { count.min(1) }
    }

    /// Allows a picture of this size, without counting it.
    pub(crate) fn check(&self, size: Size) -> Result<()> {
        let (side, pixels) = (self.limits.side.min(Size::MAX_SIDE), self.limits.pixels);
        if size.area() == 0 {
            Err(Error::malformed(format!("a picture of {size} has no pixels")))
        } else if size.width.max(size.height) > side {
            Err(Error::too_large(format!("{size} is past the limit of {side} pixels a side")))
        } else if size.area() > pixels {
            Err(Error::too_large(format!("{size} is past the limit of {pixels} pixels")))
        } else {
            Ok(())
        }
    }

    /// Allows and counts a picture that the caller will get, at its deepest.
    pub(crate) fn frame(&mut self, size: Size) -> Result<()> {
        self.frames(size, 1, PixelFormat::Rgba8888)?;
        self.hold(frame_bytes(size, PixelFormat::Rgba8888))
    }

    /// Allows many pictures of one size and at least this depth, before any is made. Each is then
    /// given to [`keep`](Self::keep).
    pub(crate) fn frames(&mut self, size: Size, count: usize, least: PixelFormat) -> Result<()> {
        self.check(size)?;
        let pixels = size.area().max(Self::LEAST_CHARGE).saturating_mul(count as u64);
        add(&mut self.frame_pixels, pixels, self.limits.total_pixels, "frames")?;
        self.has_room(frame_bytes(size, least).saturating_mul(count as u64))
    }

    /// Counts the memory of a picture that [`frames`](Self::frames) allowed.
    pub(crate) fn keep(&mut self, picture: Picture) -> Result<Picture> {
        self.hold(frame_bytes(picture.size(), picture.format())).map(|()| picture)
    }

    /// Allows and counts a picture that goes into a frame, and is then dropped.
    pub(crate) fn layer(&mut self, size: Size) -> Result<()> {
        self.check(size)?;
        self.layer_pixels(size.area())
    }

    /// Counts pixels that are kept to make frames of, but are not one picture.
    pub(crate) fn loose_pixels(&mut self, pixels: u64) -> Result<()> {
        self.layer_pixels(pixels)?;
        self.hold(pixels.saturating_mul(4))
    }

    pub(crate) fn layer_pixels(&mut self, pixels: u64) -> Result<()> {
        let pixels = pixels.max(Self::LEAST_CHARGE);
        add(&mut self.layer_pixels, pixels, self.limits.total_pixels, "layers")
    }

    /// Counts a file that is text, with what it is parsed into.
    pub(crate) fn text(&mut self, bytes: &[u8]) -> Result<()> {
        self.hold((bytes.len() as u64).saturating_mul(Self::TEXT_BYTES))
    }

    /// Counts memory that is kept.
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<()> {
        self.has_room(bytes).map(|()| self.held = self.held.saturating_add(bytes))
    }

    /// Counts memory that a picture's decoder works in.
    pub(crate) fn borrow(&mut self, bytes: u64) -> Result<()> {
        self.has_room(bytes).map(|()| self.borrowed = self.borrowed.saturating_add(bytes))
    }

    /// Says that a picture is decoded.
    pub(crate) const fn give_back(&mut self) {
        self.borrowed = 0;
    }

    /// Allows so much more memory, without counting it.
    pub(crate) fn has_room(&self, bytes: u64) -> Result<()> {
        let limit = self.limits.memory_bytes;
        if self.held.saturating_add(self.borrowed).saturating_add(bytes) > limit {
            let cause = format!("reading it is past the limit of {limit} bytes of memory");
            return Err(Error::too_large(cause));
        }
        Ok(())
    }

    /// Counts a layer that is drawn once more, which takes time but no memory.
    pub(crate) fn repeat(&mut self, size: Size) -> Result<()> {
        let limit = self.limits.total_pixels.saturating_mul(Self::REPEATS);
        add(&mut self.repeated_pixels, size.area().max(Self::LEAST_CHARGE), limit, "linked layers")
    }
}

/// A list that grows may have room for twice its frames.
fn frame_bytes(size: Size, format: PixelFormat) -> u64 {
    size.area() * u64::from(format.bits_per_pixel() / 8) + 2 * size_of::<Frame>() as u64
}

fn add(spent: &mut u64, pixels: u64, limit: u64, what: &str) -> Result<()> {
    *spent = spent.saturating_add(pixels);
    if *spent > limit {
        let cause = format!("the {what} are past the limit of {limit} pixels in total");
        return Err(Error::too_large(cause));
    }
    Ok(())
}
