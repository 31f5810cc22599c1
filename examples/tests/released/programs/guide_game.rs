use rasterbob::sprites::{Bob, Cut, Grid, OwnedSheet, Sequence};
use rasterbob::window::{Control, Game, Input, Key, Window};
use rasterbob::{Color, Sprite, Surface, Xrgb8888, io};

struct Stroll {
    sheet: OwnedSheet<Xrgb8888>,
    hero: Bob,
    screen: Surface<Xrgb8888>,
}

impl Game for Stroll {
    fn tick(&mut self, input: &Input, _: &mut Control) {
        self.hero.velocity.x = if input.key(Key::Right).is_held() { 1.5 } else { 0.0 };
        self.hero.tick(&self.sheet);
        self.hero.wrap(&self.sheet, self.screen.visible());
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.screen.clear(Color::BLUE);
        self.hero.draw(&mut self.screen, &self.sheet);
        self.screen.sprite()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cut = Cut::Grid(Grid::cells_of(16, 16));
    let mut sheet = OwnedSheet::from_picture(&io::load("hero.png")?, cut)?;
    let mut hero = Bob::new((20.0, 100.0));
    hero.playhead.play(sheet.add_sequence(Sequence::range("walk", 0..4).ticks(6))?);
    Window::new("Stroll").run(&mut Stroll { sheet, hero, screen: Surface::new((320, 200))? })?;
    Ok(())
}
