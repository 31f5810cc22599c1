//! TrueType and OpenType text for rasterbob, with kerning, ligatures, accents and mixed directions.
//!
//! ```no_run
//! use rasterbob_core::{Color, Surface, Xrgb8888};
//! use rasterbob_fonts::OutlineFont;
//!
//! let font = OutlineFont::new(std::fs::read("DejaVuSans.ttf")?)?;
//! let mut screen = Surface::<Xrgb8888>::new((320, 200))?;
//! screen.text(&font.size(24.0).wrap(300), (10, 10), "Zażółć gęślą jaźń", Color::WHITE);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! skrifa reads the outlines, harfrust shapes, and unicode-bidi and unicode-linebreak order and
//! break the lines. Glyphs are not hinted, and have one colour: there are no colour emoji.
//!
//! ```text
//! text ─▶ layout (lines, directions) ─▶ words (cached shaping) ─▶ draw ─▶ coverage, or shapes
//!                                        └─ outlines (cached) ─▶ masks (cached) ─┘
//! ```

mod bake;
mod cache;
mod check;
mod draw;
mod error;
mod face;
mod font;
mod gather;
mod layout;
mod masks;
mod outlines;
mod page;
mod positioned;
mod shaper;
mod sized;
mod style;
mod words;
mod wrap;

pub use bake::{Baked, GlyphDepth};
pub use error::Error;
pub use font::OutlineFont;
pub use positioned::PositionedGlyph;
pub use sized::SizedFont;
