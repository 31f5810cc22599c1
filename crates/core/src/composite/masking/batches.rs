//! Sorting spans by how a clip's masks cover them.

use core::ops::Range;

use super::product::{Product, copy, multiply};
use super::{GATHERED, LONG_SPAN};
use crate::composite::{Rows, Span};
use crate::simd::Share;
use crate::surface::ClipMask;
use crate::{Point, Rect, Size};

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
pub(super) fn take(spans: &[Span], test: impl Fn(Span, usize) -> bool) -> (&[Span], usize) {
    let mut count = 0;
    for (number, &span) in spans.iter().enumerate() {
        if !test(span, count + span.len as usize) {
            return (&spans[..number], count);
        }
        count += span.len as usize;
    }
    (spans, count)
}
