//! Which kernel a draw gets. Each function is a list to read from the top: the first line that
//! fits wins, and the last fits everything. A line for a class of mixes, or for a shortcut past
//! the compositor, changes only the speed.

use super::blitter::{Blitter, Stage};
use super::compositor::{
    Bytes, Class, Composite, ConstantAlpha, Flags, Float, General, GeneralFloat, Interleaved,
    Planar, Signature, Specialization, Stored,
};
use super::copy::{Copying, clip_and_copy};
use super::fill::{Filling, Stencil};
use super::kernel::{KernelFn, Params};
use super::lookup::{Entries, LookUp, LookUpPairs};
use super::rows::Job;
use super::table::{Table, build_table, is_opaque_palette};
use super::transpose::Transposing;
use crate::color::Modes;
use crate::paint::Source;
use crate::{Blend, Color, PaletteRef, PixelFormat, Remap};

/// A paint below the typed shell. An index is the alpha of a colour that replaces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush {
    pub(crate) color: Color,
    pub(crate) blend: Blend,
}

/// A kernel for pixels of `$size` bytes, which is its first parameter.
macro_rules! sized {
    ($size:expr, $kernel:ident $(, $parameter:literal)*) => {
        KernelFn::of_size::<
            $kernel<1 $(, $parameter)*>,
            $kernel<2 $(, $parameter)*>,
            $kernel<3 $(, $parameter)*>,
            $kernel<4 $(, $parameter)*>,
        >($size)
    };
}

/// For fewer pixels, looking each up in the palette is quicker than making a table of it.
const WORTH_A_TABLE: u64 = 320;

impl<'a> Blitter<'a> {
    /// For a paint. Its jobs have no source.
    #[inline(always)]
    pub(crate) fn solid(Brush { color, blend }: Brush, to: PixelFormat) -> Self {
        let Brush { color, blend } = match blend {
            Blend::Clear => Brush { color: Color::TRANSPARENT, blend: Blend::Replace },
            _ => Brush { color, blend },
        };
        if !blend.replaces(color.a) {
            return tinting(to, color, blend, Flags::NONE).into();
        }
        let params = Params { color: to.encode(color), ..Params::new(to, to) };
        Stage { kernel: sized!(to.bytes(), Filling), params }.into()
    }

    /// For a paint whose jobs have coverage.
    #[inline(always)]
    pub(crate) fn covered(Brush { color, blend }: Brush, to: PixelFormat) -> Self {
        if to == PixelFormat::Indexed8 {
            let params = Params { color: color.a.into(), ..Params::new(to, to) };
            return Stage { kernel: KernelFn::of::<Stencil>(), params }.into();
        }
        tinting(to, color, blend, Flags::COVERAGE).into()
    }

    /// For about `count` of a sprite's pixels, as they are stored.
    #[inline(never)]
    pub(crate) fn new(
        source: &Source<'a>,
        to: PixelFormat,
        count: u64,
        table: &'a mut Table,
    ) -> Self {
        match () {
            () if source.is_copy_to(to) => Self::of_copy(source),
            () if source.is_indexed() => Self::of_indices(source, to, count, table),
            () if source.effects.is_some() => {
                Self::from(finishing(source.pixels.format(), source, source.key, to))
                    .through(source.mask())
            }
            () => Self::of_mix(source, to),
        }
    }

    /// For a sprite of colours with no effects, in one stage.
    #[inline(always)]
    pub(crate) fn of_mix(source: &Source<'_>, to: PixelFormat) -> Self {
        let (from, key) = (source.pixels.format(), source.stored_key());
        compositing([from, to], source.tint, source.blend, key, dithering(source, to)).into()
    }

