//! A text's shadow or outline.

use crate::{Ink, Point, Rect};

/// What is drawn behind the glyphs. Lengths are in the font's own pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TextEdge {
    None,
    Shadow(Point),
    Outline,
}

impl TextEdge {
    /// What a glyph at `rect` covers, with its edge.
    pub(super) fn around(self, rect: Rect) -> Rect {
        match self {
            Self::None => rect,
            Self::Shadow(offset) => rect.union(rect.translate(offset)),
            Self::Outline => rect.inset(-1),
        }
    }
}

/// The ink of a [`Font`](crate::Font)'s shadow or outline, for a target of ink `I`: that same ink,
/// or `()` if the font has neither.
pub trait EdgeInk<I>: Copy + sealed::EdgeInk<I> {}

impl<I: Ink> EdgeInk<I> for () {}
impl<I: Ink> EdgeInk<I> for I {}

pub(super) mod sealed {
    use crate::Ink;

    pub trait EdgeInk<I> {
        fn ink(self) -> Option<I>;
    }

    impl<I: Ink> EdgeInk<I> for () {
        fn ink(self) -> Option<I> {
            None
        }
    }

    impl<I: Ink> EdgeInk<I> for I {
        fn ink(self) -> Option<I> {
            Some(self)
        }
    }
}
