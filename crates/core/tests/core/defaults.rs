//! What a draw gives with no option set, in cases that are easy to get wrong.

use rasterbob_core::*;

use crate::support::{ascii, assert_draws, at_every_level};

fn filled<F: KnownFormat>(size: (u32, u32), ink: F::Ink) -> Surface<F> {
    Surface::from_fn(size, |_| ink).unwrap()
}

fn inks<F: KnownFormat>(picture: &Surface<F>) -> Vec<F::Ink> {
    let area = picture.visible();
    area.rows().flat_map(|y| area.columns().filter_map(move |x| picture.get((x, y)))).collect()
}

#[test]
fn a_premultiplied_colour_with_no_alpha_is_added() {
    let glow = View::<PremulRgba8888>::constant(&[70; 64], 64).sprite();
    at_every_level(|level| {
        for blend in [Blend::Over, Blend::Add] {
            let mut screen = filled::<Xrgb8888>((64, 1), Color::rgb(10, 20, 30));
            screen.blit(glow.blend(blend), (0, 0));
            assert_eq!(inks(&screen), [Color::rgb(80, 20, 30); 64], "{level} {blend:?}");
        }
    });
}

#[test]
fn replacing_through_a_mask_or_a_glyph_leaves_what_is_not_covered() {
    let paint = Paint::new(Color::TRANSPARENT, Blend::Replace);
    let mut layer = filled::<PremulRgba8888>((3, 1), Color::RED);
    layer.fill_mask(View::constant(&[0, 51, 255], 3), (0, 0), paint);
    assert_eq!(inks(&layer), [Color::RED, Color::RED.with_alpha(204), Color::TRANSPARENT]);

    let mut page = filled::<Xrgb8888>((12, 8), Color::BLUE);
    let mut right = page.clone();
    page.text(&Font::BUILT_IN, (0, 0), "A.", Paint::new(Color::RED, Blend::Replace));
    right.text(&Font::BUILT_IN, (0, 0), "A.", Color::RED);
    assert!(page == right && inks(&page).contains(&Color::RED));
}

#[test]
fn a_translucent_outline_is_blended_once() {
    // Its lines touch too, and it is wider and taller than what is gathered at a time.
    let text = vec!["HELLO ".repeat(9); 5].join("\n");
    for scale in [1, 2] {
        let font = Font::BUILT_IN.line_height(8).scale(scale);
        let mut page = filled::<Gray8>((700, 90), Color::WHITE);
        page.text(&font.outlined(Color::BLACK.with_alpha(128)), (0, 0), &text, Color::TRANSPARENT);

        let mut right = filled::<Indexed8>((700, 90), 255);
        for corner in (0..9).map(|step| (step % 3 * i32::from(scale), step / 3 * i32::from(scale)))
        {
            right.text(&font, corner, &text, 127);
        }
        assert!(page.bytes() == right.bytes() && page.bytes().contains(&127), "{scale}");
    }
}

#[test]
fn text_in_its_own_colours_has_the_fonts_scale_and_edge() {
    let font = Font::new(View::constant(&[255, 255], 2), Size::new(1, 1)).characters("ab").scale(2);
    let sheet = ascii(&["AB"]);
    let rows = ["BBAA..", "BBAA..", "..oooo", "..oooo"];
    let shadowed = font.shadowed(Point::new(1, 1), b'o');
    assert_draws(&rows, |screen| screen.blit_parts(&sheet, shadowed.stamps((0, 0), "ba")));
    let rows = ["oooooo", "oooooo", "ooAAoo", "ooAAoo", "oooooo", "oooooo"];
    assert_draws(&rows, |screen| {
        screen.blit_parts(&sheet, font.outlined(b'o').stamps((0, 0), "a"))
    });
}

#[test]
fn a_mirrored_sprite_breaks_ties_as_any_other_does() {
    let (row, column) = (ascii(&["abcd"]), ascii(&["a", "b", "c", "d"]));
    assert_draws(&["abcd."], |screen| screen.draw(&row, Transform::at((0.5, 0.0))));
    assert_draws(&["dcba."], |screen| {
        screen.draw(&row, Transform::at((4.5, 0.0)).scale((-1.0, 1.0)))
    });
    assert_draws(&["ddccbbaa."], |screen| {
        screen.draw(&row, Transform::at((8.5, 0.0)).scale((-2.0, 1.0)))
    });
    assert_draws(&["d", "c", "b", "a", "."], |screen| {
        screen.draw(&column, Transform::at((0.0, 4.5)).scale((1.0, -1.0)))
    });
    assert_draws(&["dcba."], |screen| {
        screen.draw(&column, Transform::at((4.5, 0.5)).rotate(Angle::degrees(90.0)))
    });
}

