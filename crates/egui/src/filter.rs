//! Choosing between a texture's two filters, as a GPU does.

use std::iter;

use egui::{Mesh, TextureFilter, Vec2};
use rasterbob_core::Filter;

use crate::textures::Texture;

/// Cuts a mesh's indices into runs of triangles that take the same filter.
pub(crate) fn runs<'a>(
    mesh: &'a Mesh,
    texture: &Texture,
    pixels_per_point: f32,
) -> impl Iterator<Item = (&'a [u32], Filter)> + use<'a> {
    let [enlarging, shrinking] =
        [texture.options.magnification, texture.options.minification].map(|filter| match filter {
            TextureFilter::Nearest => Filter::Nearest,
            TextureFilter::Linear => Filter::Bilinear,
        });
    let texels = Vec2::new(texture.pixels.width() as f32, texture.pixels.height() as f32);
    let filter_of =
        move |&triangle: &[u32; 3]| match shrinks(mesh, triangle, texels / pixels_per_point) {
            Some(true) => shrinking,
            Some(false) | None => enlarging,
        };
    let mut rest = mesh.indices.as_chunks().0;
    iter::from_fn(move || {
        let filter = filter_of(rest.first()?);
        let other = (enlarging != shrinking)
            .then(|| rest.iter().position(|triangle| filter_of(triangle) != filter))
            .flatten();
        let run = rest.split_off(..other.unwrap_or(rest.len()))?;
        Some((run.as_flattened(), filter))
    })
}

/// Whether a step of one pixel, across or down, passes more than one texel. `size` is the
/// texture's in points, at one texel to a pixel. `None` if an index is out of range.
fn shrinks(mesh: &Mesh, triangle: [u32; 3], size: Vec2) -> Option<bool> {
    let [a, b, c] = triangle.map(|index| mesh.vertices.get(index as usize));
    let (a, b, c) = (a?, b?, c?);
    let [to_b, to_c] = [b, c].map(|corner| corner.pos - a.pos);
    let [uv_to_b, uv_to_c] = [b, c].map(|corner| (corner.uv - a.uv) * size);
    // Both steps are multiplied by this, to spare a division.
    let determinant = to_b.x * to_c.y - to_c.x * to_b.y;
    let across = uv_to_b * to_c.y - uv_to_c * to_b.y;
    let down = uv_to_c * to_b.x - uv_to_b * to_c.x;
    Some(across.length_sq().max(down.length_sq()) > determinant * determinant)
}
