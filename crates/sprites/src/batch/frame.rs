//! Resolving commands against a frame's textures and camera, to their bounds and their operations.

use rasterbob_core::{
    Color, Format, Ink, Matrix, Mesh, Paint, Rect, Sprite, Transform, Vec2, Vertex, ViewMut,
};

use super::command::{Command, Recording, Shape, TextureId};
use crate::ink::{cast, if_colors};

#[derive(Clone, Copy)]
pub(super) struct Frame<'a, I> {
    pub(super) recording: &'a Recording<I>,
    /// In the order of drawing.
    pub(super) commands: &'a [Command],
    pub(super) textures: &'a [Sprite<'a, I>],
    pub(super) meshes: &'a [Mesh<'a, I>],
}

/// The operation that a command stands for.
enum Operation<'a, I> {
    Nothing,
    Blit(Sprite<'a, I>),
    Draw(Sprite<'a, I>, Transform),
    Fill(Rect, Paint<I>),
    Stretch(Sprite<'a, I>, Rect),
    Mesh(&'a Mesh<'a, I>),
}

impl<'a, I: Ink> Frame<'a, I> {
    #[inline]
    pub(super) fn shape(&self, command: Command) -> &'a Shape<I> {
        self.recording.detail(command).map_or(&Shape::Blit, |detail| &detail.shape)
    }

    /// Those of a mesh. Other commands have none, even under a camera.
    #[inline]
    pub(super) fn triangles(&self, command: Command) -> usize {
        match self.shape(command) {
            Shape::Mesh { indices, .. } => indices.len() / 3,
            &Shape::Lent(number) => self.meshes[number].triangles(),
            _ => 0,
        }
    }

    fn sprite(&self, command: Command) -> Option<Sprite<'a, I>> {
        let sprite = *self.textures.get(command.texture.0 as usize)?;
        let Some(detail) = self.recording.detail(command) else { return Some(sprite) };
        let sprite = detail.part.map_or(sprite, |part| sprite.crop(part)).flip(detail.flip);
        Some(self.tinted(command, sprite).unwrap_or(sprite))
    }

    /// `None` if the command has no tint.
    fn tinted(&self, command: Command, sprite: Sprite<'a, I>) -> Option<Sprite<'a, I>> {
        let tint = self.recording.detail(command)?.tint?;
        Some(if_colors(sprite, |sprite| sprite.tint(tint)))
    }

    /// What a command's crop leaves of its fill. As in a blit, the crop's corner goes to the fill's.
    fn cropped(&self, command: Command, fill: Rect) -> Rect {
        let Some(part) = self.recording.detail(command).and_then(|detail| detail.part) else {
            return fill;
        };
        part.intersect(fill.size().into()).translate(fill.origin() - part.origin())
    }

    fn projected<'m>(&self, mesh: Mesh<'m, I>) -> Mesh<'m, I> {
        self.recording.projection.map_or(mesh, |(matrix, viewport)| mesh.camera(matrix, viewport))
    }

    /// `None` if it is not a mesh, or its texture is missing.
    #[inline]
    pub(super) fn mesh(&self, command: Command) -> Option<Mesh<'a, I>> {
        let (vertices, indices) = match self.shape(command) {
            Shape::Mesh { vertices, indices } => (vertices.clone(), indices.clone()),
            &Shape::Lent(number) => return Some(self.meshes[number]),
            _ => return None,
        };
        let mesh = Mesh::new(&self.recording.vertices[vertices], &self.recording.indices[indices]);
        Some(
            self.projected(match command.texture {
                TextureId::NONE => cast(Sprite::<Color>::from(Paint::from(Color::WHITE)))
                    .and_then(|white: Sprite<'a, I>| self.tinted(command, white))
                    .map_or(mesh, |tint| mesh.texture(tint)),
                _ => mesh.texture(self.sprite(command)?),
            }),
        )
    }

    /// The texture, the corners and the place of a sprite or a fill, as a camera sees it.
    #[inline(always)]
    fn quad(&self, command: Command) -> Option<(Sprite<'a, I>, Rect, Transform)> {
        let world = match *self.shape(command) {
            Shape::Blit => Transform::at(Vec2::from(command.at)),
            Shape::Transformed(transform) => transform,
            Shape::Fill(rect, paint) => {
                let paint = self.tinted(command, paint.into()).unwrap_or(paint.into());
                return Some((paint, self.cropped(command, rect), Transform::IDENTITY));
            }
            Shape::Mesh { .. } | Shape::Lent(_) => return None,
        };
        self.sprite(command).map(|sprite| (sprite, sprite.bounds(), world))
    }

    #[inline(always)]
    fn with_operation<R>(&self, command: Command, make: impl FnOnce(Operation<'_, I>) -> R) -> R {
        if let Some((matrix, viewport)) = self.recording.projection
            && let Some((sprite, rect, world)) = self.quad(command)
        {
            let corners = corners_of(rect);
            let quad = Mesh::new(&corners, &[0_u16, 1, 2, 0, 2, 3]);
            return make(Operation::Mesh(
                &quad.texture(sprite).world(world).camera(matrix, viewport),
            ));
        }
        match (self.shape(command), self.sprite(command)) {
            (Shape::Blit, Some(sprite)) => make(Operation::Blit(sprite)),
            (&Shape::Transformed(transform), Some(sprite)) => {
                make(Operation::Draw(sprite, transform))
            }
            (&Shape::Fill(rect, paint), _) => make(match self.tinted(command, paint.into()) {
                Some(tinted) => Operation::Stretch(tinted, self.cropped(command, rect)),
                None => Operation::Fill(self.cropped(command, rect), paint),
            }),
            _ => make(self.mesh(command).as_ref().map_or(Operation::Nothing, Operation::Mesh)),
        }
    }

    /// The sprite of a command that is nothing but a blit.
    #[inline(always)]
    fn plain(&self, command: Command) -> Option<&Sprite<'a, I>> {
        let is_plain = command.is_plain() && self.recording.projection.is_none();
        self.textures.get(command.texture.0 as usize).filter(|_| is_plain)
    }

    /// A rectangle that holds all that a command draws in `area`.
    #[inline]
    pub(super) fn bounds(&self, command: Command, area: Rect) -> Rect {
        match self.plain(command) {
            Some(sprite) => sprite.bounds().translate(command.at),
            None => self.detailed_bounds(command, area),
        }
    }

    #[inline(never)]
    fn detailed_bounds(&self, command: Command, area: Rect) -> Rect {
        if let Some(camera) = self.recording.projection
            && let Some((_, rect, world)) = self.quad(command)
            && let Some(bounds) = projected_bounds(rect, world, camera)
        {
            return bounds;
        }
        self.with_operation(command, |operation| match operation {
            Operation::Nothing => Rect::default(),
            Operation::Blit(sprite) => sprite.bounds().translate(command.at),
            Operation::Draw(sprite, transform) => sprite.reach(transform),
            Operation::Fill(rect, _) | Operation::Stretch(_, rect) => rect,
            Operation::Mesh(mesh) => {
                let mut all = Rect::default();
                mesh.survey(0..mesh.triangles(), area, |_, bounds| all = all.union(bounds));
                all
            }
        })
    }

    #[inline(always)]
    pub(super) fn draw<F: Format<Ink = I>>(&self, target: &mut ViewMut<'_, F>, command: Command) {
        match self.plain(command) {
            Some(&sprite) => target.blit(sprite, command.at),
            None => self.draw_detailed(target, command),
        }
    }

    #[inline(never)]
    fn draw_detailed<F: Format<Ink = I>>(&self, target: &mut ViewMut<'_, F>, command: Command) {
        self.with_operation(command, |operation| match operation {
            Operation::Nothing => {}
            Operation::Blit(sprite) => target.blit(sprite, command.at),
            Operation::Draw(sprite, transform) => target.draw(sprite, transform),
            Operation::Fill(rect, paint) => target.fill(rect, paint),
            Operation::Stretch(sprite, rect) => target.stretch(sprite, rect),
            Operation::Mesh(mesh) => target.draw_mesh(mesh),
        });
    }
}

