//! Compiling a loop, and calling it for each draw.

use std::hint::black_box;

use rasterbob_core::SimdLevel;

use super::canvas::Canvas;
use super::codec::Bits;
use crate::Draw;
use crate::sweep::{Scene, Spot};

type OneDraw<'a, P> = Box<dyn FnMut(&mut Canvas<'_, P>, &Spot) + Send + 'a>;

/// Compiles `$draw` for the features of the function that this is in. It is called through a copy,
/// whose fields can stay in registers while pixels are stored.
macro_rules! one_draw {
    ($draw:ident) => {
        Box::new(
            #[inline(never)]
            move |canvas, spot| { $draw }(canvas.reborrow(), spot),
        )
    };
}

/// Each draw is one call that the compiler cannot see through.
#[inline(never)]
pub(super) fn each<'a, P: Bits>(scene: &'a Scene, mut draw: OneDraw<'a, P>) -> Draw<'a> {
    Box::new(move |target, frame| {
        let (width, height) = (target.size().width as i32, target.size().height as i32);
        let mut canvas = Canvas { pixels: target.pixels_mut(), width, height };
        let draw = black_box(&mut *draw);
        scene.spots(frame).iter().for_each(|spot| draw(&mut canvas, spot));
    })
}

/// Compiled as in an ordinary build, for loops that the compiler does little to vectorise.
pub(super) fn each_plain<'a, P: Bits>(
    scene: &'a Scene,
    draw: impl Fn(Canvas<'_, P>, &Spot) + Copy + Send + 'a,
) -> Draw<'a> {
    each(scene, one_draw!(draw))
}

/// Compiled for AVX-512 or AVX2 if `level` is one of those, so `draw` must be `#[inline(always)]`.
///
/// [`SimdLevel::vectorize`] would compile each of hundreds of loops five times, and choose among
/// them in every draw.
#[allow(unsafe_code, reason = "it enters code for one kind of CPU")]
pub(super) fn each_at<'a, P: Bits>(
    level: SimdLevel,
    scene: &'a Scene,
    draw: impl Fn(Canvas<'_, P>, &Spot) + Copy + Send + 'a,
) -> Draw<'a> {
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn for_avx2<'a, P>(draw: impl Fn(Canvas<'_, P>, &Spot) + Copy + Send + 'a) -> OneDraw<'a, P> {
        one_draw!(draw)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512bw,avx512vl")]
    fn for_avx512<'a, P>(draw: impl Fn(Canvas<'_, P>, &Spot) + Copy + Send + 'a) -> OneDraw<'a, P> {
        one_draw!(draw)
    }

    let draw: OneDraw<'a, P> = match Vectors::at(level) {
        // SAFETY: the CPU has these features.
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx512 => unsafe { for_avx512(draw) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2 => unsafe { for_avx2(draw) },
        Vectors::Baseline => one_draw!(draw),
    };
    each(scene, draw)
}

/// The sets of features that loops are compiled for.
enum Vectors {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// Only ever a set that this CPU has.
    #[inline(never)]
    fn at(level: SimdLevel) -> Self {
        match level.name() {
            #[cfg(target_arch = "x86_64")]
            "avx512"
                if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") =>
            {
                Self::Avx512
            }
            #[cfg(target_arch = "x86_64")]
            "avx2" if is_x86_feature_detected!("avx2") => Self::Avx2,
            _ => Self::Baseline,
        }
    }
}
