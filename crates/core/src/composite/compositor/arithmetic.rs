//! The two kinds of arithmetic that a compositor blends in: rounded bytes, and `f32`.
//!
//! Premultiplied bytes cannot hold a faint colour, so a target with straight alpha takes floats.
//! They use only operations that every CPU rounds alike.

use core::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;

use super::group::Group;
#[cfg(feature = "float-modes")]
use super::mix::Mix;
use crate::color::Colors;
use crate::few::Few;
use crate::simd::{Clamp, Lanes, Share};

/// Premultiplied colours on their way between two groups of bytes.
pub(crate) trait Arithmetic<G: Group>: Colors {
    fn from_premultiplied(bytes: G) -> Self;
    /// With `is_stored`, a colour that alpha 0 hides comes back from [`to_straight`](Self::to_straight).
    fn from_straight(bytes: G, is_stored: bool) -> Self;
    /// Converts a colour from [`Params`](crate::composite::Params), which is straight for floats
    /// and premultiplied for bytes.
    fn from_param(bytes: G, is_stored: bool) -> Self;
    fn to_premultiplied(self) -> G;
    fn to_straight(self) -> G;
    /// Bytes that are all 0 only where these colours are.
    fn to_presence(self) -> G;
    /// [`times`](Colors::times) a colour that is the same all through a loop.
    fn times_tint(self, tint: Self) -> Self;
    /// This alpha, with the colour that a blend function makes of two others.
    #[cfg(feature = "float-modes")]
    fn recolored(self, mix: Mix, source: Self, below: Self) -> Self;
}

impl<G: Widen> Arithmetic<G> for G {
    #[inline(always)]
    fn from_premultiplied(bytes: G) -> G {
        bytes
    }

    #[inline(always)]
    fn from_straight(bytes: G, _: bool) -> G {
        bytes.premultiplied()
    }

    #[inline(always)]
    fn from_param(bytes: G, _: bool) -> G {
        bytes
    }

    #[inline(always)]
    fn to_premultiplied(self) -> G {
        self
    }

    #[inline(always)]
    fn to_straight(self) -> G {
        if self.opacity() == Share::All { self } else { self.unpremultiplied() }
    }

    #[inline(always)]
    fn to_presence(self) -> G {
        self
    }

    #[inline(always)]
    fn times_tint(self, tint: G) -> G {
        self.tinted(tint)
    }

    #[cfg(feature = "float-modes")]
    #[inline(always)]
    fn recolored(self, mix: Mix, source: G, below: G) -> G {
        let (source, below) =
            (Floats::from_premultiplied(source), Floats::from_premultiplied(below));
        Floats::from_premultiplied(self).recolored(mix, source, below).to_premultiplied()
    }
}

/// A group whose channels convert to floats.
pub(crate) trait Widen: Group {
    type Channel: Channel;

    /// Each byte as a whole number.
    fn to_floats(self) -> [Self::Channel; 4];

    /// Truncates floats that are at least 0 and less than 256.
    fn from_floats(channels: [Self::Channel; 4]) -> Self;
}

/// One channel of each of a group's pixels.
#[cfg_attr(not(feature = "float-modes"), allow(dead_code, reason = "some methods are only theirs"))]
pub(crate) trait Channel:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// A value in every lane.
    fn constant(self, value: f32) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    /// Runs code with the instructions of its level.
    fn enable(self, code: impl FnOnce());
}

