//! Positions beyond a picture's edges.

/// What a mesh or a warp finds beyond a sprite's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Address {
    /// The nearest edge pixel.
    #[default]
    Clamp,
    /// The sprite again.
    Wrap,
    /// The sprite again, mirrored every other time.
    Mirror,
}
