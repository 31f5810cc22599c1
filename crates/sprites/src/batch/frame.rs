//! A batch together with what it borrows for one frame: where each command lies, and drawing it.

use rasterbob_core::{Format, Ink, Mesh, Paint, Rect, Sprite, Transform, Vec2, Vertex, ViewMut};

use super::TextureId;
use super::command::{Command, Recording, Shape};

#[derive(Clone, Copy)]
pub(super) struct Frame<'a, I> {
    pub(super) recording: &'a Recording<I>,
    /// In the order of drawing.
    pub(super) commands: &'a [Command],
    pub(super) textures: &'a [Sprite<'a, I>],
    pub(super) meshes: &'a [Mesh<'a, I>],
}

/// The call that a command stands for.
enum Call<'a, I> {
    Nothing,
    Blit(Sprite<'a, I>),
    Draw(Sprite<'a, I>, Transform),
    Fill(Rect, Paint<I>),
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
        Some(detail.tint.map_or(sprite, |(color, tint)| tint(sprite, color)))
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
        Some(self.projected(match command.texture {
            TextureId::NONE => mesh,
            _ => mesh.texture(self.sprite(command)?),
        }))
    }

    #[inline(always)]
    fn with_call<R>(&self, command: Command, make: impl FnOnce(Call<'_, I>) -> R) -> R {
        let (sprite, rect, world) =
            match (self.shape(command), self.sprite(command), self.recording.projection) {
                (Shape::Blit, Some(sprite), None) => return make(Call::Blit(sprite)),
                (&Shape::Transformed(transform), Some(sprite), None) => {
                    return make(Call::Draw(sprite, transform));
                }
                (&Shape::Fill(rect, paint), _, None) => return make(Call::Fill(rect, paint)),
                (Shape::Blit, Some(sprite), _) => {
                    (sprite, sprite.bounds(), Transform::at(Vec2::from(command.at)))
                }
                (&Shape::Transformed(transform), Some(sprite), _) => {
                    (sprite, sprite.bounds(), transform)
                }
                (&Shape::Fill(rect, paint), ..) => (paint.into(), rect, Transform::IDENTITY),
                _ => return make(self.mesh(command).as_ref().map_or(Call::Nothing, Call::Mesh)),
            };
        let corners = corners_of(rect);
        let quad = Mesh::new(&corners, &[0_u16, 1, 2, 0, 2, 3]).texture(sprite).world(world);
        make(Call::Mesh(&self.projected(quad)))
    }

    /// The sprite of a command that is nothing but a blit.
    #[inline(always)]
    fn plain(&self, command: Command) -> Option<&Sprite<'a, I>> {
        let is_plain = command.is_plain() && self.recording.projection.is_none();
        self.textures.get(command.texture.0 as usize).filter(|_| is_plain)
    }

    /// A rectangle that holds all that a command draws in `area`.
    #[inline]
    pub(super) fn reach(&self, command: Command, area: Rect) -> Rect {
        match self.plain(command) {
            Some(sprite) => sprite.bounds().translate(command.at),
            None => self.detailed_reach(command, area),
        }
    }

    #[inline(never)]
    fn detailed_reach(&self, command: Command, area: Rect) -> Rect {
        self.with_call(command, |call| match call {
            Call::Nothing => Rect::default(),
            Call::Blit(sprite) => sprite.bounds().translate(command.at),
            Call::Draw(sprite, transform) => sprite.reach(transform),
            Call::Fill(rect, _) => rect,
            Call::Mesh(mesh) => {
                let mut all = Rect::default();
                mesh.survey(0..mesh.triangles(), area, |_, reach| all = all.union(reach));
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
        self.with_call(command, |call| match call {
            Call::Nothing => {}
            Call::Blit(sprite) => target.blit(sprite, command.at),
            Call::Draw(sprite, transform) => target.draw(sprite, transform),
            Call::Fill(rect, paint) => target.fill(rect, paint),
            Call::Mesh(mesh) => target.draw_mesh(mesh),
        });
    }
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
