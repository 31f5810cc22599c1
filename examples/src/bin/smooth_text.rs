//! Smooth text: a font crate gives each glyph's coverage, and rasterbob fills through it.

use std::error::Error;

use fontdue::{Font, FontSettings};
use rasterbob::{Color, Coverage8, Point, Surface, View, Xrgb8888, io};

fn picture(text: &str, font: &Font) -> Result<Surface<Xrgb8888>, rasterbob::Error> {
    let (mut screen, mut pen) = (Surface::new((320, 64))?, Point::new(8, 46));
    for character in text.chars() {
        let (glyph, coverage) = font.rasterize(character, 40.0);
        let mask = View::<Coverage8>::from_bytes(
            &coverage,
            (glyph.width as u32, glyph.height as u32),
            glyph.width,
        )?;
        screen.fill_mask(
            mask,
            pen + Point::new(glyph.xmin, -glyph.ymin - glyph.height as i32),
            Color::hex(0xffc040),
        );
        pen.x += glyph.advance_width.round() as i32;
    }
    Ok(screen)
}

fn font() -> Result<Font, &'static str> {
    Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT, FontSettings::default())
}

fn main() -> Result<(), Box<dyn Error>> {
    io::save("smooth_text.png", &picture("Smooth glyphs", &font()?)?)?;
    println!("wrote smooth_text.png");
    Ok(())
}

#[test]
fn full_red_on_black_is_the_coverage() {
    let font = font().unwrap();
    let reds =
        picture("g", &font).unwrap().bytes().chunks(4).map(|pixel| pixel[2]).collect::<Vec<_>>();
    let marks = |values: Vec<u8>| values.into_iter().filter(|&value| value > 0).collect::<Vec<_>>();
    assert!(reds.iter().any(|red| (1..255).contains(red)));
    assert_eq!(marks(reds), marks(font.rasterize('g', 40.0).1));
}
