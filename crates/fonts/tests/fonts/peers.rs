//! Real fonts, beside `FreeType` and `HarfBuzz`. They need the Debian packages that `.ci/run` lists.

use std::fs;
use std::process::Command;

use rasterbob_core::*;
use rasterbob_fonts::{OutlineFont, PositionedGlyph};

const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const LIBERATION: &str = "/usr/share/fonts/truetype/liberation/LiberationSerif-Italic.ttf";
const DROID: &str = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";
const NIMBUS: &str = "/usr/share/fonts/opentype/urw-base35/NimbusRoman-Regular.otf";
const INTER: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";

fn open(path: &str) -> OutlineFont {
    OutlineFont::new(fs::read(path).unwrap()).unwrap()
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// For each character: its advance in 1/65,536 of a pixel, and its bitmap's left, top, width and levels.
const FREETYPE: &str = "
import freetype, sys
path, size, weight, text = sys.argv[1:]
face = freetype.Face(path)
if weight: face.set_var_design_coords([float(weight)])
face.set_pixel_sizes(0, int(size))
for character in text:
    face.load_char(character, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP)
    slot = face.glyph
    numbers = [slot.linearHoriAdvance, slot.bitmap_left, slot.bitmap_top, slot.bitmap.pitch]
    print(' '.join(map(str, numbers + slot.bitmap.buffer)))
";

/// Each character's advance, and its coverage on a page of two ems with the pen at `pen`. `FreeType`
/// draws it `zoom` times as large, and each pixel is the mean of so many squared.
fn freetype(
    (path, weight): (&str, &str),
    text: &str,
    (size, zoom): (i32, i32),
    pen: Point,
) -> Vec<(f64, Vec<f64>)> {
    let arguments = ["-c", FREETYPE, path, &(size * zoom).to_string(), weight, text];
    let glyphs = output(Command::new("/usr/bin/python3").args(arguments));
    Vec::from_iter(glyphs.lines().map(|line| {
        let numbers = Vec::from_iter(line.split(' ').map(|it| it.parse::<i32>().unwrap()));
        let &[advance, left, top, width, ref levels @ ..] = &numbers[..] else { panic!() };
        let mut page = vec![0.0; (4 * size * size) as usize];
        for (&level, nth) in levels.iter().zip(0..) {
            let [x, y] = [left + nth % width, nth / width - top].map(|it| it.div_euclid(zoom));
            page[((pen.y + y) * 2 * size + pen.x + x) as usize] +=
                f64::from(level) / f64::from(zoom * zoom);
        }
        (f64::from(advance) / 65_536.0, page)
    }))
}

/// Pixels are compared with glyphs that are drawn large and reduced, since `FreeType` flattens small
/// curves so coarsely that its glyphs of 11 pixels are up to 6% from those.
#[test]
#[ignore = "it needs fonts, and python3-freetype"]
fn glyphs_have_the_width_and_weight_of_freetypes() {
    let (latin, mut compared) = ("HamburgeonsQ&@8gŻółćЖизньщ", 0);
    for (path, weight, text) in [
        (DEJAVU, "", "HamburgeonsQ&@8gŻółćЖизньщضعك"),
        (LIBERATION, "", latin),
        (NIMBUS, "", latin),
        (INTER, "700", latin),
        (DROID, "", "日本語のテキスト鬱蒼"),
    ] {
        let font = weight
            .parse()
            .into_iter()
            .fold(open(path), |it, value| it.variation("wght", value).unwrap());
        for size in [11, 16, 60, 140] {
            let (sized, pen) = (font.size(size as f32), Point::new(size / 2, size * 3 / 2));
            let [plain, reduced] =
                [1, 180 / size].map(|zoom| freetype((path, weight), text, (size, zoom), pen));
            let [mut ours, mut theirs, mut apart] = [0.0; 3];
            for ((character, (advance, plain)), (_, reduced)) in
                text.chars().zip(plain).zip(reduced)
            {
                let mut page =
                    Surface::<Coverage8>::new((2 * size as u32, 2 * size as u32)).unwrap();
                page.text(&sized, (pen.x, pen.y - sized.baseline()), character, Color::WHITE);
                let own = page.bytes().iter().map(|&level| f64::from(level));
                ours += own.clone().sum::<f64>();
                theirs += plain.iter().sum::<f64>();
                apart += own.zip(reduced).map(|(own, their)| (own - their).abs()).sum::<f64>();

                // Tabs of one pixel carry the pen past any overhang, at a size where a pixel is nothing.
                let text = format!("{character}{}", "\t".repeat(5000));
                let ems = f64::from(font.size(10_000.0).tab_width(1).measure(text).width - 5000)
                    / 10_000.0;
                assert!(
                    (ems - advance / f64::from(size)).abs() < 0.001,
                    "{path}: {character} is {ems} em"
                );
                compared += 1;
            }
            println!("{path} at {size}: weight {:.4}, apart {:.4}", ours / theirs, apart / theirs);
            assert!(
                (ours / theirs - 1.0).abs() < 0.01 && apart / theirs < 0.03,
                "{path} at {size}"
            );
        }
    }
    assert_eq!(compared, 4 * (29 + 3 * 26 + 10));
}

/// Whole lines as `hb-shape` shapes them, and as we do a word at a time.
#[test]
#[ignore = "it needs fonts, and libharfbuzz-bin"]
fn lines_are_shaped_as_harfbuzz_shapes_them() {
    let english = "AVATAR To A Y. “Office” waffles, P A T-V  fjord e\u{301} q\u{323}\u{307} 1/2";
    for (path, text) in [
        (DEJAVU, english),
        (LIBERATION, "AVATAR To A Y. “Office” waffles, P A T-V  fjord"),
        (NIMBUS, "AVATAR To A Y. “Office” waffles, P A T-V  fjord"),
        (INTER, "AVATAR To A Y. Office waffles, P A T-V  fjord"),
        (DEJAVU, "Съешь ещё этих мягких булок, Гуля"),
        (DEJAVU, "السَّلَامُ عَلَيْكُمْ، لا إله (نعم)"),
        (DEJAVU, "שָׁלוֹם עוֹלָם"),
        (DROID, "日本語の「テキスト」。か\u{3099}"),
    ] {
        let flags = ["--no-glyph-names", "--no-clusters", "--ned", "--font-size=32768"];
        let shaped = output(Command::new("hb-shape").args(flags).args([path, text]));
        let font = open(path);
        let font = font.size(32.0);
        let glyphs =
            Vec::from_iter(shaped.trim().trim_matches(['[', ']']).split('|').map(|glyph| {
                let mut numbers = glyph.split(['@', ',']).map(|it| it.parse::<f32>().unwrap());
                let [id, x, y] = [(); 3].map(|()| numbers.next().unwrap_or(0.0));
                PositionedGlyph::new(id as u32, (x / 1024.0, font.baseline() as f32 - y / 1024.0))
            }));
        let (ours, theirs) = (font.path(text), font.glyph_path(&glyphs));
        assert!(
            ours.segments().len() > 100 && ours.segments().len() == theirs.segments().len(),
            "{path}: {text}"
        );
        for pair in ours.segments().iter().zip(theirs.segments()) {
            if let (&Segment::MoveTo(ours), &Segment::MoveTo(theirs)) = pair {
                // A tie may round to either quarter.
                assert!((ours - theirs).length() < 0.26, "{path}: {text}: {ours:?} for {theirs:?}");
            }
        }
    }
}

#[test]
#[ignore = "it needs fonts"]
fn an_axis_is_set_by_its_tag_or_as_a_host_gives_it() {
    let font = open(INTER);
    let black = font.clone().variation("wght", 400.0).unwrap().variation("wght", 900.0).unwrap();
    assert_eq!(black, font.clone().normalized_coords(&[1 << 14]));
    assert!(
        black != font
            && black.size(20.0).measure("Hamburg").width > font.size(20.0).measure("Hamburg").width
    );
    let cause = |axis, value| font.clone().variation(axis, value).unwrap_err().to_string();
    assert_eq!(cause("wght", 1000.0), "the font's wght goes from 100 to 900, and not to 1000");
    assert_eq!(cause("wdth", 75.0), "the font has no axis \"wdth\": it has wght");
}
