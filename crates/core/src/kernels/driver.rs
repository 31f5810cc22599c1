//! The one loop over a job's rows or spans, and over the vectors of each.

use core::slice;

use super::{Job, Rows, Span};
use crate::Point;

/// How a kernel goes through a job.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// The bytes that a pixel takes in the source, the coverage and the target. Any but the last may be 0.
    pub(super) sizes: [usize; 3],
    pub(super) order: Order,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// Rows with nothing between them may come as one.
    Any,
    /// [`Run::at`] is right.
    Placed,
    /// Each source row is read from its end.
    Mirrored,
}

impl Gait {
    #[inline(always)]
    pub(super) const fn new(source: usize, target: usize) -> Self {
        Self { sizes: [source, 0, target], order: Order::Any }
    }
}

/// Some pixels of one row.
pub(super) struct Run<'a> {
    pub(super) source: &'a [u8],
    pub(super) coverage: &'a [u8],
    pub(super) target: &'a mut [u8],
    pub(super) count: usize,
    pub(super) at: Point,
}

impl Run<'_> {
    /// # Safety
    /// The pixels are among this run's, which the gait made.
    #[inline(always)]
    unsafe fn part(&mut self, gait: Gait, first: usize, count: usize) -> Run<'_> {
        let read = if gait.order == Order::Mirrored { self.count - first - count } else { first };
        let bytes = |first: usize, size: usize| first * size..(first + count) * size;
        // SAFETY: as the caller promises.
        unsafe {
            Run {
                source: self.source.get_unchecked(bytes(read, gait.sizes[0])),
                coverage: self.coverage.get_unchecked(bytes(first, gait.sizes[1])),
                target: self.target.get_unchecked_mut(bytes(first, gait.sizes[2])),
                count,
                at: Point::new(self.at.x.wrapping_add(first as i32), self.at.y),
            }
        }
    }

    /// # Safety
    /// The gait made this run, and it has at least `lanes` pixels.
    #[inline(always)]
    unsafe fn in_vectors<R>(
        &mut self,
        (gait, lanes): (Gait, usize),
        work_out: &impl Fn(&Run<'_>) -> Option<R>,
        store: &impl Fn(R, Run<'_>),
    ) {
        let (mut first, last) = (0, self.count - lanes);
        // SAFETY: no vector starts after `last`.
        unsafe {
            // The last vector may overlap the one before, so it is read before that is stored.
            let tail = work_out(&self.part(gait, last, lanes));
            while first < last {
                let vector = self.part(gait, first, lanes);
                if let Some(pixels) = work_out(&vector) {
                    store(pixels, vector);
                }
                first += lanes;
            }
            if let Some(pixels) = tail {
                store(pixels, self.part(gait, last, lanes));
            }
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn coverage(&self) -> Rows<'_> {
        self.coverage.unwrap_or(Rows::NONE)
    }

    /// The rectangle's width and height, or those of one long row if that comes to the same.
    #[inline]
    pub(super) fn joined(&self, gait: Gait) -> [usize; 2] {
        let ([from, covered, to], width) = (gait.sizes, self.target.width);
        let is_packed = |rows: Rows<'_>, size| size == 0 || rows.pitch as usize == width * size;
        let joins = gait.order == Order::Any
            && self.target.pitch == width * to
            && is_packed(self.source, from)
            && is_packed(self.coverage(), covered);
        let height = self.target.height;
        if joins { [width.wrapping_mul(height), height.min(1)] } else { [width, height] }
    }

    /// Calls `each` with every row of the rectangle. The bounds are checked once, since a sprite's
    /// row may take a single cycle.
    #[inline(always)]
    pub(super) fn for_each_row_of(
        &mut self,
        [width, height]: [usize; 2],
        gait: Gait,
        mut each: impl FnMut(Run<'_>),
    ) {
        if height == 0 {
            return;
        }
        let ([from, covered, to], at) = (gait.sizes, self.target.at);
        let (source, coverage, pitch) = (self.source, self.coverage(), self.target.pitch);
        assert!(
            source.holds([width, height, from])
                && coverage.holds([width, height, covered])
                && self.target.rows().holds([width, height, to])
                && to > 0
        );
        // What is not read stays where it is, so that even its empty rows are valid.
        let start = |rows: Rows<'_>, size: usize| match size {
            0 => (rows.bytes.as_ptr(), 0),
            _ => (rows.bytes.as_ptr().wrapping_add(rows.first), rows.pitch),
        };
        let (mut source, mut coverage) = (start(source, from), start(coverage, covered));
        let mut target = self.target.bytes.as_mut_ptr();
        for row in 0..height {
            // SAFETY: every row is inside its slice, and each target row is lent for one call only.
            each(unsafe {
                Run {
                    source: slice::from_raw_parts(source.0, width * from),
                    coverage: slice::from_raw_parts(coverage.0, width * covered),
                    target: slice::from_raw_parts_mut(target, width * to),
                    count: width,
                    at: Point::new(at.x, at.y.wrapping_add(row as i32)),
                }
            });
            source.0 = source.0.wrapping_offset(source.1);
            coverage.0 = coverage.0.wrapping_offset(coverage.1);
            target = target.wrapping_add(pitch);
        }
    }

    /// Calls `each` with every row of the rectangle, or every span. It inlines `each` once.
    #[inline(always)]
    pub(super) fn for_each_run(&mut self, gait: Gait, mut each: impl FnMut(Run<'_>)) {
        let ([from, covered, to], [width, height]) = (gait.sizes, self.joined(gait));
        let (mut source, mut coverage) = (self.source, self.coverage.unwrap_or(Rows::NONE));
        let (spans, pitch, corner) = (self.target.spans, self.target.pitch, self.target.at);
        let bytes = &mut *self.target.bytes;
        for row in 0..height + spans.len() {
            let is_ragged = row < spans.len();
            let span = match is_ragged {
                true => spans[row],
                false => Span { x: 0, y: row as u16, len: width as u32 },
            };
            let (start, count) =
                (usize::from(span.y) * pitch + usize::from(span.x) * to, span.len as usize);
            macro_rules! next {
                ($rows:ident, $size:expr) => {{
                    let len = count * $size;
                    let run = if $size == 0 { &[] } else { &$rows.bytes[$rows.first..][..len] };
                    let step = if is_ragged { len as isize } else { $rows.pitch };
                    $rows.first = $rows.first.wrapping_add_signed(step);
                    run
                }};
            }
            // Where `usize` has 32 bits, this keeps the lengths from wrapping.
            assert!(count <= usize::MAX / 4);
            each(Run {
                source: next!(source, from),
                coverage: next!(coverage, covered),
                target: &mut bytes[start..][..count * to],
                count,
                at: span.at(corner),
            });
        }
    }

    /// Like [`for_each_run`](Self::for_each_run), with a loop of their own for rectangles.
    #[inline(always)]
    pub(super) fn for_each_row(&mut self, gait: Gait, each: impl FnMut(Run<'_>)) {
        match self.target.spans {
            [] => self.for_each_row_of(self.joined(gait), gait, each),
            _ => self.for_each_run(gait, each),
        }
    }

    /// Calls `each` with up to `lanes` pixels at a time, and each pixel once. It inlines `each` once.
    #[inline(always)]
    pub(super) fn for_each_piece(&mut self, gait: Gait, lanes: usize, each: impl Fn(Run<'_>)) {
        self.for_each_run(
            gait,
            #[inline(always)]
            |mut run| {
                let mut first = 0;
                while first < run.count {
                    // SAFETY: the piece ends where the run does, or sooner.
                    each(unsafe { run.part(gait, first, lanes.min(run.count - first)) });
                    first += lanes;
                }
            },
        );
    }

    /// [`for_each_vector`](Self::for_each_vector), for a rectangle that is at least `lanes` wide.
    #[inline(always)]
    pub(super) fn for_each_whole_vector<R>(
        &mut self,
        (size, gait, lanes): ([usize; 2], Gait, usize),
        work_out: impl Fn(&Run<'_>) -> Option<R>,
        store: impl Fn(R, Run<'_>),
    ) {
        assert!(size[0] >= lanes);
        self.for_each_row_of(
            size,
            gait,
            #[inline(always)]
            // SAFETY: each row is that wide.
            |mut row| unsafe { row.in_vectors((gait, lanes), &work_out, &store) },
        );
    }

    /// Goes through the job `lanes` pixels at a time, or fewer where a row is shorter. `work_out`
    /// gives a vector's new pixels, or `None` to leave them, and may see a pixel twice.
    #[inline(always)]
    pub(super) fn for_each_vector<R>(
        &mut self,
        gait: Gait,
        lanes: usize,
        work_out: impl Fn(&Run<'_>) -> Option<R>,
        store: impl Fn(R, Run<'_>),
    ) {
        let size @ [width, _] = self.joined(gait);
        if width >= lanes {
            return self.for_each_whole_vector((size, gait, lanes), work_out, store);
        }
        match self.target.spans {
            [] => self.for_each_row_of(
                size,
                gait,
                #[inline(always)]
                |row| {
                    if let Some(pixels) = work_out(&row) {
                        store(pixels, row);
                    }
                },
            ),
            _ => self.for_each_piece(
                gait,
                lanes,
                #[inline(always)]
                |piece| {
                    if let Some(pixels) = work_out(&piece) {
                        store(pixels, piece);
                    }
                },
            ),
        }
    }
}
