//! Rotated copies with no gathers. A tile of the target shows a small window of the sprite, so its
//! rows are loaded whole and their pixels are permuted into place.
//!
//! A pixel's position is its tile's plus an offset that is the same in every tile. So its texel is
//! the sum of their whole parts and of a carry, which comparing their fractions gives exactly.

#![allow(unsafe_code, reason = "tiles load and store through raw pointers")]

use crate::few::Few;

/// The most pixels in a tile.
const LANES: usize = 64;

/// A rotated sprite. Positions and steps are in 32.32 texels, as `[column, row]`.
#[derive(Clone, Copy)]
pub(super) struct Rotated {
    /// The top left texel, and the bytes from one row to the next.
    pub(super) texels: (*const u8, isize),
    pub(super) sides: [i32; 2],
    pub(super) across: [i64; 2],
    pub(super) down: [i64; 2],
    /// The bits of a pixel that count, and what the others become.
    pub(super) bits: [u32; 2],
    pub(super) key: Option<u32>,
}

/// One row of tiles.
pub(super) struct TileBand {
    /// The top left pixel, and the bytes from one row to the next.
    pub(super) pixels: (*mut u8, isize),
    /// At least a tile's width.
    pub(super) width: usize,
    /// The first pixel's position in the sprite.
    pub(super) position: [i64; 2],
}

/// A level's instructions for pixels of `SIZE` bytes. A vector holds a tile, with a lane of that size
/// for each pixel. The caller of each promises the level's features, and valid pointers.
pub(super) trait Tiler<const SIZE: usize>: Copy {
    /// A tile's columns and rows.
    const TILE: [usize; 2];
    /// The columns of a window, and how many of its rows are loaded at a time.
    const WINDOW: [usize; 2];
    type Mask: Copy;

    /// Where among the 32-bit thresholds [`carried`](Self::carried) looks for a pixel's.
    fn slot(lane: usize) -> usize;
    unsafe fn load(bytes: *const u8) -> Self;
    /// A value in every lane of `BYTES` bytes.
    unsafe fn splat<const BYTES: usize>(value: i32) -> Self;
    unsafe fn plus<const BYTES: usize>(self, other: Self) -> Self;
    /// One more in each lane whose threshold the fraction passes. Both are signed.
    unsafe fn carried(self, fraction: Self, thresholds: &[Self; 4]) -> Self;
    /// The lanes in which both values are from 0 to their `last`.
    unsafe fn within(values: [Self; 2], last: [Self; 2]) -> Self::Mask;
    /// Each lane's texel, from a window of so many loads.
    unsafe fn pick(places: [Self; 2], window: (*const u8, isize), loads: usize) -> Self;
    /// Writes the lanes that are `inside` and not the key.
    unsafe fn store(
        self,
        params: &CopyParams<Self>,
        inside: Option<Self::Mask>,
        tile: (*mut u8, isize),
    );
}

pub(super) struct CopyParams<V> {
    pub(super) used: V,
    pub(super) padding: V,
    pub(super) key: V,
    pub(super) is_keyed: bool,
}

/// The texels that a tile may span along one axis, and how far its first pixel is from the minimum.
fn tile_extent([width, height]: [usize; 2], across: i64, down: i64) -> (usize, i64) {
    let ends = [across * (width as i64 - 1), down * (height as i64 - 1)];
    let extent = ends[0].unsigned_abs() + ends[1].unsigned_abs();
    (extent.div_ceil(1 << 32).min(1 << 16) as usize + 1, -ends[0].min(0) - ends[1].min(0))
}

/// The columns and rows of the window, if one holds what a tile shows and fits in the sprite.
#[inline]
pub(super) fn window(
    sprite: &Rotated,
    tile: [usize; 2],
    [widest, load]: [usize; 2],
) -> Option<[i32; 2]> {
    let [columns, rows] =
        [0, 1].mapped(|at| tile_extent(tile, sprite.across[at], sprite.down[at]).0);
    let window = [widest as i32, ((rows + load - 1) & !(load - 1)) as i32];
    let fits = window[0] <= sprite.sides[0] && window[1] <= sprite.sides[1].min(16);
    (columns <= widest && fits).then_some(window)
}

/// What every tile shares along one of the sprite's axes.
struct Axis<V> {
    wholes: V,
    thresholds: [V; 4],
    /// From a tile's minimum position to its first pixel's.
    lead: i64,
}

