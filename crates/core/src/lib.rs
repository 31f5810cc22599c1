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
//! The operations are methods of [`Raster`], and most take a [`Sprite`]. Drawing cannot fail,
//! allocates nothing, and gives the same bytes on every CPU and under any clip. The trait [`Canvas`]
//! has them for views and recorded frames alike, and adds layers.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | finding the CPU's vector instructions at run time |
//! | `alloc` (default) | owned surfaces and paths, clips to shapes, layers, display lists, mipmaps and collision masks |
//! | `float-modes` (with `std`) | the seven blend modes that divide |
//! | `embedded-graphics-08` | views as a `DrawTarget` of embedded-graphics 0.8 |

#![no_std]
#![cfg_attr(target_os = "none", allow(unused, reason = "there the vector code may have no level"))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(target_endian = "big")]
compile_error!("rasterbob's kernels assume a little-endian CPU");

#[macro_use]
mod simd;

#[cfg(feature = "alloc")]
mod animation;
mod canvas;
mod color;
mod composite;
mod error;
mod few;
mod frame;
mod geometry;
mod mesh;
mod paint;
mod process;
mod raster;
mod shader;
mod surface;
mod text;

#[cfg(feature = "alloc")]
pub use animation::{Animation, Direction, Frame, Slice, Tag};
#[cfg(feature = "alloc")]
pub use canvas::Clip;
pub use canvas::{PreparedSprite, Stamp};
#[cfg(feature = "alloc")]
pub use color::Matcher;
pub use color::{
    Abgr8888, AnyColor, Argb1555, Argb4444, Bgr555, Bgr565, Bgr888, Bgra8888, Blend, Blink, Color,
    Coverage8, Cycle, Fade, Format, Gray8, Index, Indexed8, Ink, KnownFormat, LightTable, Packing,
    Palette, PaletteRef, PixelFormat, PremulBgra8888, PremulRgba8888, Remap, Rgb555, Rgb565,
    Rgb565Swapped, Rgb888, Rgba8888, Rgbx8888, Translucency, Xrgb8888,
};
pub use error::Error;
pub use frame::{CallbackInputs, Canvas, IntoFill, Parts, Scope};
#[cfg(feature = "alloc")]
pub use frame::{DisplayList, LastFrame, Layer, Recording};
#[cfg(feature = "alloc")]
pub use geometry::Path;
pub use geometry::{
    Address, Angle, Flip, Matrix, PathRef, Point, Rect, Segment, Size, Transform, Vec2,
};
#[cfg(feature = "alloc")]
pub use mesh::Mipmaps;
pub use mesh::{
    Cull, DepthBuffer, DepthMode, Fragment, Indices, Mesh, ProjectedVertex, Vertex, VertexLayout,
};
#[cfg(feature = "alloc")]
pub use paint::Picture;
pub use paint::{AnyView, Bitmap, Fill, Filter, Gradient, Interpolation, Paint, Sprite};
#[cfg(feature = "alloc")]
pub use process::Mask;
pub use process::{Panel, Wanted};
pub use raster::{Cap, FillRule, Join, Radii, Shape, Stroke};
pub use simd::{SimdLevel, SimdTask};
pub use surface::{Borrowed, Buffer, BufferMut, Placement, Raster, Threads, View, ViewMut};
#[cfg(feature = "alloc")]
pub use surface::{Owned, Surface};
pub use text::{
    Align, Composition, EdgeInk, Font, Glyph, Kerning, Lettering, TextPaint, TextSink, Typeset,
};
