//! Paints [egui] 0.38 on the CPU, into any of rasterbob's colour formats.
//!
//! A [`Painter`] takes egui's output, wherever the input comes from:
//!
//! ```
//! use rasterbob_core::{Color, Rgb565, Surface};
//! use rasterbob_egui::{Painter, egui};
//!
//! let mut screen = Surface::<Rgb565>::new((320, 240))?;
//! let (context, mut painter) = (egui::Context::default(), Painter::new());
//!
//! // For each frame:
//! let mut output = context.run_ui(egui::RawInput::default(), |ui| {
//!     ui.label("Hello");
//! });
//! let primitives = context.tessellate(output.shapes, output.pixels_per_point);
//! painter.update_textures(&mut output.textures_delta);
//! let changed = painter.redraw(&mut screen, &primitives, output.pixels_per_point, Color::BLACK);
//! for rect in changed {
//!     // Send `screen.clip(*rect)` to the display.
//! }
//! # Ok::<(), rasterbob_core::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `default-fonts` (default) | egui's own fonts |
//! | `rayon` (default) | painting on several threads |
//! | `window` | `Gui`, which runs egui on the input of rasterbob's window |

mod filter;
#[cfg(feature = "window")]
mod gui;
mod meshes;
mod painter;
mod textures;

pub use egui;
#[cfg(feature = "window")]
pub use gui::Gui;
pub use painter::Painter;
