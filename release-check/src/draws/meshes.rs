//! Random triangles, with every option that a mesh has.

use super::library::*;
use super::looks::{self, Kind};
use crate::dice::Dice;
use crate::scene::Scene;

/// Returns the depth buffer's bits, if there is one.
pub fn draw<F: Kind>(view: &mut ViewMut<'_, F>, scene: &Scene, dice: &mut Dice) -> Vec<u64> {
    let area = view.visible();
    let camera = dice.maybe(2, "camera", |dice| {
        Matrix::perspective(Angle::degrees(90.0), 1.0, dice.number(0.01, 0.5), 9.0)
    });
    let vertices = dice.noted("vertices", |dice| vertices(dice, area, camera.is_some()));
    let indices: Vec<u32> = dice.noted("indices", |dice| {
        let limit = vertices.len() as u32 + u32::from(dice.one_in(8));
        let more: Vec<_> = (0..dice.u32(..3 * limit)).map(|_| dice.u32(..limit)).collect();
        [0, 1, 2].into_iter().chain(more).collect()
    });
    let geometry = Geometry { vertices: &vertices, indices: &indices, camera };
    let Some(view) = F::colors(view) else {
        let mesh = geometry.mesh(area, dice).texture(F::sprite(scene, dice));
        return with_any_depth(view, mesh, dice);
    };

    let sprite = <AnyColor as Kind>::sprite(scene, dice);
    let mipmaps = dice.flag(4, "mipmaps").then(|| Mipmaps::new(sprite).unwrap());
    let bend = |vertex: Vertex| {
        let mut bent = vertex.project(&camera.unwrap_or(Matrix::IDENTITY));
        bent.position[0] += vertex.uv[1] / 8.0;
        bent
    };
    let shade = |Fragment { position, uv: [u, v], color, .. }| {
        let noise = u.to_bits() ^ v.to_bits() ^ (position.x ^ position.y << 2) as u32;
        // A NaN's bits depend on the order of operands, which the compiler may choose.
        Color { r: if (u + v).is_nan() { 0 } else { noise as u8 }, ..color }
    };
    let mut mesh = geometry.mesh(area, dice);
    mesh = if dice.flag(5, "untextured") { mesh } else { mesh.texture(sprite) };
    mesh = mipmaps.as_ref().map_or(mesh, |mipmaps| mesh.mipmaps(mipmaps));
    mesh = dice.maybe(4, "mesh's blend", looks::blend).map_or(mesh, |blend| mesh.blend(blend));
    mesh = if dice.flag(6, "vertex_fn") { mesh.vertex_fn(&bend) } else { mesh };
    if dice.flag(6, "pixel_fn") {
        // Under `Replace`, the release rounded the colours of white triangles on their way to it.
        let is_white = vertices[0].color == Color::WHITE;
        mesh = if is_white { mesh.blend(Blend::Over) } else { mesh }.pixel_fn(&shade);
    }
    with_any_depth(view, mesh, dice)
}

struct Geometry<'a> {
    vertices: &'a [Vertex],
    indices: &'a [u32],
    camera: Option<Matrix>,
}

impl<'a> Geometry<'a> {
    fn mesh<I: Ink>(&self, viewport: Rect, dice: &mut Dice) -> Mesh<'a, I> {
        let mesh = Mesh::new(self.vertices, self.indices);
        let mesh = self.camera.map_or(mesh, |camera| mesh.camera(camera, viewport));
        let cull = |dice: &mut Dice| dice.pick(&[Cull::Clockwise, Cull::Counterclockwise]);
        mesh.cull(dice.maybe(4, "cull", cull).unwrap_or(Cull::None))
    }
}

fn vertices(dice: &mut Dice, area: Rect, has_camera: bool) -> Vec<Vertex> {
    let around = area.inset(dice.pick(&[-2, -9, -9, -300]));
    let ranges = match has_camera {
        true => [[-2.0, 2.0], [-2.0, 2.0], [-3.0, dice.pick(&[-0.6, 1.0])]],
        false => {
            let ends = |start: i32, end: i32| [start as f32, end as f32];
            [ends(around.left(), around.right()), ends(around.top(), around.bottom()), [-0.1, 1.1]]
        }
    };
    let (any, spread) = (looks::color(dice), dice.pick(&[0.1, 1.0, 1.0, 3.0, 40.0]));
    let shared_color = dice.pick(&[Some(Color::WHITE), Some(any), None]);
    let (count, is_whole) = (dice.pick(&[3, 4, 4, 6, 6, 9, 40]), !has_camera && dice.one_in(3));
    let vertex = |_| {
        let [x, y, z] = ranges.map(|[least, most]| dice.number(least, most));
        let position = if is_whole { [x.round(), y.round(), z] } else { [x, y, z] };
        Vertex::new(position, [(); 2].map(|()| dice.number(0.5 - spread, 0.5 + spread)))
            .with_color(shared_color.unwrap_or_else(|| off_white(dice)))
    };
    (0..count).map(vertex).collect()
}

/// Under `Replace`, the release darkened a white triangle if the mesh had any other colour.
fn off_white(dice: &mut Dice) -> Color {
    let color = looks::color(dice);
    Color { r: color.r.min(254), ..color }
}

fn with_any_depth<F: Kind>(
    view: &mut ViewMut<'_, F>,
    mesh: Mesh<'_, F::Ink>,
    dice: &mut Dice,
) -> Vec<u64> {
    let modes = [DepthMode::TestAndWrite, DepthMode::Test, DepthMode::Write, DepthMode::Off];
    let Some(mode) = dice.maybe(2, "depth", |dice| dice.pick(&modes)) else {
        view.draw_mesh(&mesh);
        return Vec::new();
    };
    let (area, run) = (view.visible(), dice.pick(&[1, 5, 90]));
    let mut depths: Vec<f32> =
        (0..area.size().area()).map(|at| [1.0, 0.9, 1.0, 0.4][(at / run % 4) as usize]).collect();
    view.draw_mesh_with_depth(&mesh.depth(mode), &mut DepthBuffer::new(&mut depths, area).unwrap());
    depths.into_iter().map(|depth| depth.to_bits().into()).collect()
}
