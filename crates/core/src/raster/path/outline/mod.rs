//! From a shape to its edges.
//!
//! ```text
//! rounded rectangle, ellipse, sector ──▶ lines and arcs ─────────────────────┬──▶ edge builder
//!                                              │ to stroke                   │
//! polygon, path ───────────────────────────────┴─▶ flatten ─▶ dash ─▶ stroke ┘
//! ```

mod arc;
mod builder;
mod dash;
mod ellipse;
mod figure;
mod figure_sinks;
mod filler;
mod flatten;
mod offset;
mod orientation;
mod runs;
mod seams;
mod split;
mod stroker;
mod trace;
mod walk;

pub(super) use builder::{PAGE, Page, real};
pub(super) use ellipse::Ellipse;
pub(super) use figure::{RoundedRect, Sector};
pub(super) use figure_sinks::Precision;
pub(super) use orientation::{MAX_CONTOURS, Side, Sides};
pub(super) use runs::{Run, Runs, StrokeState};
pub(super) use seams::Seams;
pub(super) use trace::Outline;
pub(super) use walk::Contours;

use super::cells::Cells;
use super::edges::Edges;
use crate::Rect;
use builder::EdgeBuilder;

/// Supplies an outline's edges to cells that move down the page.
///
/// It holds those of as many rows as fit, which for most shapes is all. Otherwise it traces the runs
/// that cross the next rows again or, if even one set of cells has too many edges, passes them straight on.
pub(super) struct EdgeSupply<'a> {
    outline: Outline<'a>,
    edges: Edges<'a>,
    runs: Runs<'a>,
    /// The pixels to draw.
    area: Rect,
    /// The row down to which `edges` has them all.
    held_to: i32,
    /// How many rows' edges are likely to fit.
    rows: u32,
    /// The edges passed straight on, in these rows.
    streamed: usize,
}

/// What the first trace of an outline finds.
pub(super) struct Survey {
    /// The part of the area that the edges span.
    pub(super) bounds: Rect,
    pub(super) folds: bool,
    pub(super) is_held: bool,
}

impl<'a> EdgeSupply<'a> {
    #[inline(always)]
    pub(super) fn new(outline: Outline<'a>, edges: Edges<'a>, runs: Runs<'a>, area: Rect) -> Self {
        Self { outline, edges, runs, area, held_to: i32::MIN, rows: 0, streamed: 0 }
    }

    /// This comes first.
    #[inline(always)]
    pub(super) fn survey(&mut self) -> Survey {
        if let Some(kept) = self.outline.shape.outline() {
            return Survey {
                bounds: kept.bounds.intersect(self.area),
                folds: false,
                is_held: true,
            };
        }
        let capacity = self.edges.lines.capacity() as u64;
        let builder = &mut EdgeBuilder::new(&mut self.edges, None, self.outline.page, self.area);
        let folds = self.outline.trace(builder, &mut self.runs);
        let bounds = self.runs.bounds().map_or(self.area, |bounds| bounds.intersect(self.area));
        let is_held = !builder.has_overflowed();
        if is_held {
            self.held_to = i32::MAX;
        } else {
            self.rows = (u64::from(bounds.height()) * capacity
                / ((builder.passed_on as u64 + capacity) * 4 / 3)) as u32;
        }
        Survey { bounds, folds, is_held }
    }

    #[inline(always)]
    pub(super) fn add_to(&mut self, cells: &mut Cells<'_>) {
        let edges = match self.outline.shape.outline() {
            Some(kept) => kept.edges,
            None if cells.rect.bottom() <= self.held_to || self.trace_again(cells) => {
                self.edges.sealed()
            }
            None => return,
        };
        cells.add(&edges);
    }

    /// What the survey left.
    #[cfg(feature = "alloc")]
    pub(super) fn edges(&self) -> super::edges::Sealed<'_> {
        self.edges.sealed()
    }

    /// Returns whether the edges are held, rather than added already.
    #[inline(never)]
    fn trace_again(&mut self, cells: &mut Cells<'_>) -> bool {
        let (rect, capacity) = (cells.rect, self.edges.lines.capacity());
        if !cells.is_continued && (1..capacity / 2).contains(&core::mem::take(&mut self.streamed)) {
            self.rows = rect.height();
        }
        while !cells.is_continued && self.rows >= rect.height() {
            let rows = Rect::new(
                self.area.left(),
                rect.top(),
                self.area.width(),
                self.rows - self.rows % rect.height(),
            );
            let builder = &mut EdgeBuilder::new(&mut self.edges, None, self.outline.page, rows);
            self.runs.choose(rows, false);
            self.outline.trace(builder, &mut self.runs);
            if !builder.has_overflowed() {
                self.held_to = rows.bottom();
                self.rows = (self.rows << u32::from(self.edges.lines.len() < capacity / 3))
                    .min(PAGE as u32);
                return true;
            }
            self.rows /= 2;
        }
        self.runs.choose(rect, cells.is_continued);
        let builder = &mut EdgeBuilder::new(&mut self.edges, Some(cells), self.outline.page, rect);
        self.outline.trace(builder, &mut self.runs);
        self.streamed += builder.passed_on + 1;
        self.streamed += self.edges.lines.len();
        false
    }
}
