//! What a shape does to each of its pixels.

use std::marker::PhantomData;

use rasterbob_core::{Format, PixelFormat};

use super::codec::{Bits, Codec};
use super::styles::Style;
use crate::encode;
use crate::sweep::Scene;

pub(crate) trait Pen: Copy + Send + 'static {
    type Pixel: Bits;

    fn new(scene: &Scene) -> Self;
    fn put(self, pixel: &mut Self::Pixel);
}

/// Stores one value. Formats of one size share its loops.
pub(crate) type Stored<T> = Value<<T as Format>::Pixel>;

#[derive(Clone, Copy)]
pub(crate) struct Value<P>(P);

impl<P: Bits> Pen for Value<P> {
    type Pixel = P;

    fn new(scene: &Scene) -> Self {
        Self(P::from_bits(encode(scene.kind.target, scene.source.tint)))
    }

    #[inline(always)]
    fn put(self, pixel: &mut P) {
        *pixel = self.0;
    }
}

/// Blends one premultiplied colour.
#[derive(Clone, Copy)]
pub(crate) struct Blended<T, Y>(u32, PhantomData<(T, Y)>);

impl<T: Codec, Y: Style> Pen for Blended<T, Y> {
    type Pixel = T::Pixel;

    fn new(scene: &Scene) -> Self {
        Self(encode(PixelFormat::PremulBgra8888, scene.source.tint), PhantomData)
    }

    #[inline(always)]
    fn put(self, pixel: &mut T::Pixel) {
        T::blend(Y::BLEND, self.0, pixel, 8);
    }
}
