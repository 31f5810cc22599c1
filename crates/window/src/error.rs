//! What can go wrong with a window.

use std::fmt;

/// Why a window could not be opened or drawn in, or a key could not be named.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    detail: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no display to open a window on.
    NoDisplay,
    /// The system refused a window.
    Window,
    /// Frames cannot be shown in the window.
    Present,
    /// `RASTERBOB_PRESENTER` names no presenter of this build.
    UnknownPresenter,
    /// The text names no [`Key`](crate::Key).
    UnknownKey,
}

impl Error {
    /// What sort of error it is.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, detail: impl fmt::Display) -> Self {
        Self { kind, detail: detail.to_string() }
    }

    pub(crate) fn window(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Window, cause)
    }

    pub(crate) fn present(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Present, cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // winit begins with the place in its own source.
        let from_winit =
            self.detail.strip_prefix("os error at ").and_then(|at| at.split_once(": "));
        let detail = from_winit.map_or(&*self.detail, |(_, cause)| cause);
        match self.kind {
            ErrorKind::NoDisplay => write!(f, "there is no display: {detail}"),
            ErrorKind::Window => write!(f, "cannot run a window: {detail}"),
            ErrorKind::Present => write!(f, "cannot show frames: {detail}"),
            ErrorKind::UnknownPresenter => {
                let known =
                    if cfg!(feature = "pixels") { "pixels or softbuffer" } else { "softbuffer" };
                write!(f, "RASTERBOB_PRESENTER is '{detail}', but must be {known}")
            }
            ErrorKind::UnknownKey => {
                write!(f, "'{detail}' is not the name of a key, such as left, space or w")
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

impl std::error::Error for Error {}
