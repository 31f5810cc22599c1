use rasterbob::{Color, Indexed8, Palette, Rect, Surface, View, Xrgb8888};

const FLAME: View<Indexed8> = View::constant(&[0, 1, 0, 1, 2, 1], 3);

fn main() -> Result<(), rasterbob::Error> {
    let mut palette = Palette::new(&[Color::BLACK, Color::RED, Color::hex(0xffff00)]);

    let mut frame = Surface::<Indexed8>::new((320, 200))?;
    frame.blit(FLAME.keyed(0), (100, 100));
    assert!(frame.scan(Rect::new(90, 90, 20, 20), 1..=2));

    palette.rotate(1..=2, 1);
    let mut display = Surface::<Xrgb8888>::new((320, 200))?;
    display.blit(frame.with_palette(&palette), (0, 0));
    assert_eq!(display.get((101, 101)), Some(Color::RED));
    Ok(())
}
