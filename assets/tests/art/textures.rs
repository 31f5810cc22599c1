//! The textures and the true-colour sprites.

use image::RgbaImage;
use rasterbob_assets::{
    ANIS_TEXTURE, BACKDROP, CRATE_TEXTURE, FACE, FLOOR_TEXTURE, PANEL, SPRITES,
};

fn decode(file: &[u8]) -> RgbaImage {
    image::load_from_memory(file).unwrap().into_rgba8()
}

#[test]
fn sizes_are_as_documented() {
    let files = [ANIS_TEXTURE, FACE, BACKDROP, SPRITES, FLOOR_TEXTURE, CRATE_TEXTURE, PANEL];
    let sizes = [(256, 256), (32, 32), (640, 480), (512, 64), (128, 128), (64, 64), (24, 24)];
    assert_eq!(files.map(|file| decode(file).dimensions()), sizes);
}

#[test]
fn the_anis_texture_has_eight_bits_a_pixel() {
    const BIT_COUNT_OFFSET: usize = 28;
    assert_eq!(ANIS_TEXTURE[BIT_COUNT_OFFSET..][..2], [8, 0]);
}

/// Whether the last column meets the first no more abruptly than columns meet inside the picture.
fn wraps_across(picture: &RgbaImage) -> bool {
    let (width, height) = picture.dimensions();
    let step_after = |x: u32| -> u32 {
        let pairs = (0..height)
            .flat_map(|y| picture[(x, y)].0.into_iter().zip(picture[((x + 1) % width, y)].0));
        pairs.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    };
    (0..width - 1).any(|x| step_after(x) * 11 >= step_after(width - 1) * 10)
}

#[test]
fn the_repeating_textures_have_no_seam() {
    for picture in [ANIS_TEXTURE, FLOOR_TEXTURE].map(decode) {
        assert!(wraps_across(&picture));
        assert!(wraps_across(&image::imageops::rotate90(&picture)));
    }
    assert!(!wraps_across(&decode(BACKDROP)), "the measure must notice a real seam");
}

#[test]
fn the_face_has_hard_edges() {
    let face = decode(FACE);
    assert!(face.pixels().all(|pixel| matches!(pixel[3], 0 | 255)));
    assert_eq!((face[(0, 0)][3], face[(16, 16)][3]), (0, 255));
}

#[test]
fn each_sprite_has_smooth_edges_and_a_clear_border() {
    let sheet = decode(SPRITES);
    for sprite in 0..8 {
        let alpha = |x: u32, y: u32| sheet[(64 * sprite + x, y)][3];
        let border = (0..64).flat_map(|i| [alpha(i, 0), alpha(i, 63), alpha(0, i), alpha(63, i)]);
        assert_eq!(border.max(), Some(0), "sprite {sprite}");
        let soft = (0..64 * 64).filter(|i| matches!(alpha(i % 64, i / 64), 1..=254));
        assert!(soft.count() > 50, "sprite {sprite}");
    }
}

#[test]
fn the_panel_is_translucent_and_even_between_its_corners() {
    let panel = decode(PANEL);
    assert!(matches!(panel[(12, 12)][3], 1..=254));
    for along in 8..16 {
        for across in 0..24 {
            assert_eq!(panel[(along, across)], panel[(8, across)]);
            assert_eq!(panel[(across, along)], panel[(across, 8)]);
        }
    }
}
