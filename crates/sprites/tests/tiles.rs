//! Tile maps, against a model that works a pixel at a time.
#![cfg(feature = "alloc")]

use std::cell::Cell;

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::{Grid, Tile, TileMap, Wrap};

const UNDER: Index = 255;

/// A map over a tile set of two rows of three 4x3 cells, with a margin of 2 and a spacing of 1.
struct Model {
    tiles: Vec<Tile>,
    shape: [i64; 2],
    wrap: Wrap,
}

impl Model {
    fn random(random: &mut Rng) -> Self {
        let shape = [random.i64(1..6), random.i64(1..6)];
        let flips = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
        let tile = |_| match random.u16(..8) {
            7 => Tile::EMPTY,
            number => Tile::new(number).flip(random.choice(flips).unwrap()),
        };
        let tiles = (0..shape[0] * shape[1]).map(tile).collect();
        let wrap = random.choice([Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both]);
        Self { tiles, shape, wrap: wrap.unwrap() }
    }

    fn map(&self) -> TileMap<&[Tile]> {
        let grid = Grid::cells_of(4, 3).margin(2).spacing(1);
        TileMap::constant(&self.tiles, self.shape[0] as u32, grid).wrap(self.wrap)
    }

    fn tile(&self, x: i64, y: i64) -> Option<Tile> {
        let ([columns, rows], mut column, mut row) = (self.shape, x.div_euclid(4), y.div_euclid(3));
        if matches!(self.wrap, Wrap::Horizontal | Wrap::Both) {
            column = column.rem_euclid(columns);
        }
        if matches!(self.wrap, Wrap::Vertical | Wrap::Both) {
            row = row.rem_euclid(rows);
        }
        let inside = (0..columns).contains(&column) && (0..rows).contains(&row);
        inside.then(|| self.tiles[(row * columns + column) as usize])
    }

    fn pixel(&self, tile_set: &Surface<Indexed8>, at: Point, origin: Point) -> Index {
        let (x, y) = (i64::from(at.x) - i64::from(origin.x), i64::from(at.y) - i64::from(origin.y));
        let Some(tile) = self.tile(x, y).filter(|tile| tile.number < 6) else { return UNDER };
        let (x, y, number) =
            (x.rem_euclid(4) as i32, y.rem_euclid(3) as i32, i32::from(tile.number));
        let x = 2 + number % 3 * 5 + if tile.flip.is_horizontal() { 3 - x } else { x };
        let y = 2 + number / 3 * 4 + if tile.flip.is_vertical() { 2 - y } else { y };
        tile_set.get((x, y)).filter(|&index| index != 0).unwrap_or(UNDER)
    }
}

fn offset(random: &mut Rng) -> Point {
    let mut number = || match random.u8(..20) {
        0 => i32::MIN,
        1 => i32::MAX,
        _ => random.i32(-20..20),
    };
    Point::new(number(), number())
}

#[test]
fn scrolled_flipped_wrapped_and_clipped_maps_match_the_model() {
    let mut random = Rng::with_seed(1);
    let tile_set = Surface::<Indexed8>::from_fn((18, 10), |_| random.u8(..9)).unwrap();
    for _ in 0..2000 {
        let model = Model::random(&mut random);
        let clip =
            Rect::new(random.i32(-2..6), random.i32(-2..6), random.u32(..30), random.u32(..20));
        let (offsets, run) = ([(); 16].map(|()| offset(&mut random)), random.usize(1..24));
        let at = |y: i32| offsets[y as usize / run];

        let mut screen = Surface::<Indexed8>::from_fn((24, 16), |_| UNDER).unwrap();
        let (mut view, tile_sets) = (screen.clip_mut(clip), [tile_set.keyed(0)]);
        match run {
            16.. => model.map().draw_with(&mut view, &tile_sets, Transform::at(at(0))),
            _ => model.map().draw_scanlines(&mut view, &tile_sets, at),
        }
        let expected = Surface::<Indexed8>::from_fn((24, 16), |pixel| match clip.contains(pixel) {
            true => model.pixel(&tile_set, pixel, at(pixel.y)),
            false => UNDER,
        });
        assert_eq!(screen.bytes(), expected.unwrap().bytes());
    }
}

#[test]
fn look_ups_match_the_model() {
    let mut random = Rng::with_seed(2);
    for _ in 0..2000 {
        let (model, at) = (Model::random(&mut random), offset(&mut random));
        let (map, rect) = (model.map(), Rect::new(at.x, at.y, random.u32(..9), random.u32(..9)));
        let cells: Vec<_> = map.cells_in(rect).collect();
        assert!(cells.iter().all(|(cell, _)| cell.overlaps(rect)));
        for (x, y) in rect.rows().flat_map(|y| rect.columns().map(move |x| (x, y))) {
            let expected = model.tile(x.into(), y.into());
            let holders = cells.iter().filter(|(cell, _)| cell.contains((x, y)));
            assert!(holders.map(|&(_, tile)| tile).eq(expected));
            assert_eq!(map.get(map.cell_at((x, y))), expected);
        }
    }
}