    /// Resolves and paints at once, for a sprite that [is a copy](Source::is_copy_to) and the job
    /// that `clip` gives.
    #[inline(always)]
    pub(crate) fn copy<'j>(source: &Source<'_>, clip: impl FnOnce() -> Option<Job<'j>>) {
        #[inline(never)]
        fn apart<'j>(source: &Source<'_>, clip: impl FnOnce() -> Option<Job<'j>>) {
            if let Some(job) = &mut clip() {
                Blitter::of_copy(source).paint_once(job);
            }
        }
        if let Some(clip) = clip_and_copy(source.pixels.format(), source.key, clip) {
            apart(source, clip);
        }
    }

    #[inline(always)]
    fn of_copy(source: &Source<'_>) -> Self {
        let format = source.pixels.format();
        let params = Params { key: source.stored_key(), ..Params::new(format, format) };
        Self::copying(Stage { kernel: copying(format, source.key.is_some(), false), params })
    }

    /// For colours that were worked out from a sprite, and still need the rest of its look.
    pub(crate) fn of_colors(from: PixelFormat, source: &Source<'a>, to: PixelFormat) -> Self {
        Self::from(finishing(from, source, None, to)).through(source.mask())
    }

    /// For converting, as [`Blend::Replace`] does.
    pub(crate) fn converting(from: PixelFormat, tint: Color, to: PixelFormat) -> Self {
        compositing_apart([from, to], tint, Blend::Replace, None, Flags::NONE).into()
    }

    /// The same for colours that were worked out, which 16 bits dither.
    pub(crate) fn narrowing(from: PixelFormat, to: PixelFormat) -> Self {
        let dither = Flags::DITHER.when(to.bytes() == 2);
        compositing_apart([from, to], Color::WHITE, Blend::Replace, None, dither).into()
    }

    #[inline(never)]
    fn of_indices(source: &Source<'a>, to: PixelFormat, count: u64, table: &'a mut Table) -> Self {
        let Source { key, remap, blend, translucency, .. } = *source;
        let asked = source.asks();
        let Some(palette) = source.palette else {
            let stage = looking_up(&remap.unwrap_or(&Remap::IDENTITY).0, to, key);
            if translucency.is_none() && asked == Flags::NONE {
                return stage.into();
            }
            let signature = Signature { flags: asked, ..Signature::of_look_up(to, true) };
            let params = Params { signature, translucency, ..stage.params };
            return Self::from(Stage { kernel: KernelFn::of::<LookUpPairs>(), params })
                .through(source.mask());
        };
        let (from, dithering) = (palette.format, dithering(source, to));
        let has_plain_entries = remap.is_none() && source.key_color.is_none();
        if count < WORTH_A_TABLE && from.bytes() == 4 && from.has_alpha() && has_plain_entries {
            let params =
                Params { key, table: palette.bytes, ..Params::new(PixelFormat::Indexed8, from) };
            let first = Stage { kernel: KernelFn::of::<Entries>(), params };
            return Self::two_stages(first, finishing(from, source, None, to))
                .through(source.mask());
        }
        if asked == Flags::NONE && dithering == Flags::NONE && only_stores(source, palette) {
            let skipped = key.filter(|_| blend.facts().clear_keeps_target);
            return looking_up(build_table(source, palette, to, table), to, skipped).into();
        }
        // A table of tinted, premultiplied entries would lose the faint colours of a straight target.
        if asked != Flags::NONE || to.is_straight() {
            let between = if from.is_straight() { PixelFormat::Rgba8888 } else { to.working() };
            let first = looking_up(
                build_table(&source.untouched(), palette, between, table),
                between,
                None,
            );
            return Self::two_stages(first, finishing(between, source, None, to))
                .through(source.mask());
        }
        let between = to.working();
        let first = looking_up(build_table(source, palette, between, table), between, None);
        Self::two_stages(
            first,
            compositing_apart([between, to], Color::WHITE, blend, None, dithering),
        )
    }
}

impl Blend {
    /// Whether a source of at most this alpha changes nothing.
    #[inline(always)]
    fn leaves_target(self, alpha: u8) -> bool {
        (alpha == 0 && self.facts().clear_keeps_target) || self == Self::Destination
    }

