//! A redrawn batch equals a whole frame, and touches only what it reports.

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::{Batch, LastFrame, Order, TextureId};

use crate::support::{Shape, *};

/// Holds a redraw to what `whole` draws on blue, and returns how many pixels it reported.
#[track_caller]
pub(crate) fn assert_redraws(
    screen: &mut Screen,
    whole: impl FnOnce(&mut Screen),
    redraw: impl FnOnce(&mut Screen) -> Vec<Rect>,
) -> u64 {
    // Whatever is left of the noise was not touched.
    let noise =
        Screen::from_fn(screen.size(), |at| Color::hex((at.x * 7919 + at.y * 104_729) as u32))
            .unwrap();
    let (mut expected, mut drawn, mut unreported) = (noise.clone(), noise.clone(), noise.clone());
    expected.clear(Color::BLUE);
    whole(&mut expected);
    let changed = redraw(&mut drawn);
    for (number, &rect) in changed.iter().enumerate() {
        assert!(!rect.is_empty() && rect == rect.intersect(screen.visible()), "{rect:?}");
        assert!(!changed[..number].iter().any(|other| other.overlaps(rect)), "{changed:?}");
        screen.blit(drawn.crop(rect), rect.origin());
        unreported.blit(drawn.crop(rect), rect.origin());
    }
    assert!(drawn == unreported, "it drew outside {changed:?}");
    assert!(*screen == expected, "it differs from a whole frame");
    changed.iter().map(|rect| rect.size().area()).sum()
}

fn change(rng: &mut Rng, list: &mut Vec<Entry>, art: &mut [Surface<Rgba8888>], area: Rect) {
    let (chosen, other, new) =
        (rng.usize(..list.len()), rng.usize(..list.len()), entries(rng, 1, 2, area)[0]);
    match rng.u32(..10) {
        0 | 1 => match &mut list[chosen].shape {
            Shape::Blit(at) => at.y += 1,
            Shape::Sprite(transform) => *transform = transform.rotate(Angle::degrees(1.0)),
            Shape::Fill(_, color) => *color = Color::WHITE,
            Shape::Mesh(vertices, _) => vertices[1].uv[0] += 0.1,
        },
        2 => list.insert(chosen, new),
        3 if list.len() > 9 => _ = list.remove(chosen),
        4 => list.swap(chosen, other),
        5 => list[chosen].texture = new.texture,
        6 => (list[chosen].part, list[chosen].depth) = (new.part, new.depth),
        7 => list[chosen].tint = new.tint,
        8 => list[chosen].shape = new.shape,
        _ => art[rng.usize(..7)].set((rng.i32(0..30), rng.i32(0..12)), Color::hex(rng.u32(..))),
    }
}

#[test]
fn a_redrawn_batch_equals_a_whole_frame_whatever_changes() {
    let rng = &mut Rng::with_seed(12);
    let (mut art, mut batch, mut last) = (art(rng), Batch::new(), LastFrame::new(Color::BLUE));
    let (pools, mut partial) = ([pool(1), pool(2)], 0);
    for (size, count, order, has_camera) in [
        ((200, 150), 40, Order::Recorded, false),
        ((201, 150), 60, Order::Texture, false),
        ((700, 410), 150, Order::BackToFront, false),
        ((333, 270), 60, Order::Recorded, true),
    ] {
        let mut screen = Screen::new(size).unwrap();
        let (area, mut list) = (screen.visible(), entries(rng, count, 2, screen.visible()));
        batch.set_order(order);
        for round in 0..120 {
            for _ in 0..rng.u32(1..4) {
                change(rng, &mut list, &mut art, area);
            }
            let camera =
                Matrix::orthographic_off_center((round / 20) as f32, 300.0, 280.0, 0.0, -1.0, 1.0);
            batch.set_camera(has_camera.then_some((camera, area)));
            record(&mut batch, &list);
            let (textures, mut projected) = (textures(&art), screen.clone());
            projected.clear(Color::BLUE);
            batch.render(&mut projected, &textures);
            let changed = assert_redraws(
                &mut screen,
                |expected| match has_camera {
                    true => *expected = projected,
                    false => one_by_one(&mut expected.view_mut(), &list, order, &textures),
                },
                |screen| {
                    pools[round % 2].install(|| batch.redraw(&mut last, screen, &textures).to_vec())
                },
            );
            partial += usize::from(changed > 0 && 2 * changed < area.size().area());
            assert_eq!(batch.redraw(&mut last, &mut screen, &textures), []);
        }
    }
    assert!(partial > 150, "only {partial} frames were drawn in part");
}

#[test]
fn only_tiles_whose_own_entries_change_are_redrawn() {
    let mut memory = Surface::<Indexed8>::new((100, 70)).unwrap();
    let mut screen = memory.translate_mut((-5, 3));
    let (area, mut batch, mut last) = (screen.visible(), Batch::new(), LastFrame::new(7));
    let mut redraw = |corners: &[(i32, i32)]| {
        batch.clear();
        for &(x, y) in corners {
            batch.fill(Rect::new(x, y, 4, 4).translate(area.origin()), x as u8);
        }
        batch.redraw(&mut last, &mut screen, &[]).to_vec()
    };
    let tiles = |x, y, width, height| Rect::new(x, y, width, height).translate(area.origin());
    assert_eq!(redraw(&[(0, 0), (40, 40), (41, 41)]), [area]);
    assert_eq!(redraw(&[(40, 40), (41, 41), (0, 0)]), []);
    assert_eq!(redraw(&[(41, 41), (40, 40), (0, 0)]), [tiles(32, 32, 16, 16)]);
    assert_eq!(
        redraw(&[(41, 41), (40, 40), (94, 62)]),
        [tiles(0, 0, 16, 16), tiles(80, 48, 20, 22)]
    );
}

#[test]
fn a_vouched_texture_changes_with_its_revision_and_its_neighbours_are_still_read() {
    let mut atlas = Surface::<Indexed8>::new((8, 4)).unwrap();
    let mut screen = Surface::<Indexed8>::new((64, 16)).unwrap();
    let (mut batch, mut last) = (Batch::new(), LastFrame::new(0));
    batch.blit(TextureId::new(0), (0, 0));
    batch.blit(TextureId::new(1), (32, 0));
    let [vouched, beside] = [0, 32].map(|x| Rect::new(x, 0, 16, 16));
    let whole = screen.visible();
    for (index, revision, changed) in [(1, 1, &[whole][..]), (2, 1, &[beside]), (2, 2, &[vouched])]
    {
        atlas.clear(index);
        last.vouch(atlas.crop(Rect::new(0, 0, 4, 4)), revision);
        let textures = [1, 4].map(|x| atlas.sprite().crop(Rect::new(x, 1, 2, 2)));
        assert_eq!(batch.redraw(&mut last, &mut screen, &textures), changed);
    }
    last.forget();
    assert_eq!(batch.redraw(&mut last, &mut screen, &[]), [whole]);
    assert!(screen.bytes().iter().all(|&index| index == 0));
}
