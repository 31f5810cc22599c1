//! What a call costs through the C interface, beside the same call in Rust: on views that are
//! already made, and on views that are checked at each call, as C's are. `cargo bench -p rasterbob-c`.

#![allow(unsafe_code, reason = "it calls the C interface")]

use std::hint::black_box;
use std::mem::offset_of;
use std::ptr::null;
use std::time::{Duration, Instant};

use rasterbob_c::*;
use rasterbob_core::{
    AnyColor, Color, Coverage8, Error, Mesh, PixelFormat, Rect, Shape, Transform, Vertex, View,
    ViewMut,
};

const SIDE: u32 = 64;

fn view_of(format: rasterbob_format, pixels: *mut u8, side: u32, pitch: u32) -> rasterbob_view {
    rasterbob_view {
        struct_size: size_of::<rasterbob_view>() as u32,
        format,
        pixels: pixels.cast(),
        pitch: pitch as isize,
        width: side as i32,
        height: side as i32,
        x: 0,
        y: 0,
        clipping: core::ptr::null(),
    }
}

fn nanoseconds(call: &mut impl FnMut()) -> f64 {
    const CALLS: u32 = 2000;
    let start = Instant::now();
    (0..CALLS).for_each(|_| call());
    start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
}

/// Each contestant has its own copy of the pixels, aligned alike.
#[repr(C, align(4096))]
struct Pixels {
    screen: [u8; 4 * (SIDE * SIDE) as usize],
    source: [u8; 4 * 64],
}

const PIXELS: Pixels = Pixels { screen: [0; _], source: [100; _] };

type Screen<'a> = ViewMut<'a, AnyColor>;

/// Prints the least times of the three, which take turns. `read` makes the call's source.
fn compare<S: Copy>(
    name: &str,
    read: impl Fn(&'static [u8]) -> Result<S, Error>,
    rust: impl Fn(&mut Screen<'_>, S),
    c: impl Fn() -> rasterbob_status,
) -> Result<(), Error> {
    fn screen(pixels: &mut Pixels) -> Result<Screen<'_>, Error> {
        let (format, side, pitch) = *black_box(&(PixelFormat::Xrgb8888, SIDE, 4 * SIDE as usize));
        ViewMut::with_format(format, &mut pixels.screen, (side, side), pitch)
    }
    assert_eq!(c(), RASTERBOB_OK, "{name}");
    let ([mut kept, mut fresh], bytes) = ([PIXELS; 2], &PIXELS.source);
    let (mut target, source) = (screen(&mut kept)?, read(bytes)?);
    let (start, mut least) = (Instant::now(), [f64::MAX; 3]);
    while start.elapsed() < Duration::from_secs(3) {
        let times = [
            nanoseconds(&mut || rust(black_box(&mut target), *black_box(&source))),
            nanoseconds(&mut || {
                if let (Ok(mut target), Ok(source)) = (screen(&mut fresh), read(black_box(bytes))) {
                    rust(&mut target, source);
                }
            }),
            nanoseconds(&mut || _ = black_box(c())),
        ];
        least = [0, 1, 2].map(|which| least[which].min(times[which]));
    }
    let [kept, fresh, c] = least;
    println!("| {name} | {kept:.0} | {fresh:.0} | {c:.0} | {:.0} | {:.0} |", c - kept, c - fresh);
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut theirs = PIXELS;
    let nothing = |_| Ok(());
    let sprite = |bytes| {
        let (format, side, pitch) = *black_box(&(PixelFormat::PremulBgra8888, 8, 32));
        View::with_format(format, bytes, (side, side), pitch)
    };
    let mask = |bytes| {
        let (side, pitch) = *black_box(&(8, 8));
        View::<Coverage8>::from_bytes(bytes, (side, side), pitch)
    };
    let rect = Rect::new(0, 0, 8, 8);
    let wide = Rect::new(0, 0, 16, 8);
    let columns = [[0.8, 0.6], [-0.6, 0.8], [20.0, 20.0]];
    let vertices =
        [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]].map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));

    let (screen, texels) = (theirs.screen.as_mut_ptr(), theirs.source.as_mut_ptr());
    let target = &view_of(RASTERBOB_FORMAT_XRGB8888, screen, SIDE, 4 * SIDE);
    let source = &view_of(RASTERBOB_FORMAT_PREMUL_BGRA8888, texels, 8, 32);
    let c_mask = &view_of(RASTERBOB_FORMAT_COVERAGE8, texels, 8, 8);
    let c_rect = rasterbob_rect { x: 0, y: 0, width: 8, height: 8 };
    let c_wide = rasterbob_rect { width: 16, ..c_rect };
    let [x_axis, y_axis, origin] = columns.map(|[x, y]| rasterbob_point { x, y });
    let corners = [0.0, 8.0].map(|x| rasterbob_point { x, y: x });
    // SAFETY: zeros are valid in every field.
    let (no_look, no_shape, no_mesh) = unsafe { std::mem::zeroed() };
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

    let mesh = &rasterbob_mesh {
        struct_size: size_of::<rasterbob_mesh>() as u32,
        flags: RASTERBOB_MESH_HAS_Z | RASTERBOB_MESH_HAS_UV | RASTERBOB_MESH_HAS_COLOR,
        vertices: vertices.as_ptr().cast(),
        vertex_count: vertices.len(),
        vertex_size: size_of::<Vertex>(),
        uv_offset: offset_of!(Vertex, uv),
        color_offset: offset_of!(Vertex, color),
        ..no_mesh
    };
    let turn = &rasterbob_transform { x_axis, y_axis, origin };
    let (red, over) = (0xffff_0000, RASTERBOB_BLEND_OVER);

    println!(
        "| 8x8, ns | Rust | Rust, making its views | C | More than the first | And the second |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    // SAFETY: every pointer is to a live value of this function.
    unsafe {
        compare(
            "fill",
            nothing,
            |screen, ()| screen.fill(rect, Color::RED),
            || rasterbob_fill(target, c_rect, red, over),
        )?;
        compare(
            "scan",
            nothing,
            |screen, ()| _ = black_box(screen.find(rect, 1)),
            || rasterbob_scan(target, c_rect, 1, 1, &mut rasterbob_rect::default()),
        )?;
        compare(
            "fill_mask",
            mask,
            |screen, mask| screen.fill_mask(mask, (0, 0), Color::RED),
            || rasterbob_fill_mask(target, c_mask, red, over),
        )?;
        compare(
            "blit",
            sprite,
            |screen, sprite| screen.blit(sprite, (0, 0)),
            || rasterbob_blit(target, source, null(), 0, 0),
        )?;
        compare(
            "blit with a look",
            sprite,
            |screen, sprite| screen.blit(sprite.sprite().opacity(128), (0, 0)),
            || rasterbob_blit(target, source, faint, 0, 0),
        )?;
        compare(
            "stretch",
            sprite,
            |screen, sprite| screen.stretch(sprite, wide),
            || rasterbob_stretch(target, source, null(), c_wide),
        )?;
        compare(
            "draw",
            sprite,
            |screen, sprite| screen.draw(sprite, Transform::from_columns(columns)),
            || rasterbob_draw(target, source, null(), turn),
        )?;
        compare(
            "fill_shape",
            nothing,
            |screen, ()| screen.fill_shape(Shape::circle((4, 4), 4.0), Color::RED),
            || rasterbob_fill_shape(target, disc, red, over),
        )?;
        compare(
            "draw_mesh",
            nothing,
            |screen, ()| screen.draw_mesh(&Mesh::unindexed(&vertices)),
            || rasterbob_draw_mesh(target, null(), null(), mesh),
        )
    }
}
