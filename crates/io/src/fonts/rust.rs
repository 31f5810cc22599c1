//! Bitmap fonts as Rust source, for programs with no files and no allocator.

use std::fmt::Write;

use rasterbob_core::Glyph;

use super::OwnedFont;
use super::bitmap::BitmapFont;

impl OwnedFont {
    /// Rust source that declares its [`font`](Self::font) as the constant `name`. Pixels take one,
    /// two, four or eight bits: the fewest that hold them exactly.
    ///
    /// It is used as that of [`to_rust`](crate::to_rust) is.
    ///
    /// ```no_run
    /// let source = rasterbob_io::load_font("title.bdf")?.to_rust("TITLE");
    /// assert!(source.starts_with("pub const TITLE: rasterbob::Font<'static> = "));
    /// # Ok::<(), rasterbob_io::Error>(())
    /// ```
    pub fn to_rust(&self, name: &str) -> String {
        let BitmapFont { coverage, height, line_height, glyphs, kernings, compositions, .. } =
            self.bitmap();
        let depths = [("ONE_BIT", 1), ("TWO_BITS", 2), ("FOUR_BITS", 4)];
        let holds = |bits: u32| {
            coverage.rows().flatten().all(|level| level % (255 / ((1 << bits) - 1)) == 0)
        };
        let packing = depths.into_iter().find(|&(_, bits)| holds(bits));
        let (bits, size) = (packing.map_or(8, |(_, bits)| bits), coverage.size());
        let pack = |levels: &[u8]| {
            let shifted =
                levels.iter().zip(1..).map(|(level, nth)| level >> (8 - bits) << (8 - nth * bits));
            shifted.sum::<u8>()
        };
        let rows = lines(coverage.rows(), |row| {
            Vec::from_iter(row.chunks(8 / bits as usize).map(|levels| pack(levels).to_string()))
                .join(", ")
        });
        let (width, pitch) = (size.width, (size.width * bits).div_ceil(8));
        let start = match packing {
            Some((packing, _)) => format!(
                "let Ok(sheet) = rasterbob::Bitmap::new(rasterbob::Packing::{packing}, SHEET, \
                 rasterbob::Size::new({width}, {}), {pitch}) else {{ unreachable!() }};\n    \
                 rasterbob::Font::from_bitmap_glyphs(sheet",
                size.height
            ),
            None => {
                format!("rasterbob::Font::from_glyphs(rasterbob::View::constant(SHEET, {width})")
            }
        };
        let glyphs = lines(glyphs, |&Glyph { character, part, bearing, advance, .. }| {
            let (x, y, width, height) = (part.left(), part.top(), part.width(), part.height());
            format!(
                "Glyph::new({}, Rect::new({x}, {y}, {width}, {height}), Point::new({}, {}), {advance})",
                literal(character),
                bearing.x,
                bearing.y
            )
        });
        let pair =
            |[first, second]: [char; 2]| format!("[{}, {}]", literal(first), literal(second));
        let kernings = lines(kernings, |&(both, amount)| format!("({}, {amount})", pair(both)));
        let compositions =
            lines(compositions, |&(both, one)| format!("({}, {})", pair(both), literal(one)));
        format!(
            "pub const {name}: rasterbob::Font<'static> = {{\n    \
             use rasterbob::{{Glyph, Point, Rect}};\n    \
             const SHEET: &[u8] = &[\n{rows}    ];\n    \
             const GLYPHS: &[Glyph] = &[\n{glyphs}    ];\n    \
             {start}, {height}, GLYPHS)\n    \
             .line_height({line_height})\n    \
             .kerning(&[\n{kernings}    ])\n    \
             .compositions(&[\n{compositions}    ])\n}};\n"
        )
    }
}

/// In ASCII, since the compiler refuses some invisible characters.
fn literal(character: char) -> String {
    format!("'{}'", character.escape_default())
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().fold(String::new(), |mut source, item| {
        _ = writeln!(source, "        {},", line(item));
        source
    })
}
