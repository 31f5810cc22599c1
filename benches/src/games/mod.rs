//! Real games' frames: their recorded calls to SDL, replayed on stand-in art.

mod ours;
mod recording;
mod sdl;
mod stand_in;

use std::fmt;

use anyhow::{Context, Result};
use rasterbob_core::{Palette, PixelFormat, Size};

pub use self::sdl::Encoding;
use crate::{Image, Tolerance, art};
use recording::{Recording, Surface};

/// A game's name, and its calls as tab-separated values.
pub type Recorded = (&'static str, &'static str);

/// Every game.
pub const GAMES: &[Recorded] = &[
    ("flare", include_str!("../../frames/flare.tsv")),
    ("blockattack", include_str!("../../frames/blockattack.tsv")),
    ("blobwars", include_str!("../../frames/blobwars.tsv")),
    ("lbreakouthd", include_str!("../../frames/lbreakouthd.tsv")),
    ("solarwolf", include_str!("../../frames/solarwolf.tsv")),
    ("circuslinux", include_str!("../../frames/circuslinux.tsv")),
];

/// SDL rounds each blend in its own way, which adds up where translucent sprites overlap.
const TOLERANCE: Tolerance = Tolerance::levels(4);

/// How rasterbob takes a target that has alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetAlpha {
    /// As SDL blends onto it.
    Premultiplied,
    /// As SDL reads it.
    Straight,
}

/// One library's way to draw a game's frames.
pub struct Replay<'a> {
    /// The library and its form.
    pub name: &'static str,
    draw: DrawFrame<'a>,
}

type DrawFrame<'a> = Box<dyn FnMut(&mut [Image], usize) + 'a>;

impl Replay<'_> {
    /// Draws one frame on what [`Game::targets`] gave.
    pub fn draw(&mut self, targets: &mut [Image], frame: usize) {
        (self.draw)(targets, frame);
    }
}

impl fmt::Debug for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A game's calls, and pictures for them to read.
#[derive(Debug)]
pub struct Game {
    recording: Recording,
    /// One for each of the recording's pictures.
    art: Vec<Image>,
    backgrounds: Vec<Image>,
    palette: Palette,
}

impl Game {
    /// Reads a recording and paints its art.
    ///
    /// # Errors
    /// If a line is malformed, or has a format or a mode that cannot be replayed.
    pub fn new(calls: &str, alpha: TargetAlpha) -> Result<Self> {
        let recording = Recording::parse(calls)?;
        let background = |&Surface { format, size, .. }: &Surface| {
            let format = match (format.pixels, alpha) {
                (PixelFormat::Bgra8888, TargetAlpha::Premultiplied) => PixelFormat::PremulBgra8888,
                (other, _) => other,
            };
            art::picture(format, size, 0)
        };
        Ok(Self {
            art: stand_in::paint(&recording),
            backgrounds: recording.targets.iter().map(background).collect(),
            palette: art::palette().into_iter().collect(),
            recording,
        })
    }

    /// How many frames were recorded.
    pub fn frames(&self) -> usize {
        self.recording.frames.len()
    }

    /// How many calls all the frames make.
    pub fn calls(&self) -> usize {
        self.recording.frames.iter().flatten().map(|pass| pass.calls.len()).sum()
    }

    /// The size of the first target, which is the screen.
    pub fn screen(&self) -> Size {
        self.backgrounds[0].size()
    }

    /// The surfaces that the game draws on, with the screen first. They start opaque.
    pub fn targets(&self) -> Vec<Image> {
        self.backgrounds.clone()
    }

    /// Draws every frame in turn.
    pub fn play(&self, replay: &mut Replay<'_>, targets: &mut [Image]) {
        (0..self.frames()).for_each(|frame| replay.draw(targets, frame));
    }

    /// Draws one frame on targets that have been given their backgrounds again.
    pub fn draw_afresh(&self, replay: &mut Replay<'_>, targets: &mut [Image], frame: usize) {
        targets.iter_mut().zip(&self.backgrounds).for_each(|(to, from)| to.restore(from));
        replay.draw(targets, frame);
    }

    /// Compares every target, after every frame, with what rasterbob draws.
    ///
    /// # Errors
    /// If one differs by more than rounding explains.
    pub fn check(&self, replays: &mut [Replay<'_>], targets: &mut [Image]) -> Result<()> {
        let (mut ours, mut expected) = (self.ours(), self.targets());
        for frame in 0..self.frames() {
            self.draw_afresh(&mut ours, &mut expected, frame);
            for replay in &mut *replays {
                self.draw_afresh(replay, targets, frame);
                for (target, background) in self.backgrounds.iter().enumerate() {
                    let result = TOLERANCE.compare(background, &expected[target], &targets[target]);
                    result.map_err(anyhow::Error::msg).with_context(|| {
                        let number = self.recording.targets[target].number;
                        format!(
                            "in frame {frame}, surface {number} from {} is not rasterbob's ({TOLERANCE})",
                            replay.name
                        )
                    })?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn circuslinux() -> &'static str {
        GAMES.iter().find(|(name, _)| *name == "circuslinux").unwrap().1
    }

    #[test]
    fn the_check_refuses_a_frame_that_lacks_its_last_call() {
        let shorter = circuslinux().trim_end().rsplit_once('\n').unwrap().0;
        let [game, shorter] =
            [circuslinux(), shorter].map(|calls| Game::new(calls, TargetAlpha::Straight).unwrap());
        game.check(&mut [game.ours()], &mut game.targets()).unwrap();
        let error = game.check(&mut [shorter.ours()], &mut game.targets()).unwrap_err();
        assert!(error.to_string().starts_with("in frame 2, surface 0"), "{error}");
    }

    #[test]
    fn an_unknown_format_is_named() {
        let calls = circuslinux().replace("RGB565", "YUY2");
        let error = Game::new(&calls, TargetAlpha::Straight).unwrap_err();
        assert_eq!(format!("{error:#}"), "line 2: no pixel format is known for SDL's YUY2");
    }
}
