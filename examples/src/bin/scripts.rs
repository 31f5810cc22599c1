//! Writes four scripts in `scripts.png`, in the fonts that are named: the first, and then its fallbacks.

use std::env;
use std::error::Error;

use rasterbob::fonts::OutlineFont;
use rasterbob::{
    Align, Angle, Color, Fill, Gradient, Rect, Shape, Surface, Transform, ViewMut, Xrgb8888, io,
};

const SENTENCES: &str = "Zażółć gęślą jaźń. AVATAR, office waffles, Cafe\u{301}
Съешь же ещё этих мягких французских булок
السَّلَامُ عَلَيْكُمْ، الإصدار 2.5 من (rasterbob) جاهز
いろはにほへと、日本語の「テキスト」を描く。";

const WORDS: &str = "Żółć Ёжик\nمرحبًا 日本語";

fn draw(page: &mut ViewMut<'_, Xrgb8888>, font: &OutlineFont, paper: Color, ink: Color) {
    page.clear(paper);
    let mut top = 12;
    for (size, text) in [(11.0, SENTENCES), (16.0, SENTENCES), (60.0, WORDS)] {
        page.text(&font.size(size), (12, top), text, ink);
        top += font.size(size).measure(text).height as i32 + 10;
    }

    let caption = font.size(20.0).wrap(170).align(Align::Center).outlined(Color::BLACK);
    page.text(&caption, (12, top), "Wrapped, centred and out\u{ad}lined in black", Color::WHITE);

    let word = font.size(56.0).path("Victory");
    let tilted = Transform::at((200, top + 20)).rotate(Angle::degrees(-8.0));
    let stops = [(0.0, Color::hex(0xffc030)), (1.0, Color::hex(0xd03060))];
    let fill = Fill::from(Gradient::linear((0, 10), (0, 60), &stops)).follow_shape();
    page.fill_shape(Shape::path(&word).transform(tilted), fill);
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut fonts = env::args_os().skip(1).map(|path| io::load_font(path)?.into_outline());
    let mut font = fonts.next().ok_or("name a font, and any fallbacks")??;
    for fallback in fonts {
        font = font.fallback(&fallback?);
    }
    let (light, dark) = (Color::hex(0xfaf8f0), Color::hex(0x16181f));
    let mut picture = Surface::<Xrgb8888>::new((860, 400))?;
    for (left, paper, ink) in [(0, light, dark), (430, dark, light)] {
        draw(&mut picture.crop_mut(Rect::new(left, 0, 430, 400)), &font, paper, ink);
    }
    Ok(io::save("scripts.png", &picture)?)
}
