//! `walker`, from a link and perhaps a user's file.

use anyhow::Result;
use rasterbob_scenes::walker::{Original, Settings, Walker};
use rasterbob_web::{LOADER, Link};

rasterbob_web::export!(open);

fn open(link: &mut Link, file: Option<&[u8]>) -> Result<Walker> {
    let picture = file.map(|file| LOADER.decode(file)).transpose()?;
    let landscape = picture.map(|picture| Original::given(picture, "landscape".into()));
    let settings = Settings {
        landscapes: landscape.map_or_else(Vec::new, |landscape| vec![landscape; 3]),
        sheets: Vec::new(),
        depth: link.choice("depth")?.unwrap_or_default(),
    };
    settings.scene(&link.setup()?)
}