    /// Whether a source of this alpha is the result.
    #[inline(always)]
    fn replaces(self, alpha: u8) -> bool {
        self.facts().ignores_target || (alpha == 255 && self.facts().opaque_replaces)
    }
}

impl Source<'_> {
    /// The key as it is. Copying it whole would wait for the two stores that have just made it.
    #[inline(always)]
    fn stored_key(&self) -> Option<u32> {
        self.key.map(|key| key & self.pixels.format().used_bits())
    }

    #[inline(always)]
    pub(crate) fn is_indexed(&self) -> bool {
        self.pixels.format() == PixelFormat::Indexed8
    }

    /// The steps that its effects add to a mix.
    #[inline]
    fn asks(&self) -> Flags {
        self.effects.as_ref().map_or(Flags::NONE, |effects| {
            Flags::COVERAGE.when(effects.is_covered || effects.mask.is_some())
                | Flags::FLASH.when(effects.flash.a > 0)
        })
    }

    /// Whether it surely leaves nothing of what lies below it.
    pub(crate) fn is_opaque(&self) -> bool {
        let has_alpha = self.pixels.format().has_alpha();
        self.palette.map_or(!has_alpha, |palette| is_opaque_palette(palette, None))
            && self.blend.replaces(self.tint.a)
            && self.key.is_none()
            && self.effects.is_none()
    }

    /// Whether painting on this format only copies the pixels that differ from the key.
    #[inline(always)]
    pub(crate) fn is_copy_to(&self, to: PixelFormat) -> bool {
        self.pixels.format() == to
            && self.tint == Color::WHITE
            && self.blend.replaces(if to.has_alpha() { 0 } else { 255 })
            && (self.key.is_none() || self.blend.facts().clear_keeps_target)
            && self.remap.is_none()
            && self.translucency.is_none()
            && self.effects.is_none()
    }
}

/// Whether each entry of the palette, but perhaps the key's, is stored whatever lies below it.
fn only_stores(source: &Source<'_>, palette: PaletteRef<'_>) -> bool {
    let (facts, key) = (source.blend.facts(), source.key.filter(|_| source.remap.is_none()));
    facts.ignores_target
        || (source.blend.replaces(source.tint.a)
            && facts.clear_keeps_target
            && source.key_color.is_none()
            && is_opaque_palette(palette, key))
}

#[inline(always)]
fn dithering(source: &Source<'_>, to: PixelFormat) -> Flags {
    Flags::DITHER.when(source.dithered && to.bytes() == 2)
}

#[inline(always)]
pub(crate) fn copying(format: PixelFormat, is_keyed: bool, is_mirrored: bool) -> KernelFn {
    match (is_keyed, is_mirrored) {
        (true, false) => sized!(format.bytes(), Copying, true, false),
        (false, false) => sized!(format.bytes(), Copying, false, false),
        (true, true) => sized!(format.bytes(), Copying, true, true),
        (false, true) => sized!(format.bytes(), Copying, false, true),
    }
}

pub(crate) fn transposing(format: PixelFormat) -> Stage<'static> {
    Stage { kernel: sized!(format.bytes(), Transposing), params: Params::new(format, format) }
}

#[inline(always)]
pub(super) fn looking_up(table: &[u8], to: PixelFormat, key: Option<u32>) -> Stage<'_> {
    let signature = Signature::of_look_up(to, key.is_some());
    let params = Params { signature, key, table, ..Params::new(PixelFormat::Indexed8, to) };
    Stage { kernel: sized!(to.bytes(), LookUp), params }
}

