//! Draws in three formats and every mode, so that building it shows what the core costs to compile.

use std::hint::black_box;

use rasterbob_core::*;

const SIZE: Size = Size::new(320, 200);

fn main() -> Result<(), Error> {
    let indices = Surface::<Indexed8>::new((32, 32))?;
    let colors = Surface::<Rgba8888>::new((32, 32))?;
    let palette = Palette::default();

    draw::<Indexed8>(&[indices.sprite(), indices.keyed(0)], 7)?;
    let mut sprites = Vec::new();
    for sprite in [colors.sprite(), colors.keyed(Color::BLACK), indices.with_palette(&palette)] {
        for blend in [Blend::Over, Blend::Replace, Blend::Add] {
            let sprite = sprite.blend(blend);
            sprites.extend([sprite, sprite.opacity(100), sprite.tint(Color::hex(0xd2691e))]);
            sprites.extend([sprite.dithered(), sprite.filter(Filter::Bilinear)]);
        }
    }
    draw::<Rgb565>(&sprites, Color::WHITE)?;
    draw::<Xrgb8888>(&sprites, Color::WHITE)
}

fn draw<F: KnownFormat>(sprites: &[Sprite<'_, F::Ink>], ink: F::Ink) -> Result<(), Error> {
    let mut screen = Surface::<F>::new(SIZE)?;
    let rect = Rect::new(10, 10, 100, 80);
    let corners = [[0.0, 0.0], [90.0, 0.0], [0.0, 90.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [x / 90.0, y / 90.0]));
    screen.clear(ink);
    for &sprite in black_box(sprites) {
        screen.blit(sprite, (5, 5));
        screen.blit(sprite.flip(Flip::Horizontal), (50, 5));
        screen.stretch(sprite, rect);
        screen.tile(sprite, rect);
        screen.draw(sprite, Transform::at((160.0, 100.0)).rotate(Angle::degrees(30.0)));
        screen.draw_mesh(&Mesh::new(&corners, &[0_u16, 1, 2]).texture(sprite));
    }
    screen.fill(rect, ink);
    screen.fill_circle((200, 100), 40, ink);
    screen.line((0, 0), (300, 150), ink);
    screen.text(&Font::BUILT_IN, (4, 4), "SCORE", ink);
    screen.scroll((3, 1));
    black_box((screen.pixel((0, 0)).map(|pixel| screen.find(rect, pixel)), screen.bytes()));
    Ok(())
}
