//! Painting through a clip's masks. What they cover wholly is painted as if they were not there, what
//! they hide is skipped, and only the rest takes their product as coverage.

use core::cell::OnceCell;
use core::ops::Range;

use super::blitter::Blitter;
use super::rows::{Block, Job, Rows, Span, tiles};
use crate::color::scale;
use crate::few::Few;
use crate::simd::{BLOCK, Scratch, Share};
use crate::surface::{ClipMask, MaskRows, Pixels, PixelsMut};
use crate::{Point, Rect, SimdLevel, Size};

/// The pixels whose coverage is gathered at a time.
const GATHERED: usize = 2 * BLOCK;

/// A rectangle is classified in cells of this many columns, and of at least this many rows.
const CELL: [usize; 2] = [32, 16];

/// In so few pixels, it costs less to take a mask as coverage than to look at it first.
const TINY: u64 = 256;

/// A span of this length repays being classified as a rectangle.
const LONG_SPAN: usize = GATHERED / 4;

impl<'a> PixelsMut<'a> {
    /// Only the pixels that some coverage has, and that coverage as their mask.
    #[inline(always)]
    pub(crate) fn into_masked(
        self,
        coverage: Pixels<'a>,
        outer: Option<&'a ClipMask<'a>>,
    ) -> (Self, ClipMask<'a>) {
        let mask = ClipMask::new(coverage, outer);
        #[cfg(target_os = "none")]
        let mask = mask.with_painter(&const { Blitter::paint_through as Painter });
        (self.into_inside(coverage.visible()), mask)
    }
}

#[cfg(target_os = "none")]
type Painter = for<'j> fn(&Blitter<'_>, &'j ClipMask<'j>, &mut Job<'j>);

impl Blitter<'_> {
    /// Where flash is scarce the code comes with the mask, so that a program with none links none.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn paint_masked<'j>(&self, mask: &'j ClipMask<'j>, job: &mut Job<'j>) {
        #[cfg(target_os = "none")]
        mask.painter().downcast_ref::<Painter>().inspect(|paint| paint(self, mask, job));
        #[cfg(not(target_os = "none"))]
        Self::paint_through(self, mask, job);
    }

    /// The blitter was prepared for coverage. The job may bring some of its own.
    #[inline(never)]
    fn paint_through<'j>(blitter: &Blitter<'_>, mask: &'j ClipMask<'j>, job: &mut Job<'j>) {
        let Block { width, height, at, spans, .. } = job.target;
        // Most glyphs end here.
        if spans.is_empty()
            && !job.coverage.is_none()
            && mask.is_interior(Rect::new(at.x, at.y, width as u32, height as u32))
        {
            job.mask = None;
            blitter.paint(job);
            job.mask = Some(mask);
            return;
        }
        let painter = MaskedPainter { covered: blitter, uncovered: OnceCell::new(), mask };
        match spans {
            [] => painter.paint_rect(job),
            _ => painter.paint_spans(job),
        }
    }
}

struct MaskedPainter<'a> {
    covered: &'a Blitter<'a>,
    uncovered: OnceCell<Option<Blitter<'a>>>,
    mask: &'a ClipMask<'a>,
}

