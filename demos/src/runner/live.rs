//! Showing a scene in a window, with the keys that every demo has.

use std::path::Path;
use std::time::{Duration, Instant};

use rasterbob::io;
use rasterbob::window::{Changed, Control, Error, Game, Input, Key, Screen, Window};

use super::flags::Common;
use super::stats::Stats;
use super::{Player, Scene};

/// The keys are read at least this often, however slow the scene.
const LONGEST_WINDOW_TICK: Duration = Duration::from_millis(40);

pub(super) fn show(
    name: &str,
    player: &mut Player<impl Scene>,
    flags: &Common,
) -> Result<(), Error> {
    let period = player.scene().period();
    let window_ticks_per_frame = period.div_duration_f64(LONGEST_WINDOW_TICK).ceil() as u32;
    let mut window = Window::new(name).tick_period(period / window_ticks_per_frame);
    if let Some(scale) = flags.scale {
        window = window.scale(scale);
    }
    window.run(&mut Live {
        name,
        player,
        frames: flags.frames,
        window_ticks_per_frame,
        window_ticks_to_wait: 0,
        paused: false,
        start: Instant::now(),
        stats: Stats::default(),
    })
}

struct Live<'a, S> {
    name: &'a str,
    player: &'a mut Player<S>,
    frames: Option<u64>,
    window_ticks_per_frame: u32,
    window_ticks_to_wait: u32,
    paused: bool,
    start: Instant,
    stats: Stats,
}

impl<S: Scene> Game for Live<'_, S> {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        self.obey_keys(input, window);
        if self.paused {
            return window.keep_frame();
        }
        if let Some(figures) = self.stats.report(self.start.elapsed()) {
            window.set_title(format!("{} - {figures}", self.name));
        }
        if self.window_ticks_to_wait > 0 {
            self.window_ticks_to_wait -= 1;
            window.keep_frame();
        } else if Some(self.player.ticks()) == self.frames {
            window.quit();
        } else {
            self.window_ticks_to_wait = self.window_ticks_per_frame - 1;
            self.player.tick(input.held_keys());
        }
    }

    fn present(&mut self, screen: Screen<'_>) {
        match self.player.direct() {
            Some(direct) => {
                screen.draw(direct.size(), |frame| self.stats.time(|| direct.draw_into(frame)));
            }
            None => screen.show(self.stats.time(|| self.player.draw()), Changed::Everything),
        }
    }
}

impl<S: Scene> Live<'_, S> {
    fn obey_keys(&mut self, input: &Input, window: &mut Control) {
        let pressed = |key| input.key(key).was_pressed();
        if pressed(Key::Escape) {
            window.quit();
        }
        if pressed(Key::Space) {
            self.paused = !self.paused;
            self.stats = Stats::new(self.start.elapsed());
            window.set_title(format!(
                "{}{}",
                self.name,
                if self.paused { " - paused" } else { "" }
            ));
        }
        if pressed(Key::F11) {
            window.set_fullscreen(!window.is_fullscreen());
        }
        if pressed(Key::F12) {
            self.save_screenshot();
        }
    }

    /// Takes the first free name. A failure is reported, and the demo goes on.
    fn save_screenshot(&mut self) {
        let name = self.name;
        let mut paths = (1..).map(|number| format!("{name}-{number}.png"));
        let path = paths.find(|path| !Path::new(path).exists()).expect("the names never run out");
        match io::save(&path, self.player.draw()) {
            Ok(()) => eprintln!("{name}: saved {path}"),
            Err(error) => eprintln!("{name}: {error}"),
        }
    }
}
