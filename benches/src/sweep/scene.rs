//! A case's pictures, tables and places, made before any timing.

use std::collections::HashMap;
use std::sync::LazyLock;

use rasterbob_core::{
    Angle, Color, Coverage8, Font, PixelFormat, Point, Rect, Remap, Size, Transform, Translucency,
};

use super::{Case, Kind, Look, Placement, Polygon, Scale, Verb};
use crate::{CHECKED_FRAMES, Image, Source, art, encode};

const INK: Color = Color::rgb(250, 180, 90);
const OPACITY: u8 = 153;
const TURN: Angle = Angle::degrees(33.0);
const WALL_TEXTURE: Size = Size::new(64, 64);
/// How far the spots are scattered, so that no draw waits for the last or keeps its alignment.
const SCATTER: u32 = 16;
/// A frame has enough draws to cover about this many pixels, which hides the cost of starting it.
const PIXELS_A_FRAME: u64 = 16_384;

/// All that a contestant needs to draw a case.
#[derive(Debug)]
pub struct Scene {
    /// What is drawn.
    pub kind: Kind,
    /// The target before anything is drawn.
    pub background: Image,
    /// The sprite, the mask or the font's sheet. Its tint is the paint of the verbs that take one.
    pub source: Source,
    /// The size of the part of the source that is drawn, from its origin.
    pub texels: Size,
    /// What [`Verb::Text`] writes.
    pub text: String,
    /// The source as [`Verb::DrawQuarterTurned`] shows it.
    pub(super) quarter_turned: Option<Source>,
    spots: Vec<Spot>,
}

/// Where one draw goes, in each form that a verb takes.
#[derive(Debug)]
pub struct Spot {
    /// The box around it.
    pub area: Rect,
    /// What takes texels there.
    pub transform: Transform,
    /// The ends of a line, or the corners of a polygon.
    pub corners: Vec<Point>,
}

impl Scene {
    /// The size of a glyph of the built-in font.
    pub const GLYPH: Size = Size::new(6, 8);
    /// The distance between its lines.
    pub const LINE_HEIGHT: u32 = 10;
    /// How far pixels are scrolled or copied.
    pub const SHIFT: Point = Point::new(2, 5);

    /// Draws the art for a case.
    pub fn new(Case { kind, size, placement }: Case) -> Self {
        let text = if kind.verb == Verb::Text { text_covering(size) } else { String::new() };
        let extent = match kind.verb {
            Verb::Text => Font::BUILT_IN.measure(&text),
            Verb::DrawTurned(_) => turned_extent(size),
            _ => size,
        };
        let source = source(kind, size);
        let texels = match kind.verb {
            Verb::StretchColumn => Size::new(1, WALL_TEXTURE.height),
            _ => source.image.size(),
        };
        let screen = (extent.width + SCATTER).next_multiple_of(16);
        let screen = Size::new(screen, extent.height + SCATTER);
        let background = match kind.target {
            format if format.has_alpha() => art::veil(format, screen),
            format => art::picture(format, screen, 0),
        };
        let pixels = if placement.is_visible() { extent.area() } else { 1 };
        let spot = |number| {
            let area = Rect::from(extent).translate(origin(placement, extent, number));
            let transform = transform(kind.verb, texels, area);
            Spot { area, transform, corners: corners(kind.verb, area) }
        };
        let count = (PIXELS_A_FRAME / pixels).clamp(1, SCATTER.into());
        let spots = (0..count as u32).map(spot).collect();
        let quarter_turned =
            (kind.verb == Verb::DrawQuarterTurned).then(|| quarter_turned(&source));
        Self { kind, background, source, texels, text, quarter_turned, spots }
    }

    /// The draws of a frame. A checked frame has one, so that differences in rounding do not add up.
    #[inline]
    pub fn spots(&self, frame: u32) -> &[Spot] {
        if frame < CHECKED_FRAMES { &self.spots[..1] } else { &self.spots }
    }

