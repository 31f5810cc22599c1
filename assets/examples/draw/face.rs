//! The bouncing face: bright, with a dark outline that parts it from its neighbours.

use glam::{Vec2, vec2};

use crate::file::Picture;
use crate::paint::shape::{circle, ellipse};
use crate::paint::{Ink, Rgb, bell, gradient, rgb, supersample};

const OUTLINE: Rgb = rgb(0x38160a);
const SKIN: [u32; 4] = [0xfffbc0, 0xffe440, 0xffc820, 0xe88c10];

pub(crate) fn face() -> Picture {
    let smooth = supersample(32, 32, |point| features(point - 16.0));
    Picture::Translucent(smooth.map(|_, ink| ink.hardened()))
}

fn features(point: Vec2) -> Ink {
    let mirrored = vec2(point.x.abs(), point.y);
    let mut ink = Ink::default();
    ink.fill(circle(point, 16.0), OUTLINE);
    if circle(point, 14.6) > 0.0 {
        return ink;
    }
    ink.glaze(gradient(&SKIN, point.distance(vec2(-4.0, -8.0)) / 24.0), 1.0);
    ink.glaze(rgb(0xff6a50), 0.8 * bell(mirrored.distance(vec2(10.0, 1.5)), 2.8));

    ink.fill(ellipse(mirrored - vec2(5.0, -4.0), vec2(2.3, 3.8)), OUTLINE);
    for eye in [-5.0, 5.0] {
        ink.fill(circle(point - vec2(eye - 0.5, -5.5), 1.1), Rgb::ONE);
    }

    let mouth = ellipse(point - vec2(0.0, 3.0), vec2(8.2, 8.4)).max(3.0 - point.y);
    ink.fill(mouth, OUTLINE);
    ink.fill((mouth + 1.0).max(point.y - 6.0), Rgb::ONE);
    ink.fill((mouth + 1.0).max(ellipse(point - vec2(0.0, 10.5), vec2(4.6, 3.2))), rgb(0xf0485a));
    ink
}
