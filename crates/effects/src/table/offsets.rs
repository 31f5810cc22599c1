//! The table of a texture offset for each pixel.

use std::fmt;

use rasterbob_core::{Error, Point, Size};

use super::memory::zeroed;
use super::polar::{self, Sectors};

/// For each pixel of a frame, the texel that it shows: `u + 256 * v` in a 256x256 texture.
///
/// ```
/// # use rasterbob_effects::OffsetTable;
/// let table = OffsetTable::anis((320, 200), (160, 100))?;
/// // Ten pixels right of the centre: half a turn round, and ten texels down.
/// assert_eq!(table.offsets()[100 * 320 + 170], 128 + 256 * 10);
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct OffsetTable {
    size: Size,
    offsets: Vec<u16>,
}

impl OffsetTable {
    /// Polar coordinates: `u` is the angle, in 256ths of a turn clockwise from the left, and `v`
    /// the distance from `center`, at least 1. Both are floored exactly.
    ///
    /// # Errors
    /// If a side is longer than [`Size::MAX_SIDE`], or memory runs out.
    pub fn anis(size: impl Into<Size>, center: impl Into<Point>) -> Result<Self, Error> {
        Self::polar(size.into(), center.into(), polar::add_distances)
    }

    /// The inside of a tube: `u` is as for [`anis`](Self::anis), and `v` the depth, which is 64
    /// times the frame's shorter side over the distance from `center`.
    ///
    /// # Errors
    /// If a side is longer than [`Size::MAX_SIDE`], or memory runs out.
    pub fn tunnel(size: impl Into<Size>, center: impl Into<Point>) -> Result<Self, Error> {
        let size = size.into();
        let focus = 64.0 * f64::from(size.width.min(size.height));
        Self::polar(size, center.into(), |first, row| polar::add_depths(focus, first, row))
    }

    /// Any table: `texel_at` gives `[u, v]` for each pixel.
    ///
    /// # Errors
    /// If a side is longer than [`Size::MAX_SIDE`], or memory runs out.
    pub fn from_fn(
        size: impl Into<Size>,
        texel_at: impl Fn(Point) -> [u8; 2] + Sync,
    ) -> Result<Self, Error> {
        Self::from_rows(size.into(), |y, row| {
            for (offset, x) in row.iter_mut().zip(0..) {
                *offset = u16::from_le_bytes(texel_at(Point { x, y }));
            }
        })
    }

    fn polar(
        size: Size,
        center: Point,
        add_v: impl Fn([i64; 2], &mut [u16]) + Sync,
    ) -> Result<Self, Error> {
        let sectors = Sectors::new();
        Self::from_rows(size, |y, row| {
            let first = [-i64::from(center.x), i64::from(y) - i64::from(center.y)];
            sectors.fill(first, row);
            add_v(first, row);
        })
    }

    fn from_rows(size: Size, fill: impl Fn(i32, &mut [u16]) + Sync) -> Result<Self, Error> {
        /// Fewer pixels than this are quicker to work out than to hand to a thread.
        const JOB: usize = 1 << 17;
        if size.width.max(size.height) > Size::MAX_SIDE {
            return Err(Error::TooLarge(size));
        }
        let mut offsets = zeroed(size.area() as usize).map_err(|error| error.for_table(size))?;
        let width = size.width.max(1) as usize;
        let threads = crate::threads::for_parts(size.area() / JOB as u64);
        threads.for_each_run(&mut offsets, JOB.next_multiple_of(width), |first, part| {
            (first / width..).zip(part.chunks_mut(width)).for_each(|(y, row)| fill(y as i32, row));
        });
        Ok(Self { size, offsets })
    }

    /// The size of the frame.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The offsets, row after row.
    pub fn offsets(&self) -> &[u16] {
        &self.offsets
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[u16] {
        &self.offsets[y * self.size.width as usize..][..self.size.width as usize]
    }
}

impl fmt::Debug for OffsetTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OffsetTable").field("size", &self.size).finish_non_exhaustive()
    }
}