    /// The palette of indexed sprites, as `format` stores it.
    pub fn palette_in(format: PixelFormat) -> &'static [u32; 256] {
        static PALETTES: LazyLock<HashMap<PixelFormat, [u32; 256]>> = LazyLock::new(|| {
            let colors = art::palette();
            let entries = |format| std::array::from_fn(|index| encode(format, colors[index]));
            PixelFormat::ALL.iter().map(|&format| (format, entries(format))).collect()
        });
        &PALETTES[&format]
    }

    /// The table of [`Look::Remapped`].
    pub fn remap() -> &'static Remap {
        static REMAP: LazyLock<Remap> =
            LazyLock::new(|| Remap::new(std::array::from_fn(|index| (index * 7 + 3) as u8)));
        &REMAP
    }

    /// The table of [`Look::Translucent`].
    pub fn translucency() -> &'static Translucency {
        static AVERAGE: LazyLock<Translucency> = LazyLock::new(|| {
            let row = |over: usize| std::array::from_fn(|under| over.midpoint(under) as u8);
            Translucency::new(std::array::from_fn(row))
        });
        &AVERAGE
    }

    /// Calls `draw` with the left edge of each glyph in the sheet, and its place.
    #[inline(always)]
    pub fn each_glyph(text: &str, origin: Point, mut draw: impl FnMut(i32, Point)) {
        let (width, mut at) = (Self::GLYPH.width as i32, origin);
        for character in text.bytes() {
            if character == b'\n' {
                at = Point::new(origin.x, at.y + Self::LINE_HEIGHT as i32);
            } else {
                draw(i32::from(character - b' ') * width, at);
                at.x += width;
            }
        }
    }
}

fn source(kind: Kind, size: Size) -> Source {
    // With an odd side, no pixel's centre falls between two texels.
    let scaled = |side: fn(u32) -> u32| Size::new(side(size.width) | 1, side(size.height) | 1);
    let size = match kind.verb {
        Verb::Tile { side } => Size::new(side, side),
        Verb::Stretch(_, Scale::Shrunk) => scaled(|side| 2 * side),
        Verb::Stretch(..) | Verb::DrawScaled(_) => scaled(|side| (2 * side - 1) / 3),
        Verb::StretchColumn => WALL_TEXTURE,
        Verb::DrawQuarterTurned => Size::new(size.height, size.width),
        _ => size,
    };
    let image = match (kind.source, kind.verb) {
        (None, Verb::Text) => font_sheet(),
        (None, Verb::FillMask) => art::soft_disc(PixelFormat::Coverage8, size),
        (None, _) => art::picture(kind.target, Size::new(1, 1), 1),
        // As coverage the key is 255, which would leave nothing of a hard disc.
        (Some(format @ PixelFormat::Coverage8), _) if kind.look == Look::Keyed => {
            art::soft_disc(format, size)
        }
        (Some(format), _) if kind.look == Look::Keyed => art::disc(format, size, 1),
        (Some(format), verb) if format.has_alpha() && verb != Verb::StretchColumn => {
            art::soft_disc(format, size)
        }
        (Some(format), _) => art::picture(format, size, 1),
    };
    let color = if kind.source.is_none() || kind.look == Look::Tinted { INK } else { Color::WHITE };
    let has_palette = kind.source == Some(PixelFormat::Indexed8) && kind.target != image.format();
    Source {
        image,
        keyed: kind.look == Look::Keyed,
        palette: has_palette.then(art::palette),
        tint: if kind.look == Look::Faded { color.with_alpha(OPACITY) } else { color },
        mirrored: kind.look == Look::Flipped,
        blend: kind.blend,
        filter: kind.verb.filter(),
    }
}

fn quarter_turned(source: &Source) -> Source {
    let (colors, Size { width, height }) = (source.image.colors(), source.image.size());
    let color_at = |Point { x, y }| colors[((height as i32 - 1 - x) * width as i32 + y) as usize];
    let image = Image::from_fn(source.image.format(), Size::new(height, width), color_at);
    Source { image, ..source.clone() }
}

