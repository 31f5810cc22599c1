//! Kernel selection: which specialisation of the compositor a signature gets.
//!
//! The signatures that real frames draw most have fused kernels, in which the flags are constants.
//! The rest share a general kernel for each size of target, which reads 32-bit pixels, and one for
//! each other size of source, which widens it to those. So code grows as formats plus modes.

use super::blitter::Blitter;
use super::compositor::{
    AnyMode, Bytes, Class, Composite, ConstantAlpha, Flags, Float, Interleaved, Planar, Signature,
    Sizes, Specialization, Stored,
};
use super::kernel::{KernelFn, Params};
use super::rows::Job;
use super::scalar::composite_scalar;
use crate::color::Modes;
use crate::simd::HAS_VECTORS;
use crate::{Blend, SimdLevel};

/// The kernel of the first class that holds a signature, or else what follows them. A line gives the
/// sizes of source and target, the modes, the flags that are set, those that may be, the arrangement
/// of a vector, and the precision.
macro_rules! first_class {
    ($signature:ident, $is_fused:literal; $($($from:ident)|+, $to:ident $modes:ident [$($always:ident)*] [$($maybe:ident)*] $arrangement:ident $precision:ident;)* => $otherwise:expr) => {
        'found: {
            $({
                #[derive(Clone, Copy)]
                struct Line;

                impl Specialization for Line {
                    type Arrangement = $arrangement;
                    type Precision = $precision;
                    const IS_FUSED: bool = $is_fused;
                    const CLASS: Class = Class {
                        from: Sizes::of(&[$(Stored::$from),+]),
                        to: Sizes::of(&[Stored::$to]),
                        modes: first_class!(@ $modes),
                        always: Flags::all(&[$(Flags::$always),*]),
                        maybe: Flags::all(&[$(Flags::$maybe),*]),
                    };
                }

                if Line::holds($signature) {
                    break 'found Some(KernelFn::of::<Composite<Line>>());
                }
            })*
            $otherwise
        }
    };
    (@ Any) => { Modes::ANY };
    (@ Premultiplied) => { Modes::PREMULTIPLIED };
    (@ Unmixed) => { Modes::UNMIXED };
    (@ Formulas) => { Modes::FORMULAS };
    (@ Mixing) => { Modes::WITH.mixes };
    (@ $mode:ident) => { Modes::of(&[Blend::$mode]) };
}

/// The kernel for a solid colour.
#[inline(always)]
pub(super) fn solid_kernel(signature: Signature) -> KernelFn {
    if !HAS_VECTORS {
        return KernelFn::scalar(composite_scalar);
    }
    let kernel = first_class! { signature, true;
        Solid, Bits32 Over [FADE] [] Interleaved Bytes;
        Solid, Bits32 Over [COVERAGE] [FADE] Interleaved Bytes;
        Solid, Bits16 Over [FADE] [TO_SWAPPED] Planar Bytes;
        Solid, Bits16 Over [COVERAGE] [FADE TO_SWAPPED] Planar Bytes;
        Solid, Bits32 Add [] [FADE] Interleaved Bytes;
        Solid, Bits16 Add [] [FADE COVERAGE TO_SWAPPED] Planar Bytes;
        Solid, Bits32 Over [TO_STRAIGHT] [FADE COVERAGE] Interleaved Float;
        => general_kernel(signature)
    };
    kernel.expect("a solid colour has a general kernel")
}

