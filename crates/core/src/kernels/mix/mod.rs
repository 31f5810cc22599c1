//! Converting, keying, tinting, dithering and blending colours, from any format to any other.
//!
//! [`Mixer`] takes pixels through their [`Steps`], in whichever [`Group`] suits the formats. It
//! skips steps by branches that never vary; a fast path is the same code with some of them fixed.

mod fade;
mod group;
mod halve;
mod packed;
mod planes;
mod single;
mod steps;

use core::marker::PhantomData;

pub(crate) use fade::Fade;
pub(crate) use halve::Halve;
pub(crate) use steps::{Class, Extras, Steps, Stored};

use self::group::Group;
use super::driver::{Gait, Order, Run};
use super::lanes::{Lanes, Share};
use super::{Job, Recipe, Routine};
use crate::pixel::Premultiplied;

/// How a vector holds its pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// Each in 32 bits. It needs no shuffling, but knows no 16-bit format and writes no 8-bit one.
    Packed,
    /// A vector for each channel.
    Planes,
}

/// A class of mixes that has code of its own.
pub(crate) trait Specialty {
    const CLASS: Class;
    const LAYOUT: Layout;
}

pub(crate) struct Mix<C>(PhantomData<C>);

impl<C: Specialty> Routine for Mix<C> {
    const LANE: usize = if matches!(C::LAYOUT, Layout::Packed) { 4 } else { 2 };
    const SCALAR: fn(&Recipe<'_>, &mut Job<'_>) = one_by_one;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, recipe: &Recipe<'_>, job: &mut Job<'_>) {
        let steps = C::CLASS.fix(recipe.steps);
        if const { matches!(C::LAYOUT, Layout::Packed) } {
            Mixer::<packed::Packed<S>>::new(simd, recipe, steps).run(C::CLASS.is_narrow(), job);
        } else {
            Mixer::<planes::Planes<S>>::new(simd, recipe, steps).run(C::CLASS.is_narrow(), job);
        }
    }
}

fn one_by_one(recipe: &Recipe<'_>, job: &mut Job<'_>) {
    let mixer = Mixer::<Premultiplied>::new((), recipe, recipe.steps);
    let gait = mixer.gait(false);
    job.for_each_run(gait, |run| {
        run.for_each_pixel(gait, |pixel| {
            if let Some(new) = mixer.work_out(&pixel) {
                Premultiplied::store((), mixer.steps.to, new, pixel.target, 1);
            }
        });
    });
}

/// A recipe's values, spread over a group.
struct Mixer<G: Group> {
    token: G::Token,
    steps: Steps,
    color: G,
    /// The bits of a source pixel that count, and the key.
    key: [G::Pixels; 2],
    /// The bits of a target pixel that count, and what the others become.
    written: [G::Pixels; 2],
    /// Alpha 255, if the target has none, and otherwise nothing.
    missing_alpha: G,
}

impl<G: Group> Mixer<G> {
    #[inline(always)]
    fn new(token: G::Token, recipe: &Recipe<'_>, steps: Steps) -> Self {
        let Recipe { from, to, .. } = *recipe;
        Self {
            token,
            steps,
            color: G::splat(token, recipe.color),
            key: [G::repeat(token, from.used_bits()), G::repeat(token, recipe.key.unwrap_or(0))],
            written: [G::repeat(token, to.used_bits()), G::repeat(token, to.padding())],
            missing_alpha: G::splat(token, if to.has_alpha() { 0 } else { 255 << 24 }),
        }
    }

    #[inline(always)]
    fn gait(&self, is_hot: bool) -> Gait {
        let Steps { from, to, extras, .. } = self.steps;
        let order = if extras.has(Extras::DITHER) { Order::Placed } else { Order::Any };
        Gait {
            sizes: [from as usize, extras.has(Extras::COVERAGE).into(), to as usize],
            order,
            is_hot,
        }
    }

    #[inline(always)]
    fn run(&self, is_hot: bool, job: &mut Job<'_>) {
        job.for_each_vector(
            self.gait(is_hot),
            G::LEN,
            #[inline(always)]
            |run| self.work_out(run),
            #[inline(always)]
            |pixels, run| G::store(self.token, self.steps.to, pixels, run.target, run.count),
        );
    }

