//! What a draw may use: no heap, and no more stack than a new thread has.
//!
//! Unoptimised code takes the most stack, so also run this with `CARGO_PROFILE_DEV_OPT_LEVEL=0`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::thread;

use rasterbob_core::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as the caller promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

const AREA: Rect = Rect::new(0, 0, 40, 3);

fn draw_sprite(screen: &mut Surface<AnyColor>, sprite: Sprite<'_>, mipmaps: &Mipmaps) {
    screen.blit(sprite, (1, 0));
    screen.blit_parts(sprite, [Stamp::new(AREA, (2, 0)).flip(Flip::Both)]);
    screen.tile(sprite, AREA);
    screen.stretch(sprite, AREA);
    screen.nine_slice(sprite, Rect::new(1, 1, 2, 2), AREA);
    screen.draw(sprite, Transform::at((4.0, 0.0)).rotate(Angle::degrees(30.0)));
    screen.warp(sprite, |_, u, v| [u, v].into_iter().for_each(|run| run.fill(0.3)));

    let vertices = [(0.0, 0.0, Color::RED), (9.0, 0.0, Color::BLUE), (0.0, 1e9, Color::WHITE)]
        .map(|(x, y, color)| Vertex::new([x, y, 0.5], [x, y]).with_color(color));
    let mesh = Mesh::new(&vertices, &[0_u16, 1, 2]).texture(sprite);
    screen.draw_mesh(&mesh);
    screen.draw_mesh_with_depth(
        &mesh.mipmaps(mipmaps).pixel_fn(&|pixel| pixel.color),
        &mut DepthBuffer::new(&mut [1.0; 120], AREA).unwrap(),
    );
}

fn draw_the_rest(screen: &mut Surface<AnyColor>, indices: &Surface<Indexed8>) {
    let (glass, corners) = (Color::RED.with_alpha(99), [(0, 0), (30, 1), (2, 9)].map(Point::from));
    screen.clear(Color::BLUE);
    screen.outline_circle((9, 1), 5, glass);
    screen.fill_polygon(&corners, glass);
    screen.outline_polygon(&corners, glass);
    screen.text(&Font::BUILT_IN, (0, 0), format_args!("{}", black_box(7)), glass);
    screen.blit_scanlines(indices, (0, 0), |_| &[Color::RED]);
    screen.copy_within(AREA, (1, 1));
    screen.scroll((1, 1));
    let (stops, contour) = ([(0.0, glass), (1.0, Color::BLUE)], corners.map(Vec2::from));
    screen.fill_shape(Shape::polygon(&contour), Fill::from(glass).border(1.0, glass));
    screen.fill_shape(Shape::ring((9, 1), 3e6, 6e6), Gradient::radial((0, 0), 9.0, &stops));
    screen.blur(255);
    screen.pack(Panel::rows(Packing::ONE_BIT).dithered(), &mut [0; 15], 5).unwrap();
    screen.strips(7, |mut strip| strip.bands(1).for_each(|mut band| band.clear(glass)));
    black_box(screen.find(AREA, 5));
}

fn draw_everything() {
    assert_eq!(allocations_in(|| drop(black_box(Box::new(1)))), 1);
    let indices = Surface::<Indexed8>::from_fn((4, 4), |at| at.x as u8).unwrap();
    let colors = Surface::<Rgba8888>::from_fn((4, 4), |_| Color::RED.with_alpha(9)).unwrap();
    let words = Surface::<Rgb565>::new((4, 4)).unwrap();
    let mipmaps = Mipmaps::new(&colors).unwrap();
    let sprites = [
        indices.keyed(0).remap(&Remap::IDENTITY).with_palette(&[Color::RED, Color::LIME]),
        colors.sprite().dithered(),
        words.keyed(Color::RED),
        colors.sprite().filter(Filter::Area).outlined(Color::RED).smooth_edges(),
        Bitmap::new(Packing::ONE_BIT, &[9; 4], Size::new(4, 4), 1)
            .unwrap()
            .coverage()
            .extended(Address::Mirror),
        words.sprite().masked(View::constant(&[9; 16], 4), (1, 0)).flash(Color::RED),
    ];
    for level in SimdLevel::available() {
        SimdLevel::cap(level);
        for &format in PixelFormat::ALL.iter().filter(|&&format| format != PixelFormat::Indexed8) {
            let mut screen = Surface::with_format(format, AREA.size()).unwrap();
            let count = allocations_in(|| {
                for sprite in sprites {
                    draw_sprite(&mut screen, sprite, &mipmaps);
                    draw_sprite(&mut screen, sprite.filter(Filter::Bilinear).opacity(99), &mipmaps);
                }
                draw_the_rest(&mut screen, &indices);
            });
            assert_eq!(count, 0, "{level} {format:?}");
        }
    }
}

#[test]
fn drawing_allocates_nothing_and_fits_a_new_threads_stack() {
    thread::Builder::new().stack_size(2 << 20).spawn(draw_everything).unwrap().join().unwrap();
}
