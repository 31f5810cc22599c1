use rasterbob::{Color, Rect, Rgb565, Surface};

fn main() -> Result<(), rasterbob::Error> {
    let mut screen = Surface::<Rgb565>::new((320, 240))?;
    screen.clear("chocolate".parse()?);

    // A camera, a clip and a crop are just other views of the same pixels.
    screen.translate_mut((-1000, 0)).fill_circle((1160, 120), 40, Color::WHITE);
    screen.clip_mut(Rect::new(0, 0, 320, 16)).clear(Color::BLACK);
    assert_eq!(screen.get((160, 120)), Some(Color::WHITE));
    Ok(())
}
