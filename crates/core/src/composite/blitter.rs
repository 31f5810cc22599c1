//! A look made ready for one target format, and the ways that pixels reach its kernels.

use super::compositor::{Flags, Stored};
use super::copy::copy_column;
use super::kernel::{KernelFn, Params};
use super::rows::{Block, Job, Rows, Span, tiles};
use super::select::copying;
use crate::color::scale;
use crate::few::Few;
use crate::simd::{BLOCK, CHUNK, Scratch};
use crate::surface::{Pixels, Target};
use crate::{Color, PixelFormat, Point, Rect};

/// Paints rectangles and spans, in one stage or two. [`resolve`](super::resolve) makes it.
#[derive(Clone, Copy)]
pub(crate) struct Blitter<'a> {
    /// If there is one, it writes 32-bit pixels for the last to read.
    first: Option<Stage<'a>>,
    last: Stage<'a>,
    is_copy: bool,
    /// Coverage for all its jobs, in the target's coordinates.
    mask: Option<Pixels<'a>>,
}

/// A kernel, and the values that it works with.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub(crate) kernel: KernelFn,
    pub(crate) params: Params<'a>,
}

impl<'a> From<Stage<'a>> for Blitter<'a> {
    #[inline(always)]
    fn from(last: Stage<'a>) -> Self {
        Self { first: None, last, is_copy: false, mask: None }
    }
}

impl<'a> Blitter<'a> {
    #[inline(always)]
    pub(super) fn copying(last: Stage<'a>) -> Self {
        Self { first: None, last, is_copy: true, mask: None }
    }

    #[inline(always)]
    pub(super) fn two_stages(first: Stage<'a>, last: Stage<'a>) -> Self {
        Self { first: Some(first), last, is_copy: false, mask: None }
    }

    /// Its last stage must take coverage.
    #[inline(always)]
    pub(super) fn through(self, mask: Option<&Pixels<'a>>) -> Self {
        Self { mask: mask.copied(), ..self }
    }

    /// Takes a translucent colour, which it was given as its tint or paint, as premultiplied already.
    #[inline]
    pub(crate) fn with_premultiplied(mut self, color: Color) -> Self {
        let params = &mut self.last.params;
        params.color = u32::from_le_bytes(params.to.in_order(color.into()));
        self
    }

    /// The formats that it reads and writes.
    #[inline(always)]
    pub(crate) fn formats(&self) -> [PixelFormat; 2] {
        [self.first.as_ref().unwrap_or(&self.last).params.from, self.last.params.to]
    }

    /// Its params, if it only copies the pixels that differ from any key.
    pub(crate) fn as_copy(&self) -> Option<&Params<'a>> {
        self.is_copy.then_some(&self.last.params)
    }

    /// Whether it only copies, so that what makes its source may as well write the target.
    pub(crate) fn is_plain_copy(&self) -> bool {
        self.as_copy().is_some_and(|params| params.key.is_none())
    }

    /// Whether a pixel's colour depends on its place.
    pub(crate) fn is_patterned(&self) -> bool {
        self.last.params.signature.may_dither() || self.mask.is_some()
    }

    /// Spans with a source hold at most a [`CHUNK`] of pixels in all.
    #[inline(always)]
    pub(crate) fn paint(&self, job: &mut Job<'_>) {
        match &self.mask {
            None => self.paint_stages(job),
            Some(mask) => self.paint_through(mask, job),
        }
    }

    /// The source and any coverage have the spans' pixels one after another.
    #[inline]
    pub(crate) fn paint_spans(
        &self,
        spans: &[Span],
        [source, coverage]: [&[u8]; 2],
        target: &mut Target<'_>,
    ) {
        let target = Block { spans, ..target.block_at(target.visible().origin(), 0, 0) };
        self.paint(&mut Job {
            source: Rows::new(source, 0),
            coverage: Rows::new(coverage, 0),
            target,
        });
    }

    #[inline(never)]
    fn paint_through(&self, mask: &Pixels<'_>, Job { source, coverage, target }: &mut Job<'_>) {
        // What the mask has of some pixels: their place among them, their number, and its rows.
        let overlap = |at: Point, width: usize, height: usize| {
            let part = mask.clip(Rect::new(at.x, at.y, width as u32, height as u32));
            let (corner, shown) = (part.visible().origin() - at, part.visible());
            (!shown.is_empty()).then(|| {
                (
                    [corner.x as usize, corner.y as usize],
                    [shown.width() as usize, shown.height() as usize],
                    part.rows_from([0, 0]),
                )
            })
        };
        if target.spans.is_empty() {
            if let Some((corner @ [column, row], size, coverage)) =
                overlap(target.at, target.width, target.height)
            {
                let [from, to] = self.formats().mapped(PixelFormat::bytes);
                let (source, target) =
                    (source.skip(row, column * from), target.part(corner, size, to));
                self.paint_stages(&mut Job { source, coverage, target });
            }
            return;
        }
        let mut shares = Scratch::<u8, BLOCK>::new();
        for span in target.spans {
            let (first, len) = (shares.len(), span.len as usize);
            let shares = &mut shares.buffer(first + len)[first..];
            if let Some(([column, _], [width, _], rows)) = overlap(span.at(target.at), len, 1) {
                shares[column..][..width].copy_from_slice(rows.take(width));
            }
        }
        shares.iter_mut().zip(coverage.bytes).for_each(|(share, &own)| *share = scale(*share, own));
        self.paint_stages(&mut Job {
            source: *source,
            coverage: Rows::new(&shares, 0),
            target: target.reborrow(),
        });
    }

    #[inline(always)]
    fn paint_stages(&self, job: &mut Job<'_>) {
        match &self.first {
            None => self.last.paint(job),
            Some(first) => self.last.paint_after(first, job),
        }
    }

    /// [`paint`](Self::paint) for a blitter of one stage, of which only the params is then stored.
    #[inline(always)]
    pub(crate) fn paint_once(self, job: &mut Job<'_>) {
        let Self { first: None, last: Stage { kernel, params }, .. } = self else { unreachable!() };
        paint_with(kernel, &params, job);
    }

    /// Paints a rectangle, reading each row of the source from its end if it is to be mirrored.
    #[inline(always)]
    pub(crate) fn paint_rows(&self, is_mirrored: bool, job: &mut Job<'_>) {
        if is_mirrored && job.target.width > 1 { self.paint_mirrored(job) } else { self.paint(job) }
    }

    #[inline(never)]
    fn paint_mirrored(&self, job: &mut Job<'_>) {
        let [from, _] = self.formats();
        if let Some(params) = self.as_copy() {
            return copying(from, params.key.is_some(), true).run(params, job);
        }
        let mirror = Stage { kernel: copying(from, false, true), params: Params::new(from, from) };
        through_scratch::<{ BLOCK * 2 }>(&mirror, true, self.last.params.to, job, |job| {
            self.paint(job)
        });
    }
}

