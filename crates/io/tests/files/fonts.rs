//! BDF and `BMFont` fonts.

use rasterbob_core::{Color, Indexed8, Rgb888, Rgba8888, Surface};
use rasterbob_io::{ErrorKind, FileFormat, OwnedFont, Result, encode};

use crate::support::*;

const BDF: &str = "STARTFONT 2.1\nCOMMENT ENDFONT\nFONTBOUNDINGBOX 9 3 0 -1\nCHARS 3
STARTCHAR smile\nENCODING 128512\nDWIDTH 2 0\nBBX 1 2 -1 -1\nBITMAP\n80\n80\nENDCHAR
STARTCHAR unnumbered\nENCODING -1\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR
STARTCHAR e\nENCODING 233\nDWIDTH 10 0\nBBX 9 1 0 1\nBITMAP\nb080\nENDCHAR\nENDFONT\n";

const TEXT: &str = r#"info face="A x=9" size=3
common lineHeight=3 base=2 pages=2
page id=0 file="my page.png"
page id=1 file="grey.png"
chars count=2
char id=65   x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
char id=8364 x=1 y=0 width=2 height=1 xoffset=1 yoffset=2 xadvance=3 page=1 chnl=15
kerning first=65 second=8364 amount=-2
"#;

const XML: &str = r#"<?xml version="1.0"?>
<font><!-- <char id="1"/> -->
<common lineHeight = "3"/><pages><page id="0" file="my page.png" /><page id='1' file='grey.png'/></pages>
<char id="8364" x="1" y="0" width="2" height="1"
  xoffset="1" yoffset="2.0" xadvance="3" page="1" letter="<"/>