/// The first of some lines that holds for the steps, or else what follows them. A line gives how
/// source and target are stored, the modes, the flags that are taken, those that may be, the layout,
/// and whether it is in floats.
macro_rules! first_class {
    ($signature:ident; $($from:ident $to:ident $blend:ident [$($always:ident)*] [$($maybe:ident)*] $layout:ident $($precision:ident)?;)* => $otherwise:expr) => {
        'found: {
            $({
                #[derive(Clone, Copy)]
                struct Line;
                impl Specialization for Line {
                    type Arrangement = $layout;
                    type Precision = first_class!(@ precision $($precision)?);
                    const CLASS: Class = Class {
                        from: first_class!(@ Stored $from),
                        to: first_class!(@ Stored $to),
                        modes: first_class!(@ modes $blend),
                        always: Flags::all(&[$(Flags::$always),*]),
                        maybe: Flags::all(&[$(Flags::$maybe),*]),
                    };
                }
                if Line::CLASS.holds($signature) {
                    break 'found KernelFn::of::<Composite<Line>>();
                }
            })*
            $otherwise
        }
    };
    (@ precision) => { Bytes };
    (@ precision Float) => { Float };
    (@ modes Any) => { Modes::PREMULTIPLIED };
    (@ modes Common) => { Modes::COMMON };
    (@ modes $mode:ident) => { Modes::of(&[Blend::$mode]) };
    (@ $kind:ident $case:ident) => { Some($kind::$case) };
}

/// The class that each of the rarer modes has, at 32 bits, for a source that is stored so.
macro_rules! own_class {
    ($signature:ident, $from:ident $always:tt $maybe:tt => $otherwise:expr) => {
        own_class!($signature, $from $always $maybe => $otherwise, Subtract Multiply Screen Darken Lighten Overlay Difference DestinationOver
            SourceIn DestinationIn SourceOut DestinationOut SourceAtop DestinationAtop Xor)
    };
    ($signature:ident, $from:ident $always:tt $maybe:tt => $otherwise:expr, $($mode:ident)*) => {
        first_class! { $signature; $($from Bits32 $mode $always $maybe Interleaved;)* => $otherwise }
    };
}

/// Blends one colour.
#[inline(always)]
fn tinting(to: PixelFormat, color: Color, blend: Blend, asked: Flags) -> Stage<'static> {
    let signature = Signature::solid(to, color, blend, asked);
    let kernel = match () {
        () if blend.leaves_target(color.a) => KernelFn::NOTHING,
        () => first_class! { signature;
            Solid Bits32 Over [FADE] [] Interleaved;
            Solid Bits32 Over [COVERAGE] [FADE] Interleaved;
            Solid Bits16 Over [FADE] [TO_WORDS] Planar;
            Solid Bits16 Over [COVERAGE] [FADE TO_WORDS] Planar;
            Solid Bits32 Add [] [FADE COVERAGE] Interleaved;
            Solid Bits16 Add [] [FADE COVERAGE TO_WORDS] Planar;
            Solid Bits24 Over [] [FADE COVERAGE] Interleaved;
            Solid Bits8 Over [] [FADE COVERAGE] Planar;
            Solid Bits32 Common [] [FADE COVERAGE] Interleaved;
            Solid Bits24 Common [] [FADE] Interleaved;
            Solid Bits8 Common [] [FADE] Planar;
            => rare_tinter(signature)
        },
    };
    let (color, second) =
        (recipe_color(color, signature, to), u32::from_le_bytes(to.in_order(color.into())));
    Stage { kernel, params: Params { signature, color, second, ..Params::new(to, to) } }
}

/// Converts, keys, tints, dithers and blends a source.
#[inline(always)]
fn compositing(
    [from, to]: [PixelFormat; 2],
    tint: Color,
    blend: Blend,
    key: Option<u32>,
    asked: Flags,
) -> Stage<'static> {
    let signature = Signature::new([from, to], tint, blend, asked | Flags::KEY.when(key.is_some()));
    let mut color =
        if signature.flags.has(Flags::TINT) { recipe_color(tint, signature, to) } else { u32::MAX };
    let kernel = match () {
        () if blend == Blend::Clear && !asked.has(Flags::COVERAGE) => {
            color = to.padding();
            sized!(to.bytes(), Filling)
        }
        () if blend.leaves_target(tint.a) => KernelFn::NOTHING,
        () if from == to
            && to.bytes() == 2
            && signature.blend == Blend::Over
            && !signature.flags.has(Flags::KEY | Flags::ALPHA | Flags::COVERAGE | Flags::FLASH) =>
        {
            KernelFn::of::<ConstantAlpha>()
        }
        () => compositor(signature),
    };
    Stage { kernel, params: Params { signature, key, color, ..Params::new(from, to) } }
}

