//! Decoding texels a small tile at a time: unpacking, outlining and converting them.

use super::bilinear::{between_centers, filter_four};
use super::sampler::Samples;
use crate::color::{Colors, Premultiplied};
use crate::composite::{Blitter, Block, Job, Output, Rows, Table, unpack};
use crate::few::Few;
use crate::paint::{Packed, Source};
use crate::simd::{BLOCK, Scratch};
use crate::surface::Pixels;
use crate::{Filter, Index, PixelFormat, Point, Rect, SimdLevel};

/// Positions are counted from the corner of the sprite's bounds.
#[derive(Clone, Copy)]
pub(crate) struct Decoder<'a> {
    pixels: Pixels<'a>,
    /// Where the stored pixels lie.
    stored: Rect,
    sides: [i32; 2],
    packed: Option<Packed>,
    /// An outline among indices, and a bit for each index that is keyed.
    index_outline: Option<(Index, [u32; 8])>,
    /// What turns stored texels into colours, unless they stay as they are.
    decode: Option<Blitter<'a>>,
    color_outline: Option<Premultiplied>,
}

/// A tile, and a border of two texels round it, fit this many.
const CAPACITY: usize = BLOCK;

impl<'a> Decoder<'a> {
    /// The texels that are best asked for at a time.
    pub(crate) const TILE: usize = BLOCK;

    /// As [`Sampler::new`](super::Sampler::new).
    pub(crate) fn new(
        source: &Source<'a>,
        output: Output,
        count: u64,
        samples: Samples,
        table: &'a mut Table,
    ) -> (Self, Blitter<'a>) {
        let has_color_outline = source.outline.is_some_and(|outline| outline.index.is_none());
        if samples == Samples::Working || has_color_outline || source.filter != Filter::Nearest {
            let working = output.format.working();
            return (
                Self::in_colors(source, working, count, table),
                Blitter::of_colors(working, None, &source.compositing, output),
            );
        }
        (Self::as_stored(source), Blitter::of_image(source, output, count, table))
    }

    /// About `count` texels of any sprite, in its [`filtered_format`](Source::filtered_format).
    pub(crate) fn in_colors(
        source: &Source<'a>,
        format: PixelFormat,
        count: u64,
        table: &'a mut Table,
    ) -> Self {
        let color =
            source.outline.filter(|outline| outline.index.is_none()).map(|outline| outline.color);
        Self {
            decode: Some(Blitter::of_image(
                &source.untouched(),
                Output::plain(format),
                count,
                table,
            )),
            color_outline: color.map(|color| format.working_color(color)),
            ..Self::as_stored(source)
        }
    }

    fn as_stored(source: &Source<'a>) -> Self {
        let (bounds, visible) = (source.bounds(), source.pixels.visible());
        let index = source.outline.and_then(|outline| outline.index);
        Self {
            pixels: source.pixels,
            stored: Rect::from(visible.size()).translate(visible.origin() - bounds.origin()),
            sides: [bounds.width() as i32, bounds.height() as i32],
            packed: source.packed,
            index_outline: index.map(|index| (index, source.keyed_indices())),
            decode: None,
            color_outline: None,
        }
    }

    pub(crate) fn sides(&self) -> [i32; 2] {
        self.sides
    }

    /// The bytes in a texel.
    fn size(&self) -> usize {
        if self.decode.is_some() { 4 } else { 1 }
    }

