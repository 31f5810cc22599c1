//! What a demo gives the runner, and what it gets in return.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rasterbob::AnyView;
use rasterbob::window::Key;
use rasterbob_scenes::{self as portable, Arrows, Direct, Setup};

use super::Player;

/// A demo's own flags. `#[command(name = "...")]` names it, and the runner adds the common flags.
pub trait Demo: clap::Parser {
    /// What it shows.
    type Scene: Scene;

    /// Loads the art and sets up the state before the first tick.
    ///
    /// # Errors
    /// If a file or a flag is unfit. The message names it.
    fn scene(&self, setup: &Setup) -> Result<Self::Scene>;

    /// Writes the file of `--out`: the last of so many frames, or all of them.
    ///
    /// # Errors
    /// If it cannot be written, or is one of the demo's inputs.
    fn save(
        &self,
        player: &mut Player<Self::Scene>,
        path: &Path,
        frames: Option<u64>,
    ) -> Result<()> {
        crate::sources::spare(path)?;
        super::record(player, path, frames)
    }
}

/// State that advances in ticks and can be drawn. Frame `k` is drawn after tick `k`.
pub trait Scene {
    /// The time from one tick to the next. It never changes, and is not zero.
    fn period(&self) -> Duration;

    /// Advances the state.
    fn tick(&mut self, tick: &Tick<'_>);

    /// Draws the state. A frame may be skipped or drawn twice, so this must not advance anything.
    fn draw(&mut self) -> AnyView<'_>;

    /// The same frame, if it can be drawn straight into the window's pixels.
    fn direct(&mut self) -> Option<&mut dyn Direct> {
        None
    }

    /// The number of frames in an animation file, unless a flag says otherwise.
    fn length(&self) -> u64 {
        portable::USUAL_LENGTH
    }
}

/// One step of time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tick<'a> {
    /// How many ticks came before it.
    pub number: u64,
    /// That many periods.
    pub time: Duration,
    /// The keys that are down, on the keyboard or in `--keys`.
    pub held: &'a [Key],
}

/// A scene that also runs in a browser knows no keys, and is told which arrows they stand for.
impl<S: portable::Scene> Scene for S {
    fn period(&self) -> Duration {
        portable::Scene::period(self)
    }

    fn tick(&mut self, &Tick { number, time, held }: &Tick<'_>) {
        let held = Arrows { left: held.contains(&Key::Left), right: held.contains(&Key::Right) };
        portable::Scene::tick(self, &portable::Tick { number, time, held });
    }

    fn draw(&mut self) -> AnyView<'_> {
        portable::Scene::draw(self)
    }

    fn direct(&mut self) -> Option<&mut dyn Direct> {
        portable::Scene::direct(self)
    }

    fn length(&self) -> u64 {
        portable::Scene::length(self)
    }
}
