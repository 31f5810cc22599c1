//! Faults that other libraries have shipped, each as a small input and its right result.

use rasterbob_core::*;

use crate::support::{ascii, assert_draws, at_every_level};

/// Asserts what drawing on one pixel of a colour turns it into.
#[track_caller]
fn assert_pixel<F: KnownFormat<Ink = Color>>(
    below: Color,
    right: Color,
    draw: impl Fn(&mut Surface<F>),
) {
    at_every_level(|level| {
        let mut screen = Surface::from_fn((1, 1), |_| below).unwrap();
        draw(&mut screen);
        assert_eq!(screen.get((0, 0)), Some(right), "{level}");
    });
}

fn turn(degrees: f32, place: (f32, f32), pivot: (f32, f32)) -> Transform {
    Transform::at(place).rotate(Angle::degrees(degrees)).pivot(pivot)
}

/// Draws one triangle in one character.
fn triangle(screen: &mut Surface<Indexed8>, corners: [[f32; 2]; 3], mark: &str) {
    let vertices = corners.map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
    screen.draw_mesh(&Mesh::new(&vertices, &[0_u16, 1, 2]).texture(&ascii(&[mark])));
}

#[test]
fn a_clip_does_not_shift_a_stretch() {
    assert_draws(&[".AB."], |screen| {
        screen.clip_mut(Rect::new(1, 0, 2, 1)).stretch(&ascii(&["AB"]), Rect::new(0, 0, 4, 1));
    });
}

#[test]
fn a_quarter_turn_loses_no_row() {
    let (even, odd) = (ascii(&["ab", "cd"]), ascii(&["abc", "def", "ghi"]));
    assert_draws(&["ca", "db"], |screen| screen.draw(&even, turn(90.0, (1.0, 1.0), (1.0, 1.0))));
    assert_draws(&["gda", "heb", "ifc"], |screen| {
        screen.draw(&odd, turn(90.0, (1.5, 1.5), (1.5, 1.5)))
    });
}

#[test]
fn a_turned_square_covers_exactly_its_old_place() {
    let square = Surface::<Indexed8>::from_fn((64, 64), |_| 1).unwrap();
    let right =
        Surface::<Indexed8>::from_fn((70, 70), |at| Rect::new(3, 3, 64, 64).contains(at).into());
    at_every_level(|level| {
        let mut screen = Surface::new((70, 70)).unwrap();
        screen.draw(&square, turn(90.0, (35.0, 35.0), (32.0, 32.0)));
        assert_eq!(Ok(screen), right, "{level}");
    });
}

#[test]
fn a_turned_sprite_of_only_the_key_changes_nothing() {
    let sprite = Surface::<Rgb565>::from_fn((9, 9), |_| Color::MAGENTA).unwrap();
    for filter in [Filter::Nearest, Filter::Bilinear] {
        assert_pixel::<Rgb565>(Color::LIME, Color::LIME, |screen| {
            screen.draw(
                sprite.keyed(Color::MAGENTA).filter(filter),
                turn(45.0, (0.0, 0.0), (4.2, 4.2)),
            );
        });
    }
}

#[test]
fn the_key_lends_no_colour_to_a_filter() {
    let sprite = View::<Rgb565>::constant(&[0xf800, 0xf81f], 2).keyed(Color::MAGENTA);
    assert_pixel::<Xrgb8888>(Color::BLACK, Color::rgb(128, 0, 0), |screen| {
        screen.stretch(sprite.filter(Filter::Bilinear), Rect::new(0, 0, 1, 1));
    });
}

#[test]
fn every_16_bit_key_stays_transparent_on_32_bits() {
    let below = Color::rgb(1, 2, 3);
    assert_pixel::<Xrgb8888>(below, below, |screen| {
        for key in 0..=u16::MAX {
            screen.blit(View::<Rgb565>::constant(&[key], 1).keyed(Rgb565::decode(key)), (0, 0));
        }
    });
}