impl Channel for f32 {
    fn constant(self, value: f32) -> Self {
        value
    }

    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    fn greater(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    fn sqrt(self) -> Self {
        libm::sqrtf(self)
    }

    fn enable(self, code: impl FnOnce()) {
        code();
    }
}

/// A channel that takes `N` vectors.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Lanes, const N: usize>(pub(super) [S::f32s; N]);

macro_rules! lanewise {
    ($($method:ident),*) => {$(
        #[inline(always)]
        fn $method(mut self, other: Self) -> Self {
            once!(self.0[0].token(), {
                for at in 0..N {
                    self.0[at] = self.0[at].$method(other.0[at]);
                }
                self
            })
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Lanes, const N: usize> $operator for Vectors<S, N> {
            type Output = Self;

            lanewise!($method);
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Lanes, const N: usize> Channel for Vectors<S, N> {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        let simd = self.0[0].token();
        once!(simd, Self([S::f32s::splat(simd, value); N]))
    }

    lanewise!(lesser, greater);

    #[inline(always)]
    fn sqrt(mut self) -> Self {
        for vector in &mut self.0 {
            *vector = vector.sqrt();
        }
        self
    }

    #[inline(always)]
    fn enable(self, code: impl FnOnce()) {
        self.0[0].token().enable(code);
    }
}

/// Premultiplied channels from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Floats<G: Widen>([G::Channel; 4]);

/// Evaluates an expression for each channel's index.
macro_rules! each {
    ($channel:ident => $value:expr) => {
        Floats([0, 1, 2, 3].mapped(
            #[inline(always)]
            |$channel: usize| $value,
        ))
    };
}

/// An alpha that carries a colour, and changes no other.
const FAINTEST: f32 = 1e-10;

/// A little over a half, so that ties go up as they do in integers, whatever floats have lost.
const ROUNDING: f32 = 0.5 + 1.0 / 1024.0;

impl<G: Widen> Floats<G> {
    #[inline(always)]
    fn constant(self, value: f32) -> G::Channel {
        self.0[0].constant(value)
    }
}

impl<G: Widen> Arithmetic<G> for Floats<G> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn from_premultiplied(bytes: G) -> Self {
        let bytes = Self(bytes.to_floats());
        each!(c => bytes.0[c] * bytes.constant(1.0 / 255.0))
    }

    #[inline(always)]
    fn from_straight(bytes: G, is_stored: bool) -> Self {
        let [first, second, third, alpha] = Self::from_premultiplied(bytes).0;
        let alpha = if is_stored { alpha.greater(alpha.constant(FAINTEST)) } else { alpha };
        Self([first * alpha, second * alpha, third * alpha, alpha])
    }

    #[inline(always)]
    fn from_param(bytes: G, is_stored: bool) -> Self {
        Self::from_straight(bytes, is_stored)
    }

    #[inline(always)]
    fn to_premultiplied(self) -> G {
        let bytes: Self = each!(c => self.0[c] * self.constant(255.0) + self.constant(ROUNDING));
        G::from_floats(bytes.0)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn to_straight(self) -> G {
        let (alpha, full) = (self.0[3], self.constant(255.0));
        let factor = full / alpha.greater(self.constant(1e-30));
        let bytes: Self = each!(c => {
            let value = if c == 3 { alpha * full } else { self.0[c].lesser(alpha) * factor };
            value + self.constant(ROUNDING)
        });
        G::from_floats(bytes.0)
    }

    #[inline(always)]
    fn to_presence(self) -> G {
        let sum = self.0[0] + self.0[1] + self.0[2] + self.0[3];
        G::from_floats([(sum * self.constant(1e12)).lesser(self.constant(1.0)); 4])
    }

    #[inline(always)]
    fn times_tint(self, tint: Self) -> Self {
        self.times(tint)
    }

    #[cfg(feature = "float-modes")]
    #[inline(always)]
    fn recolored(mut self, mix: Mix, source: Self, below: Self) -> Self {
        mix.recolor(&mut self.0, &source.0, &below.0);
        self
    }
}

impl<G: Widen> Colors for Floats<G> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn plus(self, other: Self) -> Self {
        each!(c => (self.0[c] + other.0[c]).lesser(self.constant(1.0)))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn minus(self, other: Self) -> Self {
        each!(c => (self.0[c] - other.0[c]).greater(self.constant(0.0)))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn min(self, other: Self) -> Self {
        each!(c => self.0[c].lesser(other.0[c]))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn max(self, other: Self) -> Self {
        each!(c => self.0[c].greater(other.0[c]))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn times(self, other: Self) -> Self {
        each!(c => self.0[c] * other.0[c])
    }

    #[inline(always)]
    fn times_alpha(self, other: Self) -> Self {
        self.times(other.alphas())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn inverted(self) -> Self {
        each!(c => self.constant(1.0) - self.0[c])
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        Self([self.0[3]; 4])
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], self.constant(1.0)])
    }

    #[inline(always)]
    fn without_alpha(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], self.constant(0.0)])
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self([self.constant(1.0 / 255.0); 4])
    }
}
