//! The tree of scopes. A rectangular clip needs no node, since each command's patch holds that.

use super::{Barrier, Draw, Patch, Recorder, SpriteId};
use crate::frame::layer::Mixing;
use crate::paint::Source;
use crate::surface::Pixels;
use crate::{Clip, Point, Rect, Shape};

pub(in crate::frame) const ROOT: u32 = 0;

#[derive(Clone, Copy)]
pub(in crate::frame) struct Node<'a> {
    pub(in crate::frame) kind: NodeKind<'a>,
    pub(in crate::frame) parent: u32,
    /// The number after its last descendant's.
    pub(in crate::frame) end: u32,
    /// What turns its coordinates into a patch's.
    pub(in crate::frame) offset: Point,
    /// Whether its commands paint the target itself, with no mask.
    pub(in crate::frame) is_direct: bool,
    /// How many nodes, from the root down to this, need scratch memory.
    levels: usize,
}

#[derive(Clone, Copy)]
pub(in crate::frame) enum NodeKind<'a> {
    /// Its origin is at this point of its parent.
    Translated(Point),
    /// Coverage that lies where it clips, and a part of that which is known to be whole.
    Masked(SpriteId, Rect),
    Clipped(&'a Shape<'a>),
    Layer(Mixing),
    DepthTested,
}

/// A layer that is being recorded, and how many commands and barriers came before it.
#[derive(Clone, Copy)]
pub(in crate::frame) struct OpenLayer {
    first: usize,
    barriers: usize,
    patch: Patch,
}

impl Node<'_> {
    pub(super) fn root(offset: Point) -> Self {
        let kind = NodeKind::Translated(Point::ZERO);
        Self { kind, parent: ROOT, end: ROOT + 1, offset, is_direct: true, levels: 0 }
    }
}

impl<'a> Recorder<'_, 'a> {
    #[inline]
    pub(in crate::frame) fn clipped(self, rect: Rect) -> Self {
        Self { visible: self.visible.intersect(rect), ..self }
    }

    pub(in crate::frame) fn translated(mut self, origin @ Point { x, y }: Point) -> Self {
        self.visible = self.visible.seen_from(origin);
        self.offset = Point::new(self.offset.x.wrapping_add(x), self.offset.y.wrapping_add(y));
        self.enter(NodeKind::Translated(origin))
    }

    pub(in crate::frame) fn masked(self, coverage: Pixels<'a>) -> Self {
        self.masked_around(coverage, Rect::default())
    }

    fn masked_around(self, coverage: Pixels<'a>, interior: Rect) -> Self {
        let mask = self.list.sprites.intern(&Source::new(coverage));
        self.clipped(coverage.visible()).enter(NodeKind::Masked(mask, interior))
    }

    pub(in crate::frame) fn clipped_to(self, clip: &'a Clip) -> Self {
        match clip.mask() {
            Some((coverage, interior)) => self.masked_around(coverage, interior),
            None => self.clipped(clip.bounds()),
        }
    }

    pub(in crate::frame) fn clipped_to_shape(self, shape: &Shape<'_>) -> Self {
        let (bounds, arena) = (shape.bounds_within(self.visible), self.arena);
        self.clipped(bounds).enter(NodeKind::Clipped(arena.alloc(shape.kept_in(arena))))
    }

    pub(in crate::frame) fn depth_tested(self) -> Self {
        self.enter(NodeKind::DepthTested)
    }

    pub(in crate::frame) fn begin_layer(self, mixing: Mixing) -> (Self, OpenLayer) {
        let (first, barriers) = (self.list.commands.len(), self.list.barriers.len());
        let mut group = self.enter(NodeKind::Layer(mixing));
        if !mixing.spares_target() {
            group.other(group.visible, 0, |_| Draw::Nothing);
        }
        let patch = Patch::new(group.visible, group.offset);
        (group, OpenLayer { first, barriers, patch })
    }

    /// A layer's pixels last only while it is drawn, so a barrier within it makes all of it one.
    pub(in crate::frame) fn end_layer(&mut self, OpenLayer { first, barriers, patch }: OpenLayer) {
        if self.list.barriers.len() > barriers {
            self.list.barriers.truncate(barriers);
            self.list.barriers.push(Barrier { commands: first..self.list.commands.len(), patch });
        }
    }

    fn enter(mut self, kind: NodeKind<'a>) -> Self {
        if self.visible.is_empty() {
            return self;
        }
        let (nodes, parent) = (&mut self.list.nodes, self.node);
        let (Node { is_direct, levels, .. }, end) =
            (nodes[parent as usize], nodes.len() as u32 + 1);
        let is_direct = is_direct && matches!(kind, NodeKind::Translated(_));
        let levels =
            levels + usize::from(!matches!(kind, NodeKind::Translated(_) | NodeKind::Masked(..)));
        nodes.push(Node { kind, parent, end, offset: self.offset, is_direct, levels });
        let mut ancestor = parent;
        while ancestor != ROOT {
            nodes[ancestor as usize].end = end;
            ancestor = nodes[ancestor as usize].parent;
        }
        self.list.cost.levels = self.list.cost.levels.max(levels);
        self.node = end - 1;
        self
    }
}
