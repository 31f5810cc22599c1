//! TrueType files, and baking them.

#[path = "../../../fonts/tests/fonts/truetype.rs"]
mod truetype;

use rasterbob_core::{Color, Coverage8, Surface, Typeset};
use rasterbob_fonts::GlyphDepth;
use rasterbob_io::{ErrorKind, bake_font, decode_font};

use crate::support::*;

#[expect(unreachable_pub, reason = "it is generated")]
mod baked {
    use rasterbob_core as rasterbob;
    include!("baked.rs.txt");
}

fn drawn(font: &dyn Typeset, text: &str) -> Surface<Coverage8> {
    let mut page = Surface::new((40, 40)).unwrap();
    page.text(font, (3, 3), text, Color::WHITE);
    page
}

#[test]
fn a_path_and_bytes_give_the_same_font_and_a_damaged_file_is_named() {
    let file = truetype::curved();
    let files = embedded([
        ("whole.dat", file.clone()),
        ("cut.ttf", file[..file.len() / 2].into()),
        ("title.bdf", include_bytes!("faults/font-charset.bdf").into()),
    ]);
    let font = files.load_font("whole.dat").unwrap();
    assert_eq!(font, decode_font(file).unwrap());
    assert!(drawn(&font.font(), "j") == drawn(&font.into_outline().unwrap().size(16.0), "j"));
    assert_refused(
        files.load_font("cut.ttf"),
        ErrorKind::Malformed,
        "cut.ttf: the file is cut off",
    );
    let bitmap = files.load_font("title.bdf").unwrap().into_outline();
    assert_refused(bitmap, ErrorKind::Unsupported, "title.bdf: it is a bitmap font");
}

#[test]
fn a_baked_font_has_the_nearest_levels_and_whole_advances_and_kerning() {
    let font = decode_font(truetype::curved()).unwrap().into_outline().unwrap();
    for (depth, step) in
        [(GlyphDepth::TwoBits, 85), (GlyphDepth::FourBits, 17), (GlyphDepth::EightBits, 1)]
    {
        let baked = bake_font(&font, 20.0, "oAjj\n".chars(), depth).unwrap();
        for text in ["o", "j", "\nA"] {
            let (ours, exact) = (drawn(&baked.font(), text), drawn(&font.size(20.0), text));
            assert!(exact.bytes().contains(&255));
            let is_nearest = |(&ours, &exact): (&u8, &u8)| {
                ours % step == 0 && ours.abs_diff(exact) <= step / 2 + 1
            };
            assert!(ours.bytes().iter().zip(exact.bytes()).all(is_nearest), "{depth:?} {text:?}");
        }
        // In 1,024ths of 20 pixels: A is 701, o 633 and a space 300, less 70 and 45.
        assert_eq!(baked.font().measure("Ao Ao ").width, 2 * (14 - 1 + 12 + 6) - 1);
    }
    let missing = bake_font(&font, 20.0, "ox".chars(), GlyphDepth::OneBit);
    assert_refused(missing, ErrorKind::InvalidInput, "no glyph for 'x' (U+0078)");
    assert_refused(
        bake_font(&font, 0.0, ['o'], GlyphDepth::OneBit),
        ErrorKind::Unsupported,
        "not at 0",
    );
}

#[test]
fn glyphs_that_are_too_large_together_are_refused_before_they_are_drawn() {
    let vast = ('o', 0, truetype::rectangle([-16_000, -16_000, 16_000, 16_000]));
    let font = decode_font(truetype::truetype(&[vast], &[], 0)).unwrap().into_outline().unwrap();
    assert!(bake_font(&font, 4.0, ['o'], GlyphDepth::EightBits).is_ok());
    let baked = bake_font(&font, 1024.0, ['o'], GlyphDepth::EightBits);
    assert_refused(baked, ErrorKind::Unsupported, "over 64 megapixels");
}

#[test]
fn a_fonts_source_compiles_to_the_same_font_at_each_depth() {
    let font = decode_font(truetype::curved()).unwrap().into_outline().unwrap();
    let mut source = String::new();
    for (name, constant, depth) in [
        ("ONE", baked::ONE, GlyphDepth::OneBit),
        ("TWO", baked::TWO, GlyphDepth::TwoBits),
        ("FOUR", baked::FOUR, GlyphDepth::FourBits),
        ("EIGHT", baked::EIGHT, GlyphDepth::EightBits),
    ] {
        let baked = bake_font(&font, 12.0, "Aoj".chars(), depth).unwrap();
        source += &baked.to_rust(name);
        let page = drawn(&constant, "Ao A\njo");
        assert!(page == drawn(&baked.font(), "Ao A\njo") && page.bytes().contains(&255), "{name}");
    }
    assert_eq!(source, include_str!("baked.rs.txt"));
}
