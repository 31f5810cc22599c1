//! `Game::closing` is called once, however the window ends. A window needs the main thread, so this
//! has no test harness: it runs itself as the game. It waits for `--ignored`.

#[path = "demos/desktop.rs"]
#[expect(dead_code, reason = "the demos' tests use the rest")]
mod desktop;

use std::fs::{self, File};
use std::process::Command;
use std::{env, io};

use desktop::{Desktop, Process, wait_for};
use rasterbob::window::{Control, Event, Game, Input, Key, Window};
use rasterbob::{Rgb565, Sprite, Surface};

/// Prints what happens to it. S stalls a tick until the standard input ends, and after K it refuses
/// to be closed.
struct Probe {
    screen: Surface<Rgb565>,
    is_stubborn: bool,
}

impl Game for Probe {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        window.set_title("probe is running");
        if input.key(Key::Escape).was_pressed() {
            window.quit();
        }
        self.is_stubborn |= input.key(Key::K).was_pressed();
        if input.events().contains(&Event::CloseRequested) && self.is_stubborn {
            println!("refused at {:?}", input.window_size().map(|size| size.width));
            window.keep_open();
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
        self.screen.sprite()
    }

    fn closing(&mut self) {
        println!("closing");
    }
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    By(&'static str),
    AfterRefusing,
    ServerGoes,
    ServerGoesDuringTick,
}

fn main() {
    let given = |flag| env::args().any(|argument| argument == flag);
    if given("--probe") {
        let mut probe = Probe { screen: Surface::new((100, 80)).unwrap(), is_stubborn: false };
        let outcome = Window::new("probe").scale(2).run(&mut probe);
        println!("{outcome:?}");
    } else if given("--ignored") || given("--include-ignored") {
        let presenters = ["softbuffer"].into_iter();
        for presenter in presenters.chain(cfg!(feature = "pixels").then_some("pixels")) {
            let lost = "closing\nErr(cannot run a window: the X server has gone away)\n";
            // xdotool's first key changes the keymap, and openbox drops its bindings while it rereads that.
            for xdotool in ["key Escape", "key shift sleep 1 key alt+F4", "windowclose @"] {
                assert_eq!(printed(presenter, Ending::By(xdotool)), "closing\nOk(())\n");
            }
            assert_eq!(printed(presenter, Ending::ServerGoes), lost);
            assert_eq!(
                printed(presenter, Ending::ServerGoesDuringTick),
                format!("stalled\n{lost}")
            );
        }
        let refusal = "refused at Some(200)\nclosing\nOk(())\n";
        assert_eq!(printed("softbuffer", Ending::AfterRefusing), refusal);
        let lost = "closing\nErr(cannot run a window: the Wayland compositor has gone away)\n";
        assert_eq!(printed_when_weston_goes(), lost);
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
        Ending::AfterRefusing => {
            app.xdotool("key k sleep 0.5 key alt+F4");
            wait_for("the refusal", || printed().contains("refused").then_some(()));
            app.xdotool("key Escape");
        }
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

/// It also holds the window's app id to the program's name.
fn printed_when_weston_goes() -> String {
    let (folder, program) = (tempfile::tempdir().unwrap(), env::current_exe().unwrap());
    let path = |name| folder.path().join(name);
    let start = |command: &mut Command, [out, err]: [&'static str; 2]| {
        command.env("XDG_RUNTIME_DIR", folder.path()).env_remove("DISPLAY");
        command.env("WAYLAND_DISPLAY", "weston").env_remove("WAYLAND_SOCKET");
        command.stdout(File::create(path(out)).unwrap()).stderr(File::create(path(err)).unwrap());
        Process::start(command)
    };
    let flags = ["--backend=headless-backend.so", "--socket=weston", "--no-config"];
    let weston = start(Command::new("weston").args(flags), ["weston.out", "weston.err"]);
    wait_for("weston", || path("weston").exists().then_some(()));

    let mut probe = Command::new(&program);
    probe.arg("--probe").env("RASTERBOB_PRESENTER", "softbuffer").env("WAYLAND_DEBUG", "1");
    let probe = start(&mut probe, ["printed", "requests"]);
    let requests = || fs::read_to_string(path("requests")).unwrap();
    wait_for("a frame", || requests().contains("damage_buffer").then_some(()));
    assert!(requests().contains(&format!("set_app_id({:?})", program.file_name().unwrap())));
    drop(weston);
    assert!(probe.wait_for_exit().success());
    fs::read_to_string(path("printed")).unwrap()
}
