//! What a real window shows of a game that says where its frame changed. Like `input.rs`, it runs
//! itself as the game, and waits for `--ignored`.

#[path = "demos/desktop.rs"]
#[expect(dead_code, reason = "the demos' tests use the rest")]
mod desktop;

use std::process::Command;
use std::time::Duration;
use std::{env, mem, thread};

use desktop::{Desktop, SCREEN};
use image::{Rgba, RgbaImage};
use rasterbob::window::{Changed, Contents, Control, Game, Input, Screen, Window};
use rasterbob::{Color, Rect, Rgb888, Size, Sprite, Surface};

const FRAME: Size = Size::new(100, 80);
const TOLD: Rect = Rect::new(10, 20, 30, 7);
const UNTOLD: Rect = Rect::new(60, 50, 9, 11);

/// Paints two rectangles in the grey whose level is typed, but tells the window of only one.
struct HalfTruth {
    screen: Surface<Rgb888>,
    has_changed: bool,
}

impl Game for HalfTruth {
    fn tick(&mut self, input: &Input, _: &mut Control) {
        // A game that lags always wants a frame, which must not hide that the system wants one too.
        thread::sleep(Duration::from_millis(20));
        for level in input.typed().map(|character| character as u8) {
            self.screen.fill(TOLD, Color::rgb(level, level, level));
            self.screen.fill(UNTOLD, Color::rgb(level, level, level));
            self.has_changed = true;
        }
    }

    fn redraw(&mut self) -> Changed<'_> {
        Changed::Only(if mem::take(&mut self.has_changed) { &[TOLD] } else { &[] })
    }

    fn draw(&mut self) -> Sprite<'_> {
        self.screen.sprite()
    }
}

/// Paints the same in the window's own pixels, but the second rectangle only when they are lost.
struct Borrower {
    grey: Color,
}

impl Game for Borrower {
    fn tick(&mut self, input: &Input, _: &mut Control) {
        for level in input.typed().map(|character| character as u8) {
            self.grey = Color::rgb(level, level, level);
        }
    }

    fn present(&mut self, screen: Screen<'_>) {
        screen.redraw(FRAME, |frame, contents| {
            if contents == Contents::Undefined {
                frame.clear(Color::BLACK);
                frame.fill(UNTOLD, self.grey);
            }
            frame.fill(TOLD, self.grey);
            Changed::Only(&[TOLD])
        });
    }
}

fn main() {
    let given = |flag| env::args().any(|argument| argument == flag);
    if given("--game") {
        let mut game = HalfTruth { screen: Surface::new(FRAME).unwrap(), has_changed: false };
        Window::new("changes").scale(3).run(&mut game).unwrap();
    } else if given("--borrower") {
        Window::new("borrower").scale(3).run(&mut Borrower { grey: Color::BLACK }).unwrap();
    } else if given("--ignored") || given("--include-ignored") {
        only_changes_are_sent_until_the_window_needs_more();
        println!("test only_changes_are_sent_until_the_window_needs_more ... ok");
        lent_pixels_keep_the_last_frame();
        println!("test lent_pixels_keep_the_last_frame ... ok");
    }
}

/// The left `width` columns of the frame at a zoom, with the two rectangles in these greys.
fn picture(width: u32, zoom: u32, [told, untold]: [u8; 2]) -> RgbaImage {
    RgbaImage::from_fn(width, FRAME.height * zoom, |x, y| {
        let at = ((x / zoom) as i32, (y / zoom) as i32);
        let level = told * u8::from(TOLD.contains(at)) + untold * u8::from(UNTOLD.contains(at));
        Rgba([level, level, level, 255])
    })
}

fn only_changes_are_sent_until_the_window_needs_more() {
    let desktop = Desktop::start();
    let mut game = Command::new(env::current_exe().unwrap());
    let app = desktop.open(game.arg("--game").env("RASTERBOB_PRESENTER", "softbuffer"), "changes");
    // The frames that opening or moving a window asks for must pass before a change is made.
    let change = |letter| app.xdotool(&format!("sleep 1 key {letter}"));
    app.wait_for_picture(&picture(300, 3, [0, 0]));
    change('a');
    app.wait_for_picture(&picture(300, 3, *b"a\0"));

    app.xdotool("windowsize @ 200 160");
    app.wait_for_picture(&picture(200, 2, *b"aa"));

    // Sliding in from the screen's edge uncovers pixels, and sends no other event.
    let show_columns = |width: u32| {
        let border = 1;
        app.xdotool(&format!("windowmove @ {} 100", SCREEN.0 - width - border));
    };
    show_columns(150);
    app.wait_for_picture(&picture(150, 2, *b"aa"));
    change('z');
    app.wait_for_picture(&picture(150, 2, *b"za"));
    show_columns(190);
    app.wait_for_picture(&picture(190, 2, *b"zz"));
}

fn lent_pixels_keep_the_last_frame() {
    let desktop = Desktop::start();
    for presenter in ["softbuffer"].into_iter().chain(cfg!(feature = "pixels").then_some("pixels"))
    {
        let mut game = Command::new(env::current_exe().unwrap());
        game.arg("--borrower").env("RASTERBOB_PRESENTER", presenter);
        let app = desktop.open(&mut game, "borrower");
        app.wait_for_picture(&picture(300, 3, [0, 0]));
        app.xdotool("sleep 1 key a");
        app.wait_for_picture(&picture(300, 3, *b"a\0"));
        app.xdotool("windowsize @ 100 80");
        app.wait_for_picture(&picture(100, 1, *b"aa"));
        app.xdotool("sleep 1 key z");
        app.wait_for_picture(&picture(100, 1, *b"za"));
    }
}
