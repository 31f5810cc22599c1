//! Replacing a file in one step, so that a failure leaves the old one whole.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that takes its target's place when committed. Until then it has no name, so nothing
/// stays behind however the process ends.
#[derive(Debug)]
pub(super) struct Draft {
    file: File,
    target: PathBuf,
    old_permissions: Option<Permissions>,
}

impl Draft {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let target = through_links(std::path::absolute(path)?)?;
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if !old.is_file() => {
                Err(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file"))
            }
            Some(old) if old.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
            }
            _ => {
                let file = nameless_beside(&target)?;
                Ok(Self { file, target, old_permissions: old.map(|old| old.permissions()) })
            }
        }
    }

    /// A handle that writes to the draft.
    pub(super) fn file(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Another nameless file on the same disk.
    pub(super) fn scratch(&self) -> io::Result<File> {
        nameless_beside(&self.target)
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        {
            self.file.sync_all()?;
            if self.link().is_ok() {
                return Ok(());
            }
        }
        // Where a nameless file cannot be given a name, a hidden copy of it is renamed.
        // `create_new` gives the usual permissions, where a temporary file's are private.
        let mut copy = tempfile::Builder::new()
            .make_in(folder(&self.target), |path| File::create_new(path))?;
        self.keep_permissions(copy.as_file())?;
        self.file.rewind()?;
        io::copy(&mut self.file, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        Ok(copy.into_temp_path().persist(&self.target)?)
    }

    /// Names the draft itself, which was opened with `O_TMPFILE`. No link may replace a file, so
    /// to do that the draft has a hidden name between two system calls.
    #[cfg(target_os = "linux")]
    fn link(&self) -> io::Result<()> {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, linkat};

        self.keep_permissions(&self.file)?;
        let draft = format!("/proc/self/fd/{}", self.file.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &draft, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        link(&self.target).or_else(|_: io::Error| {
            let hidden = tempfile::Builder::new().make_in(folder(&self.target), link)?;
            Ok(hidden.persist(&self.target)?)
        })
    }

    fn keep_permissions(&self, file: &File) -> io::Result<()> {
        self.old_permissions.clone().map_or(Ok(()), |old| file.set_permissions(old))
    }
}

/// The file that a path leads to, whether or not it exists yet.
fn through_links(mut path: PathBuf) -> io::Result<PathBuf> {
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = folder(&path).join(link);
    }
    Err(io::Error::new(io::ErrorKind::InvalidInput, "its symbolic links go round in a circle"))
}

fn nameless_beside(target: &Path) -> io::Result<File> {
    // Otherwise the error would name a temporary file.
    fs::metadata(folder(target))?;
    tempfile::tempfile_in(folder(target))
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}
