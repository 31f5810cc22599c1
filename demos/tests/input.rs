//! A game's keys and mouse in a real window. A window needs the main thread, so this has no test
//! harness: it runs itself as the game. Like the other window tests, it waits for `--ignored`.

#[path = "demos/desktop.rs"]
#[expect(dead_code, reason = "the demos' tests use the rest")]
mod desktop;

use std::env;
use std::process::Command;

use desktop::Desktop;
use rasterbob::window::{Control, Game, Input, Key, MouseButton, Window};
use rasterbob::{Rgb565, Sprite, Surface};

/// Shows its input in its title.
struct Probe {
    screen: Surface<Rgb565>,
    presses: u32,
    releases: u32,
    clicks: u32,
}

impl Game for Probe {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        self.presses += u32::from(input.key(Key::W).was_pressed());
        self.releases += u32::from(input.key(Key::W).was_released());
        self.clicks += u32::from(input.button(MouseButton::Right).was_pressed());
        let Self { presses, releases, clicks, .. } = self;
        let held = Vec::from_iter(input.held_keys());
        let mouse = input.mouse().map(|at| (at.x, at.y));
        window.set_title(format!("probe {held:?} {presses}/{releases} {mouse:?} {clicks} clicks"));
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.screen.sprite()
    }
}

fn main() {
    let given = |flag| env::args().any(|argument| argument == flag);
    if given("--probe") {
        let screen = Surface::new((100, 80)).unwrap();
        let mut probe = Probe { screen, presses: 0, releases: 0, clicks: 0 };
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
    app.xdotool("windowsize --sync @ 400 240 mousemove --window @ 49 239");
    app.wait_for_title("Some((-1, 79))");
    app.xdotool("mousemove 0 0");
    app.wait_for_title("None");

    app.xdotool("key --delay 2 w w w w w");
    app.wait_for_title("[] 5/5");
    // Long enough for the server to repeat the key.
    app.xdotool("keydown Left keydown w sleep 1");
    app.wait_for_title("[Left, W] 6/5");
    app.xdotool("windowminimize @");
    app.wait_for_title("[] 6/6");
}
