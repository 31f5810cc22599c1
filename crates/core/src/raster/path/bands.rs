//! Rasterizing one page of a shape, a few bands at a time, in memory on the stack.

use super::cells::{
    Cells, Column, MARGIN, MAX_BANDS, MAX_WIDTH, Portion, Sampling, SpanBuffers, Spans, TILE,
    Winding, sweep,
};
use super::edges::{Arc, Edges};
use super::outline::{
    Contours, EdgeSupply, Outline, Page, Precision, Run, Runs, Sides, StrokeState, Survey,
};
use crate::composite::{SpanPainter, Target};
use crate::simd::{IS_SMALL, List, Spare, spare};
use crate::{FillRule, Rect, Shape};

/// Clearing more columns than this takes longer than going through them again.
const FEW_COLUMNS: usize = 96;

const FEW_CORNERS: usize = 64;

/// What to draw. The rectangles are counted from the page's origin.
pub(super) struct Plan<'a> {
    pub(super) shape: &'a Shape<'a>,
    pub(super) page: Page<'a>,
    pub(super) part: Option<(f64, Portion)>,
    pub(super) sampling: Sampling,
    pub(super) sides: Sides<'a>,
    pub(super) precision: Precision,
    /// Whether it is the four sides of a sprite, whose shader needs the stack.
    pub(super) is_sprite: bool,
    pub(super) area: Rect,
    /// The target's visible rectangle, as far right as the page goes.
    pub(super) frame: Rect,
}

pub(super) struct Memory<'a> {
    pub(super) lines: Spare<'a, f32>,
    pub(super) arcs: Spare<'a, Arc>,
    pub(super) runs: Spare<'a, Run>,
    pub(super) states: Spare<'a, StrokeState>,
}

impl<'a> Memory<'a> {
    #[inline(always)]
    fn halves(self) -> [Self; 2] {
        macro_rules! halves {
            ($field:ident) => {
                self.$field.split_at_mut(self.$field.len() / 2)
            };
        }
        let (lines, arcs, runs, states) =
            (halves!(lines), halves!(arcs), halves!(runs), halves!(states));
        [
            Self { lines: lines.0, arcs: arcs.0, runs: runs.0, states: states.0 },
            Self { lines: lines.1, arcs: arcs.1, runs: runs.1, states: states.1 },
        ]
    }

    #[inline(always)]
    pub(super) fn supply(self, plan: &Plan<'a>, inset: Option<f64>) -> EdgeSupply<'a> {
        let &Plan { shape, page, sides, precision, area, .. } = plan;
        let (edges, runs) = (Edges::new(self.lines, self.arcs), Runs::new(self.runs, self.states));
        EdgeSupply::new(Outline { shape, page, inset, sides, precision }, edges, runs, area)
    }
}

impl Plan<'_> {
    /// Only paths, long polygons and stroked curves take much stack.
    #[inline(always)]
    pub(super) fn paint(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
        let is_large = match (self.shape.as_contours(), &self.shape.stroke) {
            (Some(Contours::Path(_)), _) => true,
            (Some(contours), None) => contours.steps() > FEW_CORNERS + 1,
            (Some(contours), Some(stroke)) => {
                contours.steps() > FEW_CORNERS / 4 || !stroke.dashes.is_empty()
            }
            (None, stroke) => stroke.is_some() && self.shape.as_frame(0.0).is_none(),
        };
        match () {
            () if IS_SMALL => self.paint_in::<72, { Edges::memory_for(64) }, 4, 2>(painter, target),
            () if self.is_sprite => {
                self.paint_in::<76, { Edges::memory_for(32) }, 0, 0>(painter, target)
            }
            () if is_large => {
                self.paint_in::<1032, { Edges::memory_for(2048) }, 128, 64>(painter, target)
            }
            () => self.paint_in::<276, { Edges::memory_for(128) }, 2, 0>(painter, target),
        }
    }

    #[inline(always)]
    pub(super) fn sampling_for(&self, survey: &Survey) -> Sampling {
        if survey.folds && self.sampling != Sampling::Center {
            Sampling::Multisample
        } else {
            self.sampling
        }
    }

