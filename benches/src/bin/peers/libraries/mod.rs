//! The other libraries, each doing every job that it can in each form that might be its best.

mod allegro;
mod blend2d;
mod foreign;
mod mesa;
pub(crate) mod pixman;
mod sdl;
mod tiny_skia;
mod vello;

use std::path::Path;

use anyhow::Result;
use rasterbob_benches::paths::Drawing;
use rasterbob_benches::sweep::Scene;
use rasterbob_benches::{Image, Source, Work};

use crate::Contestant;
use crate::text::Frames;

pub(crate) use mesa::use_one_thread;

pub(crate) trait Library {
    /// Its name and version.
    fn describe(&self) -> String;

    /// Gets ready to draw `work` on `target`, which holds the background. None if it cannot.
    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>>;

    /// The same for a case of the sweep.
    fn sweep_contestants<'a>(&'a self, _: &'a Scene, _: &mut Image) -> Vec<Contestant<'a>> {
        Vec::new()
    }

    /// The same for lines of text in a font's file.
    fn text_contestants<'a>(
        &'a self,
        _: &Path,
        _: &'a Frames,
        _: &mut Image,
    ) -> Vec<Contestant<'a>> {
        Vec::new()
    }

    /// The same for fills and strokes.
    fn path_contestants<'a>(&'a self, _: &'a Drawing, _: &mut Image) -> Vec<Contestant<'a>> {
        Vec::new()
    }

    /// The same for a whole frame, on so many threads.
    fn frame_contestants<'a>(
        &'a self,
        _: &'a Drawing,
        _: &mut Image,
        _: u16,
    ) -> Vec<Contestant<'a>> {
        Vec::new()
    }
}

/// A library's name, and what loads it.
pub(crate) type Wanted = (&'static str, fn() -> Result<Box<dyn Library>>);

const SDL: Wanted = ("SDL3", sdl::open);
const BLEND2D: Wanted = ("Blend2D", blend2d::open);
const PIXMAN: Wanted = ("pixman", pixman::open);
const LLVMPIPE: Wanted = ("llvmpipe", mesa::open);
const TINY_SKIA: Wanted = ("tiny-skia", || Ok(Box::new(tiny_skia::TinySkia)));
const VELLO: Wanted = ("vello_cpu", || Ok(Box::new(vello::Vello)));

pub(crate) const ALL: &[Wanted] =
    &[SDL, BLEND2D, PIXMAN, ("Allegro 4", allegro::open), LLVMPIPE, TINY_SKIA, VELLO];

pub(crate) const FOR_NEIGHBOURS: &[Wanted] = &[SDL, LLVMPIPE];

pub(crate) const FOR_EVERYDAY: &[Wanted] = &[BLEND2D, SDL, PIXMAN, TINY_SKIA];

pub(crate) const FOR_COMPOSITING: &[Wanted] = &[BLEND2D, PIXMAN, TINY_SKIA];

pub(crate) const FOR_PATHS: &[Wanted] = &[BLEND2D, VELLO, TINY_SKIA];

pub(crate) const FOR_SCENES: &[Wanted] = &[VELLO, BLEND2D];

pub(crate) const FOR_TEXT: &[Wanted] = &[BLEND2D];

pub(crate) const FOR_SWEEP: &[Wanted] = &[PIXMAN];

/// Opens those that it can, and adds a note for each that it cannot.
pub(crate) fn open(wanted: &[Wanted], notes: &mut Vec<String>) -> Vec<Box<dyn Library>> {
    let open = |(name, open): &Wanted| open().map_err(|error| notes.push(missing(name, &error)));
    wanted.iter().map(open).filter_map(Result::ok).collect()
}

/// Says why a library is left out, and how to get it.
pub(crate) fn missing(name: &str, error: &anyhow::Error) -> String {
    let flag = if name == BLEND2D.0 { " --blend2d" } else { "" };
    format!("Missing: {name} ({error:#}). Run benches/install-peers.sh{flag}")
}

/// The version of a Rust peer that this program was built with.
fn locked_version(package: &str) -> &'static str {
    const LOCK: &str = include_str!("../../../../../Cargo.lock");
    let heading = format!("name = \"{package}\"\nversion = \"");
    // The lock file lists the newest version last.
    let version = LOCK.rsplit_once(&heading).and_then(|(_, rest)| rest.split('"').next());
    version.unwrap_or("of an unknown version")
}

/// Whether a library with one pixel format can draw it. Converting it beforehand would be skipping
/// the job.
fn is_direct_color(source: &Source) -> bool {
    source.is_plain_in_any_mode() && source.image.format().bits_per_pixel() == 32
}
