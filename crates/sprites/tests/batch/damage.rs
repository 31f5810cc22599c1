//! The damage is no larger than a change warrants.

use rasterbob_core::*;
use rasterbob_sprites::{Batch, Grid, TileMap};

const AREA: Rect = Rect::new(0, 0, 512, 512);

/// The damage that one changed texel does, at (200, 100) of a large picture.
fn damage_of(is_vouched: bool, draw: impl for<'a> Fn(&mut Recording<'a>, Sprite<'a>)) -> Rect {
    let [mut picture, mut screen] =
        [(); 2].map(|()| Surface::<Xrgb8888>::new(AREA.size()).unwrap());
    let (mut batch, mut last, mut damage) = (Batch::new(), LastFrame::new(Color::BLUE), Vec::new());
    for (revision, color) in (0..).zip([Color::RED, Color::WHITE]) {
        picture.set((200, 100), color);
        if is_vouched {
            last.vouch(&picture, revision);
        }
        let mut frame = batch.record(AREA);
        draw(&mut frame, picture.sprite());
        damage = frame.redraw(&mut last, &mut screen).to_vec();
    }
    damage.into_iter().reduce(Rect::union).expect("it changed")
}

#[test]
fn a_change_in_part_of_a_texture_redraws_only_that_part() {
    let quad = |x: f32, y: f32| {
        [[0.0, 0.0], [32.0, 0.0], [0.0, 32.0], [32.0, 0.0], [32.0, 32.0], [0.0, 32.0]]
            .map(|[u, v]| Vertex::new([x + u, y + v, 0.0], [(x + u) / 512.0, (y + v) / 512.0]))
    };
    let grid = (0..256).flat_map(|cell| quad((cell % 16 * 32) as f32, (cell / 16 * 32) as f32));
    let grid: &'static [Vertex] = grid.collect::<Vec<_>>().leak();
    // The texel lies in the block from (192, 96) to (256, 128). A filter reaches into the next tiles.
    let block = Rect::new(192, 96, 64, 32);
    for is_vouched in [false, true] {
        assert_eq!(damage_of(is_vouched, |frame, it| frame.blit(it, (0, 0))), block);
        let mirrored = damage_of(is_vouched, |frame, it| frame.blit(it.flip(Flip::Both), (0, 0)));
        assert_eq!(mirrored, Rect::new(256, 384, 64, 32));
        let halved = damage_of(is_vouched, |frame, it| {
            frame.stretch(it.filter(Filter::Area), Rect::new(0, 0, 256, 256))
        });
        assert_eq!(halved, Rect::new(96, 48, 32, 16).inset(-16));
        let disc = Shape::circle((256, 256), 250.0);
        let filled = damage_of(is_vouched, |frame, it| {
            frame.fill_shape(disc, Fill::sprite(it, Transform::IDENTITY))
        });
        assert_eq!(filled, block.inset(-16));
        assert_eq!(
            damage_of(is_vouched, |frame, it| frame.draw_mesh(&Mesh::unindexed(grid).texture(it))),
            block.inset(-32)
        );
    }
}

#[test]
fn a_barrier_is_redrawn_whole_but_only_when_something_under_it_changes() {
    let (mut screen, mut batch) = (Surface::<Rgb565>::new(AREA.size()).unwrap(), Batch::new());
    let (mut last, glass) = (LastFrame::new(Color::BLUE), Rect::new(64, 64, 128, 128));
    let mut damage = |dots: [Color; 2]| {
        let mut frame = batch.record(AREA);
        frame.set((70, 70), dots[0]);
        frame.set((300, 300), dots[1]);
        frame.clip_mut(glass).blur(9);
        frame.redraw(&mut last, &mut screen).to_vec()
    };
    assert_eq!(damage([Color::RED; 2]), [AREA]);
    assert_eq!(damage([Color::RED, Color::WHITE]), [Rect::new(288, 288, 16, 16)]);
    assert_eq!(damage([Color::WHITE; 2]), [glass]);
}

#[test]
fn one_changed_cell_of_a_map_damages_one_cell() {
    let tiles =
        Surface::<Rgb565>::from_fn((32, 16), |at| Color::rgb(at.x as u8 * 8, 0, 0)).unwrap();
    let [mut screen, mut expected] = [(); 2].map(|()| Surface::<Rgb565>::new(AREA.size()).unwrap());
    let (mut cells, mut batch, mut last) =
        (vec![0_u8; 32 * 32], Batch::new(), LastFrame::new(Color::BLUE));
    for (tile, damage) in [(0, AREA), (1, Rect::new(48, 32, 16, 16))] {
        cells[2 * 32 + 3] = tile;
        let map = TileMap::new(&cells[..], 32, Grid::cells_of(16, 16)).unwrap();
        let mut frame = batch.record(AREA);
        map.draw_with(&mut frame, &[tiles.sprite()], Transform::IDENTITY);
        assert_eq!(frame.redraw(&mut last, &mut screen), [damage]);
        map.draw_with(&mut expected, &[tiles.sprite()], Transform::IDENTITY);
        assert!(screen == expected);
    }
}

