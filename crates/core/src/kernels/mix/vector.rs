//! A [`Recipe`] on vectors.
//!
//! One loop does every recipe, and skips the steps that it does not need by branches that never
//! vary. A fast path is that same loop, compiled again with its steps as constants.

use fearless_simd::prelude::*;

use super::words::{self, Planes, Words};
use super::{Recipe, one_by_one};
use crate::Blend;
use crate::kernels::lanes::Lanes;
use crate::kernels::level::Supported;
use crate::kernels::{Block, Rows};
use crate::pixel::{Alpha, Channels, Premultiplied};

/// How the source meets the target.
#[derive(Clone, Copy, PartialEq)]
enum Meet {
    Store,
    /// Every pixel is opaque or transparent, so source-over needs no arithmetic.
    Stencil,
    Over,
    Add,
}

/// The steps that a recipe takes.
#[derive(Clone, Copy, PartialEq)]
struct Steps {
    from: Channels,
    to: Channels,
    source_has_alpha: bool,
    premultiplies: bool,
    swaps_red_and_blue: bool,
    keyed: bool,
    tinted: bool,
    meet: Meet,
    target_has_alpha: bool,
    unpremultiplies: bool,
}

impl Steps {
    const CONVERT: Self = Self {
        from: Channels::FourBytes,
        to: Channels::FourBytes,
        source_has_alpha: false,
        premultiplies: false,
        swaps_red_and_blue: false,
        keyed: false,
        tinted: false,
        meet: Meet::Store,
        target_has_alpha: false,
        unpremultiplies: false,
    };
    const WIDEN: Self = Self { from: Channels::Bits565, ..Self::CONVERT };
    const WIDEN_555: Self = Self { from: Channels::Bits555, ..Self::CONVERT };
    const OVER_32: Self = Self { to: Channels::FourBytes, ..Self::OVER_16 };
    const RGBA_OVER_32: Self = Self { to: Channels::FourBytes, ..Self::RGBA_OVER_16 };
    const OVER_16: Self = Self { source_has_alpha: true, meet: Meet::Over, ..Self::NARROW };
    const RGBA_OVER_16: Self =
        Self { premultiplies: true, swaps_red_and_blue: true, ..Self::OVER_16 };
    const NARROW: Self = Self { to: Channels::Bits565, ..Self::CONVERT };
    const FADE_32: Self = Self { tinted: true, meet: Meet::Over, ..Self::CONVERT };

    #[inline]
    fn of(recipe: &Recipe) -> Self {
        let (from, to) = (recipe.from.encoding(), recipe.to.encoding());
        let opaque = !recipe.from.has_alpha() && recipe.tint.is_none_or(|tint| tint.alpha() == 255);
        Self {
            from: from.channels,
            to: to.channels,
            source_has_alpha: recipe.from.has_alpha(),
            premultiplies: from.alpha == Alpha::Straight && !recipe.stays_straight(),
            swaps_red_and_blue: from.blue_first != to.blue_first,
            keyed: recipe.key.is_some(),
            tinted: recipe.tint.is_some(),
            meet: match recipe.blend {
                Blend::Replace => Meet::Store,
                Blend::Over if opaque && recipe.key.is_none() => Meet::Store,
                Blend::Over if opaque => Meet::Stencil,
                Blend::Over => Meet::Over,
                Blend::Add => Meet::Add,
            },
            target_has_alpha: recipe.to.has_alpha(),
            unpremultiplies: to.alpha == Alpha::Straight && !recipe.stays_straight(),
        }
    }
}

pub(super) fn mix(level: Supported, recipe: &Recipe, source: &Rows<'_>, target: &mut Block<'_>) {
    macro_rules! run {
        ($from:literal, $to:literal, $steps:expr) => {
            dispatch!(
                level,
                simd => Mixer::new(simd, recipe, $steps).rows::<$from, $to>(source, target),
                else one_by_one(recipe, source, target)
            )
        };
    }
    match (Steps::of(recipe), recipe.from.bytes(), recipe.to.bytes()) {
        (Steps::OVER_32, ..) => run!(4, 4, Steps::OVER_32),
        (Steps::RGBA_OVER_32, ..) => run!(4, 4, Steps::RGBA_OVER_32),
        (Steps::RGBA_OVER_16, ..) => run!(4, 2, Steps::RGBA_OVER_16),
        (Steps::WIDEN_555, ..) => run!(2, 4, Steps::WIDEN_555),
        (Steps::OVER_16, ..) => run!(4, 2, Steps::OVER_16),
        (Steps::NARROW, ..) => run!(4, 2, Steps::NARROW),
        (Steps::FADE_32, ..) => run!(4, 4, Steps::FADE_32),
        (Steps::WIDEN, ..) => run!(2, 4, Steps::WIDEN),
        (steps, 1, 4) => run!(1, 4, steps),
        (steps, 2, 2) => run!(2, 2, steps),
        (steps, 2, 4) => run!(2, 4, steps),
        (steps, 3, 4) => run!(3, 4, steps),
        (steps, 4, 1) => run!(4, 1, steps),
        (steps, 4, 2) => run!(4, 2, steps),
        (steps, 4, 3) => run!(4, 3, steps),
        (steps, 4, 4) => run!(4, 4, steps),
        _ => one_by_one(recipe, source, target),
    }
}

