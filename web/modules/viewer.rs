//! `viewer`, from a link and perhaps a user's file.

use anyhow::Result;
use rasterbob_scenes::values::parse_cycle;
use rasterbob_scenes::viewer::{Settings, Viewer};
use rasterbob_web::{LOADER, Link};

rasterbob_web::export!(open);

fn open(link: &mut Link, file: Option<&[u8]>) -> Result<Viewer> {
    let cycles = link.get("cycle", |text| text.split(',').map(parse_cycle).collect())?;
    let settings = Settings {
        animation: file.map(|file| LOADER.decode_animation(file)).transpose()?,
        palette: None,
        cycles: cycles.unwrap_or_default(),
        depth: link.choice("depth")?,
        dither: link.switch("dither")?,
    };
    settings.scene(&link.setup()?)
}
