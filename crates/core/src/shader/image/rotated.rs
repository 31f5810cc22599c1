//! Painting rows that each run through a sprite in a straight line.

use core::ops::Range;

use super::sampler::{Sampler, Workspace};
#[cfg(target_arch = "x86_64")]
use super::x86::copy_rotated;
use crate::composite::Table;
use crate::paint::Source;
use crate::shader::queue::SpanQueue;
use crate::simd::Chunk;
use crate::surface::Target;
use crate::{Filter, Rect};

/// `rows` gives every row of `area`: its `y`, its columns that lie in the sprite, and where the first
/// does. Those places and the steps across and down are 32.32 fixed point, after any flip.
#[inline(never)]
pub(crate) fn paint_rotated(
    target: &mut Target<'_>,
    source: &Source<'_>,
    (slopes @ [steps, _], area): ([[i64; 2]; 2], Rect),
    mut rows: impl Iterator<Item = (i32, Range<i32>, [i64; 2])>,
) {
    let mut table = Table::new();
    let resolved = Sampler::new(source, (target.format(), area.size().area()), false, &mut table);
    let Some((sampler, blitter)) = &resolved else { return };
    #[cfg(target_arch = "x86_64")]
    if let Some(params) = blitter.as_copy().filter(|_| source.filter == Filter::Nearest)
        && copy_rotated((sampler.texels, params), slopes, &mut target.block(area), &mut rows)
    {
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
