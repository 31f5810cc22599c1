//! A texture scrolling in polar coordinates.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use rasterbob::effects::{OffsetTable, Scroller, Shift};
use rasterbob::{AnyView, Indexed8, Palette, Point, Size, Surface};
use rasterbob_assets::ANIS_TEXTURE;

use crate::pictures;
use crate::runner::{Demo, Scene, Setup, Tick, parse_finite};

const SIZE: Size = Size::new(320, 200);
const TICKS_A_SECOND: u32 = 70;
const RADIANS_A_TICK: f64 = 0.01;

/// Scrolls a texture in polar coordinates.
#[derive(Debug, clap::Parser)]
#[command(name = "anis")]
pub struct Flags {
    /// Any picture; it is brought to 256x256 and 256 colours, and looks best if it is seamless
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,

    /// Where the motion starts; a frame adds 0.01, and it repeats after two pi
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = parse_finite)]
    time: f64,

    /// How the texture is laid out
    #[arg(long, default_value = "anis")]
    shape: Shape,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Shape {
    /// In rings round the centre
    Anis,
    /// On the inside of a tube
    Tunnel,
}

impl Demo for Flags {
    type Scene = Anis;

    fn scene(&self, setup: &Setup) -> Result<Anis> {
        let texture = pictures::load_or(self.texture.as_deref(), ANIS_TEXTURE)?;
        let (texture, palette) = pictures::into_indexed(texture);
        let size = setup.size.unwrap_or(SIZE);
        let center = Point::new((size.width / 2) as i32, (size.height / 2) as i32);
        let table = match self.shape {
            Shape::Anis => OffsetTable::anis(size, center),
            Shape::Tunnel => OffsetTable::tunnel(size, center),
        };
        Ok(Anis {
            scroller: Scroller::new(table?, &texture)?,
            screen: Surface::new(size)?,
            palette,
            start: self.time,
            shift: Shift::orbit(self.time),
        })
    }
}

/// The scene of `anis`.
#[derive(Debug)]
pub struct Anis {
    scroller: Scroller<Indexed8>,
    screen: Surface<Indexed8>,
    palette: Palette,
    start: f64,
    shift: Shift,
}

impl Scene for Anis {
    fn period(&self) -> Duration {
        Duration::from_secs(1) / TICKS_A_SECOND
    }

    fn tick(&mut self, tick: &Tick<'_>) {
        self.shift = Shift::orbit(self.start + RADIANS_A_TICK * tick.number as f64);
    }

    fn draw(&mut self) -> AnyView<'_> {
        self.scroller.draw(&mut self.screen, self.shift);
        (&self.screen, &self.palette).into()
    }
}
