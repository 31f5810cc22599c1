//! Meshes with perspective, textures, mipmaps, colours and depth, held to the model.
//!
//! Coverage is exact. The model bounds the error of each value that the library interpolates in
//! `f32`, and a pixel must be exactly what some values within those bounds give. It is excused if
//! that leaves too many choices, if two depths are within their errors, or if a corner's snapping
//! is a tie.

use rasterbob_core::*;

use super::meshes::{CULLS, DEPTH_MODES, draw, first_depth};
use super::{sides, within};
use crate::model::{self, Corner, Estimate, Interpolated, Look, Rgba, Texel, Texture, Triangle};
use crate::support::{Art, Dice, Image, edges, places};

/// A pixel that may have more values than this is excused.
const MOST_CHOICES: usize = 32;

/// Columns of a matrix.
type Camera = [[f32; 4]; 4];

/// With so few bits in the camera and the positions, projecting them rounds nothing.
fn coarse(dice: &mut Dice, [least, most]: [f32; 2], grain: f32) -> f32 {
    (dice.between(least, most) * grain).round() / grain
}

fn camera(dice: &mut Dice) -> Camera {
    let [zoom, near] = [[0.5, 2.0], [0.06, 0.7]].map(|range| coarse(dice, range, 16.0));
    let [roll, x, y] = [(); 3].map(|()| coarse(dice, [-0.5, 0.5], 16.0));
    [
        [zoom, roll, 0.0, 0.0],
        [-roll, zoom, 0.0, 0.0],
        [0.0, 0.0, -1.125, -1.0],
        [x, y, -1.125 * near, 0.0],
    ]
}

fn vertices(dice: &mut Dice, frame: Rect, has_camera: bool) -> Vec<Vertex> {
    let [across, down] = edges(frame.inset(-4)).map(|ends| ends.map(|end| end as f32));
    let (ranges, grain) = match has_camera {
        true => ([[-3.0, 3.0], [-3.0, 3.0], [-4.0, dice.pick(&[-0.7, 1.0])]], 4096.0),
        // Thirds of 256ths need snapping, but are never ties.
        false => ([across, down, [dice.pick(&[0.0, -0.2]), 1.1]], dice.pick(&[2.0, 768.0])),
    };
    let (any, spread) = (dice.color(), dice.pick(&[0.1, 0.6, 2.0, 6.0]));
    let shared_color = dice.pick(&[Some([255; 4]), Some(any), None, None]);
    let count = dice.u32(3..7);
    let vertex = |_| {
        let position = ranges.map(|range| coarse(dice, range, grain));
        Vertex::new(position, [(); 2].map(|()| dice.between(0.5 - spread, 0.5 + spread)))
            .with_color(shared_color.unwrap_or_else(|| dice.color()).into())
    };
    (0..count).map(vertex).collect()
}

fn project(vertex: Vertex, camera: Option<Camera>, viewport: Rect, tint: Rgba) -> Corner {
    let [x, y, z] = vertex.position.map(f64::from);
    let position = camera.map_or([x, y, z, 1.0], |camera| {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| {
            camera.iter().zip([x, y, z, 1.0]).map(|(column, by)| f64::from(column[row]) * by).sum()
        });
        let [[left, right], [top, bottom]] = edges(viewport).map(|ends| ends.map(|end| end as f64));
        let place = |at: f64, from: f64, to: f64| (from * (w - at) + to * (w + at)) / 2.0;
        [place(x, left, right), place(y, bottom, top), z, w]
    });
    let [r, g, b, a] = model::multiply(vertex.color.into(), tint).map(f64::from);
    Corner { position, values: [vertex.uv[0].into(), vertex.uv[1].into(), r, g, b, a] }
}

/// An arbitrary pixel function.
fn recolor([r, g, b, a]: Rgba, [x, y]: [i64; 2]) -> Rgba {
    [g, b ^ (x + 3 * y) as u8, r, a]
}

/// A texel on a clear pixel that is not the target's, and so lies under no mask.
fn alone(look: &Look, texel: Texel, format: PixelFormat, at: [i64; 2]) -> u32 {
    model::under_masks(Vec::new(), || look.put(texel, format, at, 0))
}

/// What is the same at all of a triangle's corners.
#[derive(Clone, Copy)]
struct Uniform {
    color: bool,
    texel: bool,
}

/// How the model colours a covered pixel.
struct Shading {
    /// Without a tint, which is in the corners' colours.
    look: Look,
    /// None, the texture alone, or its mipmaps.
    levels: Vec<Texture>,
    has_mipmaps: bool,
    is_premultiplied: bool,
    has_pixel_fn: bool,
    format: PixelFormat,
}