#[test]
fn a_polygons_outline_is_its_fills_outermost_pixels() {
    let corners = [(29, 74), (62, 57), (99, 54), (66, 71)];
    // The larger one is wider than a strip of the rasterizer.
    for zoom in [1, 40] {
        let corners = corners.map(|(x, y)| Point::new(x * zoom, y));
        let [mut fill, mut outline] =
            [(); 2].map(|()| filled::<Indexed8>((100 * zoom as u32, 80), 0));
        fill.fill_polygon(&corners, 1);
        outline.outline_polygon(&corners, 1);
        let is_inside = |at: Point| fill.get(at) == Some(1);
        let right = Surface::<Indexed8>::from_fn(fill.size(), |at| {
            let neighbours = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| at + step.into());
            (is_inside(at) && !neighbours.into_iter().all(is_inside)).into()
        });
        assert!(outline == right.unwrap() && outline.bytes().contains(&1), "{zoom}");
    }
}

#[test]
fn a_filtered_rotated_sprite_has_anti_aliased_sides_unless_it_asks() {
    let (art, turn) = (
        filled::<Rgb565>((32, 32), Color::RED),
        Transform::at((20, 2)).rotate(Angle::degrees(30.0)),
    );
    let drawn = |sprite: Sprite<'_>, transform| {
        let mut coverage = filled::<Coverage8>((50, 50), Color::TRANSPARENT);
        coverage.draw(sprite, transform);
        coverage.bytes().to_vec()
    };
    let mut outline = filled::<Coverage8>((50, 50), Color::TRANSPARENT);
    outline.fill_shape(Shape::from(art.visible()).transform(turn), Color::WHITE);
    for filter in [Filter::Bilinear, Filter::SharpBilinear, Filter::Area] {
        let sprite = art.sprite().filter(filter);
        assert_eq!(drawn(sprite, turn), outline.bytes());
        for hard in [drawn(sprite.hard_edges(), turn), drawn(sprite, Transform::at((0.3, 0.3)))] {
            assert!(hard.contains(&255) && hard.iter().all(|share| matches!(share, 0 | 255)));
        }
    }
}

#[test]
fn a_faint_colour_on_a_clear_straight_target_is_unchanged() {
    let faint = Color::rgba(200, 100, 50, 3);
    let (art, palette) = (filled::<Bgra8888>((40, 9), faint), [faint]);
    let (indices, mask) = (filled::<Indexed8>((40, 9), 0), filled::<Coverage8>((40, 9), faint));
    type Draw<'a> = &'a dyn Fn(&mut Surface<Rgba8888>);
    let draws: [Draw<'_>; 7] = [
        &|layer| layer.fill(art.visible(), faint),
        &|layer| layer.blit(&art, (0, 0)),
        &|layer| layer.blit(indices.with_palette(&palette), (0, 0)),
        &|layer| layer.fill_mask(&mask, (0, 0), faint.with_alpha(255)),
        &|layer| layer.blit(mask.sprite().tint(faint.with_alpha(255)), (0, 0)),
        &|layer| layer.stretch(&art, Rect::new(-9, -9, 99, 99)),
        &|layer| layer.fill_shape(art.visible(), Fill::from(faint).border(1.5, faint)),
    ];
    at_every_level(|level| {
        for (number, draw) in draws.iter().enumerate() {
            let mut layer = Surface::new(art.size()).unwrap();
            draw(&mut layer);
            assert_eq!(inks(&layer), [faint; 360], "{level}, draw {number}");
        }
    });
}

#[test]
fn what_loses_its_alpha_lies_over_black() {
    for (color, right) in [
        (Color::rgba(200, 40, 90, 0), Color::BLACK),
        (Color::RED.with_alpha(132), Color::rgb(132, 0, 0)),
    ] {
        let (art, palette) = (filled::<Rgba8888>((40, 9), color), [color]);
        let indices = filled::<Indexed8>((40, 9), 0);
        let mut cleared = filled::<Rgb565>((40, 9), Color::BLUE);
        cleared.clear(color);
        let converted = [art.sprite(), indices.with_palette(&palette)]
            .map(|it| Surface::from_sprite(it).unwrap());
        for picture in converted.iter().chain([&cleared, &filled((40, 9), color)]) {
            assert_eq!(inks(picture), [right; 360]);
        }
    }
}

