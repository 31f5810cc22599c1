//! The stages of a group of pixels: load, key, premultiply, flash, tint, blend, dither and store.

use core::marker::PhantomData;

use super::arithmetic::{Arithmetic, Widen};
use super::known::{Stores, Takes};
#[cfg(feature = "float-modes")]
use super::mix::Mix;
use super::signature::{Flags, Signature, Stored};
use super::{Precision, Specialization};
use crate::Blend;
use crate::color::{Among, Colors, Modes, Repertoire};
use crate::composite::driver::{RowLayout, RowOrder, Run};
use crate::composite::kernel::Params;
use crate::composite::rows::Job;
use crate::simd::Share;

/// The numbers that the class `C` blends a group in.
type Number<G, C> = <<C as Specialization>::Precision as Precision>::Of<G>;

/// A kernel's parameters, splatted over a group, for the class `C`.
pub(super) struct Compositor<G: Widen, C: Specialization> {
    token: G::Token,
    signature: Signature,
    color: Number<G, C>,
    second: Number<G, C>,
    /// The bits of a source pixel that count, and the key.
    key: [G::Pixels; 2],
    /// The bits of a target pixel that count, and what the others become.
    written: [G::Pixels; 2],
    /// Alpha 255 if the target has none, and otherwise nothing.
    missing_alpha: G,
    /// Alpha 255 if opaque pixels are exempt from dithering, and otherwise nothing.
    exempt_alpha: G,
    /// The byte of a 32-bit source pixel that holds each channel.
    order: G::Pixels,
    #[cfg(feature = "float-modes")]
    mix: Mix,
    class: PhantomData<C>,
}