#[test]
fn a_scroll_follows_both_axes() {
    const DOTS: View<Indexed8> = View::constant(&[0, 1, 2, 3], 4);
    let mut map =
        TileMap::new(vec![0_u8, 1, 2, 0], 2, Grid::cells_of(1, 1)).unwrap().wrap(Wrap::Both);
    *map.get_mut((-1, 3)).unwrap() = 3;
    let mut screen = Surface::<Indexed8>::new((2, 2)).unwrap();
    for (at, expected) in [((1, 0), [1, 0, 3, 2]), ((0, 1), [2, 3, 0, 1]), ((-1, -1), [3, 2, 1, 0])]
    {
        map.draw_with(&mut screen, &[DOTS.sprite()], Transform::at(at));
        assert_eq!(screen.bytes(), expected);
    }
}

#[test]
fn a_draw_reads_only_the_cells_that_show() {
    #[derive(Clone, Copy)]
    struct Counted<'a>(&'a Cell<u32>);

    impl From<Counted<'_>> for Tile {
        fn from(Counted(reads): Counted<'_>) -> Self {
            reads.set(reads.get() + 1);
            Self::new(0)
        }
    }

    let (reads, tile_set) = (Cell::new(0), Surface::<Rgb565>::new((16, 16)).unwrap());
    let map = TileMap::new(vec![Counted(&reads); 1_000_000], 1000, Grid::cells_of(16, 16)).unwrap();
    assert_eq!(map.size(), Size::new(16_000, 16_000));
    let mut screen = Surface::<Rgb565>::new((320, 240)).unwrap();
    map.draw_with(&mut screen, &[tile_set.sprite()], Transform::at((-8008, -8000)));
    assert_eq!(reads.get(), 21 * 15);
}

#[test]
fn a_ragged_map_is_refused_and_an_empty_one_holds_nothing() {
    let refusal =
        |columns, grid| TileMap::new(vec![0_u8; 7], columns, grid).unwrap_err().to_string();
    assert_eq!(refusal(3, Grid::cells_of(8, 8)), "7 tiles are not a whole number of rows of 3");
    assert_eq!(refusal(0, Grid::cells_of(8, 8)), "7 tiles are not a whole number of rows of 0");
    assert_eq!(refusal(7, Grid::cells_of(8, 0)), "the grid's cells have no pixels");
    assert_eq!(
        TileMap::<&[u8]>::constant(&[], 3, Grid::cells_of(8, 8)).wrap(Wrap::Both).get((0, 0)),
        None
    );
}

#[test]
fn an_endless_strip_beside_the_map_has_no_cells() {
    let map = TileMap::constant(&[1_u8], 1, Grid::cells_of(1, 1)).wrap(Wrap::Vertical);
    for left in -1000..0 {
        assert_eq!(map.cells_in(Rect::new(left, i32::MIN, 1, u32::MAX)).next(), None);
    }
}

#[test]
fn outlined_tiles_are_cut_where_they_are_stored_under_any_clip() {
    let tile_set = View::<Indexed8>::constant(&[1, 2], 2).keyed(0).outlined(9);
    let map = TileMap::constant(&[1_u8], 1, Grid::cells_of(1, 1));
    let mut screen = Surface::<Indexed8>::new((3, 3)).unwrap();
    screen
        .bands(1)
        .for_each(|mut band| map.draw_with(&mut band, &[tile_set], Transform::at((1, 1))));
    assert_eq!(screen.bytes(), [0, 9, 0, 9, 2, 9, 0, 9, 0]);
}

