//! Which kernel a draw gets. Each function is a list to read from the top: the first line that
//! fits wins, and the last fits everything. A line for a class of mixes, or for a shortcut past
//! the mixer, changes only the speed.

use super::blitter::{Blitter, Stage};
use super::table::{self, Table};
use crate::kernels::mix::{
    Bytes, Class, Extras, Fade, Float, General, GeneralFloat, Mix, Packed, Planes, Specialty,
    Steps, Stored,
};
use crate::kernels::{
    Copying, Entries, Fill, Job, Kernel, LookUp, LookUpPairs, Recipe, Stencil, Transposing,
    clip_and_copy,
};
use crate::pixel::Modes;
use crate::sprite::Source;
use crate::{Blend, Color, PaletteRef, PixelFormat, Remap};

/// A paint below the typed shell. An index is the alpha of a colour that replaces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush {
    pub(crate) color: Color,
    pub(crate) blend: Blend,
}

/// A routine for pixels of `$size` bytes, which is its first parameter.
macro_rules! sized {
    ($size:expr, $routine:ident $(, $parameter:literal)*) => {
        Kernel::of_size::<
            $routine<1 $(, $parameter)*>,
            $routine<2 $(, $parameter)*>,
            $routine<3 $(, $parameter)*>,
            $routine<4 $(, $parameter)*>,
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
            return tinting(to, color, blend, Extras::NONE).into();
        }
        let recipe = Recipe { color: to.encode(color), ..Recipe::new(to, to) };
        Stage { kernel: sized!(to.bytes(), Fill), recipe }.into()
    }

    /// For a paint whose jobs have coverage.
    #[inline(always)]
    pub(crate) fn covered(Brush { color, blend }: Brush, to: PixelFormat) -> Self {
        if to == PixelFormat::Indexed8 {
            let recipe = Recipe { color: color.a.into(), ..Recipe::new(to, to) };
            return Stage { kernel: Kernel::of::<Stencil>(), recipe }.into();
        }
        tinting(to, color, blend, Extras::COVERAGE).into()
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
        mixing([from, to], source.tint, source.blend, key, dithering(source, to)).into()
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
        let recipe = Recipe { key: source.stored_key(), ..Recipe::new(format, format) };
        Self::copying(Stage { kernel: copying(format, source.key.is_some(), false), recipe })
    }

    /// For colours that were worked out from a sprite, and still need the rest of its look.
    pub(crate) fn of_colors(from: PixelFormat, source: &Source<'a>, to: PixelFormat) -> Self {
        Self::from(finishing(from, source, None, to)).through(source.mask())
    }

    /// For converting, as [`Blend::Replace`] does.
    pub(crate) fn converting(from: PixelFormat, tint: Color, to: PixelFormat) -> Self {
        mixing_apart([from, to], tint, Blend::Replace, None, Extras::NONE).into()
    }

    /// The same for colours that were worked out, which 16 bits dither.
    pub(crate) fn narrowing(from: PixelFormat, to: PixelFormat) -> Self {
        let dither = Extras::DITHER.when(to.bytes() == 2);
        mixing_apart([from, to], Color::WHITE, Blend::Replace, None, dither).into()
    }

    #[inline(never)]
    fn of_indices(source: &Source<'a>, to: PixelFormat, count: u64, table: &'a mut Table) -> Self {
        let Source { key, remap, blend, translucency, .. } = *source;
        let asked = source.asks();
        let Some(palette) = source.palette else {
            let stage = looking_up(&remap.unwrap_or(&Remap::IDENTITY).0, to, key);
            if translucency.is_none() && asked == Extras::NONE {
                return stage.into();
            }
            let steps = Steps { extras: asked, ..Steps::of_look_up(to, true) };
            let recipe = Recipe { steps, translucency, ..stage.recipe };
            return Self::from(Stage { kernel: Kernel::of::<LookUpPairs>(), recipe })
                .through(source.mask());
        };
        let (from, dithering) = (palette.format, dithering(source, to));
        let has_plain_entries = remap.is_none() && source.key_color.is_none();
        if count < WORTH_A_TABLE && from.bytes() == 4 && from.has_alpha() && has_plain_entries {
            let recipe =
                Recipe { key, table: palette.bytes, ..Recipe::new(PixelFormat::Indexed8, from) };
            let first = Stage { kernel: Kernel::of::<Entries>(), recipe };
            return Self::two_stages(first, finishing(from, source, None, to))
                .through(source.mask());
        }
        if asked == Extras::NONE && dithering == Extras::NONE && only_stores(source, palette) {
            let skipped = key.filter(|_| blend.facts().clear_keeps_target);
            return looking_up(table::build(source, palette, to, table), to, skipped).into();
        }
        // A table of tinted, premultiplied entries would lose the faint colours of a straight target.
        if asked != Extras::NONE || to.is_straight() {
            let between = if from.is_straight() { PixelFormat::Rgba8888 } else { to.working() };
            let first = looking_up(
                table::build(&source.untouched(), palette, between, table),
                between,
                None,
            );
            return Self::two_stages(first, finishing(between, source, None, to))
                .through(source.mask());
        }
        let between = to.working();
        let first = looking_up(table::build(source, palette, between, table), between, None);
        Self::two_stages(first, mixing_apart([between, to], Color::WHITE, blend, None, dithering))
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
    fn asks(&self) -> Extras {
        self.effects.as_ref().map_or(Extras::NONE, |effects| {
            Extras::COVERAGE.when(effects.is_covered || effects.mask.is_some())
                | Extras::FLASH.when(effects.flash.a > 0)
        })
    }

    /// Whether it surely leaves nothing of what lies below it.
    pub(crate) fn is_opaque(&self) -> bool {
        let has_alpha = self.pixels.format().has_alpha();
        self.palette.map_or(!has_alpha, |palette| table::is_opaque(palette, None))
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
            && table::is_opaque(palette, key))
}