<char id="65" x="0" y="0" width="2" height="1" xoffset="0" yoffset="0" xadvance="4" letter="""/>
<kernings><kerning first="65" second="8364" amount="-2"/></kernings>
</font>
"#;

fn load(file: impl Into<Vec<u8>>) -> Result<OwnedFont> {
    let page =
        Surface::<Rgba8888>::from_fn((3, 1), |at| [RED, BLUE, CLEAR][at.x as usize]).unwrap();
    let grey =
        Surface::<Rgb888>::from_fn((3, 1), |at| [BLACK, BLACK, WHITE][at.x as usize]).unwrap();
    let [page, grey] =
        [encode(FileFormat::Png, &page), encode(FileFormat::Png, &grey)].map(Result::unwrap);
    let outlined = include_bytes!("faults/outlined.png").into();
    embedded([
        ("a.fnt", file.into()),
        ("my page.png", page),
        ("grey.png", grey),
        ("outlined.png", outlined),
    ])
    .load_font("a.fnt")
}

fn drawn(font: &OwnedFont, text: &str) -> Vec<String> {
    let mut page = Surface::<Indexed8>::from_fn(font.font().measure(text), |_| b'.').unwrap();
    page.text(&font.font(), (0, 0), text, b'#');
    page.rows().map(|row| String::from_utf8_lossy(row).into()).collect()
}

#[test]
fn bdf_has_bearings_and_any_character() {
    for file in as_saved(BDF) {
        assert_eq!(
            drawn(&load(file).unwrap(), "é😀"),
            ["#.##....#...", ".........#..", ".........#.."]
        );
    }
    let russian = BDF.replace("CHARS", "CHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"\nCHARS");
    assert_eq!(drawn(&load(russian).unwrap(), "И")[0], "#.##....#.");
}

#[test]
fn bmfont_has_pages_kerning_and_colours_in_text_and_xml() {
    for file in [TEXT, XML].into_iter().flat_map(as_saved) {
        let font = load(file).unwrap();
        assert_eq!(drawn(&font, "A€"), ["##...", ".....", "....#"]);
        let mut page = Surface::<Rgba8888>::new((2, 1)).unwrap();
        page.blit_parts(font.colors().unwrap(), font.font().stamps((0, 0), "A"));
        assert_eq!(colors(&page), [Color::RED, Color::BLUE]);
    }
    assert_eq!(drawn(&load(TEXT.replace("chnl=15", "chnl=1")).unwrap(), "A")[0], ".#..");
}

#[test]
fn what_is_wrong_is_named_with_its_file() {
    use ErrorKind::{Malformed, TooLarge, Unsupported};
    for (file, kind, words) in [
        (BDF[..BDF.len() - 12].into(), Malformed, "a.fnt: the file is cut off"),
        (XML.replace("</font>", ""), Malformed, "cut off"),
        (BDF.replace("b080", "b0z0"), Malformed, "line 25: the row is not hex"),
        (BDF.replace("BBX 9 1", "BBX 9 2"), Malformed, "lacks rows"),
        (BDF.replace("BBX 9 1 0 1", "BBX 9"), Malformed, "line 23"),
        (TEXT.replace("x=1 ", "x=2 "), Malformed, "line 7: the glyph lies outside its 3x1 picture"),
        (TEXT.replace("page=1", "page=2"), Malformed, "no page 2"),
        (TEXT.replace("width=2 height=1", "width=30000 height=30000"), TooLarge, "limit"),
        (
            TEXT.replace("grey", "gone"),
            ErrorKind::Io(std::io::ErrorKind::NotFound),
            "a.fnt: gone.png",
        ),
        ("BMF\x03".into(), Unsupported, "binary"),
        (String::new(), Unsupported, "not a BDF"),
    ] {
        assert_refused(load(file), kind, words);
    }
}

#[test]
fn an_old_character_set_is_decoded_or_refused_by_name() {
    let bdf = include_str!("faults/font-charset.bdf");
    assert_eq!(drawn(&load(bdf).unwrap(), "éΘ")[0], "#########.......");
    let with_set = |registry, encoding| load(bdf.replace("ibm", registry).replace("437", encoding));
    for (registry, encoding, at_233) in [
        ("IBM", "CP866", "щ"),
        ("cp850", "0", "Ú"),
        ("Microsoft", "CP1251", "й"),
        ("ISO8859", "7", "ι"),
        ("Apple", "Roman", "È"),
        ("ISO10646", "1", "é"),
        ("Misc", "FontSpecific", "é"),
    ] {
        assert_eq!(
            drawn(&with_set(registry, encoding).unwrap(), at_233)[0],
            "#.......",
            "{registry}"
        );
    }
    let named = bdf
        .replace("FONT own", "FONT -a-b-c-r-normal--8-80-75-75-c-80-KOI8-R")
        .replace("CHARSET", "X");
    assert_eq!(drawn(&load(named).unwrap(), "И")[0], "#.......");
    assert_refused(with_set("Klingon", "1"), ErrorKind::Unsupported, "klingon-1");
    assert_refused(with_set("JISX0208.1983", "0"), ErrorKind::Unsupported, "jisx0208");

    let bmfont = include_str!("faults/font-oem.fnt");
    for (set, at_198) in
        [("\"RUSSIAN\"", "Ж"), ("\"OEM\"", "╞"), ("\"ANSI\"", "Æ"), ("\"\"", "Æ"), ("", "Æ")]
    {
        assert_eq!(
            drawn(&load(bmfont.replace("\"RUSSIAN\"", set)).unwrap(), at_198)[0],
            "########",
            "{set}"
        );
    }
    assert_refused(load(bmfont.replace("RUSSIAN", "JOHAB")), ErrorKind::Unsupported, "JOHAB");
}

#[test]
fn a_bdf_needs_no_last_line_and_no_ascent() {
    let unended = include_str!("faults/font-no-endfont.bdf");
    for file in [unended, include_str!("faults/font-zero-ascent.bdf")] {
        assert_eq!(drawn(&load(file).unwrap(), "A\nA"), ["########"; 8]);
    }
    assert_refused(load(unended.replace("CHARS 1", "CHARS 2")), ErrorKind::Malformed, "cut off");
}

#[test]
fn a_bmfonts_glyph_is_in_the_channels_that_it_names() {
    let file = include_str!("faults/font-outline.fnt");
    let font = load(file).unwrap();
    assert_eq!(drawn(&font, "A")[..4], ["........", ".######.", ".######.", ".##..##."]);
    let mut page = Surface::<Rgba8888>::new((2, 2)).unwrap();
    page.blit_parts(font.colors().unwrap(), font.font().stamps((0, 0), "A"));
    assert_eq!(colors(&page), [BLACK, BLACK, BLACK, WHITE]);
    // Without an outline, what is dark is the glyph's own colour.
    assert_eq!(drawn(&load(file.replace("outline=1", "outline=0")).unwrap(), "A")[0], "########");

    let levels =
        Surface::<Rgba8888>::from_fn((8, 8), |at| Color::WHITE.with_alpha(36 * at.x as u8 + 3))
            .unwrap();
    let files = [
        ("a.fnt", file.replace("alphaChnl=1 redChnl=0", "alphaChnl=2 redChnl=4").into()),
        ("outlined.png", encode(FileFormat::Png, &levels).unwrap()),
    ];
    assert_eq!(drawn(&embedded(files).load_font("a.fnt").unwrap(), "A")[0], "......##");
}

#[test]
fn a_mark_joins_any_letter_that_the_file_has_with_it() {
    for (code, text) in [("380", "z\u{307}"), ("7879", "e\u{323}\u{302}"), ("12364", "か\u{3099}")]
    {
        let file = BDF.replace("233", code).replace("128512", "7865");
        assert_eq!(drawn(&rasterbob_io::decode_font(file).unwrap(), text)[0], "#.##....#.");
    }
}
