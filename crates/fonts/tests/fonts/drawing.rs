//! The pixels of text: coverage, edges, clips, the cache, and paths.

use rasterbob_core::*;
use rasterbob_fonts::{OutlineFont, PositionedGlyph};

use crate::truetype::{EM, rectangle, truetype};
use crate::{curved, drawn};

/// At 8 pixels its bar is one pixel wide, two high, and advances by 2.25.
fn bar() -> OutlineFont {
    OutlineFont::new(truetype(&[('l', EM * 9 / 32, rectangle([0, 0, EM / 8, EM / 4]))], &[], 0))
        .unwrap()
}

fn assert_close(ours: &[u8], right: &[u8], within: u8) {
    let worst = ours.iter().zip(right).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(
        worst <= within && ours.len() == right.len(),
        "{worst} apart in {:?}",
        &ours[..ours.len().min(20)]
    );
}

#[test]
fn glyphs_lie_at_quarters_of_a_pixel_on_a_whole_baseline() {
    let page = drawn(&bar().size(8.0), (10, 8), "lllll");
    for y in 0..8 {
        let row = if (4..6).contains(&y) {
            [255, 0, 191, 64, 128, 128, 64, 191, 0, 255]
        } else {
            [0; 10]
        };
        assert_close(page.row(y).unwrap(), &row, 1);
    }
}

#[test]
fn a_host_places_glyphs_across_and_down() {
    let glyphs = [
        (1, (0.3, 2.5)),
        (2, (3.0, 3.0)),
        (1 << 16 | 1, (3.0, 3.0)),
        (1, (f32::NAN, 3.0)),
        (1, (2.9, 3.0)),
    ];
    let (font, glyphs) = (bar(), glyphs.map(|(id, at)| PositionedGlyph::new(id, at)));
    let [mut page, mut filled] = [(); 2].map(|()| Surface::<Coverage8>::new((4, 3)).unwrap());
    font.size(8.0).draw_glyphs(&mut page, &glyphs, Color::WHITE);
    filled.fill_shape(Shape::path(&font.size(8.0).glyph_path(&glyphs)), Color::WHITE);
    for page in [page, filled] {
        assert_close(page.bytes(), &[96, 32, 0, 0, 191, 64, 0, 255, 96, 32, 0, 255], 1);
    }
}

#[test]
fn letters_that_meet_have_no_seam() {
    let font =
        OutlineFont::new(truetype(&[('_', 333, rectangle([0, -256, 333, 768]))], &[], 0)).unwrap();
    // At these sizes the advances are whole quarters.
    for size in [1024.0 / 333.0 * 5.25, 1024.0 / 333.0 * 50.25] {
        let page = drawn(&font.size(size), (size as u32, 8), "____");
        assert!(page.row(4).unwrap().iter().all(|&level| level >= 254), "{size}");
    }
}

#[test]
fn text_small_or_large_is_its_path_filled() {
    let font = curved();
    for size in [11.0, 60.0, 128.0, 129.0, 300.0] {
        let (font, text) =
            (font.size(size).wrap(3 * size as u32).align(Align::Right), "Ao o\u{301} A-o אא");
        let page = drawn(&font, font.measure(text), text);
        let mut filled = Surface::<Coverage8>::new(page.size()).unwrap();
        filled.fill_shape(Shape::path(&font.path(text)), Color::WHITE);
        assert!(page.bytes().contains(&255));
        assert_close(page.bytes(), filled.bytes(), 2);
    }
}

#[test]
fn edges_lie_behind_and_a_translucent_outline_is_blended_once() {
    let font = bar();
    let rows = |font: &dyn Typeset<Index>| {
        let mut page = Surface::<Indexed8>::from_fn((4, 4), |_| b'.').unwrap();
        page.text(font, (0, -4), "l", b'#');
        Vec::from_iter(page.rows().map(|row| String::from_utf8_lossy(row).into_owned()))
    };
    assert_eq!(
        rows(&font.size(8.0).shadowed(Point::new(-1, 1), b'o')),
        [".#..", "o#..", "o...", "...."]
    );
    assert_eq!(rows(&font.size(8.0).outlined(b'o')), ["ooo.", "o#o.", "o#o.", "ooo."]);

    let font = curved();
    for size in [20.0, 200.0] {
        let font = font
            .size(size)
            .line_height(size as u32 / 2)
            .outlined_by(size / 5.0, Color::WHITE.with_alpha(128));
        let mut page = Surface::<Coverage8>::new(font.measure("oAj o\nAo")).unwrap();
        page.text(&font, (0, 0), "oAj o\nAo", Color::TRANSPARENT);
        assert_eq!(page.bytes().iter().max(), Some(&128));
    }
}

