//! The blur, against a plain convolution and a real Gaussian.

use rasterbob_core::*;

use crate::model::{self, Rgba};
use crate::support::{Dice, Image, at_every_level, edges, places};

/// The weights of three boxes, as alike as can be, that together reach `radius`.
fn weights(radius: u32) -> Vec<u64> {
    (0..3).fold(vec![1], |weights, number| {
        let width = (2 * radius as usize + number) / 3 + 1;
        let mut wider = vec![0; weights.len() + width - 1];
        for (at, weight) in weights.iter().enumerate() {
            wider[at..at + width].iter_mut().for_each(|sum| *sum += weight);
        }
        wider
    })
}

fn premultiplied(format: PixelFormat, bits: u32) -> Rgba {
    let color = model::unpack(format, bits);
    if model::is_premultiplied(format) { color } else { model::premultiply(color) }
}

fn blurred_along(axis: usize, image: &Image, radius: u32) -> Image {
    let (format, weights, mut result) = (image.format(), weights(radius), image.clone());
    let [start, end] = edges(image.visible())[axis];
    let total: u64 = weights.iter().sum();
    for at in places(image.visible()) {
        let mut sums = [0; 4];
        for (step, weight) in (-i64::from(radius)..).zip(&weights) {
            let mut read = at;
            read[axis] = (at[axis] + step).clamp(start, end - 1);
            for (sum, channel) in sums.iter_mut().zip(premultiplied(format, image.get(read))) {
                *sum += weight * u64::from(channel);
            }
        }
        let color = sums.map(|sum| ((2 * sum + total) / (2 * total)) as u8);
        result.set(
            at,
            model::Drop {
                is_dithered: true,
                ..model::Drop::of(model::Texel::Premultiplied(color))
            }
            .onto(Blend::Replace, format, at, 0),
        );
    }
    result
}

fn coverage(size: (u32, u32), alpha_at: impl Fn(Point) -> u8) -> Surface<Coverage8> {
    Surface::from_fn(size, |at| Color::WHITE.with_alpha(alpha_at(at))).unwrap()
}

#[test]
fn it_equals_a_convolution_in_every_format() {
    let mut compared = 0;
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let format = dice.color_format();
        let image = Image::new(dice, format).in_one_piece();
        let radius = match dice.u32(..20) {
            0 => dice.pick(&[127, 128, 129, 255, 256, u32::MAX]),
            1 => dice.u32(1..256),
            _ => dice.u32(1..12),
        };
        let across = blurred_along(0, &image, radius.min(255));
        let right = blurred_along(1, &across, radius.min(255));
        let draw = |view: &mut ViewMut<'_, AnyColor>| view.blur(radius);
        image.assert_draws(&(seed, radius), &draw, &|at, _| right.get(at));
        compared += image.visible().size().area();
    }
    assert!(compared > 100_000, "{compared}");
}

/// Bright lines make the largest sums, where a division by multiplying would go wrong first.
#[test]
fn every_radius_is_exact_on_long_lines() {
    let dice = &mut Dice::new(1);
    for radius in 1..=255 {
        let line: Vec<u8> =
            (0..700).map(|at| dice.u8(if at < 200 { 0.. } else { 254.. })).collect();
        let weights = weights(radius);
        let total: u64 = weights.iter().sum();
        let right = (0..700).map(|at: i32| {
            let bytes = (at - radius as i32..).map(|at| line[at.clamp(0, 699) as usize]);
            let sum: u64 = bytes.zip(&weights).map(|(byte, weight)| u64::from(byte) * weight).sum();
            ((2 * sum + total) / (2 * total)) as u8
        });
        let right: Vec<u8> = right.collect();
        at_every_level(|level| {
            for size in [(700, 1), (1, 700)] {
                let mut blurred = coverage(size, |at| line[(at.x + at.y) as usize]);
                blurred.blur(radius);
                assert_eq!(blurred.bytes(), right, "{level} {radius} {size:?}");
            }
        });
    }
}

#[test]
fn a_radius_of_zero_changes_no_byte() {
    for seed in 0..100 {
        let dice = &mut Dice::new(seed);
        let format = dice.color_format();
        let image = Image::new(dice, format);
        image.assert_draws::<AnyColor>(&seed, &|view| view.blur(0), &|_, below| below);
    }
}

