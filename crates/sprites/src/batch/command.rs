//! What a batch holds, and drawing one entry of it.

use alloc::vec::Vec;
use core::ops::Range;

use rasterbob_core::{
    Color, Format, Indices, Ink, Matrix, Mesh, Paint, Point, Rect, Sprite, Transform, Vec2, Vertex,
    ViewMut,
};

use super::TextureId;

const EVERYWHERE: Rect = Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX);

/// Core cuts no triangle that lies within this many pixels of the origin.
const UNCUT_REACH: f32 = (1 << 20) as f32;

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
    Mesh { vertices: Range<usize>, indices: Range<usize>, bounds: Rect },
}

/// Only sprites of colours can be tinted, so the way to do it travels with the tint.
type Tint<I> = (Color, for<'a> fn(Sprite<'a, I>, Color) -> Sprite<'a, I>);

#[derive(Clone, Debug)]
pub(super) struct Detail<I> {
    pub(super) shape: Shape<I>,
    pub(super) part: Option<Rect>,
    pub(super) tint: Option<Tint<I>>,
}

impl<I> Detail<I> {
    const PLAIN: Self = Self { shape: Shape::Blit, part: None, tint: None };
}

#[derive(Debug, Default)]
pub(super) struct Recording<I> {
    pub(super) commands: Vec<Command>,
    /// It stops after the last entry that was given a depth.
    pub(super) depths: Vec<f32>,
    pub(super) projection: Option<(Matrix, Rect)>,
    details: Vec<Detail<I>>,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl<I: Ink> Recording<I> {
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

    pub(super) fn keep_mesh(&mut self, vertices: &[Vertex], indices: Indices<'_>) -> Shape<I> {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        self.vertices.extend_from_slice(vertices);
        self.indices.extend(indices.iter());
        let edge = |axis: usize, pick: fn(f32, f32) -> f32| {
            vertices.iter().map(|vertex| vertex.position[axis]).reduce(pick).unwrap_or(0.0) as i32
        };
        let bounds = Rect::from_edges(
            edge(0, f32::min),
            edge(1, f32::min),
            edge(0, f32::max),
            edge(1, f32::max),
        );
        // Where a triangle is cut, rounding can put the new corners outside the old ones' box.
        let may_be_cut = vertices.iter().any(|vertex| {
            let [x, y, z] = vertex.position;
            z < 0.0 || x.abs().max(y.abs()) > UNCUT_REACH
        });
        Shape::Mesh {
            vertices: first_vertex..self.vertices.len(),
            indices: first_index..self.indices.len(),
            bounds: if may_be_cut { EVERYWHERE } else { bounds.inset(-1) },
        }
    }

    /// A rectangle that holds all that a command draws.
    #[inline]
    pub(super) fn reach(&self, command: Command, textures: &[Sprite<'_, I>]) -> Rect {
        match (self.projection, command.is_plain(), textures.get(command.texture.0 as usize)) {
            (Some(_), ..) => EVERYWHERE,
            (None, true, Some(sprite)) => sprite.bounds().translate(command.at),
            _ => self.detailed_reach(command, textures),
        }
    }

    fn detailed_reach(&self, command: Command, textures: &[Sprite<'_, I>]) -> Rect {
        let sprite = self.sprite(command, textures);
        let bounds = sprite.map_or(Rect::default(), |sprite| sprite.bounds());
        match *self.shape(command) {
            Shape::Blit => bounds.translate(command.at),
            Shape::Transformed(transform) => {
                sprite.map_or(bounds, |sprite| sprite.reach(transform))
            }
            Shape::Fill(rect, _) | Shape::Mesh { bounds: rect, .. } => rect,
        }
    }

    fn shape(&self, command: Command) -> &Shape<I> {
        self.details.get(command.detail as usize).map_or(&Shape::Blit, |detail| &detail.shape)
    }

    fn sprite<'a>(&self, command: Command, textures: &[Sprite<'a, I>]) -> Option<Sprite<'a, I>> {
        let sprite = *textures.get(command.texture.0 as usize)?;
        let Some(detail) = self.details.get(command.detail as usize) else { return Some(sprite) };
        let sprite = detail.part.map_or(sprite, |part| sprite.crop(part));
        Some(detail.tint.map_or(sprite, |(color, tint)| tint(sprite, color)))
    }

    #[inline(always)]
    pub(super) fn draw<F: Format<Ink = I>>(
        &self,
        target: &mut ViewMut<'_, F>,
        command: Command,
        textures: &[Sprite<'_, I>],
    ) {
        match textures.get(command.texture.0 as usize) {
            Some(&sprite) if command.is_plain() && self.projection.is_none() => {
                target.blit(sprite, command.at)
            }
            _ => self.draw_detailed(target, command, self.sprite(command, textures)),
        }
    }

    #[inline(never)]
    fn draw_detailed<F: Format<Ink = I>>(
        &self,
        target: &mut ViewMut<'_, F>,
        command: Command,
        sprite: Option<Sprite<'_, I>>,
    ) {
        let mut quad = |sprite: Sprite<'_, I>,
                        rect: Rect,
                        world: Transform,
                        (matrix, viewport): (Matrix, Rect)| {
            let [left, top, right, bottom] =
                [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|edge| edge as f32);
            let corners = [
                (left, top, [0.0, 0.0]),
                (right, top, [1.0, 0.0]),
                (right, bottom, [1.0, 1.0]),
                (left, bottom, [0.0, 1.0]),
            ];
            let corners = corners.map(|(x, y, uv)| Vertex::new([x, y, 0.0], uv));
            let mesh = Mesh::new(&corners, &[0_u16, 1, 2, 0, 2, 3]).texture(sprite);
            target.draw_mesh(&mesh.world(world).camera(matrix, viewport));
        };
        match (self.shape(command), sprite, self.projection) {
            (Shape::Blit, Some(sprite), None) => target.blit(sprite, command.at),
            (Shape::Blit, Some(sprite), Some(view)) => {
                quad(sprite, sprite.bounds(), Transform::at(Vec2::from(command.at)), view)
            }
            (&Shape::Transformed(transform), Some(sprite), None) => target.draw(sprite, transform),
            (&Shape::Transformed(transform), Some(sprite), Some(view)) => {
                quad(sprite, sprite.bounds(), transform, view)
            }
            (&Shape::Fill(rect, paint), _, None) => target.fill(rect, paint),
            (&Shape::Fill(rect, paint), _, Some(view)) => {
                quad(paint.into(), rect, Transform::IDENTITY, view)
            }
            (Shape::Mesh { vertices, indices, .. }, ..)
                if sprite.is_some() || command.texture == TextureId::NONE =>
            {
                let mesh =
                    Mesh::new(&self.vertices[vertices.clone()], &self.indices[indices.clone()]);
                let mesh = sprite.map_or(mesh, |sprite| mesh.texture(sprite));
                target.draw_mesh(
                    &self
                        .projection
                        .map_or(mesh, |(matrix, viewport)| mesh.camera(matrix, viewport)),
                );
            }
            _ => {}
        }
    }
}
