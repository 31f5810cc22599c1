//! The palette entries and colours that mean something to the scene.

use std::ops::RangeInclusive;

use rasterbob::{Color, Index};

pub(super) const FLOOR: Index = 116;
pub(super) const FLOOR_COLOR: Color = Color::rgb(41, 231, 41);
pub(super) const TRANSPARENT: Index = 0;
pub(super) const GLOWING: RangeInclusive<Index> = 152..=159;
