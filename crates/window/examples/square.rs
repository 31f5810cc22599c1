//! A square that the arrow keys move.

use rasterbob_core::{Color, Rect, Rgb565, Sprite, Surface};
use rasterbob_window::{Control, Game, Input, Key, Window};

struct Square {
    x: i32,
    screen: Surface<Rgb565>,
}

impl Game for Square {
    fn tick(&mut self, input: &Input, _: &mut Control) {
        self.x += i32::from(input.key(Key::Right).is_held());
        self.x -= i32::from(input.key(Key::Left).is_held());
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.screen.clear(Color::BLUE);
        self.screen.fill(Rect::new(self.x, 90, 20, 20), Color::WHITE);
        self.screen.sprite()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Square { x: 150, screen: Surface::new((320, 200))? };
    Ok(Window::new("Square").run(&mut game)?)
}
