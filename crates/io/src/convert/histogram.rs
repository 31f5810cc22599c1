//! Counting colours, in a table that grows coarser rather than longer.

use rasterbob_core::Color;
use rustc_hash::FxHashMap;

/// Some pixels, as their number and the sums of their red, green, blue and alpha.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) count: u64,
    sums: [u64; 4],
}

impl Tally {
    pub(super) fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.sums.iter_mut().zip(other.sums).for_each(|(sum, more)| *sum += more);
    }

    /// The average colour. There must be pixels.
    pub(super) fn mean(&self) -> [u8; 4] {
        self.sums.map(|sum| ((sum + self.count / 2) / self.count) as u8)
    }
}

/// The visible colours of pictures, exact until there are many.
#[derive(Debug, Default)]
pub(super) struct Histogram {
    bins: FxHashMap<u32, Tally>,
    /// How many low bits of each channel colours of one bin may differ in.
    ignored_bits: u8,
    pub(super) has_transparent: bool,
}

impl Histogram {
    const MAX_BINS: usize = 1 << 14;

    pub(super) fn add(&mut self, colors: &[Color]) {
        for run in colors.chunk_by(|a, b| a == b) {
            let (channels, count) = (<[u8; 4]>::from(run[0]), run.len() as u64);
            if run[0].a == 0 {
                self.has_transparent = true;
            } else {
                let tally = Tally { count, sums: channels.map(|value| u64::from(value) * count) };
                self.count(u32::from_le_bytes(channels), &tally);
            }
        }
        while self.bins.len() > Self::MAX_BINS {
            self.ignored_bits += 1;
            for (key, tally) in std::mem::take(&mut self.bins) {
                self.count(key, &tally);
            }
        }
    }

    fn count(&mut self, rgba: u32, tally: &Tally) {
        const OPAQUE: u32 = 0xff00_0000;
        let key = rgba & u32::from_le_bytes([255 << self.ignored_bits; 4]);
        // Opaque colours never share a bin with translucent ones, so that they stay opaque.
        let key = if rgba >= OPAQUE { key | OPAQUE } else { key };
        self.bins.entry(key).or_default().add(tally);
    }

    /// The bins, in an order that does not depend on the hash function.
    pub(super) fn into_tallies(self) -> Vec<Tally> {
        let mut bins = Vec::from_iter(self.bins);
        bins.sort_unstable_by_key(|&(key, _)| key);
        bins.into_iter().map(|(_, tally)| tally).collect()
    }
}
