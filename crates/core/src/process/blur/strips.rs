//! Passing a target's rows, and then its columns, through the blur's kernel.

use super::boxes::{Boxes, LINES, LineBytes};
use crate::composite::{Blitter, Block, Job, Output, Rows, Stage, Target};
use crate::paint::Compositing;
use crate::simd::Scratch;
use crate::{Blend, PixelFormat, Rect};

/// The slices that are read, filtered and written at a time.
const STRIDE: usize = 128;

/// Blurs a target of colours that is not empty, by a radius that [`Boxes`] takes.
pub(crate) fn blur_by_strips(target: &mut Target<'_>, radius: u32) {
    let (visible, mut transposer) = (target.visible(), Transposer::new(target.output()));
    let breadth = (LINES / transposer.between.bytes()) as u32;
    for top in visible.rows().step_by(breadth as usize) {
        let area = Rect::new(visible.left(), top, visible.width(), breadth).intersect(visible);
        blur_strip(target, Strip { area, axis: Heading::Across }, radius, &mut transposer);
    }
    for left in visible.columns().step_by(breadth as usize) {
        let area = Rect::new(left, visible.top(), breadth, visible.height()).intersect(visible);
        blur_strip(target, Strip { area, axis: Heading::Down }, radius, &mut transposer);
    }
}

/// Slides a window along the strip. The window keeps the old values of the pixels that are overwritten.
#[inline(never)]
fn blur_strip(target: &mut Target<'_>, strip: Strip, radius: u32, transposer: &mut Transposer) {
    let (boxes, history, lag) = (Boxes::new(radius), Boxes::history(radius), radius as usize);
    let mut memory = Scratch::<LineBytes, { Boxes::history(Boxes::MAX_RADIUS) + STRIDE }>::new();
    let (end, mut sums) = (strip.len() + lag, None);
    for start in (0..end).step_by(STRIDE) {
        let count = STRIDE.min(end - start);
        let window = memory.buffer(history + count);

        let inside = count.min(strip.len().saturating_sub(start));
        if inside > 0 {
            transposer.read(target, strip.part(start, inside), &mut window[history..][..inside]);
        }
        let sums = sums.get_or_insert_with(|| {
            let first = window[history];
            window[..history].fill(first);
            boxes.settled_on(&first)
        });
        let last = window[history + inside - 1];
        window[history + inside..].fill(last);

        boxes.filter(sums, window);
        let early = lag.saturating_sub(start);
        if early < count {
            let part = strip.part(start + early - lag, count - early);
            transposer.write(&window[early..count], target, part);
        }
        window.copy_within(count.., 0);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Across,
    Down,
}

/// A few rows or columns that are blurred together, along their length.
#[derive(Clone, Copy)]
struct Strip {
    area: Rect,
    axis: Heading,
}

impl Strip {
    fn len(self) -> usize {
        match self.axis {
            Heading::Across => self.area.width() as usize,
            Heading::Down => self.area.height() as usize,
        }
    }

    fn part(self, start: usize, len: usize) -> Self {
        let (Self { area, axis }, start, len) = (self, start as i32, len as u32);
        let area = match axis {
            Heading::Across => Rect::new(area.left() + start, area.top(), len, area.height()),
            Heading::Down => Rect::new(area.left(), area.top() + start, area.width(), len),
        };
        Self { area, axis }
    }
}

/// Carries pixels from a strip to slices, in which every byte can be averaged alone, and back.
struct Transposer {
    /// The format of the slices.
    between: PixelFormat,
    inwards: Blitter<'static>,
    outwards: Blitter<'static>,
    transpose: Stage<'static>,
    /// Rows that are converted but not transposed.
    rows: Scratch<u8, { STRIDE * LINES }>,
}

impl Transposer {
    #[inline(always)]
    fn new(output: Output) -> Self {
        let format = output.format;
        let is_bytewise = matches!(format.bytes(), 1 | 4) && !format.is_straight();
        let between = if is_bytewise { format } else { format.working() };
        // Blurred colours have more than 16 bits' precision, so a 16-bit target dithers them.
        let storing = Compositing { dithered: true, ..Compositing::of(Blend::Replace) };
        let carrying = |from, output| Blitter::of_colors(from, None, &storing, output);
        Self {
            between,
            inwards: carrying(format, Output::plain(between)),
            outwards: carrying(between, Output::plain(format).covered_if(output.is_covered)),
            transpose: Stage::transposing(between),
            rows: Scratch::new(),
        }
    }

    fn read(&mut self, target: &mut Target<'_>, strip: Strip, slices: &mut [LineBytes]) {
        let (size, is_converted) = (self.between.bytes(), self.between != target.format());
        let pixels = target.block(strip.area);
        let (mut source, width, height) = (pixels.rows(), pixels.width, pixels.height);
        let mut slices = Block::packed(slices.as_flattened_mut(), LINES / size, strip.len(), size);
        if strip.axis == Heading::Down {
            let columns = slices.part([0, 0], [width, height], size);
            return self.inwards.paint(&mut Job::new(source, columns));
        }
        if is_converted {
            let rows = self.rows.buffer(width * height * size);
            self.inwards.paint(&mut Job::new(source, Block::packed(rows, width, height, size)));
            source = Rows::new(rows, width * size);
        }
        self.transpose.run(&mut Job::new(source, slices.part([0, 0], [height, width], size)));
    }

    fn write(&mut self, slices: &[LineBytes], target: &mut Target<'_>, strip: Strip) {
        let (size, is_direct) =
            (self.between.bytes(), self.between == target.format() && !target.is_masked());
        let job = &mut target.job(Rows::new(slices.as_flattened(), LINES), strip.area);
        match strip.axis {
            Heading::Down => self.outwards.paint(job),
            Heading::Across if is_direct => self.transpose.run(job),
            Heading::Across => {
                let Block { width, height, .. } = job.target;
                let rows = self.rows.buffer(width * height * size);
                let block = Block::packed(rows, width, height, size);
                self.transpose.run(&mut Job::new(job.source, block));
                let rows = Rows::new(rows, width * size);
                self.outwards.paint(&mut job.part(rows, [0, 0], [width, height], 0));
            }
        }
    }
}