/// The built-in font's glyphs, side by side.
fn font_sheet() -> Image {
    let characters: String = (' '..='~').collect();
    let size = Font::BUILT_IN.measure(&characters);
    let mut sheet = Image::from_fn(PixelFormat::Coverage8, size, |_| Color::TRANSPARENT);
    sheet.view_mut::<Coverage8>().text(&Font::BUILT_IN, Point::ZERO, characters, Color::WHITE);
    sheet
}

fn text_covering(size: Size) -> String {
    let mut characters = "The quick brown fox jumps over 13 lazy dogs. ".chars().cycle();
    let columns = size.width.div_ceil(Scene::GLYPH.width) as usize;
    let line = |_| characters.by_ref().take(columns).collect::<String>();
    (0..size.height.div_ceil(Scene::LINE_HEIGHT)).map(line).collect::<Vec<_>>().join("\n")
}

/// A box around the turned sprite. Its sides are odd where the sprite's are, so that no pixel's
/// centre falls on the corner of a texel.
fn turned_extent(size: Size) -> Size {
    let bounds = Transform::IDENTITY.rotate(TURN).bounds(size.into());
    let like = |side: u32, model: u32| side + (side ^ model) % 2;
    Size::new(like(bounds.width() + 1, size.width), like(bounds.height() + 1, size.height))
}

fn origin(placement: Placement, extent: Size, number: u32) -> Point {
    let [x, y] = [5 * number + 3, 7 * number + 2].map(|step| (step % SCATTER) as i32);
    let (width, height) = (extent.width as i32, extent.height as i32);
    match placement {
        Placement::Inside => Point::new(x, y),
        Placement::HalfOff if width < height => Point::new(x, -height / 2),
        Placement::HalfOff => Point::new(-width / 2, y),
        Placement::Beside => Point::new(-width - x - SCATTER as i32, y),
        Placement::Above => Point::new(x, -height - y - SCATTER as i32),
    }
}

fn transform(verb: Verb, texels: Size, area: Rect) -> Transform {
    let sides = |size: Size| (size.width as f32, size.height as f32);
    let ((columns, rows), (width, height)) = (sides(texels), sides(area.size()));
    let middle = Transform::at(area.origin()) * Transform::at((width / 2.0, height / 2.0));
    let about_middle = match verb {
        Verb::DrawTurned(_) => middle.rotate(TURN),
        Verb::DrawQuarterTurned => middle.rotate(Angle::degrees(90.0)),
        Verb::DrawFlipped => middle.scale((-1.0, 1.0)),
        _ => return Transform::at(area.origin()).scale((width / columns, height / rows)),
    };
    about_middle.pivot((columns / 2.0, rows / 2.0))
}

fn corners(verb: Verb, area: Rect) -> Vec<Point> {
    const DIAGONAL: &[(u32, u32)] = &[(0, 0), (100, 100)];
    const TRIANGLE: &[(u32, u32)] = &[(0, 0), (100, 30), (60, 100)];
    #[rustfmt::skip]
    const STAR: &[(u32, u32)] = &[
        (50, 0), (65, 33), (100, 38), (75, 64), (81, 100),
        (50, 83), (19, 100), (25, 64), (0, 38), (35, 33),
    ];
    let percentages = match verb {
        Verb::FillPolygon(Polygon::Star) | Verb::OutlinePolygon(Polygon::Star) => STAR,
        Verb::FillPolygon(_) | Verb::OutlinePolygon(_) => TRIANGLE,
        _ => DIAGONAL,
    };
    // A filled polygon's corners lie between pixels, and a line's ends on them.
    let inset = u32::from(!matches!(verb, Verb::FillPolygon(_)));
    let along = |side: u32, percent: u32| (((side - inset) * percent + 50) / 100) as i32;
    let corner = |&(x, y)| Point::new(along(area.width(), x), along(area.height(), y));
    percentages.iter().map(|percentage| area.origin() + corner(percentage)).collect()
}
