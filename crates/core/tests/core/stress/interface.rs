//! Meshes like an interface's, which reduce to fills and blits or narrowly fail to, in a host's layout.

use rasterbob_core::*;

use super::shading::{Scene, hold_to_model};
use crate::support::{Art, Dice, Fenced, Image, edges};

/// The ways of cutting corners 0 to 3, in reading order, into two triangles. The last two overlap.
const CUTS: [[u16; 6]; 6] = [
    [0, 1, 2, 2, 1, 3],
    [0, 1, 2, 2, 1, 3],
    [0, 1, 3, 0, 3, 2],
    [3, 0, 1, 3, 0, 2],
    [0, 1, 2, 0, 1, 3],
    [0, 1, 2, 2, 1, 0],
];

/// A panel, a glyph or a sliver. `texels` is the size of the texture.
fn quad(dice: &mut Dice, frame: Rect, texels: [u32; 2], colors: &[Color]) -> [Vertex; 4] {
    let (is_glyph, grain) = (dice.bool(), dice.pick(&[1, 1, 1, 2, 256]));
    let [across, down] = [0, 1].map(|axis| {
        let ([start, end], side) = (edges(frame)[axis], texels[axis].max(1) as f32);
        let first = dice.i64((start - 3) * grain..(end + 1) * grain) as f32 / grain as f32;
        let most = if is_glyph || dice.bool() { side.min(12.0) } else { 40.0 };
        let len = dice.u32(1..=most as u32) as f32;
        let texel = dice.i32(0..=(side - len).max(0.0) as i32) as f32
            + dice.pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.02, 1.0]);
        let uv = if is_glyph { [texel, texel + len] } else { [0.5; 2] };
        [(first, uv[0] / side), (first + len, uv[1] / side)]
    });
    let color = dice.pick(colors);
    let mut corners = [0, 1, 2, 3].map(|corner| {
        let [(x, u), (y, v)] = [across[corner % 2], down[corner / 2]];
        Vertex::new([x, y, 0.0], [u, v]).with_color(color)
    });
    let odd = &mut corners[dice.usize(..4)];
    match dice.u32(..12) {
        0 | 1 => odd.color = dice.pick(colors),
        2 | 3 => odd.position[dice.usize(..2)] += dice.pick(&[-2.75, -0.25, 0.5, 9.0]),
        4 => odd.uv[dice.usize(..2)] += 0.3,
        _ => {}
    }
    corners
}

/// A rounded shape of one colour, whose rim may have dents, and its triangles round the first corner.
fn fan(dice: &mut Dice, frame: Rect, texels: [u32; 2], color: Color) -> (Vec<Vertex>, Vec<u16>) {
    let center = edges(frame).map(|[start, end]| dice.i64(start - 3..end + 3) as f32);
    let (count, radius, dent) = (dice.u32(4..60), dice.between(4.0, 40.0), dice.pick(&[1.0, 0.5]));
    let (start, step) =
        (dice.between(0.0, 360.0), dice.pick(&[-360.0, 360.0, 500.0]) / count as f32);
    let vertices = (0..count).map(|corner| {
        let way = Angle::degrees(start + step * corner as f32).direction();
        let Vec2 { x, y } = way * radius * if dice.one_in(5) { dent } else { 1.0 };
        let [x, y] = [center[0] + x, center[1] + y].map(|at| (at * 16.0).round() / 16.0);
        Vertex::new([x, y, 0.0], texels.map(|side| 0.5 / side.max(1) as f32)).with_color(color)
    });
    (vertices.collect(), (2..count as u16).flat_map(|last| [0, last - 1, last]).collect())
}

/// Vertices as egui has them, or packed with their parts in another order at odd addresses.
fn laid_out(dice: &mut Dice, vertices: impl Iterator<Item = Vertex>) -> (Fenced, VertexLayout) {
    let [stride, position, uv, color] = dice.pick(&[[20, 0, 8, 16], [23, 13, 5, 1]]);
    let mut bytes = Vec::new();
    for vertex in vertices {
        let mut own = vec![0xff; stride];
        own[position..][..8].copy_from_slice(bytemuck::cast_slice(&vertex.position[..2]));
        own[uv..][..8].copy_from_slice(bytemuck::cast_slice(&vertex.uv));
        own[color..][..4].copy_from_slice(&<[u8; 4]>::from(vertex.color));
        bytes.extend(own);
    }
    (Fenced::before_guard(&bytes), VertexLayout::new(stride, position).uv(uv).color(color))
}

pub(super) fn interface(dice: &mut Dice) {
    let format = dice.color_format();
    let (target, mut art) = (Image::near_origin(dice, format), Art::new(dice, format));
    art.whiten_corner();
    if !dice.one_in(4) {
        (art.look.flip, art.look.is_dithered) = (Flip::None, false);
    }
    let (frame, texels) =
        (target.unclipped().visible(), [art.bounds().width(), art.bounds().height()]);
    let [a, b] = [(); 2].map(|()| Color::from(dice.color()));
    let colors = [Color::WHITE, a, a.with_alpha(255), b, b.with_alpha(0)];
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    if dice.one_in(4) {
        let color = dice.pick(&colors);
        (vertices, indices) = fan(dice, frame, texels, color);
    }
    // Long runs just above or below the view are passed over whole, unless one reaches into it.
    let (hidden, side) = (dice.pick(&[0, 0, 0, 40]), dice.pick(&[-1, 1]));
    for number in 0..hidden + dice.u32(1..14) {
        let frame = match side {
            _ if number >= hidden || dice.one_in(60) => frame,
            1 => Rect::new(frame.left(), frame.bottom() + 3, frame.width(), 9),
            _ => Rect::new(frame.left(), frame.top() - 49, frame.width(), 9),
        };
        let (first, count) = (vertices.len() as u16, if dice.one_in(6) { 3 } else { 6 });
        indices.extend(dice.pick(&CUTS)[..count].iter().map(|corner| first + corner));
        vertices.extend(quad(dice, frame, texels, &colors));
    }

    let is_indexed = dice.bool();
    let (bytes, layout) = match is_indexed {
        true => laid_out(dice, vertices.iter().copied()),
        false => laid_out(dice, indices.iter().map(|&index| vertices[usize::from(index)])),
    };
    let mesh = Mesh::from_bytes(&bytes, layout);
    let scene =
        Scene { target, art, camera: None, vertices: &vertices, indices: &indices, oddness: 12 };
    hold_to_model(dice, scene, if is_indexed { mesh.indices(&indices) } else { mesh });
}
