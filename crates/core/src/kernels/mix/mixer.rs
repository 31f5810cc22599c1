//! The way of a group of pixels from source to target.

use core::marker::PhantomData;

use super::group::Group;
use super::known::{Stores, Takes};
use super::{Extras, Specialty, Steps, Stored};
use crate::Blend;
use crate::kernels::driver::{Gait, Order, Run};
use crate::kernels::lanes::{Care, Lanes, Share};
use crate::kernels::{Job, Recipe};
use crate::pixel::{Among, Modes, Repertoire};

/// A recipe's values, spread over a group, for the class `C`.
pub(super) struct Mixer<G: Group, C> {
    token: G::Token,
    steps: Steps,
    color: G,
    second: G,
    /// The bits of a source pixel that count, and the key.
    key: [G::Pixels; 2],
    /// The bits of a target pixel that count, and what the others become.
    written: [G::Pixels; 2],
    /// For the source and the target: alpha 255 if it has none, and otherwise nothing.
    missing_alpha: [G; 2],
    class: PhantomData<C>,
}

impl<G: Group, C: Specialty> Mixer<G, C> {
    #[inline(always)]
    pub(super) fn new(token: G::Token, recipe: &Recipe<'_>) -> Self {
        let Recipe { from, to, .. } = *recipe;
        let steps = C::CLASS.fix(C::FIXED, recipe.steps);
        let may_be_translucent = Extras::ALPHA | Extras::KEY | Extras::FADE | Extras::COVERAGE;
        // An alpha that is always 255 is cheaper as padding.
        let written =
            match steps.blend.facts().opaque_replaces && !steps.extras.has(may_be_translucent) {
                true => [0x00ff_ffff, to.used_bits() & 0xff00_0000 | to.padding()],
                false => [to.used_bits(), to.padding()],
            };
        Self {
            token,
            steps,
            color: G::splat(token, recipe.color),
            second: G::splat(token, recipe.second),
            key: [G::repeat(token, from.used_bits()), G::repeat(token, recipe.key.unwrap_or(0))],
            written: [G::repeat(token, written[0]), G::repeat(token, written[1])],
            missing_alpha: [
                G::splat(token, u32::from(!recipe.steps.extras.has(Extras::ALPHA)) * (255 << 24)),
                G::splat(token, u32::from(!to.has_alpha()) * (255 << 24)),
            ],
            class: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn gait(&self) -> Gait {
        let Steps { from, to, extras, .. } = self.steps;
        let order = if extras.has(Extras::DITHER) { Order::Placed } else { Order::Any };
        Gait { sizes: [from as usize, extras.has(Extras::COVERAGE).into(), to as usize], order }
    }

    #[inline(always)]
    pub(super) fn in_vectors<S: Lanes>(&self, job: &mut Job<'_>) {
        if C::IS_NARROW && const { matches!(S::CARE, Care::Full) } {
            return job.for_each_vector(
                self.gait(),
                G::LEN,
                #[inline(always)]
                |run| self.work_out(run),
                #[inline(always)]
                |pixels, run| self.store(pixels, run),
            );
        }
        if C::IS_LEAN && job.target.width >= G::LEN {
            return job.for_each_whole_vector(
                (job.joined(self.gait()), self.gait(), G::LEN),
                #[inline(always)]
                |run| self.work_out(run),
                #[inline(always)]
                |pixels, run| self.store(pixels, run),
            );
        }
        // Wider levels send their short rows here.
        if C::IS_NARROW && (1..=G::LEN).contains(&job.target.width) {
            let size = [job.target.width, job.target.height];
            return job.for_each_row_of(
                size,
                self.gait(),
                #[inline(always)]
                |row| self.mix(row),
            );
        }
        self.piece_by_piece(job);
    }

    /// Slower at the ends of rows, but with only one copy of the steps.
    #[inline(always)]
    pub(super) fn piece_by_piece(&self, job: &mut Job<'_>) {
        job.for_each_piece(
            self.gait(),
            G::LEN,
            #[inline(always)]
            |run| self.mix(Run { may_skip: true, ..run }),
        );
    }

    #[inline(always)]
    fn mix(&self, run: Run<'_>) {
        if let Some(pixels) = self.work_out(&run) {
            self.store(pixels, run);
        }
    }

    /// The target's new pixels, unless they stay as they are.
    #[inline(always)]
    pub(super) fn work_out(&self, run: &Run<'_>) -> Option<G::Pixels> {
        let (blend, token, [_, channels]) = (self.steps.blend, self.token, self.steps.channels());
        let (mut color, straight, opacity) = self.read(run)?;
        let mut is_opaque = opacity == Share::All && !(takes!(self: FADE));
        if takes!(self: DITHER) && is_stored!(self.to: Bits16) {
            color = color.dithered(channels, run.at);
        }

        // Where a clear source leaves the target, weighing the source is weighing the result.
        let mut weight = None;
        if takes!(self: COVERAGE) {
            let share = if run.may_skip { share_of(run.coverage) } else { Share::Some };
            if share == Share::None {
                return None;
            } else if share == Share::Some {
                let coverage = G::coverage(token, run.coverage, run.count);
                if mode!(self: clear_keeps_target) {
                    (color, is_opaque) = (color.times_alpha(coverage), false);
                } else {
                    weight = Some(coverage);
                }
            }
        }

        // The target's old pixels stay where these colours are clear.
        let mut kept = None;
        if !(mode!(self: ignores_target) || (mode!(self: opaque_replaces) && is_opaque))
            || (takes!(self: COVERAGE) && weight.is_some())
        {
            let old = sized!(self.to, load(token, run.target, run.count));
            if mode!(self: clear_keeps_target) && takes!(self: ALPHA | KEY | COVERAGE) {
                kept = Some((color, old));
            }
            if takes!(self: ALPHA | FADE | COVERAGE)
                || !(mode!(self: opaque_replaces) && mode!(self: clear_keeps_target))
            {
                let mut below = match () {
                    () if takes!(self: TO_RARE) => G::unpack_rare(token, channels, old),
                    () => sized!(self.to, unpack(token, channels, old)),
                };
                if has_straight_target!(self) {
                    below = below.premultiplied();
                } else if mode!(self: uses_target_alpha) {
                    below = below.plus(self.missing_alpha[1]);
                }
                color = if Among::<C, { Modes::of(&[Blend::Fade]).bits() }>::ANY
                    && blend == Blend::Fade
                {
                    self.fade(color, below)
                } else {
                    blend.apply::<C, G>(color, below)
                };
                if !(mode!(self: clear_keeps_target))
                    && takes!(self: COVERAGE)
                    && let Some(weight) = weight
                {
                    color = color.times_alpha(weight).plus(below.outside(weight));
                    kept = Some((weight, old));
                }
            }
        }
        let mut new = self.write(color);
        // A copy of straight alpha stays exact where it is fully covered.
        if takes!(self: COVERAGE)
            && mode!(self: ignores_target)
            && has_straight_target!(self)
            && let Some(straight) = straight
        {
            let exact = straight.inverted().where_clear(new, self.pack(straight));
            new = if let Some(weight) = weight {
                weight.inverted().where_clear(exact, new)
            } else {
                exact
            };
        }
        if (takes!(self: COVERAGE)
            || (mode!(self: clear_keeps_target) && takes!(self: ALPHA | KEY)))
            && let Some((colors, old)) = kept
        {
            new = colors.where_clear(old, new);
        }
        Some(new)
    }

    /// [`Blend::Fade`], in the steps of the target's shortest channel.
    #[inline(always)]
    fn fade(&self, color: G, below: G) -> G {
        let [bits, ..] = self.steps.channels()[1].field_bits();
        let goal = if is_stored!(self.from: Solid) { self.second } else { color.unpremultiplied() };
        let straight = goal.without_alpha().plus(color.minus(color.without_alpha()));
        Blend::Fade
            .apply::<Fading, G>(straight.coarse(bits), below.coarse(bits))
            .refined(bits, goal)
    }

    /// The source as keyed and tinted colours in the target's order, the same before they were premultiplied if
    /// nothing else has changed them, and how opaque it was before the tint. `None` if it leaves the target.
    #[inline(always)]
    fn read(&self, run: &Run<'_>) -> Option<(G, Option<G>, Share)> {
        let (from, [channels, _]) = (self.steps.from, self.steps.channels());
        if is_stored!(self.from: Solid) {
            return Some((self.color, Some(self.second), Share::All));
        }
        // Testing pays where it may save a multiply, and so many pixels as 32 are seldom all alike.
        let saves = takes!(self: STRAIGHT | TINT) || mode!(self: multiplies);
        let matters = run.may_skip
            && saves
            && G::LEN < 32
            && (takes!(self: KEY) || is_whole(run.source[from as usize - 1]));
        let pixels = sized!(self.from, load(self.token, run.source, run.count));
        let mut color = match () {
            () if takes!(self: FROM_RARE) => G::unpack_rare(self.token, channels, pixels),
            () => sized!(self.from, unpack(self.token, channels, pixels)),
        };
        // Only some sizes of pixel have room for alpha.
        if !(takes!(self: ALPHA)
            && (is_stored!(self.from: Bits32)
                || is_stored!(self.from: Bits8)
                || takes!(self: FROM_RARE)))
        {
            color = color.opaque();
        } else if C::IS_LEAN {
            color = color.plus(self.missing_alpha[0]);
        }
        if takes!(self: KEY) {
            color = color.keyed(from, pixels, self.key);
        }
        let mut opacity = Share::All;
        if takes!(self: ALPHA | KEY) {
            opacity = if matters { color.opacity() } else { Share::Some };
            if mode!(self: clear_keeps_target) && opacity == Share::None {
                return None;
            }
        }
        let mut straight = None;
        if takes!(self: COVERAGE) && takes!(self: STRAIGHT) && !(takes!(self: TINT | FLASH)) {
            straight = Some(if takes!(self: SWAP) { color.swapped() } else { color });
        }
        if takes!(self: STRAIGHT)
            && (is_stored!(self.from: Bits32) || takes!(self: FROM_RARE))
            && opacity != Share::All
        {
            color = color.premultiplied();
        }
        if takes!(self: SWAP) {
            color = color.swapped();
        }
        if takes!(self: FLASH) {
            color = self.second.atop(color);
        }
        if takes!(self: TINT) {
            color = color.tinted(self.color);
        }
        Some((color, straight, opacity))
    }

    #[inline(always)]
    fn write(&self, mut color: G) -> G::Pixels {
        if has_straight_target!(self) && color.opacity() != Share::All {
            color = color.unpremultiplied();
        }
        self.pack(color)
    }

    #[inline(always)]
    fn pack(&self, color: G) -> G::Pixels {
        let [_, channels] = self.steps.channels();
        let pixels = if takes!(self: TO_RARE) {
            color.pack_rare(channels)
        } else {
            sized!(self.to, pack(color, channels))
        };
        if is_stored!(self.to: Bits32) { G::padded(pixels, self.written) } else { pixels }
    }

    #[inline(always)]
    fn store(&self, pixels: G::Pixels, run: Run<'_>) {
        sized!(self.to, store(self.token, pixels, run.target, run.count));
    }
}

struct Fading;

impl Repertoire for Fading {
    const MODES: Modes = Modes::of(&[Blend::Fade]);
}

/// Whether one pixel's alpha is 0 or 255. If not, a test of the whole vector would be wasted.
#[inline(always)]
fn is_whole(alpha: u8) -> bool {
    alpha.wrapping_add(1) < 2
}

/// How much some bytes of coverage cover. Plain integers tell sooner than a vector would.
#[inline]
fn share_of(coverage: &[u8]) -> Share {
    let (words, rest) = coverage.as_chunks::<4>();
    let rest = rest.iter().map(|&byte| [byte; 4]);
    let words = words.iter().copied().chain(rest).map(u32::from_le_bytes);
    match words.fold((0, !0), |(any, all), word| (any | word, all & word)) {
        (0, _) => Share::None,
        (_, u32::MAX) => Share::All,
        _ => Share::Some,
    }
}