impl<V> Axis<V> {
    #[inline(always)]
    unsafe fn new<const SIZE: usize>(across: i64, down: i64) -> Self
    where
        V: Tiler<SIZE>,
    {
        let ((_, lead), [width, height]) = (tile_extent(V::TILE, across, down), V::TILE);
        let (mut wholes, mut thresholds) = ([[0_u8; SIZE]; LANES], [0_u32; LANES]);
        for lane in 0..width * height {
            let offset = lead + across * (lane % width) as i64 + down * (lane / width) as i64;
            wholes[lane][0] = (offset >> 32) as u8;
            thresholds[V::slot(lane)] = !(offset as u32) ^ 1 << 31;
        }
        // SAFETY: each array holds that many vectors, and the caller has the features.
        unsafe {
            let nth = |vector: usize| thresholds.as_ptr().cast::<V>().add(vector).cast();
            let thresholds = [V::load(nth(0)), V::load(nth(1)), V::load(nth(2)), V::load(nth(3))];
            Self { wholes: V::load(wholes.as_ptr().cast()), thresholds, lead }
        }
    }
}

/// Copies the pixels of some bands that lie in the sprite.
///
/// # Safety
/// The CPU has the level. The sprite and the bands are valid, and `window` is what [`window`] gave.
#[inline(always)]
pub(crate) unsafe fn copy<const SIZE: usize, V: Tiler<SIZE>>(
    sprite: &Rotated,
    window: [i32; 2],
    bands: &mut dyn Iterator<Item = TileBand>,
) {
    let Rotated { texels: (texels, pitch), sides, across, down, bits: [used, padding], key } =
        *sprite;
    let ([width, _], loads) = (V::TILE, window[1] as usize / V::WINDOW[1]);
    let last = [sides[0] - window[0], sides[1] - window[1]];
    let steps = across.mapped(|step| step * width as i64);
    // SAFETY: as the caller promises. Every window is moved until it lies in the sprite, and every
    // tile lies in its band.
    unsafe {
        let axes = [Axis::<V>::new(across[0], down[0]), Axis::<V>::new(across[1], down[1])];
        let (used, padding) = (V::splat::<SIZE>(used as i32), V::splat::<SIZE>(padding as i32));
        let params = CopyParams {
            used,
            padding,
            key: V::splat::<SIZE>(key.unwrap_or(0) as i32),
            is_keyed: key.is_some(),
        };
        let last_places = [V::splat::<SIZE>(window[0] - 1), V::splat::<SIZE>(window[1] - 1)];
        let strides = [V::splat::<4>(steps[0] as i32), V::splat::<4>(steps[1] as i32)];
        for band in bands {
            // The last tile overlaps the one before it, and copying twice does no harm.
            let (whole, rest) = (band.width / width, usize::from(band.width % width > 0));
            for (first, count) in [(0, whole), (band.width - width, rest)] {
                let mut tile = band.pixels.0.add(first * SIZE);
                let mut min = [0, 1]
                    .mapped(|at| band.position[at] + across[at] * first as i64 - axes[at].lead);
                let mut fractions = [
                    V::splat::<4>(min[0] as i32 ^ i32::MIN),
                    V::splat::<4>(min[1] as i32 ^ i32::MIN),
                ];
                for _ in 0..count {
                    let [mut column, mut row] = [(min[0] >> 32) as i32, (min[1] >> 32) as i32];
                    let mut places = [
                        axes[0].wholes.carried(fractions[0], &axes[0].thresholds),
                        axes[1].wholes.carried(fractions[1], &axes[1].thresholds),
                    ];
                    let mut inside = None;
                    if (column as u32 > last[0] as u32) | (row as u32 > last[1] as u32) {
                        // What then falls outside the window is outside the sprite.
                        let moved = [column.max(0).min(last[0]), row.max(0).min(last[1])];
                        places[0] = places[0]
                            .plus::<SIZE>(V::splat::<SIZE>((column - moved[0]).clamp(-64, 64)));
                        places[1] = places[1]
                            .plus::<SIZE>(V::splat::<SIZE>((row - moved[1]).clamp(-64, 64)));
                        ([column, row], inside) = (moved, Some(V::within(places, last_places)));
                    }
                    let corner =
                        texels.offset(row as isize * pitch + column as isize * SIZE as isize);
                    V::pick(places, (corner, pitch), loads).store(
                        &params,
                        inside,
                        (tile, band.pixels.1),
                    );
                    for axis in 0..2 {
                        min[axis] += steps[axis];
                        fractions[axis] = fractions[axis].plus::<4>(strides[axis]);
                    }
                    tile = tile.add(width * SIZE);
                }
            }
        }
    }
}