impl Shading {
    /// Every value that a pixel may get, if it held one of `below`, and whether it is clear, if that is sure.
    fn choices(
        &self,
        (here, uniform): (&Interpolated, Uniform),
        at: [i64; 2],
        below: &[u32],
    ) -> Option<(Vec<u32>, Option<bool>)> {
        let texels: Vec<_> = match &self.levels[..] {
            [] => vec![None],
            levels => match self.has_mipmaps {
                true => model::trilinear_samples(levels, &self.look, here.uv, here.steps)?,
                false => levels[0].samples(&self.look, here.uv)?,
            }
            .into_iter()
            .map(Some)
            .collect(),
        };
        let mut colors = vec![[0; 4]];
        for (channel, estimate) in here.color.into_iter().enumerate() {
            let nearest = model::few_floors(Estimate { value: estimate.value + 0.5, ..estimate })?;
            let with = |mut color: Rgba, value: i64| {
                color[channel] = value.clamp(0, 255) as u8;
                color
            };
            colors =
                nearest.iter().flat_map(|&to| colors.iter().map(move |&it| with(it, to))).collect();
        }
        let (mut choices, mut clear) = (Vec::new(), Vec::new());
        for &texel in &texels {
            for &color in &colors {
                let (look, texel) = self.shade(texel, (color, uniform), at);
                choices.extend(below.iter().map(|&below| look.put(texel, self.format, at, below)));
                let stored = Look { blend: Blend::Replace, flash: None, ..look };
                clear.push(alone(&stored, texel, PixelFormat::PremulRgba8888, at) == 0);
            }
        }
        choices.sort_unstable();
        choices.dedup();
        clear.dedup();
        (choices.len() <= MOST_CHOICES)
            .then_some((choices, Some(clear[0]).filter(|_| clear.len() == 1)))
    }

    fn shade(
        &self,
        texel: Option<Texel>,
        (color, uniform): (Rgba, Uniform),
        at: [i64; 2],
    ) -> (Look, Texel) {
        let has_one_color = uniform.color;
        let is_straight = !self.is_premultiplied || color[3] == 255;
        let own = if is_straight { Texel::Straight(color) } else { Texel::Premultiplied(color) };
        let lit = |texel: Texel| {
            Texel::Premultiplied(model::multiply(texel.premultiplied(), own.premultiplied()))
        };
        let (mut texel, mut tint) = match texel {
            None => (own, None),
            Some(texel) if has_one_color && is_straight => (texel, Some(color)),
            Some(texel) => (lit(texel), None),
        };
        if self.has_pixel_fn {
            let stored = Look { tint: tint.take(), blend: Blend::Replace, ..Look::default() };
            let seen = alone(&stored, texel, PixelFormat::Rgba8888, at).to_le_bytes();
            texel = Texel::Straight(recolor(seen, at));
        }
        let is_filtered = self.look.filter != Filter::Nearest && !uniform.texel;
        let is_dithered =
            self.look.is_dithered || is_filtered || !uniform.color || self.has_pixel_fn;
        (Look { tint, palette: None, is_dithered, ..self.look }, texel)
    }
}

pub(super) fn shaded_mesh(dice: &mut Dice) {
    let format = dice.color_format();
    let (target, art) = (Image::near_origin(dice, format), Art::new(dice, format));
    let camera = (!dice.one_in(3)).then(|| camera(dice));
    let vertices = vertices(dice, target.unclipped().visible(), camera.is_some());
    let indices: Vec<u16> = (2..vertices.len() as u16).flat_map(|n| [n - 2, n - 1, n]).collect();
    let scene = Scene { target, art, camera, vertices: &vertices, indices: &indices, oddness: 3 };
    hold_to_model(dice, scene, Mesh::new(&vertices, &indices));
}

pub(super) struct Scene<'a> {
    pub(super) target: Image,
    pub(super) art: Art,
    pub(super) camera: Option<Camera>,
    pub(super) vertices: &'a [Vertex],
    pub(super) indices: &'a [u16],
    /// How rare the options are that rule out shortcuts.
    pub(super) oddness: u32,
}

