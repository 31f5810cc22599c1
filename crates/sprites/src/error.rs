//! What can go wrong when a sheet or a map is made. Ticking and drawing cannot fail.

use core::fmt;

use rasterbob_core::{Rect, Size};

/// Why a sheet, a sequence or a tile map was refused. Its message names the part at fault.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(pub(crate) Fault);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    EmptyCell,
    CellOutside {
        column: u32,
        row: u32,
        picture: Size,
    },
    RectOutside {
        rect: Rect,
        picture: Size,
    },
    EmptySequence(Name),
    MissingFrame {
        sequence: Name,
        frame: usize,
        count: usize,
    },
    DurationCount {
        sequence: Name,
        durations: usize,
        frames: usize,
    },
    UnknownSequence(Name),
    #[cfg(feature = "alloc")]
    UnknownFrame(Name),
    RaggedMap {
        tiles: usize,
        columns: u32,
    },
    #[cfg(feature = "alloc")]
    Surface(rasterbob_core::Error),
}

impl Error {
    /// Stops the compiler. A constant cannot format numbers, so this says only what kind it is.
    pub(crate) const fn panic(self) -> ! {
        match self.0 {
            Fault::EmptyCell => panic!("a grid's cells have no pixels"),
            Fault::CellOutside { .. } => panic!("a cell lies outside its picture"),
            Fault::RectOutside { .. } => panic!("a rectangle lies outside its picture"),
            Fault::EmptySequence(_) => panic!("a sequence has no frames"),
            Fault::MissingFrame { .. } => panic!("a sequence needs a frame that the sheet lacks"),
            Fault::DurationCount { .. } => panic!("a sequence needs one duration for each frame"),
            Fault::UnknownSequence(_) => panic!("the sheet has no such sequence"),
            #[cfg(feature = "alloc")]
            Fault::UnknownFrame(_) => panic!("the sheet has no such frame"),
            Fault::RaggedMap { .. } => panic!("the tiles are not a whole number of rows"),
            #[cfg(feature = "alloc")]
            Fault::Surface(_) => panic!("a picture is too large"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::EmptyCell => f.write_str("the grid's cells have no pixels"),
            Fault::CellOutside { column, row, picture } => {
                write!(f, "cell ({column}, {row}) does not fit in the {picture} picture")
            }
            Fault::RectOutside { rect, picture } => {
                let (size, x, y) = (rect.size(), rect.left(), rect.top());
                write!(f, "the {size} frame at ({x}, {y}) does not fit in the {picture} picture")
            }
            Fault::EmptySequence(name) => write!(f, "sequence {name:?} has no frames"),
            Fault::MissingFrame { sequence, frame, count } => write!(
                f,
                "sequence {sequence:?} needs frame {frame}, but the sheet has {count}, counted from 0"
            ),
            Fault::DurationCount { sequence, durations, frames } => {
                write!(f, "sequence {sequence:?} has {durations} durations for {frames} frames")
            }
            Fault::UnknownSequence(name) => write!(f, "the sheet has no sequence {name:?}"),
            #[cfg(feature = "alloc")]
            Fault::UnknownFrame(name) => write!(f, "the sheet has no frame {name:?}"),
            Fault::RaggedMap { tiles, columns } => {
                write!(f, "{tiles} tiles are not a whole number of rows of {columns}")
            }
            #[cfg(feature = "alloc")]
            Fault::Surface(error) => error.fmt(f),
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

/// The start of a sequence's name, kept without an allocator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name {
    bytes: [u8; Self::CAPACITY],
    len: u8,
    is_cut: bool,
}

impl Name {
    const CAPACITY: usize = 38;

    pub(crate) const fn new(name: &str) -> Self {
        let len = if name.len() < Self::CAPACITY { name.len() } else { Self::CAPACITY };
        let mut bytes = [0; Self::CAPACITY];
        bytes.split_at_mut(len).0.copy_from_slice(name.as_bytes().split_at(len).0);
        Self { bytes, len: len as u8, is_cut: len < name.len() }
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole_characters = self.bytes[..self.len.into()].utf8_chunks().next();
        let start = whole_characters.map_or("", |chunk| chunk.valid());
        write!(f, "\"{start}{}\"", if self.is_cut { "..." } else { "" })
    }
}
