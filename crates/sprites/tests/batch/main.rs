//! A batch equals drawing its entries one by one, and a steady frame allocates nothing.

#![cfg(feature = "rayon")]

mod clips;
mod damage;
mod frames;
mod meshes;
mod random;
mod redraw;
mod support;

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::{Batch, LastFrame, Order, TextureId};

use self::support::{Shape, *};

#[test]
fn a_batch_equals_its_entries_drawn_in_order_on_any_number_of_threads() {
    let rng = &mut Rng::with_seed(4);
    let (art, mut batch) = (art(rng), Batch::new());
    let textures = textures(&art);
    // From too few for threads, through bands for the cache, to so many that most are hidden.
    for (size, count, rarity) in [
        ((50, 40), 0, 1),
        ((90, 70), 30, 1),
        ((3000, 300), 400, 2),
        ((333, 270), 2500, 50),
        ((130, 100), 20_000, 300),
    ] {
        for order in [Order::Recorded, Order::Texture, Order::BackToFront, Order::FrontToBack] {
            let (blank, origin) =
                (Screen::new(size).unwrap(), Point::new(rng.i32(-99..99), rng.i32(-99..99)));
            let entries = entries(rng, count, rarity, blank.translate(origin).visible());
            let mut expected = blank.clone();
            one_by_one(&mut expected.translate_mut(origin), &entries, order, &textures);
            record(&mut batch, &entries);
            batch.set_order(order);
            for threads in [1, 2, 5] {
                let mut screen = blank.clone();
                pool(threads)
                    .install(|| batch.render(&mut screen.translate_mut(origin), &textures));
                assert!(screen == expected, "{count} entries, {order:?}, {threads} threads");
            }
        }
    }
}

