//! `Game::closing` is called once, however the window ends. A window needs the main thread, so this
//! has no test harness: it runs itself as the game. It waits for `--ignored`.

#[path = "demos/desktop.rs"]
#[expect(dead_code, reason = "the demos' tests use the rest")]
mod desktop;

use std::fs::{self, File};
use std::process::Command;
use std::{env, io};

use desktop::{Desktop, wait_for};
use rasterbob::window::{Control, Game, Input, Key, Window};
use rasterbob::{Rgb565, Sprite, Surface};

/// Prints what happens to it. S stalls a tick until the standard input ends.
struct Probe(Surface<Rgb565>);

impl Game for Probe {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        window.set_title("probe is running");
        if input.key(Key::Escape).was_pressed() {
            window.quit();
        }
        if input.key(Key::S).was_pressed() {
            println!("stalled");
            io::read_to_string(io::stdin()).unwrap();
            window.set_title("probe again");
            window.set_cursor_visible(false);
            window.set_fullscreen(true);
        }
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.0.sprite()
    }

    fn closing(&mut self) {
        println!("closing");
    }
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    By(&'static str),
    ServerGoes,
    ServerGoesDuringTick,
}

fn main() {
    let given = |flag| env::args().any(|argument| argument == flag);
    if given("--probe") {
        let outcome = Window::new("probe").run(&mut Probe(Surface::new((100, 80)).unwrap()));
        println!("{outcome:?}");
    } else if given("--ignored") || given("--include-ignored") {
        let presenters = ["softbuffer"].into_iter();
        for presenter in presenters.chain(cfg!(feature = "pixels").then_some("pixels")) {
            let lost = "closing\nErr(cannot run a window: the X server has gone away)\n";
            for xdotool in ["key Escape", "key alt+F4", "windowclose @"] {
                assert_eq!(printed(presenter, Ending::By(xdotool)), "closing\nOk(())\n");
            }
            assert_eq!(printed(presenter, Ending::ServerGoes), lost);
            assert_eq!(
                printed(presenter, Ending::ServerGoesDuringTick),
                format!("stalled\n{lost}")
            );
        }
        println!("test closing_is_called_once_however_the_window_ends ... ok");
    }
}

fn printed(presenter: &str, ending: Ending) -> String {
    let (desktop, log) = (Desktop::start(), tempfile::NamedTempFile::new().unwrap());
    let printed = || fs::read_to_string(&log).unwrap();
    let (stdin, stall) = io::pipe().unwrap();
    let mut probe = Command::new(env::current_exe().unwrap());
    probe.arg("--probe").env("RASTERBOB_PRESENTER", presenter);
    let app = desktop.open(probe.stdin(stdin).stdout(File::create(&log).unwrap()), "probe");
    // Mesa can crash if the window is destroyed while it sets up its surface.
    app.wait_for_title("running");
    match ending {
        Ending::By(xdotool) => _ = app.xdotool(xdotool),
        Ending::ServerGoes => desktop.end_server(),
        Ending::ServerGoesDuringTick => {
            app.xdotool("key s");
            wait_for("the stall", || printed().contains("stalled").then_some(()));
            desktop.end_server();
        }
    }
    drop(stall);
    assert!(app.wait_for_exit().success(), "{presenter}, {ending:?}: {}", printed());
    printed()
}
