//! Sprites and textured quads: a showcase of them, or one picture drawn either way.

mod showcase;
mod single;
mod solids;

use std::time::Duration;

use anyhow::Result;
use rasterbob::{AnyView, Filter, Picture, Size, Surface, Vec2, ViewMut, Xrgb8888};

use self::showcase::Showcase;
use self::single::Single;
pub use self::single::Via;
use crate::{Alternative, Choice, Direct, Scene, Setup, Tick};

/// What makes [`Sprites`].
#[derive(Debug)]
pub struct Settings {
    /// Is drawn alone, on black, in place of the showcase.
    pub picture: Option<Picture>,
    /// Where the picture's top left corner goes.
    pub at: Vec2,
    /// The size to stretch the picture to.
    pub extent: Option<Size>,
    /// How to read between a texture's pixels.
    pub filter: Filter,
    /// How to draw the picture.
    pub via: Via,
}

impl Choice for Filter {
    const ALTERNATIVES: &[Alternative<Self>] = &[
        Alternative::new(Self::Nearest, "nearest", "Sharp"),
        Alternative::new(Self::Bilinear, "linear", "Smooth, and with mipmaps on quads"),
    ];
}

impl Settings {
    /// The scene before its first tick.
    ///
    /// # Errors
    /// If the frame or the picture is too large.
    pub fn scene(self, setup: &Setup) -> Result<Sprites> {
        let Self { picture, at, extent, filter, via } = self;
        let screen = Surface::new(setup.size.unwrap_or(Size::new(640, 480)))?;
        let content = match picture {
            None => Content::Showcase(Box::new(Showcase::new(filter)?)),
            Some(picture) => {
                let extent = extent.unwrap_or(picture.size());
                Content::Single(Box::new(Single::new(&picture, at, extent, filter, via)?))
            }
        };
        Ok(Sprites { stage: Stage { content, size: screen.size(), time: Duration::ZERO }, screen })
    }
}

/// The scene of `sprite2d`.
#[derive(Debug)]
pub struct Sprites {
    stage: Stage,
    screen: Surface<Xrgb8888>,
}

#[derive(Debug)]
struct Stage {
    content: Content,
    size: Size,
    time: Duration,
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

    fn tick(&mut self, tick: &Tick) {
        self.stage.time = tick.time;
    }

    fn draw(&mut self) -> AnyView<'_> {
        self.stage.draw_into(&mut self.screen.view_mut());
        AnyView::from(&self.screen)
    }

    fn direct(&mut self) -> Option<&mut dyn Direct> {
        Some(&mut self.stage)
    }
}

impl Direct for Stage {
    fn size(&self) -> Size {
        self.size
    }

    fn draw_into(&mut self, target: &mut ViewMut<'_, Xrgb8888>) {
        match &mut self.content {
            Content::Showcase(showcase) => showcase.draw(target, self.time),
            Content::Single(single) => single.draw(target),
        }
    }
}
