//! With the `embedded-graphics-08` feature, that crate's fonts and shapes draw on rasterbob's views.

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_10X20};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle, RoundedRectangle};
use embedded_graphics::text::Text;
use rasterbob::{Rgb565Swapped, Surface, io};

fn draw<T: DrawTarget<Color = Rgb565>>(display: &mut T) -> Result<(), T::Error> {
    let button = Rectangle::new(Point::new(-6, 8), Size::new(66, 36));
    RoundedRectangle::with_equal_corners(button, Size::new(10, 10))
        .into_styled(PrimitiveStyle::with_fill(Rgb565::new(3, 41, 22)))
        .draw(&mut display.clipped(&Rectangle::new(Point::zero(), Size::new(64, 64))))?;
    Text::new("Start", Point::new(4, 32), MonoTextStyle::new(&FONT_10X20, Rgb565::WHITE))
        .draw(display)?;
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut screen = Surface::<Rgb565Swapped>::new((64, 64))?;
    draw(&mut screen)?;
    io::save("embedded_graphics_host.png", &screen)?;
    println!("wrote embedded_graphics_host.png");
    Ok(())
}

#[test]
fn it_draws_what_their_own_display_does() {
    let mut theirs = embedded_graphics::mock_display::MockDisplay::new();
    theirs.set_allow_overdraw(true);
    draw(&mut theirs).unwrap();
    let mut ours = Surface::<Rgb565Swapped>::new((64, 64)).unwrap();
    draw(&mut ours).unwrap();
    assert!(!theirs.affected_area().is_zero_sized());
    for at in theirs.bounding_box().points() {
        let expected = theirs.get_pixel(at).map_or(0, |color| color.into_storage().swap_bytes());
        assert_eq!(ours.pixel((at.x, at.y)), Some(expected), "{at}");
    }
}
