//! Collections, and files that are cut off or damaged.

use rasterbob_core::Color;
use rasterbob_fonts::{Error, OutlineFont};

use crate::drawn;
use crate::truetype::{self, EM, truetype};

fn cause(file: Vec<u8>) -> String {
    OutlineFont::new(file).unwrap_err().to_string()
}

/// Where a table's record lies, and the table.
fn find(file: &[u8], tag: &[u8; 4]) -> (usize, usize) {
    let record = file.windows(4).position(|it| it == tag).unwrap();
    (record, u32::from_be_bytes(file[record + 8..][..4].try_into().unwrap()) as usize)
}

fn without_checksums(mut file: Vec<u8>) -> Vec<u8> {
    (0..usize::from(file[5])).for_each(|table| file[16 + 16 * table..][..4].fill(0));
    file
}

#[test]
fn a_collection_has_each_of_its_faces() {
    let first = truetype(&[(' ', EM, Vec::new())], &[], 20);
    let second = truetype(&[(' ', 2 * EM, Vec::new())], &[], 20 + first.len());
    let header = [u32::from_be_bytes(*b"ttcf"), 1 << 16, 2, 20, 20 + first.len() as u32];
    let font =
        OutlineFont::new([header.map(u32::to_be_bytes).concat(), first, second].concat()).unwrap();
    assert_eq!((font.face_count(), font.size(10.0).measure(" ").width), (2, 10));
    assert_eq!(font.clone().face(1).unwrap().size(10.0).measure(" ").width, 20);
    assert_eq!(font.clone().face(2).unwrap_err().to_string(), "there is no face 2: the last is 1");
    assert_eq!(
        font.variation("wght", 700.0).unwrap_err().to_string(),
        "the font has no axis \"wght\": it has none"
    );
}

#[test]
fn a_file_that_is_cut_off_anywhere_says_so() {
    let file = truetype::curved();
    for len in 4..file.len() {
        let cause = cause(file[..len].to_vec());
        assert!(cause.starts_with("the file is cut off"), "at {len}: {cause}");
    }
}

#[test]
fn damage_is_named() {
    let file = truetype::curved();
    let changed = |file: &[u8], at: usize, bytes: &[u8]| {
        [&file[..at], bytes, &file[at + bytes.len()..]].concat()
    };
    let [glyf, head, cmap] = [b"glyf", b"head", b"cmap"].map(|tag| find(&file, tag));
    let unsummed = without_checksums(file.clone());
    assert!(OutlineFont::new(unsummed.clone()).is_ok());
    for (file, words) in [
        (changed(&file, glyf.1 + 40, &[0; 20]), "`glyf` table is damaged"),
        (changed(&file, cmap.1 + 30, &[9]), "`cmap` table is damaged"),
        (changed(&file, head.1 + 18, &[0, 0]), "`head` table is missing or damaged"),
        (changed(&file, cmap.0, b"cmaq"), "`cmap` table is missing"),
        (changed(&file, glyf.0, b"glye"), "has no outlines"),
        (changed(&file, 0, b"wOF2"), "WOFF"),
        (changed(&unsummed, glyf.1 + 34 + 10, &[0x70]), "glyph 2 is damaged"),
        (Vec::new(), "not a TrueType"),
    ] {
        assert!(cause(file.clone()).contains(words), "{words}: {}", cause(file));
    }
    let emoji = changed(&changed(&file, glyf.0, b"glye"), cmap.0, b"CBDT");
    assert!(
        matches!(OutlineFont::new(emoji), Err(Error::Unsupported(cause)) if cause.contains("emoji"))
    );
}

#[test]
fn a_font_that_passes_with_any_bytes_changed_can_be_drawn() {
    let (mut rng, file, mut passed) =
        (fastrand::Rng::with_seed(2), without_checksums(truetype::curved()), 0);
    for _ in 0..1500 {
        let mut file = file.clone();
        for _ in 0..rng.u32(1..6) {
            let at = rng.usize(..file.len());
            file[at] = [0, 0x7f, 0x80, 0xff, rng.u8(..)][rng.usize(..5)];
        }
        if let Ok(font) = OutlineFont::new(file) {
            let font = font.size(14.0).wrap(40).outlined(Color::RED);
            drawn(&font, (40, 40), "Ao j\u{301}\u{ad}o\tאx");
            _ = font.measure("Ao j\u{301}\u{ad}o\tאx");
            passed += 1;
        }
    }
    assert!(passed > 300, "{passed}");
}
