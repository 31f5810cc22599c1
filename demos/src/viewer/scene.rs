//! What the viewer shows: a file's frames, or a map that the arrows scroll.

use std::time::Duration;

use anyhow::{Context, Result};
use rasterbob::maps::{Camera, Map};
use rasterbob::window::Key;
use rasterbob::{AnyView, Color, Point, PremulBgra8888, Size, Surface};

use crate::runner::{Scene, Tick, check_size};

/// The most that a window shows of a map, unless it is given a size.
const VIEW: Size = Size::new(960, 600);
const PERIOD: Duration = Duration::from_millis(20);
/// In pixels a tick.
const SCROLL_SPEED: i32 = 8;

/// The scene of `viewer`.
#[derive(Debug)]
pub struct Viewer(pub(super) Shown);

#[derive(Debug)]
pub(super) enum Shown {
    Frames(Box<rasterbob_scenes::viewer::Viewer>),
    Map(Box<MapView>),
}

impl Scene for Viewer {
    fn period(&self) -> Duration {
        match &self.0 {
            Shown::Frames(frames) => frames.period(),
            Shown::Map(_) => PERIOD,
        }
    }

    fn tick(&mut self, tick: &Tick<'_>) {
        match &mut self.0 {
            Shown::Frames(frames) => frames.tick(tick),
            Shown::Map(view) => view.tick(tick),
        }
    }

    fn draw(&mut self) -> AnyView<'_> {
        match &mut self.0 {
            Shown::Frames(frames) => frames.draw(),
            Shown::Map(view) => view.draw(),
        }
    }

    fn length(&self) -> u64 {
        match &self.0 {
            Shown::Frames(frames) => frames.length(),
            Shown::Map(_) => rasterbob_scenes::USUAL_LENGTH,
        }
    }
}

#[derive(Debug)]
pub(super) struct MapView {
    map: Map,
    screen: Surface<PremulBgra8888>,
    has_chosen_size: bool,
    has_parallax: bool,
    corner: Point,
    time: Duration,
}

impl MapView {
    pub(super) fn new(map: Map, size: Option<Size>) -> Result<Self> {
        let bounds = map.bounds();
        let usual =
            Size::new(bounds.width().clamp(1, VIEW.width), bounds.height().clamp(1, VIEW.height));
        let (screen, corner) = (Surface::new(size.unwrap_or(usual))?, bounds.origin());
        let has_chosen_size = size.is_some();
        Ok(Self { map, screen, has_chosen_size, has_parallax: true, corner, time: Duration::ZERO })
    }

    /// Shows the whole map, unless a size was chosen.
    pub(super) fn widen(&mut self) -> Result<()> {
        if !self.has_chosen_size {
            let size = self.map.bounds().size();
            let advice = || format!("the map is {size}; --size shows a part of it");
            check_size(size).map_err(anyhow::Error::msg).with_context(advice)?;
            (self.screen, self.has_parallax) = (Surface::new(size)?, false);
        }
        Ok(())
    }

    fn tick(&mut self, tick: &Tick<'_>) {
        let speed = |key| SCROLL_SPEED * i32::from(tick.held.contains(&key));
        let step =
            Point::new(speed(Key::Right) - speed(Key::Left), speed(Key::Down) - speed(Key::Up));
        let (Point { x, y }, bounds) = (self.corner + step, self.map.bounds());
        let last = |end: i32, shown: u32| end.saturating_sub_unsigned(shown);
        self.corner.x = x.min(last(bounds.right(), self.screen.width())).max(bounds.left());
        self.corner.y = y.min(last(bounds.bottom(), self.screen.height())).max(bounds.top());
        self.time = tick.time;
    }

    fn draw(&mut self) -> AnyView<'_> {
        let camera = Camera::at(self.corner).viewport(self.screen.visible()).time(self.time);
        self.screen.clear(Color::TRANSPARENT);
        self.map.draw(
            &mut self.screen,
            if self.has_parallax { camera } else { camera.without_parallax() },
        );
        (&self.screen).into()
    }
}
