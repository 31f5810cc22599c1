//! Reading files and bytes, under limits.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use rasterbob_core::{Animation, Palette, Picture};

use crate::read::{Budget, Frames, Limits};
use crate::{Error, Result, formats};

/// Reads a picture from a file. Of an animation, it gives the first frame.
///
/// ```
/// # use rasterbob_core::{Surface, Xrgb8888};
/// # let mut screen = Surface::<Xrgb8888>::new((320, 200))?;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("title.bmp");
/// # rasterbob_io::save(&path, &screen)?;
/// let title = rasterbob_io::load(path)?;
/// screen.blit(&title, (0, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file is unreadable, damaged, in another format, or past [`Loader`]'s default limits.
pub fn load(path: impl AsRef<Path>) -> Result<Picture> {
    Loader::new().load(path)
}

/// Like [`load`], from a file's bytes.
///
/// # Errors
/// As for [`load`].
pub fn decode(bytes: &[u8]) -> Result<Picture> {
    Loader::new().decode(bytes)
}

/// Reads all of a file's frames, with its tags and colour cycles.
///
/// There is at least one frame, and each is a whole picture of the same size. A frame is indexed
/// if the file's palette holds all that it shows.
///
/// ```
/// # use rasterbob_core::*;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("hero.png");
/// # rasterbob_io::save(&path, &Surface::<Rgb565>::new((16, 24))?)?;
/// for frame in rasterbob_io::load_animation(path)?.frames {
///     assert_eq!(frame.picture.size(), Size::new(16, 24));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`load`].
pub fn load_animation(path: impl AsRef<Path>) -> Result<Animation> {
    Loader::new().load_animation(path)
}

/// Like [`load_animation`], from a file's bytes.
///
/// # Errors
/// As for [`load`].
pub fn decode_animation(bytes: &[u8]) -> Result<Animation> {
    Loader::new().decode_animation(bytes)
}

/// Reads a palette file, or the palette of an indexed picture.
///
/// # Errors
/// As for [`load`], or if the file is a true-colour picture or lists over 256 colours.
pub fn load_palette(path: impl AsRef<Path>) -> Result<Palette> {
    Loader::new().load_palette(path)
}

/// Like [`load_palette`], from a file's bytes.
///
/// ```
/// # #[cfg(feature = "palettes")] {
/// # use rasterbob_core::Color;
/// let palette = rasterbob_io::decode_palette(b"ff0000\n0000ff\n")?;
/// assert_eq!(palette.colors(), [Color::RED, Color::BLUE]);
/// # }
/// # Ok::<(), rasterbob_io::Error>(())
/// ```
///
/// # Errors
/// As for [`load_palette`].
pub fn decode_palette(bytes: &[u8]) -> Result<Palette> {
    Loader::new().decode_palette(bytes)
}

/// Reads files under limits of your choice. Each is checked before memory is taken.
///
/// ```
/// # use rasterbob_core::{Rgb565, Surface};
/// # use rasterbob_io::{ErrorKind, FileFormat, Loader, encode};
/// let upload = encode(FileFormat::Png, &Surface::<Rgb565>::new((100, 100))?)?;
/// let error = Loader::new().max_side(64).decode(&upload).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::TooLarge);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(unpredictable_function_pointer_comparisons, reason = "nothing relies on equal hooks")]
#[must_use]
pub struct Loader {
    pub(crate) limits: Limits,
    embedded: Option<&'static [(&'static str, &'static [u8])]>,
    on_read: Option<fn(&Path)>,
}

impl Loader {
    /// A loader with the default limits.
    pub const fn new() -> Self {
        let limits = Limits {
            side: 16_384,
            pixels: 1 << 26,
            total_pixels: 1 << 29,
            file_bytes: 1 << 29,
            memory_bytes: 1280 << 20,
        };
        Self { limits, embedded: None, on_read: None }
    }

