//! The blend modes, a channel at a time. `tests/core/modes.rs` holds these to the real formulas.

use rasterbob_core::Blend::{self, *};
use rasterbob_core::PixelFormat;

use super::Texel;
use super::level::Level;
use super::mix::mixed;
use super::pixel::*;

/// A colour on its way to the target.
#[derive(Clone, Copy)]
pub(crate) struct Drop {
    pub(crate) texel: Texel,
    /// Whether it is a paint, whose straight colour a fade goes to.
    pub(crate) is_paint: bool,
    pub(crate) flash: Rgba,
    pub(crate) tint: Rgba,
    pub(crate) coverage: u8,
    /// Whether it is dithered even where it is only stored.
    pub(crate) is_dithered: bool,
}

pub(crate) fn keeps_target_where_clear(mode: Blend) -> bool {
    !matches!(mode, Replace | Clear | SourceIn | DestinationIn | SourceOut | DestinationAtop)
}

/// The pixel that results when a paint, whose colour is straight, meets the pixel `below`.
pub(crate) fn paint(
    mode: Blend,
    color: Rgba,
    coverage: u8,
    format: PixelFormat,
    at: [i64; 2],
    below: u32,
) -> u32 {
    let coverage = times(super::clipped(255), coverage);
    Drop { is_paint: true, coverage, ..Drop::of(Texel::Straight(color)) }
        .onto(mode, format, at, below)
}

impl Drop {
    pub(crate) fn of(texel: Texel) -> Self {
        Self {
            texel,
            is_paint: false,
            flash: [0; 4],
            tint: [255; 4],
            coverage: 255,
            is_dithered: false,
        }
    }

    pub(crate) fn onto(self, mode: Blend, format: PixelFormat, at: [i64; 2], below: u32) -> u32 {
        let blended = match is_straight(format) && mode != Fade {
            true => self.blended::<f32>(mode, format, below),
            false => self.blended::<u8>(mode, format, below),
        };
        let Some((color, is_stored)) = blended else { return below };
        pack(format, if is_stored && !self.is_dithered { color } else { dither(color, format, at) })
    }

    /// Keyed, flashed and tinted.
    fn shaded<L: Level>(self, mode: Blend) -> [L; 4] {
        let mut color = match self.texel {
            Texel::Straight(color) => {
                L::premultiplied(color, mode == Replace && self.flash[3] == 0)
            }
            other => other.premultiplied().map(L::of),
        };
        if self.flash[3] > 0 {
            let flash = L::premultiplied(self.flash, false);
            color = each(|c| flash[c].times(color[3]).sum(color[c].times(flash[3].rest())));
        }
        let tint = L::premultiplied(self.tint, mode == Replace);
        each(|c| color[c].times(tint[c]))
    }

    /// The channels to pack and whether they are only stored, unless the target stays.
    fn blended<L: Level>(
        self,
        mode: Blend,
        format: PixelFormat,
        below: u32,
    ) -> Option<(Rgba, bool)> {
        let (keeps, weight, zero) =
            (keeps_target_where_clear(mode), L::of(self.coverage), L::of(0));
        let shaded = self.shaded::<L>(mode);
        let color = shaded.map(|value| if keeps { value.times(weight) } else { value });
        let is_clear = color == [zero; 4] || (mode == Fade && color[3] == zero);
        if self.coverage == 0 || mode == Destination || (keeps && is_clear) {
            return None;
        }
        let old = unpack(format, below);
        let old = if is_straight(format) { L::premultiplied(old, false) } else { old.map(L::of) };
        let mut new = match (mode, self.texel) {
            (Fade, texel) => {
                let color = color.map(L::byte);
                let goal = match texel {
                    Texel::Straight(goal) if self.is_paint => goal,
                    _ => unpremultiply(color),
                };
                fade(goal, color[3], old.map(L::byte), format).map(L::of)
            }
            (ColorDodge | ColorBurn | SoftLight | Hue | Saturation | Color | Luminosity, _) => {
                let (straight, alpha) =
                    (mixed(mode, shaded.map(L::float), old.map(L::float)), color[3]);
                let color =
                    each(|c| if c == 3 { alpha } else { L::of_float(straight[c] * alpha.float()) });
                each(|c| channel(Over, [color[c], alpha], [old[c], old[3]], c == 3))
            }
            _ => each(|c| channel(mode, [color[c], color[3]], [old[c], old[3]], c == 3)),
        };
        if !keeps {
            new = each(|c| new[c].times(weight).sum(old[c].times(weight.rest())));
        }
        let is_stored = match mode {
            Over => color[3].byte() == 255,
            Replace => self.coverage == 255,
            other => other == Fade,
        };
        Some((if is_straight(format) { L::straight(new) } else { new.map(L::byte) }, is_stored))
    }
}

fn each<L>(channel: impl Fn(usize) -> L) -> [L; 4] {
    [0, 1, 2, 3].map(channel)
}

fn channel<L: Level>(mode: Blend, [s, sa]: [L; 2], [d, da]: [L; 2], is_alpha: bool) -> L {
    let (over, under) = (s.sum(d.times(sa.rest())), d.sum(s.times(da.rest())));
    match mode {
        Over => over,
        Replace => s,
        Add => s.sum(d),
        Subtract if is_alpha => d,
        Subtract => d.less(s),
        Multiply => s.times(d.sum(da.rest())).sum(d.times(sa.rest())),
        Screen => s.sum(d.times(s.rest())),
        Darken => over.lesser(under),
        Lighten => over.greater(under),
        Overlay => {
            let (nearer, farther) = (d.lesser(da.less(d)), d.greater(da.less(d)));
            s.times(farther.less(nearer).rest()).sum(d.less(nearer.times(sa)))
        }
        Difference => {
            let shared = s.times(da).lesser(d.times(sa));
            s.less(shared).sum(if is_alpha { d } else { d.less(shared) })
        }
        HardLight => channel(Overlay, [d, da], [s, sa], is_alpha),
        Exclusion => s.less(s.times(d)).sum(if is_alpha { d } else { d.less(s.times(d)) }),
        Clear => L::of(0),
        DestinationOver => under,
        SourceIn => s.times(da),
        DestinationIn => d.times(sa),
        SourceOut => s.times(da.rest()),
        DestinationOut => d.times(sa.rest()),
        SourceAtop => s.times(da).sum(d.times(sa.rest())),
        DestinationAtop => d.times(sa).sum(s.times(da.rest())),
        Xor => s.times(da.rest()).sum(d.times(sa.rest())),
        _ => panic!("the model does not know {mode:?}"),
    }
}

fn fade(goal: Rgba, amount: u8, old: Rgba, format: PixelFormat) -> Rgba {
    let goal = if format == PixelFormat::Gray8 { unpack(format, pack(format, goal)) } else { goal };
    each(|c| {
        let (bits, goal) = if c == 3 { (8, 255) } else { (depths(format)[0], goal[c]) };
        let (from, to) = (old[c] >> (8 - bits), goal >> (8 - bits));
        let step = times(from.abs_diff(to), amount).max(1);
        let field = if to > from { from + step } else { from.saturating_sub(step).max(to) };
        let top = u32::from(field) << (8 - bits);
        if field == to { goal } else { (top | top >> bits) as u8 }
    })
}
