//! A window's memory over many frames. A window needs the main thread, so this has no test
//! harness: it runs itself as the game. Like the other window tests, it waits for `--ignored`.

#[path = "demos/desktop.rs"]
#[expect(dead_code, reason = "the demos' tests use the rest")]
mod desktop;

use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use desktop::Desktop;
use rasterbob::window::{Control, Game, Input, Window};
use rasterbob::{Rgb565, Sprite, Surface};

const SETTLING_FRAMES: u32 = 5_000;
const MEASURED_FRAMES: u32 = 30_000;

struct Probe {
    screen: Surface<Rgb565>,
    frames: u32,
    settled_kib: Option<u32>,
}

impl Game for Probe {
    fn tick(&mut self, _: &Input, window: &mut Control) {
        if self.frames < SETTLING_FRAMES {
            return;
        }
        let settled = *self.settled_kib.get_or_insert_with(resident_kib);
        if self.frames >= SETTLING_FRAMES + MEASURED_FRAMES {
            let growth = resident_kib().saturating_sub(settled);
            assert!(growth * 1024 < MEASURED_FRAMES * 4, "it grew by {growth} KiB");
            window.quit();
        }
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.frames += 1;
        self.screen.sprite()
    }
}

fn resident_kib() -> u32 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

fn main() {
    let given = |flag| env::args().any(|argument| argument == flag);
    if given("--probe") {
        let screen = Surface::new((16, 16)).unwrap();
        let mut probe = Probe { screen, frames: 0, settled_kib: None };
        Window::new("probe").scale(1).tick_period(Duration::ZERO).run(&mut probe).unwrap();
    } else if given("--ignored") || given("--include-ignored") {
        memory_stays_flat_without_a_gpu();
        println!("test memory_stays_flat_without_a_gpu ... ok");
    }
}

fn memory_stays_flat_without_a_gpu() {
    let (desktop, mut probe) = (Desktop::start(), Command::new(env::current_exe().unwrap()));
    probe.arg("--probe").env("RASTERBOB_PRESENTER", "softbuffer");
    assert!(desktop.attach(&mut probe).status().unwrap().success());
}