#[inline(always)]
fn dithering(source: &Source<'_>, to: PixelFormat) -> Extras {
    Extras::DITHER.when(source.dithered && to.bytes() == 2)
}

#[inline(always)]
pub(super) fn copying(format: PixelFormat, is_keyed: bool, is_mirrored: bool) -> Kernel {
    match (is_keyed, is_mirrored) {
        (true, false) => sized!(format.bytes(), Copying, true, false),
        (false, false) => sized!(format.bytes(), Copying, false, false),
        (true, true) => sized!(format.bytes(), Copying, true, true),
        (false, true) => sized!(format.bytes(), Copying, false, true),
    }
}

pub(super) fn transposing(format: PixelFormat) -> Stage<'static> {
    Stage { kernel: sized!(format.bytes(), Transposing), recipe: Recipe::new(format, format) }
}

#[inline(always)]
pub(super) fn looking_up(table: &[u8], to: PixelFormat, key: Option<u32>) -> Stage<'_> {
    let steps = Steps::of_look_up(to, key.is_some());
    let recipe = Recipe { steps, key, table, ..Recipe::new(PixelFormat::Indexed8, to) };
    Stage { kernel: sized!(to.bytes(), LookUp), recipe }
}

/// The first of some lines that holds for the steps, or else what follows them. A line gives how
/// source and target are stored, the modes, the extras that are taken, those that may be, the layout,
/// and whether it is in floats.
macro_rules! first_class {
    ($steps:ident; $($from:ident $to:ident $blend:ident [$($always:ident)*] [$($maybe:ident)*] $layout:ident $($precision:ident)?;)* => $otherwise:expr) => {
        'found: {
            $({
                #[derive(Clone, Copy)]
                struct Line;
                impl Specialty for Line {
                    type Layout = $layout;
                    type Precision = first_class!(@ precision $($precision)?);
                    const CLASS: Class = Class {
                        from: first_class!(@ Stored $from),
                        to: first_class!(@ Stored $to),
                        modes: first_class!(@ modes $blend),
                        always: Extras::all(&[$(Extras::$always),*]),
                        maybe: Extras::all(&[$(Extras::$maybe),*]),
                    };
                }
                if Line::CLASS.holds($steps) {
                    break 'found Kernel::of::<Mix<Line>>();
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
    ($steps:ident, $from:ident $always:tt $maybe:tt => $otherwise:expr) => {
        own_class!($steps, $from $always $maybe => $otherwise, Subtract Multiply Screen Darken Lighten Overlay Difference DestinationOver
            SourceIn DestinationIn SourceOut DestinationOut SourceAtop DestinationAtop Xor)
    };
    ($steps:ident, $from:ident $always:tt $maybe:tt => $otherwise:expr, $($mode:ident)*) => {
        first_class! { $steps; $($from Bits32 $mode $always $maybe Packed;)* => $otherwise }
    };
}

/// Blends one colour.
#[inline(always)]
fn tinting(to: PixelFormat, color: Color, blend: Blend, asked: Extras) -> Stage<'static> {
    let steps = Steps::solid(to, color, blend, asked);
    let kernel = match () {
        () if blend.leaves_target(color.a) => Kernel::NOTHING,
        () => first_class! { steps;
            Solid Bits32 Over [FADE] [] Packed;
            Solid Bits32 Over [COVERAGE] [FADE] Packed;
            Solid Bits16 Over [FADE] [TO_WORDS] Planes;
            Solid Bits16 Over [COVERAGE] [FADE TO_WORDS] Planes;
            Solid Bits32 Add [] [FADE COVERAGE] Packed;
            Solid Bits16 Add [] [FADE COVERAGE TO_WORDS] Planes;
            Solid Bits24 Over [] [FADE COVERAGE] Packed;
            Solid Bits8 Over [] [FADE COVERAGE] Planes;
            Solid Bits32 Common [] [FADE COVERAGE] Packed;
            Solid Bits24 Common [] [FADE] Packed;
            Solid Bits8 Common [] [FADE] Planes;
            => rare_tinter(steps)
        },
    };
    let (color, second) =
        (recipe_color(color, steps, to), u32::from_le_bytes(to.in_order(color.into())));
    Stage { kernel, recipe: Recipe { steps, color, second, ..Recipe::new(to, to) } }
}

/// Converts, keys, tints, dithers and blends a source.
#[inline(always)]
fn mixing(
    [from, to]: [PixelFormat; 2],
    tint: Color,
    blend: Blend,
    key: Option<u32>,
    asked: Extras,
) -> Stage<'static> {
    let steps = Steps::new([from, to], tint, blend, asked | Extras::KEY.when(key.is_some()));
    let mut color =
        if steps.extras.has(Extras::TINT) { recipe_color(tint, steps, to) } else { u32::MAX };
    let kernel = match () {
        () if blend == Blend::Clear && !asked.has(Extras::COVERAGE) => {
            color = to.padding();
            sized!(to.bytes(), Fill)
        }
        () if blend.leaves_target(tint.a) => Kernel::NOTHING,
        () if from == to
            && to.bytes() == 2
            && steps.blend == Blend::Over
            && !steps
                .extras
                .has(Extras::KEY | Extras::ALPHA | Extras::COVERAGE | Extras::FLASH) =>
        {
            Kernel::of::<Fade>()
        }
        () => mixer(steps),
    };
    Stage { kernel, recipe: Recipe { steps, key, color, ..Recipe::new(from, to) } }
}

/// Gives colours all of a sprite's look but its mask, which the blitter holds.
#[inline(never)]
fn finishing(
    from: PixelFormat,
    source: &Source<'_>,
    key: Option<u32>,
    to: PixelFormat,
) -> Stage<'static> {
    let mut stage = mixing_apart(
        [from, to],
        source.tint,
        source.blend,
        key,
        dithering(source, to) | source.asks(),
    );
    if let Some(effects) = &source.effects {
        stage.recipe.second = recipe_color(effects.flash, stage.recipe.steps, to);
    }
    stage
}

/// [`mixing`] out of line, for draws whose set-up is not all their cost.
#[inline(never)]
fn mixing_apart(
    formats: [PixelFormat; 2],
    tint: Color,
    blend: Blend,
    key: Option<u32>,
    asked: Extras,
) -> Stage<'static> {
    mixing(formats, tint, blend, key, asked)
}

