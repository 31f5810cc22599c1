use rasterbob::{Angle, Color, Font, Rgb565, Surface, Transform, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ship = io::load("ship.png")?;
    let mut screen = Surface::<Rgb565>::new((320, 240))?;
    screen.clear("chocolate".parse()?);
    screen.blit(&ship, (16, 32));
    screen.draw(&ship, Transform::at((160.0, 120.0)).rotate(Angle::degrees(30.0)));
    screen.text(&Font::BUILT_IN, (4, 4), "SCORE 100", Color::WHITE);
    Ok(io::save("frame.png", &screen)?)
}
