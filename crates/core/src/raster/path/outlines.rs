//! Outlines that are flattened and stroked once, for a display list to draw in several bands.

use alloc::vec::Vec;
use core::ops::Range;

use super::bands::{Memory, Plan};
use super::cells::Sampling;
use super::description::TracedOutline;
use super::edges::{Arc, Edges, LANES, Sealed};
use super::placed::PlacedShape;
use crate::few::Few;
use crate::simd::spare;
use crate::{PixelFormat, Rect, Shape};

/// An outline with more lines is traced in each band instead, which takes no memory.
const MAX_LINES: usize = 1 << 20;
const FIRST_LINES: usize = 1 << 10;
const MAX_ARCS: usize = 32;

/// Where one outline is stored.
#[derive(Clone)]
struct Entry {
    /// Four arrays of so many vectors of lines begin here, and then four of so many for the index.
    first: usize,
    lens: [usize; 2],
    arcs: Range<usize>,
    bounds: Rect,
    sampling: Sampling,
}

/// The edges of some shapes, by number.
#[derive(Default)]
pub(crate) struct Outlines {
    /// `None` until a shape has been tried.
    entries: Vec<Option<Option<Entry>>>,
    vectors: Vec<[f32; LANES]>,
    arcs: Vec<Arc>,
    /// Only its capacity is used.
    scratch: Vec<f32>,
}

impl Outlines {
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.vectors.clear();
        self.arcs.clear();
    }

    /// Traces all that is visible of a shape on a format, unless that has been tried.
    pub(crate) fn trace(
        &mut self,
        number: usize,
        shape: &Shape<'_>,
        visible: Rect,
        to: PixelFormat,
    ) {
        self.entries.resize(self.entries.len().max(number + 1), None);
        if self.entries[number].is_none() {
            let mut entry = None;
            if let Some(placed) = PlacedShape::new(shape, None, visible) {
                placed.with_plan(to, |plan| entry = self.keep(plan));
            }
            self.entries[number] = Some(entry);
        }
    }

    fn keep(&mut self, plan: &Plan<'_>) -> Option<Entry> {
        let mut lines = (plan.shape.steps() * 2).clamp(FIRST_LINES, MAX_LINES).next_power_of_two();
        loop {
            self.scratch.reserve(Edges::memory_for(lines));
            // An earlier outline's memory may as well be used.
            while Edges::memory_for(2 * lines) <= self.scratch.capacity() {
                lines *= 2;
            }
            let memory = Memory {
                lines: &mut self.scratch.spare_capacity_mut()[..Edges::memory_for(lines)],
                arcs: &mut spare::<_, MAX_ARCS>(),
                runs: &mut spare::<_, 1>(),
                states: &mut [],
            };
            let mut supply = memory.supply(plan, None);
            let survey = supply.survey();
            if survey.is_held {
                let (Sealed { lines, arcs, index }, first) = (supply.edges(), self.vectors.len());
                let index = index.mapped(|side| side.as_chunks().0);
                lines.iter().chain(&index).for_each(|array| self.vectors.extend_from_slice(array));
                let earlier = self.arcs.len();
                self.arcs.extend_from_slice(arcs);
                let (lens, arcs) = ([lines[0].len(), index[0].len()], earlier..self.arcs.len());
                return Some(Entry {
                    first,
                    lens,
                    arcs,
                    bounds: survey.bounds,
                    sampling: plan.sampling_for(&survey),
                });
            }
            lines = Some(4 * lines).filter(|&more| more <= MAX_LINES)?;
        }
    }

    /// Lends `draw` the shape of a number, with any edges that were traced for it.
    #[inline]
    pub(crate) fn lend(&self, number: usize, shape: &Shape<'_>, draw: impl FnOnce(Shape<'_>)) {
        let traced = self.entries.get(number).cloned().flatten().flatten().map(|entry| {
            let Entry { first, lens: [lines, index], arcs, bounds, sampling } = entry;
            let arrays = |first: usize, len: usize| {
                [0, 1, 2, 3].mapped(|array| &self.vectors[first + array * len..][..len])
            };
            let index = arrays(first + 4 * lines, index).mapped(<[_]>::as_flattened);
            TracedOutline {
                edges: Sealed { lines: arrays(first, lines), arcs: &self.arcs[arcs], index },
                bounds,
                sampling,
            }
        });
        draw(Shape { traced: traced.as_ref(), ..*shape });
    }
}
