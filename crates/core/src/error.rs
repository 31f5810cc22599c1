//! What can go wrong when something is made. Drawing itself cannot fail.

use core::fmt;

use crate::Size;

/// Why a view, surface, layer, colour or SIMD level could not be made.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A side is longer than [`Size::MAX_SIDE`], or the pixels span 2 GiB or more.
    TooLarge(Size),
    /// Rows would overlap.
    #[non_exhaustive]
    PitchTooSmall {
        /// Bytes from one row to the next.
        pitch: usize,
        /// Bytes in a row.
        needed: usize,
    },
    /// Rows are so far apart that they span 2 GiB or more, as when a negative pitch is cast.
    #[non_exhaustive]
    PitchTooLarge {
        /// Bytes from one row to the next.
        pitch: usize,
    },
    /// The buffer ends before the last pixel.
    #[non_exhaustive]
    BufferTooSmall {
        /// Bytes in the buffer.
        len: usize,
        /// Bytes from the first pixel to the end of the last.
        needed: usize,
    },
    /// There is not enough memory for a picture or a table of this size.
    OutOfMemory(Size),
    /// A picture has no pixels, where some are needed.
    Empty,
    /// An indexed format was given where one that holds colours is needed.
    NotAColorFormat,
    /// The text is neither a CSS colour name nor a hex colour.
    UnknownColor,
    /// The text names no SIMD level.
    UnknownSimdLevel,
    /// A layer was pushed within too many others.
    TooManyLayers,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(size) => write!(
                f,
                "{size} is too large: the limits are {} pixels a side and 2 GiB",
                Size::MAX_SIDE
            ),
            Self::PitchTooSmall { pitch, needed } => {
                write!(f, "a pitch of {pitch} bytes is less than a row's {needed}")
            }
            Self::PitchTooLarge { pitch } => {
                write!(f, "a pitch of {pitch} bytes spreads the rows over 2 GiB or more")
            }
            Self::BufferTooSmall { len, needed } => {
                write!(f, "the buffer holds {len} bytes, but its size and pitch need {needed}")
            }
            Self::OutOfMemory(size) => write!(f, "there is not enough memory for {size}"),
            Self::Empty => f.write_str("the picture has no pixels"),
            Self::NotAColorFormat => f.write_str("the format holds indices, not colours"),
            Self::TooManyLayers => f.write_str("too many layers lie within each other"),
            Self::UnknownColor => f.write_str("not a CSS colour name or a hex colour like #d2691e"),
            Self::UnknownSimdLevel => {
                f.write_str("not one of scalar, sse2, sse4.2, avx2, avx512, neon and simd128")
            }
        }
    }
}

/// The message, since that is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
