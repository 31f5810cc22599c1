//! A table compiled into byte shuffles.
//!
//! A small tile of the frame shows only a few short runs of the texture's columns. With the
//! texture stored by columns, each run is one load (a window), and the tile is a fixed shuffle of
//! its windows. The texture is also stored twice over each way, so a shift only moves the base.

use std::array;
use std::sync::atomic::{AtomicBool, Ordering};

use rasterbob_core::SimdLevel;

use super::OffsetTable;
use super::memory::{OutOfMemory, zeroed};

pub(super) const TILE_WIDTH: usize = 16;
pub(super) const TILE_HEIGHT: usize = 4;
pub(super) const WINDOW: usize = 16;
const TILE: usize = TILE_WIDTH * TILE_HEIGHT;
/// A shuffle has four bits for the window.
const MAX_WINDOWS: usize = 16;
/// Two turns and a window, rounded up to an odd number of cache lines to spread them over the cache.
const COLUMN_PITCH: usize = 576;

/// Where the texel at an offset lies in [`Columns`]. Adding two of these adds the offsets.
#[inline(always)]
fn address(offset: u16) -> u32 {
    u32::from(offset & 0xff) * COLUMN_PITCH as u32 + u32::from(offset >> 8)
}

/// A texture of bytes, column by column.
#[derive(Clone)]
pub(super) struct Columns(Vec<u8>);

/// A power of two past every address. Masking with it spares the kernel a bounds check.
pub(super) const ADDRESS_SPACE: usize = 1 << 18;

impl Columns {
    pub(super) fn new(texels: &[u8; 1 << 16]) -> Result<Self, OutOfMemory> {
        let column = |u: usize| (0..COLUMN_PITCH).map(move |v| texels[(u + 256 * v) & 0xffff]);
        let mut bytes = zeroed(address(u16::MAX) as usize + ADDRESS_SPACE + WINDOW)?;
        bytes.iter_mut().zip((0..512).flat_map(column)).for_each(|(byte, texel)| *byte = texel);
        Ok(Self(bytes))
    }

    pub(super) fn shifted(&self, shift: u16) -> Option<&[u8; ADDRESS_SPACE + WINDOW]> {
        self.0[address(shift) as usize..].first_chunk()
    }
}

/// For each pixel of a tile, its window times 16 plus its place in the window.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Shuffle(pub(super) [u8; TILE]);

/// One row of whole tiles.
#[derive(Clone, Default)]
pub(super) struct TileRow {
    pub(super) shuffles: Vec<Shuffle>,
    /// The pairs of windows that each tile has; 0 for one too scattered to be worth shuffling.
    pub(super) pair_counts: Vec<u8>,
    /// The tiles that are too scattered.
    pub(super) scattered: Vec<usize>,
    /// Windows come in pairs, which halves the kernel's unpredictable branches.
    pub(super) pairs: Vec<[u32; 2]>,
}

pub(super) fn compile(table: &OffsetTable) -> Result<Vec<TileRow>, OutOfMemory> {
    /// The rows of tiles that repay waking a thread.
    const PART: usize = 16;
    let (mut rows, count) = (Vec::new(), table.size().height as usize / TILE_HEIGHT);
    rows.try_reserve_exact(count)?;
    rows.resize(count, TileRow::default());
    let has_failed = AtomicBool::new(false);
    let threads = crate::threads::for_parts(count.div_ceil(PART) as u64);
    threads.for_each_run(&mut rows, PART, |first, part| {
        for (row, compiled) in (first..).zip(part) {
            let lines = array::from_fn(|line| table.row(row * TILE_HEIGHT + line).as_chunks().0);
            let made = SimdLevel::current().vectorize(
                #[inline(always)]
                || TileRow::new(lines),
            );
            match made {
                Ok(made) => *compiled = made,
                Err(OutOfMemory) => return has_failed.store(true, Ordering::Relaxed),
            }
        }
    });
    if has_failed.into_inner() { Err(OutOfMemory) } else { Ok(rows) }
}

impl TileRow {
    #[inline(always)]
    fn new(lines: [&[[u16; TILE_WIDTH]]; TILE_HEIGHT]) -> Result<Self, OutOfMemory> {
        let mut row = Self::default();
        row.shuffles.try_reserve_exact(lines[0].len())?;
        row.pair_counts.try_reserve_exact(lines[0].len())?;
        for tile in 0..lines[0].len() {
            let mut addresses = [0; TILE];
            for (addresses, line) in addresses.chunks_exact_mut(TILE_WIDTH).zip(lines) {
                addresses.iter_mut().zip(line[tile]).for_each(|(to, offset)| *to = address(offset));
            }
            row.push(addresses)?;
        }
        Ok(row)
    }

    /// Opens a window at the lowest address left, until none is.
    #[inline(always)]
    fn push(&mut self, mut addresses: [u32; TILE]) -> Result<(), OutOfMemory> {
        const DONE: u32 = u32::MAX;
        let (mut shuffle, mut windows, mut count) = ([0; TILE], [0; MAX_WINDOWS], 0_usize);
        loop {
            let start = addresses.iter().copied().fold(DONE, u32::min);
            if start == DONE {
                break;
            } else if count == MAX_WINDOWS {
                self.scattered.try_reserve(1)?;
                self.scattered.push(self.shuffles.len());
                count = 0;
                break;
            }
            for (address, place) in addresses.iter_mut().zip(&mut shuffle) {
                let is_inside = *address - start < WINDOW as u32;
                *place = if is_inside {
                    (count * WINDOW) as u8 + (*address - start) as u8
                } else {
                    *place
                };
                *address = if is_inside { DONE } else { *address };
            }
            windows[count] = start;
            count += 1;
        }
        self.shuffles.push(Shuffle(shuffle));
        self.pair_counts.push(count.div_ceil(2) as u8);
        self.pairs.try_reserve(count.div_ceil(2))?;
        self.pairs.extend(&windows.as_chunks().0[..count.div_ceil(2)]);
        Ok(())
    }
}
