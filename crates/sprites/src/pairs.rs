//! Broad-phase collision: sweep and prune along x, within bands of rows.

use alloc::vec::Vec;

use rasterbob_core::Rect;

/// Finds the pairs of rectangles that overlap, comparing only neighbours.
///
/// Keep it from tick to tick, and it stops allocating.
///
/// ```
/// # use rasterbob_core::{Indexed8, Surface};
/// # use rasterbob_sprites::{Bob, Cut, Life, OwnedSheet, PairFinder};
/// # let sheet = OwnedSheet::new(Surface::<Indexed8>::new((16, 16))?, Cut::Whole)?;
/// let mut bobs = [Bob::new((0.0, 0.0)), Bob::new((50.0, 0.0)), Bob::new((10.0, 10.0))];
/// let mut finder = PairFinder::new();
/// for (a, b) in finder.find(bobs.iter().map(|bob| bob.hit_rect(&sheet))) {
///     (bobs[a].life, bobs[b].life) = (Life::Dead, Life::Dead);
/// }
/// assert_eq!(bobs.map(|bob| bob.life), [Life::Dead, Life::Alive, Life::Dead]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PairFinder {
    boxes: Vec<Member>,
    /// The rows in which a box starts, from the top.
    tops: Vec<i32>,
    /// Each box once for every band of rows that it reaches, by band and then from the left.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    number: usize,
    rect: Rect,
    /// Places in the list of tops.
    first_row: usize,
    last_row: usize,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    band: usize,
    starts_here: bool,
    rect: Rect,
    number: usize,
}

impl PairFinder {
    /// A finder that has taken no memory yet.
    pub const fn new() -> Self {
        Self { boxes: Vec::new(), tops: Vec::new(), entries: Vec::new() }
    }

    /// Each pair that shares a pixel, once, as the places of the two in `rects`, the lower first.
    ///
    /// The same rectangles always give the same order. They are read before this returns, so the
    /// bobs can be changed while the pairs come.
    pub fn find(
        &mut self,
        rects: impl IntoIterator<Item = Rect>,
    ) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.boxes.clear();
        let rects = rects.into_iter().enumerate().filter(|(_, rect)| !rect.is_empty());
        self.boxes.extend(rects.map(|(number, rect)| Member {
            number,
            rect,
            first_row: 0,
            last_row: 0,
        }));
        self.sort_into_bands();
        let entries = &self.entries[..];
        entries.iter().enumerate().flat_map(move |(place, a)| {
            let near = move |b: &&Entry| b.band == a.band && b.rect.left() < a.rect.right();
            // Two tall boxes meet in many bands. The first is the one in which the lower starts.
            let meets = |b: &&Entry| (a.starts_here || b.starts_here) && a.rect.overlaps(b.rect);
            let touching = entries[place + 1..].iter().take_while(near).filter(meets);
            touching.map(|b| (a.number.min(b.number), a.number.max(b.number)))
        })
    }

    fn sort_into_bands(&mut self) {
        let Self { boxes, tops, entries } = self;
        // Pairs start only in rows where a box does. Counting just those, a far or endless box
        // cannot stretch the bands.
        boxes.sort_unstable_by_key(|member| member.rect.top());
        tops.clear();
        for member in boxes.iter_mut() {
            if tops.last() != Some(&member.rect.top()) {
                tops.push(member.rect.top());
            }
            member.first_row = tops.len() - 1;
        }
        for member in boxes.iter_mut() {
            member.last_row = tops.partition_point(|&top| top < member.rect.bottom()) - 1;
        }

        // Bands of the mean height make at most three entries a box, however the heights vary.
        let rows = boxes.iter().map(|member| (member.last_row - member.first_row) as u64);
        let height = 1 + (rows.sum::<u64>() / boxes.len().max(1) as u64) as usize;
        entries.clear();
        for &Member { number, rect, first_row, last_row } in &*boxes {
            let first = first_row / height;
            let entry = |band| Entry { band, starts_here: band == first, rect, number };
            entries.extend((first..=last_row / height).map(entry));
        }
        entries.sort_unstable_by_key(|entry| (entry.band, entry.rect.left(), entry.number));
    }
}
