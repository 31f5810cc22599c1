//! A look made ready for one target format, and the ways that pixels reach its kernels.

use super::resolve::copying;
use crate::PixelFormat;
use crate::kernels::mix::{Extras, Stored};
use crate::kernels::{BLOCK, Block, Job, Kernel, Recipe, Rows, Scratch, copy_column, tiles};

/// Paints rectangles and spans, in one stage or two. [`resolve`](super::resolve) makes it.
#[derive(Clone, Copy)]
pub(crate) struct Blitter<'a> {
    /// If there is one, it writes 32-bit pixels for the last to read.
    first: Option<Stage<'a>>,
    last: Stage<'a>,
    is_copy: bool,
}

/// A kernel, and the values that it works with.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub(super) kernel: Kernel,
    pub(super) recipe: Recipe<'a>,
}

impl<'a> From<Stage<'a>> for Blitter<'a> {
    #[inline(always)]
    fn from(last: Stage<'a>) -> Self {
        Self { first: None, last, is_copy: false }
    }
}

impl<'a> Blitter<'a> {
    #[inline(always)]
    pub(super) fn copying(last: Stage<'a>) -> Self {
        Self { first: None, last, is_copy: true }
    }

    #[inline(always)]
    pub(super) fn two_stages(first: Stage<'a>, last: Stage<'a>) -> Self {
        Self { first: Some(first), last, is_copy: false }
    }

    /// The formats that it reads and writes.
    #[inline(always)]
    pub(crate) fn formats(&self) -> [PixelFormat; 2] {
        [self.first.as_ref().unwrap_or(&self.last).recipe.from, self.last.recipe.to]
    }

    /// Its recipe, if it only copies the pixels that differ from any key.
    pub(super) fn as_copy(&self) -> Option<&Recipe<'a>> {
        self.is_copy.then_some(&self.last.recipe)
    }

    /// Whether it only copies, so that what makes its source may as well write the target.
    pub(super) fn is_plain_copy(&self) -> bool {
        self.as_copy().is_some_and(|recipe| recipe.key.is_none())
    }

    /// Whether a pixel's colour depends on its place.
    pub(crate) fn is_patterned(&self) -> bool {
        self.last.recipe.steps.extras.has(Extras::DITHER)
    }

    /// Spans with a source hold at most [`BLOCK`] pixels in all.
    #[inline(always)]
    pub(crate) fn paint(&self, job: &mut Job<'_>) {
        match &self.first {
            None => self.last.paint(job),
            Some(first) => self.last.paint_after(first, job),
        }
    }

    /// [`paint`](Self::paint) for a blitter of one stage, of which only the recipe is then stored.
    #[inline(always)]
    pub(crate) fn paint_once(self, job: &mut Job<'_>) {
        let Self { first: None, last: Stage { kernel, recipe }, .. } = self else { unreachable!() };
        paint_with(kernel, &recipe, job);
    }

    /// Paints a rectangle, reading each row of the source from its end if it is to be mirrored.
    #[inline(always)]
    pub(crate) fn paint_rows(&self, is_mirrored: bool, job: &mut Job<'_>) {
        if is_mirrored && job.target.width > 1 { self.paint_mirrored(job) } else { self.paint(job) }
    }

    #[inline(never)]
    fn paint_mirrored(&self, job: &mut Job<'_>) {
        let [from, _] = self.formats();
        if let Some(recipe) = self.as_copy() {
            return copying(from, recipe.key.is_some(), true).run(recipe, job);
        }
        let mirror = Stage { kernel: copying(from, false, true), recipe: Recipe::new(from, from) };
        through_scratch::<{ BLOCK * 2 }>(&mirror, true, self.last.recipe.to, job, |job| {
            self.paint(job)
        });
    }
}

impl Stage<'_> {
    #[inline(always)]
    pub(super) fn run(&self, job: &mut Job<'_>) {
        self.kernel.run(&self.recipe, job);
    }

    #[inline(always)]
    fn paint(&self, job: &mut Job<'_>) {
        paint_with(self.kernel, &self.recipe, job);
    }

    #[inline(never)]
    fn paint_after(&self, first: &Stage<'_>, job: &mut Job<'_>) {
        through_scratch::<{ BLOCK * 4 }>(first, false, self.recipe.to, job, |job| self.paint(job));
    }
}

#[inline(always)]
fn paint_with(kernel: Kernel, recipe: &Recipe<'_>, job: &mut Job<'_>) {
    let suits_row = recipe.steps.to != Stored::Solid && !recipe.steps.extras.has(Extras::DITHER);
    match suits_row && job.target.width == 1 && job.target.height >= 16 {
        true => paint_column(kernel, recipe, job),
        false => kernel.run(recipe, job),
    }
}

/// Lays a column out as a row, so that mixing it fills whole vectors.
#[inline(never)]
fn paint_column(kernel: Kernel, recipe: &Recipe<'_>, job: &mut Job<'_>) {
    const ROWS: usize = BLOCK / 4;
    fn as_row<'a, const N: usize>(
        rows: Rows<'a>,
        size: usize,
        count: usize,
        row: &'a mut Scratch<u8, N>,
    ) -> Rows<'a> {
        if size == 0 || rows.pitch == size as i32 {
            return rows;
        }
        copy_column(size, &rows, Block::packed(row.room(count * size), 1, count, size));
        Rows::new(row, 0)
    }
    let steps = recipe.steps;
    let (mut source, mut target): (Scratch<u8, { ROWS * 4 }>, Scratch<u8, { ROWS * 4 }>) =
        Default::default();
    let (mut coverage, size) = (Scratch::<u8, ROWS>::new(), steps.to as usize);
    let is_covered = steps.extras.has(Extras::COVERAGE);
    for top in (0..job.target.height).step_by(ROWS) {
        let count = ROWS.min(job.target.height - top);
        let (column, row) =
            (job.target.part([0, top], [1, count], size), target.room(count * size));
        if !steps.blend.facts().ignores_target || is_covered {
            copy_column(size, &column.rows(), Block::packed(row, 1, count, size));
        }
        kernel.run(
            recipe,
            &mut Job {
                source: as_row(job.source.skip(top, 0), steps.from as usize, count, &mut source),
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
    let (from, between) = (first.recipe.from.bytes(), first.recipe.to.bytes());
    if !target.spans.is_empty() {
        let count = target.spans.iter().map(|span| span.len as usize).sum();
        let pixels = scratch.room(count * between);
        first.run(&mut Job::new(*source, Block::packed(pixels, count, 1, between)));
        let target = target.reborrow();
        return paint(&mut Job { source: Rows::new(pixels, 0), coverage: *coverage, target });
    }
    for [corner @ [column, row], size @ [width, height]] in
        tiles([target.width, target.height], BLOCK.min(BYTES / between), BLOCK)
    {
        let read = if is_mirrored { target.width - column - width } else { column };
        let pixels = scratch.room(width * height * between);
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
