//! Preparing what several bands or commands share.

use alloc::vec::Vec;

use bumpalo::Bump;

use crate::composite::{Blitter, Output, Table};
use crate::frame::list::List;
use crate::raster::Outlines;
use crate::{PixelFormat, Rect, Shape, Threads};

/// Chooses the kernels, and converts the palette, of each sprite that is blitted more than once.
pub(super) fn blitters<'a>(list: &mut List<'a>, arena: &'a Bump, output: Output) {
    for sprite in &mut list.sprites.all {
        let source = &sprite.source;
        let pays = sprite.blits > 1 && source.is_stored() && source.mask.is_none();
        sprite.blitter = pays.then(|| {
            &*arena.alloc(match source.palette {
                Some(_) => {
                    Blitter::of_image(source, output, u64::MAX, arena.alloc_with(Table::new))
                }
                None => Blitter::without_palette(source, output),
            })
        });
    }
}

/// The outlines of a list's shapes, which threads trace by turns.
#[derive(Default)]
pub(super) struct SharedOutlines {
    shares: Vec<Outlines>,
    /// How many of those are in use.
    count: usize,
}

impl SharedOutlines {
    pub(super) fn clear(&mut self) {
        self.shares.iter_mut().for_each(Outlines::clear);
        self.count = 0;
    }

    /// Traces the shapes that would be flattened or stroked more than once. `is_shared` is given their bounds.
    pub(super) fn trace(
        &mut self,
        (list, to): (&List<'_>, PixelFormat),
        threads: Threads,
        is_shared: impl Fn(Rect) -> bool + Sync,
    ) {
        if list.shapes.is_empty() {
            return;
        }
        let count = if self.count == 0 { threads.count } else { self.count };
        self.count = count;
        self.shares.resize_with(self.shares.len().max(count), Outlines::default);
        threads.for_each(&mut self.shares[..count], |share, outlines| {
            for (number, kept) in list.shapes.iter().skip(share).step_by(count).enumerate() {
                let (command, shape) = (kept.command as usize, &kept.shape);
                let patch = list.patches.get(command);
                if shape.is_flattened()
                    && kept.fill.border.is_none()
                    && is_shared(patch.rect().translate(list.area.origin()))
                {
                    outlines.trace(number, shape, patch.rect_before(list.offset_of(command)), to);
                }
            }
        });
    }

    pub(super) fn lend(&self, number: usize, shape: &Shape<'_>, draw: impl FnOnce(Shape<'_>)) {
        match self.count {
            0 => draw(*shape),
            count => self.shares[number % count].lend(number / count, shape, draw),
        }
    }
}
