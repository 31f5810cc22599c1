//! Other people's files, which lie in `../shared/corpus` beside the repository.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rasterbob_core::{Color, Cycle, PixelFormat, Size};
use rasterbob_io::{load, load_animation, load_palette};
use sha2::{Digest, Sha256};

use crate::support::*;

fn corpus(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus").join(file)
}

/// The rows of a table, without its heading.
fn table(file: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(corpus(file)).expect("the corpus is missing");
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn sum(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

#[test]
#[ignore = "needs the corpus"]
fn pictures_have_their_listed_sums() {
    let rows = table("expected.tsv");
    assert!(rows.len() > 160);
    for row in rows {
        let [file, width, height, rgba, indices] = &row[..] else { panic!("{row:?}") };
        let picture = load(corpus(file)).unwrap();
        assert_eq!(picture.size(), Size::new(width.parse().unwrap(), height.parse().unwrap()));
        assert_eq!(&sum(bytemuck::cast_slice(&colors(&picture))), rgba, "{file}");
        if !indices.is_empty() {
            assert_eq!(&sum(indexed(&picture).0), indices, "{file}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_bmp_suite_matches_its_references() {
    let rows = table("bmpsuite/MAP.tsv");
    assert_eq!(rows.len(), 27);
    for row in rows {
        let picture = load(corpus("bmpsuite").join(&row[0])).unwrap();
        let expected = colors_by_image(&fs::read(corpus("bmpsuite").join(&row[1])).unwrap());
        let (found, slack) = (colors(&picture), u8::from(row[0].contains("rgb16")));
        let [found, expected] = [&found, &expected].map(|c| bytemuck::cast_slice::<_, u8>(c));
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= slack), "{}", row[0]);
        assert_eq!(picture.format() == PixelFormat::Indexed8, row[0].starts_with("g/pal"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_pcx_equals_the_bmp_made_from_it() {
    let pcx = load(corpus("art/retro_flowers_256x256.pcx")).unwrap();
    assert_eq!(pcx, load(corpus("art/flowers_256x256.bmp")).unwrap());
}

#[test]
#[ignore = "needs the corpus"]
fn an_ilbm_has_its_pixels_and_cycles() {
    let animation = load_animation(corpus("art/pydpainter_skywave4.iff")).unwrap();
    let pixels = colors(&animation.frames[0].picture);
    let rgb = Vec::from_iter(pixels.iter().flat_map(|color| [color.r, color.g, color.b]));
    // As Netpbm's ilbmtoppm reads it.
    assert_eq!(sum(&rgb), "e7b9b9ffbc62b712f375e38c720e89066f2b5ebbec04678b89f60f989429d3ef");
    assert_eq!(animation.cycles.len(), 6);
    let step = Duration::from_secs(16_384) / (60 * 0x0a00);
    assert_eq!(animation.cycles[3], Cycle::new(15..=18, step).reversed());
}

#[test]
#[ignore = "needs the corpus"]
fn an_aseprite_file_has_its_frames_and_tags() {
    let animation = load_animation(corpus("art/agb_sprites.aseprite")).unwrap();
    let tags = animation.tags.iter().map(|tag| (tag.name.as_str(), tag.frames.clone()));
    let names = ["WALKING", "STANDING", "JUMPING", "FALLING", "DEATH"];
    assert!(tags.eq(names.into_iter().zip([0..4, 1..2, 4..5, 5..9, 9..11])));
    assert!(animation.frames.iter().all(|frame| indexed(&frame.picture).1.len() == 16));
    let pixels = Vec::from_iter(animation.frames.iter().flat_map(|frame| looks(&frame.picture)));
    // As the asefile crate draws it.
    assert_eq!(
        sum(bytemuck::cast_slice(&pixels)),
        "30c98d86aa07317e0e413204bf2a05ae1492e1c504ecb5afe711c1cbcc977c55"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn palettes_have_their_colours() {
    let read = |file| load_palette(corpus("art").join(file)).unwrap();
    let (gimp, act) = (read("cyotek_db32.gpl"), read("cyotek_db32.act"));
    assert_eq!((gimp.len(), gimp.get(1)), (32, Color::rgb(34, 32, 52)));
    assert_eq!((act.get(0), &act.colors()[1..]), (CLEAR, &gimp.colors()[1..]));
    let jasc = read("cyotek_arnev-20-16.pal");
    assert_eq!((jasc.len(), jasc.get(1)), (16, Color::rgb(157, 157, 157)));
    let text = fs::read_to_string(corpus("art/pixi_downgraded-32.hex")).unwrap();
    let listed = text.lines().map(|line| Color::hex(u32::from_str_radix(line, 16).unwrap()));
    assert_eq!(read("pixi_downgraded-32.hex"), listed.collect());
}

#[test]
#[ignore = "needs the corpus"]
fn blend_modes_are_as_aseprite_exports_them() {
    for mode in ["multiply", "overlay", "screen"] {
        let [ours, theirs] = ["aseprite", "png"]
            .map(|kind| looks(&load(corpus(&format!("aseprite/blend_{mode}.{kind}"))).unwrap()));
        let [ours, theirs] = [&ours, &theirs].map(|c| bytemuck::cast_slice::<_, u8>(c));
        assert_eq!(ours.len(), theirs.len());
        let worst = ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(matches!(worst, Some(0..=2)), "{mode}: {worst:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn cga_pictures_have_the_cards_palettes() {
    for (file, inks) in
        [("RGBI", [0xaa, 0x55ff55, 0xff5555, 0xffff55]), ("FSD", [0, 0x55ffff, 0xff55ff, 0xffffff])]
    {
        let palette = load_palette(corpus(&format!("cga/CGA_{file}.PCX"))).unwrap();
        assert_eq!(palette.colors(), inks.map(Color::hex));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_real_atlas_and_real_fonts_are_as_their_text_says() {
    let atlas = rasterbob_io::load_atlas(corpus("game/fighter.json")).unwrap();
    assert_eq!((&*atlas.tags[0].name, atlas.tags[0].frames.clone()), ("rollSequence", 0..30));
    let (sheet, first) = (colors(&load(corpus("game/fighter.png")).unwrap()), &atlas.frames[0]);
    assert_eq!(first.picture.size(), Size::new(175, 240));
    assert_eq!(colors(&first.picture)[104 * 175 + 3..][..169], sheet[792 * 1024 + 483..][..169]);

    let font = |name| rasterbob_io::load_font(corpus("game").join(name)).unwrap();
    assert_eq!(font("spleen-6x12.bdf").font().measure("Café ─"), Size::new(36, 12));
    // An f advances by 28, and its 38 columns start 2 to the right.
    assert_eq!(font("desyrel.xml").font().measure("f"), Size::new(40, 87));
}
