//! Photographs the gnome from one side, into a sheet of outlined frames.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::gnome::{Material, Pose, nearest};
use crate::paint::shape::turn;
use crate::paint::{Grid, Rgb, gradient};

const CELL_WIDTH: usize = 72;
const CELL_HEIGHT: usize = 74;
/// Where in its cell the gnome stands.
const GROUND: Vec2 = vec2(28.5, 61.6);
/// How far the camera looks down, in radians.
const PITCH: f32 = 0.12;
const LIGHT: Vec3 = vec3(-0.3, 0.68, 0.67);

const SHADES: u8 = 6;
/// From outline to highlight, in the order of [`Material`].
const RAMPS: [[u32; 4]; 8] = [
    [0x300818, 0x9c1830, 0xe83830, 0xff9068],
    [0x4c1c20, 0xc06858, 0xf8a880, 0xffe0c0],
    [0x2c2c48, 0x9098c0, 0xe0e4f4, 0xffffff],
    [0x381808, 0xb06410, 0xf4b020, 0xffec80],
    [0x0c1030, 0x283c90, 0x4870d0, 0x90b8f8],
    [0x1c0c0c, 0x582c1c, 0x945430, 0xd09058],
    [0x082018, 0x1c6048, 0x40a068, 0x98dc98],
    [0x100818, 0x100818, 0x181028, 0x302848],
];
const GRID_INDEX: u8 = 1 + Material::Trousers as u8 * SHADES + 2;

/// Each frame's cell, as column and row, and its pose.
const FRAMES: [((usize, usize), Pose); 4] = [
    ((0, 0), Pose { stride: 0.0, waving: false }),
    ((1, 0), Pose { stride: 1.0, waving: false }),
    ((2, 0), Pose { stride: -1.0, waving: false }),
    ((0, 1), Pose { stride: 0.0, waving: true }),
];

/// The palette entries of the sheets, from index 1 on.
pub(super) fn colors() -> impl Iterator<Item = Rgb> {
    let shades = |ramp: [u32; 4]| {
        (0..SHADES).map(move |shade| gradient(&ramp, f32::from(shade) / f32::from(SHADES - 1)))
    };
    RAMPS.into_iter().flat_map(shades)
}

/// Direction 0 is east, and each next one is an eighth of a turn anticlockwise.
pub(super) fn draw(direction: u8) -> Grid<u8> {
    // Side views are turned a little toward the camera, to show the face.
    let toward_camera = match direction {
        0 => -0.25,
        4 => 0.25,
        _ => 0.0,
    };
    let yaw = f32::from(direction) * FRAC_PI_4 + toward_camera;
    let frames = FRAMES.map(|(cell, pose)| (cell, frame(yaw, pose)));
    let (across, down) = (CELL_WIDTH + 1, CELL_HEIGHT + 1);
    Grid::from_fn(3 * across + 1, 2 * down + 1, |x, y| {
        if x % across == 0 || y % down == 0 {
            return GRID_INDEX;
        }
        let frame = frames.iter().find(|(cell, _)| *cell == (x / across, y / down));
        frame.map_or(0, |(_, frame)| *frame.at(x % across - 1, y % down - 1))
    })
}

#[derive(Clone, Copy)]
struct Hit {
    material: Material,
    shade: u8,
    depth: f32,
}

fn frame(yaw: f32, pose: Pose) -> Grid<u8> {
    let hits = Grid::from_fn(CELL_WIDTH, CELL_HEIGHT, |x, y| {
        look(vec2(x as f32, y as f32) + 0.5 - GROUND, yaw, pose)
    });
    let index = |material: Material, shade: u8| 1 + material as u8 * SHADES + shade;
    hits.map(|(x, y), hit| {
        let around = [(x.max(1) - 1, y), (x + 1, y), (x, y.max(1) - 1), (x, y + 1)];
        let front = around
            .into_iter()
            .filter_map(|(x, y)| *hits.at(x.min(CELL_WIDTH - 1), y.min(CELL_HEIGHT - 1)))
            .min_by(|a, b| a.depth.total_cmp(&b.depth));
        match (hit, front) {
            (None, None) => 0,
            (None, Some(front)) => index(front.material, 0),
            // A darker line parts a limb from what is behind it.
            (Some(hit), Some(front)) if hit.depth - front.depth > 3.2 => {
                index(hit.material, hit.shade.saturating_sub(2).max(1))
            }
            (Some(hit), _) => index(hit.material, hit.shade),
        }
    })
}

/// Follows the ray through a point of the screen until it meets the gnome.
fn look(screen: Vec2, yaw: f32, pose: Pose) -> Option<Hit> {
    let to_model = |view: Vec3| {
        let level = turn(view.zy(), PITCH);
        let ground = turn(vec2(view.x, level.x), yaw);
        vec3(ground.x, level.y, ground.y)
    };
    let (eye, ray) = (to_model(vec3(screen.x, -screen.y, 30.0)), to_model(-Vec3::Z));
    let distance = |point| nearest(point, pose).distance;
    let mut depth = 0.0;
    while depth < 60.0 {
        let point = eye + ray * depth;
        let part = nearest(point, pose);
        if part.distance < 0.05 {
            let slope =
                Vec3::AXES.map(|axis| distance(point + axis * 0.2) - distance(point - axis * 0.2));
            let normal = Vec3::from(slope).normalize();
            let openness = (distance(point + normal * 2.0) / 2.0).clamp(0.0, 1.0);
            let light = (0.56 + 0.44 * normal.dot(to_model(LIGHT))) * (0.72 + 0.28 * openness);
            let shade = (0.7 + 4.6 * light).clamp(1.0, f32::from(SHADES - 1)) as u8;
            return Some(Hit { material: part.material, shade, depth });
        }
        depth += 0.8 * part.distance;
    }
    None
}
