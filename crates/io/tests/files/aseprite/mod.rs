//! Aseprite's layers, cels, palettes and marks.

mod blend;
mod build;

use std::num::NonZeroU32;

use rasterbob_core::{Color, Direction, Point, Rect, Tag};
use rasterbob_io::{ErrorKind, Loader, decode, decode_animation};

use self::build::*;
use crate::support::*;

fn colors_and_key() -> Chunk {
    palette(4, 0, &[RED, LIME, BLUE, WHITE])
}

/// The indices of a frame four pixels wide.
fn flattened(flags: i32, layers: &[Layer], cels: &[Chunk]) -> Vec<u8> {
    let layers = layers.iter().map(|layer| layer.chunk());
    let chunks: Vec<_> = layers.chain([colors_and_key()]).chain(cels.to_vec()).collect();
    indexed(&decode(&file(8, flags, (4, 1), &[&chunks])).unwrap()).0.to_vec()
}

fn three_frames() -> Vec<u8> {
    let tag = |fields: &[i32], direction, plays, name| {
        [words(fields), vec![direction], words(&[plays, 0, 0, 0, 0, 0]), text(name)].concat()
    };
    let tags = [tag(&[0, 1], 2, 3, "wälk"), tag(&[2, 9], 1, 0, "long"), tag(&[5, 6], 0, 0, "gone")];
    let slice = |flags, keys: &[&[i32]]| {
        chunk(0x2022, &[&longs(&[keys.len() as i32, flags, 0]), &text("s"), &longs(&keys.concat())])
    };
    let first = [
        colors_and_key(),
        LAYER.chunk(),
        chunk(0x2018, &[&words(&[3, 0, 0, 0, 0]), &tags.concat()]),
        chunk(0x2020, &[b"user data"]),
        slice(0, &[&[0, 9, 9, 1, 1]]),
        slice(3, &[&[0, 1, -1, 2, 2, 0, 0, 1, 1, 10, 20], &[2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]),
        cel(0, 0).indices(&[0, 1]),
    ];
    let linked = [palette(4, 1, &[BLACK]), cel(0, 1).of_kind(1, &[&words(&[0])])];
    file(8, 1, (3, 1), &[&first, &linked, &[]])
}

/// Tile 1 is `0 1 / 2 3`, and the map shows it as it is, flipped each way, and transposed.
fn tile_map(tileset_flags: i32) -> Vec<u8> {
    let tiles = pack(&[3, 3, 3, 3, 0, 1, 2, 3]);
    let fields = [longs(&[7, tileset_flags, 2]), words(&[2, 2, 1, 0, 0, 0, 0, 0, 0, 0]), text("t")];
    let tileset = chunk(0x2023, &[&fields.concat(), &longs(&[tiles.len() as i32]), &tiles]);
    let masks = [longs(&[0xff, 0x100, 0x200, 0x400]), vec![0; 10]].concat();
    let map = pack(&longs(&[1, 0x101, 0x201, 0x401, 0x501, 99]));
    let cel = cel(0, 0).of_kind(3, &[&words(&[3, 2, 32]), &masks, &map]);
    file(8, 1, (6, 4), &[&[colors_and_key(), tileset, Layer { kind: 2, ..LAYER }.chunk(), cel]])
}

fn half_opaque_group(flags: i32) -> Vec<u8> {
    let layers = [Layer { opacity: 128, ..GROUP }, CHILD, CHILD].map(Layer::chunk);
    let cels = [cel(1, 0).colors(&[RED]), cel(2, 0).colors(&[BLUE])];
    file(32, flags, (1, 1), &[&[&layers[..], &cels].concat()])
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    vec![three_frames(), tile_map(6), half_opaque_group(3)]
}

#[test]
fn frames_keep_indices_durations_links_and_palette_changes() {
    let frames = decode_animation(&three_frames()).unwrap().frames;
    let key = WHITE.with_alpha(0);
    assert_eq!(indexed(&frames[0].picture), (&[0, 1, 3][..], &[RED, LIME, BLUE, key][..]));
    assert_eq!(indexed(&frames[1].picture), (&[3, 0, 1][..], &[RED, BLACK, BLUE, key][..]));
    assert_eq!(indexed(&frames[2].picture).0, [3; 3]);
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.duration.as_millis())), [77, 10, 20]);
}

#[test]
fn tags_and_pivots_are_kept() {
    let animation = decode_animation(&three_frames()).unwrap();
    let (mut walk, mut long) = (Tag::new("wälk", 0..2), Tag::new("long", 2..3));
    (walk.direction, walk.plays) = (Direction::PingPong, NonZeroU32::new(3));
    long.direction = Direction::Reverse;
    assert_eq!(animation.tags, [walk, long]);
    let pivot = Some(Point::new(11, 19));
    assert!(animation.frames.iter().map(|frame| frame.pivot).eq([pivot, pivot, None]));
}