/// The fused kernel for a source of pixels, if there is one. The commonest come first.
#[inline(always)]
pub(super) fn fused_kernel(params: &Params<'_>) -> Option<KernelFn> {
    if !HAS_VECTORS {
        return Some(KernelFn::scalar(composite_scalar));
    }
    let signature = params.signature;
    first_class! { signature, true;
        Bits32, Bits32 Over [ALPHA] [] Interleaved Bytes;
        Bits32, Bits32 Over [ALPHA STRAIGHT] [SWAP FROM_RARE] Interleaved Bytes;
        Bits32, Bits32 Over [ALPHA TINT] [SWAP FADE] Interleaved Bytes;
        Bits32, Bits32 Add [ALPHA] [] Interleaved Bytes;
        Bits32, Bits32 Over [TINT] [KEY FADE] Interleaved Bytes;
        Bits32, Bits32 Replace [] [SWAP FROM_RARE] Interleaved Bytes;
        Bits32, Bits32 Over [] [ALPHA STRAIGHT KEY SWAP FROM_RARE TINT FADE] Interleaved Bytes;
        Bits32, Bits32 Over [COVERAGE] [ALPHA] Interleaved Bytes;
        Bits32, Bits32 Replace [ALPHA STRAIGHT] [SWAP FROM_RARE] Interleaved Bytes;
        Bits32, Bits32 Over [ALPHA TO_STRAIGHT] [STRAIGHT SWAP] Interleaved Float;
        Bits32, Bits16 Over [ALPHA] [DITHER] Planar Bytes;
        Bits32, Bits16 Over [ALPHA STRAIGHT] [SWAP TO_SWAPPED] Planar Bytes;
        Bits32, Bits16 Over [ALPHA] [STRAIGHT SWAP TINT FADE DITHER TO_WORDS] Planar Bytes;
        Bits32, Bits16 Replace [] [SWAP DITHER] Planar Bytes;
        Bits16, Bits32 Replace [] [] Planar Bytes;
        Bits16, Bits16 Over [KEY TINT] [FADE] Planar Bytes;
        Bits16, Bits32 Over [KEY] [] Planar Bytes;
        Bits32, Bits32 Replace [ALPHA] [SWAP] Interleaved Bytes;
        Bits32, Bits32 Add [ALPHA] [STRAIGHT SWAP TINT FADE] Interleaved Bytes;
        Bits32, Bits16 Replace [] [ALPHA SWAP TO_WORDS] Planar Bytes;
        Bits32, Bits16 Add [] [ALPHA STRAIGHT SWAP TINT FADE TO_SWAPPED] Planar Bytes;
        => ConstantAlpha::suits(params).then(KernelFn::of::<ConstantAlpha>)
    }
}

/// The general kernel for any signature whose source is solid or of 32 bits, or is only widened to
/// those. On 32 bits the modes that mix have their own, as their call would cost the others registers.
#[inline(never)]
pub(super) fn general_kernel(signature: Signature) -> Option<KernelFn> {
    if SimdLevel::current().is_scalar() {
        return Some(KernelFn::scalar(composite_scalar));
    }
    if signature.is_float() {
        return first_class! { signature, false;
            Solid | Bits32, Bits32 Unmixed [TO_STRAIGHT] [ANY] Interleaved Float;
            Solid | Bits32, Bits32 Mixing [TO_STRAIGHT] [ANY] Interleaved Float;
            Solid | Bits32, Bits16 Premultiplied [TO_STRAIGHT TO_RARE] [ANY] Planar Float;
            => None
        };
    }
    if AnyMode::suits(signature) {
        return Some(KernelFn::of::<AnyMode>());
    }
    first_class! { signature, false;
        Solid | Bits32, Bits32 Unmixed [COVERAGE] [ALPHA FADE] Interleaved Bytes;
        Solid | Bits32, Bits32 Formulas [] [ANY] Interleaved Bytes;
        Solid | Bits32, Bits32 Mixing [] [ANY] Interleaved Bytes;
        Solid | Bits32, Bits16 Any [] [ANY] Planar Bytes;
        Solid | Bits32, Bits24 Any [] [ANY] Interleaved Bytes;
        Solid | Bits32, Bits8 Any [] [ANY] Planar Bytes;
        Bits16, Bits32 Replace [] [ALPHA KEY SWAP FROM_WORDS FROM_RARE] Planar Bytes;
        Bits24, Bits32 Replace [] [KEY SWAP] Interleaved Bytes;
        Bits8, Bits32 Replace [] [ALPHA KEY SWAP FROM_RARE] Interleaved Bytes;
        => None
    }
}

/// What a level without fused kernels runs in place of one.
pub(super) fn run_unfused(params: &Params<'_>, job: &mut Job<'_>) {
    Blitter::unfused(Params { table: &[], translucency: None, ..*params }).paint(job);
}
