//! On 16 bits, colours that are worked out keep their mean, and those that are only stored are truncated.

use rasterbob_core::*;

const SIZE: Size = Size::new(128, 128);

fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

/// Dark greys that every 16-bit format without alpha holds exactly.
fn noise() -> Surface<Rgb555> {
    let mut random = fastrand::Rng::with_seed(3);
    Surface::from_fn(SIZE, |_| grey(random.u8(16..48))).unwrap()
}

/// Asserts that the mean of each 8x8 block on `Rgb565` is within 2 levels of that on 32 bits.
#[track_caller]
fn assert_keeps_means(below: Sprite<'_>, draw: impl Fn(&mut Surface<AnyColor>)) {
    let below = Surface::<Rgb565>::from_sprite(below).unwrap();
    let [short, full] = [PixelFormat::Rgb565, PixelFormat::Xrgb8888].map(|format| {
        let mut screen = Surface::with_format(format, SIZE).unwrap();
        screen.stretch(&below, SIZE.into());
        let before = screen.clone();
        draw(&mut screen);
        assert!(screen != before);
        screen
    });
    for (left, top) in (0..256).map(|block| (block % 16 * 8, block / 16 * 8)) {
        let [ours, right] = [&short, &full].map(|screen| {
            let colors = (0..64).filter_map(|at| screen.get((left + at % 8, top + at / 8)));
            colors.fold([0; 3], |[r, g, b], it| {
                [r + u32::from(it.r), g + u32::from(it.g), b + u32::from(it.b)]
            })
        });
        let is_near = ours.iter().zip(right).all(|(ours, right)| ours.abs_diff(right) <= 2 * 64);
        assert!(is_near, "at {left}, {top} the sums are {ours:?} for {right:?}");
    }
}

#[test]
fn gradients_keep_their_means() {
    for alpha in [255, 100] {
        let stops = [(0.0, grey(16).with_alpha(alpha)), (1.0, grey(48).with_alpha(alpha))];
        assert_keeps_means(Paint::from(grey(90)).into(), |screen| {
            screen.fill_shape(screen.visible(), Gradient::linear((0, 0), (0, 128), &stops))
        });
    }
}

#[test]
fn shadows_and_translucent_things_keep_their_means() {
    let card = Surface::<Rgb565>::new((48, 48)).unwrap();
    let (shadow, ink) =
        (Surface::<Coverage8>::blurred(&card, 24).unwrap(), Color::BLACK.with_alpha(128));
    let (page, noise) = (Paint::from(grey(200)).into(), noise());
    let same_format = Surface::<Rgb565>::from_sprite(&noise).unwrap();
    assert_keeps_means(page, |screen| screen.fill_mask(&shadow, (40, 40), ink));
    assert_keeps_means(page, |screen| screen.blit(shadow.sprite().tint(ink), (40, 40)));
    assert_keeps_means(page, |screen| screen.fill(screen.visible(), ink.with_alpha(20)));
    assert_keeps_means(page, |screen| screen.blit(same_format.sprite().opacity(128), (0, 0)));
}

#[test]
fn filters_and_vertex_colours_keep_their_means() {
    let noise = noise();

    let turn = Transform::at((64, -90)).rotate(Angle::degrees(45.0)).scale(1.9);
    for filter in [Filter::Bilinear, Filter::Area] {
        let photo = noise.sprite().filter(filter);
        assert_keeps_means(noise.sprite(), |screen| screen.draw(photo, turn));
        assert_keeps_means(noise.sprite(), |screen| {
            screen.stretch(photo, Rect::new(0, 0, 300, 99))
        });
    }
    let corners = [(0.0, 0.0, 16), (300.0, 0.0, 80), (0.0, 300.0, 48)]
        .map(|(x, y, level)| Vertex::new([x, y, 0.0], [0.0; 2]).with_color(grey(level)));
    assert_keeps_means(noise.sprite(), |screen| screen.draw_mesh(&Mesh::unindexed(&corners)));
}

#[test]
fn a_blur_keeps_the_mean_of_noise() {
    let mut screen = Surface::<Rgb565>::from_sprite(&noise()).unwrap();
    let means = |screen: &Surface<Rgb565>| {
        let wide = Surface::<Rgb888>::from_sprite(screen).unwrap();
        [0, 1, 2].map(|channel| {
            wide.bytes()[channel..].iter().step_by(3).map(|&it| f64::from(it)).sum::<f64>()
                / SIZE.area() as f64
        })
    };
    let before = means(&screen);
    screen.blur(3);
    let after = means(&screen);
    assert!(
        before.iter().zip(after).all(|(a, b)| (a - b).abs() <= 2.0),
        "{before:?} became {after:?}"
    );
}

#[test]
fn a_colour_that_is_only_stored_is_truncated() {
    let (color, area) = (grey(23), Rect::new(0, 0, 40, 8));
    let art = Surface::<Rgba8888>::from_fn(area.size(), |_| color).unwrap();
    type Draw<'a> = &'a dyn Fn(&mut Surface<Rgb565>);
    let draws: [Draw<'_>; 6] = [
        &|screen| screen.fill(area, color),
        &|screen| screen.fill_shape(area, color),
        &|screen| screen.blit(&art, (0, 0)),
        &|screen| screen.stretch(&art, area.inset(-9)),
        &|screen| screen.stretch(art.sprite().filter(Filter::Bilinear), area),
        &|screen| screen.draw(art.sprite().filter(Filter::Bilinear), Transform::IDENTITY),
    ];
    for (number, draw) in draws.iter().enumerate() {
        let mut screen = Surface::new(area.size()).unwrap();
        draw(&mut screen);
        let truncated = (2_u16 << 11 | 5 << 5 | 2).to_le_bytes();
        assert_eq!(screen.bytes(), truncated.repeat(320), "draw {number}");
    }
}
