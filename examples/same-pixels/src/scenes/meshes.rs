//! What only meshes have: vertex colours, depth, culling, mipmaps, layouts and functions.

use rasterbob_core::{
    Angle, AnyColor, Color, Cull, DepthBuffer, DepthMode, Filter, Format, Fragment, Matrix, Mesh,
    Mipmaps, Rect, Transform, Vec2, Vertex, VertexLayout, ViewMut,
};

use super::{BLENDS, DRAWS, any_format};
use crate::dice::Dice;
use crate::{Scene, art};

pub(super) const QUAD: [u16; 6] = [0, 1, 2, 0, 2, 3];

pub(super) fn quad(rect: Rect) -> [Vertex; 4] {
    let (xs, ys) = ([rect.left(), rect.right()], [rect.top(), rect.bottom()]);
    [(0, 0), (1, 0), (1, 1), (0, 1)]
        .map(|(u, v)| Vertex::new([xs[u] as f32, ys[v] as f32, 0.5], [u as f32, v as f32]))
}

/// In pixels. They are all white, all of one colour, or each of its own.
pub(super) fn vertices<const N: usize>(area: Rect, dice: &mut Dice) -> [Vertex; N] {
    let (shared, shading) = (dice.color(), dice.count(0..3) as usize);
    [(); N].map(|()| {
        let (at, uv) = (dice.position(area), [(); 2].map(|()| dice.float(-0.5..1.5)));
        let color = [Color::WHITE, shared, dice.color()][shading];
        Vertex::new([at.x, at.y, dice.float(0.0..1.0)], uv).with_color(color)
    })
}

/// Triangles round the origin that cut through each other, and through the near plane.
pub(super) fn solid(dice: &mut Dice) -> [Vertex; 12] {
    vertices(Rect::new(0, 0, 1, 1), dice)
        .map(|it| Vertex::new([(); 3].map(|()| dice.float(-3.0..3.0)), it.uv).with_color(it.color))
}

pub(super) fn camera(dice: &mut Dice) -> Matrix {
    let view = Matrix::look_at([dice.float(-1.0..1.0), 1.0, 3.0], [0.0; 3], [0.0, 1.0, 0.0]);
    match dice.one_in(6) {
        true => Matrix::orthographic(6.0, 4.0, 0.5, 6.0) * view,
        false => Matrix::perspective(Angle::degrees(70.0), 1.7, 0.8, 6.0) * view,
    }
}

