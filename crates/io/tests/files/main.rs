//! Tests of reading, writing and converting, through the public interface.

mod animation_writer;
mod aseprite;
mod atlases;
mod bmp;
mod convert;
mod corpus;
mod damage;
mod fonts;
mod iff;
mod irregular;
mod jpeg_tga;
mod limits;
#[cfg(unix)]
mod named;
mod orientation;
#[cfg(feature = "outline-fonts")]
mod outline_fonts;
mod palettes;
mod patches;
mod pcx;
mod saving;
mod support;
