//! Making a scene of any kind of file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rasterbob::maps::Map;
use rasterbob::{Animation, Blend, Rgba8888, Size, Surface};
use rasterbob_scenes::viewer::Settings;

use super::scene::{MapView, Shown};
use super::{Flags, Viewer};
use crate::runner::Setup;
use crate::sources::LOADER;

/// Maps share `.json` and `.xml` with atlases and fonts, which have none of these words.
const MAP_WORDS: &[&str] =
    &["\"tilewidth\"", " tilewidth=", "\"layerInstances\"", "\"jsonVersion\"", "\"ogmoVersion\""];
/// Tiled sorts a map's members, so those that tell it come after its layers.
const MAX_SNIFFED_BYTES: u64 = 1 << 28;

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
    let mentions = |words: &[&str]| flags.file.as_deref().is_some_and(|path| mentions(path, words));
    let kind = match extension.to_ascii_lowercase().to_str() {
        // `Map` refuses all but the first two by name.
        Some("tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj" | "world" | "ldtk" | "ldtkl") => Kind::Map,
        Some("json" | "xml") if mentions(MAP_WORDS) => Kind::Map,
        Some("xml") if mentions(&["<TextureAtlas"]) => Kind::Atlas,
        Some("json" | "atlas" | "pack" | "txt") => Kind::Atlas,
        Some("bdf" | "fnt" | "xml" | "ttf" | "otf" | "ttc" | "otc" | "woff" | "woff2") => {
            Kind::Font
        }
        _ if flags.lettering.given().is_some() => Kind::Font,
        _ => Kind::Pictures,
    };
    if let Some(flag) = flags.lettering.given().filter(|_| kind != Kind::Font) {
        bail!("{flag}: it is only for a font");
    }
    ensure!(
        kind == Kind::Pictures || flags.layers.is_empty(),
        "--layer: it is not an Aseprite file"
    );
    ensure!(kind == Kind::Map || flags.font.is_none(), "--font: it is only for a map");
    let layers = Vec::from_iter(flags.layers.iter().map(String::as_str));
    let animation = match (&flags.file, kind) {
        (None, _) => None,
        (Some(path), Kind::Pictures) if layers.is_empty() => Some(LOADER.load_animation(path)?),
        (Some(path), Kind::Pictures) => Some(LOADER.load_layers(path, &layers)?),
        (Some(path), Kind::Atlas) => Some(at_one_size(LOADER.load_atlas(path)?)?),
        (Some(path), Kind::Font) => Some(flags.lettering.write(path)?.into()),
        (Some(path), Kind::Map) => {
            let converts =
                flags.palette.is_some() || flags.depth.is_some() || !flags.cycle.is_empty();
            ensure!(
                !converts,
                "a map takes no --palette, --depth or --cycle: save it as a PNG first"
            );
            let mut map = Map::load_with(&LOADER, path)?;
            if let Some(font) = &flags.font {
                map.set_font(LOADER.load_font(font)?);
            }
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

/// Whether a file that is text has one of these words.
fn mentions(path: &Path, words: &[&str]) -> bool {
    // A pipe can be read only once.
    let Some(Ok(file)) = path.is_file().then(|| File::open(path)) else { return false };
    let mut bytes = Vec::new();
    _ = file.take(MAX_SNIFFED_BYTES).read_to_end(&mut bytes);
    // That makes UTF-16 of these words ASCII.
    bytes.retain(|&byte| byte.is_ascii() && byte != 0);
    let text = String::from_utf8_lossy(&bytes);
    words.iter().any(|word| text.contains(word))
}

/// Smaller frames get room to their right and below.
fn at_one_size(mut atlas: Animation) -> Result<Animation> {
    let sizes = atlas.frames.iter().map(|frame| frame.picture.size());
    let size =
        sizes.fold(Size::new(1, 1), |a, b| Size::new(a.width.max(b.width), a.height.max(b.height)));
    let pixels = size.area() * atlas.frames.len() as u64;
    ensure!(pixels <= 1 << 28, "at {size} each, the frames are past the limit of 256 megapixels");
    for frame in atlas.frames.iter_mut().filter(|frame| frame.picture.size() != size) {
        let mut larger = Surface::<Rgba8888>::new(size)?;
        larger.blit(frame.picture.sprite().blend(Blend::Replace), (0, 0));
        frame.picture = larger.into();
    }
    Ok(atlas)
}