    /// The target's new pixels, unless they stay as they are.
    #[inline(always)]
    fn work_out(&self, run: &Run<'_>) -> Option<G::Pixels> {
        let (Steps { to, blend, extras, .. }, token) = (self.steps, self.token);
        let (facts, [_, channels]) = (blend.facts(), self.steps.channels());
        let (mut color, opacity) = self.read(run)?;
        let mut is_opaque = opacity == Share::All && !extras.has(Extras::FADE);
        if extras.has(Extras::DITHER) && to == Stored::Bits16 {
            color = color.dithered(channels, run.at);
        }

        // Where a clear source leaves the target, weighing the source is weighing the result.
        let mut weight = None;
        if extras.has(Extras::COVERAGE) {
            let coverage = G::coverage(token, run.coverage, run.count);
            match coverage.opacity() {
                Share::None => return None,
                Share::All => {}
                Share::Some if facts.clear_keeps_target => {
                    (color, is_opaque) = (color.times_alpha(coverage), false);
                }
                Share::Some => weight = Some(coverage),
            }
        }
        if (facts.ignores_target || (is_opaque && facts.opaque_replaces)) && weight.is_none() {
            return Some(self.write(color));
        }

        let old = G::load(token, to, run.target, run.count);
        let mut new = color;
        if extras.has(Extras::ALPHA | Extras::FADE | Extras::COVERAGE)
            || !facts.opaque_replaces
            || !facts.clear_keeps_target
        {
            let mut below = G::unpack(token, channels, old);
            if extras.has(Extras::TO_STRAIGHT) && to == Stored::Bits32 {
                below = below.premultiplied();
            } else if facts.uses_target_alpha {
                below = below.plus(self.missing_alpha);
            }
            new = blend.apply(color, below);
            if let Some(weight) = weight {
                new = new.times_alpha(weight).plus(below.times_alpha(weight.inverted()));
                return Some(weight.where_clear(old, self.write(new)));
            }
        }
        let may_be_clear = extras.has(Extras::ALPHA | Extras::KEY | Extras::COVERAGE);
        let new = self.write(new);
        Some(if may_be_clear && facts.clear_keeps_target {
            color.where_clear(old, new)
        } else {
            new
        })
    }

    /// The source as keyed and tinted colours in the target's order, and how opaque it was before
    /// the tint. `None` if it leaves the target.
    #[inline(always)]
    fn read(&self, run: &Run<'_>) -> Option<(G, Share)> {
        let (Steps { from, blend, extras, .. }, [channels, _]) =
            (self.steps, self.steps.channels());
        if from == Stored::Solid {
            return Some((self.color, Share::All));
        }
        let pixels = G::load(self.token, from, run.source, run.count);
        let mut color = G::unpack(self.token, channels, pixels);
        if !extras.has(Extras::ALPHA) || matches!(from, Stored::Bits16 | Stored::Bits24) {
            color = color.opaque();
        }
        if extras.has(Extras::KEY) {
            color = color.keyed(from, pixels, self.key);
        }
        let is_straight = extras.has(Extras::STRAIGHT) && from == Stored::Bits32;
        let opacity = match extras.has(Extras::ALPHA | Extras::KEY) {
            true if is_straight || !blend.facts().ignores_target => color.opacity(),
            true => Share::Some,
            false => Share::All,
        };
        if opacity == Share::None && blend.facts().clear_keeps_target {
            return None;
        }
        if is_straight && opacity != Share::All {
            color = color.premultiplied();
        }
        if extras.has(Extras::SWAP) && from != Stored::Bits8 {
            color = color.swapped();
        }
        Some((if extras.has(Extras::TINT) { color.times(self.color) } else { color }, opacity))
    }

    #[inline(always)]
    fn write(&self, mut color: G) -> G::Pixels {
        let (Steps { to, extras, .. }, [_, channels]) = (self.steps, self.steps.channels());
        if to != Stored::Bits32 {
            return color.pack(channels);
        }
        if extras.has(Extras::TO_STRAIGHT) && color.opacity() != Share::All {
            color = color.unpremultiplied();
        }
        G::padded(color.pack(channels), self.written)
    }
}
