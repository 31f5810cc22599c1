//! Sprites and textured quads: a showcase of them, or one picture drawn either way.

mod showcase;
mod single;
mod solids;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use rasterbob::{AnyView, Filter, Size, Surface, Vec2, Xrgb8888, io};

use self::showcase::Showcase;
use self::single::{Single, Via};
use crate::runner::{Demo, Scene, Setup, Tick, parse_finite, parse_size};

/// Shows sprites over a scene in perspective, or draws one picture as a sprite or a quad.
#[derive(Debug, clap::Parser)]
#[command(name = "sprite2d")]
pub struct Flags {
    /// Draw only this picture, on black
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// Where the picture's top left corner goes [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = parse_position, requires = "picture", allow_hyphen_values = true)]
    at: Option<Vec2>,

    /// Stretch the picture to this size [default: its own]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "picture")]
    extent: Option<Size>,

    /// How to read between a texture's pixels
    #[arg(long, default_value = "linear")]
    filter: Sampling,

    /// How to draw the picture [default: batch]
    #[arg(long, requires = "picture")]
    via: Option<Via>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Sampling {
    /// Sharp
    Nearest,
    /// Smooth, and with mipmaps on quads
    Linear,
}

fn parse_position(text: &str) -> Result<Vec2, &'static str> {
    let (x, y) = text.split_once(',').ok_or("expected two numbers, such as 10,20.5")?;
    Ok(Vec2::new(parse_finite(x)? as f32, parse_finite(y)? as f32))
}

impl Demo for Flags {
    type Scene = Sprites;

    fn scene(&self, setup: &Setup) -> Result<Sprites> {
        let screen = Surface::new(setup.size.unwrap_or(Size::new(640, 480)))?;
        let filter = match self.filter {
            Sampling::Nearest => Filter::Nearest,
            Sampling::Linear => Filter::Bilinear,
        };
        let content = match &self.picture {
            None => Content::Showcase(Box::new(Showcase::new(screen.size(), filter)?)),
            Some(file) => {
                let (picture, at) = (io::load(file)?, self.at.unwrap_or_default());
                let extent = self.extent.unwrap_or(picture.size());
                Content::Single(Box::new(Single::new(
                    &picture,
                    at,
                    extent,
                    filter,
                    self.via.unwrap_or(Via::Batch),
                )?))
            }
        };
        Ok(Sprites { content, time: Duration::ZERO, screen })
    }
}

/// The scene of `sprite2d`.
#[derive(Debug)]
pub struct Sprites {
    content: Content,
    time: Duration,
    screen: Surface<Xrgb8888>,
}

#[derive(Debug)]
enum Content {
    Showcase(Box<Showcase>),
    Single(Box<Single>),
}

impl Scene for Sprites {
    fn period(&self) -> Duration {
        Duration::from_secs(1) / 60
    }

    fn tick(&mut self, tick: &Tick<'_>) {
        self.time = tick.time;
    }

    fn draw(&mut self) -> AnyView<'_> {
        match &mut self.content {
            Content::Showcase(showcase) => showcase.draw(&mut self.screen, self.time),
            Content::Single(single) => single.draw(&mut self.screen),
        }
        AnyView::from(&self.screen)
    }
}
