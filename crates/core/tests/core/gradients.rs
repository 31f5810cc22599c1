//! Gradients beside their formulas in `f64`, and fills that follow their shape.

use std::f64::consts::TAU;

use fastrand::Rng;
use rasterbob_core::*;

use crate::support::at_every_level;

const SIZE: (u32, u32) = (61, 23);
const ADDRESSES: [Address; 4] =
    [Address::Clamp, Address::Wrap, Address::Mirror, Address::Transparent];

/// How far a pixel's place may be from the true one: past 1, as a share of it.
const PLACE_BOUND: f64 = 1e-4;

fn between(rng: &mut Rng, min: f32, max: f32) -> f32 {
    min + rng.f32() * (max - min)
}

fn point(rng: &mut Rng) -> Vec2 {
    Vec2::new(between(rng, -9.0, 70.0), between(rng, -9.0, 30.0))
}

fn color(rng: &mut Rng) -> Color {
    let alpha = rng.u8(..);
    Color::hex(rng.u32(..1 << 24)).with_alpha(rng.choice([0, 255, alpha, alpha]).unwrap())
}

/// Mostly a few, of which some are out of order, or beyond the ends.
fn stops(rng: &mut Rng) -> Vec<(f32, Color)> {
    let count = if rng.u8(..5) == 0 { rng.u32(6..40) } else { rng.u32(1..6) };
    (0..count)
        .map(|at| ((at as f32 + between(rng, -0.7, 1.5)) / count as f32, color(rng)))
        .collect()
}

fn skew(rng: &mut Rng) -> Transform {
    let factors = (between(rng, 0.5, 2.0), between(rng, -2.0, -0.5));
    let [first, second] = [(); 2].map(|()| Angle::degrees(between(rng, 0.0, 360.0)));
    Transform::at(point(rng)).rotate(first).scale(factors).rotate(second).pivot((30, 10))
}

fn drawn(draw: impl FnOnce(&mut Surface<PremulRgba8888>)) -> Surface<PremulRgba8888> {
    let mut layer = Surface::new(SIZE).unwrap();
    draw(&mut layer);
    layer
}

fn filled(gradient: Gradient<'_>) -> Surface<PremulRgba8888> {
    drawn(|layer| layer.fill_shape(layer.visible(), gradient))
}

