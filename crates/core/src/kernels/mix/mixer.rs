//! The way of a group of pixels from source to target.

use core::marker::PhantomData;

use super::group::Group;
use super::{Extras, Specialty, Steps, Stored};
use crate::Blend;
use crate::kernels::driver::{Gait, Order, Run};
use crate::kernels::lanes::{Care, Lanes, Share};
use crate::kernels::{Job, Recipe};
use crate::pixel::{Modes, Repertoire};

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

// The optimiser would fold these tests anyway. Being `const`, they spare it the code that the class
// never runs, which is most of the time that this crate takes to build.

/// Whether the mixer takes any of some extras.
macro_rules! takes {
    ($mixer:ident: $($extra:ident)|+) => {
        const { C::CLASS.may_take(Extras::all(&[$(Extras::$extra),+])) }
            && $mixer.steps.extras.has($(Extras::$extra)|+)
    };
}

/// Whether a side is stored so.
macro_rules! is_stored {
    ($mixer:ident.$side:ident: $stored:ident) => {
        const { Stored::$stored.is_allowed_by(C::CLASS.$side) }
        &&$mixer.steps.$side == Stored::$stored
    };
}

/// Calls the group's method for the size of one side's pixels.
macro_rules! sized {
    ($mixer:ident.$side:ident, $method:ident $arguments:tt) => {
        if is_stored!($mixer.$side: Bits32) {
            G::$method::<4> $arguments
        } else if is_stored!($mixer.$side: Bits16) {
            G::$method::<2> $arguments
        } else if is_stored!($mixer.$side: Bits24) {
            G::$method::<3> $arguments
        } else if is_stored!($mixer.$side: Bits8) {
            G::$method::<1> $arguments
        } else {
            unreachable!()
        }
    };
}

impl<G: Group, C: Specialty> Mixer<G, C> {
    #[inline(always)]
    pub(super) fn new(token: G::Token, recipe: &Recipe<'_>) -> Self {
        let Recipe { from, to, .. } = *recipe;
        let mut steps = C::CLASS.fix(const { C::CLASS.modes.only() }, recipe.steps);
        // Giving every source an alpha costs less than a branch.
        steps.extras = steps.extras
            | const { Extras::ALPHA.when(C::CLASS.is_lean() && C::CLASS.may_take(Extras::ALPHA)) };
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
        if const { C::CLASS.is_narrow() && matches!(S::CARE, Care::Full) } {
            return job.for_each_vector(
                self.gait(),
                G::LEN,
                #[inline(always)]
                |run| self.work_out(run),
                #[inline(always)]
                |pixels, run| self.store(pixels, run),
            );
        }
        if const { C::CLASS.is_lean() } && job.target.width >= G::LEN {
            return job.for_each_whole_vector(
                (job.joined(self.gait()), self.gait(), G::LEN),
                #[inline(always)]
                |run| self.work_out(run),
                #[inline(always)]
                |pixels, run| self.store(pixels, run),
            );
        }
        // Wider levels send their short rows here.
        if const { C::CLASS.is_narrow() } && (1..=G::LEN).contains(&job.target.width) {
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
        let (blend, token) = (self.steps.blend, self.token);
        let (facts, [_, channels]) = (blend.facts(), self.steps.channels());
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
                match facts.clear_keeps_target {
                    true => (color, is_opaque) = (color.times_alpha(coverage), false),
                    false => weight = Some(coverage),
                }
            }
        }

