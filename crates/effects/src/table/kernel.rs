//! Drawing a row of compiled tiles.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16};
use rasterbob_core::SimdLevel;

use super::compiled::{REACH, TILE_HEIGHT, TILE_WIDTH, TileRow, WINDOW};

/// A level with a byte shuffle, if core is drawing with one. Without, plain look-ups are faster.
pub(super) fn shuffling_level() -> Option<Level> {
    let cpu = Level::new();
    match SimdLevel::current().name() {
        "scalar" | "sse2" => None,
        #[cfg(target_arch = "x86_64")]
        "sse4.2" => cpu.as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        "avx2" => cpu.as_avx2().map(Level::Avx2),
        _ => Some(cpu),
    }
}

/// A tile's width of each of its lines.
pub(super) type Lines<'a> = [&'a mut [[u8; TILE_WIDTH]]; TILE_HEIGHT];

/// Draws those `tiles` of a row that have windows into `lines`, which start at the first of them.
pub(super) fn draw_tiles(
    level: Level,
    (row, tiles): (&TileRow, Range<usize>),
    columns: &[u8; REACH + WINDOW],
    lines: Lines<'_>,
) {
    fearless_simd::dispatch!(level, simd => draw_vectors(simd, (row, tiles), columns, lines));
}

#[inline(always)]
fn draw_vectors<S: Simd>(
    simd: S,
    (row, tiles): (&TileRow, Range<usize>),
    columns: &[u8; REACH + WINDOW],
    lines: Lines<'_>,
) {
    let skipped: usize =
        row.pair_counts[..tiles.start].iter().map(|&count| usize::from(count)).sum();
    let mut pairs = &row.pairs[skipped..];
    let (shuffles, counts) = (&row.shuffles[tiles.clone()], &row.pair_counts[tiles.clone()]);
    let [a, b, c, d] = lines.map(|line| &mut line[..counts.len()]);
    for tile in 0..counts.len() {
        let (shuffle, count) = (&shuffles[tile], counts[tile]);
        let mut lines = [&mut a[tile], &mut b[tile], &mut c[tile], &mut d[tile]];
        if count == 0 {
            continue;
        }
        let (windows, rest) = pairs.split_at(count.into());
        pairs = rest;
        let vectors = shuffle
            .0
            .chunks_exact(S::u8s::LEN)
            .zip(lines.chunks_exact_mut(S::u8s::LEN / TILE_WIDTH));
        for (shuffle, lines) in vectors {
            let shuffle = S::u8s::from_slice(simd, shuffle);
            let (places, mut window_numbers) = (shuffle & 0x0f, shuffle & 0xf0);
            let mut pixels = places;
            for &pair in windows {
                for start in pair {
                    let window =
                        u8x16::from_slice(simd, &columns[start as usize % REACH..][..WINDOW]);
                    let picked = S::u8s::block_splat(window).swizzle_dyn_within_blocks(places);
                    pixels = window_numbers.simd_eq(0).select(picked, pixels);
                    window_numbers -= 0x10;
                }
            }
            for (line, pixels) in lines.iter_mut().zip(pixels.as_slice().as_chunks().0) {
                **line = *pixels;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shuffles_obey_cores_cap() {
        for level in SimdLevel::available() {
            SimdLevel::cap(level);
            let used = format!("{:?}", shuffling_level()).to_lowercase().replace('_', ".");
            let is_plain = ["scalar", "sse2"].contains(&level.name());
            assert!(used.contains(if is_plain { "none" } else { level.name() }), "{level}: {used}");
        }
    }
}