/// Draws a batch on one thread and on two.
#[track_caller]
fn assert_batch_draws<F: KnownFormat>(
    batch: &mut Batch<F::Ink>,
    textures: &[Sprite<'_, F::Ink>],
    expected: &Surface<F>,
) {
    for threads in [1, 2] {
        let mut screen = Surface::<F>::new(expected.size()).unwrap();
        pool(threads).install(|| batch.render(&mut screen, textures));
        assert!(screen == *expected, "{threads} threads");
    }
}

#[test]
fn a_crowd_of_keyed_sprites_hides_only_what_it_covers() {
    fn crowd<F: KnownFormat>(textures: &[Sprite<'_, F::Ink>]) {
        let rng = &mut Rng::with_seed(6);
        let (mut batch, mut expected) = (Batch::new(), Surface::<F>::new((200, 150)).unwrap());
        for _ in 0..20_000 {
            let (texture, at) =
                (rng.usize(..textures.len()), (rng.i32(-30..200), rng.i32(-30..150)));
            batch.blit(TextureId::new(texture), at);
            expected.blit(textures[texture], at);
        }
        assert_batch_draws(&mut batch, textures, &expected);
    }
    let rng = &mut Rng::with_seed(7);
    let indices = Surface::<Indexed8>::from_fn((24, 21), |_| rng.u8(..4)).unwrap();
    let palette = [Color::MAGENTA, Color::RED, Color::BLUE.with_alpha(99), Color::WHITE];
    let (swap, glass) =
        (Remap::IDENTITY.with(1, 0), Translucency::new([core::array::from_fn(|i| !i as u8); 256]));
    let keyed = indices.keyed(0);
    crowd::<Indexed8>(&[keyed, indices.keyed(2), keyed.remap(&swap), keyed.translucent(&glass)]);

    let words = Screen::from_sprite(indices.with_palette(&palette)).unwrap();
    let words = words.keyed(Color::MAGENTA);
    let (tinted, faint) = (words.tint(Color::hex(0x80c0ff)), words.opacity(200));
    crowd::<Rgb565>(&[words, tinted, faint, keyed.with_palette(&palette)]);
}

#[test]
fn cut_and_projected_meshes_are_whole_in_every_band() {
    let corners = [[50.0, 1e30, 1.0], [0.0, 200.0, -1e-30], [100.0, 200.0, -1e-30]];
    let corners = corners.map(|position| Vertex::new(position, [0.0; 2]));
    let (mut batch, mut expected) = (Batch::new(), Surface::<Xrgb8888>::new((640, 480)).unwrap());
    expected.clear(Color::BLUE);
    batch.fill(expected.visible(), Color::BLUE);
    expected.draw_mesh(&Mesh::new(&corners, &[0_u16, 1, 2]));
    batch.draw_mesh(None, &corners, &[0_u16, 1, 2]);
    assert_batch_draws(&mut batch, &[], &expected);

    let corners =
        [[-9.0, -7.0], [8.0, -2.0], [1.0, 7.0]].map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
    let (camera, viewport) = (Matrix::orthographic(20.0, 15.0, -1.0, 1.0), expected.visible());
    expected.clear(Color::BLACK);
    expected.draw_mesh(&Mesh::new(&corners, &[0_u16, 1, 2]).camera(camera, viewport));
    batch.clear();
    batch.set_camera(Some((camera, viewport)));
    batch.draw_mesh(None, &corners, &[0_u16, 1, 2]);
    assert_eq!(expected.get((320, 240)), Some(Color::WHITE));
    assert_batch_draws(&mut batch, &[], &expected);
}

#[test]
fn a_batch_under_a_camera_is_the_same_on_any_number_of_threads() {
    let rng = &mut Rng::with_seed(8);
    let (art, mut batch, mut alone) = (art(rng), Batch::new(), Screen::new((420, 333)).unwrap());
    let textures = textures(&art);
    // Leaning so far that the near plane cuts some.
    let view = Matrix::look_at([210.0, 260.0, -60.0], [210.0, 150.0, 0.0], [0.0, -1.0, 0.0]);
    let camera = Matrix::perspective(Angle::degrees(80.0), 1.3, 30.0, 900.0) * view;
    batch.set_camera(Some((camera, alone.visible().inset(5))));
    record(&mut batch, &entries(rng, 2500, 3, alone.visible()));
    pool(1).install(|| batch.render(&mut alone, &textures));
    assert!(alone.bytes().iter().filter(|&&byte| byte != 0).count() > 100_000);
    assert_batch_draws(&mut batch, &textures, &alone);
}

#[test]
fn tints_multiply_and_any_nan_is_depth_zero() {
    let white = [View::<Rgb565>::constant(&[0xffff], 1).sprite()];
    let expected = Screen::from_fn((1, 1), |_| Color::RED).unwrap();
    for nan in [f32::NAN, -f32::NAN] {
        let mut batch = Batch::new();
        batch.set_order(Order::BackToFront);
        batch.fill(expected.visible(), Color::BLUE);
        let entry = batch.blit(TextureId::new(0), (0, 0));
        entry.tint(Color::MAGENTA).tint(Color::hex(0xffff00)).depth(nan);
        assert_batch_draws(&mut batch, &white, &expected);
    }
}

#[test]
fn a_projection_applies_to_every_kind_of_entry() {
    let (mut batch, mut screen) = (Batch::new(), Surface::<Indexed8>::new((8, 4)).unwrap());
    // Four units across and two up, so each is two pixels and y is turned over.
    batch.set_camera(Some((
        Matrix::orthographic_off_center(0.0, 4.0, 0.0, 2.0, -1.0, 1.0),
        screen.visible(),
    )));
    batch.fill(Rect::new(0, 0, 1, 2), 9);
    batch.blit(TextureId::new(0), (1, 0));
    batch.draw(TextureId::new(0), Transform::at((2.0, 1.0))).crop(Rect::new(1, 0, 1, 1));
    let corner =
        [[3.0, 0.0], [4.1, 0.0], [3.0, 1.1]].map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
    batch.draw_mesh(Some(TextureId::new(0)), &corner, &[0_u32, 1, 2]);
    batch.render(&mut screen, &[View::<Indexed8>::constant(&[1, 2], 2).sprite()]);
    let expected = [
        [9, 9, 0, 0, 2, 2, 0, 0],
        [9, 9, 0, 0, 2, 2, 0, 0],
        [9, 9, 1, 1, 2, 2, 1, 0],
        [9, 9, 1, 1, 2, 2, 1, 1],
    ];
    assert_eq!(screen.bytes(), expected.as_flattened());
}

mod counting {
    #![allow(unsafe_code, reason = "an allocator that counts")]

    use std::alloc::{GlobalAlloc, Layout, System};
    use std::cell::Cell;
    use std::sync::atomic::{AtomicUsize, Ordering};

    thread_local!(pub(crate) static IS_WATCHED: Cell<bool> = const { Cell::new(false) });
    thread_local!(pub(crate) static OWN: Cell<usize> = const { Cell::new(0) });
    pub(crate) static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

    struct Counting;

    #[global_allocator]
    static ALLOCATOR: Counting = Counting;

    // SAFETY: it passes everything on to the system's allocator.
    unsafe impl GlobalAlloc for Counting {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            ALLOCATIONS.fetch_add(IS_WATCHED.get().into(), Ordering::Relaxed);
            OWN.set(OWN.get() + 1);
            // SAFETY: as the caller promises.
            unsafe { System.alloc(layout) }
        }

        unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
            // SAFETY: as the caller promises.
            unsafe { System.dealloc(memory, layout) }
        }
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let rng = &mut Rng::with_seed(5);
    let (art, mut batch, mut screen) = (art(rng), Batch::new(), Screen::new((300, 260)).unwrap());
    let (textures, pool) = (textures(&art), pool(2));
    let mut entries = entries(rng, 5000, 40, screen.visible());
    batch.set_order(Order::BackToFront);
    let mut last = LastFrame::new(Color::BLACK);
    pool.broadcast(|_| counting::IS_WATCHED.set(true));
    let counts = pool.install(|| {
        [(); 14].map(|()| {
            let before = counting::ALLOCATIONS.load(std::sync::atomic::Ordering::Relaxed);
            for entry in &mut entries {
                if let Shape::Blit(at) = &mut entry.shape {
                    *at += Point::new(rng.i32(-4..=4), rng.i32(-4..=4));
                }
            }
            record(&mut batch, &entries);
            batch.render(&mut screen, &textures);
            batch.redraw(&mut last, &mut screen, &textures);
            counting::ALLOCATIONS.load(std::sync::atomic::Ordering::Relaxed) - before
        })
    });
    assert!(counts[0] > 0);
    // A redraw keeps two frames, and its list of rectangles grows for a while.
    assert_eq!(counts[4..], [0; 10]);
}

#[test]
fn a_steady_frame_of_every_operation_allocates_nothing() {
    let (rng, area) = (&mut Rng::with_seed(13), Rect::new(0, 0, 700, 500));
    let (art, mut screen) = (random::Art::new(rng), Screen::new(area.size()).unwrap());
    let frames = [(); 2].map(|()| random::items(rng, 300, 2));
    let (mut batch, mut last, pool) = (Batch::new(), LastFrame::new(Color::BLACK), pool(1));
    let counts = pool.install(|| {
        [0, 1, 0, 1, 0, 1, 0, 1, 0, 1].map(|number| {
            let before = counting::OWN.get();
            let mut frame = batch.record(area);
            random::draw_colors(&mut frame.scope(), &frames[number], (&art, area));
            frame.redraw(&mut last, &mut screen);
            frame.render(&mut screen);
            counting::OWN.get() - before
        })
    });
    assert!(counts[0] > 0);
    assert_eq!(counts[6..], [0; 4]);
}

#[test]
fn extended_and_masked_sprites_are_drawn_as_they_are_one_by_one() {
    let art = View::<Indexed8>::constant(&[1, 2, 3, 4], 2).sprite();
    let textures = [
        art.extended(Address::Wrap),
        art.masked(View::constant(&[0, 255], 2), (0, 0)).flip(Flip::Both),
    ];
    let (mut batch, place) = (Batch::new(), Transform::at((1, 0)));
    let [mut recorded, mut direct] =
        [(); 2].map(|()| Surface::<Indexed8>::new((640, 480)).unwrap());
    batch.draw(TextureId::new(0), place);
    batch.blit(TextureId::new(1), (0, 0));
    batch.render(&mut recorded, &textures);
    direct.draw(textures[0], place);
    direct.blit(textures[1], (0, 0));
    assert_eq!(direct.bytes()[..3], [2, 3, 2]);
    assert!(recorded == direct);
}

#[test]
fn an_entry_can_be_flipped_and_a_redraw_notices() {
    let textures = [View::<Indexed8>::constant(&[1, 2, 3], 3).sprite()];
    let (mut batch, mut last) = (Batch::new(), LastFrame::new(0));
    let mut screen = Surface::<Indexed8>::new((2, 1)).unwrap();
    for (flip, expected) in [(Flip::None, [1, 2]), (Flip::Horizontal, [2, 1])] {
        batch.clear();
        batch.blit(TextureId::new(0), (0, 0)).crop(Rect::new(0, 0, 2, 1)).flip(flip);
        batch.redraw(&mut last, &mut screen, &textures);
        assert_eq!(screen.bytes(), expected);
    }
}

#[test]
fn a_tint_colours_fills_and_bare_meshes_with_or_without_a_camera() {
    let (yellow, mut batch) = (Color::hex(0xffff00), Batch::new());
    let expected = Screen::from_fn((2, 1), |_| Color::RED).unwrap();
    let corners = [[1.0, 0.0], [4.0, 0.0], [1.0, 3.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]).with_color(yellow));
    batch.fill(Rect::new(0, 0, 1, 1), yellow).tint(Color::MAGENTA);
    batch.draw_mesh(None, &corners, &[0_u16, 1, 2]).tint(Color::MAGENTA);
    assert_batch_draws(&mut batch, &[], &expected);
    let pixels = Matrix::orthographic_off_center(0.0, 2.0, 1.0, 0.0, -1.0, 1.0);
    batch.set_camera(Some((pixels, expected.visible())));
    assert_batch_draws(&mut batch, &[], &expected);
}

#[test]
fn depth_counts_without_being_asked_for() {
    let (mut batch, expected) = (Batch::new(), Screen::from_fn((1, 1), |_| Color::RED).unwrap());
    batch.fill(expected.visible(), Color::RED);
    batch.fill(expected.visible(), Color::BLUE).depth(1.0);
    assert_batch_draws(&mut batch, &[], &expected);
}

#[test]
fn a_pixel_with_colour_and_no_alpha_shows_above_a_crowd() {
    let wall = Screen::from_fn((16, 16), |_| Color::BLUE).unwrap();
    let glow = View::<PremulRgba8888>::from_bytes(&[255, 0, 0, 0], (1, 1), 4).unwrap();
    let mut batch = Batch::new();
    (0..2000).for_each(|_| _ = batch.blit(TextureId::new(0), (0, 0)));
    batch.blit(TextureId::new(1), (3, 4));
    let mut expected = wall.clone();
    expected.set((3, 4), Color::MAGENTA);
    assert_batch_draws(&mut batch, &[wall.sprite(), glow.sprite()], &expected);
}
