//! Text, drawn out by hand and held to simple rules.

use rasterbob_core::*;

use crate::support::assert_draws;

#[test]
fn text_follows_advances_and_lines_and_marks_what_the_font_lacks() {
    let sheet = View::constant(&[255, 255, 255, 0, 0, 255], 6);
    let font = Font::new(sheet, Size::new(2, 1)).characters("wi?").advances(&[2, 1]).line_height(2);
    assert_draws(&[".###.#", "......", ".#...."], |screen| {
        screen.text(&font, (1, 0), "wié\r\ni", b'#')
    });
    assert_eq!(font.measure("wié\r\ni"), Size::new(5, 3));
    assert_eq!(font.measure(""), Size::new(0, 0));
}

#[test]
fn the_built_in_font_has_a_glyph_of_its_own_for_each_character_of_latin_1() {
    // The soft hyphen, after ¬, shows only where a line breaks.
    let glyphs = (' '..='~').chain('¡'..='¬').chain('®'..='ÿ').map(|character| {
        let mut cell = Surface::<Indexed8>::new((6, 8)).unwrap();
        cell.text(&Font::BUILT_IN, (0, 0), character, 1);
        cell.bytes().to_vec()
    });
    assert_eq!(glyphs.collect::<std::collections::HashSet<_>>().len(), 189);
    assert_draws(&[".###..", "#...#.", "#...#.", "#.#.#."], |screen| {
        screen.text(&Font::BUILT_IN, (0, 0), 0, b'#')
    });
}

/// Every character but the space is one pixel, and all advance by one.
const DOTS: Font = Font::new(View::constant(&[0, 255, 255], 3), Size::new(1, 1)).characters(" ?-");

#[test]
fn an_advance_is_not_clamped_and_does_not_crop() {
    let sheet = View::constant(&[255, 255, 255, 255, 0, 0, 0, 255], 8);
    let font = Font::new(sheet, Size::new(4, 1)).characters("AB");
    assert_draws(&["####.....#"], |screen| screen.text(&font.advances(&[6]), (0, 0), "AB", b'#'));
    assert_draws(&["####.#...."], |screen| screen.text(&font.advances(&[2]), (0, 0), "AB", b'#'));
    assert_eq!(font.advances(&[2]).measure("A"), Size::new(4, 1));
}

#[test]
fn tabs_no_break_spaces_and_byte_order_marks_are_no_question_marks() {
    assert_draws(&["#...#.#.#"], |screen| {
        screen.text(&DOTS, (0, 0), "\u{feff}a\tb\u{a0}c\td", b'#')
    });
    assert_draws(&["###...#"], |screen| screen.text(&DOTS.tab_width(3), (0, 0), "abc\td", b'#'));
}

#[test]
fn lines_break_after_spaces_and_hyphens_or_within_a_long_word() {
    let rows = ["##.##", "####.", "#####", "##...", ".....", "###..", "##.#."];
    let (font, name) = (DOTS.wrap(5), "efg-");
    let text = format_args!("ab cd   {name}hijklmn\r\n\nopq rs\u{a0}t");
    assert_draws(&rows, |screen| screen.text(&font, (0, 0), text, b'#'));
    assert_eq!(font.measure(text), Size::new(5, 7));
}

#[test]
fn lines_are_aligned_in_the_wrap_or_the_longest_line() {
    let (centered, right) = (DOTS.align(Align::Center), DOTS.align(Align::Right).wrap(6));
    assert_draws(&[".##...", "####.."], |screen| screen.text(&centered, (0, 0), "ab\ncdef", b'#'));
    assert_draws(&["...###", "..####"], |screen| screen.text(&right, (0, 0), "abc defg", b'#'));
}

#[test]
fn edges_lie_behind_and_within_the_box() {
    let shadowed = DOTS.shadowed(Point::new(1, 1), b'o');
    assert_draws(&["##.", ".oo"], |screen| screen.text(&shadowed, (0, 0), "ab", b'#'));
    let rows = ["oooooo.", "oooooo.", "oo##oo.", "oo##oo.", "oooooo.", "oooooo."];
    assert_draws(&rows, |screen| screen.text(&DOTS.scale(2).outlined(b'o'), (0, 0), "a", b'#'));
}

