//! Why a file could not be read or written.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read or written. It prints as one line: the file's name and the cause.
///
/// ```
/// let error = rasterbob_io::load("no-such-art.png").unwrap_err();
/// assert!(error.to_string().starts_with("no-such-art.png: "));
/// assert_eq!(error.kind(), rasterbob_io::ErrorKind::Io(std::io::ErrorKind::NotFound));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    path: Option<PathBuf>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system refused.
    Io(io::ErrorKind),
    /// The format, or this variant of it, is not one that is read or written.
    Unsupported,
    /// The file is cut off, or breaks its format's rules.
    Malformed,
    /// The file is past a [`Loader`](crate::Loader)'s limits.
    TooLarge,
    /// What was given cannot be saved, such as an empty picture or frames of different sizes.
    InvalidInput,
}

impl Error {
    /// What sort of error it is.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file, unless the error is about bytes in memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        // A cause may quote the file, and must stay one line.
        Self { kind, cause: cause.to_string().replace(char::is_control, " "), path: None }
    }

    #[doc(hidden)]
    pub fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    #[doc(hidden)]
    pub fn cut_off() -> Self {
        Self::malformed("the file is cut off")
    }

    #[doc(hidden)]
    pub fn unsupported(what: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, format_args!("{what} is not supported"))
    }

    pub(crate) fn needs_feature(format: &str, feature: &str) -> Self {
        let cause = format!("{format} needs the `{feature}` feature of rasterbob-io");
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn io(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }

    #[doc(hidden)]
    pub fn too_large(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        match &self.path {
            Some(own) if own == path => self,
            // It is about a file that this one names.
            _ => Self::new(self.kind, &self).at(path),
        }
    }

    fn at(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        f.write_str(&self.cause)
    }
}

/// The message, since that is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
