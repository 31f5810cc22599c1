//! Painting rows that each run through a sprite in a straight line.

use core::ops::Range;

use super::{Sampler, SpanQueue, Table, Workspace};
use crate::Filter;
use crate::kernels::{Chunk, TurnedCopy};
use crate::raster::Target;
use crate::sprite::Source;

/// `rows` gives about `count` pixels: each row's `y`, its visible columns, and where the first lies
/// in the sprite. Those places and the `steps` between them are 32.32 fixed point, after any flip.
#[inline(never)]
pub(crate) fn paint_turned(
    target: &mut Target<'_>,
    source: &Source<'_>,
    (steps, count): ([i64; 2], u64),
    rows: impl Iterator<Item = (i32, Range<i32>, [i64; 2])>,
) {
    let (layout, mut table) = (target.layout, Table::new());
    let resolved = Sampler::new(source, (layout.format, count), false, &mut table);
    let Some((sampler, blitter)) = &resolved else { return };
    let copy = blitter.as_copy().filter(|_| source.filter == Filter::Nearest);
    if let Some(kernel) = copy.and_then(|recipe| TurnedCopy::new(sampler.texels, recipe, steps)) {
        for (y, columns, start) in rows {
            if !columns.is_empty() {
                let bytes = layout.offset(columns.start, y)..layout.offset(columns.end, y);
                kernel.row(start, &mut target.buffer[bytes]);
            }
        }
        return;
    }

    let (mut queue, mut workspace, mut pixels) =
        (SpanQueue::new(target), Workspace::default(), Chunk::default());
    let mut flush = |queue: &mut SpanQueue<[i64; 2]>| {
        let lines = (queue.spans(), queue.notes(), steps);
        sampler.sample_along(lines, queue.pixels(), &mut workspace, &mut pixels);
        queue.flush(blitter, [pixels.bytes(), &[]], target);
    };
    for (y, mut columns, [u, v]) in rows {
        let first = columns.start;
        while !columns.is_empty() {
            let taken = i64::from(columns.start - first);
            queue.take(y, &mut columns, [u + taken * steps[0], v + taken * steps[1]]);
            if queue.is_full() {
                flush(&mut queue);
            }
        }
    }
    flush(&mut queue);
}
