//! A private X server with a window manager, and a program's window on it.

use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use image::RgbaImage;

pub(crate) const SCREEN: (u32, u32) = (1280, 1024);

/// Polls until `probe` gives something. The limit is far beyond what a busy machine needs.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let limit = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < limit, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

/// A process that ends when it is dropped.
pub(crate) struct Process(Child);

impl Process {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    pub(crate) fn wait_for_exit(mut self) -> ExitStatus {
        wait_for("the program to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    display: String,
    _manager: Process,
    server: Cell<Option<Process>>,
}

impl Desktop {
    pub(crate) fn start() -> Self {
        Self::of_depth(24)
    }

    pub(crate) fn of_depth(bits: u32) -> Self {
        let screen = format!("{}x{}x{bits}", SCREEN.0, SCREEN.1);
        let flags = "-displayfd 1 -nolisten tcp -noreset -dpi 96 -screen 0".split(' ');
        let mut server = Process::start(
            Command::new("Xvfb")
                .args(flags)
                .arg(screen)
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let display = format!(":{}", lines(&mut server).next().expect("Xvfb to start"));
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "echo ready"]).env("DISPLAY", &display);
        let mut manager = Process::start(openbox.stdout(Stdio::piped()).stderr(Stdio::null()));
        assert!(lines(&mut manager).any(|line| line == "ready"), "openbox ended");
        Self { display, _manager: manager, server: Cell::new(Some(server)) }
    }

    #[allow(dead_code, reason = "only the test of closing uses it")]
    pub(crate) fn end_server(&self) {
        self.server.take();
    }

    /// Points a program at this desktop alone.
    pub(crate) fn attach<'a>(&self, program: &'a mut Command) -> &'a mut Command {
        program.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        program.env("DISPLAY", &self.display)
    }

    /// Starts a program, and waits until the window whose title starts so has the focus.
    pub(crate) fn open(&self, program: &mut Command, title: &str) -> App<'_> {
        let mut process = Process::start(self.attach(program));
        let window = wait_for("a window", || {
            assert_eq!(process.0.try_wait().unwrap(), None, "the program ended");
            let found = self.xdotool(&format!("search --onlyvisible --name ^{title}"));
            found.lines().next().map(str::to_owned)
        });
        let app = App { desktop: self, process, window };
        app.focus();
        app
    }

    fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.output("xdotool", arguments)).unwrap().trim().to_owned()
    }

    fn output(&self, tool: &str, arguments: &str) -> Vec<u8> {
        self.attach(Command::new(tool).args(arguments.split(' '))).output().expect(tool).stdout
    }
}

fn lines(process: &mut Process) -> impl Iterator<Item = String> {
    BufReader::new(process.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap)
}

pub(crate) struct App<'a> {
    desktop: &'a Desktop,
    process: Process,
    window: String,
}

impl App<'_> {
    /// Runs xdotool, with `@` standing for the window.
    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        self.desktop.xdotool(&arguments.replace('@', &self.window))
    }

    pub(crate) fn focus(&self) {
        wait_for("the focus", || {
            self.xdotool("windowactivate @");
            (self.xdotool("getwindowfocus") == self.window).then_some(())
        });
    }

    /// The names of the program's threads.
    pub(crate) fn threads(&self) -> String {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap();
        tasks
            .filter_map(|task| std::fs::read_to_string(task.ok()?.path().join("comm")).ok())
            .collect()
    }

    pub(crate) fn wait_for_title(&self, part: &str) {
        wait_for(part, || self.xdotool("getwindowname @").contains(part).then_some(()));
    }

    pub(crate) fn screenshot(&self) -> Option<RgbaImage> {
        let arguments = format!("-silent -window {} bmp3:-", self.window);
        Some(image::load_from_memory(&self.desktop.output("import", &arguments)).ok()?.into_rgba8())
    }

    /// Waits until the window shows exactly this.
    #[track_caller]
    pub(crate) fn wait_for_picture(&self, expected: &RgbaImage) {
        wait_for(&format!("a picture of {:?}", expected.dimensions()), || {
            (self.screenshot()? == *expected).then_some(())
        });
    }

    pub(crate) fn wait_for_exit(self) -> ExitStatus {
        self.process.wait_for_exit()
    }
}
