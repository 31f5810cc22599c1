//! `vortex`, from a link and perhaps a user's file.

use anyhow::Result;
use rasterbob_scenes::values::parse_finite;
use rasterbob_scenes::vortex::{FINEST_MESH, Settings, Swirl};
use rasterbob_web::{LOADER, Link};

rasterbob_web::export!(open);

fn open(link: &mut Link, file: Option<&[u8]>) -> Result<Swirl> {
    let settings = Settings {
        picture: file.map(|file| LOADER.decode(file)).transpose()?,
        radius: link.get("radius", parse_finite)?,
        angle: link.get("angle", parse_finite)?,
        mesh: link.whole("mesh", 1..=FINEST_MESH.into())?.map(|cells| cells as u32),
    };
    settings.scene(&link.setup()?)
}
