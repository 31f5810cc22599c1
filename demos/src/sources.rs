//! The files that a demo has read, so that it does not write over them.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rasterbob::io::Loader;

thread_local! {
    static SOURCES: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Reads every file of the user's. It also sees those that a map, an atlas or a font names.
pub(crate) const LOADER: Loader =
    Loader::new().on_read(|path| SOURCES.with_borrow_mut(|sources| sources.push(path.into())));

/// Whether both paths lead to one file that exists.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// Fails if writing to `out` would replace a file that was read.
pub(crate) fn spare(out: &Path) -> Result<()> {
    let is_source = SOURCES.with_borrow(|sources| sources.iter().any(|it| is_same_file(it, out)));
    ensure!(!is_source, "{}: it is an input, and would be lost; {ADVICE}", out.display());
    Ok(())
}

pub(crate) const ADVICE: &str = "give --out another name";