#[test]
fn an_index_keys_one_entry_and_a_colour_keys_all_that_show_it() {
    let (indices, palette) = (View::<Indexed8>::constant(&[0, 1], 2), [Color::BLACK; 2]);
    for (sprite, second) in [
        (indices.keyed(0).with_palette(&palette), Color::BLACK),
        (indices.with_palette(&palette).keyed(Color::BLACK), Color::RED),
    ] {
        assert_pixel::<Rgb565>(Color::RED, Color::RED, |screen| screen.blit(sprite, (0, 0)));
        assert_pixel::<Rgb565>(Color::RED, second, |screen| screen.blit(sprite, (-1, 0)));
    }
}

#[test]
fn an_index_drawn_during_a_fade_keeps_its_colour() {
    let palette = Palette::new(&[Color::RED; 6]);
    let mut faded = palette.clone();
    faded.fade(Color::BLACK, 255);
    let frame = Surface::<Indexed8>::from_sprite(View::<Indexed8>::constant(&[5], 1)).unwrap();
    assert_pixel::<Rgb565>(Color::BLUE, Color::BLACK, |screen| {
        screen.blit(frame.with_palette(&faded), (0, 0))
    });
    assert_eq!(frame.bytes(), [5]);
}

#[test]
fn widening_reaches_full_brightness() {
    for (pixel, right) in [(0xf800, Color::RED), (0xffff, Color::WHITE)] {
        assert_pixel::<Xrgb8888>(Color::BLUE, right, |screen| {
            screen.blit(View::<Rgb565>::constant(&[pixel], 1), (0, 0))
        });
    }
}

#[test]
fn any_alpha_over_an_opaque_pixel_is_opaque() {
    for alpha in 0..=255 {
        let (right, black) = (Color::rgb(255 - alpha, 0, 0), Color::BLACK.with_alpha(alpha));
        assert_pixel::<Rgba8888>(Color::RED, right, |screen| screen.fill(screen.visible(), black));
        assert_pixel::<PremulBgra8888>(Color::RED, right, |screen| {
            screen.fill(screen.visible(), black)
        });
    }
}

#[test]
fn opaque_red_over_white_is_exactly_red() {
    let red = View::<Rgba8888>::constant(&[0xff00_00ff], 1);
    assert_pixel::<Xrgb8888>(Color::WHITE, Color::RED, |screen| screen.blit(red, (0, 0)));
}

#[test]
fn a_column_copied_down_over_itself_does_not_smear() {
    assert_draws(&["1", "1", "2", "3"], |screen| {
        screen.blit(&ascii(&["1", "2", "3", "4"]), (0, 0));
        screen.copy_within(screen.visible(), (0, 1));
    });
}

#[test]
fn a_screen_sized_triangle_does_not_overflow() {
    let mut screen = Surface::new((320, 240)).unwrap();
    triangle(&mut screen, [[10.0, 10.0], [10.0, 229.0], [309.0, 229.0]], "#");
    assert_eq!((screen.get((20, 200)), screen.get((200, 20))), (Some(b'#'), Some(0)));
}

#[test]
fn two_triangles_share_a_diagonal_once() {
    let upper = |screen: &mut _| triangle(screen, [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]], "U");
    let lower = |screen: &mut _| triangle(screen, [[0.0, 0.0], [4.0, 4.0], [0.0, 4.0]], "l");
    assert_draws(&["UUUU", ".UUU", "..UU", "...U"], |screen| upper(screen));
    assert_draws(&["....", "l...", "ll..", "lll."], |screen| lower(screen));
}

#[test]
fn wrapping_just_below_zero_gives_the_last_texel() {
    assert_draws(&["3"], |screen| {
        screen.warp(ascii(&["0123"]).sprite().extended(Address::Wrap), |_, u, v| {
            u.fill(-0.5 / 4.0);
            v.fill(0.0);
        });
    });
}

#[test]
fn reversed_texture_coordinates_mirror_exactly() {
    let vertices = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [1.0 - x / 2.0, y]));
    assert_draws(&["BA"], |screen| {
        screen.draw_mesh(&Mesh::new(&vertices, &[0_u16, 1, 2, 0, 2, 3]).texture(&ascii(&["AB"])));
    });
}

