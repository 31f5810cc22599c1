//! What every demo shares: the common flags, the window, and writing frames to a file.
//!
//! A demo's binary is `fn main() -> ExitCode { runner::main::<Flags>() }`. A test or a benchmark
//! drives the same scene through a [`Player`].

mod flags;
mod live;
mod player;
mod record;
mod scene;
mod script;
mod stats;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use rasterbob::{io, window};

use flags::Common;
pub(crate) use flags::parse_choice;
pub use player::Player;
pub(crate) use rasterbob_scenes::values::{check_size, parse_finite, parse_size};
pub use rasterbob_scenes::{Direct, Setup};
pub(crate) use record::record;
pub use scene::{Demo, Scene, Tick};

/// Runs a demo on the process's arguments, and reports a failure in one message.
pub fn main<D: Demo>() -> ExitCode {
    let name = D::command().get_name().to_owned();
    let (demo, common) = flags::parse::<D>(env::args_os().skip(1)).unwrap_or_else(|e| e.exit());
    match run(&name, &demo, &common) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(name: &str, demo: &impl Demo, common: &Common) -> Result<()> {
    if let Some(threads) = common.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().with_context(|| format!("--threads {threads}"))?;
    }
    common.out.iter().try_for_each(io::check_save)?;
    let mut player = Player::new(demo, common)?;
    if let Some(path) = &common.out {
        return demo.save(&mut player, path, common.frames);
    }
    match live::show(name, &mut player, common) {
        Err(error) if error.kind() == window::ErrorKind::NoDisplay => {
            let path = format!("{name}.apng");
            demo.save(&mut player, Path::new(&path), common.frames)?;
            eprintln!("{name}: there is no display, so the frames were written to {path}");
            Ok(())
        }
        other => Ok(other?),
    }
}
