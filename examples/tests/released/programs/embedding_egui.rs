use rasterbob::window::{Control, Game, Input, Window};
use rasterbob::{Color, Sprite, Surface, Xrgb8888};
use rasterbob_egui::{Gui, egui};

struct Sun { radius: u32, gui: Gui, screen: Surface<Xrgb8888> }

impl Game for Sun {
    fn tick(&mut self, input: &Input, _: &mut Control) {
        self.gui.run(input.events(), self.screen.size(), |ui| {
            egui::Window::new("Sun").show(ui, |ui| ui.add(egui::Slider::new(&mut self.radius, 0..=200)));
        });
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.screen.clear(Color::BLUE);
        self.screen.fill_circle((320, 200), self.radius, Color::hex(0xffd000));
        self.gui.paint(&mut self.screen);
        self.screen.sprite()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut sun = Sun { radius: 80, gui: Gui::new(), screen: Surface::new((640, 400))? };
    Ok(Window::new("Sun").run(&mut sun)?)
}
