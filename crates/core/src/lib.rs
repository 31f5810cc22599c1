//! The drawing core of rasterbob: pixel formats, views, palettes, sprites, shapes and triangles.
//! It knows no file, window, clock or thread, and draws into any memory that you lend it.
//!
//! ```
//! use rasterbob_core::{Color, Rect, Rgb565, ViewMut};
//!
//! let mut framebuffer = [0_u8; 640 * 240];
//! let mut screen = ViewMut::<Rgb565>::from_bytes(&mut framebuffer, (320, 240), 640)?;
//! screen.clear("chocolate".parse()?);
//! screen.fill(Rect::new(0, 0, 320, 16), Color::BLACK.with_alpha(128));
//! # Ok::<(), rasterbob_core::Error>(())
//! ```
//!
//! Every operation is a method of [`Raster`], and most take a [`Sprite`]. Drawing cannot fail,
//! allocates nothing, and gives the same bytes on every CPU and under any clip.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | finding the CPU's vector instructions at run time |
//! | `alloc` (default) | owned surfaces, mipmaps and collision masks |
//! | `embedded-graphics-08` | views as a `DrawTarget` of embedded-graphics 0.8 |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(target_endian = "big")]
compile_error!("rasterbob's kernels assume a little-endian CPU");

#[cfg(feature = "alloc")]
mod animation;
#[cfg(feature = "embedded-graphics-08")]
mod embedded_graphics;
mod error;
mod few;
mod geometry;
mod kernels;
#[cfg(feature = "alloc")]
mod mask;
mod mesh;
mod ops;
mod palette;
mod pipeline;
mod pixel;
mod raster;
mod shape;
mod sprite;
mod text;

#[cfg(feature = "alloc")]
pub use animation::{Animation, Direction, Frame, Slice, Tag};
pub use error::Error;
pub use geometry::{Address, Angle, Flip, Matrix, Point, Rect, Size, Transform, Vec2};
pub use kernels::{Shuffling, SimdLevel};
pub use mesh::{
    Cull, DepthBuffer, DepthMode, Fragment, Indices, Mesh, ProjectedVertex, Vertex, VertexLayout,
};
pub use ops::{Bitmap, Paint, Panel, Parts, Stamp, Wanted};
pub use palette::{Blink, Cycle, Fade, LightTable, Palette, PaletteRef, Remap, Translucency};
pub use pixel::{
    AnyColor, Argb1555, Argb4444, Bgr555, Bgr565, Bgr888, Bgra8888, Blend, Color, Coverage8,
    Format, Gray8, Index, Indexed8, Ink, KnownFormat, Packing, PixelFormat, PremulBgra8888,
    PremulRgba8888, Rgb555, Rgb565, Rgb565Swapped, Rgb888, Rgba8888, Rgbx8888, Xrgb8888,
};
pub use raster::{AnyView, Buffer, BufferMut, Placement, Raster, Threads, View, ViewMut};
#[cfg(feature = "alloc")]
pub use raster::{Owned, Picture, Surface};
pub use shape::{Fill, FillRule, Gradient, Shape};
pub use sprite::{Filter, Inspector, Memory, Sprite};
pub use text::{Align, EdgeInk, Font, Glyph, Kerning, Lettering};
#[cfg(feature = "alloc")]
pub use {mask::Mask, mesh::Mipmaps, palette::Matcher};