/// A recipe's values, spread over vectors.
struct Mixer<S: Lanes> {
    simd: S,
    steps: Steps,
    used: Words<S>,
    key: Words<S>,
    /// In the target's order.
    tint: Planes<S>,
    padding: S::u16s,
}

impl<S: Lanes> Mixer<S> {
    #[inline(always)]
    fn new(simd: S, recipe: &Recipe, steps: Steps) -> Self {
        macro_rules! splat {
            ($($value:expr),*) => { [$(S::u16s::splat(simd, $value as u16)),*] };
        }
        let (used, key) = (recipe.from.used_bits(), recipe.key.unwrap_or(0));
        let tint =
            recipe.to.working().pack(recipe.tint.unwrap_or(Premultiplied::WHITE).0).to_le_bytes();
        Self {
            simd,
            steps,
            used: splat![used, used >> 16],
            key: splat![key, key >> 16],
            tint: splat![tint[0], tint[1], tint[2], tint[3]],
            padding: S::u16s::splat(simd, (recipe.to.padding() >> 24) as u16),
        }
    }

    #[inline(always)]
    fn rows<const FROM: usize, const TO: usize>(&self, source: &Rows<'_>, target: &mut Block<'_>) {
        target.zip_vectors(
            source,
            [FROM, TO],
            S::u16s::LEN,
            #[inline(always)]
            |from, to| self.vector::<FROM, TO>(from, to),
        );
    }

    #[inline(always)]
    fn vector<const FROM: usize, const TO: usize>(&self, from: &[u8], to: &mut [u8]) {
        let (simd, steps, any_order) = (self.simd, self.steps, FROM == 4 && TO == 4);
        let mut color = self.read::<FROM>(words::load::<S, FROM>(simd, from, any_order));
        if steps.meet == Meet::Store {
            return words::store::<S, TO>(simd, self.write::<TO>(color), to, any_order);
        }
        let old = words::load::<S, TO>(simd, to, any_order);
        let skipped = color[3].simd_eq(0);
        if steps.meet != Meet::Stencil {
            let mut below = words::unpack::<S, TO>(simd, steps.to, old);
            if TO == 4 && steps.unpremultiplies {
                below = self.premultiply(below);
            }
            if steps.meet == Meet::Over {
                below = self.scale(below, [color[3] ^ 255; 4]);
            }
            for (channel, below) in color.iter_mut().zip(below) {
                // The high bytes are zero, so adding bytes stops at 255 in one step.
                *channel = channel.to_bytes().saturating_add(below.to_bytes()).bitcast();
            }
        }
        let [low, high] = self.write::<TO>(color);
        let new = [skipped.select(old[0], low), skipped.select(old[1], high)];
        words::store::<S, TO>(simd, new, to, any_order);
    }

    /// Source pixels as keyed and tinted colours, in the target's order.
    #[inline(always)]
    fn read<const SIZE: usize>(&self, pixels: Words<S>) -> Planes<S> {
        let (simd, steps) = (self.simd, self.steps);
        let mut color = words::unpack::<S, SIZE>(simd, steps.from, pixels);
        if SIZE == 2 || SIZE == 3 || !steps.source_has_alpha {
            color[3] = S::u16s::splat(simd, 255);
        } else if SIZE == 4 && steps.premultiplies {
            color = self.premultiply(color);
        }
        if SIZE > 1 && steps.swaps_red_and_blue {
            color.swap(0, 2);
        }
        if steps.tinted {
            color = self.scale(color, self.tint);
        }
        if steps.keyed {
            let mut difference = pixels[0] & self.used[0] ^ self.key[0];
            if SIZE > 2 {
                difference |= pixels[1] & self.used[1] ^ self.key[1];
            }
            for channel in &mut color {
                *channel = difference.simd_eq(0).select(S::u16s::splat(simd, 0), *channel);
            }
        }
        color
    }

    #[inline(always)]
    fn write<const SIZE: usize>(&self, mut color: Planes<S>) -> Words<S> {
        if SIZE == 4 && !self.steps.target_has_alpha {
            color[3] = self.padding;
        } else if SIZE == 4 && self.steps.unpremultiplies && color[3].simd_eq(255).any_false() {
            let mut spilled = color;
            let [r, g, b, a] = &mut spilled;
            unpremultiply([r.as_mut_slice(), g.as_mut_slice(), b.as_mut_slice()], a.as_slice());
            color = spilled;
        }
        words::pack::<S, SIZE>(self.steps.to, color)
    }

    #[inline(always)]
    fn premultiply(&self, color: Planes<S>) -> Planes<S> {
        let [r, g, b, _] = self.scale(color, [color[3]; 4]);
        [r, g, b, color[3]]
    }

    #[inline(always)]
    fn scale(&self, mut color: Planes<S>, factors: Planes<S>) -> Planes<S> {
        for (channel, factor) in color.iter_mut().zip(factors) {
            *channel = self.simd.scale(*channel, factor);
        }
        color
    }
}

/// Division has no integer vector form, and only translucent pixels of straight targets need it.
#[inline(never)]
fn unpremultiply([reds, greens, blues]: [&mut [u16]; 3], alphas: &[u16]) {
    for (((r, g), b), &a) in reds.iter_mut().zip(greens).zip(blues).zip(alphas) {
        let color = Premultiplied([*r as u8, *g as u8, *b as u8, a as u8]).to_color();
        (*r, *g, *b) = (color.r.into(), color.g.into(), color.b.into());
    }
}