#[inline(always)]
fn mixer(steps: Steps) -> Kernel {
    first_class! { steps;
        Bits32 Bits32 Over [ALPHA] [] Packed;
        Bits32 Bits32 Over [ALPHA STRAIGHT] [SWAP] Packed;
        Bits32 Bits32 Over [ALPHA TINT FADE] [] Packed;
        Bits32 Bits32 Add [ALPHA] [] Packed;
        Bits32 Bits32 Add [] [] Packed;
        Bits32 Bits32 Over [TINT FADE] [] Packed;
        Bits32 Bits32 Over [KEY TINT] [FADE] Packed;
        Bits32 Bits32 Over [ALPHA SWAP] [] Packed;
        Bits32 Bits32 Over [ALPHA TINT] [SWAP FADE] Packed;
        Bits32 Bits32 Replace [] [SWAP TINT] Packed;
        Bits32 Bits32 Over [] [ALPHA STRAIGHT KEY SWAP TINT FADE] Packed;
        Bits32 Bits32 Add [] [ALPHA STRAIGHT SWAP TINT FADE] Packed;
        Bits32 Bits32 Replace [] [ALPHA STRAIGHT SWAP] Packed;

        Bits32 Bits32 Common [] [LOOKS] Packed;

        Bits32 Bits16 Over [ALPHA] [DITHER] Planes;
        Bits32 Bits16 Over [ALPHA STRAIGHT SWAP] [] Planes;
        Bits32 Bits16 Replace [] [SWAP DITHER] Planes;
        Bits32 Bits16 Over [ALPHA] [STRAIGHT SWAP TO_WORDS] Planes;
        Bits32 Bits16 Replace [] [ALPHA STRAIGHT SWAP TINT DITHER TO_WORDS] Planes;
        Bits32 Bits16 Add [] [ALPHA STRAIGHT SWAP TO_WORDS] Planes;
        Bits32 Bits16 Over [ALPHA] [SWAP TINT FADE DITHER TO_WORDS] Planes;
        Bits32 Bits16 Common [] [LOOKS COVERAGE] Planes;

        Bits16 Bits32 Replace [] [] Planes;
        Bits16 Bits32 Replace [] [SWAP TINT FROM_WORDS] Planes;
        Bits16 Bits32 Over [KEY] [SWAP FROM_WORDS] Planes;
        Bits16 Bits32 Common [] [LOOKS] Planes;
        Bits16 Bits16 Over [KEY TINT] [FADE] Planes;
        Bits16 Bits16 Add [] [FROM_WORDS TO_WORDS] Planes;
        Bits16 Bits16 Common [] [LOOKS] Planes;

        Bits24 Bits32 Replace [] [SWAP TINT] Packed;
        Bits24 Bits32 Common [] [LOOKS] Packed;
        Bits32 Bits24 Replace [] [ALPHA STRAIGHT SWAP] Packed;
        Bits32 Bits24 Common [] [ALPHA STRAIGHT KEY SWAP TINT FADE] Packed;
        Bits24 Bits24 Common [] [KEY TINT FADE] Packed;
        Bits16 Bits24 Replace [] [SWAP FROM_WORDS] Planes;

        Bits8 Bits32 Over [ALPHA] [SWAP TINT FADE] Packed;
        Bits8 Bits32 Replace [] [ALPHA SWAP TINT FADE] Packed;
        Bits32 Bits8 Replace [] [ALPHA STRAIGHT SWAP] Planes;
        Bits32 Bits8 Replace [TO_RARE] [ALPHA STRAIGHT SWAP] Planes;
        Bits32 Bits8 Common [] [ALPHA STRAIGHT SWAP] Planes;
        Bits8 Bits8 Common [] [ALPHA KEY TINT FADE] Planes;
        => rare_mixer(steps)
    }
}