#[test]
fn upper_layers_cover_lower_ones_and_are_clipped() {
    let cels = [cel(1, -1).indices(&[2, 1, 3, 1]), cel(0, 0).indices(&[0, 0, 0, 3, 2])];
    assert_eq!(flattened(1, &[LAYER; 2], &cels), [1, 0, 1, 3]);
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    let layers = [
        Layer { flags: 0, ..GROUP },
        Layer { level: 1, ..GROUP },
        Layer { level: 2, ..LAYER },
        GROUP,
        CHILD,
        Layer { flags: 0, ..CHILD },
        Layer { flags: VISIBLE | 64, ..LAYER },
    ];
    let cels = [(2, 0), (4, 1), (5, 2), (6, 3)].map(|(layer, x)| cel(layer, x).indices(&[1]));
    for flags in [1, 3] {
        assert_eq!(flattened(flags, &layers, &cels), [3, 1, 3, 3]);
    }
}

#[test]
fn z_index_moves_a_cel_past_its_neighbour() {
    let pair = |low, high| {
        let lower = Cel { z_index: low, ..cel(0, 0) }.indices(&[0]);
        flattened(1, &[LAYER; 2], &[lower, Cel { z_index: high, ..cel(1, 0) }.indices(&[1])])[0]
    };
    assert_eq!([pair(0, 0), pair(1, 0), pair(0, -1), pair(1, 1)], [1, 0, 0, 1]);
}

#[test]
fn on_the_background_the_transparent_index_is_a_colour() {
    let layer = Layer { flags: VISIBLE | 8, ..LAYER }.chunk();
    let raw = cel(0, 0).of_kind(0, &[&words(&[2, 1]), &[3, 0]]);
    let picture = decode(&file(8, 1, (2, 1), &[&[colors_and_key(), layer, raw]])).unwrap();
    assert_eq!(indexed(&picture), (&[3, 0][..], &[RED, LIME, BLUE, WHITE][..]));
}

#[test]
fn the_opacities_of_cel_and_layer_multiply() {
    let chunks = [
        colors_and_key(),
        Layer { opacity: 51, ..LAYER }.chunk(),
        Cel { opacity: 100, ..cel(0, 0) }.indices(&[0]),
    ];
    let color = |flags| colors(&decode(&file(8, flags, (1, 1), &[&chunks])).unwrap())[0];
    assert_eq!([color(1), color(0)], [RED.with_alpha(20), RED.with_alpha(100)]);
}

#[test]
fn a_groups_opacity_counts_once_and_only_if_the_header_says_so() {
    assert_eq!(colors(&decode(&half_opaque_group(3)).unwrap()), [BLUE.with_alpha(128)]);
    assert_eq!(colors(&decode(&half_opaque_group(1)).unwrap()), [BLUE]);
}

#[test]
fn grey_files_have_alpha() {
    let cel = cel(0, 0).of_kind(0, &[&words(&[1, 1]), &[9, 200]]);
    let picture = decode(&file(16, 1, (2, 1), &[&[LAYER.chunk(), cel]])).unwrap();
    assert_eq!(colors(&picture), [Color::rgba(9, 9, 9, 200), CLEAR]);
}

#[test]
fn old_palettes_count_only_without_a_new_one() {
    let old = |kind| chunk(kind, &[&words(&[1]), &[1, 1, 63, 0, 0]]);
    let second = |chunks: &[Chunk]| indexed(&decode(&file(8, 1, (1, 1), &[chunks])).unwrap()).1[1];
    assert_eq!([second(&[old(0x04)]), second(&[old(0x11)])], [Color::rgb(63, 0, 0), RED]);
    assert_eq!(second(&[colors_and_key(), old(0x04)]), LIME);
}

#[test]
fn tile_maps_are_drawn_with_their_flips() {
    let rows = [[0, 1, 1, 0, 2, 3], [2, 3, 3, 2, 0, 1], [0, 2, 2, 0, 3, 3], [1, 3, 3, 1, 3, 3]];
    assert_eq!(indexed(&decode(&tile_map(6)).unwrap()).0, rows.concat());
    assert_refused(decode(&tile_map(4)), ErrorKind::Unsupported, "another file");
}

#[test]
fn broken_cels_are_errors() {
    let with = |cel: Chunk| decode(&file(8, 1, (1, 1), &[&[LAYER.chunk(), cel]]));
    let sized = |width| cel(0, 0).of_kind(2, &[&words(&[width, 1]), &pack(&[0; 2])]);
    assert_refused(with(cel(1, 0).indices(&[0])), ErrorKind::Malformed, "no layer");
    assert_refused(with(cel(0, 0).of_kind(1, &[&[0, 0]])), ErrorKind::Malformed, "links");
    assert_refused(with(sized(1)), ErrorKind::Malformed, "unpack");
    assert_refused(with(sized(3)), ErrorKind::Malformed, "unpack");
    assert_refused(with(sized(60_000)), ErrorKind::TooLarge, "a side");
}

