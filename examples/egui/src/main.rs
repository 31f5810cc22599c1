//! Tunes the vortex with egui's sliders. Beside the panel, the wheel changes its radius too.

mod scene;

use std::error::Error;

use rasterbob::window::{Control, Game, Input, Key, Window};
use rasterbob::{Sprite, Surface, Xrgb8888};
use rasterbob_egui::{Gui, egui};

use self::scene::{SIZE, Scene};

/// Names, radii and angles.
const PRESETS: [(&str, f32, f32); 6] = [
    ("Still", 0.5, 0.0),
    ("Breeze", 0.9, 0.1),
    ("Eddy", 0.25, 0.5),
    ("Drain", 0.4, -1.0),
    ("Whirlpool", 0.6, 1.2),
    ("Maelstrom", 1.0, -2.0),
];

struct Tuner {
    scene: Scene,
    gui: Gui,
    screen: Surface<Xrgb8888>,
}

impl Game for Tuner {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        if input.key(Key::Escape).was_pressed() && !self.gui.wants_keyboard() {
            window.quit();
        }
        self.gui.run(input.events(), SIZE, |ui| {
            let panel = egui::Window::new("Vortex")
                .default_pos([16.0, 16.0])
                .default_size([210.0, 170.0])
                .resizable(false);
            panel.show(ui, |ui| controls(ui, &mut self.scene));
        });
        self.gui.steer(window);
        if !self.gui.wants_mouse() {
            self.scene.radius = (self.scene.radius + input.wheel().y / 8.0).clamp(0.0, 1.0);
        }
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.scene.draw(&mut self.screen);
        self.gui.paint(&mut self.screen);
        self.screen.sprite()
    }
}

fn controls(ui: &mut egui::Ui, scene: &mut Scene) {
    ui.add(egui::Slider::new(&mut scene.radius, 0.0..=1.0).text("Radius"));
    ui.add(egui::Slider::new(&mut scene.angle, -2.0..=2.0).text("Angle"));
    ui.add(egui::TextEdit::singleline(&mut scene.caption).hint_text("A caption"));
    ui.separator();
    egui::ScrollArea::vertical().max_height(64.0).auto_shrink(false).show(ui, |ui| {
        for (name, radius, angle) in PRESETS {
            if ui.selectable_label((scene.radius, scene.angle) == (radius, angle), name).clicked() {
                (scene.radius, scene.angle) = (radius, angle);
            }
        }
    });
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut tuner = Tuner { scene: Scene::new()?, gui: Gui::new(), screen: Surface::new(SIZE)? };
    Ok(Window::new("Vortex").run(&mut tuner)?)
}