/// Gives a mesh of the scene's triangles a random look, and draws it.
pub(super) fn hold_to_model(dice: &mut Dice, scene: Scene<'_>, mesh: Mesh<'_>) {
    let Scene { target, mut art, camera, vertices, indices, oddness } = scene;
    let (format, frame, bounds) = (target.format(), target.unclipped().visible(), art.bounds());
    let viewport = frame.inset(dice.pick(&[0, 0, 0, 1, -3]));
    let clip = dice.one_in(4).then(|| dice.rect_near(frame));
    let (cull, depth) = (dice.pick(&CULLS), dice.one_in(oddness).then(|| dice.pick(&DEPTH_MODES)));
    let is_premultiplied = dice.one_in(3);
    art.look.flash = art.look.flash.filter(|_| !is_premultiplied);
    let is_textured = !bounds.is_empty() && !dice.one_in(5);
    let (has_mipmaps, has_pixel_fn) =
        (is_textured && dice.one_in(oddness), dice.one_in(2 * oddness));
    let blend = dice.one_in(3).then(|| dice.blend());

    let sprite = art.extended::<AnyColor>();
    let mipmaps = has_mipmaps.then(|| Mipmaps::new(sprite).unwrap());
    let shade = |pixel: Fragment| recolor(pixel.color.into(), super::wide(pixel.position)).into();
    let mut mesh = clip.map_or(mesh, |clip| mesh.clip(clip)).cull(cull);
    mesh = if is_premultiplied { mesh.premultiplied() } else { mesh };
    mesh = camera.map_or(mesh, |camera| mesh.camera(camera, viewport));
    mesh = if is_textured { mesh.texture(sprite) } else { mesh };
    mesh = mipmaps.as_ref().map_or(mesh, |mipmaps| mesh.mipmaps(mipmaps));
    mesh = blend.map_or(mesh, |blend| mesh.blend(blend));
    mesh = if has_pixel_fn { mesh.pixel_fn(&shade) } else { mesh };

    let mut look = if is_textured { Look { palette: None, ..art.look } } else { Look::default() };
    look.blend = blend.unwrap_or(look.blend);
    look.filter = if has_mipmaps { Filter::Bilinear } else { look.filter };
    let tint = look.tint.take().unwrap_or([255; 4]);
    let tint = if is_premultiplied { model::premultiply(tint) } else { tint };
    let texture = || Texture {
        size: sides(bounds),
        texels: places(bounds.size().into()).map(|at| art.texel(bounds, [false; 2], at)).collect(),
    };
    let levels = match (is_textured, has_mipmaps) {
        (false, _) => Vec::new(),
        (true, false) => vec![texture()],
        (true, true) => texture().mipmaps(),
    };
    let shading = Shading { look, levels, has_mipmaps, is_premultiplied, has_pixel_fn, format };
    let pieces = |three: &[u16; 3]| {
        let corners =
            three.map(|index| project(vertices[usize::from(index)], camera, viewport, tint));
        let color = corners.iter().all(|it| it.values[2..] == corners[0].values[2..]);
        let texel = corners.iter().all(|it| it.values[..2] == corners[0].values[..2]);
        Triangle::cut(corners).into_iter().map(move |piece| (piece, Uniform { color, texel }))
    };
    let triangles: Vec<_> = indices.as_chunks().0.iter().flat_map(pieces).collect();

    let options = (cull, depth, blend, is_textured, has_mipmaps, has_pixel_fn, is_premultiplied);
    let limits: Vec<_> = camera.map(|_| viewport).into_iter().chain(clip).collect();
    target.assert_draws_one_of(
        &(&art, vertices, indices, camera, &limits, options),
        &|view| draw(view, mesh, depth),
        &|at, below| match limits.iter().any(|&limit| within(limit, at).is_none()) {
            true => Some(vec![below]),
            false => layered(&triangles, &shading, (cull, depth), at, below),
        },
    );
}

/// What a pixel may be once the triangles have been drawn in order.
fn layered(
    triangles: &[(Triangle, Uniform)],
    shading: &Shading,
    (cull, depth): (Cull, Option<DepthMode>),
    at: [i64; 2],
    below: u32,
) -> Option<Vec<u32>> {
    let (mut choices, mut nearest) = (vec![below], Estimate::exact(first_depth(at).into()));
    for (triangle, uniform) in triangles {
        if triangle.is_doubtful {
            return None;
        }
        let facing = if triangle.is_clockwise() { Cull::Clockwise } else { Cull::Counterclockwise };
        let Some(here) = triangle.at(at).filter(|_| facing != cull) else { continue };
        if matches!(depth, Some(DepthMode::TestAndWrite | DepthMode::Test)) {
            if (here.depth.value - nearest.value).abs() <= here.depth.error + nearest.error {
                return None;
            }
            if here.depth.value > nearest.value {
                continue;
            }
        }
        let is_clear;
        (choices, is_clear) = shading.choices((&here, *uniform), at, &choices)?;
        if depth == Some(DepthMode::TestAndWrite) && !is_clear? {
            nearest = here.depth;
        }
    }
    Some(choices)
}
