//! Paths that only particular pictures reach, which random ones seldom are.

use rasterbob_core::*;

use crate::support::at_every_level;

/// `value * factor / 255`, to the nearest.
fn scaled(value: i32, factor: u8) -> u8 {
    (f64::from(value) * f64::from(factor) / 255.0).round() as u8
}

fn noise(Point { x, y }: Point) -> [u8; 4] {
    fastrand::Rng::with_seed((x + 1000 * y) as u64).u32(..).to_le_bytes()
}

#[test]
fn every_byte_scales_exactly_by_every_tint_and_alpha() {
    let grey = |value: u8| Color::rgb(value, value, value);
    let ramp = Surface::<Xrgb8888>::from_fn((256, 1), |at| grey(at.x as u8)).unwrap();
    at_every_level(|level| {
        for factor in 0..=255 {
            let wanted = Surface::from_fn((256, 1), |at| grey(scaled(at.x, factor))).unwrap();
            let tinted = Surface::<Xrgb8888>::from_sprite(ramp.sprite().tint(grey(factor)));
            assert_eq!(tinted.unwrap(), wanted, "{level}, tint {factor}");
            let mut dimmed = ramp.clone();
            dimmed.fill(ramp.visible(), Color::BLACK.with_alpha(!factor));
            assert_eq!(dimmed, wanted, "{level}, alpha {}", !factor);
        }
    });
}

#[test]
fn a_large_quarter_turn_moves_each_pixel_to_its_place() {
    fn check<F: KnownFormat>(ink: impl Fn(Point) -> F::Ink) {
        let (width, height) = (83, 71);
        let art = Surface::<F>::from_fn((width as u32, height as u32), &ink).unwrap();
        let key = art.get((5, 9)).unwrap();
        let clockwise = Transform::at((height, 0)).rotate(Angle::degrees(90.0));
        let back = Transform::at((0, width)).rotate(Angle::degrees(-90.0));
        for (transform, scale) in [(clockwise, 1), (back, 1), (clockwise, 2), (back, 3)] {
            let source = |Point { x, y }| match transform == clockwise {
                true => (y / scale, height - 1 - x / scale),
                false => (width - 1 - y / scale, x / scale),
            };
            let size = Size::new((height * scale) as u32, (width * scale) as u32);
            let wanted = Surface::<F>::from_fn(size, |at| art.get(source(at)).unwrap()).unwrap();
            let transform = Transform::IDENTITY.scale((scale, scale)) * transform;
            at_every_level(|level| {
                for (sprite, background) in
                    [(art.sprite(), ink(Point::ZERO)), (art.keyed(key), key)]
                {
                    let mut screen = Surface::<F>::from_fn(size, |_| background).unwrap();
                    screen.draw(sprite, transform);
                    assert!(screen == wanted, "{level}, {:?}, {transform:?}", F::FORMAT);
                }
            });
        }
    }
    let color = |at| Color::from(noise(at)).with_alpha(255);
    check::<Indexed8>(|at| noise(at)[0]);
    check::<Rgb555>(color);
    check::<Rgb888>(color);
    check::<Rgbx8888>(color);
}

