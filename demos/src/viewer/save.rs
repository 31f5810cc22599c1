//! Converting: keeping a file's own timing, and saying what the new format cannot keep.

use std::path::Path;

use anyhow::Result;
use rasterbob::AnyView;
use rasterbob::io::{self, AnimationWriter, FileFormat, Loss};
use rasterbob_scenes::viewer::Viewer as Frames;

use super::scene::Shown;
use super::{Viewer, in_place};
use crate::runner::{Player, Scene, record};
use crate::sources;

pub(super) fn save(
    source: Option<&Path>,
    player: &mut Player<Viewer>,
    path: &Path,
    frames: Option<u64>,
) -> Result<()> {
    let (format, is_counted) = (FileFormat::from_path(path)?, frames.or(player.length()).is_some());
    let replaces_source = source.is_some_and(|source| sources::is_same_file(source, path));
    match replaces_source {
        true => in_place::check(path, format, is_counted)?,
        false => sources::spare(path)?,
    }
    let mut notes = Notes { path, format, said: Vec::new() };
    match &mut player.scene_mut().0 {
        Shown::Frames(own) if !is_counted => return convert(own, &mut notes, replaces_source),
        Shown::Frames(_) => {}
        Shown::Map(view) => view.widen()?,
    }
    record(player, path, frames)?;
    notes.check(player.draw());
    Ok(())
}

fn convert(viewer: &mut Frames, notes: &mut Notes, replaces_source: bool) -> Result<()> {
    let (shots, path) = (viewer.shots(), notes.path);
    let is_animated = viewer.animation().frames.len() > 1;
    let is_film = match notes.format {
        FileFormat::Gif | FileFormat::Apng => true,
        FileFormat::Png => is_animated && replaces_source,
        _ => false,
    };
    if is_film {
        let mut film =
            AnimationWriter::create(path, viewer.period())?.plays(viewer.animation().plays);
        for &(start, duration) in &shots {
            notes.check(viewer.draw_at(start));
            film.push_for(viewer.draw_at(start), duration)?;
        }
        film.finish()?;
    } else {
        io::save(path, viewer.draw())?;
        notes.check(viewer.draw());
        if is_animated {
            notes.say("only the first frame is kept; .apng and .gif keep them all");
        } else if !viewer.animation().cycles.is_empty() {
            notes.say("the colours no longer cycle; in .apng and .gif they do");
        }
    }
    if notes.format == FileFormat::Gif
        && shots.iter().any(|(_, duration)| duration.as_millis() < 20)
    {
        notes.say("frames of under 20 ms are lengthened or left out, so that the time is kept");
    }
    Ok(())
}

/// Says each loss once.
struct Notes<'a> {
    path: &'a Path,
    format: FileFormat,
    said: Vec<Loss>,
}

impl Notes<'_> {
    fn check(&mut self, frame: AnyView<'_>) {
        for loss in self.format.losses(frame) {
            if !self.said.contains(&loss) {
                self.said.push(loss);
                self.say(loss);
            }
        }
    }

    fn say(&self, loss: impl std::fmt::Display) {
        eprintln!("viewer: {}: {loss}", self.path.display());
    }
}
