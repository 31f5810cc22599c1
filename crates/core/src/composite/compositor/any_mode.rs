//! Any blend mode that is only a formula, between 32-bit premultiplied pixels, with no other
//! stage. The mode is chosen once a row, and each has a loop of its own.

use fearless_simd::prelude::*;

use super::group::Group;
use super::interleaved::InterleavedGroup;
use super::signature::{Flags, Signature, Stored};
use super::{Bytes, Everything};
use crate::color::{FormulaLoop, Modes};
use crate::composite::driver::RowLayout;
use crate::composite::kernel::{Kernel, Params};
use crate::composite::rows::Job;
use crate::composite::scalar::composite_scalar;
use crate::simd::{Lanes, prefetch};

type Colors<S> = InterleavedGroup<S, Everything<Bytes>>;

pub(crate) struct AnyMode;

impl AnyMode {
    #[inline(always)]
    pub(crate) fn suits(Signature { from, to, blend, flags }: Signature) -> bool {
        matches!((from, to), (Stored::Solid | Stored::Bits32, Stored::Bits32))
            && Modes::UNMIXED.has(blend)
            && !flags.has(!(Flags::ALPHA | Flags::FADE))
    }
}

impl Kernel for AnyMode {
    const LANE: usize = 4;
    const NARROWS: bool = false;
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = composite_scalar;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let (Signature { from, blend, flags, .. }, to) = (params.signature, params.to);
        let (is_solid, color) = (from == Stored::Solid, simd.repeat(params.color, 4));
        let alpha_if = |is_missing: bool| simd.repeat(u32::from(is_missing) * 0xff00_0000, 4);
        let missing_alphas =
            [alpha_if(!is_solid && !flags.has(Flags::ALPHA)), alpha_if(!to.has_alpha())];
        let written = [simd.repeat(to.used_bits(), 4), simd.repeat(to.padding(), 4)];
        let is_never_kept = simd.repeat(u32::from(!blend.facts().clear_keeps_target), 4);
        let pitch = job.target.pitch as isize;
        job.for_each_run(
            RowLayout::new(from as usize, 4),
            #[inline(always)]
            |run| {
                // A row's end is blended in a vector of its own.
                let (whole, end) = run.target.split_at_mut(run.target.len() / S::BYTES * S::BYTES);
                let (mut last_source, mut last) = (color, color);
                if !end.is_empty() {
                    last = simd.load_lanes(end);
                    last_source =
                        if is_solid { color } else { simd.load_lanes(&run.source[whole.len()..]) };
                }
                let (source, step) =
                    if is_solid { (color.as_slice(), 0) } else { (run.source, S::BYTES) };
                let parts = [(source, whole), (last_source.as_slice(), last.as_mut_slice())];
                for (source, target) in parts.into_iter().take(1 + usize::from(!end.is_empty())) {
                    blend.run(Row {
                        simd,
                        source,
                        step,
                        pitch,
                        target,
                        missing_alphas,
                        written,
                        is_never_kept,
                    });
                }
                if !end.is_empty() {
                    simd.store_lanes(last, end);
                }
            },
        );
    }
}

/// Whole vectors of pixels.
struct Row<'a, S: Lanes> {
    simd: S,
    source: &'a [u8],
    /// From one vector of the source to the next: 0 for a solid colour.
    step: usize,
    /// From the target's row to the next, which is fetched meanwhile.
    pitch: isize,
    target: &'a mut [u8],
    /// Of the source and of the target.
    missing_alphas: [S::u8s; 2],
    written: [S::u8s; 2],
    /// Zero if a clear source leaves the target's bytes.
    is_never_kept: S::u8s,
}

impl<S: Lanes> FormulaLoop<Colors<S>> for Row<'_, S> {
    #[inline(always)]
    fn run(self, formula: impl Fn(Colors<S>, Colors<S>) -> Colors<S>) {
        let (simd, missing_alphas, mut at) = (self.simd, self.missing_alphas, 0);
        for target in self.target.chunks_exact_mut(S::BYTES) {
            prefetch(target.as_ptr().wrapping_offset(self.pitch));
            let (source, old) =
                (simd.load(&self.source[at..at + S::BYTES]) | missing_alphas[0], simd.load(target));
            let new = formula(Colors::new(source), Colors::new(old | missing_alphas[1])).0;
            let new = Colors::<S>::padded(new, self.written);
            simd.store(Colors::<S>::new(source | self.is_never_kept).where_clear(old, new), target);
            at += self.step;
        }
    }
}
