//! Triangles: their exact coverage, and the same bytes under any clip, band and level.

use rasterbob_core::*;

use super::{minus, sides, wide, within};
use crate::model::{self, Look, Texel};
use crate::support::{Art, Dice, Fenced, Image, Kind, edges, places};

pub(super) const CULLS: [Cull; 4] =
    [Cull::None, Cull::None, Cull::Clockwise, Cull::Counterclockwise];

pub(super) const DEPTH_MODES: [DepthMode; 4] =
    [DepthMode::TestAndWrite, DepthMode::Test, DepthMode::Write, DepthMode::Off];

/// What the depth buffer holds at first.
pub(super) fn first_depth([x, y]: [i64; 2]) -> f32 {
    [1.0, 1.0, 0.5, 0.25, 1.0][(x / 3 + y).rem_euclid(5) as usize]
}

pub(super) fn draw(view: &mut ViewMut<'_, AnyColor>, mesh: Mesh<'_>, depth: Option<DepthMode>) {
    let Some(mode) = depth else { return view.draw_mesh(&mesh) };
    let depths: Vec<f32> = places(view.visible()).map(first_depth).collect();
    let mut memory = Fenced::before_guard(bytemuck::cast_slice(&depths));
    let mut buffer =
        DepthBuffer::new(bytemuck::cast_slice_mut(&mut memory), view.visible()).unwrap();
    view.draw_mesh_with_depth(&mesh.depth(mode), &mut buffer);
}

/// Triangles of one colour and depth each, whose corners need no snapping.
pub(super) fn flat_triangles(dice: &mut Dice) {
    let format = dice.color_format();
    let target = Image::near_origin(dice, format);
    let (blend, cull, depth) =
        (dice.blend(), dice.pick(&CULLS), dice.bool().then(|| dice.pick(&DEPTH_MODES)));
    let (grain, count) =
        (dice.pick(&[1, 128, 256]), if dice.one_in(30) { 80 } else { dice.u32(..4) });
    let triangles: Vec<_> = (0..count)
        .map(|_| {
            let reach = if dice.one_in(10) { 20_000 } else { 3 };
            let corners = [(); 3].map(|()| {
                edges(target.unclipped().visible()).map(|[start, end]| {
                    dice.i64((start - reach) * 256..(end + reach) * 256) / grain * grain
                })
            });
            (corners, dice.u8(..=4) as f32 / 4.0, dice.color())
        })
        .collect();
    let vertices: Vec<_> = triangles
        .iter()
        .flat_map(|&(corners, z, color)| {
            corners.map(|[x, y]| {
                Vertex::new([x as f32 / 256.0, y as f32 / 256.0, z], [0.0; 2])
                    .with_color(color.into())
            })
        })
        .collect();
    let indices: Vec<u16> = (0..vertices.len() as u16).collect();
    let mesh = Mesh::new(&vertices, &indices).blend(blend).cull(cull);

    let look = Look { blend, ..Look::default() };
    let tests = matches!(depth, Some(DepthMode::TestAndWrite | DepthMode::Test));
    target.assert_draws(
        &(&triangles, blend, cull, depth),
        &|view| draw(view, mesh, depth),
        &|at, mut pixel| {
            let mut nearest = first_depth(at);
            for &(corners @ [a, b, c], z, color) in &triangles {
                let (to_b, to_c) = (minus(b, a), minus(c, a));
                let is_clockwise = to_b[0] * to_c[1] > to_b[1] * to_c[0];
                let is_culled =
                    cull == if is_clockwise { Cull::Clockwise } else { Cull::Counterclockwise };
                if !is_culled && model::in_polygon(&corners, 256, at) && (!tests || z <= nearest) {
                    pixel = look.put(Texel::Straight(color), format, at, pixel);
                    nearest = if depth == Some(DepthMode::TestAndWrite) && color[3] > 0 {
                        z
                    } else {
                        nearest
                    };
                }
            }
            pixel
        },
    );
}

