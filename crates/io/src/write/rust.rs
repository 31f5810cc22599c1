//! Pictures as Rust source, for programs with no files and no allocator.

use rasterbob_core::{AnyView, Color};

/// Rust source that declares a picture as the constant `name`, a `View` in the picture's own
/// format. An indexed picture also gets `{name}_PALETTE`, a slice of colours.
///
/// Write it to `OUT_DIR` in a build script, and `include!` it. It names types as `rasterbob::..`,
/// so with only the core crate, put `use rasterbob_core as rasterbob;` before it.
///
/// ```
/// use rasterbob_core::{Rgb565, View};
///
/// let source = rasterbob_io::to_rust("FLAG", View::<Rgb565>::constant(&[0xf800, 0x1f], 2));
/// assert_eq!(
///     source,
///     "pub const FLAG: rasterbob::View<'static, rasterbob::Rgb565> = \
///      rasterbob::View::constant(&[\n    0xf800, 0x1f,\n], 2);\n"
/// );
/// ```
pub fn to_rust<'a>(name: &str, picture: impl Into<AnyView<'a>>) -> String {
    let picture = picture.into();
    let (format, width) = (picture.format(), picture.size().width.max(1));
    let row = |row: &[u8]| {
        let pixels = row.chunks(format.bits_per_pixel() as usize / 8);
        format!("   {}\n", pixels.map(literal).collect::<String>())
    };
    let (rows, palette): (String, _) = match picture {
        AnyView::Indexed(indices, palette) => (indices.rows().map(row).collect(), Some(palette)),
        AnyView::Color(colors) => (colors.rows().map(row).collect(), None),
        _ => {
            return format!(
                "compile_error!(\"{name}: this rasterbob-io does not know {format:?}\");\n"
            );
        }
    };
    let mut source = format!(
        "pub const {name}: rasterbob::View<'static, rasterbob::{format:?}> = \
         rasterbob::View::constant(&[\n{rows}], {width});\n"
    );
    if let Some(palette) = palette {
        let entry =
            |&Color { r, g, b, a }| format!("    rasterbob::Color::rgba({r}, {g}, {b}, {a}),\n");
        let entries: String = palette.colors().iter().map(entry).collect();
        source += &format!("pub const {name}_PALETTE: &[rasterbob::Color] = &[\n{entries}];\n");
    }
    source
}

fn literal(pixel: &[u8]) -> String {
    match pixel.len() {
        3 => format!(" {pixel:?},"),
        _ => format!(" {:#x},", pixel.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte))),
    }
}
