use rasterbob::{Angle, Filter, Flip, PremulBgra8888, Rect, Surface, Transform, Xrgb8888, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut screen = Surface::<Xrgb8888>::new((640, 480))?;
    let ship = Surface::<PremulBgra8888>::from_sprite(&io::load("ship.png")?)?;

    screen.blit(&ship, (10, 20));
    screen.blit(ship.crop(Rect::new(0, 0, 16, 16)).sprite().flip(Flip::Horizontal).opacity(128), (50, 20));
    let place = Transform::at((320.0, 240.5)).rotate(Angle::degrees(30.0)).pivot((16.0, 16.0));
    screen.draw(ship.sprite().filter(Filter::Bilinear), place);
    io::save("screen.png", &screen)?;
    Ok(())
}