    /// Some colours of one row: in `buffer`, unless they are stored so.
    #[inline]
    pub(crate) fn row<'r, const BYTES: usize>(
        &'r self,
        [x, y]: [i32; 2],
        count: usize,
        buffer: &'r mut Scratch<u8, BYTES>,
    ) -> &'r [u8] {
        let is_stored = self.packed.is_none() && self.color_outline.is_none();
        if is_stored && self.decode.as_ref().is_some_and(Blitter::is_plain_copy) {
            return self.pixels.rows_from([x as usize, y as usize]).take(count * 4);
        }
        let buffer = buffer.buffer(count * 4);
        self.render(Rect::new(x, y, count as u32, 1), Block::packed(buffer, count, 1, 4));
        buffer
    }

    /// Writes any rectangle of its texels.
    pub(crate) fn render(&self, part: Rect, mut target: Block<'_>) {
        let (size, [width, height]) = (self.size(), [target.width, target.height]);
        if (width + 4) * (height + 4) > CAPACITY {
            // The longer side is halved.
            let [left, top] = if width > height { [width / 2, 0] } else { [0, height / 2] };
            let first = if width > height { [left, height] } else { [width, top] };
            for (corner, sides) in [([0, 0], first), ([left, top], [width - left, height - top])] {
                let origin = part.origin() + Point::new(corner[0] as i32, corner[1] as i32);
                self.render(
                    Rect::new(origin.x, origin.y, sides[0] as u32, sides[1] as u32),
                    target.part(corner, sides, size),
                );
            }
        } else if let Some(color) = self.color_outline {
            self.outline_colors(color, part, target);
        } else {
            self.decoded(part, target);
        }
    }

    #[inline(never)]
    fn outline_colors(&self, color: Premultiplied, part: Rect, mut target: Block<'_>) {
        let (mut scratch, around) = (Scratch::<[u8; 4], CAPACITY>::new(), part.inset(-1));
        let [width, height] = [around.width() as usize, around.height() as usize];
        let colors = scratch.buffer(width * height);
        self.decoded(around, Block::packed(colors.as_flattened_mut(), width, height, 4));
        SimdLevel::current().vectorize(
            #[inline(always)]
            || {
                for row in 0..target.height {
                    let outlined = target.row(row, 4).as_chunks_mut().0;
                    for (pixel, [own, rest @ ..]) in
                        outlined.iter_mut().zip(crosses(colors, width, row))
                    {
                        let alpha =
                            rest.iter().fold(0, |max, &pixel| max.max(u32::from_le_bytes(pixel)));
                        let behind = color.times_alpha(Premultiplied(alpha.to_le_bytes()));
                        *pixel = Premultiplied(own).over(behind).0;
                    }
                }
            },
        );
    }

    /// Writes the decoded texels, and leaves the target where there is none.
    #[inline(never)]
    fn decoded(&self, part: Rect, mut target: Block<'_>) {
        let shown = if self.index_outline.is_some() { part } else { part.intersect(self.stored) };
        if shown.is_empty() {
            return;
        }
        let (corner, [width, height]) =
            (shown.origin() - part.origin(), [shown.width() as usize, shown.height() as usize]);
        let target =
            target.part([corner.x as usize, corner.y as usize], [width, height], self.size());
        let Some(decode) = &self.decode else { return self.bytes(shown, target) };
        let mut scratch = Scratch::<u8, CAPACITY>::new();
        let rows = if self.packed.is_some() || self.index_outline.is_some() {
            self.bytes(shown, Block::packed(scratch.buffer(width * height), width, height, 1));
            Rows::new(&scratch, width)
        } else {
            self.rows_at(shown.origin())
        };
        decode.paint(&mut Job::new(rows, target));
    }

    fn rows_at(&self, at: Point) -> Rows<'a> {
        let at = at - self.stored.origin();
        self.pixels.rows_from([at.x as usize, at.y as usize])
    }

    /// Indices or coverage, a byte for each.
    #[inline(never)]
    fn bytes(&self, part: Rect, mut target: Block<'_>) {
        let Some((ink, keys)) = self.index_outline else { return self.unpack(part, target) };
        let (mut scratch, around) = (Scratch::<u8, CAPACITY>::new(), part.inset(-1));
        let ([width, height], shown) =
            ([around.width() as usize, around.height() as usize], around.intersect(self.stored));
        let (indices, corner) = (scratch.buffer(width * height), shown.origin() - around.origin());
        // With no key there is no hole, and the whole margin is outline.
        let is_key = |index: Index| keys[usize::from(index / 32)] >> (index % 32) & 1 == 1;
        indices.fill((0..=Index::MAX).find(|&index| is_key(index)).unwrap_or(ink));
        if !shown.is_empty() {
            let sides = [shown.width() as usize, shown.height() as usize];
            self.unpack(
                shown,
                Block::packed(indices, width, height, 1).part(
                    [corner.x as usize, corner.y as usize],
                    sides,
                    1,
                ),
            );
        }
        for row in 0..target.height {
            for (index, [own, rest @ ..]) in
                target.row(row, 1).iter_mut().zip(crosses(indices, width, row))
            {
                *index = if is_key(own) && !rest.into_iter().all(is_key) { ink } else { own };
            }
        }
    }

    fn unpack(&self, part: Rect, mut target: Block<'_>) {
        let column = (part.left() - self.stored.left()) as usize;
        let rows = self.rows_at(Point::new(self.stored.left(), part.top()));
        match self.packed {
            None => (0..target.height).for_each(|row| {
                let to = target.row(row, 1);
                to.copy_from_slice(rows.skip(row, column).take(to.len()));
            }),
            Some(Packed { packing, skipped }) => unpack(
                packing,
                self.pixels.format(),
                rows,
                usize::from(skipped) + column,
                &mut target,
            ),
        }
    }

    /// Writes a texel for each 16.16 position. `wraps` joins opposite edges for the filter.
    pub(crate) fn sample(
        &self,
        [xs, ys]: [&[i32]; 2],
        filter: Filter,
        wraps: bool,
        texels: &mut [u8],
    ) {
        let (size, is_filtered) = (self.size(), filter != Filter::Nearest);
        // The first texel that a position needs, and the weight of the next.
        let locate = |position: i32, side: i32| match is_filtered {
            true if wraps => between_centers(position.clamp(0, side << 16)),
            true => between_centers(position.clamp(0x8000, (side << 16) - 0x8000)),
            false => ((position >> 16).clamp(0, side - 1), 0),
        };
        let (mut scratch, mut done) = (Scratch::<u8, { CAPACITY * 4 }>::new(), 0);
        let places = |first: usize| {
            xs[first..]
                .iter()
                .zip(&ys[first..])
                .map(|(&x, &y)| [locate(x, self.sides[0]), locate(y, self.sides[1])])
        };
        while done < xs.len() {
            // As many positions as share a tile that wastes little.
            let (mut min, mut max, mut count) = ([i32::MAX; 2], [i32::MIN; 2], 0);
            for [(x, _), (y, _)] in places(done) {
                let taps = 1 + i32::from(is_filtered);
                let grown =
                    ([min[0].min(x), min[1].min(y)], [max[0].max(x + taps), max[1].max(y + taps)]);
                let area = (grown.1[0] - grown.0[0]) as usize * (grown.1[1] - grown.0[1]) as usize;
                if area > CAPACITY.min(32 + 8 * count) {
                    break;
                }
                ((min, max), count) = (grown, count + 1);
            }
            let [width, height] = [0, 1].mapped(|axis| (max[axis] - min[axis]) as usize);
            let tile = scratch.buffer(width * height * size);
            self.render_wrapped(min, Block::packed(tile, width, height, size));
            let found = texels[done * size..][..count * size].chunks_exact_mut(size);
            for (texel, [(x, right), (y, lower)]) in found.zip(places(done)) {
                let (at, colors) =
                    ((y - min[1]) as usize * width + (x - min[0]) as usize, tile.as_chunks().0);
                match (is_filtered, size) {
                    (true, _) => texel.copy_from_slice(&filter_four(
                        [at, at + width].mapped(|at| [colors[at], colors[at + 1]]),
                        [right, lower],
                    )),
                    (false, 4) => texel.copy_from_slice(&colors[at]),
                    (false, _) => texel[0] = tile[at],
                }
            }
            done += count;
        }
    }

    /// Like [`render`](Self::render), for a rectangle that may wrap round the edges.
    fn render_wrapped(&self, corner: [i32; 2], mut target: Block<'_>) {
        // Along one axis: where each piece starts in the target and in the picture, and its length.
        let pieces = |axis: usize, len: usize| {
            let (side, mut done) = (self.sides[axis], 0);
            core::iter::from_fn(move || {
                let (start, place) = (done, corner[axis] + done as i32);
                let first = if (0..side).contains(&place) { place } else { place.rem_euclid(side) };
                done = len.min(done + (side - first) as usize);
                (start < len).then_some((start, first, done - start))
            })
        };
        for (row, y, height) in pieces(1, target.height) {
            for (column, x, width) in pieces(0, target.width) {
                self.render(
                    Rect::new(x, y, width as u32, height as u32),
                    target.part([column, row], [width, height], self.size()),
                );
            }
        }
    }
}

impl Source<'_> {
    fn keyed_indices(&self) -> [u32; 8] {
        let mut keys = [0; 8];
        for index in (0..=Index::MAX).filter(|&index| self.is_key(index)) {
            keys[usize::from(index / 32)] |= 1 << (index % 32);
        }
        keys
    }
}

/// Each texel of a row inside a tile's border, and then its four neighbours.
#[inline(always)]
fn crosses<T: Copy>(tile: &[T], width: usize, row: usize) -> impl Iterator<Item = [T; 5]> {
    let [above, own, below] = [0, 1, 2].mapped(|down| &tile[(row + down) * width..][..width]);
    let beside = own.iter().zip(&own[2..]);
    own[1..]
        .iter()
        .zip(beside)
        .zip(above[1..].iter().zip(&below[1..]))
        .map(|((&own, (&left, &right)), (&above, &below))| [own, left, right, above, below])
}
