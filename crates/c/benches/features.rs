//! Paths, strokes, clips and batches through the C interface, beside the same work in Rust, small and
//! large. `cargo bench -p rasterbob-c --bench features`.

#![allow(unsafe_code, reason = "it calls the C interface")]

use std::mem::zeroed;
use std::time::{Duration, Instant};

use rasterbob_c::*;
use rasterbob_core::{Angle, Canvas, Color, Error, Rect, Shape, Stroke, Surface, Vec2, Xrgb8888};
use rasterbob_sprites::Batch;

const SIDE: u32 = 800;
const INK: Color = Color::rgba(250, 180, 90, 153);
const C_INK: rasterbob_color = 0x99fa_b45a;
const OVER: rasterbob_blend = RASTERBOB_BLEND_OVER;
/// The fills in a batch's frame.
const FILLS: i32 = 100;

type Screen = Surface<Xrgb8888>;

/// A star of 11 points, so many pixels across.
fn star(side: u32) -> [Vec2; 22] {
    let half = side as f32 / 2.0;
    std::array::from_fn(|corner| {
        let direction = Angle::degrees(corner as f32 * 360.0 / 22.0).direction();
        Vec2::new(half + 2.3, half + 2.6) + direction * half * [1.0, 0.6][corner % 2]
    })
}

fn microseconds(mut call: impl FnMut()) -> f64 {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_millis(2) {
        (0..8).for_each(|_| call());
        calls += 8;
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
}

/// Checks that the two draw the same, and prints their least times.
fn compare(
    (name, side): (&str, u32),
    mut rust: impl FnMut(&mut Screen),
    mut c: impl FnMut(&rasterbob_view) -> rasterbob_status,
) -> Result<(), Error> {
    let (mut ours, mut theirs) = (Screen::new((SIDE, SIDE))?, Screen::new((SIDE, SIDE))?);
    let view = rasterbob_view {
        struct_size: size_of::<rasterbob_view>() as u32,
        format: RASTERBOB_FORMAT_XRGB8888,
        pixels: theirs.bytes_mut().as_mut_ptr().cast(),
        pitch: theirs.pitch() as _,
        width: SIDE as i32,
        height: SIDE as i32,
        // SAFETY: zeros are valid in every field.
        ..unsafe { zeroed() }
    };
    let mut least = [f64::MAX; 2];
    for _ in 0..100 {
        let times = [microseconds(|| rust(&mut ours)), microseconds(|| _ = c(&view))];
        least = [0, 1].map(|which| least[which].min(times[which]));
    }
    ours.clear(Color::BLACK);
    rust(&mut ours);
    let whole = rasterbob_rect { x: 0, y: 0, width: view.width, height: view.height };
    // SAFETY: the view's pixels are live, and nothing else borrows them.
    let cleared = unsafe { rasterbob_fill(&view, whole, 0xff00_0000, OVER) };
    assert!([cleared, c(&view)] == [RASTERBOB_OK; 2] && ours == theirs, "{name}");
    let [rust, c] = least;
    println!("| {name} | {side} | {rust:.2} | {c:.2} | {:.2} |", c / rust);
    Ok(())
}

fn main() -> Result<(), Error> {
    println!("| Work | Side | Rust, µs | C, µs | Times as long |\n|---|--:|--:|--:|--:|");
    for side in [21, 690] {
        let corners = star(side);
        let (shape, rect) = (Shape::polygon(&corners), Rect::new(0, 0, side, side));
        let c_rect = |x| rasterbob_rect { x, y: x, width: side as i32, height: side as i32 };
        let points = corners.map(|Vec2 { x, y }| rasterbob_point { x, y });
        // SAFETY: zeros are valid in every field, and every pointer is to a live value of this function.
        unsafe {
            let c_shape = &rasterbob_shape {
                struct_size: size_of::<rasterbob_shape>() as u32,
                figure: RASTERBOB_FIGURE_POLYGON,
                points: points.as_ptr(),
                point_count: points.len(),
                ..zeroed()
            };
            let struct_size = size_of::<rasterbob_stroke>() as u32;
            let stroke = &rasterbob_stroke { struct_size, width: 2.0, ..zeroed() };
            let struct_size = size_of::<rasterbob_clipping>() as u32;
            let clipping = &rasterbob_clipping { struct_size, shape: c_shape, ..zeroed() };
            compare(
                ("a star", side),
                |screen| screen.fill_shape(shape, INK),
                |view| rasterbob_fill_shape(view, c_shape, C_INK, OVER),
            )?;
            compare(
                ("its stroke", side),
                |screen| screen.fill_shape(shape.stroke(Stroke::new(2.0)), INK),
                |view| {
                    rasterbob_fill_shape(view, &rasterbob_shape { stroke, ..*c_shape }, C_INK, OVER)
                },
            )?;
            compare(
                ("a fill, clipped to it", side),
                |screen| _ = screen.clip_to_shape(shape, |mut inside| inside.fill(rect, INK)),
                |view| {
                    rasterbob_fill(&rasterbob_view { clipping, ..*view }, c_rect(0), C_INK, OVER)
                },
            )?;
            let (mut batch, c_batch) = (Batch::new(), rasterbob_batch_new());
            compare(
                ("a batch of 100 fills", side),
                |screen| {
                    let mut frame = batch.record(screen.visible());
                    (0..FILLS).for_each(|at| frame.fill(rect.translate((at, at)), INK));
                    frame.render(screen);
                },
                |view| {
                    let mut recorder = *view;
                    rasterbob_batch_begin(c_batch, view, &mut recorder);
                    (0..FILLS)
                        .for_each(|at| _ = rasterbob_fill(&recorder, c_rect(at), C_INK, OVER));
                    rasterbob_batch_render(c_batch)
                },
            )?;
            rasterbob_batch_free(c_batch);
        }
    }
    Ok(())
}
