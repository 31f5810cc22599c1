//! Writing a scene's frames to a file, as fast as they can be made.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rasterbob::io::{self, AnimationWriter, FileFormat};

use super::{Player, Scene};

/// Players cannot show a GIF's frames any faster, and every frame is wanted.
const SHORTEST_GIF_FRAME: Duration = Duration::from_millis(20);

/// A shorter run shows no progress.
const LONG_RUN: Duration = Duration::from_millis(500);

pub(crate) fn record(
    player: &mut Player<impl Scene>,
    path: &Path,
    frames: Option<u64>,
) -> Result<()> {
    let frames = frames.or(player.length());
    let period = player.scene().period();
    let frame_duration = match FileFormat::from_path(path)? {
        FileFormat::Gif => period.max(SHORTEST_GIF_FRAME),
        FileFormat::Apng => period,
        _ => {
            with_progress(frames.unwrap_or(1))?.for_each(|_| player.advance(1));
            return Ok(io::save(path, player.draw())?);
        }
    };
    let mut animation = AnimationWriter::create(path, frame_duration)?;
    for _ in with_progress(frames.unwrap_or(player.scene().length()))? {
        player.advance(1);
        animation.push(player.draw())?;
    }
    animation.finish()?;
    if frame_duration != period {
        let (path, slower) = (path.display(), frame_duration.div_duration_f64(period));
        eprintln!(
            "{path}: it lasts {slower:.2} times as long, as a GIF has at most 50 frames a second"
        );
    }
    Ok(())
}

/// Counts out the frames, with a bar on the terminal once that has taken a while.
fn with_progress(frames: u64) -> Result<impl Iterator<Item = u64>> {
    let bar = ProgressBar::with_draw_target(Some(frames), ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    let mut shown = false;
    Ok((0..frames).inspect(move |&frame| {
        if !shown && bar.elapsed() > LONG_RUN {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            shown = true;
        }
        bar.set_position(frame);
    }))
}