#[test]
fn a_smooth_stretch_stays_inside_its_view() {
    let (white, middle) = (View::<Rgb565>::constant(&[0xffff; 9], 3), Rect::new(1, 1, 2, 2));
    let right = Surface::<Xrgb8888>::from_fn((4, 4), |at| {
        if middle.contains(at) { Color::WHITE } else { Color::BLACK }
    });
    at_every_level(|level| {
        let mut screen = Surface::new((4, 4)).unwrap();
        screen
            .crop_mut(middle)
            .stretch(white.sprite().filter(Filter::Bilinear), Rect::new(0, 0, 2, 2));
        assert_eq!(Ok(screen), right, "{level}");
    });
}

#[test]
fn a_mask_compares_alpha_as_unsigned() {
    let mask = Mask::new(View::<Rgba8888>::constant(&[136 << 24, 127 << 24], 2), 128);
    assert_eq!([mask.get((0, 0)), mask.get((1, 0))], [true, false]);
}

#[test]
fn a_key_colour_is_looked_for_after_the_remap() {
    let (indices, palette) = (View::<Indexed8>::constant(&[0, 1], 2), [Color::RED, Color::MAGENTA]);
    let swap = Remap::IDENTITY.with(0, 1).with(1, 0);
    let sprite = indices.sprite().remap(&swap).with_palette(&palette).keyed(Color::MAGENTA);
    // A colour that no index shows leaves the key as it was.
    for sprite in [sprite, sprite.keyed(Color::WHITE)] {
        assert_pixel::<Rgb565>(Color::BLUE, Color::BLUE, |screen| screen.blit(sprite, (0, 0)));
        assert_pixel::<Rgb565>(Color::BLUE, Color::RED, |screen| screen.blit(sprite, (-1, 0)));
    }
}

#[test]
fn the_padding_of_an_encoded_colour_does_not_widen_a_scan() {
    let grey = Surface::<Rgbx8888>::from_fn((1, 1), |_| Color::hex(0x808080)).unwrap();
    let scan = |most| grey.scan(grey.visible(), 0..=Rgbx8888::encode(Color::hex(most)));
    assert_eq!([0, 0x7f7f7f, 0x808080].map(scan), [false, false, true]);
}

#[test]
fn a_clip_does_not_change_a_vast_smooth_stretch() {
    let sprite = View::<Xrgb8888>::constant(&[0, 0xffffff], 2).sprite().filter(Filter::Bilinear);
    let rect = Rect::new(-1_069_546_880, 0, 2_147_483_647, 1);
    let mut whole = Surface::<Xrgb8888>::new((640, 1)).unwrap();
    let mut by_columns = whole.clone();
    whole.stretch(sprite, rect);
    for x in 0..640 {
        by_columns.clip_mut(Rect::new(x, 0, 1, 1)).stretch(sprite, rect);
    }
    assert!(whole == by_columns);
    // Its centre is just short of 63.5 128ths of the way from black to white.
    assert_eq!(whole.get((639, 0)), Some(Color::rgb(126, 126, 126)));
}

#[test]
fn a_turned_mask_is_what_is_drawn() {
    let rng = &mut fastrand::Rng::with_seed(8);
    let art = Surface::<Indexed8>::from_fn((90, 70), |_| rng.u8(..2)).unwrap();
    for degrees in [0.0, 33.0, 90.0, 200.0] {
        let place = turn(degrees, (100.3, -20.6), (45.0, 35.0)).scale((1.0, 1.5));
        let mut screen = Surface::<Indexed8>::new((400, 400)).unwrap();
        let mut screen = screen.translate_mut((100, 200));
        screen.draw(art.keyed(0), place);
        let (turned, drawn) =
            (Mask::transformed(art.keyed(0), place, 1).unwrap(), Mask::new(screen.keyed(0), 1));
        let counts = [(&turned, &turned), (&turned, &drawn), (&drawn, &drawn)]
            .map(|(a, b)| a.overlap_count(b, (0, 0)));
        assert!(counts[0] > 4000 && counts == [counts[0]; 3], "{degrees}: {counts:?}");
    }
    assert!(Mask::transformed(&art, Transform::IDENTITY.scale((1e6, 1.0)), 1).is_err());
}