#[test]
fn what_is_measured_holds_what_is_drawn_and_a_clip_or_a_scale_changes_no_pixel() {
    const GLYPHS: [Glyph; 4] = [
        Glyph::new(' ', Rect::new(0, 0, 0, 0), Point::ZERO, 2),
        Glyph::new('a', Rect::new(0, 0, 2, 2), Point::new(0, 1), 3),
        Glyph::new('j', Rect::new(1, 0, 3, 3), Point::new(-2, 2), 1),
        Glyph::new('語', Rect::new(0, 0, 4, 3), Point::new(1, -1), 4),
    ];
    let listed =
        Font::from_glyphs(View::constant(&[255; 12], 4), 3, &GLYPHS).kerning(&[(['a', 'j'], -1)]);
    let (mut rng, origin) = (fastrand::Rng::with_seed(1), Point::new(20, 20));
    for _ in 0..300 {
        let text = String::from_iter(
            (0..rng.u32(..12)).filter_map(|_| rng.choice("aj語  \t\n".chars().collect::<Vec<_>>())),
        );
        let (wrap, scale) = (rng.u32(9..40), rng.u8(1..4));
        let font = [listed, Font::BUILT_IN][rng.usize(..2)].wrap(wrap);
        let font = font.align([Align::Left, Align::Center, Align::Right][rng.usize(..3)]);
        let font = if rng.bool() {
            font.outlined(1)
        } else {
            font.shadowed(Point::new(rng.i32(-2..3), 1), 1)
        };
        let large = font.scale(scale).wrap(wrap * u32::from(scale));
        let drawn = |font: &Font<Index>, clip| {
            let mut page = Surface::<Indexed8>::new((200, 420)).unwrap();
            page.clip_mut(clip).text(font, origin, &text, 2);
            page
        };
        let (all, clip) =
            (Rect::new(0, 0, 200, 420), Rect::new(rng.i32(15..40), rng.i32(15..40), 11, 13));
        let (small, whole, part) = (drawn(&font, all), drawn(&large, all), drawn(&large, clip));
        // The listed glyphs hang over by up to three pixels to the left, and one above.
        let Size { width, height } = large.measure(&text);
        let [left, top] = [3, 1].map(|overhang| -overhang * i32::from(scale));
        let bounds = Rect::from_edges(left, top, width as i32, height as i32).translate(origin);
        for at in all.rows().flat_map(|y| all.columns().map(move |x| Point::new(x, y))) {
            let [x, y] = [at.x - 20, at.y - 20].map(|far| 20 + far.div_euclid(scale.into()));
            assert_eq!(whole.get(at), small.get((x, y)), "{text:?}");
            assert_eq!(part.get(at), if clip.contains(at) { whole.get(at) } else { Some(0) });
            assert!(whole.get(at) == Some(0) || bounds.contains(at), "{text:?}");
        }
        assert!(font.measure(&text).width <= wrap || text.contains('\t'), "{text:?} in {wrap}");
    }
}

#[test]
fn a_font_of_packed_bits_draws_as_one_of_bytes() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (packing, cell) in [Packing::ONE_BIT, Packing::TWO_BITS, Packing::FOUR_BITS]
        .into_iter()
        .flat_map(|packing| [(5, 7), (8, 8), (43, 21)].map(|cell| (packing, Size::from(cell))))
    {
        let (size, bits) =
            (Size::new(3 * cell.width, cell.height), packing.bits_per_pixel() as usize);
        let pitch = (size.width as usize * bits).div_ceil(8);
        let packed: Vec<u8> =
            (0..pitch * size.height as usize).map(|_| rng.u8(..) & rng.u8(..)).collect();
        let bytes = Surface::<Coverage8>::from_fn(size, |at| {
            let bit = at.x as usize * bits;
            let value = packed[at.y as usize * pitch + bit / 8] << (bit % 8) >> (8 - bits);
            Color::WHITE.with_alpha(value * (255 / ((1 << bits) - 1)))
        })
        .unwrap();
        let fonts = [
            Font::from_bitmap(Bitmap::new(packing, &packed, size, pitch).unwrap(), cell),
            Font::new(bytes.view(), cell),
        ];
        let [ours, right] = fonts.map(|font| {
            let (font, mut screen) =
                (font.characters("abc"), Surface::<Xrgb8888>::new((250, 90)).unwrap());
            screen.text(&font, (-2, -1), "cab", Color::WHITE);
            screen.text(
                &font.advances(&[2, 3, 4]).scale(2).outlined(Color::RED),
                (3, 30),
                "bca",
                Color::BLUE,
            );
            screen
        });
        assert!(right.bytes().iter().any(|&level| level > 128));
        assert_eq!(ours.bytes(), right.bytes(), "{packing:?} in cells of {cell:?}");
    }
}
