//! Replacing a file in one step, so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A hidden file beside its target. It takes the target's place when committed, or else vanishes.
#[derive(Debug)]
pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        // Through a link, it is the linked file that is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if !old.is_file() => {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "not an ordinary file"));
            }
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            _ => {}
        }
        // `create_new` gives the usual permissions, where a temporary file's are private.
        let file =
            tempfile::Builder::new().make_in(folder(&target), |path| File::create_new(path))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, target })
    }

    /// A handle that writes to the draft.
    pub(super) fn file(&self) -> io::Result<File> {
        self.file.as_file().try_clone()
    }

    /// A nameless file on the same disk.
    pub(super) fn scratch(&self) -> io::Result<File> {
        tempfile::tempfile_in(folder(&self.target))
    }

    pub(super) fn commit(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}
