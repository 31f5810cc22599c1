use rasterbob::maps::{Camera, Map};
use rasterbob::sprites::{Bob, OwnedSheet};
use rasterbob::{Align, Color, PremulBgra8888, Surface, Xrgb8888, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = Map::load("level.tmx")?;
    let sheet = OwnedSheet::<PremulBgra8888>::from_animation(&io::load_atlas("hero.json")?)?;
    let hero = Bob::new((40, 120)).with_playhead(sheet.sequence("run")?);
    let letters = io::load_font("title.bdf")?;

    let mut screen = Surface::<Xrgb8888>::new((320, 200))?;
    level.draw(&mut screen, Camera::at((0, 0)));
    hero.draw(&mut screen, &sheet);
    let title = letters.font().scale(2).wrap(320).align(Align::Center).outlined(Color::BLACK);
    screen.text(&title, (0, 20), "Café Hollow", Color::WHITE);
    Ok(())
}