    #[inline(never)]
    fn paint_in<
        const COLUMNS: usize,
        const LINES: usize,
        const RUNS: usize,
        const STATES: usize,
    >(
        &self,
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        let (lines, arcs) =
            (&mut spare::<_, LINES>(), &mut spare::<_, { if IS_SMALL { 8 } else { 24 } }>());
        let memory = Memory {
            lines,
            arcs,
            runs: &mut spare::<_, RUNS>(),
            states: &mut spare::<_, STATES>(),
        };
        self.paint_with(memory, &mut spare::<_, COLUMNS>(), painter, target);
    }

    #[inline(never)]
    fn paint_with(
        &self,
        memory: Memory<'_>,
        columns: Spare<'_, Column>,
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        let (memory, mut inner) = match self.part {
            None => (memory, None),
            Some((width, part)) => {
                let [first, second] = memory.halves();
                (first, Some((second.supply(self, Some(width)), part)))
            }
        };
        let mut outer = memory.supply(self, None);
        let survey = outer.survey();
        let (area, mut is_held) = (survey.bounds, survey.is_held);
        if area.is_empty() {
            return;
        }
        if let Some((inner, _)) = &mut inner {
            is_held &= inner.survey().is_held;
        }
        let sampling = self.sampling_for(&survey);
        let inner_sampling = if sampling == Sampling::Center { sampling } else { Sampling::Area };
        let [rule, inner_rule] = match self.shape.rule {
            _ if self.shape.stroke.is_some() || self.shape.as_contours().is_none() => {
                [Winding::NonZero; 2]
            }
            FillRule::NonZero => [Winding::NonZero, Winding::Positive],
            FillRule::EvenOdd => [Winding::Odd, Winding::Positive],
        };

        let depth = sampling.depth() + usize::from(inner.is_some());
        let [width, bands] =
            divide(area, columns.len(), depth, is_held, self.shape.stroke.is_some());
        let stride = width + MARGIN;
        let (first, second) = List::zeroed(&mut columns[..bands * stride * depth])
            .split_at_mut(bands * stride * sampling.depth());
        let cells = |columns, sampling| Cells {
            columns,
            sampling,
            stride,
            marks: [0; _],
            rect: area,
            is_continued: false,
        };
        let (cells, mut inner_cells) =
            (&mut cells(first, sampling), inner.as_ref().map(|_| cells(second, inner_sampling)));
        let mut buffers = SpanBuffers::new();
        let spans = &mut Spans::new(&mut buffers, painter, target);
        let (mut left, mut top) = (area.left(), area.top());
        while top < area.bottom() {
            let (right, bottom) = (
                area.right().min(left + width as i32),
                area.bottom().min(top + (bands * TILE) as i32),
            );
            (cells.rect, cells.is_continued) =
                (Rect::from_edges(left, top, right, bottom), left > area.left());
            outer.add_to(cells);
            let inside = inner.as_mut().zip(inner_cells.as_mut()).map(|((inner, part), inside)| {
                (inside.rect, inside.is_continued) = (cells.rect, cells.is_continued);
                inner.add_to(inside);
                (inside, inner_rule, *part)
            });
            sweep((cells, rule), inside, self.frame, spans);
            (left, top) = if right < area.right() { (right, top) } else { (area.left(), bottom) };
        }
        spans.flush();
    }
}

/// The width and the bands of the cells for an area, where each column of pixels takes `depth` of so many.
#[inline(always)]
fn divide(area: Rect, columns: usize, depth: usize, is_held: bool, is_stroke: bool) -> [usize; 2] {
    let (mut width, bands) =
        ((area.width() as usize).next_multiple_of(TILE), (area.height() as usize).div_ceil(TILE));
    // A stroke is slow to trace again, and its runs cross fewest cells that are nearly square.
    let across = if is_stroke && !is_held && !IS_SMALL {
        (columns / bands.min(3)).max(FEW_COLUMNS)
    } else {
        columns
    };
    if width > MAX_WIDTH || (width + MARGIN) * depth > across {
        let widest = ((across / depth - MARGIN) / TILE * TILE).min(MAX_WIDTH);
        width = width.div_ceil(width.div_ceil(widest)).next_multiple_of(TILE);
    }
    // Edges that must be traced again go to as many bands as fit.
    let (budget, band) =
        (if is_held { FEW_COLUMNS.min(columns) } else { columns }, (width + MARGIN) * depth);
    [
        width,
        if bands * band <= budget { bands } else { (budget as u32 / band as u32).max(1) as usize }
            .min(MAX_BANDS),
    ]
}