impl MaskedPainter<'_> {
    /// What paints a job where the masks cover it wholly, unless that needs them all the same.
    #[inline]
    fn interior(&self, job: &Job<'_>) -> Option<&Blitter<'_>> {
        match job.coverage.is_none() {
            true => self.uncovered.get_or_init(|| self.covered.uncovered()).as_ref(),
            false => Some(self.covered),
        }
    }

    /// Whether one mask's own bytes can be a job's coverage.
    #[inline(always)]
    fn is_only_coverage(&self, job: &Job<'_>) -> bool {
        job.coverage.is_none() && !self.mask.is_nested()
    }

    /// A part of a rectangle, without its mask.
    #[inline(always)]
    fn part<'p>(&self, job: &'p mut Job<'_>, corner: [usize; 2], sides: [usize; 2]) -> Job<'p> {
        let [from, to] = self.covered.formats();
        let source = job.source.skip(corner[1], corner[0] * from.bytes());
        Job { mask: None, ..job.part(source, corner, sides, to.bytes()) }
    }

    /// Paints at once what is known to be wholly covered, and then the cells round that.
    fn paint_rect(&self, job: &mut Job<'_>) {
        let Block { width, height, at, .. } = job.target;
        let known = self.mask.interior_of(Rect::new(at.x, at.y, width as u32, height as u32));
        if known.is_empty() {
            return self.paint_cells(job);
        }
        let [left, top, right, bottom] =
            [known.left(), known.top(), known.right(), known.bottom()].mapped(|edge| edge as usize);
        self.paint_whole(&mut self.part(job, [left, top], [right - left, bottom - top]));
        for (corner, sides) in [
            ([0, 0], [width, top]),
            ([0, top], [left, bottom - top]),
            ([right, top], [width - right, bottom - top]),
            ([0, bottom], [width, height - bottom]),
        ] {
            if sides[0] > 0 && sides[1] > 0 {
                self.paint_cells(&mut self.part(job, corner, sides));
            }
        }
    }

    /// Paints a rectangle that the masks cover wholly.
    fn paint_whole(&self, job: &mut Job<'_>) {
        match self.interior(job) {
            Some(blitter) => blitter.paint(job),
            None => self.paint_edge(job),
        }
    }

    /// Goes across bands of cells, and paints each run of like cells at once.
    fn paint_cells(&self, job: &mut Job<'_>) {
        let Block { width, height, at, .. } = job.target;
        if job.target.area() <= TINY && self.is_only_coverage(job) {
            return self.paint_edge(job);
        }
        let mut row = 0;
        while row < height {
            let rows = (height - row).min(if width < CELL[0] { 4 * CELL[1] } else { CELL[1] });
            let top = Point::new(at.x, at.y + row as i32);
            self.mask.for_each_run(top, [width, rows], |columns, share| {
                let part = &mut self.part(job, [columns.start, row], [columns.len(), rows]);
                match share {
                    Share::None => {}
                    Share::Some => self.paint_edge(part),
                    Share::All => self.paint_whole(part),
                }
            });
            row += rows;
        }
    }

    /// Paints a rectangle with the masks as coverage.
    #[inline(never)]
    fn paint_edge(&self, job: &mut Job<'_>) {
        let Block { width, height, at, .. } = job.target;
        if self.is_only_coverage(job) {
            let coverage = self.mask.layers(at).next().map_or(Rows::NONE, Rows::from);
            let part = self.part(job, [0, 0], [width, height]);
            return self.covered.paint(&mut Job { coverage, ..part });
        }
        let mut product = Product::new();
        for [corner, sides @ [width, height]] in tiles([width, height], GATHERED, GATHERED) {
            let part = self.part(job, corner, sides);
            let factors = self.mask.layers(part.target.at).map(Rows::from);
            let factors = factors.chain(Some(part.coverage).filter(|own| !own.is_none()));
            let coverage = product.of(factors, width * height, |rows, gathered| {
                for (row, to) in gathered.chunks_exact_mut(width).enumerate() {
                    copy(rows.skip(row, 0).take(width), to);
                }
            });
            self.covered.paint(&mut Job { coverage: Rows::new(coverage, width), ..part });
        }
    }

    #[inline(never)]
    fn paint_spans(&self, job: &mut Job<'_>) {
        let (Block { spans, at, .. }, [from, _]) = (&job.target, self.covered.formats());
        let (spans, at, own, whole) = (*spans, *at, job.coverage, self.interior(job));
        let own = if own.is_none() { &[] } else { own.rest(1) };
        self.mask.for_each_batch(at, (spans, own), &mut |spans, first, coverage| {
            let (source, target) =
                (job.source.skip(0, first * from.bytes()), job.target.reborrow());
            let batch = &mut Job::new(source, Block { spans, ..target });
            batch.coverage = Rows::new(coverage, 0);
            match (coverage, whole) {
                ([], Some(whole)) => whole.paint(batch),
                ([], None) => self.paint_one_by_one(batch),
                _ => self.covered.paint(batch),
            }
        });
    }

    /// Paints spans that are wholly covered, with a blitter that cannot go without coverage.
    fn paint_one_by_one(&self, job: &mut Job<'_>) {
        let ([from, to], mut source) = (self.covered.formats(), job.source);
        for &Span { x, y, len } in job.target.spans {
            let row = job.target.part([x.into(), y.into()], [len as usize, 1], to.bytes());
            self.paint_edge(&mut Job::new(source, row));
            source = source.skip(0, len as usize * from.bytes());
        }
    }
}

/// Takes some spans, the number of pixels before them, and their coverage unless it is whole.
type Batch<'a> = &'a mut dyn FnMut(&[Span], usize, &[u8]);

