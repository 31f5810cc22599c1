//! Preparing a blitter: reducing a paint to the fewest stages, and choosing kernels for those.
//!
//! Every shortcut here changes only the speed.

use super::blitter::{Blitter, Stage};
use super::classes::{fused_kernel, general_kernel, solid_kernel};
use super::compositor::{Flags, Signature, Stored};
use super::copy::{Copying, clip_and_copy};
use super::driver::RowOrder;
use super::fill::{Filling, Stencil};
use super::kernel::{KernelFn, Params};
use super::lookup::{Entries, LookUp, LookUpPairs};
use super::rows::Job;
use super::table::{Table, build_table, is_opaque_palette};
use super::target::Output;
use super::transpose::Transposing;
use crate::paint::{Brush, Compositing, Source};
use crate::simd::IS_SMALL;
use crate::{Blend, Color, PaletteRef, PixelFormat, Remap};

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
const WORTH_A_TABLE: u64 = 200;

impl Stage<'static> {
    /// The stage for a solid colour or index. Its jobs have no source.
    #[inline(always)]
    pub(crate) fn solid(
        Brush { color, blend }: Brush,
        Output { format: to, is_covered, scalar }: Output,
    ) -> Self {
        if !is_covered && (blend.replaces(color.a) || blend == Blend::Clear) {
            return Self::filling(
                to,
                if blend == Blend::Clear { to.padding() } else { to.encode(color) },
            );
        }
        let signature = Signature::solid(to, color, blend, Flags::COVERAGE.when(is_covered));
        let params = Params {
            signature,
            color: signature.color(color, to),
            second: u32::from_le_bytes(to.in_order(color.into())),
            scalar,
            ..Params::new(to, to)
        };
        match () {
            () if to == PixelFormat::Indexed8 => Self {
                kernel: KernelFn::of::<Stencil>(),
                params: Params { color: color.a.into(), ..params },
            },
            () if blend.leaves_target(color.a) => Self { kernel: KernelFn::NOTHING, params },
            () => Self { kernel: solid_kernel(signature), params },
        }
    }

    #[inline(always)]
    fn filling(to: PixelFormat, pixel: u32) -> Self {
        Self {
            kernel: sized!(to.bytes(), Filling),
            params: Params { color: pixel, ..Params::new(to, to) },
        }
    }

    #[inline(always)]
    pub(crate) fn copying(format: PixelFormat, key: Option<u32>, order: RowOrder) -> Self {
        let kernel = match (key.is_some(), order == RowOrder::Mirrored) {
            (true, false) => sized!(format.bytes(), Copying, true, false),
            (false, false) => sized!(format.bytes(), Copying, false, false),
            (true, true) => sized!(format.bytes(), Copying, true, true),
            (false, true) => sized!(format.bytes(), Copying, false, true),
        };
        Self { kernel, params: Params { key, ..Params::new(format, format) } }
    }

    pub(crate) fn transposing(format: PixelFormat) -> Self {
        Self { kernel: sized!(format.bytes(), Transposing), params: Params::new(format, format) }
    }
}

impl<'a> Stage<'a> {
    /// The table has an entry of the format `to` for each index.
    #[inline(always)]
    pub(super) fn looking_up(table: &'a [u8], to: PixelFormat, key: Option<u32>) -> Self {
        Self {
            kernel: sized!(to.bytes(), LookUp),
            params: Params { key, table, ..Params::new(PixelFormat::Indexed8, to) },
        }
    }
}