/// A sprite on a quad of its own size looks as it does in a blit.
pub(super) fn textured_quad<F: Kind>(dice: &mut Dice) {
    let format = F::format(dice);
    let (target, mut art) = (Image::near_origin(dice, format), Art::new(dice, format));
    let bounds = art.bounds();
    if bounds.width().max(bounds.height()) > 400 {
        // On a larger sprite, `f32` may miss a texel's centre by a 256th.
        art.look.filter = Filter::Nearest;
    }
    let corner = dice.offset_onto(bounds.size().into(), target.visible());
    let vertices = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|uv| {
        let [x, y] =
            [0, 1].map(|axis| (wide(corner)[axis] + uv[axis] * sides(bounds)[axis]) as f32);
        Vertex::new([x, y, 0.0], uv.map(|end| end as f32))
    });
    let mesh = Mesh::new(&vertices, &[0_u32, 1, 2, 0, 2, 3]).texture(F::sprite(&art));
    let mirrors = model::mirrors(art.look.flip);
    target.assert_draws::<F>(&(&art, corner), &|view| view.draw_mesh(&mesh), &|at, below| {
        within(bounds.size().into(), minus(at, wide(corner))).map_or(below, |inner| {
            let center = inner.map(|place| place * 256 + 128);
            art.look.sampled(false).put(
                art.look.sample(center, |at| art.texel(bounds, mirrors, at)),
                format,
                at,
                below,
            )
        })
    });
}

/// A value in a range or, rarely, one that no sane mesh holds.
fn number(dice: &mut Dice, least: f32, most: f32) -> f32 {
    match dice.one_in(150) {
        true => dice.pick(&[f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, 1e9, -3e6, 1e-40, 0.0]),
        false => dice.between(least, most),
    }
}

/// Any mesh at all, held equal to the same part of itself drawn whole.
pub(super) fn any_mesh(dice: &mut Dice) {
    let format = dice.color_format();
    let (target, art) = (Image::near_origin(dice, format), Art::new(dice, format));
    let (frame, has_camera) = (target.unclipped().visible(), dice.bool());
    let [across, down] = match has_camera {
        true => [[-2.0, 2.0]; 2],
        false => edges(frame.inset(-4)).map(|ends| ends.map(|end| end as f32)),
    };
    let (shared_color, spread) = (dice.bool().then(|| dice.color()), dice.pick(&[1.0, 3.0, 40.0]));
    let vertices: Vec<_> = (0..dice.u32(3..7))
        .map(|_| {
            let depths = if has_camera { [-3.0, 1.0] } else { [-0.1, 1.1] };
            let position = [across, down, depths].map(|[least, most]| number(dice, least, most));
            let vertex = Vertex::new(position, [(); 2].map(|()| number(dice, -spread, spread)));
            vertex.with_color(shared_color.unwrap_or_else(|| dice.color()).into())
        })
        .collect();
    let limit = vertices.len() as u32 + u32::from(dice.one_in(8));
    let indices: Vec<_> = (0..dice.u32(3..14)).map(|_| dice.u32(..limit)).collect();

    let camera = Matrix::perspective(Angle::degrees(90.0), 1.0, number(dice, 0.01, 0.5), 9.0);
    let sprite = art.extended::<AnyColor>();
    let mipmaps = dice.one_in(4).then(|| Mipmaps::new(sprite).unwrap());
    let bend = |vertex: Vertex| {
        let mut bent = vertex.project(if has_camera { &camera } else { &Matrix::IDENTITY });
        bent.position[0] += vertex.uv[1] / spread;
        bent
    };
    let shade = |Fragment { position, uv: [u, v], color, .. }| {
        let noise = u.to_bits() ^ v.to_bits() ^ (position.x + 3 * position.y) as u32;
        // A NaN's bits differ from one CPU to another.
        Color { r: if (u + v).is_nan() { 0 } else { noise as u8 }, ..color }
    };
    let mut mesh = Mesh::new(&vertices, &indices).cull(dice.pick(&CULLS));
    let choices @ [is_textured, is_blended, is_bent, is_shaded] =
        [!dice.one_in(4), dice.one_in(3), dice.one_in(4), dice.one_in(4)];
    mesh = if has_camera { mesh.camera(camera, frame) } else { mesh };
    mesh = if is_textured { mesh.texture(sprite) } else { mesh };
    mesh = mipmaps.as_ref().map_or(mesh, |mipmaps| mesh.mipmaps(mipmaps));
    mesh = if is_blended { mesh.blend(dice.blend()) } else { mesh };
    mesh = if is_bent { mesh.vertex_fn(&bend) } else { mesh };
    mesh = if is_shaded { mesh.pixel_fn(&shade) } else { mesh };
    let depth = dice.bool().then(|| dice.pick(&DEPTH_MODES));

    let whole = target.unclipped().drawn(&|view| draw(view, mesh, depth));
    let arguments = (&art, &vertices, &indices, has_camera, mipmaps.is_some(), choices, depth);
    target.assert_draws(&arguments, &|view| draw(view, mesh, depth), &|at, _| whole.get(at));
}
