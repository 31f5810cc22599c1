//! Drawing a batch's own entries on a canvas, through a frame's textures and camera.

use core::array::from_fn;

use rasterbob_core::{
    CallbackInputs, Canvas, Color, Ink, Matrix, Mesh, Paint, Rect, Sprite, Transform, Vec2, Vertex,
    ViewMut,
};

use super::command::{Command, Entries, Shape, TextureId};
use crate::ink::{cast, if_colors};

#[derive(Clone, Copy)]
pub(super) struct Replay<'a, I> {
    pub(super) entries: &'a Entries<I>,
    /// In the order of drawing.
    pub(super) commands: &'a [Command],
    pub(super) textures: &'a [Sprite<'a, I>],
}

impl<'a, I: Ink> Replay<'a, I> {
    pub(super) fn draw(&self, canvas: &mut impl Canvas<'a, I>) {
        if let Some(camera) = self.entries.projection {
            return self.draw_through(camera, canvas);
        }
        let mut rest = self.commands;
        while let Some((&first, after)) = rest.split_first() {
            let plain;
            (plain, rest) = rest.split_at(rest.iter().take_while(|it| it.is_plain()).count());
            if plain.is_empty() {
                self.draw_detailed(canvas, first);
                rest = after;
            } else {
                canvas
                    .blit_all(self.textures, plain.iter().map(|it| (it.texture.0 as usize, it.at)));
            }
        }
    }

    fn draw_detailed(&self, canvas: &mut impl Canvas<'a, I>, command: Command) {
        match (self.shape(command), self.sprite(command)) {
            (Shape::Blit, Some(sprite)) => canvas.blit(sprite, command.at),
            (&Shape::Transformed(transform), Some(sprite)) => canvas.draw(sprite, transform),
            (&Shape::Fill(rect, paint), _) => match self.tinted(command, paint.into()) {
                Some(tinted) => canvas.stretch(tinted, self.cropped(command, rect)),
                None => canvas.fill(self.cropped(command, rect), paint),
            },
            _ => self.mesh(command).iter().for_each(|mesh| canvas.draw_mesh(mesh)),
        }
    }

    /// A sprite's quad is made in each band that it meets, since a kept mesh is many times its size.
    fn draw_through(
        &self,
        camera @ (matrix, viewport): (Matrix, Rect),
        canvas: &mut impl Canvas<'a, I>,
    ) {
        let sides =
            |it: Rect| [it.left(), it.top(), it.right(), it.bottom()].map(i32::cast_unsigned);
        let [a, b, c, d] = [0, 1, 2, 3]
            .map(|axis| matrix.apply(from_fn(|at| u8::from(at == axis).into())).map(f32::to_bits));
        let replay = *self;
        for &command in self.commands {
            let Some((sprite, rect, world)) = self.quad(command) else {
                let mesh = self.mesh(command);
                mesh.into_iter().for_each(|mesh| canvas.draw_mesh(&mesh.camera(matrix, viewport)));
                continue;
            };
            let [[xx, xy], [yx, yy], [x, y]] = world.to_columns().map(|it| it.map(f32::to_bits));
            let settings =
                [a, b, c, d, sides(viewport), sides(rect), [xx, xy, yx, yy], [x, y, 0, 0]];
            canvas.callback(
                projected_bounds(rect, world, camera).unwrap_or(viewport),
                CallbackInputs::new(sprite, settings.as_flattened()),
                move |mut view| replay.draw_quad(command, &mut view),
            );
        }
    }

    fn draw_quad(&self, command: Command, view: &mut ViewMut<'_, I::AnyFormat>) {
        if let Some(((sprite, rect, world), (matrix, viewport))) =
            self.quad(command).zip(self.entries.projection)
        {
            let corners = corners_of(rect);
            let quad = Mesh::new(&corners, &[0_u16, 1, 2, 0, 2, 3]).texture(sprite).world(world);
            view.draw_mesh(&quad.camera(matrix, viewport));
        }
    }

    #[inline]
    fn shape(&self, command: Command) -> &'a Shape<I> {
        self.entries.detail(command).map_or(&Shape::Blit, |detail| &detail.shape)
    }

    fn sprite(&self, command: Command) -> Option<Sprite<'a, I>> {
        let sprite = *self.textures.get(command.texture.0 as usize)?;
        let Some(detail) = self.entries.detail(command) else { return Some(sprite) };
        let sprite = detail.part.map_or(sprite, |part| sprite.crop(part)).flip(detail.flip);
        Some(self.tinted(command, sprite).unwrap_or(sprite))
    }

    /// `None` if the command has no tint.
    fn tinted(&self, command: Command, sprite: Sprite<'a, I>) -> Option<Sprite<'a, I>> {
        let tint = self.entries.detail(command)?.tint?;
        Some(if_colors(sprite, |sprite| sprite.tint(tint)))
    }

    /// What a command's crop leaves of its fill. As in a blit, the crop's corner goes to the fill's.
    fn cropped(&self, command: Command, fill: Rect) -> Rect {
        let Some(part) = self.entries.detail(command).and_then(|detail| detail.part) else {
            return fill;
        };
        part.intersect(fill.size().into()).translate(fill.origin() - part.origin())
    }

    /// `None` if it is not a mesh, or its texture is missing.
    fn mesh(&self, command: Command) -> Option<Mesh<'a, I>> {
        let Shape::Mesh { vertices, indices } = self.shape(command).clone() else { return None };
        let mesh = Mesh::new(&self.entries.vertices[vertices], &self.entries.indices[indices]);
        Some(match command.texture {
            TextureId::NONE => cast(Sprite::<Color>::from(Paint::from(Color::WHITE)))
                .and_then(|white: Sprite<'a, I>| self.tinted(command, white))
                .map_or(mesh, |tint| mesh.texture(tint)),
            _ => mesh.texture(self.sprite(command)?),
        })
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
            Shape::Mesh { .. } => return None,
        };
        self.sprite(command).map(|sprite| (sprite, sprite.bounds(), world))
    }
}

/// What holds a quad, with a pixel to spare for rounding. It is much quicker than setting up its
/// triangles, but gives `None` for one that is behind the camera or far out of view.
fn projected_bounds(
    rect: Rect,
    world: Transform,
    (camera, viewport): (Matrix, Rect),
) -> Option<Rect> {
    let [across, down, _, origin]: [[f32; 4]; 4] = (camera * Matrix::from(world)).into();
    let halves = [viewport.width(), viewport.height()].map(|side| side as f32 / 2.0);
    // A corner in each lane, and no branch, so that the compiler uses vectors.
    let corners = corners_of(rect).map(|corner| corner.position);
    let row = |row: usize| corners.map(|[x, y, _]| across[row] * x + down[row] * y + origin[row]);
    let (x, y, w) = (row(0), row(1), row(3));
    let xs: [f32; 4] = from_fn(|at| (1.0 + x[at] / w[at]) * halves[0]);
    let ys: [f32; 4] = from_fn(|at| (1.0 - y[at] / w[at]) * halves[1]);
    let shows = |at: usize| (w[at] > 0.0) & (xs[at].abs() < 1e5) & (ys[at].abs() < 1e5);
    if !(0..4).fold(true, |all, at| all & shows(at)) {
        return None;
    }
    let [(left, right), (top, bottom)] = [xs, ys].map(|places| {
        let [a, b, c, d] = places.map(|at| at as i32);
        (a.min(b).min(c).min(d) - 1, a.max(b).max(c).max(d) + 2)
    });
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