impl ClipMask<'_> {
    /// Multiplies spans' `own` coverage, if they have any, by the masks. They keep their order, since
    /// a mesh's may overlap, and as many as are alike go to `paint` at once.
    #[inline(never)]
    pub(crate) fn for_each_batch(
        &self,
        corner: Point,
        (mut spans, own): (&[Span], &[u8]),
        paint: Batch<'_>,
    ) {
        let known = self.interior_of(Rect::new(corner.x, corner.y, Size::MAX_SIDE, Size::MAX_SIDE));
        let known_in = |Span { x, y, len }: Span| {
            let (x, end) = (i32::from(x), i32::from(x) + len as i32);
            let columns = known.left().max(x) - x..known.right().min(end) - x;
            let is_known = known.rows().contains(&y.into()) && !columns.is_empty();
            if is_known { columns.start as usize..columns.end as usize } else { 0..0 }
        };
        let (mut first, mut product) = (0, Product::new());
        let mut paint_part = |spans: &[Span], Range { start, end }: Range<usize>, share| {
            let own = own.get(start..end).unwrap_or_default();
            match share {
                Share::None => {}
                Share::All => paint(spans, start, own),
                Share::Some => {
                    let masks = self.layers(corner).map(Rows::from);
                    let gathered = product.of(masks, end - start, |rows, mut gathered| {
                        for &span in spans {
                            let to;
                            (to, gathered) = gathered.split_at_mut(span.len as usize);
                            copy(rows.under(span), to);
                        }
                    });
                    multiply(gathered, own);
                    paint(spans, start, gathered);
                }
            }
        };
        while let [next, ..] = spans {
            let (mut taken, mut count) = take(spans, |span, _| {
                known_in(span).len() == span.len as usize || self.covers(span, corner)
            });
            if count > 0 {
                paint_part(taken, first..first + count, Share::All);
            } else if (next.len as usize) < LONG_SPAN {
                (taken, count) =
                    take(spans, |span, count| (span.len as usize) < LONG_SPAN && count <= GATHERED);
                paint_part(taken, first..first + count, Share::Some);
            } else {
                (taken, count) = (&spans[..1], next.len as usize);
                self.divide(*next, corner, known_in(*next), &mut |Range { start, end }, share| {
                    let piece =
                        Span { x: next.x + start as u16, y: next.y, len: (end - start) as u32 };
                    paint_part(&[piece], first + start..first + end, share);
                });
            }
            (spans, first) = (&spans[taken.len()..], first + count);
        }
    }

    /// Cuts a long span into pieces that are hidden, wholly covered, or short enough to gather.
    fn divide(
        &self,
        span: Span,
        corner: Point,
        known: Range<usize>,
        each: &mut dyn FnMut(Range<usize>, Share),
    ) {
        let at = span.at(corner);
        for (Range { start, end }, is_known) in
            [(0..known.start, false), (known.clone(), true), (known.end..span.len as usize, false)]
        {
            if start < end && is_known {
                each(start..end, Share::All);
            } else if start < end {
                self.for_each_run(
                    Point { x: at.x + start as i32, ..at },
                    [end - start, 1],
                    |run, share| {
                        let (end, step) = (
                            start + run.end,
                            if share == Share::Some { GATHERED } else { run.len() },
                        );
                        (start + run.start..end)
                            .step_by(step)
                            .for_each(|first| each(first..end.min(first + step), share));
                    },
                );
            }
        }
    }
}

/// The first spans that pass a test, and their pixels. The test is told the pixels up to each one's end.
#[inline(always)]
fn take(spans: &[Span], test: impl Fn(Span, usize) -> bool) -> (&[Span], usize) {
    let mut count = 0;
    for (number, &span) in spans.iter().enumerate() {
        if !test(span, count + span.len as usize) {
            return (&spans[..number], count);
        }
        count += span.len as usize;
    }
    (spans, count)
}

impl ClipMask<'_> {
    /// The product of the masks at a visible pixel.
    pub(crate) fn coverage(&self, at: Point) -> u8 {
        self.layers(at).fold(255, |product, rows| scale(product, Rows::from(rows).take(1)[0]))
    }

    /// How many of the next `most` pixels of a row are hidden, wholly covered or neither, as the first is.
    #[inline]
    pub(crate) fn run(&self, at: Point, most: usize) -> (usize, Share) {
        let place = |column: usize| Point { x: at.x + column as i32, ..at };
        let share_of = |column| match self.coverage(place(column)) {
            0 => Share::None,
            255 => Share::All,
            _ => Share::Some,
        };
        let (share, mut len) = (share_of(0), 1);
        while share != Share::Some
            && len + CELL[0] <= most
            && self.share(place(len), [CELL[0], 1]) == share
        {
            len += CELL[0];
        }
        ((len..most).find(|&column| share_of(column) != share).unwrap_or(most), share)
    }

    #[inline(always)]
    fn covers(&self, span: Span, corner: Point) -> bool {
        self.layers(corner).all(|rows| Bits::of(Rows::from(rows).under(span)).all == !0)
    }

    /// Divides a visible rectangle into runs of columns, by how much of them the masks cover. A run
    /// that is said to be partly covered may not be.
    #[inline(always)]
    fn for_each_run(
        &self,
        at: Point,
        [width, height]: [usize; 2],
        mut each: impl FnMut(Range<usize>, Share),
    ) {
        let (mut start, mut share) = (0, self.share(at, [width.min(CELL[0]), height]));
        while start < width {
            let (mut end, mut next) = (start + CELL[0], share);
            while end < width {
                // The last cell overlaps the one before it.
                let x = at.x + end.min(width - CELL[0]) as i32;
                next = self.share(Point { x, ..at }, [CELL[0], height]);
                if next != share {
                    break;
                }
                end += CELL[0];
            }
            each(start..end.min(width), share);
            (start, share) = (end, next);
        }
    }

    /// How much of a cell the masks cover.
    #[inline(always)]
    fn share(&self, at: Point, [width, height]: [usize; 2]) -> Share {
        let mut share = Share::All;
        for rows in self.layers(at).map(Rows::from) {
            let rows = (0..height).map(|row| rows.skip(row, 0));
            let bits = match width == CELL[0] {
                true => Bits::of_cell(rows.map(|row| row.take(CELL[0]))),
                false => rows.map(|row| Bits::of(row.take(width))).fold(Bits::EMPTY, Bits::join),
            };
            if bits.any == 0 {
                return Share::None;
            } else if bits.all != !0 {
                share = Share::Some;
            }
        }
        share
    }
}

