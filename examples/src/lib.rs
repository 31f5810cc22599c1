//! What the host examples share: a picture to draw. The manual's snippets are compiled here too.

use rasterbob::{BufferMut, Color, Font, Format, Raster, Rect, Size};

/// The size of the card.
pub const SIZE: Size = Size::new(320, 240);

/// Draws a test card on any colour target.
pub fn draw_card<F: Format<Ink = Color>>(screen: &mut Raster<F, impl BufferMut>) {
    screen.fill(SIZE.into(), Color::hex(0x1d2b53));
    for (center, color) in
        [((160, 90), Color::RED), ((125, 150), Color::LIME), ((195, 150), Color::BLUE)]
    {
        screen.fill_circle(center, 60, color.with_alpha(160));
    }
    screen.outline(Rect::from(SIZE).inset(4), Color::WHITE);
    screen.text(&Font::BUILT_IN, (12, 12), "Drawn in the host's own memory", Color::WHITE);
}

macro_rules! compile_snippets {
    ($($name:ident: $page:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($page)]
        mod $name {}
    )*};
}

compile_snippets! {
    readme: "../../README.md",
    guide: "../../docs/guide.md",
    text: "../../docs/text.md",
    embedding: "../../docs/embedding.md",
    game_files: "../../docs/game-files.md",
    formats: "../../docs/formats.md",
}