#[test]
fn a_flat_colour_stays_as_it_is() {
    let dice = &mut Dice::new(2);
    for _ in 0..300 {
        let (format, radius, [r, g, b, a]) = (dice.color_format(), dice.u32(1..256), dice.color());
        let mut flat = Surface::with_format(format, (35, 34)).unwrap();
        flat.clear(Color { r, g, b, a: if model::is_premultiplied(format) { a } else { 255 } });
        let mut blurred = flat.clone();
        blurred.blur(radius);
        assert!(blurred == flat, "{format:?} {radius}");
    }
}

#[test]
fn it_spreads_evenly_and_no_farther_than_the_radius() {
    for radius in 1..40 {
        let reach = radius as i32;
        let mut square =
            coverage((120, 120), |at| 255 * Rect::new(45, 45, 30, 30).contains(at) as u8);
        square.blur(radius);
        let alpha = |x, y| square.pixel((x, y)).unwrap();
        for [x, y] in places(square.visible()).map(|at| at.map(|place| place as i32)) {
            assert_eq!([alpha(119 - x, y), alpha(x, 119 - y)], [alpha(x, y); 2], "{radius}");
            assert!(x.min(y) >= 45 - reach || alpha(x, y) == 0, "{radius}");
        }
        // Beyond this, the outermost weight is less than half a level.
        assert_eq!(alpha(45 - reach, 60) > 0, radius <= 10, "{radius}");
    }
}

#[test]
fn an_edge_is_within_four_levels_of_a_gaussians() {
    // A radius of 1 has only three weights, and is seven levels off.
    for radius in 2..=255 {
        let mut edge = coverage((600, 1), |at| if at.x < 300 { 0 } else { 255 });
        edge.blur(radius);
        let deviation = f64::from(radius) / 3.0 + 0.5;
        let bell = |x: i32| (-0.5 * (f64::from(x) / deviation).powi(2)).exp();
        let total: f64 = (-600..=600).map(bell).sum();
        let mut sum: f64 = (-600..-300).map(bell).sum();
        for (x, &drawn) in (-300..).zip(edge.bytes()) {
            sum += bell(x);
            let error = (f64::from(drawn) - 255.0 * sum / total).abs();
            assert!(error <= 4.0, "{error} at {x}, with a radius of {radius}");
        }
    }
}

#[test]
fn a_blurred_copy_lands_where_the_sprite_does() {
    fn check<F: KnownFormat<Ink = Color>>() {
        let art = Surface::<Rgba8888>::from_fn((9, 6), |at| {
            Color::RED.with_alpha((at.x * 20 + at.y * 15) as u8)
        });
        let art = art.unwrap();
        let sprite = art.translate((-7, 3)).sprite().flip(Flip::Horizontal).opacity(200);
        let mut whole = Surface::<F>::new((40, 40)).unwrap();
        whole.blit(sprite, (10, 20));
        whole.blur(5);
        let copy = Surface::<F>::blurred(sprite.blend(Blend::Replace), 5).unwrap();
        assert_eq!(copy.visible(), Rect::new(2, -8, 19, 16));
        assert!(copy == whole.translate((10, 20)).clip(copy.visible()), "{:?}", F::FORMAT);
        assert_ne!(copy.pixel((6, 0)), copy.pixel((2, -8)));
    }
    check::<Coverage8>();
    check::<PremulBgra8888>();
    check::<Rgba8888>();
    check::<Xrgb8888>();
}

#[test]
fn a_blurred_copy_keeps_to_the_limits() {
    let bounds = |sprite: View<'_, Coverage8>, radius| {
        Surface::<Coverage8>::blurred(sprite, radius).map(|copy| copy.visible())
    };
    let (dot, wide) = (coverage((1, 1), |_| 9), coverage((32_767, 1), |_| 9));
    assert_eq!(bounds(dot.view(), 0), Ok(Rect::new(0, 0, 1, 1)));
    assert_eq!(bounds(dot.view(), u32::MAX), Ok(Rect::new(-255, -255, 511, 511)));
    assert_eq!(bounds(dot.crop(Rect::default()), 2), Ok(Rect::new(-2, -2, 4, 4)));
    assert_eq!(bounds(wide.view(), 1), Err(Error::TooLarge(Size::new(32_769, 3))));
    assert_eq!(bounds(dot.translate((i32::MAX, 0)), 2), Err(Error::TooLarge(Size::new(5, 5))));
}