/// What holds a quad, with a pixel to spare for rounding. It is much quicker than setting up its
/// triangles, but gives `None` for one that is behind the camera or far out of view.
fn projected_bounds(
    rect: Rect,
    world: Transform,
    (camera, viewport): (Matrix, Rect),
) -> Option<Rect> {
    let (matrix, mut min, mut max) = (camera * Matrix::from(world), [f32::MAX; 2], [f32::MIN; 2]);
    let halves = [viewport.width(), viewport.height()].map(|side| side as f32 / 2.0);
    for Vertex { position: [x, y, z], .. } in corners_of(rect) {
        let [x, y, _, w] = matrix.apply([x, y, z, 1.0]);
        for (axis, share) in [1.0 + x / w, 1.0 - y / w].into_iter().enumerate() {
            let at = Some(share * halves[axis]).filter(|at| w > 0.0 && at.abs() < 1e5)?;
            (min[axis], max[axis]) = (min[axis].min(at), max[axis].max(at));
        }
    }
    let ([left, top], [right, bottom]) = (min.map(|at| at as i32 - 1), max.map(|at| at as i32 + 2));
    let is_near = viewport.left().unsigned_abs().max(viewport.top().unsigned_abs()) < 1 << 17
        && halves[0].max(halves[1]) < 1e5;
    is_near.then(|| Rect::from_edges(left, top, right, bottom).translate(viewport.origin()))
}

fn corners_of(rect: Rect) -> [Vertex; 4] {
    let [left, top, right, bottom] =
        [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|edge| edge as f32);
    [
        (left, top, [0.0, 0.0]),
        (right, top, [1.0, 0.0]),
        (right, bottom, [1.0, 1.0]),
        (left, bottom, [0.0, 1.0]),
    ]
    .map(|(x, y, uv)| Vertex::new([x, y, 0.0], uv))
}