/// Gives colours all of a sprite's look but its mask, which the blitter holds.
#[inline(never)]
fn finishing(
    from: PixelFormat,
    source: &Source<'_>,
    key: Option<u32>,
    to: PixelFormat,
) -> Stage<'static> {
    let mut stage = compositing_apart(
        [from, to],
        source.tint,
        source.blend,
        key,
        dithering(source, to) | source.asks(),
    );
    if let Some(effects) = &source.effects {
        stage.params.second = recipe_color(effects.flash, stage.params.signature, to);
    }
    stage
}

/// [`compositing`] out of line, for draws whose set-up is not all their cost.
#[inline(never)]
fn compositing_apart(
    formats: [PixelFormat; 2],
    tint: Color,
    blend: Blend,
    key: Option<u32>,
    asked: Flags,
) -> Stage<'static> {
    compositing(formats, tint, blend, key, asked)
}

#[inline(always)]
fn compositor(signature: Signature) -> KernelFn {
    first_class! { signature;
        Bits32 Bits32 Over [ALPHA] [] Interleaved;
        Bits32 Bits32 Over [ALPHA STRAIGHT] [SWAP] Interleaved;
        Bits32 Bits32 Over [ALPHA TINT FADE] [] Interleaved;
        Bits32 Bits32 Add [ALPHA] [] Interleaved;
        Bits32 Bits32 Add [] [] Interleaved;
        Bits32 Bits32 Over [TINT FADE] [] Interleaved;
        Bits32 Bits32 Over [KEY TINT] [FADE] Interleaved;
        Bits32 Bits32 Over [ALPHA SWAP] [] Interleaved;
        Bits32 Bits32 Over [ALPHA TINT] [SWAP FADE] Interleaved;
        Bits32 Bits32 Replace [] [SWAP TINT] Interleaved;
        Bits32 Bits32 Over [] [ALPHA STRAIGHT KEY SWAP TINT FADE] Interleaved;
        Bits32 Bits32 Add [] [ALPHA STRAIGHT SWAP TINT FADE] Interleaved;
        Bits32 Bits32 Replace [] [ALPHA STRAIGHT SWAP] Interleaved;

        Bits32 Bits32 Common [] [LOOKS] Interleaved;

        Bits32 Bits16 Over [ALPHA] [DITHER] Planar;
        Bits32 Bits16 Over [ALPHA STRAIGHT SWAP] [] Planar;
        Bits32 Bits16 Replace [] [SWAP DITHER] Planar;
        Bits32 Bits16 Over [ALPHA] [STRAIGHT SWAP TO_WORDS] Planar;
        Bits32 Bits16 Replace [] [ALPHA STRAIGHT SWAP TINT DITHER TO_WORDS] Planar;
        Bits32 Bits16 Add [] [ALPHA STRAIGHT SWAP TO_WORDS] Planar;
        Bits32 Bits16 Over [ALPHA] [SWAP TINT FADE DITHER TO_WORDS] Planar;
        Bits32 Bits16 Common [] [LOOKS COVERAGE] Planar;

        Bits16 Bits32 Replace [] [] Planar;
        Bits16 Bits32 Replace [] [SWAP TINT FROM_WORDS] Planar;
        Bits16 Bits32 Over [KEY] [SWAP FROM_WORDS] Planar;
        Bits16 Bits32 Common [] [LOOKS] Planar;
        Bits16 Bits16 Over [KEY TINT] [FADE] Planar;
        Bits16 Bits16 Add [] [FROM_WORDS TO_WORDS] Planar;
        Bits16 Bits16 Common [] [LOOKS] Planar;

        Bits24 Bits32 Replace [] [SWAP TINT] Interleaved;
        Bits24 Bits32 Common [] [LOOKS] Interleaved;
        Bits32 Bits24 Replace [] [ALPHA STRAIGHT SWAP] Interleaved;
        Bits32 Bits24 Common [] [ALPHA STRAIGHT KEY SWAP TINT FADE] Interleaved;
        Bits24 Bits24 Common [] [KEY TINT FADE] Interleaved;
        Bits16 Bits24 Replace [] [SWAP FROM_WORDS] Planar;

        Bits8 Bits32 Over [ALPHA] [SWAP TINT FADE] Interleaved;
        Bits8 Bits32 Replace [] [ALPHA SWAP TINT FADE] Interleaved;
        Bits32 Bits8 Replace [] [ALPHA STRAIGHT SWAP] Planar;
        Bits32 Bits8 Replace [TO_RARE] [ALPHA STRAIGHT SWAP] Planar;
        Bits32 Bits8 Common [] [ALPHA STRAIGHT SWAP] Planar;
        Bits8 Bits8 Common [] [ALPHA KEY TINT FADE] Planar;
        => rare_compositor(signature)
    }
}

