//! `sprite2d`, from a link and perhaps a user's file.

use anyhow::{Context, Result};
use rasterbob_scenes::sprite2d::{Settings, Sprites};
use rasterbob_scenes::values::{parse_position, parse_size};
use rasterbob_web::{LOADER, Link};

rasterbob_web::export!(open);

fn open(link: &mut Link, file: Option<&[u8]>) -> Result<Sprites> {
    let settings = Settings {
        picture: file.map(|file| LOADER.decode(file)).transpose()?,
        at: link.get("at", parse_position)?.unwrap_or_default(),
        extent: link.get("extent", parse_size)?,
        filter: link.choice("filter")?.context("sprite2d needs a filter")?,
        via: link.choice("via")?.unwrap_or_default(),
    };
    settings.scene(&link.setup()?)
}