impl Blitter<'static> {
    #[inline(never)]
    pub(crate) fn solid(brush: Brush, output: Output) -> Self {
        Stage::solid(brush, output).into()
    }

    /// Prepares for colours of the format `from`.
    #[inline(never)]
    pub(crate) fn of_colors(
        from: PixelFormat,
        key: Option<u32>,
        compositing: &Compositing<'_>,
        output: Output,
    ) -> Self {
        if compositing.copies(from, key, output) {
            return Self {
                first: None,
                last: Stage::copying(from, key, RowOrder::Any),
                is_copy: true,
            };
        }
        let params = Params::of_colors(from, key, compositing, output);
        match () {
            () if compositing.blend.leaves_target(compositing.tint.a) => {
                let signature = Signature { blend: Blend::Destination, ..params.signature };
                Stage { kernel: KernelFn::NOTHING, params: Params { signature, ..params } }.into()
            }
            () if compositing.blend == Blend::Clear && !output.is_covered => {
                let clear = Stage::filling(output.format, output.format.padding());
                Stage { params: Params { from, ..clear.params }, ..clear }.into()
            }
            () => fused_kernel(&params)
                .map_or_else(|| Self::unfused(params), |kernel| Stage { kernel, params }.into()),
        }
    }

    /// The general way: a source of any size is widened to 32 bits, and blended from there.
    pub(super) fn unfused(params: Params<'static>) -> Self {
        if let Some(kernel) = general_kernel(params.signature) {
            return Stage { kernel, params }.into();
        }
        let between = params.from.widened(params.key.is_some());
        let widening = Params::of_colors(
            params.from,
            params.key,
            &Compositing::of(Blend::Replace),
            Output { format: between, is_covered: false, scalar: params.scalar },
        );
        let signature = params.signature.after_widening(between);
        let params = Params { from: between, key: None, signature, ..params };
        let kernel = fused_kernel(&params).or_else(|| general_kernel(signature));
        let stage = |kernel: Option<KernelFn>, params| Stage {
            kernel: kernel.expect("32 bits have a general kernel"),
            params,
        };
        let first = fused_kernel(&widening).or_else(|| general_kernel(widening.signature));
        Self { first: Some(stage(first, widening)), last: stage(kernel, params), is_copy: false }
    }

    /// Prepares a format conversion, as [`Blend::Replace`] does it.
    pub(crate) fn converting(from: PixelFormat, to: PixelFormat) -> Self {
        Self::of_colors(from, None, &Compositing::of(Blend::Replace), Output::plain(to))
    }

    /// Prepares and paints at once, for colours of the format `from` and the job that `clip` gives.
    /// No blitter is stored on the way to a copy or a fused kernel, since that would take as long
    /// as painting a small sprite.
    #[inline(always)]
    pub(crate) fn paint_colors<'j>(
        from: PixelFormat,
        key: Option<u32>,
        compositing: &Compositing<'_>,
        output: Output,
        clip: impl FnOnce() -> Option<Job<'j>>,
    ) {
        if compositing.copies(from, key, output) {
            if let Some(job) = &mut clip_and_copy(from, key, clip).and_then(|clip| clip()) {
                Stage::copying(from, key, RowOrder::Any).run(job);
            }
        } else if let Some(job) = &mut clip() {
            job.target.prefetch_top();
            let params = Params::of_colors(from, key, compositing, output);
            match fused_kernel(&params).filter(|_| compositing.tint.a > 0) {
                Some(kernel) => kernel.run(&params, job),
                None => Self::of_colors(from, key, compositing, output).paint(job),
            }
        }
    }
}

impl<'a> Blitter<'a> {
    /// Prepares for about `count` of a sprite's pixels, as they are stored. A palette's table goes
    /// in `table`.
    #[inline]
    pub(crate) fn of_image(
        source: &Source<'a>,
        output: Output,
        count: u64,
        table: &'a mut Table,
    ) -> Self {
        match source.palette {
            Some(palette) => Self::of_palette(source, palette, output, count, table),
            None => Self::without_palette(source, output),
        }
    }

    #[inline(never)]
    pub(crate) fn without_palette(source: &Source<'a>, output: Output) -> Self {
        let Source { key, remap, compositing, .. } = *source;
        let is_mixed = compositing.translucency.is_some() || output.is_covered;
        if !source.is_indexed() || (remap.is_none() && !is_mixed) {
            return Blitter::of_colors(source.pixels.format(), key, &compositing, output);
        }
        let mut stage = Stage::looking_up(&remap.unwrap_or(&Remap::IDENTITY).0, output.format, key);
        if is_mixed {
            stage.kernel = KernelFn::of::<LookUpPairs>();
            stage.params.translucency = compositing.translucency;
            stage.params.signature.flags = Flags::COVERAGE.when(output.is_covered);
        }
        stage.into()
    }

