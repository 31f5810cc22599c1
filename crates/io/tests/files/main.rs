//! Tests of reading, writing and converting, through the public interface.

mod animation_writer;
mod aseprite;
mod bmp;
mod convert;
mod corpus;
mod damage;
mod iff;
mod palettes;
mod patches;
mod pcx;
mod saving;
mod support;
