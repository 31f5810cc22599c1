//! What a demo gives the runner, and what it gets in return.

use std::time::Duration;

use anyhow::{Result, ensure};
use rasterbob::window::Key;
use rasterbob::{AnyView, Size};

/// A demo's own flags. `#[command(name = "...")]` names it, and the runner adds the common flags.
pub trait Demo: clap::Parser {
    /// What it shows.
    type Scene: Scene;

    /// Loads the art and sets up the state before the first tick.
    ///
    /// # Errors
    /// If a file or a flag is unfit. The message names it.
    fn scene(&self, setup: &Setup) -> Result<Self::Scene>;
}

/// State that advances in ticks and can be drawn. Frame `k` is drawn after tick `k`.
pub trait Scene {
    /// The time from one tick to the next. It never changes, and is not zero.
    fn period(&self) -> Duration;

    /// Advances the state.
    fn tick(&mut self, tick: &Tick<'_>);

    /// Draws the state. A frame may be skipped or drawn twice, so this must not advance anything.
    fn draw(&mut self) -> AnyView<'_>;

    /// The number of frames in an animation file, unless a flag says otherwise.
    fn length(&self) -> u64 {
        120
    }
}

/// The common flags that concern a scene.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// `--size`, which is not empty and is within the limits of a surface.
    pub size: Option<Size>,
    /// `--seed`, the source of all that is random.
    pub seed: u64,
}

impl Setup {
    /// For a scene that offers no choice of size: gives back `size`.
    ///
    /// # Errors
    /// If `--size` asks for another.
    pub fn fixed_size(&self, size: Size) -> Result<Size> {
        let asked = self.size.unwrap_or(size);
        ensure!(asked == size, "--size {asked}: this scene can only be {size}");
        Ok(size)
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
