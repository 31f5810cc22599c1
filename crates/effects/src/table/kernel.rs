//! Drawing a row of compiled tiles.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use rasterbob_core::SimdTask;

use super::compiled::{ADDRESS_SPACE, TILE_HEIGHT, TILE_WIDTH, TileRow, WINDOW};

/// A tile's width of each of its lines.
pub(super) type Lines<'a> = [&'a mut [[u8; TILE_WIDTH]]; TILE_HEIGHT];

/// Draws those `tiles` of a row that have windows into `lines`, which start at the first of them.
pub(super) struct DrawTiles<'a> {
    pub(super) row: &'a TileRow,
    pub(super) tiles: Range<usize>,
    pub(super) columns: &'a [u8; ADDRESS_SPACE + WINDOW],
    pub(super) lines: Lines<'a>,
}

impl SimdTask for DrawTiles<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        draw_vectors(simd, (self.row, self.tiles), self.columns, self.lines);
    }
}

#[inline(always)]
fn draw_vectors<S: Simd>(
    simd: S,
    (row, tiles): (&TileRow, Range<usize>),
    columns: &[u8; ADDRESS_SPACE + WINDOW],
    lines: Lines<'_>,
) {
    let skipped: usize =
        row.pair_counts[..tiles.start].iter().map(|&count| usize::from(count)).sum();
    let mut pairs = &row.pairs[skipped..];
    let (shuffles, counts) = (&row.shuffles[tiles.clone()], &row.pair_counts[tiles.clone()]);
    let ([a, b, c, d], len) = (lines, counts.len());
    let (a, b, c, d) = (&mut a[..len], &mut b[..len], &mut c[..len], &mut d[..len]);
    for (tile, (shuffle, &count)) in shuffles.iter().zip(counts).enumerate() {
        if count == 0 {
            continue;
        }
        let (windows, rest) = pairs.split_at(count.into());
        pairs = rest;
        let mut drawn = [[0; TILE_WIDTH]; TILE_HEIGHT];
        for vector in 0..shuffle.0.len() / S::u8s::LEN {
            let bytes = vector * S::u8s::LEN..(vector + 1) * S::u8s::LEN;
            let shuffle = S::u8s::from_slice(simd, &shuffle.0[bytes.clone()]);
            let (places, mut window_numbers) = (shuffle & 0x0f, shuffle & 0xf0);
            let mut pixels = places;
            for &pair in windows {
                for start in pair {
                    let window = u8x16::from_slice(
                        simd,
                        &columns[start as usize % ADDRESS_SPACE..][..WINDOW],
                    );
                    let picked = S::u8s::block_splat(window).swizzle_dyn_within_blocks(places);
                    pixels = window_numbers.simd_eq(0).select(picked, pixels);
                    window_numbers -= 0x10;
                }
            }
            pixels.store_slice(&mut drawn.as_flattened_mut()[bytes]);
        }
        [a[tile], b[tile], c[tile], d[tile]] = drawn;
    }
}

#[cfg(test)]
mod tests {
    use rasterbob_core::SimdLevel;

    use super::*;

    #[test]
    fn the_shuffles_run_at_cores_level() {
        struct Name<'a>(&'a mut String);
        impl SimdTask for Name<'_> {
            fn run<S: Simd>(self, _: S) {
                *self.0 = std::any::type_name::<S>().to_lowercase().replace('_', ".");
            }
        }
        let least = if cfg!(target_arch = "x86_64") { "sse2" } else { "fallback" };
        for level in SimdLevel::available() {
            let mut used = String::new();
            level.dispatch(Name(&mut used));
            assert!(used.ends_with(&level.name().replace("scalar", least)), "{level}: {used}");
            assert_eq!(level.has_shuffle(), !["scalar", "sse2"].contains(&level.name()));
        }
    }
}
