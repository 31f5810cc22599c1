//! An animation as a file holds it: what `rasterbob-io` loads and `rasterbob-sprites` plays.

use alloc::string::String;
use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::Range;
use core::time::Duration;

use crate::{Cycle, Picture, Point, Rect};

/// Frames, their timing and their names. A still picture is an animation of one frame.
///
/// ```
/// # use rasterbob_core::*;
/// # use core::time::Duration;
/// let mut animation = Animation::default();
/// let picture = Picture::from(Surface::<Rgb565>::new((8, 8))?);
/// animation.frames = vec![Frame::new(picture, Duration::from_millis(80)); 4];
/// animation.tags.push(Tag::new("walk", 1..4));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// Whole pictures, in order.
    pub frames: Vec<Frame>,
    /// Named runs of frames.
    pub tags: Vec<Tag>,
    /// Ranges of the palette that cycle.
    pub cycles: Vec<Cycle>,
    /// How many times all the frames play; `None` is for ever.
    pub plays: Option<NonZeroU32>,
    /// Named parts of the frames.
    pub slices: Vec<Slice>,
}

impl Animation {
    /// The slice of this name, as it lies in a frame.
    pub fn slice(&self, name: &str, frame: usize) -> Option<&Slice> {
        self.slices.iter().find(|slice| slice.name == name && slice.frames.contains(&frame))
    }
}

impl From<Picture> for Animation {
    fn from(still: Picture) -> Self {
        Self { frames: [Frame::new(still, Duration::ZERO)].into(), ..Self::default() }
    }
}

/// One picture of an [`Animation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// What it shows.
    pub picture: Picture,
    /// For how long.
    pub duration: Duration,
    /// The point of the picture that the artist marked as its position.
    pub pivot: Option<Point>,
    /// What an atlas calls it. Other files' frames have an empty name.
    pub name: String,
}

impl Frame {
    /// A frame with no pivot and no name.
    pub const fn new(picture: Picture, duration: Duration) -> Self {
        Self { picture, duration, pivot: None, name: String::new() }
    }
}

/// A named rectangle, such as a hit box or a button, for as long as it stays in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// The artist's name for it.
    pub name: String,
    /// The frames in which it lies here.
    pub frames: Range<usize>,
    /// Where it lies in them.
    pub bounds: Rect,
    /// The middle of its nine parts, from its own corner, for
    /// [`nine_slice`](crate::Raster::nine_slice).
    pub middle: Option<Rect>,
    /// The point that the artist marked, from its own corner.
    pub pivot: Option<Point>,
}

impl Slice {
    /// A slice with no middle and no pivot.
    pub fn new(name: impl Into<String>, frames: Range<usize>, bounds: Rect) -> Self {
        Self { name: name.into(), frames, bounds, middle: None, pivot: None }
    }
}

/// A named run of an [`Animation`]'s frames.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// The artist's name for it.
    pub name: String,
    /// Which frames.
    pub frames: Range<usize>,
    /// In what order.
    pub direction: Direction,
    /// How many times it plays, there and back counting as two; `None` is for ever.
    pub plays: Option<NonZeroU32>,
}

impl Tag {
    /// A run that plays forwards for ever.
    pub fn new(name: impl Into<String>, frames: Range<usize>) -> Self {
        Self { name: name.into(), frames, direction: Direction::Forward, plays: None }
    }
}

/// The order in which a [`Tag`]'s frames play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last, and back.
    PingPong,
    /// Last to first, and back.
    PingPongReverse,
}
