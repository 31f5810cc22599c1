//! A batch's own entries: 16 bytes a command, with the rarer details in a second list.

use alloc::vec::Vec;
use core::ops::Range;

use rasterbob_core::{Color, Flip, Indices, Ink, Matrix, Paint, Point, Rect, Transform, Vertex};

/// A place in the table of sprites that [`Batch::render`](crate::Batch::render) is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(pub(super) u32);

impl TextureId {
    /// Sorts before every real texture once one is added to it.
    pub(super) const NONE: Self = Self(u32::MAX);

    /// The sprite at `index` in the table.
    #[inline]
    pub const fn new(index: usize) -> Self {
        // No table is that long, so a larger index stays out of range.
        Self(if index < u32::MAX as usize { index as u32 } else { u32::MAX - 1 })
    }
}

/// One entry. A plain blit, of which there may be millions, needs nothing more than this.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Command {
    pub(super) at: Point,
    pub(super) texture: TextureId,
    detail: u32,
}

impl Command {
    const PLAIN: u32 = u32::MAX;

    #[inline]
    pub(super) fn plain(texture: TextureId, at: Point) -> Self {
        Self { at, texture, detail: Self::PLAIN }
    }

    #[inline]
    pub(super) fn is_plain(self) -> bool {
        self.detail == Self::PLAIN
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape<I> {
    Blit,
    Transformed(Transform),
    Fill(Rect, Paint<I>),
    Mesh { vertices: Range<usize>, indices: Range<usize> },
}

#[derive(Clone, Debug)]
pub(super) struct Detail<I> {
    pub(super) shape: Shape<I>,
    pub(super) part: Option<Rect>,
    pub(super) flip: Flip,
    pub(super) tint: Option<Color>,
}

impl<I> Detail<I> {
    const PLAIN: Self = Self { shape: Shape::Blit, part: None, flip: Flip::None, tint: None };
}

#[derive(Debug, Default)]
pub(super) struct Entries<I> {
    pub(super) commands: Vec<Command>,
    /// It stops after the last entry that was given a depth.
    pub(super) depths: Vec<f32>,
    pub(super) projection: Option<(Matrix, Rect)>,
    details: Vec<Detail<I>>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
}

impl<I: Ink> Entries<I> {
    pub(super) fn clear(&mut self) {
        self.commands.clear();
        self.depths.clear();
        self.details.clear();
        self.vertices.clear();
        self.indices.clear();
    }

    /// The last command's detail, which is made if it has none.
    pub(super) fn last_detail(&mut self) -> &mut Detail<I> {
        let last = self.commands.len() - 1;
        let command = &mut self.commands[last];
        if command.is_plain() {
            command.detail = self.details.len() as u32;
            self.details.push(Detail::PLAIN);
        }
        &mut self.details[command.detail as usize]
    }

    #[inline]
    pub(super) fn detail(&self, command: Command) -> Option<&Detail<I>> {
        self.details.get(command.detail as usize)
    }

    pub(super) fn keep_mesh(&mut self, vertices: &[Vertex], indices: Indices<'_>) -> Shape<I> {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        self.indices.extend(indices.iter());
        let indices = &mut self.indices[first_index..];
        if vertices.len() <= indices.len() {
            self.vertices.extend_from_slice(vertices);
        } else {
            // Many small meshes may share a long list, so only the named vertices are kept.
            for index in indices {
                let Some(&vertex) = vertices.get(*index as usize) else { continue };
                *index = (self.vertices.len() - first_vertex) as u32;
                self.vertices.push(vertex);
            }
        }
        Shape::Mesh {
            vertices: first_vertex..self.vertices.len(),
            indices: first_index..self.indices.len(),
        }
    }
}
