//! IFF variants, built chunk by chunk.

use std::time::Duration;

use rasterbob_core::{Color, Cycle, Point};
use rasterbob_io::{ErrorKind, decode, decode_animation, decode_palette};

use crate::support::*;

fn chunk(name: &str, data: &[u8]) -> Vec<u8> {
    let padding = &[0][..data.len() % 2];
    [name.as_bytes(), &(data.len() as u32).to_be_bytes(), data, padding].concat()
}

fn form(kind: &str, chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk("FORM", &[kind.as_bytes(), &chunks.concat()].concat())
}

/// The key is index 1.
fn header((width, height): (u8, u8), planes: u8, masking: u8, compression: u8) -> Vec<u8> {
    let fields = [0, width, 0, height, 0, 0, 0, 0, planes, masking, compression, 0, 0, 1];
    chunk("BMHD", &[&fields[..], &[1; 6]].concat())
}

fn four_colors() -> Vec<u8> {
    chunk("CMAP", &[0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255])
}

/// The body of one row of up to 16 values.
fn planar(values: &[u32], planes: u8) -> Vec<u8> {
    let plane = |bit| values.iter().zip(0..).map(move |(v, x)| ((v >> bit & 1) << (15 - x)) as u16);
    let planes: Vec<_> = (0..planes).map(|bit| plane(bit).sum::<u16>().to_be_bytes()).collect();
    chunk("BODY", &planes.concat())
}

fn ilbm(planes: u8, masking: u8, others: &[Vec<u8>], values: &[u32]) -> Vec<u8> {
    let header = header((values.len() as u8, 1), planes, masking, 0);
    form("ILBM", &[header, others.concat(), planar(values, planes + u8::from(masking == 1))])
}

/// Three by two: a literal of two, a no-op, a run that crosses into the next row, a literal.
fn pbm(others: &[Vec<u8>]) -> Vec<u8> {
    let body = chunk("BODY", &[1, 0, 1, 128, 0xfe, 2, 2, 3, 1, 0]);
    form("PBM ", &[header((3, 2), 8, 0, 1), four_colors(), others.concat(), body])
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    vec![pbm(&[]), ilbm(2, 1, &[four_colors()], &[4, 1, 6, 7])]
}

#[test]
fn planes_make_indices_whatever_other_chunks_there_are() {
    let file = ilbm(2, 0, &[chunk("ANNO", b"odd"), four_colors()], &[0, 1, 2, 3]);
    let picture = decode(&[file, b"junk that follows".into()].concat()).unwrap();
    assert_eq!(indexed(&picture), (&[0, 1, 2, 3][..], &[BLACK, RED, LIME, BLUE][..]));
}

#[test]
fn chunky_rows_are_padded_to_an_even_length() {
    assert_eq!(indexed(&decode(&pbm(&[])).unwrap()).0, [0, 1, 2, 2, 3, 1]);
}

#[test]
fn a_key_or_a_mask_plane_makes_holes() {
    let keyed = decode(&ilbm(2, 2, &[four_colors()], &[0, 1, 2])).unwrap();
    assert_eq!(indexed(&keyed), (&[0, 1, 2][..], &[BLACK, RED.with_alpha(0), LIME, BLUE][..]));
    let masked = decode(&ilbm(2, 1, &[four_colors()], &[4 | 1, 1, 4 | 2])).unwrap();
    assert_eq!((indexed(&masked).0, looks(&masked)), (&[1, 4, 2][..], vec![RED, CLEAR, LIME]));
}

#[test]
fn four_bit_colours_reach_full_brightness() {
    let colors_of = |table| colors(&decode(&ilbm(1, 0, &[chunk("CMAP", table)], &[0])).unwrap());
    assert_eq!(colors_of(&[0xf0, 0x80, 0]), [Color::hex(0xff8800)]);
    assert_eq!(colors_of(&[0xf0, 0x80, 1]), [Color::hex(0xf08001)]);
}

#[test]
fn half_brite_adds_32_darker_colours() {
    let file = ilbm(6, 0, &[four_colors(), chunk("CAMG", &[0, 0, 0, 0x80])], &[1, 33]);
    assert_eq!(colors(&decode(&file).unwrap()), [RED, Color::hex(0x7f0000)]);
}

#[test]
fn hold_and_modify_changes_one_channel_a_pixel() {
    let chunks = [four_colors(), chunk("CAMG", &[0, 0, 8, 0])];
    let six = decode(&ilbm(6, 0, &chunks, &[0x13, 1, 0x35, 0x27])).unwrap();
    assert_eq!(colors(&six), [0x000033, 0xff0000, 0xff5500, 0x775500].map(Color::hex));
    let eight = decode(&ilbm(8, 0, &chunks, &[2, 0x7f, 0xa0, 0xc1])).unwrap();
    assert_eq!(colors(&eight), [0x00ff00, 0x00fffc, 0x80fffc, 0x8007fc].map(Color::hex));
}

