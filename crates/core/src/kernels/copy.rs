//! Copies between rows of one format, with or without a key.

use super::lanes::Lanes;
use super::level::Supported;
use super::{Block, Rows};
use crate::PixelFormat;

/// Which bits of a pixel are copied, and what the others become.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    pub(super) used: u32,
    pub(super) padding: u32,
}

impl Bits {
    #[inline]
    pub(super) fn of(format: PixelFormat) -> Self {
        Self { used: format.used_bits(), padding: format.padding() }
    }
}

/// A kernel that copies rectangles through a key with very little setting up.
#[derive(Clone, Copy)]
pub(crate) struct KeyedCopy {
    #[cfg(target_arch = "x86_64")]
    simd: fearless_simd::Avx512,
    format: PixelFormat,
    key: u32,
}

impl KeyedCopy {
    /// `None` if [`copy`] is as quick.
    #[inline(always)]
    pub(crate) fn new(format: PixelFormat, key: Option<u32>) -> Option<Self> {
        let key = key.filter(|_| cfg!(target_arch = "x86_64") && format.bytes() != 3)?;
        Some(Self {
            #[cfg(target_arch = "x86_64")]
            simd: super::x86::avx512(Supported::current())?,
            format,
            key,
        })
    }

    #[inline(always)]
    pub(crate) fn run(self, source: &Rows<'_>, target: &mut Block<'_>) {
        #[cfg(target_arch = "x86_64")]
        super::x86::copy_keyed(
            self.simd,
            self.format.bytes(),
            (Bits::of(self.format), self.key),
            source,
            target,
        );
        #[cfg(not(target_arch = "x86_64"))]
        copy(self.format, Some(self.key), source, target);
    }
}

/// Copies every pixel that differs from the key.
#[inline(always)]
pub(crate) fn copy(
    format: PixelFormat,
    key: Option<u32>,
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = KeyedCopy::new(format, key).filter(|_| target.spans.is_empty()) {
        return kernel.run(source, target);
    }
    let (bits, size, level) = (Bits::of(format), format.bytes(), Supported::current());
    let Some(key) = key else { return whole(bits, size, source, target) };
    match size {
        1 => keyed::<1>(level, (bits, key), source, target),
        2 => keyed::<2>(level, (bits, key), source, target),
        3 => keyed_one_by_one::<3>((bits, key), source, target),
        _ => keyed::<4>(level, (bits, key), source, target),
    }
}

fn whole(bits: Bits, size: usize, source: &Rows<'_>, target: &mut Block<'_>) {
    /// The system's copy is best for long rows, but takes a while to start.
    const LONG_ROW: usize = 4096;
    let has_padding = bits.used.count_ones() as usize != size * 8;
    // Without padding, the pattern is all ones whatever the size.
    let (used, lane) = if has_padding { (bits.used, size) } else { (u32::MAX, 4) };
    dispatch!(Supported::current(), simd => {
        let (used, padding) = (simd.repeat(used, lane), simd.repeat(bits.padding, lane));
        target.zip(source, [size; 2], #[inline(always)] |from, to| {
            if !has_padding && from.len() >= LONG_ROW {
                return to.copy_from_slice(from);
            }
            copy_row(simd, from, to, #[inline(always)] |pixels, _| pixels & used | padding);
        });
    }, else target.zip(source, [size; 2], |from, to| {
        to.copy_from_slice(from);
        if has_padding {
            for (place, byte) in (0..size).cycle().zip(to) {
                *byte = *byte & used.to_le_bytes()[place] | bits.padding.to_le_bytes()[place];
            }
        }
    }));
}

fn keyed<const SIZE: usize>(
    level: Supported,
    key: (Bits, u32),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    dispatch!(
        level,
        simd => keyed_vectors::<_, SIZE>(simd, key, source, target),
        else keyed_one_by_one::<SIZE>(key, source, target)
    );
}

#[inline(always)]
fn keyed_vectors<S: Lanes, const SIZE: usize>(
    simd: S,
    (bits, key): (Bits, u32),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let (used, padding) = (simd.repeat(bits.used, SIZE), simd.repeat(bits.padding, SIZE));
    let key = simd.repeat(key, SIZE);
    macro_rules! row {
        () => {
            #[inline(always)]
            |from: &[u8], to: &mut [u8]| {
                copy_row(
                    simd,
                    from,
                    to,
                    #[inline(always)]
                    |pixels, below| {
                        let pixels = if SIZE == 1 { pixels } else { pixels & used };
                        let drawn = if SIZE == 4 { pixels | padding } else { pixels };
                        simd.select_equal::<SIZE>([pixels, key], below, drawn)
                    },
                );
            }
        };
    }
    match target.spans {
        [] => target.zip_rectangle(source, SIZE, row!()),
        _ => target.zip(source, [SIZE; 2], row!()),
    }
}

#[inline(never)]
fn keyed_one_by_one<const SIZE: usize>(
    (bits, key): (Bits, u32),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    target.zip(source, [SIZE; 2], |from, to| {
        for (from, to) in from.as_chunks::<SIZE>().0.iter().zip(to.as_chunks_mut::<SIZE>().0) {
            let mut pixel = [0; 4];
            pixel[..SIZE].copy_from_slice(from);
            let pixel = u32::from_le_bytes(pixel) & bits.used;
            if pixel != key {
                to.copy_from_slice(&(pixel | bits.padding).to_le_bytes()[..SIZE]);
            }
        }
    });
}

/// Replaces each vector of `to` with `merge(from, to)`.
#[inline(always)]
fn copy_row<S: Lanes>(
    simd: S,
    from: &[u8],
    to: &mut [u8],
    merge: impl Fn(S::u8s, S::u8s) -> S::u8s,
) {
    let to = &mut to[..from.len()];
    let Some(last) = from.len().checked_sub(S::BYTES) else {
        return simd.store_part(merge(simd.load_part(from), simd.load_part(to)), to);
    };
    // The last vector may overlap the one before. Loading it after that one's store would stall.
    let tail = merge(simd.load(&from[last..]), simd.load(&to[last..]));
    let before = from.len() - 1;
    for (from, to) in
        from[..before].chunks_exact(S::BYTES).zip(to[..before].chunks_exact_mut(S::BYTES))
    {
        simd.store(merge(simd.load(from), simd.load(to)), to);
    }
    simd.store(tail, &mut to[last..]);
}
