//! Mirroring.

/// Which ways a picture is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Flip {
    /// As it is.
    #[default]
    None,
    /// Left and right change places.
    Horizontal,
    /// Top and bottom change places.
    Vertical,
    /// Both, which is a half turn.
    Both,
}

impl Flip {
    /// Whether left and right change places.
    pub const fn is_horizontal(self) -> bool {
        self as u8 & Self::Horizontal as u8 != 0
    }

    /// Whether top and bottom change places.
    pub const fn is_vertical(self) -> bool {
        self as u8 & Self::Vertical as u8 != 0
    }

    /// This flip followed by `next`: two of a kind cancel.
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        let horizontal = self.is_horizontal() != next.is_horizontal();
        match (horizontal, self.is_vertical() != next.is_vertical()) {
            (false, false) => Self::None,
            (true, false) => Self::Horizontal,
            (false, true) => Self::Vertical,
            (true, true) => Self::Both,
        }
    }
}
