//! Gathering the bytes of masks, and multiplying them.

use super::GATHERED;
use crate::SimdLevel;
use crate::color::scale;
use crate::composite::{Rows, Span};
use crate::simd::Scratch;
use crate::surface::MaskRows;

/// Space in which to multiply coverage.
pub(super) struct Product([Scratch<u8, GATHERED>; 2]);

impl Product {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self([Scratch::new(), Scratch::new()])
    }

    /// The product of one factor or more, of each of which `gather` copies `count` bytes.
    #[inline(always)]
    pub(super) fn of<'r>(
        &mut self,
        factors: impl Iterator<Item = Rows<'r>>,
        count: usize,
        gather: impl Fn(Rows<'r>, &mut [u8]),
    ) -> &mut [u8] {
        for (number, rows) in factors.enumerate() {
            gather(rows, self.0[number.min(1)].buffer(count));
            if number > 0 {
                let [product, factor] = &mut self.0;
                multiply(product, &factor[..count]);
            }
        }
        &mut self.0[0][..count]
    }
}

#[inline(never)]
pub(super) fn multiply(product: &mut [u8], factor: &[u8]) {
    SimdLevel::current().vectorize(
        #[inline(always)]
        move || product.iter_mut().zip(factor).for_each(|(to, &by)| *to = scale(*to, by)),
    );
}

/// Most anti-aliased spans are one word, which is not worth a call.
#[inline(always)]
pub(super) fn copy(from: &[u8], to: &mut [u8]) {
    match from.len() == 8 {
        true => to[..8].copy_from_slice(&from[..8]),
        false => to.copy_from_slice(from),
    }
}

impl<'a> From<MaskRows<'a>> for Rows<'a> {
    #[inline(always)]
    fn from(MaskRows { bytes, first, pitch }: MaskRows<'a>) -> Self {
        Self { bytes, first, pitch }
    }
}

impl<'a> Rows<'a> {
    /// The bytes under a span that is counted from the first.
    #[inline(always)]
    pub(super) fn under(self, span: Span) -> &'a [u8] {
        self.skip(span.y.into(), span.x.into()).take(span.len as usize)
    }
}