#[test]
fn layers_count_against_the_total() {
    let loader = Loader::new().max_total_pixels(2047);
    assert_refused(loader.decode(&half_opaque_group(1)), ErrorKind::TooLarge, "layers");
}

#[test]
fn cels_lie_and_indices_show_as_in_aseprites_renderer() {
    let look = |file| looks(&decode(file).unwrap());
    assert_eq!(look(include_bytes!("../faults/z_under_background.ase")), [RED]);
    assert_eq!(look(include_bytes!("../faults/z_leaves_group.ase")), [RED]);
    assert_eq!(look(include_bytes!("../faults/index_past_palette.ase")), [RED, RED]);

    let background = Layer { flags: VISIBLE | 8, ..LAYER }.chunk();
    let gap = file(8, 1, (2, 1), &[&[colors_and_key(), background, cel(0, 1).indices(&[0])], &[]]);
    let frames = decode_animation(&gap).unwrap().frames;
    assert_eq!([0, 1].map(|frame| colors(&frames[frame].picture)), [[WHITE, RED], [WHITE, WHITE]]);
    assert!(
        look(include_bytes!("../faults/background_gap.ase")).iter().all(|color| color.a == 255)
    );
}

#[test]
fn a_z_index_passes_a_hidden_group_or_a_composed_one_in_one_step() {
    let top = |flags, group: Layer| {
        let cels = [cel(0, 0).indices(&[0]), Cel { z_index: -2, ..cel(4, 0) }.indices(&[1])];
        flattened(flags, &[LAYER, group, CHILD, CHILD, LAYER], &cels)[0]
    };
    assert_eq!([top(1, GROUP), top(3, GROUP), top(1, Layer { flags: 0, ..GROUP })], [1, 0, 0]);
}

#[test]
fn slices_have_their_names_frames_and_middles() {
    let slices = decode_animation(&three_frames()).unwrap().slices;
    let seen =
        slices.iter().map(|it| (&*it.name, it.frames.clone(), it.bounds, it.middle, it.pivot));
    let nine =
        ("s", 0..2, Rect::new(1, -1, 2, 2), Some(Rect::new(0, 0, 1, 1)), Some((10, 20).into()));
    assert_eq!(Vec::from_iter(seen), [("s", 0..3, Rect::new(9, 9, 1, 1), None, None), nine]);
}

#[test]
fn chosen_layers_show_alone_even_if_hidden() {
    let layers = [
        Layer { name: "body", ..LAYER },
        Layer { name: "hats", flags: 0, ..GROUP },
        Layer { name: "cap", ..CHILD },
        Layer { name: "crown", flags: 0, ..CHILD },
    ];
    let cels = [(0, 0), (2, 1), (3, 2)].map(|(layer, x)| cel(layer, x).indices(&[1]));
    let chunks = [&layers.map(Layer::chunk)[..], &cels, &[colors_and_key()]].concat();
    let loader = embedded([("a.ase", file(8, 1, (3, 1), &[&chunks]))]);
    let shown =
        |names| indexed(&loader.load_layers("a.ase", names).unwrap().frames[0].picture).0.to_vec();
    assert_eq!([shown(&["hats"]), shown(&["body", "crown"])], [[3, 1, 3], [1, 3, 1]]);
    assert_refused(
        loader.load_layers("a.ase", &["hat"]),
        ErrorKind::InvalidInput,
        "no layer \"hat\"",
    );
}

#[test]
fn linked_cels_count_once() {
    let own = (0..8).flat_map(|layer| [LAYER.chunk(), cel(layer, 0).colors(&[RED; 2048])]);
    let links = |x| Vec::from_iter((0..8).map(|layer| cel(layer, x).of_kind(1, &[&words(&[0])])));
    let (own, links) = (Vec::from_iter(own), [links(0), links(1)]);
    let frames = Vec::from_iter((0..9).map(|frame| &links[frame / 2 % 2][..]));
    let file = file(32, 1, (2048, 1), &[&[&own[..]], &frames[..]].concat());
    let frames = Loader::new().max_total_pixels(10 * 2048).decode_animation(&file).unwrap().frames;
    let starts = frames.iter().map(|frame| colors(&frame.picture)[0] == RED);
    assert!(starts.eq([1, 1, 1, 0, 0, 1, 1, 0, 0, 1].map(|is_red| is_red == 1)));
}