        // The target's old pixels stay where these colours are clear.
        let mut kept = None;
        if !(facts.ignores_target || (is_opaque && facts.opaque_replaces)) || weight.is_some() {
            let old = sized!(self.to, load(token, run.target, run.count));
            if facts.clear_keeps_target && takes!(self: ALPHA | KEY | COVERAGE) {
                kept = Some((color, old));
            }
            let is_all_or_nothing = facts.opaque_replaces && facts.clear_keeps_target;
            if takes!(self: ALPHA | FADE | COVERAGE) || !is_all_or_nothing {
                let mut below = match () {
                    () if takes!(self: TO_RARE) => G::unpack_rare(token, channels, old),
                    () => G::unpack(token, channels, old),
                };
                if const { C::CLASS.may_take(Extras::TO_STRAIGHT) } && self.has_straight_target() {
                    below = below.premultiplied();
                } else if facts.uses_target_alpha {
                    below = below.plus(self.missing_alpha[1]);
                }
                color = if const { C::CLASS.modes.has(Blend::Fade) } && blend == Blend::Fade {
                    self.fade(color, below)
                } else {
                    blend.apply::<C, G>(color, below)
                };
                if const { C::CLASS.modes.any_keeps_target(false) }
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
        if const { C::CLASS.modes.has(Blend::Replace) && C::CLASS.may_take(Extras::TO_STRAIGHT) }
            && takes!(self: COVERAGE)
            && facts.ignores_target
            && self.has_straight_target()
            && let Some(straight) = straight
        {
            let exact = straight.inverted().where_clear(new, self.pack(straight));
            new = if let Some(weight) = weight {
                weight.inverted().where_clear(exact, new)
            } else {
                exact
            };
        }
        Some(if let Some((colors, old)) = kept { colors.where_clear(old, new) } else { new })
    }

    /// [`Blend::Fade`], in the steps of the target's shortest channel.
    #[inline(always)]
    fn fade(&self, color: G, below: G) -> G {
        let [bits, ..] = self.steps.channels()[1].field_bits();
        let goal = if const { matches!(C::CLASS.from, Some(Stored::Solid)) }
            || is_stored!(self.from: Solid)
        {
            self.second
        } else {
            color.unpremultiplied()
        };
        let straight = goal.without_alpha().plus(color.minus(color.without_alpha()));
        Blend::Fade
            .apply::<Fading, G>(straight.coarse(bits), below.coarse(bits))
            .refined(bits, goal)
    }

    #[inline(always)]
    fn has_straight_target(&self) -> bool {
        takes!(self: TO_STRAIGHT) && (is_stored!(self.to: Bits32) || takes!(self: TO_RARE))
    }

    /// The source as keyed and tinted colours in the target's order, the same before they were premultiplied if
    /// nothing else has changed them, and how opaque it was before the tint. `None` if it leaves the target.
    #[inline(always)]
    fn read(&self, run: &Run<'_>) -> Option<(G, Option<G>, Share)> {
        let (Steps { from, blend, .. }, [channels, _]) = (self.steps, self.steps.channels());
        if const { matches!(C::CLASS.from, Some(Stored::Solid)) } || is_stored!(self.from: Solid) {
            return Some((self.color, Some(self.second), Share::All));
        }
        // Testing pays where it may save a multiply, and so many pixels as 32 are seldom all alike.
        let saves = takes!(self: STRAIGHT | TINT) || blend.facts().multiplies;
        let matters = run.may_skip
            && saves
            && G::LEN < 32
            && (takes!(self: KEY) || is_whole(run.source[from as usize - 1]));
        let pixels = sized!(self.from, load(self.token, run.source, run.count));
        let mut color = match () {
            () if takes!(self: FROM_RARE) => G::unpack_rare(self.token, channels, pixels),
            () => G::unpack(self.token, channels, pixels),
        };
        let has_room_for_alpha =
            matches!(from, Stored::Bits8 | Stored::Bits32) || takes!(self: FROM_RARE);
        if !(takes!(self: ALPHA) && has_room_for_alpha) {
            color = color.opaque();
        } else if const { C::CLASS.is_lean() } {
            color = color.plus(self.missing_alpha[0]);
        }
        if takes!(self: KEY) {
            color = color.keyed(from, pixels, self.key);
        }
        let mut opacity = Share::All;
        if takes!(self: ALPHA | KEY) {
            opacity = if matters { color.opacity() } else { Share::Some };
            if opacity == Share::None && blend.facts().clear_keeps_target {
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
        if const { C::CLASS.may_take(Extras::TO_STRAIGHT) }
            && self.has_straight_target()
            && color.opacity() != Share::All
        {
            color = color.unpremultiplied();
        }
        self.pack(color)
    }

    #[inline(always)]
    fn pack(&self, color: G) -> G::Pixels {
        let [_, channels] = self.steps.channels();
        let pixels =
            if takes!(self: TO_RARE) { color.pack_rare(channels) } else { color.pack(channels) };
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
