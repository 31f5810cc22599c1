//! egui's primitives as rasterbob's meshes, which borrow their vertices.

use std::mem::offset_of;

use egui::epaint::{self, Primitive};
use egui::{ClippedPrimitive, TextureWrapMode};
use rasterbob_core::{Address, Canvas, Color, Matrix, Mesh, Rect, VertexLayout};

use crate::filter;
use crate::textures::Textures;

const LAYOUT: VertexLayout =
    VertexLayout::new(size_of::<epaint::Vertex>(), offset_of!(epaint::Vertex, pos))
        .uv(offset_of!(epaint::Vertex, uv))
        .color(offset_of!(epaint::Vertex, color));

/// Draws the primitives in order.
pub(crate) fn draw<'a>(
    canvas: &mut impl Canvas<'a>,
    primitives: &'a [ClippedPrimitive],
    textures: &'a Textures,
    pixels_per_point: f32,
) {
    let scale = Matrix::scaling([pixels_per_point, pixels_per_point, 1.0]);
    for ClippedPrimitive { clip_rect, primitive } in primitives {
        let clip = to_pixels(*clip_rect, pixels_per_point);
        match primitive {
            Primitive::Mesh(mesh) => {
                let Some(texture) = textures.get(mesh.texture_id) else { continue };
                let sprite = texture.pixels.sprite().extended(address(texture.options.wrap_mode));
                let whole = Mesh::from_bytes(bytemuck::cast_slice(&mesh.vertices), LAYOUT)
                    .premultiplied()
                    .world(scale)
                    .clip(clip);
                for (indices, filter) in filter::runs(mesh, texture, pixels_per_point) {
                    canvas.draw_mesh(&whole.indices(indices).texture(sprite.filter(filter)));
                }
            }
            Primitive::Clear(rect) => {
                let hole = clip.intersect(to_pixels(*rect, pixels_per_point));
                canvas.clip_mut(hole).clear(Color::TRANSPARENT);
            }
            // These hold code for a GPU.
            Primitive::Callback(_) => {}
        }
    }
}

/// Each edge goes to the nearest pixel, as in egui's own back ends.
fn to_pixels(rect: egui::Rect, pixels_per_point: f32) -> Rect {
    let edge = |points: f32| (points * pixels_per_point).round() as i32;
    Rect::from_edges(edge(rect.left()), edge(rect.top()), edge(rect.right()), edge(rect.bottom()))
}

fn address(wrap_mode: TextureWrapMode) -> Address {
    match wrap_mode {
        TextureWrapMode::ClampToEdge => Address::Clamp,
        TextureWrapMode::Repeat => Address::Wrap,
        TextureWrapMode::MirroredRepeat => Address::Mirror,
    }
}
