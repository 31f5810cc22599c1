//! Nearest-colour search, with a shortlist of palette entries for each cell of a uniform grid.

use alloc::vec;
use alloc::vec::Vec;

use crate::few::Few;
use crate::{Color, Index, Palette};

/// The side of the cubes that divide colour space.
const CUBE_SIDE: u8 = 16;
const CUBES_A_SIDE: usize = 256 / CUBE_SIDE as usize;

/// Gives what [`Palette::nearest`] gives. For each cube of opaque colours that it meets, it lists
/// the few entries that can be nearest to any of them.
#[doc(hidden)]
#[derive(Debug)]
pub struct Matcher<'a> {
    palette: &'a Palette,
    shortlists: Vec<Vec<(Color, Index)>>,
    last: (Color, Index),
}

impl<'a> Matcher<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        let last = (Color::TRANSPARENT, palette.nearest(Color::TRANSPARENT));
        Self { palette, shortlists: vec![Vec::new(); CUBES_A_SIDE.pow(3)], last }
    }

    /// The nearest entry and its colour.
    #[inline]
    pub fn nearest(&mut self, color: Color) -> (Index, Color) {
        if color != self.last.0 {
            let listed = if color.a == 255 { self.nearest_listed(color) } else { None };
            self.last = (color, listed.unwrap_or_else(|| self.palette.nearest(color)));
        }
        (self.last.1, self.palette.get(self.last.1))
    }

    fn nearest_listed(&mut self, color: Color) -> Option<Index> {
        let rgb = [color.r, color.g, color.b];
        let cube = rgb.iter().fold(0, |cube, v| cube * CUBES_A_SIDE + usize::from(v / CUBE_SIDE));
        let listed = &mut self.shortlists[cube];
        if listed.is_empty() {
            *listed = shortlist(self.palette, rgb.mapped(|value| value - value % CUBE_SIDE));
        }
        let ranked = listed.iter().map(|&(entry, index)| {
            distance(entry, |channel, value| value.abs_diff(rgb[channel])) << 8 | u32::from(index)
        });
        ranked.min().map(|best| best as Index)
    }
}

/// The squared distance from an entry to something opaque, given the gap in each colour channel.
fn distance(entry: Color, gap: impl Fn(usize, u8) -> u8) -> u32 {
    let gaps = [gap(0, entry.r), gap(1, entry.g), gap(2, entry.b), 255 - entry.a];
    gaps.iter().map(|&gap| u32::from(gap).pow(2)).sum()
}

/// The visible entries that no other entry beats throughout the cube at `corner`.
fn shortlist(palette: &Palette, corner: [u8; 3]) -> Vec<(Color, Index)> {
    let far_corner = corner.mapped(|value| value + (CUBE_SIDE - 1));
    let min = |entry| distance(entry, |c, v| v.abs_diff(v.clamp(corner[c], far_corner[c])));
    let max = |entry| distance(entry, |c, v| v.abs_diff(corner[c]).max(v.abs_diff(far_corner[c])));
    let visible = palette.colors().iter().copied().zip(0..=255).filter(|(entry, _)| entry.a > 0);
    let bound = visible.clone().map(|(entry, _)| max(entry)).min().unwrap_or(0);
    visible.filter(|&(entry, _)| min(entry) <= bound).collect()
}