impl Stage<'_> {
    #[inline(always)]
    pub(crate) fn run(&self, job: &mut Job<'_>) {
        self.kernel.run(&self.params, job);
    }

    #[inline(always)]
    fn paint(&self, job: &mut Job<'_>) {
        paint_with(self.kernel, &self.params, job);
    }

    #[inline(never)]
    fn paint_after(&self, first: &Stage<'_>, job: &mut Job<'_>) {
        const PIXELS: usize = if CHUNK > BLOCK / 2 { CHUNK } else { BLOCK / 2 };
        through_scratch::<{ PIXELS * 4 }>(first, false, self.params.to, job, |job| self.paint(job));
    }
}

#[inline(always)]
fn paint_with(kernel: KernelFn, params: &Params<'_>, job: &mut Job<'_>) {
    let suits_row = params.signature.to != Stored::Solid && !params.signature.may_dither();
    match suits_row && job.target.width == 1 && job.target.height >= 16 {
        true => paint_column(kernel, params, job),
        false => kernel.run(params, job),
    }
}

/// Lays a column out as a row, so that mixing it fills whole vectors.
#[inline(never)]
fn paint_column(kernel: KernelFn, params: &Params<'_>, job: &mut Job<'_>) {
    const ROWS: usize = BLOCK / 8;
    fn as_row<'a, const N: usize>(
        rows: Rows<'a>,
        size: usize,
        count: usize,
        row: &'a mut Scratch<u8, N>,
    ) -> Rows<'a> {
        if size == 0 || rows.pitch == size as i32 {
            return rows;
        }
        copy_column(size, &rows, Block::packed(row.buffer(count * size), 1, count, size));
        Rows::new(row, 0)
    }
    let signature = params.signature;
    let (mut source, mut target): (Scratch<u8, { ROWS * 4 }>, Scratch<u8, { ROWS * 4 }>) =
        Default::default();
    let (mut coverage, size) = (Scratch::<u8, ROWS>::new(), signature.to as usize);
    let is_covered = signature.flags.has(Flags::COVERAGE);
    for top in (0..job.target.height).step_by(ROWS) {
        let count = ROWS.min(job.target.height - top);
        let (column, row) =
            (job.target.part([0, top], [1, count], size), target.buffer(count * size));
        if !signature.blend.facts().ignores_target || is_covered {
            copy_column(size, &column.rows(), Block::packed(row, 1, count, size));
        }
        kernel.run(
            params,
            &mut Job {
                source: as_row(
                    job.source.skip(top, 0),
                    signature.from as usize,
                    count,
                    &mut source,
                ),
                coverage: as_row(
                    job.coverage.skip(top, 0),
                    is_covered.into(),
                    count,
                    &mut coverage,
                ),
                target: Block::packed(row, count, 1, size),
            },
        );
        copy_column(size, &Rows::new(row, size), column);
    }
}

/// Runs `first` on a tile at a time, and then `paint` with what it wrote as the source.
#[inline(always)]
fn through_scratch<const BYTES: usize>(
    first: &Stage<'_>,
    is_mirrored: bool,
    to: PixelFormat,
    job: &mut Job<'_>,
    paint: impl Fn(&mut Job<'_>),
) {
    let (Job { source, coverage, target }, mut scratch) = (job, Scratch::<u8, BYTES>::new());
    let (from, between) = (first.params.from.bytes(), first.params.to.bytes());
    if !target.spans.is_empty() {
        let count = target.spans.iter().map(|span| span.len as usize).sum();
        let pixels = scratch.buffer(count * between);
        first.run(&mut Job::new(*source, Block::packed(pixels, count, 1, between)));
        let target = target.reborrow();
        return paint(&mut Job { source: Rows::new(pixels, 0), coverage: *coverage, target });
    }
    for [corner @ [column, row], size @ [width, height]] in
        tiles([target.width, target.height], BLOCK.min(BYTES / between), BLOCK)
    {
        let read = if is_mirrored { target.width - column - width } else { column };
        let pixels = scratch.buffer(width * height * between);
        first.run(&mut Job::new(
            source.skip(row, read * from),
            Block::packed(pixels, width, height, between),
        ));
        paint(&mut Job {
            source: Rows::new(pixels, width * between),
            coverage: coverage.skip(row, column),
            target: target.part(corner, size, to.bytes()),
        });
    }
}