    /// Looks every path up among these names and contents, and never on a disk. So files that name
    /// each other, as maps, atlases and fonts do, can be part of the program.
    ///
    /// ```
    /// # #[cfg(feature = "palettes")] {
    /// # use rasterbob_io::Loader;
    /// const ART: Loader = Loader::new().embedded(&[("art/inks.hex", b"ff0000")]); // Or include_bytes!
    /// assert_eq!(ART.load_palette("art/maps/../inks.hex")?.len(), 1);
    /// # }
    /// # Ok::<(), rasterbob_io::Error>(())
    /// ```
    pub const fn embedded(self, files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { embedded: Some(files), ..self }
    }

    /// Calls `notify` before each file is read from a disk, also those that a map, an atlas or a
    /// font names. So a build script can say what it depends on.
    ///
    /// ```no_run
    /// # use rasterbob_io::Loader;
    /// let art = Loader::new().on_read(|path| println!("cargo::rerun-if-changed={}", path.display()));
    /// let hero = art.load("hero.png")?;
    /// # Ok::<(), rasterbob_io::Error>(())
    /// ```
    pub const fn on_read(self, notify: fn(&Path)) -> Self {
        Self { on_read: Some(notify), ..self }
    }

    /// Limits a picture's width and height. The default is 16,384.
    pub const fn max_side(self, side: u32) -> Self {
        Self { limits: Limits { side, ..self.limits }, ..self }
    }

    /// Limits a picture's area. The default is 64 megapixels (2²⁶).
    pub const fn max_pixels(self, pixels: u64) -> Self {
        Self { limits: Limits { pixels, ..self.limits }, ..self }
    }

    /// Limits the area of all a file's frames together, and likewise that of all the layers that
    /// make them. Each counts as at least 1,024 pixels. The default is 512 megapixels (2²⁹).
    pub const fn max_total_pixels(self, total_pixels: u64) -> Self {
        Self { limits: Limits { total_pixels, ..self.limits }, ..self }
    }

    /// Limits the length of a file that is read from a path. The default is 512 MiB.
    pub const fn max_file_bytes(self, file_bytes: u64) -> Self {
        Self { limits: Limits { file_bytes, ..self.limits }, ..self }
    }

