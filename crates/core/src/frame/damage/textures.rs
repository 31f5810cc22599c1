//! Hashing the memory that sprites borrow, once a frame and in blocks, unless its owner vouches for it.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hasher};
use core::ops::Range;

use foldhash::quality::FixedState;

use crate::frame::list::Sprites;
use crate::paint::Memory;

/// The pixels across and down in a block.
pub(super) const BLOCK: [usize; 2] = [64, 32];

/// Less than this is hashed sooner than it is looked up, unless it may be vouched for.
const MIN_LISTED: usize = 512;

/// Where some memory lies, and how it is divided.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    start: usize,
    end: usize,
    pitch: usize,
    row: usize,
    pixel: usize,
}

impl Place {
    fn of(Memory { bytes, pitch, len, pixel }: Memory<'_>) -> Self {
        let start = bytes.as_ptr().addr();
        Self { start, end: start + bytes.len(), pitch, row: len, pixel }
    }

    /// What lies between its rows belongs to others.
    fn holds(self, other: Self) -> bool {
        let in_rows = || {
            other.pitch == self.pitch
                && (other.start - self.start) % self.pitch + other.row <= self.row
        };
        self.start <= other.start && other.end <= self.end && (self.row >= self.pitch || in_rows())
    }

    /// Across and down.
    fn blocks(self) -> [usize; 2] {
        let rows = (self.end - self.start).div_ceil(self.pitch);
        [(self.row / self.pixel).div_ceil(BLOCK[0]), rows.div_ceil(BLOCK[1])]
    }
}

#[derive(Clone, Copy)]
struct Entry {
    place: Place,
    /// A sprite that borrows it, and which of its memories it is.
    user: [u32; 2],
    /// What vouches for it, and the revision.
    voucher: Option<(Place, u64)>,
    first_sum: usize,
}

/// One frame's memory, sorted by place.
#[derive(Default)]
struct Table {
    entries: Vec<Entry>,
    sums: Vec<u64>,
}

impl Table {
    fn find(&self, place: Place) -> Option<(&Entry, Blocks<'_>)> {
        let entry = &self.entries[self.entries.binary_search_by_key(&place, |it| it.place).ok()?];
        let count @ [across, down] = place.blocks();
        Some((
            entry,
            Blocks { sums: &self.sums[entry.first_sum..][..(across + 1) * (down + 1)], count },
        ))
    }
}

/// A summed-area table of the hashes of some memory's blocks.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    sums: &'a [u64],
    /// Across and down.
    pub(super) count: [usize; 2],
}

impl Blocks<'_> {
    /// A hash of some columns and rows of them.
    #[inline]
    pub(super) fn hash(&self, across: Range<usize>, down: Range<usize>) -> u64 {
        let left_of = |y: usize| {
            let row = &self.sums[y * (self.count[0] + 1)..];
            row[across.end].wrapping_sub(row[across.start])
        };
        left_of(down.end).wrapping_sub(left_of(down.start))
    }
}

#[derive(Default)]
pub(super) struct Textures {
    vouched: Vec<(Place, u64)>,
    /// For each of those once they are sorted, the one up to it that ends last.
    longest: Vec<u32>,
    /// The fewest bytes that are in the table.
    min_listed: usize,
    now: Table,
    before: Table,
}

impl Textures {
    pub(super) fn vouch(&mut self, memory: Memory<'_>, revision: u64) {
        self.vouched.push((Place::of(memory), revision));
    }

    /// Begins a frame.
    pub(super) fn read(&mut self, sprites: &Sprites<'_>) {
        let Self { vouched, longest, min_listed, now, before } = self;
        *min_listed = if vouched.is_empty() { MIN_LISTED } else { 1 };
        core::mem::swap(now, before);
        vouched.sort_unstable();
        longest.clear();
        longest.extend((0..vouched.len()).scan(0, |longest, at| {
            *longest = if vouched[at].0.end >= vouched[*longest].0.end { at } else { *longest };
            Some(*longest as u32)
        }));

        let Table { entries, sums } = now;
        entries.clear();
        sums.clear();
        for (sprite, kept) in (0..).zip(&sprites.all) {
            for (which, memory) in (0..).zip(kept.source.memories()) {
                let Some(memory) = memory.filter(|it| it.bytes.len() >= *min_listed) else {
                    continue;
                };
                entries.push(Entry {
                    place: Place::of(memory),
                    user: [sprite, which],
                    voucher: None,
                    first_sum: 0,
                });
            }
        }
        entries.sort_unstable_by_key(|entry| entry.place);
        entries.dedup_by_key(|entry| entry.place);
        for Entry { place, user: [sprite, which], voucher, first_sum } in entries {
            // A voucher that is missed among others that overlap it only costs a read.
            let last = vouched.partition_point(|it| it.0.start <= place.start).checked_sub(1);
            let candidates = last.into_iter().flat_map(|last| [last, longest[last] as usize]);
            *voucher = candidates.map(|at| vouched[at]).find(|it| it.0.holds(*place));
            *first_sum = sums.len();
            match voucher
                .and_then(|_| before.find(*place))
                .filter(|(old, _)| old.voucher == *voucher)
            {
                Some((_, blocks)) => sums.extend_from_slice(blocks.sums),
                None => {
                    let memory = sprites.all[*sprite as usize].source.memories()[*which as usize];
                    memory.into_iter().for_each(|memory| add_blocks(memory, sums));
                }
            }
        }
        vouched.clear();
    }

    /// `None` for little memory.
    pub(super) fn blocks(&self, memory: Memory<'_>) -> Option<Blocks<'_>> {
        (memory.bytes.len() >= self.min_listed)
            .then(|| Some(self.now.find(Place::of(memory))?.1))?
    }

    pub(super) fn hash(&self, memory: Memory<'_>) -> u64 {
        match self.blocks(memory) {
            Some(blocks) => blocks.hash(0..blocks.count[0], 0..blocks.count[1]),
            None => hash_rows(0, memory.bytes, memory.pitch, 0..memory.len),
        }
    }
}

fn add_blocks(memory @ Memory { bytes, pitch, len, pixel }: Memory<'_>, sums: &mut Vec<u64>) {
    let (width, across) = (BLOCK[0] * pixel, Place::of(memory).blocks()[0]);
    sums.resize(sums.len() + across + 1, 0);
    for (row, rows) in bytes.chunks(pitch.saturating_mul(BLOCK[1])).enumerate() {
        let mut left = 0_u64;
        sums.push(0);
        for column in 0..across {
            let own = column * width..len.min((column + 1) * width);
            left = left.wrapping_add(hash_rows((row * across + column) as u64, rows, pitch, own));
            sums.push(sums[sums.len() - across - 1].wrapping_add(left));
        }
    }
}

/// Hashes the same bytes of each row.
fn hash_rows(seed: u64, bytes: &[u8], pitch: usize, own: Range<usize>) -> u64 {
    let mut hasher = FixedState::with_seed(seed).build_hasher();
    match own.len() >= pitch {
        true => hasher.write(bytes),
        false => bytes.chunks(pitch).for_each(|row| hasher.write(&row[own.clone()])),
    }
    hasher.finish()
}
