//! Tile modes: what a sample finds beyond a picture's edges.

/// What lies beyond a sprite's edges, for a mesh, a warp, a shape, or a sprite that is
/// [`extended`](crate::Sprite::extended).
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
    /// Nothing: the target stays. A filter fades the edge out over one of the sprite's pixels.
    Transparent,
}
