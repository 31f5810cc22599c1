//! Palette files, in the ways that people save them.

use std::fs;

use rasterbob_core::{Color, Palette, Rgb888, Surface, View};
use rasterbob_io::{ErrorKind, FileFormat, decode_palette, encode, load_palette};

use crate::support::*;

const COLORS: [Color; 3] = [Color::hex(0xd2691e), Color::hex(0x000000), Color::hex(0x0a0bff)];
const TEXTS: [&str; 4] = [
    "GIMP Palette\nName: Café: 1\nColumns: 8\n#\n210 105  30\tOne: 1\n  0 0 0 7\n10 11 255\n",
    "JASC-PAL\n0100\n3\n210 105 30\n0 0 0\n10 11 255\n",
    "d2691e\n000000\n0a0bff\n",
    "#d2691e chocolate\n0x000000, #0a0bff\n",
];

fn read(file: impl AsRef<[u8]>) -> Vec<Color> {
    let file = file.as_ref();
    decode_palette(file).unwrap_or_else(|e| panic!("{e}: {}", file.escape_ascii())).colors().into()
}

#[test]
fn the_way_that_text_is_saved_makes_no_difference() {
    for text in TEXTS {
        let ends = [
            "\r\n",
            "\r",
            "\n\n",
            " \t\n  ",
            "\n# a note\n",
            "\n#a note\n",
            "\n#shades\n",
            "\n; note\n",
            " // note\n",
        ];
        let mut variants = Vec::from(ends.map(|end| text.replace('\n', end)));
        variants.extend([text.to_uppercase(), text.to_lowercase(), text.replace(' ', "\t")]);
        variants.extend([text.trim_end().into(), format!("{text}\x1a"), format!("\u{feff}{text}")]);
        variants.push(format!("\n# made for a game\n\n{text}"));
        let mut files = Vec::from_iter(variants.into_iter().map(String::into_bytes));
        let wide = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
        files.push(wide().flat_map(u16::to_le_bytes).collect());
        files.push(wide().flat_map(u16::to_be_bytes).collect());
        files.push(text.chars().map(|latin_1| latin_1 as u8).collect());
        files.iter().for_each(|file| assert_eq!(read(file), COLORS, "{}", file.escape_ascii()));
    }
}

#[test]
fn alpha_is_read_where_the_file_is_clear_about_it() {
    for text in [
        "GIMP Palette\nChannels: RGBA\n1 2 3 4 name",
        "JASC-PAL\n0100\n1\n1 2 3 4",
        "#01020304",
        ";paint.net Palette File\n04010203",
    ] {
        assert_eq!(read(text), [Color::rgba(1, 2, 3, 4)]);
    }
}

#[test]
fn short_css_colours_repeat_their_digits() {
    assert_eq!(read("#f00 #00f\n#0f08"), [RED, BLUE, LIME.with_alpha(0x88)]);
}

#[test]
fn a_bad_line_is_named() {
    for (text, words) in [
        ("GIMP Palette\r\n1 2 3\r\n1 2 256\r\n", "line 3: \"1 2 256\""),
        ("GIMP Palette\n1 2\n", "line 2"),
        ("JASC-PAL\n0100\n2\n1 2 3\n", "states 2 colours, but has 1"),
        ("JASC-PAL\n0100\n1 2 3\n", "line 3"),
        ("ff0000\n\nff00\n", "line 3"),
        ("ff0000\n#ff000\n", "line 2"),
        ("ff0000\n#ff00zz\n", "line 2"),
        ("ff0000\n#256 colours\n", "line 2"),
        ("ff0000\nred\n", "line 2"),
        ("ff000080\n", "alpha"),
        ("GIMP Palette\n", "no colours"),
        ("", "no colours"),
    ] {
        assert_refused(decode_palette(text.as_bytes()), ErrorKind::Malformed, words);
    }
    assert_refused(decode_palette(&[0; 100]), ErrorKind::Unsupported, "not an indexed picture");
}

