//! Reading a text file and the files that it names, under one budget.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{io, mem};

use rasterbob_core::{Picture, Size};

use super::{Budget, Frames};
use crate::loader::{NamedBy, without_detours};
use crate::{Error, ErrorKind, Loader, Result, formats};

/// One map, atlas or font, being read. It is only for rasterbob's own crates.
#[doc(hidden)]
#[derive(Debug)]
pub struct Reading {
    loader: Loader,
    pub(crate) budget: Budget,
    pictures: HashMap<PathBuf, Rc<Picture>>,
    /// Who named the next file: the caller names only the first.
    named_by: NamedBy,
}

/// How many pictures an atlas or a font has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pages {
    One,
    Several,
}

#[expect(clippy::missing_errors_doc, reason = "it is not for users")]
impl Reading {
    pub fn new(loader: &Loader) -> Self {
        let budget = Budget::new(loader.limits, Frames::First);
        Self { loader: *loader, budget, pictures: HashMap::new(), named_by: NamedBy::Caller }
    }

    pub fn bytes_of(&mut self, path: &Path) -> Result<Cow<'static, [u8]>> {
        self.loader.bytes_of(path, mem::replace(&mut self.named_by, NamedBy::File), &self.budget)
    }

    /// A file in UTF-8 or, after a byte-order mark, UTF-16.
    pub fn text(&mut self, path: &Path) -> Result<String> {
        let bytes = self.bytes_of(path).map_err(|error| error.in_file(path))?;
        Ok(self.decode_text(&bytes).map_err(|error| error.in_file(path))?.into_owned())
    }

    pub(crate) fn decode_text<'a>(&mut self, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        self.budget.text(bytes)?;
        Ok(encoding_rs::UTF_8.decode(bytes).0)
    }

    /// A picture, which is read only once.
    pub fn picture(&mut self, path: &Path) -> Result<Rc<Picture>> {
        let key = without_detours(path);
        if let Some(known) = self.pictures.get(&key) {
            return Ok(Rc::clone(known));
        }
        let bytes = self.bytes_of(path);
        let animation = bytes.and_then(|bytes| formats::decode(&bytes, &mut self.budget));
        let picture = animation.map_err(|error| error.in_file(path))?.frames.swap_remove(0).picture;
        Ok(Rc::clone(self.pictures.entry(key).or_insert(picture.into())))
    }

    /// A picture of an atlas or a font. Programs write where they saved it, and artists then move or
    /// rename it. So it is also sought beside `file`: by its name and, if it is the only one, by `file`'s.
    pub(crate) fn page(&mut self, file: &Path, name: &str, among: Pages) -> Result<Rc<Picture>> {
        let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let named = [name, last].into_iter().filter(|name| !name.is_empty());
        let extensions = Path::new(last).extension().into_iter().chain([OsStr::new("png")]);
        let own = extensions.filter(|_| among == Pages::One).map(|it| file.with_extension(it));
        let mut missing = None;
        for path in named.map(|name| Self::beside(file, name)).chain(own) {
            match self.picture(&path) {
                Err(error) if is_missing(&error) => missing = missing.or(Some(error)),
                result => return result,
            }
        }
        Err(missing.unwrap_or_else(|| Error::malformed("one of its pictures has no name")))
    }

    /// Allows a picture of this size, without counting it.
    pub fn check(&self, size: Size) -> Result<()> {
        self.budget.check(size)
    }

    /// Counts something that takes the memory of so many pixels.
    pub fn count(&mut self, pixels: u64) -> Result<()> {
        self.budget.loose_pixels(pixels)
    }

    /// Counts memory that is kept.
    pub fn hold(&mut self, bytes: u64) -> Result<()> {
        self.budget.hold(bytes)
    }

    /// Allows so much more memory for a moment, without counting it.
    pub fn has_room(&self, bytes: u64) -> Result<()> {
        self.budget.has_room(bytes)
    }

    /// What two paths have in common if they spell out the way to one file.
    pub fn identity(path: &Path) -> PathBuf {
        without_detours(path)
    }

    /// Where a file lies that another names, perhaps as Windows writes it.
    pub fn beside(file: &Path, name: &str) -> PathBuf {
        file.parent().unwrap_or(file).join(name.replace('\\', "/"))
    }
}

fn is_missing(error: &Error) -> bool {
    use io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
    // The path may lead into the artist's home.
    matches!(error.kind(), ErrorKind::Io(NotFound | NotADirectory | PermissionDenied))
}