#[test]
fn what_is_measured_holds_what_is_drawn_and_no_clip_or_cache_changes_a_pixel() {
    let (mut rng, font) = (fastrand::Rng::with_seed(1), curved());
    let (forgetful, characters) =
        (font.clone().cache_limit(6000), Vec::from_iter("ooAjא\u{301}\u{ad}-  \t\n".chars()));
    let (all, mut inked) = (Rect::new(0, 0, 300, 300), 0);
    for case in 0..300 {
        let text = String::from_iter((0..rng.u32(..400)).filter_map(|_| rng.choice(&characters)));
        let size = if case % 10 == 0 { 120.0 + 20.0 * rng.f32() } else { 2.0 + 30.0 * rng.f32() };
        let (wrap, align) =
            (rng.u32(..400), [Align::Left, Align::Center, Align::Right][rng.usize(..3)]);
        let (offset, at) = (
            Point::new(rng.i32(-9..9), rng.i32(-9..9)),
            Point::new(rng.i32(-30..60), rng.i32(-400..60) >> (case % 4)),
        );
        let clip = Rect::new(rng.i32(0..100), rng.i32(0..150), rng.u32(1..90), rng.u32(1..30));
        let [(whole, bounds), (part, _)] =
            [(&font, all), (&forgetful, clip)].map(|(font, clip)| {
                let font = font.size(size).align(align);
                let font = if wrap < 250 { font.wrap(wrap) } else { font };
                let font = if case % 3 == 0 {
                    font.outlined(Color::RED)
                } else {
                    font.shadowed(offset, Color::BLUE)
                };
                let mut page = Surface::<PremulRgba8888>::new(all.size()).unwrap();
                page.clip_mut(clip).text(&font, at, &text, Color::LIME.with_alpha(200));
                (page, font.bounds(&text).translate(at))
            });
        for at in all.rows().flat_map(|y| all.columns().map(move |x| Point::new(x, y))) {
            assert_eq!(
                part.pixel(at),
                if clip.contains(at) { whole.pixel(at) } else { Some(0) },
                "case {case}"
            );
            assert!(whole.pixel(at) == Some(0) || bounds.contains(at), "case {case}");
        }
        inked += usize::from(part.bytes().iter().any(|&byte| byte > 0));
    }
    assert!(inked > 80, "{inked}");
}

#[test]
fn any_size_place_or_setting_is_survived() {
    let (font, mut page) = (curved(), Surface::<Rgb565>::new((40, 40)).unwrap());
    let (text, far) = ("Aj\u{301}\to\u{ad}o\nא o", [i32::MIN, -5, i32::MAX]);
    for size in [f32::NAN, -3.0, 0.0, f32::INFINITY] {
        assert_eq!(font.size(size).measure(text), Size::new(0, 0));
    }
    for size in [f32::NAN, 1e-40, 1e-3, 9.0, 1e4, 3e9, f32::MAX] {
        for (x, y) in far.into_iter().flat_map(|x| far.map(|y| (x, y))) {
            for length in [0, 7, u32::MAX] {
                let font = font
                    .size(size)
                    .wrap(length)
                    .tab_width(length)
                    .line_height(length)
                    .align(Align::Center);
                for font in [
                    font.shadowed(Point::new(y, x), Color::RED),
                    font.outlined_by(length as f32, Color::RED),
                ] {
                    page.text(&font, (x, y), text, Color::WHITE);
                    font.draw_glyphs(
                        &mut page,
                        &[PositionedGlyph::new(2, (x as f32 * 1e9, y as f32))],
                        Color::RED,
                    );
                    _ = (font.measure(text), font.baseline());
                }
            }
        }
    }
}