#[test]
fn pictures_of_few_colours_show_their_entries() {
    fn check<F: KnownFormat>(
        entry: impl Fn(u8) -> F::Ink,
        look: impl Fn(Sprite<'_, u8>) -> Sprite<'_, F::Ink>,
    ) {
        for colors in [16, 17, 64, 65] {
            let index = |at| noise(at)[0] % colors;
            let (art, below) = (Surface::<Indexed8>::from_fn((101, 9), index).unwrap(), entry(200));
            let shown = |at| if index(at) == 3 { below } else { entry(index(at)) };
            let wanted = Surface::<F>::from_fn(art.size(), shown).unwrap();
            at_every_level(|level| {
                let mut screen = Surface::<F>::from_fn(art.size(), |_| below).unwrap();
                screen.blit(look(art.keyed(3)), (0, 0));
                assert!(screen == wanted, "{level}, {:?}, {colors} colours", F::FORMAT);
            });
        }
    }
    let color = |index: u8| Color::from(noise(Point::new(index.into(), -1))).with_alpha(255);
    let palette: &[Color] = Vec::leak((0..=255).map(color).collect());
    let remap: &Remap =
        Box::leak(Box::new(Remap::new(std::array::from_fn(|index| color(index as u8).r))));
    check::<Indexed8>(|index| color(index).r, |sprite| sprite.remap(remap));
    check::<Rgb565>(color, |sprite| sprite.with_palette(palette));
    check::<Xrgb8888>(color, |sprite| sprite.with_palette(palette));
}

#[test]
fn a_prepared_sprite_draws_on_any_format_and_from_packed_bits() {
    let (palette, indices) = ([Color::RED, Color::BLUE], View::<Indexed8>::constant(&[0, 1], 2));
    let packed = Bitmap::new(Packing::ONE_BIT, &[0b0100_0000], Size::new(2, 1), 1).unwrap();
    let (mut words, mut bytes) =
        (Surface::<Rgb565>::new((2, 1)).unwrap(), Surface::<Rgb888>::new((2, 1)).unwrap());
    for sprite in [indices.sprite(), packed.indices()] {
        let prepared = words.prepare(sprite.with_palette(&palette));
        words.clear(Color::BLACK);
        bytes.clear(Color::BLACK);
        words.blit_prepared(&prepared, (0, 0));
        bytes.blit_prepared(&prepared, (0, 0));
        assert_eq!(words.bytes(), [0x00, 0xf8, 0x1f, 0x00]);
        assert_eq!(bytes.bytes(), [255, 0, 0, 0, 0, 255]);
    }
}

/// Texels of 32 bits have fetchers. Narrower ones with the same colours take the general way.
#[test]
fn a_fill_is_the_same_in_any_size_of_texel() {
    use PixelFormat::*;
    const SIZE: (u32, u32) = (90, 27);
    at_every_level(|level| {
        for seed in 0..1500 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (narrow, wide) = rng
                .choice([
                    (Argb4444, PremulBgra8888),
                    (Argb4444, PremulRgba8888),
                    (Rgb888, Xrgb8888),
                    (Rgb888, Rgbx8888),
                ])
                .unwrap();
            let (size, mut noise) = (
                (rng.choice([1, 2, 8, 9, 33, 70, 90]).unwrap(), rng.u32(1..28)),
                vec![0; 360 * 27],
            );
            rng.fill(&mut noise);
            let narrow = View::with_format(narrow, &noise, size, 360).unwrap();
            let mut widened = vec![0; noise.len()];
            let mut wide = ViewMut::with_format(wide, &mut widened, size, 360).unwrap();
            wide.blit(narrow.sprite().blend(Blend::Replace), (0, 0));

            let reach = rng.choice([20.0, 20.0, 20.0, 4e4, 3e9]).unwrap();
            let place = Vec2::new(rng.f32() - 0.4, rng.f32() - 0.4) * reach;
            let moved = Transform::at(place);
            let turned = moved.rotate(Angle::degrees(rng.f32() * 360.0));
            let halves = Transform::at((place.x.round(), (place.y * 2.0).round() / 2.0));
            let scaled = turned.scale((rng.f32() * 4.0 - 2.0, 0.2 + rng.f32()));
            let transform = rng.choice([moved, moved, halves, turned, scaled]).unwrap();
            let address = rng
                .choice([Address::Clamp, Address::Wrap, Address::Wrap, Address::Mirror])
                .unwrap();
            let filter = rng.choice([Filter::Nearest, Filter::Bilinear]).unwrap();
            let flip =
                rng.choice([Flip::None, Flip::None, Flip::Horizontal, Flip::Vertical]).unwrap();
            let to =
                rng.choice([PremulBgra8888, PremulRgba8888, Xrgb8888, Rgbx8888, Rgb565]).unwrap();
            let shape = Shape::circle((rng.f32() * 90.0, rng.f32() * 27.0), 45.0);
            let [general, fetched] = [narrow.sprite(), wide.sprite()].map(|sprite| {
                let sprite = sprite.filter(filter).flip(flip).extended(address);
                let mut bytes = noise.clone();
                let mut target = ViewMut::with_format(to, &mut bytes, SIZE, 360).unwrap();
                target.fill_shape(shape, Fill::sprite(sprite, transform));
                bytes
            });
            assert!(general == fetched, "seed {seed} at {level}");
        }
    });
}
