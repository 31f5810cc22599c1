//! Why a font cannot be used.

use std::fmt;

/// Why a font cannot be read, or cannot do what was asked. It prints as one line.
///
/// ```
/// let error = rasterbob_fonts::OutlineFont::new(b"OTTO\0").unwrap_err();
/// assert_eq!(error.to_string(), "the file is cut off");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file is cut off, or breaks its format's rules.
    Malformed(String),
    /// The file is of a kind that is not read.
    Unsupported(String),
    /// The font lacks the face, axis or character that was asked for.
    Missing(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Malformed(cause) | Self::Unsupported(cause) | Self::Missing(cause)) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for Error {}
