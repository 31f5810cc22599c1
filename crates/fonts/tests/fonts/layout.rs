//! Lines, read back from a font of bars that each have their own height.

use rasterbob_core::{Align, Size};
use rasterbob_fonts::{OutlineFont, SizedFont};

use crate::drawn;
use crate::truetype::{EM, rectangle, truetype};

const CHARACTERS: &str = " -:()0125ASGabdeilnopstéאבגدذرあいうえおかきく。";
/// An em and a line.
const CELL: u32 = 64;

fn bars(characters: &str, kerning: &[([char; 2], i16)]) -> OutlineFont {
    let bar = |character| match CHARACTERS.chars().position(|it| it == character).unwrap() {
        0 => Vec::new(),
        rank => rectangle([0, 0, EM, rank as i16 * (EM / CELL as i16)]),
    };
    let glyphs = Vec::from_iter(characters.chars().map(|it| (it, EM, bar(it))));
    OutlineFont::new(truetype(&glyphs, kerning, 0)).unwrap()
}

/// What shows in each cell, from left to right. A missing character is `?`.
fn lines(font: SizedFont<'_>, text: &str) -> Vec<String> {
    let size = font.measure(text);
    let page = drawn(&font, size, text);
    let cell = |x: u32, top: u32| {
        let rank =
            (top..top + CELL).filter(|&y| page.pixel(((x + 32) as i32, y as i32)) == Some(255));
        CHARACTERS.chars().nth(rank.count()).unwrap_or('?')
    };
    let cells = |len| (0..len).step_by(CELL as usize);
    let line = |top| String::from_iter(cells(size.width).map(|x| cell(x, top))).trim_end().into();
    cells(size.height).map(line).collect()
}

fn wrapped(text: &str, cells: u32) -> Vec<String> {
    lines(bars(CHARACTERS, &[]).size(64.0).wrap(cells * CELL), text)
}

#[test]
fn lines_break_where_unicode_allows_or_within_a_long_word() {
    assert_eq!(
        wrapped("ab de   in-Spielstand\r\n\nno on\u{a0}t", 5),
        ["ab de", "in-", "Spiel", "stand", "", "no", "on t"]
    );
    assert_eq!(wrapped("Gold: -250", 8), ["Gold:", "-250"]);
    assert_eq!(wrapped("あいうえおかきく。", 8), ["あいうえおかき", "く。"]);
    assert_eq!(wrapped("ab\u{2028}d", 0), ["a", "b", "d"]);
}

#[test]
fn a_soft_hyphen_shows_only_where_a_line_breaks() {
    assert_eq!(wrapped("Spiel\u{ad}stand", 10), ["Spielstand"]);
    assert_eq!(wrapped("Spiel\u{ad}stand", 6), ["Spiel-", "stand"]);
    assert_eq!(wrapped("an Spiel\u{ad}ende", 8), ["an", "Spiel-", "ende"]);
}

#[test]
fn accents_compose_and_invisible_characters_take_no_room() {
    assert_eq!(wrapped("\u{feff}ne\u{301}\u{200d}e\u{200e}\u{7}", 9), ["née"]);
}

#[test]
fn directions_mix_as_unicode_says() {
    assert_eq!(wrapped("ab אב גא 12 de", 20), ["ab 12 אג בא de"]);
    assert_eq!(wrapped("אב (ab de) ג:", 20), [":ג (ab de) בא"]);
    assert_eq!(wrapped("אב גא ab בג", 5), ["אג בא", "גב ab"]);
    assert_eq!(wrapped("אב ab\u{ad}de", 6), ["ab- בא", "de"]);
    assert_eq!(wrapped("ab دذر\u{ad}دذ", 7), ["ab -رذد", "ذد"]);
}

#[test]
fn lines_are_aligned_and_tabs_go_to_stops() {
    let font = bars(CHARACTERS, &[]);
    let font = font.size(64.0);
    assert_eq!(lines(font.align(Align::Center), "ab\nGold"), [" ab", "Gold"]);
    assert_eq!(lines(font.align(Align::Right).wrap(6 * CELL), "abd Gold"), ["   abd", "  Gold"]);
    assert_eq!(lines(font, "a\tGold\tb"), ["a   Gold    b"]);
    assert_eq!(lines(font.tab_width(3 * CELL).wrap(5 * CELL), "a\tb\td"), ["a  b", "d"]);
    assert_eq!(font.line_height(100).measure("a\nb\n").height, 264);
    assert_eq!((font.measure(""), font.baseline()), (Size::new(0, 0), 48));
}

#[test]
fn kerning_counts_across_spaces_and_a_line_that_loses_it_still_fits() {
    let pairs = [
        (['A', ' '], -EM / 4),
        ([' ', 'A'], -EM / 2),
        (['A', 'A'], -EM / 8),
        (['-', 'A'], -EM / 2),
    ];
    let font = bars(CHARACTERS, &pairs);
    // The last space has no ink, so the width is the sum of the advances.
    assert_eq!(font.size(64.0).measure("AA A  A ").width, 8 * CELL - 8 - 3 * 16 - 2 * 32);
    let font = font.size(64.0).wrap(3 * CELL - 8);
    assert!(font.measure("ab-Aab").width <= 3 * CELL - 8);
}

#[test]
fn what_a_font_lacks_comes_from_the_first_fallback_that_has_it() {
    let (latin, kana, accented) = (bars(" abe", &[]), bars("あ。", &[]), bars("éא", &[]));
    assert_eq!(lines(latin.size(64.0), "aあb"), ["a?b"]);
    let font = latin.fallback(&kana.fallback(&accented));
    assert_eq!(lines(font.size(64.0), "aあ。 ee\u{301}אb語"), ["aあ。 eéאb?"]);
}

#[test]
fn a_display_may_measure_with_the_font_that_draws_it() {
    struct Width<'a>(SizedFont<'a>);
    impl std::fmt::Display for Width<'_> {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{}", self.0.measure("a ").width)
        }
    }
    let font = bars(CHARACTERS, &[]);
    assert_eq!(font.size(5.0).measure(Width(font.size(5.0))), font.size(5.0).measure("10"));
}
