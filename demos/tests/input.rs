//! A game's keys and mouse in a real window. A window needs the main thread, so this has no test
//! harness: it runs itself as the game. Like the other window tests, it waits for `--ignored`.

#[path = "demos/desktop.rs"]
#[expect(dead_code, reason = "the demos' tests use the rest")]
mod desktop;

use std::env;
use std::process::Command;

use desktop::Desktop;
use rasterbob::window::{Control, Event, Game, Input, Key, MouseButton, Window};
use rasterbob::{Rgb565, Sprite, Surface};

/// Shows its input in its title.
struct Probe {
    screen: Surface<Rgb565>,
    presses: u32,
    releases: u32,
    clicks: u32,
    repeats: usize,
    wheel: f32,
    typed: String,
}

impl Game for Probe {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        self.presses += u32::from(input.key(Key::W).was_pressed());
        self.releases += u32::from(input.key(Key::W).was_released());
        self.clicks += u32::from(input.button(MouseButton::Right).was_pressed());
        self.repeats += input.events().iter().filter(|&&e| e == Event::KeyRepeated(Key::W)).count();
        self.wheel += input.wheel().y;
        self.typed.extend(input.typed().filter(|&letter| letter != 'w'));
        let Self { presses, releases, clicks, wheel, typed, .. } = self;
        let held = Vec::from_iter(input.held_keys());
        let mouse = input.mouse().map(|at| (at.x, at.y));
        let repeated = self.repeats > 0;
        window.set_title(format!(
            "probe {held:?} {presses}/{releases} {mouse:?} {clicks} clicks, \
             wheel {wheel}, typed <{typed}>, repeated {repeated}"
        ));
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.screen.sprite()
    }
}

fn main() {
    let given = |flag| env::args().any(|argument| argument == flag);
    if given("--probe") {
        let screen = Surface::new((100, 80)).unwrap();
        let typed = String::new();
        let mut probe =
            Probe { screen, presses: 0, releases: 0, clicks: 0, repeats: 0, wheel: 0.0, typed };
        Window::new("probe").scale(3).run(&mut probe).unwrap();
    } else if given("--ignored") || given("--include-ignored") {
        input_reaches_the_game();
        println!("test input_reaches_the_game ... ok");
    }
}

fn input_reaches_the_game() {
    let desktop = Desktop::start();
    let app = desktop.open(Command::new(env::current_exe().unwrap()).arg("--probe"), "probe");
    app.wait_for_title("[] 0/0");

    app.xdotool("mousemove --window @ 32 61 click 3");
    app.wait_for_title("Some((10, 20)) 1 clicks");
    // winit takes both the press and the release of a simulated wheel button for a notch.
    app.xdotool("click --repeat 3 4 click 5");
    app.wait_for_title("wheel 4,");
    app.xdotool("key shift+h ctrl+x Return i exclam");
    app.wait_for_title("typed <Hi!>, repeated false");
    app.xdotool("windowsize --sync @ 400 240 mousemove --window @ 49 239");
    app.wait_for_title("Some((-1, 79))");
    app.xdotool("mousemove 0 0");
    app.wait_for_title("None");

    app.xdotool("key --delay 2 w w w w w");
    app.wait_for_title("[] 5/5");
    // Long enough for the server to repeat the key.
    app.xdotool("keydown Left keydown w sleep 1");
    app.wait_for_title("[Left, W] 6/5");
    app.wait_for_title("repeated true");
    app.xdotool("windowminimize @");
    app.wait_for_title("[] 6/6");
}
