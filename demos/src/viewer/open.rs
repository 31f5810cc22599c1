//! Making a scene of any kind of file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rasterbob::maps::Map;
use rasterbob::{Animation, Blend, Color, Picture, Point, Rect, Rgba8888, Size, Surface};
use rasterbob_scenes::viewer::Settings;

use super::scene::{MapView, Shown};
use super::{Flags, Viewer};
use crate::runner::{Setup, check_size};
use crate::sources::LOADER;

const SAMPLE: &str =
    "Jackdaws love my big sphinx of quartz.\nTHE FIVE BOXING WIZARDS JUMP QUICKLY!\n0123456789";

/// The files that are text have no mark of their own, and so go by their names.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Pictures,
    Atlas,
    Font,
    Map,
}

pub(super) fn open(flags: &Flags, setup: &Setup) -> Result<Viewer> {
    let extension = flags.file.as_deref().and_then(Path::extension).unwrap_or_default();
    let kind = match extension.to_ascii_lowercase().to_str() {
        Some("tmx") => Kind::Map,
        Some("json") => Kind::Atlas,
        Some("bdf" | "fnt" | "xml") => Kind::Font,
        _ if flags.text.is_some() => Kind::Font,
        _ => Kind::Pictures,
    };
    ensure!(kind == Kind::Font || flags.text.is_none(), "--text: only a font has text");
    ensure!(
        kind == Kind::Pictures || flags.layers.is_empty(),
        "--layer: it is not an Aseprite file"
    );
    let layers = Vec::from_iter(flags.layers.iter().map(String::as_str));
    let animation = match (&flags.file, kind) {
        (None, _) => None,
        (Some(path), Kind::Pictures) if layers.is_empty() => Some(LOADER.load_animation(path)?),
        (Some(path), Kind::Pictures) => Some(LOADER.load_layers(path, &layers)?),
        (Some(path), Kind::Atlas) => Some(at_one_size(LOADER.load_atlas(path)?)?),
        (Some(path), Kind::Font) => Some(written(path, flags.text.as_deref().unwrap_or(SAMPLE))?),
        (Some(path), Kind::Map) => {
            let converts =
                flags.palette.is_some() || flags.depth.is_some() || !flags.cycle.is_empty();
            ensure!(
                !converts,
                "a map takes no --palette, --depth or --cycle: save it as a PNG first"
            );
            let map = Map::load_with(&LOADER, path)?;
            return Ok(Viewer(Shown::Map(MapView::new(map, setup.size)?.into())));
        }
    };
    let settings = Settings {
        animation,
        palette: flags.palette.as_ref().map(|path| LOADER.load_palette(path)).transpose()?,
        cycles: flags.cycle.clone(),
        depth: flags.depth.map(Into::into),
        dither: flags.dither,
    };
    Ok(Viewer(Shown::Frames(settings.scene(setup)?.into())))
}

/// Smaller frames get room to their right and below.
fn at_one_size(mut atlas: Animation) -> Result<Animation> {
    let sizes = atlas.frames.iter().map(|frame| frame.picture.size());
    let size =
        sizes.fold(Size::new(1, 1), |a, b| Size::new(a.width.max(b.width), a.height.max(b.height)));
    let pixels = size.area() * atlas.frames.len() as u64;
    ensure!(pixels <= 1 << 29, "at {size} each, the frames are past the limit of 512 megapixels");
    for frame in atlas.frames.iter_mut().filter(|frame| frame.picture.size() != size) {
        let mut larger = Surface::<Rgba8888>::new(size)?;
        larger.blit(frame.picture.sprite().blend(Blend::Replace), (0, 0));
        frame.picture = larger.into();
    }
    Ok(atlas)
}

/// White text on transparency.
fn written(font: &Path, text: &str) -> Result<Animation> {
    let font = LOADER.load_font(font)?;
    let measured = Rect::from(font.font().measure(text));
    ensure!(!measured.is_empty(), "--text: there is nothing to draw");
    check_size(measured.size()).map_err(anyhow::Error::msg).context("--text")?;
    // A glyph may hang over to the left of its pen, or above its line.
    let margin = font.font().measure("\n").height;
    let mut page =
        Surface::<Rgba8888>::new((measured.width() + margin, measured.height() + margin))?;
    let mut page = page.translate_mut((margin as i32, margin as i32));
    page.text(&font.font(), (0, 0), text, Color::WHITE);
    let Point { x: left, y: top } = page.visible().origin();
    let has_ink = |rect| page.scan(rect, 1..=u32::MAX);
    let left = (left..0).find(|&x| has_ink(Rect::new(x, top, 1, u32::MAX))).unwrap_or(0);
    let top = (top..0).find(|&y| has_ink(Rect::new(left, y, u32::MAX, 1))).unwrap_or(0);
    let shown = page.crop(Rect::from_edges(left, top, measured.right(), measured.bottom()));
    Ok(Picture::from(Surface::<Rgba8888>::from_sprite(shown)?).into())
}
