//! Offset tables, and frames drawn through them.

use std::f64::consts::PI;

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_effects::{OffsetTable, Scroller, Shift};

use crate::at_every_level_and_thread_count;

fn formula(x: i64, y: i64) -> u16 {
    let angle = ((y as f64).atan2(x as f64) + PI) * 128.0 / PI;
    let is_on_axis_or_diagonal = x == 0 || y == 0 || x.abs() == y.abs();
    let u = if is_on_axis_or_diagonal { angle.round() } else { angle.floor() } as u16 % 256;
    u + 256 * ((x * x + y * y).isqrt().max(1) % 256) as u16
}

fn formula_table((width, height): (u32, u32), (x, y): (i32, i32)) -> Vec<u16> {
    let columns =
        move |row| (0..width).map(move |column| formula(i64::from(column) - i64::from(x), row));
    (0..height).flat_map(|row| columns(i64::from(row) - i64::from(y))).collect()
}

fn noise<F: KnownFormat>(size: (u32, u32), rng: &mut Rng) -> Surface<F> {
    let mut surface = Surface::new(size).unwrap();
    rng.fill(surface.bytes_mut());
    surface
}

#[test]
fn the_anis_table_is_the_reference() {
    let bytes = include_bytes!("../reference/anis-table-320x200.u16le");
    let reference: Vec<_> =
        bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    assert!(formula_table((320, 200), (160, 100)) == reference);
    at_every_level_and_thread_count(|| {
        assert!(OffsetTable::anis((320, 200), (160, 100)).unwrap().offsets() == reference)
    });
}

#[test]
fn tables_of_any_size_and_centre_are_the_formula() {
    for (size, center) in [
        ((0, 5), (0, 0)),
        ((1, 1), (0, 0)),
        ((333, 77), (166, 38)),
        ((91, 64), (-20, 200)),
        ((400, 30), (2900, 15)),
        ((400, 90), (45_900, 15)),
        ((64, 64), (-1_000_000, 777_777)),
        ((1920, 1080), (960, 540)),
    ] {
        let expected = formula_table(size, center);
        at_every_level_and_thread_count(|| {
            assert!(OffsetTable::anis(size, center).unwrap().offsets() == expected, "{size:?}")
        });
    }
    assert!(OffsetTable::anis((8, 8), (i32::MIN, i32::MAX)).is_ok());
    assert_eq!(OffsetTable::anis((40_000, 1), (0, 0)), Err(Error::TooLarge(Size::new(40_000, 1))));
}

#[test]
fn large_frames_are_the_formula() {
    let texture = noise::<Indexed8>((256, 256), &mut Rng::with_seed(1));
    for (width, height) in [(1920, 1080), (3840, 2160)] {
        let center = (width as i32 / 2, height as i32 / 2);
        let (table, offsets) = (
            OffsetTable::anis((width, height), center).unwrap(),
            formula_table((width, height), center),
        );
        assert!(table.offsets() == offsets);
        let shift = (256.0 * 4.0_f64.cos()) as i32 + 256 * (512.0 * 4.0_f64.sin()) as i32;
        let texel =
            |&offset: &u16| texture.bytes()[(i32::from(offset) + shift).rem_euclid(65536) as usize];
        let expected: Vec<_> = offsets.iter().map(texel).collect();
        let anis = Scroller::new(table, &texture).unwrap();
        at_every_level_and_thread_count(|| {
            let mut frame = Surface::new((width, height)).unwrap();
            anis.draw(&mut frame, Shift::orbit(4.0));
            assert!(frame.bytes() == expected);
        });
    }
}

fn any_table_under_any_clip<F: KnownFormat>() {
    let rng = &mut Rng::with_seed(2);
    let texture = noise::<F>((256, 256), rng);
    for case in 0..12 {
        let (size, center) =
            ((rng.u32(1..150), rng.u32(1..60)), (rng.i32(-300..300), rng.i32(-9..70)));
        let table = match case % 3 {
            0 => OffsetTable::anis(size, center),
            1 => OffsetTable::tunnel(size, center),
            _ => {
                OffsetTable::from_fn(size, |at| [(at.x / 3 - 4) as u8, (at.x * at.y / 9 - 7) as u8])
            }
        };
        let (table, shift) = (table.unwrap(), (rng.i32(-600..600), rng.i32(-600..600)));
        let scroller = Scroller::new(table.clone(), &texture).unwrap();
        let (before, origin) =
            (noise::<F>((160, 70), rng), Point::new(rng.i32(-9..9), rng.i32(-9..9)));
        let clip = Rect::new(rng.i32(-9..30), rng.i32(-9..12), rng.u32(..200), rng.u32(..90));

        let mut expected = before.clone();
        let area = clip.intersect(table.size().into());
        for (x, y) in area.rows().flat_map(|y| area.columns().map(move |x| (x, y))) {
            let offset = i32::from(table.offsets()[(y * size.0 as i32 + x) as usize])
                + shift.0
                + 256 * shift.1;
            expected.set_pixel(
                origin + Point { x, y },
                texture.pixel((offset & 255, offset >> 8 & 255)).unwrap(),
            );
        }
        let frames = std::sync::Mutex::new(before.clone());
        at_every_level_and_thread_count(|| {
            let mut frame = frames.lock().unwrap();
            frame.clone_from(&before);
            scroller.draw(
                &mut frame.translate_mut(origin).clip_mut(clip),
                Shift::new(shift.0, shift.1),
            );
            assert!(*frame == expected, "case {case}");
        });
    }
}

#[test]
fn any_table_draws_right_in_any_format_under_any_clip() {
    any_table_under_any_clip::<Indexed8>();
    any_table_under_any_clip::<Rgb565>();
    any_table_under_any_clip::<Rgb888>();
    any_table_under_any_clip::<Rgba8888>();
}

#[test]
fn the_tunnel_deepens_towards_its_centre() {
    let table = OffsetTable::tunnel((320, 200), (160, 100)).unwrap();
    assert_eq!(table.offsets()[100 * 320 + 260], 128 + 256 * (64 * 200 / 100));
    assert_eq!(table.offsets()[20 * 320 + 160], 64 + 256 * (64 * 200 / 80));
}

#[test]
fn a_texture_of_another_size_is_resampled() {
    let table =
        OffsetTable::from_fn((4, 1), |at| [[0, 127, 128, 255][at.x as usize], 200]).unwrap();
    let quarters = View::<Indexed8>::constant(&[1, 2, 3, 4], 2);
    let mut frame = Surface::new((4, 1)).unwrap();
    Scroller::new(table.clone(), quarters).unwrap().draw(&mut frame, Shift::default());
    assert_eq!(frame.bytes(), [3, 3, 4, 4]);
    assert_eq!(Scroller::new(table, quarters.clip(Rect::default())).err(), Some(Error::Empty));
}

#[test]
fn a_textures_padding_does_not_reach_the_frame() {
    fn drawn<F: KnownFormat>(texture: View<'_, F>) -> Option<F::Pixel> {
        let mut frame = Surface::<F>::new((1, 1)).unwrap();
        let table = OffsetTable::anis((1, 1), (0, 0)).unwrap();
        Scroller::new(table, texture).unwrap().draw(&mut frame, Shift::default());
        frame.pixel((0, 0))
    }
    assert_eq!(drawn(View::<Rgbx8888>::constant(&[0x0012_3456], 1)), Some(0xff12_3456));
    assert_eq!(drawn(View::<Xrgb8888>::constant(&[0x7712_3456], 1)), Some(0x0012_3456));
    assert_eq!(drawn(View::<Rgb555>::constant(&[0x9234], 1)), Some(0x1234));
}
