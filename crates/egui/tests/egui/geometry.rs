//! Where triangles land, and in what colour.

use rasterbob_core::{Color, Paint, PixelFormat, PremulRgba8888, Sprite, Surface};
use rasterbob_egui::egui::epaint::{ImageDelta, Primitive};
use rasterbob_egui::egui::{ClippedPrimitive, Color32, ColorImage, TextureOptions};

use crate::support::{PICTURE, flat, painted, painter, rect, textured, unclipped, update};

#[test]
fn points_are_scaled_to_pixels() {
    let frame = [unclipped(flat([2.0, 0.0, 4.0, 2.0], Color32::RED))];
    assert_eq!(painted(&mut painter(), (8, 1), &frame, 1.0), "..RR....");
    assert_eq!(painted(&mut painter(), (8, 1), &frame, 1.5), "...RRR..");
    assert_eq!(painted(&mut painter(), (8, 1), &frame, f32::NAN), "........");
}

#[test]
fn each_edge_of_a_clip_goes_to_the_nearest_pixel() {
    let clipped = |edges, scale| {
        let sheet = unclipped(flat([-9.0, -9.0, 9.0, 9.0], Color32::GREEN));
        painted(
            &mut painter(),
            (6, 3),
            &[ClippedPrimitive { clip_rect: rect(edges), ..sheet }],
            scale,
        )
    };
    assert_eq!(clipped([1.4, 0.5, 3.5, 2.4], 1.0), "...... .GGG.. ......");
    assert_eq!(clipped([1.0, -5.0, 3.0, 1.0], 1.5), "..GGG. ..GGG. ......");
    assert_eq!(clipped([4.0, 0.0, 2.0, 3.0], 1.0), "...... ...... ......");
}

#[test]
fn a_triangle_with_an_index_out_of_range_is_left_out() {
    let mut mesh = flat([0.0, 0.0, 2.0, 1.0], Color32::BLUE);
    mesh.add_colored_rect(rect([2.0, 0.0, 4.0, 1.0]), Color32::RED);
    (mesh.indices[0], mesh.indices[5]) = (8, u32::MAX);
    mesh.indices.push(0);
    assert_eq!(painted(&mut painter(), (4, 1), &[unclipped(mesh)], 1.0), "..RR");
}

#[test]
fn a_clear_makes_a_transparent_hole_within_its_clip() {
    let hole = Primitive::Clear(rect([0.5, 0.0, 9.0, 9.0]));
    let frame = [
        unclipped(flat([0.0, 0.0, 9.0, 9.0], Color32::RED)),
        ClippedPrimitive { clip_rect: rect([0.0, 0.0, 1.5, 9.0]), primitive: hole },
    ];
    let mut layer = Surface::<PremulRgba8888>::new((4, 1)).unwrap();
    painter().paint(&mut layer, &frame, 2.0);
    assert_eq!(layer.bytes(), [[255, 0, 0, 255], [0; 4], [0; 4], [255, 0, 0, 255]].as_flattened());
}

/// One painter serves every format, so its textures change their order of channels on the way.
#[test]
fn premultiplied_and_additive_colours_blend_in_every_format() {
    let inks = [[100, 40, 0, 153], [0, 50, 120, 0], [10, 200, 90, 255]];
    let colors = inks.map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
    let mut painter = painter();
    let texels = ColorImage::new([3, 1], colors.to_vec());
    update(&mut painter, PICTURE, ImageDelta::full(texels, TextureOptions::NEAREST));
    let mut frame = vec![unclipped(textured([0.0, 1.0, 3.0, 2.0], PICTURE))];
    for (x, color) in [0.0, 1.0, 2.0].into_iter().zip(colors) {
        frame.push(unclipped(flat([x, 0.0, x + 1.0, 1.0], color)));
    }

    let has_color =
        |format: &&_| ![PixelFormat::Indexed8, PixelFormat::Coverage8].contains(*format);
    for &format in PixelFormat::ALL.iter().filter(has_color) {
        let mut screen = Surface::with_format(format, (3, 2)).unwrap();
        screen.clear(Color::RED);
        let (mut expected, under) = (screen.clone(), screen.get((0, 0)).unwrap());
        for (x, [r, g, b, a]) in (0..).zip(inks) {
            let over = |ink: u8, under: u8| {
                ink + (f32::from(under) * f32::from(255 - a) / 255.0).round() as u8
            };
            let color = Color::rgb(over(r, under.r), over(g, under.g), over(b, under.b));
            // At 16 bits, what is blended is dithered.
            let pixel = Sprite::from(Paint::from(color));
            (0..2).for_each(|y| {
                expected.blit(if a < 255 { pixel.dithered() } else { pixel }, (x, y))
            });
        }
        painter.paint(&mut screen, &frame, 1.0);
        assert_eq!(screen.bytes(), expected.bytes(), "{format:?}");
    }
}
