//! Stepping a scene, with no window and no clock.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use rasterbob::AnyView;
use rasterbob::window::Key;

use super::flags::{self, Common};
use super::script::Script;
use super::{Demo, Direct, Scene, Setup, Tick};

/// A scene, its `--keys` and its count of ticks.
///
/// ```
/// use rasterbob_demos::{runner::Player, viewer};
///
/// let mut player = Player::from_flags::<viewer::Flags>(["--cycle", "152-159"])?;
/// player.advance(10);
/// assert_eq!(player.draw().size(), (640, 480).into());
/// # anyhow::Ok(())
/// ```
#[derive(Debug)]
pub struct Player<S> {
    scene: S,
    script: Script,
    ticks: u64,
    time: Duration,
}

impl<S: Scene> Player<S> {
    /// The scene that a demo would show for these arguments, before its first tick.
    ///
    /// # Errors
    /// If the demo would refuse them.
    pub fn from_flags<D: Demo<Scene = S>>(
        arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<Self> {
        let (demo, common) = flags::parse::<D>(arguments)?;
        Self::new(&demo, &common)
    }

    pub(super) fn new(demo: &impl Demo<Scene = S>, common: &Common) -> Result<Self> {
        let scene = demo.scene(&Setup::new(common.size, common.seed))?;
        let script = common.keys.clone().unwrap_or_default();
        Ok(Self { scene, script, ticks: 0, time: Duration::ZERO })
    }

    /// Runs this many ticks.
    pub fn advance(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.tick([]));
    }

    /// Draws the frame of the last tick.
    pub fn draw(&mut self) -> AnyView<'_> {
        self.scene.draw()
    }

    /// That frame, if it can be drawn straight into a window's pixels.
    pub fn direct(&mut self) -> Option<&mut dyn Direct> {
        self.scene.direct()
    }

    /// The scene's state.
    pub fn scene(&self) -> &S {
        &self.scene
    }

    /// The number of ticks so far.
    pub(super) fn ticks(&self) -> u64 {
        self.ticks
    }

    pub(crate) fn scene_mut(&mut self) -> &mut S {
        &mut self.scene
    }

    /// The ticks of `--keys`, if there are any.
    pub(crate) fn length(&self) -> Option<u64> {
        self.script.length()
    }

    /// Runs one tick, with these keys held beside the script's.
    pub(super) fn tick(&mut self, keyboard: impl IntoIterator<Item = Key>) {
        let scripted = self.script.held_at(self.ticks).iter().copied();
        let held: Vec<Key> = scripted.chain(keyboard).collect();
        self.scene.tick(&Tick { number: self.ticks, time: self.time, held: &held });
        self.ticks += 1;
        self.time = self.time.saturating_add(self.scene.period());
    }
}
