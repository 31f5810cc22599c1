//! What can go wrong with a window.

use std::fmt;

/// Why a window could not be opened or drawn in, or a key could not be named.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There is no display to open a window on. It holds the system's reason.
    NoDisplay(String),
    /// The system refused a window. It holds the reason.
    Window(String),
    /// Frames cannot be shown in the window. It holds the reason.
    Present(String),
    /// `RASTERBOB_PRESENTER` holds this text, which names no presenter of this build.
    UnknownPresenter(String),
    /// This text names no [`Key`](crate::Key).
    UnknownKey(String),
}

impl Error {
    pub(crate) fn window(cause: impl fmt::Display) -> Self {
        Self::Window(cause.to_string())
    }

    pub(crate) fn present(cause: impl fmt::Display) -> Self {
        Self::Present(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDisplay(cause) => write!(f, "there is no display: {cause}"),
            Self::Window(cause) => write!(f, "cannot run a window: {cause}"),
            Self::Present(cause) => write!(f, "cannot show frames: {cause}"),
            Self::UnknownPresenter(name) => {
                let known =
                    if cfg!(feature = "pixels") { "pixels or softbuffer" } else { "softbuffer" };
                write!(f, "RASTERBOB_PRESENTER is '{name}', but must be {known}")
            }
            Self::UnknownKey(name) => {
                write!(f, "'{name}' is not the name of a key, such as left, space or w")
            }
        }
    }
}

impl std::error::Error for Error {}