/// Returns the depths.
pub(super) fn draw_with_depth<F: Format>(
    target: &mut ViewMut<'_, F>,
    meshes: &[Mesh<'_, F::Ink>],
) -> Vec<f32> {
    let mut depths = vec![1.0; target.size().area() as usize];
    let mut buffer = DepthBuffer::new(&mut depths, target.visible()).expect("one for each pixel");
    for mesh in meshes {
        target.draw_mesh_with_depth(mesh, &mut buffer);
    }
    depths
}

pub(super) fn scenes() -> Vec<Scene> {
    type Draw = fn(&mut ViewMut<'_, AnyColor>, &mut Dice);
    let draws: [(&str, Draw); 9] = [
        ("vertex_colors", vertex_colors),
        ("blends", blends),
        ("premultiplied", premultiplied),
        ("rectangles_fans", rectangles_and_fans),
        ("small_triangles", small_triangles),
        ("cull_clip_world", culled),
        ("mipmaps", mipmapped),
        ("layout", from_bytes),
        ("functions", functions),
    ];
    let scene = |(name, draw): (&str, Draw)| {
        Scene::new(format!("mesh/{name}"), move |recorder, dice| {
            (0..2 * DRAWS).for_each(|_| recorder.colors(any_format(dice), dice, draw));
        })
    };
    draws.into_iter().map(scene).chain([depth()]).collect()
}

fn vertex_colors(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    target.draw_mesh(&Mesh::unindexed(&vertices::<9>(target.visible(), dice)));
}

fn blends(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let vertices = vertices::<9>(target.visible(), dice);
    target.draw_mesh(&Mesh::unindexed(&vertices).blend(dice.pick(BLENDS)));
}

/// As egui's are. Some colours are brighter than their alpha, and add light.
fn premultiplied(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let vertices = vertices::<9>(target.visible(), dice);
    let mesh = Mesh::unindexed(&vertices).premultiplied();
    let texture = art::sprite(any_format(dice), art::SPRITE).sprite().filter(Filter::Bilinear);
    target.draw_mesh(&if dice.one_in(2) { mesh.texture(texture) } else { mesh });
}

/// In one colour, these are reduced to a fill and to one outline.
fn rectangles_and_fans(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let (area, color) = (target.visible(), dice.color());
    target.draw_mesh(&Mesh::new(&quad(dice.rect(area)).map(|it| it.with_color(color)), &QUAD));

    let (center, radius, color) = (dice.position(area), dice.float(3.0..30.0), dice.color());
    let rim = [0.0, 50.0, 95.0, 160.0, 200.0, 250.0, 310.0].map(|degrees| {
        let at = center + Angle::degrees(degrees).direction() * radius;
        Vertex::new([at.x, at.y, 0.0], [0.0; 2]).with_color(color)
    });
    let fan: Vec<u32> = (1..6).flat_map(|corner| [0, corner, corner + 1]).collect();
    target.draw_mesh(&Mesh::new(&rim, &fan[..]));
}

/// Pixels of many triangles are shaded together, even where they overlap.
fn small_triangles(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let triangle = |_| {
        let at = dice.point(target.visible());
        vertices::<3>(Rect::new(at.x, at.y, 1, 1), dice)
    };
    let vertices: Vec<_> = (0..100).flat_map(triangle).collect();
    let (mesh, texture) = (Mesh::unindexed(&vertices), art::sprite(any_format(dice), art::SPRITE));
    target.draw_mesh(&if dice.one_in(2) { mesh.texture(texture) } else { mesh });
}

fn culled(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let area = target.visible();
    let vertices = vertices::<24>(area, dice);
    let mesh = Mesh::unindexed(&vertices)
        .cull(dice.pick(&[Cull::None, Cull::Clockwise, Cull::Counterclockwise]))
        .clip(dice.rect(area))
        .world(Transform::at(area.center()).rotate(dice.angle()).pivot(area.center()));
    target.draw_mesh(&mesh);
}

/// A floor that runs to the horizon.
fn mipmapped(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let sprite = art::sprite(any_format(dice), art::SPRITE).sprite();
    let sprite = if dice.one_in(2) { sprite.crop(Rect::new(4, 9, 32, 16)) } else { sprite };
    let sprite = if dice.one_in(4) { sprite.keyed(art::KEY) } else { sprite };
    let mipmaps = Mipmaps::new(sprite).expect("a small sprite");
    let repeats = dice.float(0.2..3.0);
    let floor = [(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)]
        .map(|(x, z)| Vertex::new([x, 0.0, z], [x * repeats, z * repeats]));
    let filter = dice.pick(&[Filter::Nearest, Filter::Bilinear]);
    let mesh = Mesh::new(&floor, &QUAD)
        .texture(sprite.filter(filter).extended(dice.address()))
        .mipmaps(&mipmaps)
        .world(Matrix::rotation([0.0, 1.0, 0.0], dice.angle()))
        .camera(camera(dice), target.visible());
    target.draw_mesh(&mesh);
}

/// Vertices of 25 bytes, so that none but the first is aligned.
fn from_bytes(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let mut bytes = Vec::new();
    for Vertex { position, uv, color, .. } in vertices::<6>(target.visible(), dice) {
        bytes.extend([color.r, color.g, color.b, color.a, 0]);
        bytes.extend(position.into_iter().chain(uv).flat_map(f32::to_le_bytes));
    }
    let bare = VertexLayout::new(25, 5);
    let layout = dice.pick(&[bare, bare.color(0), bare.uv(17), bare.z(13).uv(17).color(0)]);
    let mesh = Mesh::from_bytes(&bytes, layout).indices(&[0_u16, 1, 2, 5, 4, 3, 0, 2, 4]);
    let texture = art::sprite(any_format(dice), art::SPRITE);
    target.draw_mesh(&if dice.one_in(2) { mesh.texture(texture) } else { mesh });
}

fn functions(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let (vertices, camera, fog) = (solid(dice), camera(dice), dice.color());
    let bend = |vertex: Vertex| {
        let [x, y, z] = vertex.position;
        Vertex::new([x, y + 0.1 * x * x, z], vertex.uv).with_color(vertex.color).project(&camera)
    };
    let shade = |Fragment { position, uv: [u, v], color, .. }| {
        color.mix(fog, (Vec2::new(u, v).length() * 90.0) as u8 ^ (position.x & 8) as u8)
    };
    let mesh = Mesh::unindexed(&vertices)
        .texture(art::sprite(any_format(dice), art::SPRITE))
        .camera(camera, target.visible());
    target.draw_mesh(&if dice.one_in(2) { mesh.vertex_fn(&bend) } else { mesh.pixel_fn(&shade) });
}

/// The depths that are left count too.
fn depth() -> Scene {
    Scene::new("mesh/depth", |recorder, dice| {
        let modes = [DepthMode::TestAndWrite, DepthMode::Test, DepthMode::Write, DepthMode::Off];
        for mode in modes.repeat(DRAWS / 4) {
            let mut depths = Vec::new();
            recorder.colors(any_format(dice), dice, |target, dice| {
                let [first, second, third] =
                    [(); 3].map(|()| vertices::<6>(target.visible(), dice));
                let keyed = art::sprite(any_format(dice), art::SPRITE).keyed(art::KEY);
                let meshes = [
                    Mesh::unindexed(&first).texture(keyed),
                    Mesh::unindexed(&second).depth(mode),
                    Mesh::unindexed(&third),
                ];
                depths = draw_with_depth(target, &meshes);
            });
            recorder.numbers(&depths.into_iter().map(f32::to_bits).collect::<Vec<_>>());
        }
    })
}
