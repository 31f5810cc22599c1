//! The walker's landscapes and sheets, and the palette that they share.

mod cave;
mod flora;
mod gnome;
mod pigment;
mod plan;
mod rock;
mod sheet;
mod water;

use glam::vec2;

use crate::file::Picture;
use crate::paint::{Grid, Rgb, palette, rgb};
use pigment::Pigment;
use plan::{HEIGHT, PAGE_WIDTH};

const FLOOR_INDEX: u8 = 116;
const FLOOR_COLOR: Rgb = rgb(0x29e729);
const FIRST_CYCLING_INDEX: u8 = 152;
const CYCLING_COLORS: [u32; 8] =
    [0x2a8ce0, 0x38a8f0, 0x50c8fa, 0x80e4ff, 0xd8fcff, 0x98ecff, 0x58ccfa, 0x34a4ec];
const KEY_COLOR: Rgb = rgb(0x000000);

pub(crate) fn pictures() -> Vec<(String, Picture)> {
    let cave = Grid::from_fn(3 * PAGE_WIDTH, HEIGHT, |x, y| cave::paint(vec2(x as f32, y as f32)));

    let mut colors: Vec<_> = [KEY_COLOR].into_iter().chain(sheet::colors()).collect();
    let cycling = FIRST_CYCLING_INDEX..FIRST_CYCLING_INDEX + 8;
    let free: Vec<u8> = (colors.len() as u8..=255)
        .filter(|index| *index != FLOOR_INDEX && !cycling.contains(index))
        .collect();
    let samples = cave.cells.iter().step_by(7).filter_map(|pigment| pigment.color());
    let cave_colors = palette::choose(samples, free.len());

    colors.resize(256, FLOOR_COLOR);
    let entries = free.iter().copied().zip(cave_colors.iter().copied());
    for (index, color) in entries.chain(cycling.zip(CYCLING_COLORS.map(rgb))) {
        colors[usize::from(index)] = color;
    }

    let indices = cave.map(|place, pigment| match *pigment {
        Pigment::Plain(color) => free[palette::dither(&cave_colors, color, place)],
        Pigment::Cycling(phase) => FIRST_CYCLING_INDEX + (phase.floor() as i32).rem_euclid(8) as u8,
        Pigment::Floor => FLOOR_INDEX,
    });
    let pages = (0..3).map(|page| {
        let crop = Grid::from_fn(PAGE_WIDTH, HEIGHT, |x, y| *indices.at(page * PAGE_WIDTH + x, y));
        (format!("cave-{page}.png"), Picture::Indexed(crop, colors.clone()))
    });
    let sheets = (0..8).map(|direction| {
        (format!("gnome-{direction}.png"), Picture::Keyed(sheet::draw(direction), colors.clone()))
    });
    pages.chain(sheets).collect()
}
