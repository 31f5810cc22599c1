//! From a link, and perhaps a user's file, to a scene. `page/demos.js` lists the settings.

use anyhow::{Context, Result, bail, ensure};
use rasterbob::io::Loader;
use rasterbob::{Picture, Size, Vec2};
use rasterbob_scenes::{Scene, Setup, anis, faces, sprite2d, viewer, vortex, walker};

use crate::link::Link;

/// A phone has no larger canvas, nor the memory for more frames.
const LOADER: Loader = Loader::new().max_pixels(1 << 24).max_total_pixels(1 << 26);

/// The pixels that a frame of `faces` may blit. Many more would hang the tab.
const MOST_FACE_PIXELS: u64 = 1 << 29;

pub(crate) fn open(link: &str, file: Option<&[u8]>) -> Result<Box<dyn Scene>> {
    let (link, setup) = (Link::new(link), &Setup::default());
    let picture = || file.map(|file| LOADER.decode(file)).transpose();
    Ok(match link.demo {
        "anis" => Box::new(anis(&link, picture()?)?.scene(setup)?),
        "walker" => Box::new(walker(&link, picture()?)?.scene(setup)?),
        "faces" => Box::new(faces(&link, picture()?)?.scene(setup)?),
        "vortex" => Box::new(vortex(&link, picture()?)?.scene(setup)?),
        "sprite2d" => Box::new(sprite2d(&link, picture()?)?.scene(setup)?),
        "viewer" => Box::new(viewer(&link, file)?.scene(setup)?),
        other => bail!("there is no demo called {other}"),
    })
}

fn anis(link: &Link, texture: Option<Picture>) -> Result<anis::Settings> {
    Ok(anis::Settings { texture, time: 0.0, shape: link.choice("shape")?.unwrap_or_default() })
}

fn walker(link: &Link, landscape: Option<Picture>) -> Result<walker::Settings> {
    let landscape = landscape.map(|picture| walker::Original::given(picture, "landscape".into()));
    Ok(walker::Settings {
        landscapes: landscape.map_or_else(Vec::new, |landscape| vec![landscape; 3]),
        sheets: Vec::new(),
        depth: link.choice("depth")?.unwrap_or_default(),
    })
}

fn faces(link: &Link, sprite: Option<Picture>) -> Result<faces::Settings> {
    let count = link.parsed("count")?.context("faces needs a count")?;
    if let Some(size) = sprite.as_ref().map(Picture::size) {
        let seen =
            Size::new(size.width.min(faces::SIZE.width), size.height.min(faces::SIZE.height));
        ensure!(
            seen.area() * u64::from(count) <= MOST_FACE_PIXELS,
            "{count} sprites of {size} are too much for one frame; choose fewer, or a smaller picture"
        );
    }
    let depth = link.choice("depth")?.context("faces needs a depth")?;
    Ok(faces::Settings { sprite, count, depth })
}

fn vortex(link: &Link, picture: Option<Picture>) -> Result<vortex::Settings> {
    Ok(vortex::Settings {
        picture,
        radius: link.parsed("radius")?,
        angle: link.parsed("angle")?,
        mesh: link.parsed("mesh")?,
    })
}

fn sprite2d(link: &Link, picture: Option<Picture>) -> Result<sprite2d::Settings> {
    let size = |text: &str| {
        let (width, height) = text.split_once('x')?;
        Some(Size::new(width.parse().ok()?, height.parse().ok()?))
    };
    Ok(sprite2d::Settings {
        picture,
        at: Vec2::default(),
        extent: link.get("extent", size)?,
        filter: link.choice("filter")?.context("sprite2d needs a filter")?,
        via: link.choice("via")?.unwrap_or_default(),
    })
}

fn viewer(link: &Link, file: Option<&[u8]>) -> Result<viewer::Settings> {
    Ok(viewer::Settings {
        animation: file.map(|file| LOADER.decode_animation(file)).transpose()?,
        depth: link.choice("depth")?,
        dither: link.parsed("dither")?.unwrap_or(false),
        ..viewer::Settings::default()
    })
}
