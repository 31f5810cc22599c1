//! `anis`, from a link and perhaps a user's file.

use anyhow::Result;
use rasterbob_scenes::anis::{Anis, Settings};
use rasterbob_scenes::values::parse_finite;
use rasterbob_web::{LOADER, Link};

rasterbob_web::export!(open);

fn open(link: &mut Link, file: Option<&[u8]>) -> Result<Anis> {
    let settings = Settings {
        texture: file.map(|file| LOADER.decode(file)).transpose()?,
        time: link.get("time", parse_finite)?.unwrap_or_default(),
        shape: link.choice("shape")?.unwrap_or_default(),
    };
    settings.scene(&link.setup()?)
}