#[test]
fn a_kept_background_is_what_the_target_held_when_it_was_last_forgotten() {
    let (mut screen, mut batch) = (Surface::<Indexed8>::new((3, 1)).unwrap(), Batch::new());
    let mut last = LastFrame::keeping_background();
    for (background, x, expected) in [
        (Some(1), 0, [9, 1, 1]),
        (None, 1, [1, 9, 1]),
        (Some(2), 1, [2, 9, 2]),
        (None, 2, [2, 2, 9]),
    ] {
        if let Some(index) = background {
            screen.clear(index);
            last.forget();
        }
        let mut frame = batch.record(screen.visible());
        frame.set((x, 0), 9);
        frame.redraw(&mut last, &mut screen);
        assert_eq!(screen.bytes(), expected);
    }
}

#[test]
fn a_quad_is_whole_when_its_scope_shrinks_to_its_own_clip() {
    let (clip, mut batch) = (Rect::new(10, 10, 50, 50), Batch::new());
    let corners = [[0.0, 0.0], [99.0, 0.0], [99.0, 99.0], [0.0, 99.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
    let quad = Mesh::new(&corners, &[0_u16, 1, 2, 0, 2, 3]).clip(clip);
    let mut screen = Surface::<Xrgb8888>::new(AREA.size()).unwrap();
    let mut last = LastFrame::new(Color::BLACK);
    for (under, scope) in [(Color::RED, AREA), (Color::BLUE, clip), (Color::RED, AREA)] {
        let mut frame = batch.record(AREA);
        frame.clear(under);
        frame.clip_mut(scope).draw_mesh(&quad);
        frame.redraw(&mut last, &mut screen);
        assert_eq!([(58, 12), (12, 58)].map(|at| screen.get(at)), [Some(Color::WHITE); 2]);
    }
}

#[test]
fn a_kept_background_outlasts_a_smaller_frame_and_stays_within_a_mask() {
    let mut screen = Surface::<Xrgb8888>::from_fn(AREA.size(), |_| Color::BLUE).unwrap();
    let (mut batch, mut last) = (Batch::new(), LastFrame::keeping_background());
    let mut frame = batch.record(AREA);
    frame.clear(Color::RED);
    frame.redraw(&mut last, &mut screen);
    drop(frame);
    batch.record(Rect::new(0, 0, 512, 99)).redraw(&mut last, &mut screen);
    assert_eq!([98, 99].map(|y| screen.get((0, y))), [Some(Color::BLUE), Some(Color::RED)]);

    let mut mask = Surface::<Coverage8>::new(AREA.size()).unwrap();
    mask.fill(Rect::new(0, 0, 200, 512), Color::WHITE);
    batch.record(AREA).redraw(&mut last, &mut screen.clip_to_mask(&mask, (0, 0)));
    assert_eq!([199, 200].map(|x| screen.get((x, 300))), [Some(Color::BLUE), Some(Color::RED)]);
}

#[test]
fn a_tile_of_a_bitmap_is_damaged_only_by_its_own_bytes() {
    let (size, mut bytes) = (Size::new(64, 64), [0_u8; 32 * 64]);
    let mut screen = Surface::<Xrgb8888>::new(size).unwrap();
    let (mut batch, mut last) = (Batch::new(), LastFrame::new(Color::BLUE));
    for (byte, expected) in [(0, screen.visible()), (32 * 63 + 31, Rect::new(48, 48, 16, 16))] {
        bytes[byte] = 0xff;
        let sheet = Bitmap::new(Packing::FOUR_BITS, &bytes, size, 32).unwrap().coverage();
        last.vouch(sheet.crop(Rect::new(0, 0, 64, 32)), 1);
        let mut frame = batch.record(screen.visible());
        for (x, y) in (0..16).map(|cell| (cell % 4 * 16, cell / 4 * 16)) {
            frame.blit(sheet.crop(Rect::new(x, y, 16, 16)), (x, y));
        }
        assert_eq!(frame.redraw(&mut last, &mut screen), [expected]);
    }
    assert_eq!(screen.get((63, 63)), Some(Color::WHITE));
}

#[test]
fn layers_are_pushed_only_so_deep() {
    let mut batch = Batch::new();
    let mut frame = batch.record(AREA);
    let pushed = (0..20_000).take_while(|_| frame.push_layer(Layer::new()).is_ok());
    assert_eq!(pushed.count(), Layer::MAX_PUSHED);
}
