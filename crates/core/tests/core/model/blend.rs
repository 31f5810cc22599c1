//! The blend modes, a channel at a time. `tests/core/modes.rs` holds these to the real formulas.

use rasterbob_core::Blend::{self, *};
use rasterbob_core::PixelFormat;

use super::pixel::*;

/// A colour on its way to the target.
#[derive(Clone, Copy)]
pub(crate) struct Drop {
    /// Premultiplied.
    pub(crate) color: Rgba,
    /// The straight colour, if it is a paint's.
    pub(crate) paint: Option<Rgba>,
    pub(crate) coverage: u8,
}

pub(crate) fn keeps_target_where_clear(mode: Blend) -> bool {
    !matches!(
        mode,
        Replace | Clear | SourceIn | DestinationIn | SourceOut | DestinationAtop | Emissive
    )
}

/// The pixel that results when a paint, whose colour is straight, meets the pixel `below`.
pub(crate) fn paint(
    mode: Blend,
    color: Rgba,
    coverage: u8,
    format: PixelFormat,
    below: u32,
) -> u32 {
    if mode == Replace && coverage == 255 {
        return encode(format, color);
    }
    let is_stored = mode == Replace && !format.has_alpha();
    let color = if is_stored { [color[0], color[1], color[2], 255] } else { color };
    Drop { color: premultiply(color), paint: Some(color), coverage }.onto(mode, format, below)
}

impl Drop {
    pub(crate) fn onto(self, mode: Blend, format: PixelFormat, below: u32) -> u32 {
        let keeps = keeps_target_where_clear(mode);
        let color = if keeps { multiply(self.color, [self.coverage; 4]) } else { self.color };
        if self.coverage == 0 || mode == Destination || (keeps && color[3] == 0) {
            return below;
        }
        let old = unpack(format, below);
        let old = if is_straight(format) { premultiply(old) } else { old };
        let mut new = match mode {
            Fade => fade(self.paint.unwrap_or(unpremultiply(color)), color[3], old, format),
            _ => {
                [0, 1, 2, 3].map(|c| channel(mode, [color[c], color[3]], [old[c], old[3]], c == 3))
            }
        };
        if !keeps {
            new =
                [0, 1, 2, 3].map(|c| times(new[c], self.coverage) + times(old[c], !self.coverage));
        }
        pack(format, if is_straight(format) { unpremultiply(new) } else { new })
    }
}

fn channel(mode: Blend, [s, sa]: [u8; 2], [d, da]: [u8; 2], is_alpha: bool) -> u8 {
    let sum = u8::saturating_add;
    let less = u8::saturating_sub;
    let (over, under) = (sum(s, times(d, !sa)), sum(d, times(s, !da)));
    match mode {
        Over | Emissive => over,
        Replace => s,
        Add => sum(s, d),
        Subtract => less(d, if is_alpha { 0 } else { s }),
        Multiply => sum(times(s, sum(d, !da)), times(d, !sa)),
        Screen => sum(s, times(d, !s)),
        Darken => over.min(under),
        Lighten => over.max(under),
        Overlay => sum(times(s, !d.abs_diff(less(da, d))), d - times(d.min(less(da, d)), sa)),
        Difference => {
            let shared = times(s, da).min(times(d, sa));
            sum(s - shared, if is_alpha { d } else { d - shared })
        }
        Clear => 0,
        DestinationOver => under,
        SourceIn => times(s, da),
        DestinationIn => times(d, sa),
        SourceOut => times(s, !da),
        DestinationOut => times(d, !sa),
        SourceAtop => sum(times(s, da), times(d, !sa)),
        DestinationAtop => sum(times(d, sa), times(s, !da)),
        Xor => sum(times(s, !da), times(d, !sa)),
        _ => panic!("the model does not know {mode:?}"),
    }
}

fn fade(goal: Rgba, amount: u8, old: Rgba, format: PixelFormat) -> Rgba {
    [0, 1, 2, 3].map(|c| {
        let (bits, goal) = if c == 3 { (8, 255) } else { (depths(format)[0], goal[c]) };
        let (from, to) = (old[c] >> (8 - bits), goal >> (8 - bits));
        let step = times(from.abs_diff(to), amount).max(1);
        let field = if to > from { from + step } else { from.saturating_sub(step).max(to) };
        let top = u32::from(field) << (8 - bits);
        if field == to { goal } else { (top | top >> bits) as u8 }
    })
}
