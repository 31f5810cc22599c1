//! Saving an animation, a frame at a time.

use std::io::{BufWriter, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rasterbob_core::{AnyView, Size};

use super::draft::Draft;
use super::still::require_pixels;
use crate::{Error, ErrorKind, FileFormat, Result, formats};

/// Saves frames as a GIF or an APNG, without holding them in memory.
///
/// Nothing is at the path, and an old file there is untouched, until [`finish`](Self::finish).
///
/// - **APNG** keeps every frame and colour. It is indexed if all the frames share one palette.
/// - **GIF** gives each frame its own palette, found for it if the frame is in true colour.
///   Players slow down a GIF of over 50 frames a second, so a faster one leaves frames out to keep
///   time. To keep them all, give a duration of 20 ms or more.
///
/// ```
/// # use std::time::Duration;
/// # use rasterbob_core::{Color, Rect, Surface, Xrgb8888};
/// # use rasterbob_io::{AnimationWriter, load_animation};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("slide.apng");
/// let mut screen = Surface::<Xrgb8888>::new((32, 8))?;
/// let mut film = AnimationWriter::create(&path, Duration::from_secs(1) / 60)?;
/// for x in 0..24 {
///     screen.clear(Color::BLACK);
///     screen.fill(Rect::new(x, 0, 8, 8), Color::RED);
///     film.push(&screen)?;
/// }
/// film.finish()?;
/// assert_eq!(load_animation(&path)?.frames.len(), 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is saved until `finish` is called"]
pub struct AnimationWriter {
    path: PathBuf,
    format: FileFormat,
    frame_duration: Duration,
    plays: Option<NonZeroU32>,
    state: State,
    draft: Draft,
}

#[derive(Debug)]
enum State {
    Empty,
    Writing(Size, Box<Animator>),
    /// Part of a frame may have been written, so the file can never be finished.
    Failed(Error),
}

#[derive(Debug)]
enum Animator {
    Apng(formats::png::Animator),
    #[cfg(feature = "gif")]
    Gif(formats::gif::Animator<BufWriter<std::fs::File>>),
}

impl AnimationWriter {
    /// Starts an animation that plays for ever, in which [`push`](Self::push) shows each frame for
    /// `frame_duration`.
    ///
    /// # Errors
    /// If the name does not end in `.gif`, `.apng` or `.png`, or the file cannot be written.
    pub fn create(path: impl AsRef<Path>, frame_duration: Duration) -> Result<Self> {
        let path = path.as_ref();
        let format = FileFormat::from_path(path)?;
        let draft = match format {
            FileFormat::Bmp => Err(Error::unsupported("an animation in a BMP file")),
            FileFormat::Gif if !cfg!(feature = "gif") => Err(Error::needs_feature("GIF", "gif")),
            _ => Draft::create(path).map_err(Error::io),
        };
        let draft = draft.map_err(|error| error.in_file(path))?;
        let (path, state) = (path.to_owned(), State::Empty);
        Ok(Self { path, format, frame_duration, plays: None, state, draft })
    }

    /// Sets how many times it plays; `None` is for ever. To change it after the first frame makes
    /// the next call fail.
    pub fn plays(mut self, plays: Option<NonZeroU32>) -> Self {
        if plays != self.plays && matches!(self.state, State::Writing(..)) {
            let cause = "the number of plays must be set before the first frame";
            self.state = State::Failed(Error::new(ErrorKind::InvalidInput, cause));
        }
        Self { plays, ..self }
    }

    /// Adds a frame. Its format and palette may differ from those of the frame before.
    ///
    /// # Errors
    /// If the frame is empty, is not the size of the first, or cannot be written; or if the format
    /// cannot hold its time or the number of plays. Every later call then gives the same error.
    pub fn push<'a>(&mut self, frame: impl Into<AnyView<'a>>) -> Result<()> {
        self.push_for(frame, self.frame_duration)
    }

    /// Adds a frame that shows for a time of its own.
    ///
    /// # Errors
    /// As for [`push`](Self::push).
    pub fn push_for<'a>(
        &mut self,
        frame: impl Into<AnyView<'a>>,
        duration: Duration,
    ) -> Result<()> {
        self.write(frame.into(), duration).map_err(|error| {
            self.state = State::Failed(error.clone());
            error.in_file(&self.path)
        })
    }

    /// Completes the file, and puts it at its path.
    ///
    /// # Errors
    /// If there are no frames, or the file cannot be written.
    pub fn finish(self) -> Result<()> {
        let result = match self.state {
            State::Empty => Err(Error::new(ErrorKind::InvalidInput, "there are no frames to save")),
            State::Writing(size, animator) => animator.finish(size, self.draft),
            State::Failed(error) => Err(error),
        };
        result.map_err(|error| error.in_file(&self.path))
    }

    fn write(&mut self, frame: AnyView, duration: Duration) -> Result<()> {
        let size = frame.size();
        match &mut self.state {
            State::Empty => {
                require_pixels(size)?;
                self.state = State::Writing(size, self.animator(size)?.into());
                self.write(frame, duration)
            }
            State::Writing(first, animator) if *first == size => animator.push(frame, duration),
            State::Writing(first, _) => {
                let cause = format!("a frame of {size} cannot follow frames of {first}");
                Err(Error::new(ErrorKind::InvalidInput, cause))
            }
            State::Failed(error) => Err(error.clone()),
        }
    }

    fn animator(&self, size: Size) -> Result<Animator> {
        match (self.format, size) {
            #[cfg(feature = "gif")]
            (FileFormat::Gif, size) => {
                let out = BufWriter::new(self.draft.file().map_err(Error::io)?);
                formats::gif::Animator::new(out, size, self.plays).map(Animator::Gif)
            }
            _ => {
                let scratch = self.draft.scratch().map_err(Error::io)?;
                Ok(Animator::Apng(formats::png::Animator::new(scratch, self.plays)))
            }
        }
    }
}

impl Animator {
    fn push(&mut self, frame: AnyView, duration: Duration) -> Result<()> {
        match self {
            Self::Apng(apng) => apng.push(frame, duration),
            #[cfg(feature = "gif")]
            Self::Gif(gif) => gif.push(frame, duration),
        }
    }

    fn finish(self, size: Size, draft: Draft) -> Result<()> {
        let flushed = match self {
            Self::Apng(apng) => {
                let mut out = BufWriter::new(draft.file().map_err(Error::io)?);
                apng.finish(&mut out, size)?;
                out.flush()
            }
            #[cfg(feature = "gif")]
            Self::Gif(gif) => gif.finish()?.flush(),
        };
        flushed.and_then(|()| draft.commit()).map_err(Error::io)
    }
}