#[test]
fn deep_files_put_red_first_and_files_without_colours_are_grey() {
    let colors_of = |planes, value| colors(&decode(&ilbm(planes, 0, &[], &[value])).unwrap());
    assert_eq!(colors_of(24, 0x03_02_01), [Color::rgb(1, 2, 3)]);
    assert_eq!(colors_of(32, 0x04_03_02_01), [Color::rgba(1, 2, 3, 4)]);
    assert_eq!(colors_of(2, 1), [Color::hex(0x555555)]);
}

#[test]
fn moving_ranges_become_cycles() {
    let range = |rate: u16, flags, first, last| {
        chunk("CRNG", &[&[0, 0], &rate.to_be_bytes()[..], &[0, flags, first, last]].concat())
    };
    let chunks = [
        range(16_384, 1, 1, 3),
        range(4096, 3, 4, 9),
        range(4096, 0, 10, 12),
        range(36, 1, 1, 3),
        range(0, 1, 1, 3),
        range(4096, 1, 3, 3),
        chunk("CCRT", &[255, 255, 20, 22, 0, 0, 0, 1, 0, 0, 0, 250, 0, 0]),
        chunk("GRAB", &[0, 5, 255, 254]),
    ];
    let second = Duration::from_secs(1);
    let amiga = decode_animation(&ilbm(2, 0, &chunks, &[0])).unwrap();
    let mut expected = vec![
        Cycle::new(1..=3, second / 60),
        Cycle::new(4..=9, second / 15).reversed(),
        Cycle::new(20..=22, second + Duration::from_micros(250)),
    ];
    assert_eq!((&amiga.cycles, amiga.frames[0].pivot), (&expected, Some(Point::new(5, -2))));

    expected.insert(2, Cycle::new(10..=12, second / 15));
    assert_eq!(decode_animation(&pbm(&chunks)).unwrap().cycles, expected);
}

#[test]
fn a_file_without_a_body_is_a_palette() {
    let file = form("ILBM", &[header((0, 0), 0, 0, 0), four_colors()]);
    assert_eq!(decode_palette(&file).unwrap().colors(), [BLACK, RED, LIME, BLUE]);
    assert_refused(decode(&file), ErrorKind::Malformed, "no picture");
}

#[test]
fn other_variants_are_named() {
    for (file, name) in [
        (form("ANIM", &[]), "ANIM"),
        (form("ILBM", &[header((1, 1), 1, 0, 2)]), "Atari"),
        (ilbm(4, 0, &[chunk("SHAM", &[])], &[0]), "SHAM"),
        (ilbm(12, 0, &[], &[0]), "12 planes"),
    ] {
        assert_refused(decode(&file), ErrorKind::Unsupported, name);
    }
}

/// The first row's colours after one step of the first cycle.
fn after_a_step(file: &[u8]) -> Vec<Color> {
    let mut animation = decode_animation(file).unwrap();
    let (indices, mut palette) = animation.frames.remove(0).picture.into_indexed().unwrap();
    animation.cycles.iter().for_each(|cycle| cycle.apply(&mut palette, animation.cycles[0].step()));
    looks((&indices, &palette))
}

#[test]
fn cycles_run_as_in_grafx2_and_leave_the_key_and_take_half_brite_along() {
    assert_eq!(after_a_step(include_bytes!("faults/ccrt.iff")), [LIME, BLUE, RED]);
    assert_eq!(after_a_step(include_bytes!("faults/key_cycle.iff")), [CLEAR, RED, LIME]);
    assert_eq!(after_a_step(include_bytes!("faults/ehb_cycle.iff")), [BLUE, Color::hex(0x7f)]);

    let cycle = chunk("CRNG", &[0, 0, 16, 0, 0, 1, 1, 3]);
    let masked = ilbm(2, 1, &[four_colors(), cycle], &[4 | 2, 1, 4 | 3]);
    assert_eq!(after_a_step(&masked), [RED, CLEAR, LIME]);
}

#[test]
fn hold_and_modify_has_its_key_and_cycles_as_frames() {
    assert_eq!(
        looks(&decode(include_bytes!("faults/ham_key.iff")).unwrap()),
        [CLEAR, WHITE, WHITE]
    );

    let cycle = chunk("CRNG", &[0, 0, 16, 0, 0, 1, 1, 3]);
    let file = ilbm(6, 2, &[four_colors(), chunk("CAMG", &[0, 0, 8, 0]), cycle], &[1, 0x35, 2]);
    let frames = decode_animation(&file).unwrap().frames;
    let rows = [[0xff5500, 0x00ff00], [0x0055ff, 0xff0000], [0x005500, 0x0000ff]];
    let rows = rows.map(|[modified, entry]| [CLEAR, Color::hex(modified), Color::hex(entry)]);
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| looks(&frame.picture))), rows);
    assert!(frames.iter().all(|frame| frame.duration == Duration::from_secs(1) / 15));
}