/// The premultiplied colour at a place.
fn ramp(stops: &[(f32, Color)], interpolation: Interpolation, place: f64) -> [f64; 4] {
    let premultiplied = |[r, g, b, a]: [f64; 4]| [r, g, b, 255.0].map(|value| value * a / 255.0);
    let mut earliest = 0.0;
    let stops = stops.iter().map(|&(at, color)| {
        earliest = f64::from(at).clamp(earliest, 1.0);
        (earliest, <[u8; 4]>::from(color).map(f64::from))
    });
    let stops: Vec<_> = stops.collect();
    let next = stops.partition_point(|stop| stop.0 <= place);
    let ((start, from), (end, to)) =
        (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
    let amount = if end > start { (place - start) / (end - start) } else { 0.0 };
    let mix =
        |from: [f64; 4], to: [f64; 4]| [0, 1, 2, 3].map(|c| from[c] + (to[c] - from[c]) * amount);
    match interpolation {
        Interpolation::Straight => premultiplied(mix(from, to)),
        _ => mix(premultiplied(from), premultiplied(to)),
    }
}

/// The place of a point, in a gradient's own coordinates, if it has one.
type Formula = Box<dyn Fn(f64, f64) -> Option<f64>>;

/// Each channel is within 1 level of the colour at a place within [`PLACE_BOUND`] of the true one, or
/// within 1.5 with straight alpha.
fn assert_follows(make: impl for<'a> Fn(&mut Rng, &'a [(f32, Color)]) -> (Gradient<'a>, Formula)) {
    let (mut shown, mut hidden) = (0, 0);
    for seed in 0..160 {
        let rng = &mut Rng::with_seed(seed);
        let (stops, address) = (stops(rng), ADDRESSES[seed as usize % 4]);
        let (interpolation, bound) =
            [(Interpolation::Premultiplied, 1.01), (Interpolation::Straight, 1.51)][rng.usize(..2)];
        let (gradient, formula) = make(rng, &stops);
        let transform = if rng.bool() { skew(rng) } else { Transform::IDENTITY };
        let layer =
            filled(gradient.address(address).interpolation(interpolation).transform(transform));
        let [[a, b], [c, d], [e, f]] = transform.to_columns().map(|column| column.map(f64::from));
        for (at, pixel) in (0..).zip(layer.bytes().chunks(4)) {
            let (x, y) = (f64::from(at % SIZE.0) + 0.5 - e, f64::from(at / SIZE.0) + 0.5 - f);
            let place =
                formula((d * x - c * y) / (a * d - b * c), (a * y - b * x) / (a * d - b * c));
            let color = |place: f64| match address {
                Address::Wrap => ramp(&stops, interpolation, place.rem_euclid(1.0)),
                Address::Mirror => {
                    ramp(&stops, interpolation, 1.0 - (place.rem_euclid(2.0) - 1.0).abs())
                }
                Address::Transparent if !(0.0..=1.0).contains(&place) => [0.0; 4],
                _ => ramp(&stops, interpolation, place),
            };
            let Some(place) = place else {
                assert_eq!(pixel, [0; 4], "seed {seed}, pixel {at}");
                hidden += 1;
                continue;
            };
            let is_near = |steps: i32| {
                let slack = PLACE_BOUND * place.abs().max(1.0) * f64::from(steps) / 4096.0;
                color(place + slack)
                    .iter()
                    .zip(pixel)
                    .all(|(right, &ours)| (right - f64::from(ours)).abs() <= bound)
            };
            assert!(
                (0..=4096).any(|steps| is_near(steps) || is_near(-steps)),
                "seed {seed}, pixel {at}: {pixel:?} for {:?} at {place}",
                color(place)
            );
            shown += u32::from(pixel[3] > 0);
        }
    }
    assert!(shown > 40 * SIZE.0 * SIZE.1 && hidden < 2 * shown, "{shown} and {hidden}");
}

fn wide(point: Vec2) -> [f64; 2] {
    [point.x.into(), point.y.into()]
}

#[test]
fn a_linear_gradient_projects_on_its_line() {
    assert_follows(|rng, stops| {
        let (from, to) = (point(rng), point(rng));
        let to = rng.choice([to, to, Vec2::new(from.x, to.y), Vec2::new(to.x, from.y)]).unwrap();
        let ([x0, y0], [x1, y1]) = (wide(from), wide(to));
        let length = (x1 - x0).powi(2) + (y1 - y0).powi(2);
        let formula = move |x, y| Some(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length);
        (Gradient::linear(from, to, stops), Box::new(formula))
    });
}

#[test]
fn a_radial_gradient_measures_from_its_centre() {
    assert_follows(|rng, stops| {
        let (center, radius) = (point(rng), between(rng, 5.0, 60.0));
        let [x0, y0] = wide(center);
        let formula = move |x, y| Some(f64::hypot(x - x0, y - y0) / f64::from(radius));
        (Gradient::radial(center, radius, stops), Box::new(formula))
    });
}

#[test]
fn a_focal_gradient_takes_the_last_circle_through_a_pixel() {
    assert_follows(|rng, stops| {
        let (center, focus, radius) = (point(rng), point(rng), between(rng, 5.0, 60.0));
        let focal_radius = if rng.bool() { 0.0 } else { between(rng, 0.0, 40.0) };
        let ([x0, y0], [x1, y1]) = (wide(focus), wide(center));
        let (r0, r1) = (f64::from(focal_radius), f64::from(radius));
        let formula = move |x: f64, y: f64| {
            let a = (x1 - x0).powi(2) + (y1 - y0).powi(2) - (r1 - r0).powi(2);
            let b = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0) + r0 * (r1 - r0);
            let root = (b * b - a * ((x - x0).powi(2) + (y - y0).powi(2) - r0 * r0)).sqrt();
            let places = [(b + root) / a, (b - root) / a].into_iter();
            places.filter(|place| r0 + place * (r1 - r0) >= 0.0).reduce(f64::max)
        };
        (Gradient::radial(center, radius, stops).focus(focus, focal_radius), Box::new(formula))
    });
}

#[test]
fn a_conic_gradient_turns_clockwise_from_its_start() {
    assert_follows(|rng, stops| {
        let (center, start) = (point(rng), between(rng, -400.0, 400.0));
        let [x0, y0] = wide(center);
        let formula = move |x, y| {
            Some((f64::atan2(y - y0, x - x0) / TAU - f64::from(start) / 360.0).rem_euclid(1.0))
        };
        (Gradient::conic(center, Angle::degrees(start), stops), Box::new(formula))
    });
}

const BLACK_TO_WHITE: [(f32, Color); 2] = [(0.0, Color::BLACK), (1.0, Color::WHITE)];