#[test]
fn a_transposed_tile_stands_on_its_cells_corner_at_any_zoom_and_with_its_palette() {
    const SET: View<Indexed8> = View::constant(b"abcdef", 3);
    let upper = Remap::new(std::array::from_fn(|index| (index as u8).to_ascii_uppercase()));
    let mut map = TileMap::new(vec![Tile::EMPTY; 4], 2, Grid::cells_of(3, 2)).unwrap();
    *map.get_mut((0, 1)).unwrap() = Tile::new(0).transposed().flip(Flip::Horizontal);
    *map.get_mut((1, 1)).unwrap() = Tile::new(0).flip(Flip::Horizontal).transposed().palette(1);
    assert_eq!((map.get((0, 0)), map.get((2, 0))), (Some(Tile::EMPTY), None));

    let rows = [b"......", b"da.CF.", b"eb.BE.", b"fc.AD."];
    for (zoom, height) in [(1, 4), (1, 2), (3, 12), (3, 4)] {
        let mut screen = Surface::<Indexed8>::from_fn((6 * zoom, height), |_| b'.').unwrap();
        map.draw_with(
            &mut screen,
            &[SET.sprite(), SET.sprite().remap(&upper)],
            Transform::camera((0, 0), zoom as f32),
        );
        let expected =
            |at: Point| rows[at.y as usize / zoom as usize][at.x as usize / zoom as usize];
        assert_eq!(
            screen.bytes(),
            Surface::<Indexed8>::from_fn(screen.size(), expected).unwrap().bytes()
        );
    }
}

#[test]
fn a_mask_and_the_dither_pattern_stay_on_the_target_under_a_transposed_tile() {
    let grey = Surface::<Xrgb8888>::from_fn((4, 4), |_| Color::hex(0x646464)).unwrap();
    let mask = Surface::<Coverage8>::from_fn((3, 4), |_| Color::WHITE).unwrap();
    let tile_set = grey.sprite().dithered().masked(&mask, (6, 1));
    let [mut drawn, mut expected] = [(); 2].map(|()| Surface::<Rgb565>::new((12, 6)).unwrap());
    expected.blit(tile_set, (5, 1));
    let map = TileMap::new(vec![Tile::new(0).transposed()], 1, Grid::cells_of(4, 4)).unwrap();
    map.draw_with(&mut drawn, &[tile_set], Transform::at((5, 1)));
    assert!(expected.get((6, 1)) != Some(Color::BLACK) && drawn == expected);
}

#[test]
fn scanlines_take_each_tiles_palette() {
    const DOT: View<Indexed8> = View::constant(&[0], 1);
    let tile_sets = [DOT.with_palette(&[Color::RED]), DOT.with_palette(&[Color::BLUE])];
    let map = TileMap::new(vec![Tile::new(0).palette(1)], 1, Grid::cells_of(1, 1)).unwrap();
    let mut screen = Surface::<Rgb565>::new((1, 1)).unwrap();
    map.draw_scanlines(&mut screen, &tile_sets, |_| (0, 0));
    assert_eq!(screen.get((0, 0)), Some(Color::BLUE));
}

#[test]
fn zoomed_out_a_line_along_a_tiles_edge_stays_at_any_scroll() {
    let line = |at: Point| if at.x == 0 { Color::WHITE } else { Color::BLACK };
    let tile_set = Surface::<Xrgb8888>::from_fn((16, 16), line).unwrap();
    for tile in [Tile::new(0), Tile::new(0).flip(Flip::Both), Tile::new(0).transposed()] {
        let map = TileMap::new(vec![tile], 1, Grid::cells_of(16, 16)).unwrap().wrap(Wrap::Both);
        for scroll in 0..16 {
            let mut screen = Surface::<PremulRgba8888>::new((4, 4)).unwrap();
            let camera = Transform::camera((scroll, scroll), 0.125);
            map.draw_with(&mut screen, &[tile_set.sprite()], camera);
            // Half the pixels have one white texel in eight.
            let count =
                |red| screen.bytes().chunks(4).filter(|it| *it == [red, red, red, 255]).count();
            assert_eq!([0, 32].map(count), [8, 8], "{tile:?} at {scroll}");
        }
    }
}

#[test]
fn filtered_tiles_have_no_seam_when_rotated_or_mirrored() {
    let glass = Surface::<Rgba8888>::from_fn((8, 8), |_| Color::RED.with_alpha(128)).unwrap();
    let tiles = vec![Tile::new(0), Tile::new(0).transposed(), Tile::new(0).flip(Flip::Both)];
    let map = TileMap::new(tiles, 3, Grid::cells_of(8, 8)).unwrap().wrap(Wrap::Both);
    for (degrees, zoom) in
        [(31.0, (1.3, 1.3)), (31.0, (0.4, 0.4)), (0.0, (-1.0, 1.0)), (0.0, (1.5, -0.5))]
    {
        let mut screen = Surface::<PremulRgba8888>::new((40, 40)).unwrap();
        let camera = Transform::at((0.5, 0.5)).rotate(Angle::degrees(degrees)).scale(zoom);
        map.draw_with(&mut screen, &[glass.sprite().filter(Filter::Bilinear)], camera);
        assert_eq!(screen.bytes(), [128, 0, 0, 128].repeat(40 * 40), "{degrees} {zoom:?}");
    }
}
