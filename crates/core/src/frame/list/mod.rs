//! The display list: commands in painting order, their bounds, and the tree of scopes that they lie in.

mod command;
mod glyphs;
mod patches;
mod pieces;
mod record;
mod scopes;
mod sprites;

use alloc::vec::Vec;
use core::ops::Range;

pub(super) use command::{Command, Draw, Figure, KeptMesh, KeptShape, Op};
pub(super) use glyphs::Glyph;
pub(super) use patches::{Patch, Patches};
pub(super) use pieces::Pieces;
pub(super) use record::{Place, Recorder};
pub(super) use scopes::{Node, NodeKind, OpenLayer, ROOT};
pub(super) use sprites::{KeptSprite, SpriteId, Sprites};

use crate::{Point, Rect, Size};

#[derive(Default)]
pub(super) struct List<'a> {
    /// What is recorded of the plane. Patches are counted from its corner.
    pub(super) area: Rect,
    pub(super) commands: Vec<Command<'a>>,
    /// For each command, where it draws. That is also its rectangular clip.
    pub(super) patches: Patches,
    /// In pre-order.
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) sprites: Sprites<'a>,
    pub(super) shapes: Vec<KeptShape<'a>>,
    pub(super) meshes: Vec<KeptMesh<'a>>,
    pub(super) barriers: Vec<Barrier>,
    pub(super) cost: Cost,
}

/// Commands that read their neighbours' pixels, and so are drawn whole: one such, or a layer that holds any.
#[derive(Clone)]
pub(super) struct Barrier {
    pub(super) commands: Range<usize>,
    pub(super) patch: Patch,
}

/// Totals that choose how a frame is drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// The areas of all the patches.
    pub(super) pixels: u64,
    /// What it takes besides filling those, in pixels.
    pub(super) extra: u64,
    pub(super) triangles: u64,
    /// The most scopes within each other that need scratch memory.
    pub(super) levels: usize,
}

impl List<'_> {
    /// Returns the outermost scope. The list must be empty.
    pub(super) fn begin(&mut self, visible: Rect) -> Place {
        let largest = Rect::new(visible.left(), visible.top(), Size::MAX_SIDE, Size::MAX_SIDE);
        self.area = visible.intersect(largest);
        let offset = Point::new(visible.left().wrapping_neg(), visible.top().wrapping_neg());
        self.nodes.push(Node::root(offset));
        Place { node: ROOT, visible: self.area, offset }
    }

    /// An empty list with this one's memory.
    pub(super) fn recycle<'b>(mut self) -> List<'b> {
        self.patches.clear();
        self.barriers.clear();
        List {
            area: Rect::default(),
            commands: recycle(self.commands),
            patches: self.patches,
            nodes: recycle(self.nodes),
            sprites: self.sprites.recycle(),
            shapes: recycle(self.shapes),
            meshes: recycle(self.meshes),
            barriers: self.barriers,
            cost: Cost::default(),
        }
    }

    /// What turns a command's own coordinates into its patch's.
    #[inline]
    pub(super) fn offset_of(&self, command: usize) -> Point {
        self.nodes[self.commands[command].node as usize].offset
    }
}

/// Collecting between types that differ only in a lifetime keeps the allocation.
fn recycle<T, U>(mut values: Vec<T>) -> Vec<U> {
    values.clear();
    values.into_iter().map(|_| unreachable!()).collect()
}
