//! What a scene gives its host, and what it gets in return.

use std::time::Duration;

use anyhow::{Result, ensure};
use rasterbob::{AnyView, Size, ViewMut, Xrgb8888};

/// The frames in an animation file of a scene that has no end.
pub const USUAL_LENGTH: u64 = 120;

/// State that advances in ticks and can be drawn. Frame `k` is drawn after tick `k`.
pub trait Scene {
    /// The time from one tick to the next. It never changes, and is not zero.
    fn period(&self) -> Duration;

    /// Advances the state.
    fn tick(&mut self, tick: &Tick);

    /// Draws the state. A frame may be skipped or drawn twice, so this must not advance anything.
    fn draw(&mut self) -> AnyView<'_>;

    /// The same frame, if it can be drawn straight into a window's pixels.
    fn direct(&mut self) -> Option<&mut dyn Direct> {
        None
    }

    /// The number of frames in an animation file, unless a flag says otherwise.
    fn length(&self) -> u64 {
        USUAL_LENGTH
    }
}

/// A frame of 32 bits that needs no memory of its own.
pub trait Direct {
    /// Its size.
    fn size(&self) -> Size;

    /// Writes every pixel of a target of that size.
    fn draw_into(&mut self, target: &mut ViewMut<'_, Xrgb8888>);
}

/// The settings that every scene has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The frame's size, which is not empty and is within the limits of a surface.
    pub size: Option<Size>,
    /// The source of all that is random.
    pub seed: u64,
}

impl Default for Setup {
    fn default() -> Self {
        Self { size: None, seed: 1 }
    }
}

impl Setup {
    /// With no `size`, a scene has its own.
    pub fn new(size: Option<Size>, seed: u64) -> Self {
        Self { size, seed }
    }

    /// For a scene that offers no choice of size: gives back `size`.
    ///
    /// # Errors
    /// If another was asked for.
    pub fn fixed_size(&self, size: Size) -> Result<Size> {
        let asked = self.size.unwrap_or(size);
        ensure!(asked == size, "--size {asked}: this scene can only be {size}");
        Ok(size)
    }
}

/// One step of time.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    /// How many ticks came before it.
    pub number: u64,
    /// That many periods.
    pub time: Duration,
    /// What the player holds.
    pub held: Arrows,
}

/// The directions that are held, by keys, a script or fingers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrows {
    /// Towards the left edge.
    pub left: bool,
    /// Towards the right edge.
    pub right: bool,
}
