//! Making, changing, freeing and reading textures.

use rasterbob_core::{Color, Rgb565, Surface, Xrgb8888};
use rasterbob_egui::Painter;
use rasterbob_egui::egui::epaint::ImageDelta;
use rasterbob_egui::egui::{
    Color32, ColorImage, Mesh, TextureFilter, TextureId, TextureOptions, TexturesDelta,
};

use crate::support::{PICTURE, image, painted, rect, textured, unclipped, update};

const NEAREST: TextureOptions = TextureOptions::NEAREST;

fn holding(rows: &str, options: TextureOptions) -> Painter {
    let mut painter = Painter::new();
    update(&mut painter, PICTURE, ImageDelta::full(image(rows), options));
    painter
}

fn shown(painter: &mut Painter, id: TextureId) -> String {
    painted(painter, (4, 2), &[unclipped(textured([0.0, 0.0, 4.0, 2.0], id))], 1.0)
}

#[test]
fn a_texture_is_patched_and_replaced() {
    let mut painter = holding("RRGG BBWW", NEAREST);
    assert_eq!(shown(&mut painter, PICTURE), "RRGG BBWW");
    update(&mut painter, PICTURE, ImageDelta::partial([1, 1], image("RG"), NEAREST));
    assert_eq!(shown(&mut painter, PICTURE), "RRGG BRGW");
    let nothing = ColorImage::filled([1, 1], Color32::TRANSPARENT);
    update(&mut painter, PICTURE, ImageDelta::partial([0, 0], nothing, NEAREST));
    assert_eq!(shown(&mut painter, PICTURE), ".RGG BRGW");
    update(&mut painter, PICTURE, ImageDelta::full(image("BR"), NEAREST));
    assert_eq!(shown(&mut painter, PICTURE), "BBRR BBRR");
}

#[test]
fn a_patch_is_cut_at_the_textures_edge() {
    let mut painter = holding("RRRR RRRR", NEAREST);
    for corner in [[3, 1], [usize::MAX, 0], [0, 1 << 31]] {
        update(&mut painter, PICTURE, ImageDelta::partial(corner, image("GB BB"), NEAREST));
    }
    assert_eq!(shown(&mut painter, PICTURE), "RRRR RRRG");
}

#[test]
fn a_freed_texture_lasts_for_its_frame() {
    let (mut painter, mut delta) = (Painter::new(), TexturesDelta::default());
    delta.push(PICTURE, ImageDelta::full(image("G"), NEAREST));
    delta.free(PICTURE);
    painter.update_textures(&mut delta);
    assert_eq!(shown(&mut painter, PICTURE), "GGGG GGGG");
    painter.update_textures(&mut delta);
    assert_eq!(shown(&mut painter, PICTURE), ".... ....");
}

#[test]
fn a_texture_that_is_missing_empty_or_too_large_draws_nothing() {
    let mut painter = Painter::new();
    update(&mut painter, PICTURE, ImageDelta::partial([0, 0], image("W"), NEAREST));
    assert_eq!(shown(&mut painter, PICTURE), ".... ....");
    for size in [[0, 0], [40_000, 1]] {
        let mut painter = holding("W", NEAREST);
        let unusable = ColorImage::filled(size, Color32::WHITE);
        update(&mut painter, PICTURE, ImageDelta::full(unusable, NEAREST));
        assert_eq!(shown(&mut painter, PICTURE), ".... ....", "{size:?}");
    }
}

#[test]
fn a_users_picture_shows_until_it_is_removed() {
    let picture =
        Surface::<Rgb565>::from_fn((2, 1), |at| [Color::RED, Color::BLUE][at.x as usize]).unwrap();
    let mut painter = holding("G", NEAREST);
    let id = painter.set_user_texture(1, &picture, NEAREST).unwrap();
    assert_eq!(shown(&mut painter, id), "RRBB RRBB");
    painter.set_user_texture(1, picture.keyed(Color::RED), NEAREST).unwrap();
    assert_eq!(shown(&mut painter, id), "..BB ..BB");
    painter.remove_user_texture(1);
    assert_eq!(shown(&mut painter, id), ".... ....");
    assert_eq!(shown(&mut painter, PICTURE), "GGGG GGGG");
}

#[test]
fn wrap_modes_say_what_lies_beyond_a_texture() {
    let mut mesh = Mesh::with_texture(PICTURE);
    mesh.add_rect_with_uv(rect([0.0, 0.0, 9.0, 1.0]), rect([-1.0, 0.0, 2.0, 1.0]), Color32::WHITE);
    for (options, expected) in [
        (NEAREST, "RRRRGBBBB"),
        (TextureOptions::NEAREST_REPEAT, "RGBRGBRGB"),
        (TextureOptions::NEAREST_MIRRORED_REPEAT, "BGRRGBBGR"),
    ] {
        assert_eq!(
            painted(&mut holding("RGB", options), (9, 1), &[unclipped(mesh.clone())], 1.0),
            expected
        );
    }
}

#[test]
fn a_linear_filter_weighs_texels_by_distance() {
    let mut screen = Surface::<Xrgb8888>::new((4, 1)).unwrap();
    let frame = [unclipped(textured([0.0, 0.0, 4.0, 1.0], PICTURE))];
    holding(".R", TextureOptions::LINEAR).paint(&mut screen, &frame, 1.0);
    assert_eq!([0, 1, 2, 3].map(|x| screen.get((x, 0)).unwrap().r), [0, 64, 191, 255]);
}

#[test]
fn each_triangle_takes_the_filter_for_enlarging_or_for_shrinking() {
    let mut mesh = textured([0.0, 0.0, 3.0, 1.0], PICTURE);
    mesh.append(textured([3.0, 0.0, 5.0, 1.0], PICTURE));
    mesh.indices.extend([0, 1, 99]);
    let frame = [unclipped(mesh)];
    let filtered = |magnification, minification| {
        let options = TextureOptions { magnification, minification, ..NEAREST };
        // Five texels lie over six pixels, and then over four.
        painted(&mut holding("RGGGB", options), (10, 1), &frame, 2.0)
    };
    assert_eq!(filtered(TextureFilter::Nearest, TextureFilter::Linear), "RGGGGB?GG?");
    assert_eq!(filtered(TextureFilter::Linear, TextureFilter::Nearest), "R?GG?BRGGB");
}
