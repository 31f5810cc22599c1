//! A bitmap font's layout, which has no tables, beside the rules that outline fonts follow.

use std::cell::Cell;
use std::fmt::{self, Display};

use rasterbob_core::{Align, Font, Size, View};
use unicode_linebreak::linebreaks;

use crate::drawn;

const CHARACTERS: &str = " ?-:,.()0125CGSadefilnopstéあいうえおかきくっー。、「」漢字한";

/// Lends a font whose glyphs are one pixel, each of a level of its own.
fn with_font<R>(then: impl FnOnce(Font<'_>) -> R) -> R {
    let levels = Vec::from_iter(0..CHARACTERS.chars().count() as u8);
    let sheet = View::from_bytes(&levels, (levels.len() as u32, 1), levels.len()).unwrap();
    then(Font::new(sheet, Size::new(1, 1)).characters(CHARACTERS))
}

/// The lines that show.
fn wrapped(text: impl Display, cells: u32) -> Vec<String> {
    let page = with_font(|font| drawn(&font.wrap(cells), font.wrap(cells).measure(&text), &text));
    let character = |&level: &u8| CHARACTERS.chars().nth(level.into()).unwrap();
    Vec::from_iter(
        page.rows().map(|row| String::from_iter(row.iter().map(character)).trim_end().into()),
    )
}

#[test]
fn a_soft_hyphen_shows_only_where_a_line_breaks() {
    assert_eq!(wrapped("Spiel\u{ad}stand", 10), ["Spielstand"]);
    assert_eq!(wrapped("Spiel\u{ad}stand", 6), ["Spiel-", "stand"]);
    assert_eq!(wrapped("an Spiel\u{ad}ende", 8), ["an", "Spiel-", "ende"]);
}

#[test]
fn a_mark_joins_its_letter() {
    assert_eq!(wrapped("Cafe\u{301} de\u{301}", 4), ["Café", "dé"]);
    let page = |text| drawn(&Font::BUILT_IN, (24, 8), text);
    assert!(page("Ce\u{301}A\u{30a}y\u{308}") == page("CéÅÿ"));
}

#[test]
fn a_minus_stays_with_its_number_and_a_stop_starts_no_line() {
    assert_eq!(wrapped("Gold: -250", 8), ["Gold:", "-250"]);
    assert_eq!(wrapped("あいうえおかきく。", 8), ["あいうえおかき", "く。"]);
}

#[test]
fn lines_break_where_unicode_allows() {
    let words = [
        "an",
        "Gold:",
        "-25",
        "(so)",
        "1.5",
        "i-d",
        "2-1",
        "no,",
        "「あっ」",
        "漢字。",
        "えー、",
        "한",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let mut text = String::new();
        for _ in 0..12 {
            let word = rng.choice(words).unwrap();
            text += word;
            text += if word.is_ascii() || rng.bool() { " " } else { "" };
        }
        let (cells, mut lines, mut start) = (rng.usize(9..20), vec![String::new()], 0);
        for (end, _) in linebreaks(&text) {
            let (piece, line) = (&text[start..end], lines.last_mut().unwrap());
            match line.chars().chain(piece.trim_end().chars()).count() <= cells {
                true => *line += piece,
                false => lines.push(piece.into()),
            }
            start = end;
        }
        let lines = Vec::from_iter(lines.iter().map(|line| line.trim_end()));
        assert_eq!(wrapped(&text, cells as u32), lines, "{text} in {cells}");
    }
}

#[test]
fn a_display_is_not_formatted_again_for_each_line() {
    struct Log(Cell<u32>);
    impl Display for Log {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.set(self.0.get() + 1);
            (0..5000).try_for_each(|number| write!(f, "line {} あいうえお。 ", number % 3))
        }
    }
    let log = Log(Cell::new(0));
    let size = with_font(|font| font.wrap(6).align(Align::Right).measure(&log));
    assert_eq!((size.height, log.0.get()), (10_000, 1));
    for (pair, number) in wrapped(&log, 6).chunks(2).zip(0..) {
        assert_eq!(pair, [&format!("line {}", number % 3), "あいうえお。"]);
    }
}
