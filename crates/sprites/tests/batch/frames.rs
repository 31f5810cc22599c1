//! Random frames of every operation give the bytes of drawing one by one, whole, in strips and redrawn.

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::Batch;

use crate::random::{Art, Item, draw_colors, draw_indices, items};
use crate::support::pool;

const FORMATS: [PixelFormat; 5] = [
    PixelFormat::Xrgb8888,
    PixelFormat::Rgb565,
    PixelFormat::PremulRgba8888,
    PixelFormat::Bgra8888,
    PixelFormat::Rgb888,
];

/// For a long run, set `RASTERBOB_FRAMES`.
fn seeds(quick: u64) -> std::ops::Range<u64> {
    0..std::env::var("RASTERBOB_FRAMES").map_or(quick, |count| count.parse().unwrap())
}

fn noise(format: PixelFormat, size: Size) -> Surface<AnyColor> {
    let color = |at: Point| {
        Color::from(
            ((at.x * 7919 + at.y * 104_729) as u32).wrapping_mul(2_654_435_761).to_le_bytes(),
        )
    };
    let mut noise = Surface::with_format(format, size).unwrap();
    noise.tile(
        Surface::<Rgba8888>::from_fn((61, 47), color).unwrap().sprite().blend(Blend::Replace),
        size.into(),
    );
    noise
}

#[track_caller]
fn assert_same<F: Format>(drawn: &Surface<F>, expected: &Surface<F>, case: &str) {
    if drawn != expected {
        let area = expected.visible();
        let pixels = area.rows().flat_map(|y| area.columns().map(move |x| Rect::new(x, y, 1, 1)));
        let wrong = pixels.filter(|&it| drawn.clip(it) != expected.clip(it)).reduce(Rect::union);
        panic!("{case}: the pixels differ within {wrong:?}");
    }
}

#[test]
fn a_rendered_frame_equals_drawing_one_by_one() {
    let (art, pools, mut batch) =
        (Art::new(&mut Rng::with_seed(0)), [1, 2, 5].map(pool), Batch::new());
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let size =
            rng.choice([Size::new(150, 100), Size::new(640, 300), Size::new(2100, 170)]).unwrap();
        let (blank, origin) = (
            noise(rng.choice(FORMATS).unwrap(), size),
            Point::new(rng.i32(-99..99), rng.i32(-99..99)),
        );
        let (area, count) = (blank.translate(origin).visible(), rng.choice([5, 60, 250]).unwrap());
        let (items, mut expected) = (items(rng, count, 3), blank.clone());
        draw_colors(&mut expected.translate_mut(origin).into(), &items, (&art, area));
        for (threads, pool) in pools.iter().enumerate() {
            let mut screen = blank.clone();
            pool.install(|| {
                let mut frame = batch.record(area);
                draw_colors(&mut frame.scope(), &items, (&art, area));
                frame.render(&mut screen.translate_mut(origin));
            });
            assert_same(&screen, &expected, &format!("seed {seed}, pool {threads}"));
        }
    }
}

#[test]
fn a_frame_that_is_recorded_once_equals_drawing_on_each_strip() {
    let (art, mut batch, area) =
        (Art::new(&mut Rng::with_seed(1)), Batch::new(), Rect::new(0, 0, 330, 200));
    for seed in seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let (items, rows) = (items(rng, 80, 2), rng.u32(7..70));
        let [mut screen, mut expected] = [(); 2].map(|()| noise(PixelFormat::Rgb565, area.size()));
        let mut frame = batch.record(area);
        draw_colors(&mut frame.scope(), &items, (&art, area));
        screen.bands(rows).for_each(|mut strip| frame.render(&mut strip));
        expected.bands(rows).for_each(|strip| draw_colors(&mut strip.into(), &items, (&art, area)));
        assert_same(&screen, &expected, &format!("seed {seed}"));
    }
}

fn change(rng: &mut Rng, list: &mut Vec<Item>, art: &mut Art) {
    let (chosen, other) = (rng.usize(..list.len()), rng.usize(..list.len()));
    let mut spot = |size: Size| (rng.i32(0..size.width as i32), rng.i32(0..size.height as i32));
    let picture = &mut art.pictures[chosen % 6];
    let spots = [picture.size(), art.indices.size(), art.coverage.size()].map(&mut spot);
    match rng.u32(..20) {
        0..14 if !list[chosen].inside.is_empty() && rng.bool() => {
            change(rng, &mut list[chosen].inside, art)
        }
        0 => list.insert(chosen, items(rng, 1, 1).remove(0)),
        1 if list.len() > 1 => _ = list.remove(chosen),
        2 => list.swap(chosen, other),
        // A scope is cut in two that are alike.
        3 if list[chosen].inside.len() > 1 => {
            let mut second = list[chosen].clone();
            second.inside = list[chosen].inside.split_off(1);
            list.insert(chosen + 1, second);
        }
        14 | 15 => picture.set(spots[0], Color::hex(rng.u32(..))),
        16 => art.indices.set(spots[1], rng.u8(..4)),
        17 => art.coverage.set(spots[2], Color::WHITE.with_alpha(rng.u8(..))),
        18 => art.palette[rng.usize(..4)] = Color::hex(rng.u32(..)),
        19 => art.vertices[rng.usize(..600)].uv[0] += 0.1,
        _ => list[chosen].altered = Some(rng.u32(1..80)),
    }
}

