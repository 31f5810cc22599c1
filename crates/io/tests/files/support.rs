//! Pictures to test with, and plain ways to look at them.

use rasterbob_core::{AnyColor, AnyView, Color, Indexed8, Palette, Picture, PixelFormat, Surface};
use rasterbob_io::{Error, ErrorKind, Loader};

pub(crate) const RED: Color = Color::RED;
pub(crate) const LIME: Color = Color::LIME;
pub(crate) const BLUE: Color = Color::BLUE;
pub(crate) const BLACK: Color = Color::BLACK;
pub(crate) const WHITE: Color = Color::WHITE;
pub(crate) const CLEAR: Color = Color::TRANSPARENT;

/// Every pixel's colour, row by row.
pub(crate) fn colors<'a>(picture: impl Into<AnyView<'a>>) -> Vec<Color> {
    match picture.into() {
        AnyView::Indexed(indices, palette) => {
            indices.rows().flatten().map(|&index| palette.get(index)).collect()
        }
        AnyView::Color(view) => {
            let row = |y| view.visible().columns().map(move |x| view.get((x, y)).unwrap());
            view.visible().rows().flat_map(row).collect()
        }
        other => panic!("{other:?}"),
    }
}

/// Like `colors`, with all that cannot be seen made equal.
pub(crate) fn looks<'a>(picture: impl Into<AnyView<'a>>) -> Vec<Color> {
    colors(picture).into_iter().map(seen).collect()
}

pub(crate) fn seen(color: Color) -> Color {
    if color.a == 0 { CLEAR } else { color }
}

/// The colours that the `image` crate reads.
pub(crate) fn colors_by_image(file: &[u8]) -> Vec<Color> {
    image::load_from_memory(file).unwrap().to_rgba8().pixels().map(|pixel| pixel.0.into()).collect()
}

#[track_caller]
pub(crate) fn indexed(picture: &Picture) -> (&[u8], &[Color]) {
    let Picture::Indexed(indices, palette) = picture else { panic!("{picture:?} is not indexed") };
    (indices.bytes(), palette.colors())
}

pub(crate) fn random_color(rng: &mut fastrand::Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..))
}

pub(crate) fn random_palette(rng: &mut fastrand::Rng, len: usize) -> Palette {
    (0..len).map(|_| random_color(rng).with_alpha(255)).collect()
}

/// Noise in any format. If that is indexed, the palette is opaque.
pub(crate) fn noise(rng: &mut fastrand::Rng, format: PixelFormat, size: (u32, u32)) -> Picture {
    if format == PixelFormat::Indexed8 {
        let last = rng.u8(..);
        let indices = Surface::<Indexed8>::from_fn(size, |_| rng.u8(..=last)).unwrap();
        return Picture::Indexed(indices, random_palette(rng, usize::from(last) + 1));
    }
    let mut surface = Surface::<AnyColor>::with_format(format, size).unwrap();
    for y in 0..size.1 as i32 {
        (0..size.0 as i32).for_each(|x| surface.set((x, y), random_color(rng)));
    }
    Picture::Color(surface)
}

#[track_caller]
pub(crate) fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let Err(error) = result else { panic!("no error about {words:?}") };
    let message = error.to_string();
    assert!(message.contains(words) && message.lines().count() == 1, "{message}");
    assert_eq!(error.kind(), kind, "{message}");
}

/// The path of a small file that shows a fault.
pub(crate) fn fault(name: &str) -> String {
    format!("{}/tests/files/faults/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A loader that has only these files.
pub(crate) fn embedded(files: impl IntoIterator<Item = (&'static str, Vec<u8>)>) -> Loader {
    let files = files.into_iter().map(|(name, bytes)| (name, &*bytes.leak()));
    Loader::new().embedded(Vec::from_iter(files).leak())
}

/// The same text as editors save it: with other line ends, indented, and after byte-order marks.
pub(crate) fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ends = ["\n", "\r\n", "\r", " \n\n\t"].map(|end| text.replace('\n', end).into_bytes());
    [&ends[..], &[marked.into_bytes(), wide]].concat()
}
