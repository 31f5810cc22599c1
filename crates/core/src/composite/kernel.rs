//! The form that every painting kernel has, so that a blitter can hold any of them.

#![allow(unsafe_code, reason = "entry points need the features of their level")]

use super::classes::run_unfused;
use super::compositor::Signature;
use super::rows::Job;
use super::scalar::ScalarCompositor;
use crate::simd::{LEVELS, Lanes, Supported};
use crate::{PixelFormat, Translucency};

/// A kernel's parameters. Each kernel reads those that concern it.
#[derive(Clone, Copy)]
pub(crate) struct Params<'a> {
    pub(crate) from: PixelFormat,
    pub(crate) to: PixelFormat,

    pub(crate) signature: Signature,
    /// In the source's format, without padding.
    pub(crate) key: Option<u32>,
    /// For a fill, a pixel of the target. For compositing, the tint or the solid colour in the
    /// order of the target's channels: premultiplied, unless blending is in floats.
    pub(crate) color: u32,
    /// In the same order, the flash; or the solid colour, not premultiplied.
    pub(crate) second: u32,
    /// The look-up table for indices.
    pub(crate) table: &'a [u8],
    pub(crate) translucency: Option<&'a Translucency>,
    pub(super) scalar: ScalarCompositor,
}

impl Params<'_> {
    #[inline(always)]
    pub(crate) fn new(from: PixelFormat, to: PixelFormat) -> Self {
        Self {
            from,
            to,
            signature: Signature::NONE,
            key: None,
            color: 0,
            second: 0,
            table: &[],
            translucency: None,
            scalar: ScalarCompositor::NONE,
        }
    }
}

/// # Safety
/// The CPU has the level that it was compiled for.
pub(crate) type Entry = unsafe fn(&Params<'_>, &mut Job<'_>);

/// A kernel's code, for every level.
pub(crate) trait Kernel {
    /// The bytes of a vector that one pixel takes.
    const LANE: usize;
    /// The widest rectangle that goes to [`short_rows`](Self::short_rows) at a level with masks.
    const SHORT: usize = 0;
    /// Whether rows of four to seven pixels go there too, at a level with 32-byte vectors.
    const FOLDS: bool = false;
    /// Whether short rows go to a narrower level.
    const NARROWS: bool = true;
    /// Whether it spills so many vectors that AVX-512's would pass the stack's limit.
    const SPILLS: bool = false;
    /// Whether the general compositor does the same, so that a level may go without this kernel.
    const IS_FUSED: bool = false;
    /// What the scalar level runs.
    const SCALAR: fn(&Params<'_>, &mut Job<'_>);
    /// What runs with AVX-512 instead of [`vectors`](Self::vectors), if anything.
    const AVX512: Option<Entry> = None;

    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>);

    /// The loop for short rows. Kept apart from the long loops, it has no registers to save.
    fn short_rows<S: Lanes>(_: S, _: &Params<'_>, _: &mut Job<'_>) {}
}

/// A kernel at the current level.
#[derive(Clone, Copy)]
pub(crate) struct KernelFn(Entry);

impl KernelFn {
    pub(crate) const NOTHING: Self = Self(|_, _| ());

    #[inline(always)]
    pub(crate) fn of<R: Kernel>() -> Self {
        Self(const { &entries::<R>() }[Supported::current().kind() as usize])
    }

    /// Code that needs no level.
    #[inline(always)]
    pub(super) fn scalar(code: fn(&Params<'_>, &mut Job<'_>)) -> Self {
        Self(code)
    }

    /// One of the kernels for pixels of one to four bytes.
    #[inline(always)]
    pub(crate) fn of_size<A: Kernel, B: Kernel, C: Kernel, D: Kernel>(size: usize) -> Self {
        let by_size = const { &[entries::<D>(), entries::<A>(), entries::<B>(), entries::<C>()] };
        Self(by_size[size % 4][Supported::current().kind() as usize])
    }

    #[inline(always)]
    pub(crate) fn run(self, params: &Params<'_>, job: &mut Job<'_>) {
        // SAFETY: the entry is that of a `Supported` level.
        unsafe { self.0(params, job) }
    }
}

/// A kernel's entry point at each level.
const fn entries<R: Kernel>() -> [Entry; LEVELS] {
    per_level!(Level => entry::<R, Level>(), else R::SCALAR as Entry)
}

#[allow(dead_code, reason = "some CPUs have no level but the scalar one")]
pub(super) const fn entry<R: Kernel, S: Lanes>() -> Entry {
    match R::AVX512 {
        Some(entry) if S::BYTES == 64 => entry,
        _ if R::SPILLS && S::BYTES == 64 => S::Narrower::enter::<R>,
        _ if R::IS_FUSED && !S::HAS_FUSED_KERNELS => run_unfused,
        _ => S::enter::<R>,
    }
}

/// A level's entry point for kernels. As a method of the level, each level's kernels are compiled
/// in a unit of their own, and so at the same time as the others'.
pub(super) trait Enter: Lanes {
    /// # Safety
    /// The CPU has the level.
    #[inline(never)]
    unsafe fn enter<R: Kernel>(params: &Params<'_>, job: &mut Job<'_>) {
        // SAFETY: as the caller promises.
        let (simd, width) = (unsafe { Self::assume() }, job.target.width);
        if const { Self::HAS_MASKS && R::SHORT > 0 } {
            if (1..=R::SHORT).contains(&width) {
                return simd.vectorize(
                    #[inline(always)]
                    move || R::short_rows(simd, params, job),
                );
            }
        } else if const { Self::BYTES == 32 && R::FOLDS } && (4..8).contains(&width) {
            return simd.vectorize(
                #[inline(always)]
                move || R::short_rows(simd, params, job),
            );
        } else if const { R::NARROWS }
            && Self::suits_narrower(width * R::LANE)
            && job.target.spans.is_empty()
        {
            // SAFETY: a level has all that its narrower one has.
            return unsafe { (const { entry::<R, Self::Narrower>() })(params, job) };
        }
        simd.enable(
            #[inline(always)]
            move || R::vectors(simd, params, job),
        );
    }
}

impl<S: Lanes> Enter for S {}