    /// Limits the memory that reading takes: the file and all that it names, what they are decoded
    /// in, and the result. The default is 1.25 GiB, which a machine with 2 GB free can spare.
    ///
    /// ```
    /// # use rasterbob_core::{Rgb565, Surface};
    /// # use rasterbob_io::{ErrorKind, FileFormat, Loader, encode};
    /// let upload = encode(FileFormat::Png, &Surface::<Rgb565>::new((1000, 1000))?)?;
    /// let error = Loader::new().max_memory_bytes(1 << 20).decode(&upload).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::TooLarge);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn max_memory_bytes(self, memory_bytes: u64) -> Self {
        Self { limits: Limits { memory_bytes, ..self.limits }, ..self }
    }

    /// Like [`load`], under these limits.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Picture> {
        self.read(path.as_ref(), |bytes| self.decode(bytes))
    }

    /// Like [`decode`], under these limits.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn decode(&self, bytes: &[u8]) -> Result<Picture> {
        let mut animation = formats::decode(bytes, &mut Budget::new(self.limits, Frames::First))?;
        Ok(animation.frames.swap_remove(0).picture)
    }

    /// Like [`load_animation`], under these limits.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn load_animation(&self, path: impl AsRef<Path>) -> Result<Animation> {
        self.read(path.as_ref(), |bytes| self.decode_animation(bytes))
    }

    /// Like [`decode_animation`], under these limits.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn decode_animation(&self, bytes: &[u8]) -> Result<Animation> {
        formats::decode(bytes, &mut Budget::new(self.limits, Frames::All))
    }

    /// Like [`load_animation`] for an Aseprite file, but of these layers and groups alone, even if
    /// they are hidden.
    ///
    /// # Errors
    /// As for [`load`], or if the file is in another format or lacks one of the layers.
    #[cfg(feature = "aseprite")]
    pub fn load_layers(&self, path: impl AsRef<Path>, layers: &[&str]) -> Result<Animation> {
        let budget = &mut Budget::new(self.limits, Frames::All);
        self.read(path.as_ref(), |bytes| formats::decode_layers(bytes, layers, budget))
    }

    /// Like [`load_palette`], under these limits.
    ///
    /// # Errors
    /// As for [`load_palette`].
    pub fn load_palette(&self, path: impl AsRef<Path>) -> Result<Palette> {
        let path = path.as_ref();
        self.read(path, |bytes| self.palette(bytes, Some(path)))
    }

    /// Like [`decode_palette`], under these limits.
    ///
    /// # Errors
    /// As for [`load_palette`].
    pub fn decode_palette(&self, bytes: &[u8]) -> Result<Palette> {
        self.palette(bytes, None)
    }

    fn palette(&self, bytes: &[u8], path: Option<&Path>) -> Result<Palette> {
        let budget = &mut Budget::new(self.limits, Frames::First);
        if !formats::is_known(bytes) {
            budget.text(bytes)?;
            return palette_file(bytes, path);
        }
        match formats::palette(bytes, budget) {
            #[cfg(feature = "palettes")]
            Err(_) if crate::palettes::may_be_table(bytes) => palette_file(bytes, path),
            result => result,
        }
    }

    fn read<T>(&self, path: &Path, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        self.bytes_of(path, NamedBy::Caller, &Budget::new(self.limits, Frames::First))
            .and_then(|bytes| decode(&bytes))
            .map_err(|error| error.in_file(path))
    }

    pub(crate) fn bytes_of(
        &self,
        path: &Path,
        named_by: NamedBy,
        budget: &Budget,
    ) -> Result<Cow<'static, [u8]>> {
        if let Some(files) = self.embedded {
            let path = without_detours(path);
            let file = files.iter().find(|(name, _)| without_detours(name.as_ref()) == path);
            let missing = || io::Error::new(io::ErrorKind::NotFound, "no such file is embedded");
            return Ok(file.ok_or_else(missing).map_err(Error::io)?.1.into());
        }
        // Before it is opened, since opening a pipe waits for a writer.
        if named_by == NamedBy::File && !fs::metadata(path).map_err(Error::io)?.is_file() {
            let error = io::Error::new(io::ErrorKind::InvalidInput, "not a regular file");
            return Err(Error::io(error));
        }
        if let Some(notify) = self.on_read {
            notify(path);
        }
        let limit = self.limits.file_bytes;
        let check = |len: u64| {
            let cause = format_args!("the file is longer than the limit of {limit} bytes");
            if len > limit { Err(Error::too_large(cause)) } else { budget.has_room(len) }
        };
        let file = File::open(path).map_err(Error::io)?;
        let (len, mut bytes) = (file.metadata().map_err(Error::io)?.len(), Vec::new());
        check(len)?;
        bytes.try_reserve_exact(len as usize).map_err(Error::too_large)?;
        // A pipe states no length.
        let limit = limit.min(self.limits.memory_bytes);
        check(
            file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(Error::io)? as u64
        )?;
        Ok(bytes.into())
    }
}

/// Where a path came from. The caller may name a pipe or a device, but a file may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedBy {
    Caller,
    File,
}

/// A path with no `.`, and no `..` that follows a name.
pub(crate) fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if direct.file_name().is_some() => _ = direct.pop(),
            step => direct.push(step),
        }
    }
    direct
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "palettes")]
use crate::palettes::decode as palette_file;

#[cfg(not(feature = "palettes"))]
fn palette_file(_: &[u8], _: Option<&Path>) -> Result<Palette> {
    Err(Error::needs_feature("a palette file", "palettes"))
}
