//! `faces`, from a link and perhaps a user's file.

use anyhow::{Context, Result, ensure};
use rasterbob_scenes::faces::{FACE_SIZE, Faces, SIZE, Settings, fitted_size};
use rasterbob_web::{LOADER, Link};

/// The pixels that a frame may blit. Many more would hang the tab.
const MOST_PIXELS: u64 = 1 << 29;

rasterbob_web::export!(open);

fn open(link: &mut Link, file: Option<&[u8]>) -> Result<Faces> {
    let (sprite, setup) = (file.map(|file| LOADER.decode(file)).transpose()?, link.setup()?);
    let count =
        link.whole("count", 0..=MOST_PIXELS / FACE_SIZE.area())?.context("faces needs a count")?;
    if let Some(sprite) = &sprite {
        let size = fitted_size(sprite.size(), setup.size.unwrap_or(SIZE));
        ensure!(
            size.area() * count <= MOST_PIXELS,
            "{count} sprites of {size} are too much for one frame; choose fewer, or a smaller picture"
        );
    }
    let depth = link.choice("depth")?.context("faces needs a depth")?;
    Settings { sprite, count: count as u32, depth }.scene(&setup)
}
