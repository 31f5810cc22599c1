//! A paint that is prepared for one target format: one kernel, or two with a block between them.

use super::compositor::Flags;
use super::driver::RowOrder;
use super::kernel::{KernelFn, Params};
use super::rows::{Block, Job, Rows, tiles};
use crate::simd::{BLOCK, CHUNK, IS_SMALL, Scratch};
use crate::{Color, PixelFormat};

/// Paints rectangles and spans, under any clip. [`select`](super::select) prepares one.
#[derive(Clone, Copy)]
pub(crate) struct Blitter<'a> {
    /// An optional first kernel, which widens the source to 32-bit pixels for the last to read.
    pub(super) first: Option<Stage<'a>>,
    pub(super) last: Stage<'a>,
    pub(super) is_copy: bool,
}

/// A kernel and its parameters.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub(super) kernel: KernelFn,
    pub(super) params: Params<'a>,
}

impl<'a> From<Stage<'a>> for Blitter<'a> {
    #[inline(always)]
    fn from(last: Stage<'a>) -> Self {
        Self { first: None, last, is_copy: false }
    }
}

impl<'a> Blitter<'a> {
    /// Replaces the tint or solid colour with a translucent one that is already premultiplied.
    #[inline]
    pub(crate) fn with_premultiplied(mut self, color: Color) -> Self {
        let params = &mut self.last.params;
        params.color = u32::from_le_bytes(params.to.in_order(color.into()));
        self
    }

    /// This blitter with a palette table that has moved or, with `&[]`, with none.
    #[inline(always)]
    pub(crate) fn with_table(self, table: &[u8]) -> Blitter<'_> {
        let moved = |Stage { kernel, params }| Stage {
            kernel,
            params: Params { table, translucency: None, ..params },
        };
        Blitter { first: self.first.map(moved), last: moved(self.last), is_copy: false }
    }

    /// The source and target formats.
    #[inline(always)]
    pub(crate) fn formats(&self) -> [PixelFormat; 2] {
        [self.first.as_ref().unwrap_or(&self.last).params.from, self.last.params.to]
    }

    /// The parameters, if the blitter only copies the pixels that differ from any key.
    pub(crate) fn as_copy(&self) -> Option<&Params<'a>> {
        self.is_copy.then_some(&self.last.params)
    }

    /// Whether the blitter only copies, so that a shader may as well write the target.
    pub(crate) fn is_plain_copy(&self) -> bool {
        self.as_copy().is_some_and(|params| params.key.is_none())
    }

    pub(crate) fn takes_coverage(&self) -> bool {
        self.last.params.signature.flags.has(Flags::COVERAGE)
    }

    /// Whether a pixel's result depends on its position, through dithering or coverage.
    pub(crate) fn is_patterned(&self) -> bool {
        self.last.params.signature.may_dither() || self.takes_coverage()
    }

    #[inline(always)]
    pub(crate) fn paint(&self, job: &mut Job<'_>) {
        match (job.mask, &self.first) {
            (None, None) => self.last.run(job),
            (None, Some(first)) => self.last.run_after(first, job),
            (Some(mask), _) => self.paint_masked(mask, job),
        }
    }

    /// Paints a rectangle, reading each row of the source from its end if it is to be mirrored.
    #[inline(always)]
    pub(crate) fn paint_rows(&self, is_mirrored: bool, job: &mut Job<'_>) {
        if is_mirrored && job.target.width > 1 { self.paint_mirrored(job) } else { self.paint(job) }
    }

    #[inline(never)]
    fn paint_mirrored(&self, job: &mut Job<'_>) {
        let [from, to] = self.formats();
        match self.as_copy() {
            Some(params) => Stage::copying(from, params.key, RowOrder::Mirrored).run(job),
            None => {
                let mirror = Stage::copying(from, None, RowOrder::Mirrored);
                // Where a second block follows, a short one spares the stack.
                let through = if self.first.is_some() && !IS_SMALL {
                    through_scratch::<{ BYTES / 4 }>
                } else {
                    through_scratch::<BYTES>
                };
                through(&mirror, true, to, job, &|job| self.paint(job));
            }
        }
    }
}

impl Stage<'_> {
    #[inline(always)]
    pub(crate) fn run(&self, job: &mut Job<'_>) {
        self.kernel.run(&self.params, job);
    }

    #[inline(always)]
    fn run_after(&self, first: &Stage<'_>, job: &mut Job<'_>) {
        through_scratch::<BYTES>(first, false, self.params.to, job, &|job| self.run(job));
    }
}

/// What lies between two stages.
const BYTES: usize = 4 * if CHUNK > BLOCK / 2 { CHUNK } else { BLOCK / 2 };

/// Runs `first` on a tile at a time, and then `paint` with what it wrote as the source.
#[inline(never)]
fn through_scratch<const BYTES: usize>(
    first: &Stage<'_>,
    is_mirrored: bool,
    to: PixelFormat,
    job: &mut Job<'_>,
    paint: &dyn Fn(&mut Job<'_>),
) {
    let (Job { source, coverage, mask, target }, mut scratch) = (job, Scratch::<u8, BYTES>::new());
    let (from, between) = (first.params.from.bytes(), first.params.to.bytes());
    if !target.spans.is_empty() {
        let count = target.spans.iter().map(|span| span.len as usize).sum();
        let pixels = scratch.buffer(count * between);
        first.run(&mut Job::new(*source, Block::packed(pixels, count, 1, between)));
        let target = target.reborrow();
        return paint(&mut Job {
            source: Rows::new(pixels, 0),
            coverage: *coverage,
            mask: *mask,
            target,
        });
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
            mask: *mask,
            target: target.part(corner, size, to.bytes()),
        });
    }
}
