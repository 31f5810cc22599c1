//! A demo of someone else's, on the runner and the helpers that the library has always offered.

use std::time::Duration;

use anyhow::Result;
use rasterbob::window::Key;
use rasterbob::{AnyView, Indexed8, Palette, Surface};
use rasterbob_assets::FACE;
use rasterbob_demos::pictures::{self, Depth};
use rasterbob_demos::runner::{Demo, Player, Scene, Setup, Tick};

const PERIOD: Duration = Duration::from_millis(7);

#[derive(clap::Parser)]
struct Flags {
    #[arg(long)]
    depth: Depth,
}

struct Listener {
    depth: Depth,
    face: (Surface<Indexed8>, Palette),
    heard: Vec<(u64, Duration, Vec<Key>)>,
}

impl Demo for Flags {
    type Scene = Listener;

    fn scene(&self, setup: &Setup) -> Result<Listener> {
        let face = pictures::load_or(None, FACE)?;
        assert_eq!(setup.fixed_size(face.size())?, face.size());
        Ok(Listener { depth: self.depth, face: pictures::into_indexed(face), heard: Vec::new() })
    }
}

impl Scene for Listener {
    fn period(&self) -> Duration {
        PERIOD
    }

    fn tick(&mut self, tick: &Tick<'_>) {
        self.heard.push((tick.number, tick.time, tick.held.to_vec()));
    }

    fn draw(&mut self) -> AnyView<'_> {
        (&self.face.0, &self.face.1).into()
    }
}

#[test]
fn a_scene_of_the_runner_hears_every_key() -> Result<()> {
    let mut player = Player::from_flags::<Flags>(["--depth=16", "--keys=up+space:1"])?;
    player.advance(2);
    let expected = [(0, Duration::ZERO, vec![Key::Up, Key::Space]), (1, PERIOD, vec![])];
    assert_eq!(player.scene().heard, expected);
    assert_eq!(player.scene().depth, Depth::HighColor);
    assert_eq!(player.draw().size(), (32, 32).into());
    Ok(())
}
