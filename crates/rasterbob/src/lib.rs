//! A 2D rasterizer for the CPU. It draws into memory that you own, from 8-bit indexed to 32-bit
//! colour, and gives the same pixels on every machine.
//!
//! ```
//! use rasterbob::{Color, Indexed8, Rgb565, View, ViewMut};
//!
//! const ARROW: View<Indexed8> = View::constant(&[0, 1, 0, 1, 1, 1], 3);
//!
//! let mut memory = [0_u16; 320 * 240];
//! let mut screen = ViewMut::<Rgb565>::from_pixels(&mut memory, (320, 240), 320)?;
//! screen.clear(Color::BLUE);
//! screen.blit(ARROW.keyed(0).with_palette(&[Color::BLACK, Color::RED]), (0, 0));
//! assert_eq!(memory[..3], [0x001f, 0xf800, 0x001f]);
//! # Ok::<(), rasterbob::Error>(())
//! ```
//!
//! The examples on other pages name the crates that this one gathers: read `rasterbob_core` as
//! `rasterbob`, and `rasterbob_io` and the rest as `rasterbob::io` and so on.
//!
//! Drawing is at the root: start at [`Raster`], [`Sprite`] and [`Shape`]. Everything else is a module behind
//! a feature. Without the default features the crate is `no_std` and needs no allocator.
//!
//! | Default feature | Adds |
//! |---|---|
//! | `alloc` | owned surfaces and paths, clips to shapes, layers, display lists, mipmaps and collision masks |
//! | `float-modes` | dodge, burn, soft light and the four non-separable blend modes |
//! | `std` | both of those, and finding the CPU's vector instructions at run time |
//! | `effects` | the module `effects`: anis and other offset tables, warps and the vortex |
//! | `sprites` | the module `sprites`: sheets, bobs, tile maps and the batch; it needs no `std` |
//! | `rayon` | drawing a batch on several threads |
//! | `io` | the module `io`: picture, animation, atlas, font and palette files, and conversion between depths |
//! | `maps` | the module `maps`: the maps of the editor Tiled |
//! | `outline-fonts` | the module `fonts`: TrueType and OpenType text; with `io`, reading and baking such fonts |
//! | `window` | the module `window`: a window, keys, the mouse and frame pacing |
//! | `pixels` | presenting that window through the GPU; without it the build is shorter |
//!
//! Two more features put other crates' types in the interface, and so are off by default. Each
//! names its version, so that a later one can stand beside it.
//!
//! | Feature | Adds |
//! |---|---|
//! | `embedded-graphics-08` | views as a `DrawTarget` of embedded-graphics 0.8 |
//! | `winit-030` | `window::winit_030::Presenter`, for your own winit 0.30 event loop |

#![no_std]

#[doc(inline)]
pub use rasterbob_core::*;
#[cfg(feature = "effects")]
#[doc(inline)]
pub use rasterbob_effects as effects;
#[cfg(feature = "outline-fonts")]
#[doc(inline)]
pub use rasterbob_fonts as fonts;
#[cfg(feature = "io")]
#[doc(inline)]
pub use rasterbob_io as io;
#[cfg(feature = "maps")]
#[doc(inline)]
pub use rasterbob_maps as maps;
#[cfg(feature = "sprites")]
#[doc(inline)]
pub use rasterbob_sprites as sprites;
#[cfg(feature = "window")]
#[doc(inline)]
pub use rasterbob_window as window;