    #[inline(never)]
    pub(crate) fn of_palette<'t>(
        source: &Source<'_>,
        palette: PaletteRef<'t>,
        output: Output,
        count: u64,
        table: &'t mut Table,
    ) -> Blitter<'t> {
        let (&Source { key, compositing, .. }, from, to) = (source, palette.format, output.format);
        let after = |first: Stage<'t>, compositing: &Compositing<'_>| Blitter {
            first: Some(first),
            last: Blitter::of_colors(first.params.to, None, compositing, output).last,
            is_copy: false,
        };
        if count < WORTH_A_TABLE
            && from.has_alpha_last()
            && source.remap.is_none()
            && source.key_color.is_none()
        {
            let params =
                Params { key, table: palette.bytes, ..Params::new(PixelFormat::Indexed8, from) };
            return after(Stage { kernel: KernelFn::of::<Entries>(), params }, &compositing);
        }
        let is_dithered = compositing.dithered && to.bytes() == 2;
        if !output.is_covered && !is_dithered && only_stores(source, palette) {
            let skipped = key.filter(|_| compositing.blend.facts().clear_keeps_target);
            return Stage::looking_up(build_table(source, palette, output, table), to, skipped)
                .into();
        }
        // A table of tinted, premultiplied entries would lose the faint colours of a straight target.
        let (entries, between, rest) = match to.is_straight() {
            true => (&source.untouched(), from.widened(true), compositing),
            false => (
                source,
                to.working(),
                Compositing {
                    dithered: compositing.dithered,
                    ..Compositing::of(compositing.blend)
                },
            ),
        };
        after(
            Stage::looking_up(
                build_table(entries, palette, output.intermediate(between), table),
                between,
                None,
            ),
            &rest,
        )
    }

    /// This blitter for jobs with no coverage, if one is at hand.
    pub(crate) fn uncovered(&self) -> Option<Self> {
        let (Params { signature, second, scalar, .. }, [from, to]) =
            (self.last.params, self.formats());
        let (params, blend) =
            (Params { signature: signature.uncovered(), ..self.last.params }, signature.blend);
        if signature.from == Stored::Solid && signature.to != Stored::Solid {
            if IS_SMALL {
                return None;
            }
            let color = Color::from(to.in_order(second.to_le_bytes()));
            let output = Output { format: to, is_covered: false, scalar };
            let mut stage = Stage::solid(Brush { color, blend }, output);
            if !blend.replaces(color.a) && blend != Blend::Clear {
                // A mesh may have corrected the colour.
                stage.params.color = params.color;
            }
            return Some(stage.into());
        }
        if to == PixelFormat::Indexed8 || blend == Blend::Destination {
            return None;
        }
        let key = self.first.as_ref().unwrap_or(&self.last).params.key;
        if !IS_SMALL
            && !signature.flags.has(Flags::TINT | Flags::FLASH)
            && Compositing::of(blend).copies(from, key, Output::plain(to))
        {
            return Some(Stage::copying(from, key, RowOrder::Any).into());
        }
        let kernel = fused_kernel(&params).or_else(|| general_kernel(params.signature))?;
        Some(Self { last: Stage { kernel, params }, ..*self })
    }
}

impl Params<'static> {
    #[inline(always)]
    fn of_colors(
        from: PixelFormat,
        key: Option<u32>,
        compositing: &Compositing<'_>,
        output: Output,
    ) -> Self {
        let (&Compositing { flash, tint, blend, dithered, .. }, to) = (compositing, output.format);
        let asked = Flags::KEY.when(key.is_some())
            | Flags::COVERAGE.when(output.is_covered)
            | Flags::FLASH.when(flash.a > 0)
            | Flags::DITHER.when(dithered && to.bytes() == 2);
        let signature = Signature::new([from, to], tint, blend, asked);
        let color =
            if signature.flags.has(Flags::TINT) { signature.color(tint, to) } else { u32::MAX };
        let second = if flash.a > 0 { signature.color(flash, to) } else { 0 };
        // Copying the key whole would wait for the two stores that have just made it.
        Self {
            signature,
            key: key.map(|key| key & from.used_bits()),
            color,
            second,
            scalar: output.scalar,
            ..Self::new(from, to)
        }
    }
}

impl Blend {
    /// Whether a source of at most this alpha changes nothing.
    #[inline(always)]
    fn leaves_target(self, alpha: u8) -> bool {
        (alpha == 0 && self.facts().clear_keeps_target) || self == Self::Destination
    }
}

impl Compositing<'_> {
    /// Whether compositing only copies the pixels that differ from the key.
    #[inline(always)]
    fn copies(&self, from: PixelFormat, key: Option<u32>, output: Output) -> bool {
        from == output.format
            && self.tint == Color::WHITE
            && self.blend.replaces(if from.has_alpha() { 0 } else { 255 })
            && (key.is_none() || self.blend.facts().clear_keeps_target)
            && self.flash.a == 0
            && !output.is_covered
    }
}

impl Source<'_> {
    /// Whether drawing it replaces every pixel within its sides.
    #[cfg(feature = "alloc")]
    pub(crate) fn occludes(&self) -> bool {
        self.is_opaque() && (self.palette.is_some() || self.compositing.translucency.is_none())
    }

    /// Whether the source surely occludes what lies below it.
    pub(crate) fn is_opaque(&self) -> bool {
        let has_alpha = self.pixels.format().has_alpha();
        self.palette.map_or(!has_alpha, |palette| is_opaque_palette(palette, None))
            && self.compositing.blend.replaces(self.compositing.tint.a)
            && self.key.is_none()
            && self.mask.is_none()
            && self.outline.is_none()
            && !self.has_clear_surround()
    }
}

/// Whether each entry of the palette, but perhaps the key's, is stored whatever lies below it.
fn only_stores(source: &Source<'_>, palette: PaletteRef<'_>) -> bool {
    let Compositing { blend, tint, flash, .. } = source.compositing;
    blend.facts().ignores_target
        || (blend.replaces(tint.a)
// `Fade` flashes in bytes, where storing on a straight target would use floats.
&& (blend != Blend::Fade || flash.a == 0)
            && blend.facts().clear_keeps_target
            && source.key_color.is_none()
            && is_opaque_palette(palette, source.key.filter(|_| source.remap.is_none())))
}
