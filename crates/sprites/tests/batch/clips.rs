//! Batches on a clipped view.

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::{Batch, LastFrame, Order};

use crate::support::{art, entries, one_by_one, pool, record, textures};

/// Its sides are so nearly level that many pixels are partly covered.
fn sliver(area: Rect) -> Clip {
    let ([width, height], middle) =
        ([area.width(), area.height()].map(|it| it as f32), area.height() / 2);
    let line = Shape::line((0, middle as i32), (width, middle as f32 + 1.5), 0.8 * height);
    Clip::new(line, area).unwrap()
}

#[test]
fn buried_sprites_show_through_a_partial_clip_as_they_do_one_by_one() {
    let rng = &mut Rng::with_seed(5);
    let (art, mut batch) = (art(rng), Batch::new());
    let textures = textures(&art);
    for (size, count, rarity) in [((3000, 300), 400, 2), ((130, 100), 20_000, 300)] {
        let blank = Surface::new(size).unwrap();
        let (entries, clip) =
            (entries(rng, count, rarity, blank.visible()), sliver(blank.visible()));
        let mut expected = blank.clone();
        one_by_one(&mut expected.clip_to(&clip), &entries, Order::Recorded, &textures);
        record(&mut batch, &entries);
        batch.set_order(Order::Recorded);
        for threads in [1, 3] {
            let mut screen = blank.clone();
            pool(threads).install(|| batch.render(&mut screen.clip_to(&clip), &textures));
            assert!(screen == expected, "{count} entries, {threads} threads");
        }
    }
}

#[test]
fn a_redraw_equals_clearing_and_rendering_as_clips_come_and_go() {
    let rng = &mut Rng::with_seed(6);
    let (art, mut batch, mut last) = (art(rng), Batch::new(), LastFrame::new(Color::BLUE));
    let (textures, mut screen) = (textures(&art), Surface::<Rgb565>::new((200, 90)).unwrap());
    let (area, mut expected) = (screen.visible(), screen.clone());
    let entries = entries(rng, 60, 2, area);
    record(&mut batch, &entries);
    batch.set_order(Order::Recorded);
    // All have the same bounds.
    let shapes = [area.into(), Shape::ellipse((100, 45), (100, 45)), Shape::from(area).border(9.5)];
    for number in [1, 2, 0, 1, 1, 0] {
        let clip = Clip::new(shapes[number], area).unwrap();
        batch.redraw(&mut last, &mut screen.clip_to(&clip), &textures);
        let view = &mut expected.clip_to(&clip);
        view.clear(Color::BLUE);
        one_by_one(view, &entries, Order::Recorded, &textures);
        assert!(screen == expected, "shape {number}");
    }
}