impl<G: Widen, C: Specialization> Compositor<G, C> {
    #[inline(always)]
    pub(super) fn new(token: G::Token, params: &Params<'_>) -> Self {
        let (from, to) = (params.from, params.to);
        let signature = C::CLASS.fix(C::FIXED, &params.signature);
        let written = [to.used_bits(), to.padding()];
        let order = if signature.flags.has(Flags::SWAP) { 0x0300_0102 } else { 0x0302_0100 };
        Self {
            token,
            signature,
            color: Arithmetic::from_param(
                G::splat(token, params.color),
                signature.blend.facts().ignores_target,
            ),
            second: Arithmetic::from_param(G::splat(token, params.second), false),
            key: [G::repeat(token, from.used_bits()), G::repeat(token, params.key.unwrap_or(0))],
            written: [G::repeat(token, written[0]), G::repeat(token, written[1])],
            missing_alpha: G::splat(token, u32::from(!to.has_alpha()) * (255 << 24)),
            exempt_alpha: G::splat(
                token,
                u32::from(!signature.flags.has(Flags::DITHER)) * (255 << 24),
            ),
            order: G::repeat(
                token,
                (order + 0x0101_0101 * u32::from(signature.flags.has(Flags::FROM_RARE)))
                    & 0x0303_0303,
            ),
            #[cfg(feature = "float-modes")]
            mix: Mix { blend: signature.blend, is_blue_first: to.encoding().blue_first },
            class: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn row_layout(&self) -> RowLayout {
        let Signature { from, to, flags, .. } = self.signature;
        let order = if self.signature.may_dither() { RowOrder::Placed } else { RowOrder::Any };
        RowLayout { sizes: [from as usize, flags.has(Flags::COVERAGE).into(), to as usize], order }
    }

    #[inline(always)]
    pub(super) fn in_vectors(&self, job: &mut Job<'_>) {
        if C::IS_SHORT {
            return job.for_each_vector(
                self.row_layout(),
                G::LEN,
                #[inline(always)]
                |run| self.work_out(run),
                #[inline(always)]
                |pixels, run| self.store(pixels, run),
            );
        }
        self.piece_by_piece(job);
    }

    /// Slower at the ends of rows, but with only one copy of the stages.
    #[inline(always)]
    pub(super) fn piece_by_piece(&self, job: &mut Job<'_>) {
        job.for_each_piece(
            self.row_layout(),
            G::LEN,
            #[inline(always)]
            |run| {
                let run = Run { may_skip: true, ..run };
                if let Some(pixels) = self.work_out(&run) {
                    self.store(pixels, run);
                }
            },
        );
    }

    /// The target's new pixels, unless they stay as they are.
    #[inline(always)]
    pub(super) fn work_out(&self, run: &Run<'_>) -> Option<G::Pixels> {
        let (blend, token, [_, channels]) =
            (self.signature.blend, self.token, self.signature.channels());
        let (source, opacity) = self.load(run)?;
        // Opaque pixels are only converted.
        if (C::Precision::IS_FLOAT || C::IS_FUSED)
            && opacity == Share::All
            && mode!(self: opaque_replaces)
            && !(is_stored!(self.from: Solid) || takes!(self: TINT | FLASH | COVERAGE | DITHER))
        {
            return Some(self.pack(source));
        }
        if const { C::Precision::IS_FLOAT && C::IS_FUSED }
            && takes!(self: STRAIGHT)
            && blend == Blend::Over
            && !(takes!(self: TINT | FLASH | COVERAGE | TO_RARE))
        {
            let below = sized!(
                self.to,
                unpack(token, channels, sized!(self.to, load(token, run.target, run.count)))
            );
            if below.opacity() == Share::All
                && let Some(blended) = source.over_opaque(below)
            {
                return Some(self.pack(blended));
            }
        }
        let shaded = self.shade(source, opacity);
        let mut color = shaded;
        let mut is_opaque = opacity == Share::All && !(takes!(self: FADE));
        // Where a clear source leaves the target, weighing the source is weighing the result.
        let mut weight = None;
        if takes!(self: COVERAGE) {
            let share = if run.may_skip { share_of(run.coverage) } else { Share::Some };
            if share == Share::None {
                return None;
            } else if share == Share::Some {
                let coverage = G::coverage(token, run.coverage, run.count);
                if mode!(self: clear_keeps_target) {
                    (color, is_opaque) =
                        (color.times_alpha(Arithmetic::from_premultiplied(coverage)), false);
                } else {
                    weight = Some(coverage);
                }
            }
        }
        // The target's old pixels stay where the first colours are clear. If any pixel is blended,
        // those where the second are opaque are only stored.
        let (mut kept, mut stored) = (None, None);
        if !(mode!(self: ignores_target) || (mode!(self: opaque_replaces) && is_opaque))
            || (takes!(self: COVERAGE) && weight.is_some())
        {
            let old = sized!(self.to, load(token, run.target, run.count));
            let fades =
                Among::<C, { Modes::of(&[Blend::Fade]).bits() }>::ANY && blend == Blend::Fade;
            if mode!(self: clear_keeps_target) && takes!(self: ALPHA | KEY | COVERAGE) {
                kept = Some((if fades { color.alphas() } else { color }.to_presence(), old));
            }
            if takes!(self: ALPHA | FADE | COVERAGE)
                || !(mode!(self: opaque_replaces) && mode!(self: clear_keeps_target))
            {
                let below = self.unpack_target(old);
                // With no padding to spare, a clear source's dithered result is the old pixel anyway.
                if is_stored!(self.to: Bits16)
                    && !(takes!(self: TO_555 | TO_RARE))
                    && blend == Blend::Over
                {
                    kept = None;
                }
                if is_stored!(self.to: Bits16) && !fades {
                    stored = Some(match weight {
                        Some(weight) if mode!(self: ignores_target) => weight,
                        _ if mode!(self: opaque_replaces) => color.to_premultiplied(),
                        _ => G::splat(token, 0),
                    });
                }
                #[cfg(feature = "float-modes")]
                if mode!(self: mixes) {
                    color = color.recolored(self.mix, shaded, below);
                }
                color = match fades {
                    true => Arithmetic::from_premultiplied(
                        self.fade(color.to_premultiplied(), below.to_premultiplied()),
                    ),
                    false => blend.apply::<C, _>(color, below),
                };
                if !(mode!(self: clear_keeps_target))
                    && takes!(self: COVERAGE)
                    && let Some(weight) = weight
                {
                    kept = Some((weight, old));
                    let weight = Arithmetic::from_premultiplied(weight);
                    color = color.times_alpha(weight).plus(below.outside(weight));
                }
            }
        }
        let mut color =
            if has_straight_target!(self) { color.to_straight() } else { color.to_premultiplied() };
        if is_stored!(self.to: Bits16) && (takes!(self: DITHER) || stored.is_some()) {
            let mut exempt = stored.unwrap_or(G::splat(token, 0));
            // A branch here would have the optimiser narrow the lanes' mask and widen it again.
            if Takes::<C, { Flags::DITHER.bits() }>::MAYBE {
                exempt = exempt.min(self.exempt_alpha);
            }
            color = color.dithered(channels, run.at, exempt);
        }
        let mut new = self.pack(color);
        if (takes!(self: COVERAGE)
            || (mode!(self: clear_keeps_target) && takes!(self: ALPHA | KEY)))
            && let Some((colors, old)) = kept
        {
            new = colors.where_clear(old, new);
        }
        Some(new)
    }

    #[inline(always)]
    fn unpack_target(&self, pixels: G::Pixels) -> Number<G, C> {
        let [_, channels] = self.signature.channels();
        let below = match () {
            () if takes!(self: TO_RARE) => G::unpack_rare(self.token, channels, pixels),
            () => sized!(self.to, unpack(self.token, channels, pixels)),
        };
        if has_straight_target!(self) {
            Arithmetic::from_straight(below, false)
        } else if mode!(self: uses_target_alpha) {
            Arithmetic::from_premultiplied(below.plus(self.missing_alpha))
        } else {
            Arithmetic::from_premultiplied(below)
        }
    }

    /// [`Blend::Fade`], in the steps of the target's shortest channel.
    #[inline(always)]
    fn fade(&self, color: G, below: G) -> G {
        let [_, channels] = self.signature.channels();
        let [bits, ..] = channels.field_bits();
        let mut goal = if is_stored!(self.from: Solid) {
            self.second.to_premultiplied()
        } else {
            color.unpremultiplied()
        };
        // Steps towards a colour could cancel out in its grey, and never arrive.
        if takes!(self: TO_RARE) && is_stored!(self.to: Bits8) {
            goal = G::unpack_rare(self.token, channels, goal.pack_rare(channels));
        }
        let straight = goal.without_alpha().plus(color.minus(color.without_alpha()));
        Blend::Fade
            .apply::<Fading, G>(straight.coarse(bits), below.coarse(bits))
            .refined(bits, goal)
    }

    /// The source as keyed bytes in the target's order, and how opaque it is. `None` if it leaves the target.
    #[inline(always)]
    fn load(&self, run: &Run<'_>) -> Option<(G, Share)> {
        let (from, [channels, _]) = (self.signature.from, self.signature.channels());
        if is_stored!(self.from: Solid) {
            return Some((self.missing_alpha, Share::All));
        }
        // Testing pays where it may save a multiply, and so many pixels as 32 are seldom all alike.
        let saves = takes!(self: STRAIGHT | TINT) || mode!(self: multiplies);
        // Straight alpha is so much work that even a row's ends repay the test.
        let matters = saves
            && G::LEN < 32
            && (takes!(self: STRAIGHT)
                || (run.may_skip
                    && (takes!(self: KEY) || is_whole(run.source[from as usize - 1]))));
        let pixels = sized!(self.from, load(self.token, run.source, run.count));
        let reorders = const {
            G::REORDERS
                && Stores::<C, { Stored::Bits32 as u8 }>::FROM
                && Takes::<C, { Flags::FROM_RARE.bits() }>::MAYBE
        };
        let mut color = match () {
            () if reorders => G::reordered(pixels, self.order),
            () if takes!(self: FROM_RARE) => G::unpack_rare(self.token, channels, pixels),
            () => sized!(self.from, unpack(self.token, channels, pixels)),
        };
        // Only some sizes of pixel can hold alpha.
        if !(takes!(self: ALPHA)
            && (is_stored!(self.from: Bits32)
                || is_stored!(self.from: Bits8)
                || takes!(self: FROM_RARE)))
        {
            color = color.opaque();
        }
        if takes!(self: KEY) {
            color = color.keyed(from, pixels, self.key);
        }
        let mut opacity = Share::All;
        if takes!(self: ALPHA | KEY) {
            opacity = if matters { color.opacity() } else { Share::Some };
            // A premultiplied colour may glow without covering.
            if mode!(self: clear_keeps_target)
                && opacity == Share::None
                && (takes!(self: STRAIGHT) || color.is_clear())
            {
                return None;
            }
        }
        Some((if !reorders && takes!(self: SWAP) { color.swapped() } else { color }, opacity))
    }

    /// The source's colours premultiplied, flashed and tinted; or the solid colour.
    #[inline(always)]
    fn shade(&self, color: G, opacity: Share) -> Number<G, C> {
        if is_stored!(self.from: Solid) {
            return self.color;
        }
        let is_straight =
            takes!(self: STRAIGHT) && (is_stored!(self.from: Bits32) || takes!(self: FROM_RARE));
        let mut color: Number<G, C> = match is_straight && opacity != Share::All {
            true => Arithmetic::from_straight(
                color,
                mode!(self: ignores_target) && !(takes!(self: FLASH)),
            ),
            false => Arithmetic::from_premultiplied(color),
        };
        if takes!(self: FLASH) {
            color = self.second.atop(color);
        }
        if takes!(self: TINT) {
            color = color.times_tint(self.color);
        }
        color
    }

    #[inline(always)]
    fn pack(&self, color: G) -> G::Pixels {
        let [_, channels] = self.signature.channels();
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