// These two are out of line, since the common lists are inlined wherever a draw starts.

#[inline(never)]
fn rare_tinter(signature: Signature) -> KernelFn {
    if signature.are_float() {
        return float_compositor(signature);
    }
    own_class!(signature, Solid [] [FADE] => first_class! { signature;
        Solid Bits32 Any [] [FADE COVERAGE] Interleaved;
        Solid Bits32 Fade [FADE] [] Interleaved;
        Solid Bits16 Fade [FADE] [TO_WORDS] Planar;
        => KernelFn::of::<Composite<General>>()
    })
}

#[inline(never)]
fn rare_compositor(signature: Signature) -> KernelFn {
    if signature.are_float() {
        return float_compositor(signature);
    }
    own_class!(signature, Bits32 [] [ALPHA] => first_class! { signature;
        Bits32 Bits32 Over [COVERAGE] [ALPHA] Interleaved;
        Bits32 Bits32 Replace [COVERAGE] [ALPHA] Interleaved;
        Bits32 Bits32 Add [COVERAGE] [ALPHA] Interleaved;
        Bits32 Bits32 Multiply [COVERAGE] [ALPHA] Interleaved;
        Bits32 Bits32 Screen [COVERAGE] [ALPHA] Interleaved;
        Bits32 Bits32 DestinationOut [COVERAGE] [ALPHA] Interleaved;
        Bits32 Bits32 Any [COVERAGE] [ALPHA] Interleaved;
        Bits32 Bits32 Any [] [LOOKS COVERAGE FLASH] Interleaved;
        Bits8 Bits32 Replace [FROM_RARE] [SWAP] Interleaved;
        Bits16 Bits32 Over [FROM_RARE ALPHA STRAIGHT] [FROM_555 SWAP TINT] Planar;
        Bits16 Bits16 Over [FROM_RARE ALPHA STRAIGHT] [FROM_555 SWAP TO_WORDS] Planar;
        => KernelFn::of::<Composite<General>>()
    })
}

fn float_compositor(signature: Signature) -> KernelFn {
    first_class! { signature;
        Solid Bits32 Over [TO_STRAIGHT] [FADE COVERAGE] Interleaved Float;
        Bits32 Bits32 Over [TO_STRAIGHT ALPHA] [STRAIGHT SWAP] Interleaved Float;
        Bits32 Bits32 Common [TO_STRAIGHT] [LOOKS COVERAGE] Interleaved Float;
        => KernelFn::of::<Composite<GeneralFloat>>()
    }
}

/// A colour as a params holds it.
#[inline(always)]
fn recipe_color(color: Color, signature: Signature, to: PixelFormat) -> u32 {
    u32::from_le_bytes(if signature.are_float() {
        to.in_order(color.into())
    } else {
        to.working_color(color).0
    })
}
