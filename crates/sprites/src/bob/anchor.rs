//! The point that a bob is placed by, and the box that it collides with.

use rasterbob_core::{Rect, Size, Vec2};

/// The point of a frame that sits on a [`Bob`](crate::Bob)'s position. It is flipped, scaled and rotated about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Anchor {
    /// The pivot that the frame's file marks or, if there is none, [`TopLeft`](Self::TopLeft).
    #[default]
    Pivot,
    /// The top left corner as it shows, so that a flip leaves the frame where it is.
    TopLeft,
    /// The middle.
    Center,
    /// This far from the top left corner of the unflipped frame.
    At(Vec2),
}

/// The part of a [`Bob`](crate::Bob) that collides, in its frame's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HitBox {
    /// The whole frame.
    #[default]
    Frame,
    /// A box of this size in the middle. If that falls between pixels, it goes left and up.
    Centered(Size),
    /// This part of the unflipped frame, such as the feet.
    Part(Rect),
}