#[test]
fn a_focus_on_the_circle_fills_half_the_plane() {
    let layer =
        filled(Gradient::radial((30.0, 10.5), 20.0, &BLACK_TO_WHITE).focus((10.0, 10.5), 0.0));
    assert_eq!(layer.get((9, 10)), Some(Color::TRANSPARENT));
    // 19.5 pixels along a diameter of 40.
    assert_eq!(layer.get((29, 10)), Some(Color::rgb(124, 124, 124)));
    assert_eq!(layer.get((10, 0)), Some(Color::WHITE));
}

#[test]
fn a_gradient_of_no_length_is_its_last_stop_and_a_flat_one_nothing() {
    let white = drawn(|layer| layer.clear(Color::WHITE));
    for address in [Address::Clamp, Address::Wrap, Address::Mirror] {
        let linear = Gradient::linear((5, 5), (5, 5), &BLACK_TO_WHITE);
        for gradient in [linear, Gradient::radial((5.5, 5.5), 0.0, &BLACK_TO_WHITE)] {
            assert_eq!(filled(gradient.address(address)).bytes(), white.bytes());
        }
    }
    let flat = Gradient::radial((5, 5), 9.0, &BLACK_TO_WHITE)
        .transform(Transform::IDENTITY.scale((1.0, 0.0)));
    assert!(filled(flat).bytes().iter().all(|&byte| byte == 0));
}

#[test]
fn opacity_scales_the_stops() {
    let faded = BLACK_TO_WHITE.map(|(place, color)| (place, color.with_alpha(60)));
    let twice = Gradient::radial((9, 9), 40.0, &BLACK_TO_WHITE).opacity(153).opacity(100);
    assert_eq!(filled(twice).bytes(), filled(Gradient::radial((9, 9), 40.0, &faded)).bytes());
}

/// Repeating the last stop changes no colour, but makes so many that segments are searched for, or not kept at all.
#[test]
fn many_stops_give_the_same_bytes_as_few() {
    use PixelFormat::{PremulBgra8888, PremulRgba8888, Rgb565, Rgbx8888, Xrgb8888};
    at_every_level(|level| {
        for seed in 0..300 {
            let rng = &mut Rng::with_seed(seed);
            let (few, [from, to, focus]) = (stops(rng), [(); 3].map(|()| point(rng)));
            let many =
                [&few[..], &[few[few.len() - 1]; 33][..rng.choice([6, 33]).unwrap()]].concat();
            let format =
                rng.choice([PremulRgba8888, PremulBgra8888, Xrgb8888, Rgbx8888, Rgb565]).unwrap();
            let noise: Vec<_> = (0..4 * SIZE.0 * SIZE.1).map(|_| rng.u8(..)).collect();
            let [first, second] = [&few, &many].map(|stops| {
                let gradient = [
                    Gradient::linear(from, to, stops),
                    Gradient::linear(from, (from.x, to.y), stops),
                    Gradient::linear(from, (to.x, from.y), stops),
                    Gradient::conic(from, Angle::ZERO, stops),
                    Gradient::radial(from, 25.0, stops),
                ][seed as usize % 5];
                let interpolation =
                    [Interpolation::Premultiplied, Interpolation::Straight][seed as usize / 20 % 2];
                let mut bytes = noise.clone();
                ViewMut::<AnyColor>::with_format(format, &mut bytes, SIZE, 4 * SIZE.0 as usize)
                    .unwrap()
                    .fill_shape(
                        Shape::circle(focus, 24.0),
                        gradient.address(ADDRESSES[seed as usize % 4]).interpolation(interpolation),
                    );
                bytes
            });
            assert!(first == second, "seed {seed} at {level}");
        }
    });
}

#[test]
fn a_fill_follows_its_shape_only_if_asked() {
    let rng = &mut Rng::with_seed(5);
    let photo = Surface::<Rgb888>::from_fn((9, 7), |_| color(rng)).unwrap();
    let photo = photo.sprite().filter(Filter::Bilinear).extended(Address::Mirror);
    for _ in 0..20 {
        let (stops, outer) = (stops(rng), skew(rng));
        // On its own this place needs no filter.
        let place = Transform::at((20, 5));
        let gradient = Gradient::radial((3, 4), 20.0, &stops).transform(place);
        let shape = Shape::circle((30, 10), 14.0).transform(outer);
        let fills = [
            [gradient, gradient.transform(outer)].map(Fill::from),
            [place, outer * place].map(|place| Fill::sprite(photo, place)),
        ];
        for [own, mapped] in fills {
            let [stays, follows, mapped] = [own, own.follow_shape(), mapped]
                .map(|fill| drawn(|layer| layer.fill_shape(shape, fill)));
            assert_eq!(follows.bytes(), mapped.bytes());
            assert!(stops.len() == 1 || stays.bytes() != follows.bytes());
        }
    }
}
