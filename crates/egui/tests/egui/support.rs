//! Small frames, and their pictures as text.

use rasterbob_core::{Color, Surface, Xrgb8888};
use rasterbob_egui::Painter;
use rasterbob_egui::egui::epaint::{ImageDelta, Primitive};
use rasterbob_egui::egui::{
    ClippedPrimitive, Color32, ColorImage, Mesh, Rect, TextureId, TextureOptions, TexturesDelta,
    pos2,
};

pub(crate) const WHITE: TextureId = TextureId::Managed(0);
pub(crate) const PICTURE: TextureId = TextureId::Managed(1);

const INKS: [(char, Color32); 5] = [
    ('.', Color32::BLACK),
    ('W', Color32::WHITE),
    ('R', Color32::RED),
    ('G', Color32::GREEN),
    ('B', Color32::BLUE),
];

pub(crate) fn rect([left, top, right, bottom]: [f32; 4]) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

/// A picture from rows of letters, with spaces between the rows.
pub(crate) fn image(rows: &str) -> ColorImage {
    let pixels: Vec<_> =
        rows.chars().filter_map(|c| INKS.iter().find(|ink| ink.0 == c)).map(|ink| ink.1).collect();
    let height = rows.split(' ').count();
    ColorImage::new([pixels.len() / height, height], pixels)
}

/// The reverse of `image`, with `?` for any other colour.
pub(crate) fn spell(screen: &Surface<Xrgb8888>) -> String {
    let letter = |Color { r, g, b, .. }| {
        INKS.iter().find(|ink| ink.1 == Color32::from_rgb(r, g, b)).map_or('?', |ink| ink.0)
    };
    let row = |y| screen.visible().columns().map(|x| letter(screen.get((x, y)).unwrap())).collect();
    screen.visible().rows().map(row).collect::<Vec<String>>().join(" ")
}

pub(crate) fn update(painter: &mut Painter, id: TextureId, change: ImageDelta) {
    let mut delta = TexturesDelta::default();
    delta.push(id, change);
    painter.update_textures(&mut delta);
}

/// A painter whose texture `WHITE` is that.
pub(crate) fn painter() -> Painter {
    let mut painter = Painter::new();
    update(&mut painter, WHITE, ImageDelta::full(image("W"), TextureOptions::LINEAR));
    painter
}

pub(crate) fn unclipped(mesh: Mesh) -> ClippedPrimitive {
    ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) }
}

pub(crate) fn flat(edges: [f32; 4], color: Color32) -> Mesh {
    let mut mesh = Mesh::with_texture(WHITE);
    mesh.add_colored_rect(rect(edges), color);
    mesh
}

/// A rectangle that shows the whole of a texture.
pub(crate) fn textured(edges: [f32; 4], id: TextureId) -> Mesh {
    let mut mesh = Mesh::with_texture(id);
    mesh.add_rect_with_uv(rect(edges), rect([0.0, 0.0, 1.0, 1.0]), Color32::WHITE);
    mesh
}

/// What painting on black gives.
pub(crate) fn painted(
    painter: &mut Painter,
    size: (u32, u32),
    frame: &[ClippedPrimitive],
    scale: f32,
) -> String {
    let mut screen = Surface::new(size).unwrap();
    painter.paint(&mut screen, frame, scale);
    spell(&screen)
}