#[test]
fn a_keys_alpha_does_not_count_in_a_format_without_any() {
    let (art, mut screen) =
        (filled::<Rgb565>((1, 1), Color::MAGENTA), filled::<Rgb565>((1, 1), Color::BLUE));
    screen.blit(art.keyed(Color::MAGENTA.with_alpha(0)), (0, 0));
    assert_eq!(inks(&screen), [Color::BLUE]);
}

#[test]
fn every_entry_of_the_keys_colour_is_a_hole_in_every_verb() {
    let palette = [Color::MAGENTA, Color::RED, Color::MAGENTA, Color::WHITE];
    let art =
        Surface::<Indexed8>::from_fn((30, 30), |at| [0, 1, 2, 2, 2][at.x as usize % 5]).unwrap();
    let plain = Surface::<Indexed8>::from_fn((30, 30), |at| (at.x % 5 == 1).into()).unwrap();
    let sprites = |outline: bool| {
        [art.sprite(), plain.sprite()].map(|indices| {
            let indices = if outline { indices.outlined(3) } else { indices };
            indices.with_palette(&palette).keyed(Color::MAGENTA)
        })
    };
    let draws: [fn(&mut Surface<Rgb565>, Sprite<'_>); 3] = [
        |screen, sprite| screen.blit(sprite, (1, 1)),
        |screen, sprite| screen.blit(sprite.crop(Rect::new(0, 0, 4, 4)), (1, 1)),
        |screen, sprite| screen.stretch(sprite.filter(Filter::Bilinear), Rect::new(0, 0, 47, 9)),
    ];
    for (draw, outline) in draws.iter().flat_map(|draw| [(draw, false), (draw, true)]) {
        let [twice, once] = sprites(outline).map(|sprite| {
            let mut screen = filled((48, 32), Color::BLUE);
            draw(&mut screen, sprite);
            screen
        });
        assert!(twice == once);
    }
}

#[test]
fn a_clear_texel_leaves_the_depth() {
    let quad = |z| {
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[u, v]| Vertex::new([4.0 * u, v, z], [u, v]))
    };
    let (near, far, corners) = (quad(0.25), quad(0.75), [0_u16, 1, 2, 0, 2, 3]);
    assert_draws(&["NffN"], |screen| {
        let mut memory = [1.0; 4];
        let mut depth = DepthBuffer::new(&mut memory, screen.visible()).unwrap();
        screen.draw_mesh_with_depth(
            &Mesh::new(&near, &corners).texture(ascii(&["N  N"]).keyed(b' ')),
            &mut depth,
        );
        screen.draw_mesh_with_depth(&Mesh::new(&far, &corners).texture(&ascii(&["f"])), &mut depth);
        assert_eq!(memory, [0.25, 0.75, 0.75, 0.25]);
    });
}

#[test]
fn a_far_side_does_not_move_a_near_one() {
    let draws = |rows: &[&str], shape: Shape<'_>| {
        assert_draws(rows, |screen| screen.fill_shape(shape, b'#'))
    };
    for far in [1e9, 1e17, 1e30] {
        draws(&["....##"], Shape::rect((4.0, 0.0), (far, 1.0)));
        draws(&["....##"], Shape::rounded_rect((4.0, -9.0), (far, far), 1.0));
        draws(&["....##"], Shape::line((4.0, 0.5), (far, 0.5), 1.0));
        draws(&["...###"], Shape::line((far, 0.5), (4.0, 0.5), 2.0).round_ends());
        let turn = Transform::at((2, 1)).rotate(Angle::degrees(180.0));
        draws(&["##...."], Shape::rect((0.0, 0.0), (far, 1.0)).transform(turn));
        let diagonal = ["##..", "###.", ".###", "..##"];
        draws(&diagonal, Shape::line((-far, -far), (far, far), 2.0));
        let turn = Transform::IDENTITY.rotate(Angle::degrees(-45.0));
        draws(&diagonal, Shape::rect((-1.0, -9.0), (2.0, far)).transform(turn));
        let half = [(-far, -far), (far, far), (far, -far)].map(Vec2::from);
        draws(&["####", ".###", "..##", "...#"], Shape::polygon(&half));
    }
}
