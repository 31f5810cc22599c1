//! Rotated copies of the nearest texels: by tiles where those fit, or else by gathers.

#![allow(unsafe_code, reason = "it calls kernels that need CPU features")]

use self::gather::Gathering;
use self::tiles::{Rotated, TileBand, Tiler};
use super::texels::Texels;
use crate::Rect;
use crate::composite::{Block, Params};
use crate::few::Few;
use crate::geometry::Mapping;
use crate::simd::{Kind, Supported};

/// Picks the instruction for lanes of so many bytes.
macro_rules! sized {
    ($size:expr, $bytes:expr, $words:expr, $longs:expr) => {
        match $size {
            1 => $bytes,
            2 => $words,
            _ => $longs,
        }
    };
}

mod avx2;
mod avx512;
mod gather;
mod tiles;

use core::arch::x86_64::{__m256i, __m512i};
use core::ops::Range;

/// A row's `y`, its columns that lie in the sprite, and the position of the first.
type TileLine = (i32, Range<i32>, [i64; 2]);

/// Fewer pixels do not repay working out a tile's offsets.
const MIN_FOR_TILES: u64 = 400;

/// Copies what a block of the same format shows of a sprite. If no kernel suits, it returns false.
#[inline]
pub(crate) fn copy_rotated(
    texels: Texels<'_>,
    params: &Params<'_>,
    mapping: &Mapping,
    target: &mut Block<'_>,
) -> bool {
    let (rows, format, [across, down]) = (texels.rows(), params.to, mapping.steps());
    assert!(texels.size == format.bytes());
    let lines = &mut mapping.rows(Rect::new(
        target.at.x,
        target.at.y,
        target.width as u32,
        target.height as u32,
    ));
    let sprite = Rotated {
        texels: (rows.bytes.as_ptr().wrapping_add(rows.first as usize), rows.pitch as isize),
        sides: texels.sides(),
        across,
        down,
        bits: [format.used_bits(), format.padding()],
        key: params.key,
    };
    let tiling = match (Supported::current().kind(), format.bytes()) {
        _ if target.area() < MIN_FOR_TILES => None,
        (Kind::Avx512, 1) => Some(&const { Tiling::of::<1, __m512i>(with_avx512::<1>) }),
        (Kind::Avx512, 2) => Some(&const { Tiling::of::<2, __m512i>(with_avx512::<2>) }),
        (Kind::Avx512, 4) => Some(&const { Tiling::of::<4, __m512i>(with_avx512::<4>) }),
        (Kind::Avx2, 1) => Some(&const { Tiling::of::<1, __m256i>(with_avx2::<1>) }),
        (Kind::Avx2, 2) => Some(&const { Tiling::of::<2, __m256i>(with_avx2::<2>) }),
        (Kind::Avx2, 4) => Some(&const { Tiling::of::<4, __m256i>(with_avx2::<4>) }),
        _ => None,
    };
    // SAFETY: a `Supported` level has its features, and `Texels` have checked their rows.
    let is_tiled = tiling.is_some_and(|tiling| unsafe { by_tiles(&sprite, target, lines, tiling) });
    let Some(kernel) = Gathering::new(texels, params, across).filter(|_| !is_tiled) else {
        return is_tiled;
    };
    for (y, columns, start) in lines.filter(|(_, columns, _)| !columns.is_empty()) {
        let corner = [columns.start - target.at.x, y - target.at.y].mapped(|at| at as usize);
        let size = format.bytes();
        kernel.row(start, target.part(corner, [columns.len(), 1], size).row(0, size));
    }
    true
}

type Bands<'a> = &'a mut dyn Iterator<Item = TileBand>;

/// A [`Tiler`] as values, so that one function finds the bands for all.
struct Tiling {
    size: usize,
    tile: [usize; 2],
    window: [usize; 2],
    copy: unsafe fn(&Rotated, [i32; 2], Bands<'_>),
}

impl Tiling {
    const fn of<const SIZE: usize, V: Tiler<SIZE>>(
        copy: unsafe fn(&Rotated, [i32; 2], Bands<'_>),
    ) -> Self {
        assert!(V::WINDOW[1].is_power_of_two());
        Self { size: SIZE, tile: V::TILE, window: V::WINDOW, copy }
    }
}

/// # Safety
/// The tiling's `copy` is [`tiles::copy`] for its tiler, whose level the CPU has, and the sprite is valid.
#[inline(never)]
unsafe fn by_tiles(
    sprite: &Rotated,
    target: &mut Block<'_>,
    lines: &mut impl Iterator<Item = TileLine>,
    &Tiling { size, tile, window, copy }: &Tiling,
) -> bool {
    let ([width, height], corner) = (tile, target.at);
    let fits = target.width >= width && target.height >= height;
    let Some(window) = tiles::window(sprite, tile, window).filter(|_| fits) else { return false };
    assert!(target.rows().holds(target.width, target.height as u16, size));
    let (pixels, pitch) = (target.bytes.as_mut_ptr(), target.pitch as isize);
    let Some((y, columns, position)) = lines.find(|(_, columns, _)| !columns.is_empty()) else {
        return true;
    };
    let (x, y) = (columns.start - corner.x, y - corner.y);
    let position_at = |left: usize, top: usize| {
        let away = [left as i64 - i64::from(x), top as i64 - i64::from(y)];
        let along =
            |at: usize| position[at] + away[0] * sprite.across[at] + away[1] * sprite.down[at];
        [along(0), along(1)]
    };
    let columns_a_step = sprite.across.mapped(|step| 1.0 / step as f64);
    let tops = (0..).map(|band| y as usize + band * height).take_while(|&top| top < target.height);
    let bands = tops.filter_map(|top| {
        // A band that would be too small for its tiles grows back over the block.
        let top = top.min(target.height - height);
        // Tiles leave out what is beyond the sprite, so a band need only hold all of it.
        let (start, mut hull) = (position_at(0, top), [0.0, target.width as f64]);
        for at in 0..2 {
            let (fall, end) =
                (sprite.down[at] * (height as i64 - 1), i64::from(sprite.sides[at]) << 32);
            let [a, b] = [-1 - start[at] - fall.max(0), end - start[at] - fall.min(0)]
                .mapped(|distance| distance as f64 * columns_a_step[at]);
            hull = [hull[0].max(a.min(b)), hull[1].min(a.max(b) + 1.01)];
        }
        let [left, right] = hull.mapped(|column| column as i32);
        if left >= right {
            return None;
        }
        let left = (left as usize).min(target.width - width);
        let right = (right as usize).clamp(left + width, target.width);
        Some(TileBand {
            pixels: (pixels.wrapping_add(target.start(top) + left * size), pitch),
            width: right - left,
            position: position_at(left, top),
        })
    });
    // SAFETY: as the caller promises, and every band lies in the block, which holds its rows.
    unsafe { copy(sprite, window, &mut { bands }) };
    true
}

#[target_feature(enable = "avx512bw,avx512vl,avx512vbmi,bmi2")]
unsafe fn with_avx512<const SIZE: usize>(sprite: &Rotated, window: [i32; 2], bands: Bands<'_>) {
    // SAFETY: as the caller promises.
    unsafe { tiles::copy::<SIZE, __m512i>(sprite, window, bands) }
}

#[target_feature(enable = "avx2,bmi2")]
unsafe fn with_avx2<const SIZE: usize>(sprite: &Rotated, window: [i32; 2], bands: Bands<'_>) {
    // SAFETY: as the caller promises.
    unsafe { tiles::copy::<SIZE, __m256i>(sprite, window, bands) }
}
