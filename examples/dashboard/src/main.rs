//! The dashboard in a window. The wheel scrolls its list, and Esc quits.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use rasterbob::window::{Changed, Contents, Control, Game, Input, Key, Screen, Window};
use rasterbob::{AnyColor, PixelFormat, Size, Surface, io};
use rasterbob_dashboard::options::{parse_scale, parse_time};
use rasterbob_dashboard::{Readings, Renderer};

/// Shows an observatory's dashboard, which fills a window of any size.
#[derive(Parser)]
#[command(name = "dashboard")]
struct Flags {
    /// Bits a pixel
    #[arg(long, value_enum, default_value = "32")]
    depth: Depth,
    /// The starting size, in multiples of 1280x720, from 0.1 to 8
    #[arg(long, default_value = "1", value_parser = parse_scale)]
    scale: Size,
    /// Start so many seconds in
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_time)]
    time: Duration,
    /// Write the first frame as .png or .bmp, instead of opening a window
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Depth {
    #[value(name = "16")]
    HighColor,
    #[value(name = "32")]
    TrueColor,
}

struct Live {
    renderer: Renderer,
    depth: Depth,
    /// The first frame, and at 16 bits every frame. Otherwise the window's own pixels are drawn on.
    frame: Surface<AnyColor>,
    start: (Instant, Duration),
    wheel: f32,
    outcome: Result<()>,
}

impl Game for Live {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        self.wheel += input.wheel().y;
        if input.key(Key::Escape).was_pressed() || self.outcome.is_err() {
            window.quit();
        }
    }

    fn present(&mut self, screen: Screen<'_>) {
        if let Err(error) = self.show(screen) {
            self.outcome = Err(error);
        }
    }
}

impl Live {
    fn show(&mut self, screen: Screen<'_>) -> Result<()> {
        let mut readings = Readings::at(self.start.1.saturating_add(self.start.0.elapsed()));
        readings.scroll -= self.wheel / 2.0;
        let (size, renderer) = (screen.size().unwrap_or(self.frame.size()), &mut self.renderer);
        let mut outcome = Ok(());
        match self.depth {
            Depth::TrueColor => screen.redraw(size, |frame, contents| {
                if contents == Contents::Undefined {
                    renderer.forget();
                }
                let damage = renderer.redraw(frame, &readings);
                Changed::Only(damage.map_err(|error| outcome = Err(error)).unwrap_or_default())
            }),
            Depth::HighColor => {
                if self.frame.size() != size {
                    self.frame = Surface::with_format(PixelFormat::Rgb565, size)?;
                }
                let damage = renderer.redraw(&mut self.frame, &readings)?;
                screen.show(&self.frame, Changed::Only(damage));
            }
        }
        outcome
    }
}

fn main() -> Result<()> {
    let Flags { depth, scale: size, time, out } = Flags::parse();
    let format = match depth {
        Depth::HighColor => PixelFormat::Rgb565,
        Depth::TrueColor => PixelFormat::Xrgb8888,
    };
    let (mut frame, mut renderer) = (Surface::with_format(format, size)?, Renderer::new()?);
    if let Some(path) = out {
        renderer.redraw(&mut frame, &Readings::at(time))?;
        return Ok(io::save(path, &frame)?);
    }
    let start = (Instant::now(), time);
    let mut live = Live { renderer, depth, frame, start, wheel: 0.0, outcome: Ok(()) };
    Window::new("Larch Ridge Observatory").scale(1).run(&mut live)?;
    live.outcome
}