/// The bits that are set in any word of some coverage, and those set in all.
#[derive(Clone, Copy)]
struct Bits {
    any: u64,
    all: u64,
}

impl Bits {
    const EMPTY: Self = Self { any: 0, all: !0 };

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        Self { any: self.any | other.any, all: self.all & other.all }
    }

    #[inline(always)]
    fn of_word(bytes: &[u8; 8]) -> Self {
        let word = u64::from_ne_bytes(*bytes);
        Self { any: word, all: word }
    }

    #[inline(always)]
    fn of(coverage: &[u8]) -> Self {
        match coverage.last_chunk().map(Self::of_word) {
            Some(last) if coverage.len() == 8 => last,
            Some(last) => coverage.as_chunks().0.iter().map(Self::of_word).fold(last, Self::join),
            None => {
                let words = coverage.iter().map(|&byte| Self::of_word(&[byte; 8]));
                words.fold(Self::EMPTY, Self::join)
            }
        }
    }

    /// The columns are kept apart until the end, so that they stay in vectors.
    #[inline(always)]
    fn of_cell<'r>(rows: impl Iterator<Item = &'r [u8]>) -> Self {
        let (mut any, mut all) = ([0; CELL[0]], [255; CELL[0]]);
        for row in rows {
            for (column, &byte) in row.iter().enumerate() {
                any[column] |= byte;
                all[column] &= byte;
            }
        }
        Self { any: Self::of(&any).any, all: Self::of(&all).all }
    }
}

/// Space in which to multiply coverage.
struct Product([Scratch<u8, GATHERED>; 2]);

impl Product {
    #[inline(always)]
    fn new() -> Self {
        Self([Scratch::new(), Scratch::new()])
    }

    /// The product of one factor or more, of each of which `gather` copies `count` bytes.
    #[inline(always)]
    fn of<'r>(
        &mut self,
        factors: impl Iterator<Item = Rows<'r>>,
        count: usize,
        gather: impl Fn(Rows<'r>, &mut [u8]),
    ) -> &mut [u8] {
        for (number, rows) in factors.enumerate() {
            gather(rows, self.0[number.min(1)].buffer(count));
            if number > 0 {
                let [product, factor] = &mut self.0;
                multiply(product, &factor[..count]);
            }
        }
        &mut self.0[0][..count]
    }
}

#[inline(never)]
fn multiply(product: &mut [u8], factor: &[u8]) {
    SimdLevel::current().vectorize(
        #[inline(always)]
        move || product.iter_mut().zip(factor).for_each(|(to, &by)| *to = scale(*to, by)),
    );
}

/// Most anti-aliased spans are one word, which is not worth a call.
#[inline(always)]
fn copy(from: &[u8], to: &mut [u8]) {
    match from.len() == 8 {
        true => to[..8].copy_from_slice(&from[..8]),
        false => to.copy_from_slice(from),
    }
}

impl<'a> From<MaskRows<'a>> for Rows<'a> {
    #[inline(always)]
    fn from(MaskRows { bytes, first, pitch }: MaskRows<'a>) -> Self {
        Self { bytes, first, pitch }
    }
}

impl<'a> Rows<'a> {
    /// The bytes under a span that is counted from the first.
    #[inline(always)]
    fn under(self, span: Span) -> &'a [u8] {
        self.skip(span.y.into(), span.x.into()).take(span.len as usize)
    }
}