#[test]
fn lists_of_up_to_256_are_whole_and_768_bytes_of_text_are_text() {
    for count in [96, 256] {
        let text = String::from_iter((0..count).map(|number| format!("{number:06x}\r\n")));
        assert_eq!(read(text), Vec::from_iter((0..count).map(Color::hex)));
    }
}

#[test]
fn raw_tables_have_six_bits_or_eight() {
    let mut table = [0; 768];
    table[3..6].copy_from_slice(&[63, 32, 1]);
    assert_eq!((read(table).len(), read(table)[1]), (256, Color::rgb(255, 130, 4)));
    table[767] = 64;
    assert_eq!(read(table)[1], Color::rgb(63, 32, 1));
}

#[test]
fn a_raw_table_may_start_like_something_else() {
    let starts: [&[u8]; 7] =
        [b"BM", b"#", b"\xff\xfe", b"abcdef ", b"P1 ", b"\n\0\0\x01", b"\xff\xd8\xff"];
    for start in starts {
        let mut table: Vec<u8> = (0..768).map(|place| 0xc0 | place as u8).collect();
        table[..start.len()].copy_from_slice(start);
        assert_eq!(read(&table)[255], Color::rgb(0xfd, 0xfe, 0xff), "{start:?}");
    }
}

#[test]
fn act_has_a_count_a_key_and_always_eight_bits() {
    let table = [1, 2, 3].repeat(256);
    let color = Color::rgb(1, 2, 3);
    assert_eq!(read([&table[..], &[0, 2, 0, 1]].concat()), [color, color.with_alpha(0)]);
    assert_eq!(read([&table[..], &[0, 2, 255, 255]].concat()), [color; 2]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("DARK.ACT");
    for file in [table.clone(), [table.clone(), vec![9; 768]].concat()] {
        fs::write(&path, file).unwrap();
        assert_eq!(load_palette(&path).unwrap().colors(), [color; 256]);
    }
    fs::write(&path, &table[..700]).unwrap();
    assert_refused(load_palette(&path), ErrorKind::Malformed, "DARK.ACT: the file is cut off");
}

#[test]
fn riff_skips_other_chunks_and_must_be_whole() {
    let file =
        b"RIFF\x22\0\0\0PAL note\x01\0\0\0x\0data\x0c\0\0\0\0\x03\x02\0\xff\0\0\x04\0\0\xff\0";
    assert_eq!(read(file), [RED, BLUE]);
    assert!((0..file.len()).all(|len| decode_palette(&file[..len]).is_err()));
    assert_refused(decode_palette(b"RIFF\0\0\0\0WAVE"), ErrorKind::Unsupported, "WAVE");
}

#[test]
fn an_indexed_picture_gives_its_palette() {
    let file = encode(FileFormat::Png, (View::constant(&[0], 1), &Palette::new(&COLORS)));
    assert_eq!(read(file.unwrap()), COLORS);
    let file = encode(FileFormat::Png, &Surface::<Rgb888>::new((1, 1)).unwrap()).unwrap();
    assert_refused(decode_palette(&file), ErrorKind::Unsupported, "no palette");
}

#[test]
fn no_colour_is_dropped_or_invented() {
    for text in [
        "#ff0000 red, #00ff00 green, #0000ff blue",
        "ff0000 red 00ff00 light green 0000ff",
        "ff0000 Roof\n00ff00 Facade\n0000ff bed",
        "#ff0000 red100\n#00ff00 decade\n#0000ff 500",
        "ff0000;00ff00; 0000ff ; was 0000fe",
        "ff0000 | 00ff00 | 0000ff # not #123456",
        "; Hexadecimal format: aarrggbb\nFFFF0000\nFF00FF00\nFF0000FF",
        "; Файл палитры\nFFFF0000\nFF00FF00\nFF0000FF",
    ] {
        assert_eq!(read(text), [RED, LIME, BLUE], "{text}");
    }
    for typo in
        ["00ff0", "00ff000", "0Off00", "00ffoo", "0f0", "fffff", "00ff000000ff", "0x0f0", "facade"]
    {
        let text = format!("ffffff\nff0000 {typo}\n");
        assert_refused(decode_palette(text.as_bytes()), ErrorKind::Malformed, "line 2");
    }
    for line in ["1 2 3 999", "1 2 3 4 5 6"] {
        let text = format!("JASC-PAL\n0100\n1\n{line}\n");
        assert_refused(decode_palette(text.as_bytes()), ErrorKind::Malformed, "line 4");
    }
}

#[test]
fn text_of_a_raw_tables_length_is_text() {
    assert_eq!(read(include_bytes!("faults/russian768.gpl")).len(), 18);
    for len in [192, 768, 772, 1536] {
        let padded = |start: &[u8], filler: &[u8]| {
            Vec::from_iter(start.iter().chain(filler.iter().cycle()).copied().take(len))
        };
        assert_eq!(read(padded(b"ff0000 \xf2\xb8\n0000ff ", b"\xec\xed")), [RED, BLUE]);
        assert_eq!(read(padded(b"GIMP Palette\n255 0 0\n", b"\0")), [RED]);
        let prose = padded("Заметки\n ".as_bytes(), "ночь".as_bytes());
        assert_refused(decode_palette(&prose), ErrorKind::Malformed, "line 1");
        let wide = padded(&[], b"f\0f\x000\x000\x000\x000\0\n\0");
        assert_refused(decode_palette(&wide), ErrorKind::Unsupported, "UTF-16");
    }
}

#[test]
fn the_tables_of_nes_emulators_have_eight_bits() {
    assert_eq!(read([1, 2, 3].repeat(64)), [Color::rgb(1, 2, 3); 64]);
}

#[test]
fn over_256_colours_are_refused_with_their_count() {
    let riff = [b"RIFF\0\0\0\0PAL data\0\0\0\0\0\x03\x01\x01", &[7; 4 * 257][..]].concat();
    let iff = [b"FORM\0\0\x03\x90ILBMCMAP\0\0\x03\x84", &[7; 900][..]].concat();
    for (file, count) in [
        (format!("GIMP Palette\n{}", "1 2 3\n".repeat(300)).into_bytes(), 300),
        (format!("JASC-PAL\n0100\n257\n{}", "1 2 3\n".repeat(257)).into_bytes(), 257),
        ("#010203\n".repeat(1000).into_bytes(), 1000),
        (riff, 257),
        (iff, 300),
        ([1, 2, 3].repeat(512), 512),
    ] {
        let words = format!("has {count} colours");
        assert_refused(decode_palette(&file), ErrorKind::Unsupported, &words);
    }
}

#[test]
fn a_mistyped_colour_is_not_taken_for_a_comment_or_a_name() {
    let letter_o = decode_palette(include_bytes!("faults/letter-o.hex"));
    assert_refused(letter_o, ErrorKind::Malformed, "line 2: \"#2O4O6O\"");
    let homoglyphs =
        ["2O4O6O", "OOOOOO", "FFOO00", "ffooff", "l0l0l0", "OO11OO8O", "ff00сс", "F0O"];
    let after_a_colour = homoglyphs.map(|typo| format!("ff0000 {typo}"));
    let others = ["2x4y6z", "aabbcg", "coffee", "ff0000:red", "ff0000#00ff00", "１０２０３０"];
    let alone = homoglyphs.iter().chain(&others).map(|typo| format!("#{typo}"));
    for line in alone.chain(after_a_colour) {
        let text = format!("#ffffff\n{line}\n#000000\n");
        let message = decode_palette(text.as_bytes()).expect_err(&line).to_string();
        assert!(message.starts_with("line 2"), "{message}");
    }
    for word in ["cool", "Old", "all", "level1", "stones16", "colours", "небо"] {
        assert_eq!(read(format!("#{word}\n#ff0000\n")), [RED], "{word}");
        assert_eq!(read(format!("#ff0000 {word}\n")), [RED], "{word}");
    }
    assert_eq!(read("#ff0000 coffee"), [RED]);
}
