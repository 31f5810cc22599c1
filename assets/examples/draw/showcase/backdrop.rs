//! A night sky over mountains, dark enough for bright sprites to stand out.

use glam::{Vec2, vec2};

use crate::file::Picture;
use crate::paint::noise::{random, rough, smooth};
use crate::paint::{Grid, Ink, Rgb, bell, ease, gradient, repeat, rgb};

const SKY: [u32; 6] = [0x060820, 0x0c1238, 0x1c1c54, 0x402870, 0x9c4078, 0xf89868];

pub(crate) fn backdrop() -> Picture {
    Picture::Opaque(Grid::from_fn(640, 480, |x, y| {
        let point = vec2(x as f32, y as f32);
        let mut ink = Ink::solid(sky(point) + stars(point));
        moon(&mut ink, point - vec2(512.0, 104.0));
        mountains(&mut ink, point);
        ink
    }))
}

fn sky(point: Vec2) -> Rgb {
    let dusk = gradient(&SKY, point.y / 410.0 - 0.1 * (1.0 - bell(point.x - 280.0, 260.0)));
    let drift = vec2(rough(point / 130.0), rough(point / 130.0 + 7.0));
    let galaxy =
        bell(point.y - 250.0 + 0.5 * point.x + 90.0 * drift.x, 75.0) * ease(360.0, 180.0, point.y);
    let clouds = ease(-0.35, 0.45, rough(point / 60.0 + 1.4 * drift));
    let hue = rgb(0x1c88b0).lerp(rgb(0x9038a0), ease(-0.2, 0.25, drift.y));
    dusk + hue * 0.5 * galaxy * clouds
}

fn stars(point: Vec2) -> Rgb {
    let scatter = |spacing: f32, size: f32, key: i32| {
        let cell = (point / spacing).floor();
        let chance = |salt: i32| random(cell.x as i32 + 1000 * key, cell.y as i32 + 1000 * salt);
        let centre = ((cell + 0.2 + 0.6 * vec2(chance(0), chance(1))) * spacing).round();
        let away = (point - centre).abs();
        let rays =
            0.45 * bell(away.min_element(), 0.5) * bell(away.max_element(), 4.0 * size * size);
        (bell(away.length(), size) + rays) * chance(2) * chance(2)
    };
    let light = 0.5 * scatter(13.0, 0.45, 0) + 0.9 * scatter(37.0, 0.65, 1) + scatter(97.0, 1.2, 2);
    rgb(0xe0ecff) * light * ease(370.0, 150.0, point.y)
}

fn moon(ink: &mut Ink, point: Vec2) {
    const RADIUS: f32 = 42.0;
    ink.glaze(rgb(0x8c90e0), 0.3 * bell(point.length(), 75.0));
    let unit = point / RADIUS;
    let bulge = (1.0 - unit.length_squared()).max(0.0).sqrt();
    let sunlit = ease(-0.15, 0.75, -0.8 * unit.x + 0.42 * unit.y + 0.2 * bulge);
    let seas = ease(-0.12, 0.14, rough(unit / (1.0 + bulge) * 5.0));
    let color =
        gradient(&[0x20245c, 0x8078b0, 0xfff0e0], sunlit * (0.78 + 0.2 * seas) + 0.04 * seas);
    ink.glaze(color, ease(0.8, -0.8, point.length() - RADIUS));
}

fn mountains(ink: &mut Ink, point: Vec2) {
    let ranges =
        [(372.0, 0x6c3874, 0xc86078), (408.0, 0x3c2460, 0x80407c), (446.0, 0x1c1644, 0x402868)];
    for (key, (valley, crest, mist)) in (1..).zip(ranges) {
        let along = point.x / 150.0 + 5.3 * key as f32;
        let peaks = 1.0 - 2.0 * (smooth(vec2(along * 1.6, 0.0)) - 0.5).abs();
        let below = point.y - valley + 42.0 * peaks - 10.0 - 22.0 * rough(vec2(along * 4.0, 3.0));
        ink.glaze(
            rgb(crest).lerp(rgb(mist), ease(valley - 45.0, valley + 45.0, point.y)),
            ease(-0.7, 0.7, below),
        );
    }
    for (key, spacing) in [(0, 17.0), (1, 23.0)] {
        let size = random((point.x / spacing).round() as i32, key);
        let below_tip = point.y - 474.0
            + (14.0 + 44.0 * (1.0 - bell(point.x - 320.0, 240.0))) * (0.4 + 0.6 * size);
        let half_width = below_tip * (0.13 + 0.02 * below_tip.rem_euclid(5.0));
        ink.glaze(rgb(0x080820), ease(0.6, -0.6, repeat(point.x, spacing).abs() - half_width));
    }
    ink.glaze(rgb(0x080820), ease(473.0, 475.0, point.y));
}
