//! A texture scrolling in polar coordinates.

use std::time::Duration;

use anyhow::Result;
use rasterbob::effects::{OffsetTable, Scroller, Shift};
use rasterbob::{AnyView, Indexed8, Palette, Picture, Point, Size, Surface};
use rasterbob_assets::ANIS_TEXTURE;

use crate::{Alternative, Choice, Scene, Setup, Tick, pictures};

const SIZE: Size = Size::new(320, 200);
const TICKS_A_SECOND: u32 = 70;
const RADIANS_A_TICK: f64 = 0.01;

/// What makes an [`Anis`].
#[derive(Debug, Default)]
pub struct Settings {
    /// Takes the place of the built-in texture.
    pub texture: Option<Picture>,
    /// Where the motion starts, in radians.
    pub time: f64,
    /// How the texture is laid out.
    pub shape: Shape,
}

/// How a texture is laid out.
#[derive(Clone, Copy, Debug, Default)]
pub enum Shape {
    /// In rings.
    #[default]
    Anis,
    /// In a tube.
    Tunnel,
}

impl Choice for Shape {
    const ALTERNATIVES: &[Alternative<Self>] = &[
        Alternative::new(Self::Anis, "anis", "In rings round the centre"),
        Alternative::new(Self::Tunnel, "tunnel", "On the inside of a tube"),
    ];
}

impl Settings {
    /// The scene before its first tick.
    ///
    /// # Errors
    /// If the frame or the texture is too large.
    pub fn scene(self, setup: &Setup) -> Result<Anis> {
        let texture = pictures::given_or(self.texture, ANIS_TEXTURE)?;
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

    fn tick(&mut self, tick: &Tick) {
        self.shift = Shift::orbit(self.start + RADIANS_A_TICK * tick.number as f64);
    }

    fn draw(&mut self) -> AnyView<'_> {
        self.scroller.draw(&mut self.screen, self.shift);
        (&self.screen, &self.palette).into()
    }
}