#[test]
fn a_redrawn_frame_equals_drawing_one_by_one_whatever_changes() {
    let (pools, mut batch, mut partial, mut frames) = ([1, 3].map(pool), Batch::new(), 0, 0);
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let (mut art, size) =
            (Art::new(rng), rng.choice([Size::new(300, 210), Size::new(700, 410)]).unwrap());
        let (mut background, keeps) = (noise(rng.choice(FORMATS).unwrap(), size), rng.bool());
        let (mut screen, area, count) =
            (background.clone(), background.visible(), rng.choice([4, 25]).unwrap());
        let mut last =
            if keeps { LastFrame::keeping_background() } else { LastFrame::new(Color::BLUE) };
        if !keeps {
            background.clear(Color::BLUE);
        }
        let mut list = items(rng, count, 2);
        for round in 0..30 {
            (0..rng.u32(1..4)).for_each(|_| change(rng, &mut list, &mut art));
            let (mut expected, mut reported) = (background.clone(), screen.clone());
            draw_colors(&mut expected.scope(), &list, (&art, area));
            let damage = pools[round % 2].install(|| {
                let mut frame = batch.record(area);
                draw_colors(&mut frame.scope(), &list, (&art, area));
                frame.redraw(&mut last, &mut screen).to_vec()
            });
            let case = format!("seed {seed}, round {round}");
            assert_same(&screen, &expected, &case);
            for &rect in &damage {
                for (to, from) in reported.clip_mut(rect).rows_mut().zip(screen.clip(rect).rows()) {
                    to.copy_from_slice(from);
                }
            }
            assert_same(&reported, &expected, &format!("{case}, as reported"));
            let damaged: u64 = damage.iter().map(|rect| rect.size().area()).sum();
            (partial, frames) =
                (partial + usize::from(damaged > 0 && 2 * damaged < size.area()), frames + 1);
        }
    }
    assert!(4 * partial > frames, "only {partial} of {frames} frames were drawn in part");
}

#[test]
fn frames_of_indices_are_rendered_and_redrawn_as_they_are_drawn_one_by_one() {
    let (area, pool, mut batch) = (Rect::new(0, 0, 1500, 400), pool(2), Batch::new());
    for seed in seeds(6) {
        let rng = &mut Rng::with_seed(seed);
        let (mut art, mut list) = (Art::new(rng), items(rng, 200, 2));
        let blank = Surface::<Indexed8>::new(area.size()).unwrap();
        let (mut redrawn, mut last) = (blank.clone(), LastFrame::new(0));
        for round in 0..4 {
            change(rng, &mut list, &mut art);
            let (mut rendered, mut expected) = (blank.clone(), blank.clone());
            draw_indices(&mut expected.scope(), &list, (&art, area));
            pool.install(|| {
                let mut frame = batch.record(area);
                draw_indices(&mut frame.scope(), &list, (&art, area));
                frame.render(&mut rendered);
                frame.redraw(&mut last, &mut redrawn);
            });
            assert_same(&rendered, &expected, &format!("seed {seed}, round {round}"));
            assert_same(&redrawn, &expected, &format!("seed {seed}, round {round}, redrawn"));
        }
    }
}

#[test]
fn a_layer_is_its_group_drawn_apart_and_then_as_a_sprite() {
    let (art, area) = (Art::new(&mut Rng::with_seed(2)), Rect::new(0, 0, 200, 120));
    let shape = Shape::circle((100, 60), 55.5);
    for (seed, &blend) in (0..).zip(Blend::ALL) {
        let items = items(&mut Rng::with_seed(seed), 12, 1);
        let mut group = Surface::<PremulBgra8888>::new(area.size()).unwrap();
        let inside = shape.bounds_within(area);
        draw_colors(&mut group.clip_mut(inside).into_any().into(), &items, (&art, area));
        let [mut screen, mut expected] =
            [(); 2].map(|()| noise(PixelFormat::Xrgb8888, area.size()));
        let sprite = group.sprite().opacity(150).blend(blend);
        expected.clip_to_shape(shape, |mut inside| inside.blit(sprite, (0, 0))).unwrap();
        let layer = Layer::new().opacity(150).blend(blend).clip(shape);
        screen.layer(layer, |mut group| draw_colors(&mut group, &items, (&art, area))).unwrap();
        assert_same(&screen, &expected, &format!("{blend:?}"));
    }
}
