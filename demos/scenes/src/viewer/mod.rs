//! Any picture, with its animation playing and its colours cycling.

mod convert;
mod scene;

use std::time::Duration;

use anyhow::{Result, ensure};
use rasterbob::{Animation, Cycle, Palette, Picture, io};

pub use scene::Viewer;

use crate::pictures::WALKER_LANDSCAPES;
use crate::{Depth, Setup};

/// The time from one move to the next of a range that no file has timed.
pub const CYCLE_STEP: Duration = Duration::from_millis(100);

/// The water of the built-in picture.
const WATERFALL: Cycle = Cycle::new(152..=159, CYCLE_STEP);

/// What makes a [`Viewer`].
#[derive(Debug, Default)]
pub struct Settings {
    /// Takes the place of the built-in waterfall. It has at least one frame.
    pub animation: Option<Animation>,
    /// Is swapped for an indexed picture's palette; a true-colour picture is mapped onto it.
    pub palette: Option<Palette>,
    /// Take the place of the animation's own ranges, if there are any.
    pub cycles: Vec<Cycle>,
    /// The depth to convert to.
    pub depth: Option<Depth>,
    /// Whether to dither the colours that the depth or the palette leaves out.
    pub dither: bool,
}

impl Settings {
    /// The scene before its first tick.
    ///
    /// # Errors
    /// If the frame is not to have the picture's size, or there is no palette to cycle.
    pub fn scene(self, setup: &Setup) -> Result<Viewer> {
        let mut animation = match self.animation {
            Some(animation) => animation,
            None => {
                let mut waterfall = io::decode_animation(WALKER_LANDSCAPES[1])?;
                waterfall.cycles.push(WATERFALL);
                waterfall
            }
        };
        setup.fixed_size(animation.frames[0].picture.size())?;

        // A pattern holds still from frame to frame, where diffusion would shimmer.
        let dither = match (self.dither, animation.frames.len()) {
            (false, _) => io::Dither::None,
            (true, 1) => io::Dither::Diffusion,
            (true, _) => io::Dither::Ordered,
        };
        if let Some(palette) = &self.palette {
            convert::set_palette(&mut animation.frames, palette, dither);
        } else if self.depth == Some(Depth::Indexed) {
            convert::make_indexed(&mut animation.frames, dither);
        }
        if !self.cycles.is_empty() {
            ensure!(
                matches!(animation.frames[0].picture, Picture::Indexed(..)),
                "--cycle: a true-colour picture has no palette to cycle; add --depth 8 or --palette"
            );
            animation.cycles = self.cycles;
        }
        Ok(Viewer::new(animation, self.depth, dither))
    }
}
