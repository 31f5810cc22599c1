//! What a call costs through the C interface, beside the same call in Rust on views that are
//! already made: `cargo bench -p rasterbob-c`.

#![allow(unsafe_code, reason = "it calls the C interface")]

use std::hint::black_box;
use std::ptr::null;
use std::time::{Duration, Instant};

use rasterbob_c::*;
use rasterbob_core::{
    Color, Coverage8, Error, PremulBgra8888, Rect, Shape, Transform, View, ViewMut, Xrgb8888,
};

const SIDE: u32 = 64;

fn view_of<T>(format: rasterbob_format, pixels: &mut [T], side: u32) -> rasterbob_view {
    rasterbob_view {
        struct_size: size_of::<rasterbob_view>() as u32,
        format,
        pixels: pixels.as_mut_ptr().cast(),
        pitch: side as isize * size_of::<T>() as isize,
        width: side as i32,
        height: side as i32,
        x: 0,
        y: 0,
    }
}

fn nanoseconds(call: &mut impl FnMut()) -> f64 {
    const CALLS: u32 = 2000;
    let start = Instant::now();
    (0..CALLS).for_each(|_| call());
    start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
}

/// Prints the least times of the two, which take turns.
fn compare(name: &str, mut rust: impl FnMut(), c: impl Fn() -> rasterbob_status) {
    assert_eq!(c(), RASTERBOB_OK, "{name}");
    let (start, mut least) = (Instant::now(), [f64::MAX; 2]);
    while start.elapsed() < Duration::from_secs(1) {
        least[0] = least[0].min(nanoseconds(&mut rust));
        least[1] = least[1].min(nanoseconds(&mut || _ = black_box(c())));
    }
    let [rust, c] = least;
    println!("| {name} | {rust:.1} | {c:.1} | {:.1} |", c - rust);
}

/// Each side has its own copy of the pixels, aligned alike.
#[derive(Clone)]
#[repr(C, align(4096))]
struct Pixels {
    screen: [u32; (SIDE * SIDE) as usize],
    sprite: [u32; 64],
    mask: [u8; 64],
}

fn main() -> Result<(), Error> {
    let mut ours = Pixels { screen: [0; _], sprite: [0x8040_2010; _], mask: [100; _] };
    let mut theirs = ours.clone();
    let mut screen = ViewMut::<Xrgb8888>::from_pixels(&mut ours.screen, (SIDE, SIDE), SIDE as _)?;
    let sprite = View::<PremulBgra8888>::from_pixels(&ours.sprite, (8, 8), 8)?;
    let mask = View::<Coverage8>::from_pixels(&ours.mask, (8, 8), 8)?;
    let rect = Rect::new(0, 0, 8, 8);
    let wide = Rect::new(0, 0, 16, 8);
    let columns = [[0.8, 0.6], [-0.6, 0.8], [20.0, 20.0]];

    let target = &view_of(RASTERBOB_FORMAT_XRGB8888, &mut theirs.screen, SIDE);
    let source = &view_of(RASTERBOB_FORMAT_PREMUL_BGRA8888, &mut theirs.sprite, 8);
    let c_mask = &view_of(RASTERBOB_FORMAT_COVERAGE8, &mut theirs.mask, 8);
    let c_rect = rasterbob_rect { x: 0, y: 0, width: 8, height: 8 };
    let c_wide = rasterbob_rect { width: 16, ..c_rect };
    let [x_axis, y_axis, origin] = columns.map(|[x, y]| rasterbob_point { x, y });
    let corners = [0.0, 8.0].map(|x| rasterbob_point { x, y: x });
    // SAFETY: zeros are valid in every field.
    let (no_look, no_shape) = unsafe { std::mem::zeroed() };
    let faint = &rasterbob_look {
        struct_size: size_of::<rasterbob_look>() as u32,
        flags: RASTERBOB_LOOK_TINTED,
        tint: 0x80ff_ffff,
        ..no_look
    };
    let disc = &rasterbob_shape {
        struct_size: size_of::<rasterbob_shape>() as u32,
        figure: RASTERBOB_FIGURE_ELLIPSE,
        points: corners.as_ptr(),
        point_count: 2,
        ..no_shape
    };

    println!("| 8x8 | Rust, ns | C, ns | More |\n|---|--:|--:|--:|");
    // SAFETY: every pointer is to a live value of this function.
    unsafe {
        compare(
            "fill",
            || screen.fill(rect, Color::RED),
            || rasterbob_fill(target, c_rect, 0xffff_0000, RASTERBOB_BLEND_OVER),
        );
        compare(
            "fill_mask",
            || screen.fill_mask(mask, (0, 0), Color::RED),
            || rasterbob_fill_mask(target, c_mask, 0xffff_0000, RASTERBOB_BLEND_OVER),
        );
        compare(
            "blit",
            || screen.blit(sprite, (0, 0)),
            || rasterbob_blit(target, source, null(), 0, 0),
        );
        compare(
            "blit with an opacity",
            || screen.blit(sprite.sprite().opacity(128), (0, 0)),
            || rasterbob_blit(target, source, faint, 0, 0),
        );
        compare(
            "stretch",
            || screen.stretch(sprite, wide),
            || rasterbob_stretch(target, source, null(), c_wide),
        );
        compare(
            "draw",
            || screen.draw(sprite, Transform::from_columns(columns)),
            || {
                rasterbob_draw(
                    target,
                    source,
                    null(),
                    &rasterbob_transform { x_axis, y_axis, origin },
                )
            },
        );
        compare(
            "fill_shape",
            || screen.fill_shape(Shape::circle((4, 4), 4.0), Color::RED),
            || rasterbob_fill_shape(target, disc, 0xffff_0000, RASTERBOB_BLEND_OVER),
        );
        compare(
            "scan",
            || _ = black_box(screen.find(rect, 1)),
            || rasterbob_scan(target, c_rect, 1, 1, &mut rasterbob_rect::default()),
        );
    }
    Ok(())
}
