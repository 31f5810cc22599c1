//! Painting through a clip's masks. What they cover wholly is painted as if they were not there, what
//! they hide is skipped, and only the rest takes their product as coverage.

mod batches;
mod classify;
mod product;

use core::cell::OnceCell;

use self::product::{Product, copy};
use super::blitter::Blitter;
use super::rows::{Block, Job, Rows, Span, tiles};
use crate::few::Few;
use crate::simd::{BLOCK, Share};
use crate::surface::{ClipMask, Pixels, PixelsMut};
use crate::{Point, Rect};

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