// These two are out of line, since the common lists are inlined wherever a draw starts.

#[inline(never)]
fn rare_tinter(steps: Steps) -> Kernel {
    if steps.are_float() {
        return float_mixer(steps);
    }
    own_class!(steps, Solid [] [FADE] => first_class! { steps;
        Solid Bits32 Any [] [FADE COVERAGE] Packed;
        Solid Bits32 Fade [FADE] [] Packed;
        Solid Bits16 Fade [FADE] [TO_WORDS] Planes;
        => Kernel::of::<Mix<General>>()
    })
}

#[inline(never)]
fn rare_mixer(steps: Steps) -> Kernel {
    if steps.are_float() {
        return float_mixer(steps);
    }
    own_class!(steps, Bits32 [] [ALPHA] => first_class! { steps;
        Bits32 Bits32 Over [COVERAGE] [ALPHA] Packed;
        Bits32 Bits32 Replace [COVERAGE] [ALPHA] Packed;
        Bits32 Bits32 Add [COVERAGE] [ALPHA] Packed;
        Bits32 Bits32 Multiply [COVERAGE] [ALPHA] Packed;
        Bits32 Bits32 Screen [COVERAGE] [ALPHA] Packed;
        Bits32 Bits32 DestinationOut [COVERAGE] [ALPHA] Packed;
        Bits32 Bits32 Any [COVERAGE] [ALPHA] Packed;
        Bits32 Bits32 Any [] [LOOKS COVERAGE FLASH] Packed;
        Bits8 Bits32 Replace [FROM_RARE] [SWAP] Packed;
        Bits16 Bits32 Over [FROM_RARE ALPHA STRAIGHT] [FROM_555 SWAP TINT] Planes;
        Bits16 Bits16 Over [FROM_RARE ALPHA STRAIGHT] [FROM_555 SWAP TO_WORDS] Planes;
        => Kernel::of::<Mix<General>>()
    })
}

fn float_mixer(steps: Steps) -> Kernel {
    first_class! { steps;
        Solid Bits32 Over [TO_STRAIGHT] [FADE COVERAGE] Packed Float;
        Bits32 Bits32 Over [TO_STRAIGHT ALPHA] [STRAIGHT SWAP] Packed Float;
        Bits32 Bits32 Common [TO_STRAIGHT] [LOOKS COVERAGE] Packed Float;
        => Kernel::of::<Mix<GeneralFloat>>()
    }
}

/// A colour as a recipe holds it.
#[inline(always)]
fn recipe_color(color: Color, steps: Steps, to: PixelFormat) -> u32 {
    u32::from_le_bytes(if steps.are_float() {
        to.in_order(color.into())
    } else {
        to.working_color(color).0
    })
}
