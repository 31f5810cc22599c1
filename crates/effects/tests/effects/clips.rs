//! The effects keep inside a clip, on threads too.

use rasterbob_core::*;
use rasterbob_effects::{OffsetTable, Scroller, Shift, Vortex, Warp};

use crate::at_every_level_and_thread_count;

/// Large enough for several bands.
const FRAME: Rect = Rect::new(0, 0, 1030, 530);

fn noise<F: KnownFormat>(size: Size) -> Surface<F> {
    let mut surface = Surface::<F>::new(size).unwrap();
    for (byte, number) in surface.bytes_mut().iter_mut().zip(0_u32..) {
        *byte = (number.wrapping_mul(number ^ 0x9e37_79b9) >> 13) as u8;
    }
    surface
}

/// Asserts that an effect under nested clips is its whole picture, copied through them.
fn assert_clipped<F: KnownFormat>(draw: impl Fn(&mut ViewMut<'_, F>) + Sync) {
    let shapes =
        [Shape::ellipse((520, 260), (514.5, 259.0)), Shape::ring((500, 300), 400.0, 600.0)];
    let [outer, inner] = shapes.map(|shape| Clip::new(shape, FRAME).unwrap());
    let old = Surface::<F>::from_sprite(&noise::<F>(FRAME.size())).unwrap();
    let (mut whole, mut expected) = (old.clone(), old.clone());
    draw(&mut whole.view_mut());
    expected.clip_to(&outer).clip_to(&inner).copy_from(&whole, (0, 0));
    assert!(expected != old && expected != whole);
    let old = old.bytes();
    at_every_level_and_thread_count(|| {
        let mut screen = Surface::<F>::new(FRAME.size()).unwrap();
        screen.bytes_mut().copy_from_slice(old);
        draw(&mut screen.clip_to(&outer).clip_to(&inner));
        assert!(screen == expected);
    });
}

#[test]
fn offset_tables() {
    fn check<F: KnownFormat>() {
        let table = OffsetTable::anis(FRAME.size(), (400, 200)).unwrap();
        let scroller = Scroller::<F>::new(table, &noise(Size::new(256, 256))).unwrap();
        assert_clipped(|view| scroller.draw(view, Shift::new(3, 5)));
    }
    check::<Indexed8>();
    check::<Xrgb8888>();
}

#[test]
fn vortices_and_warps() {
    let (art, vortex) = (noise::<Xrgb8888>(FRAME.size()), Vortex::new(0.3, Angle::degrees(20.0)));
    assert_clipped::<Xrgb8888>(|view| vortex.draw(view, &art, FRAME));
    let indices = noise::<Indexed8>(Size::new(64, 64));
    assert_clipped::<Indexed8>(|view| {
        Warp::new(|at| at * at.y).mesh(9).draw(view, &indices, FRAME)
    });
}

#[test]
fn warps_draw_alike_in_a_recording_and_a_still_vortex_does_no_damage() {
    let (photo, rect) = (noise::<Xrgb8888>(FRAME.size()), FRAME.inset(9));
    let (sprite, lens) =
        (photo.sprite().filter(Filter::Bilinear), Warp::new(|at| at * at.length()));
    let (mut list, mut last) = (DisplayList::new(), LastFrame::new(Color::BLACK));
    let mut screen = Surface::<Rgb565>::new(FRAME.size()).unwrap();
    let corner = Rect::new(0, 0, 64, 32);
    for (radians, is_still) in [(0.5, false), (0.5, true), (0.6, false)] {
        let (vortex, mut expected) =
            (Vortex::new(0.4, Angle::radians(radians)), Surface::new(FRAME.size()).unwrap());
        vortex.draw(&mut expected, sprite, rect);
        lens.draw(&mut expected, sprite, corner);
        let mut frame = list.record(FRAME);
        frame.clear(Color::BLACK);
        vortex.draw(&mut frame, sprite, rect);
        lens.draw(&mut frame, sprite, corner);
        assert_eq!(frame.redraw(&mut last, &mut screen) == [corner], is_still);
        assert!(screen == expected);
    }
}
