//! Writing PNG.

use std::io::Write;

use png::{BitDepth, ColorType};
use rasterbob_core::{AnyView, Color, Palette, Size};

use crate::convert::{ColorRows, covering_palette};
use crate::{Error, ErrorKind, Result};

/// What a PNG's pixels are. All the frames of an APNG share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Indexed(Box<Palette>),
    Rgb,
    Rgba,
}

impl Layout {
    /// The smallest layout that keeps all of a picture.
    pub(super) fn of(picture: AnyView) -> Self {
        match picture {
            AnyView::Indexed(indices, palette) => {
                Self::Indexed(covering_palette(indices, palette).into())
            }
            _ if picture.format().has_alpha() => Self::Rgba,
            _ => Self::Rgb,
        }
    }

    /// The smallest layout that shows pictures of both.
    pub(super) fn join(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Indexed(a), Self::Indexed(b)) if (0..=255).all(|i| a.get(i) == b.get(i)) => {
                Self::Indexed(if a.len() < b.len() { b } else { a }.clone())
            }
            _ if self.has_alpha() || other.has_alpha() => Self::Rgba,
            _ => Self::Rgb,
        }
    }

    fn has_alpha(&self) -> bool {
        match self {
            Self::Indexed(palette) => palette.colors().iter().any(|color| color.a < 255),
            layout => *layout == Self::Rgba,
        }
    }

    /// Writes all that comes before the pixels.
    pub(super) fn start<W: Write>(&self, out: W, size: Size) -> Result<png::Writer<W>> {
        let mut encoder = png::Encoder::new(out, size.width, size.height);
        encoder.set_depth(BitDepth::Eight);
        match self {
            Self::Rgb => encoder.set_color(ColorType::Rgb),
            Self::Rgba => encoder.set_color(ColorType::Rgba),
            Self::Indexed(palette) => {
                let colors = palette.colors();
                encoder.set_color(ColorType::Indexed);
                encoder.set_filter(png::Filter::NoFilter);
                encoder.set_palette(Vec::from_iter(colors.iter().flat_map(|c| [c.r, c.g, c.b])));
                if let Some(last) = colors.iter().rposition(|color| color.a < 255) {
                    encoder.set_trns(Vec::from_iter(colors[..=last].iter().map(|color| color.a)));
                }
            }
        }
        encoder.write_header().map_err(fault)
    }

    /// A whole PNG of a picture that this layout can show.
    pub(super) fn encode(&self, picture: AnyView) -> Result<Vec<u8>> {
        let mut samples = Vec::new();
        if let (Self::Indexed(_), AnyView::Indexed(indices, _)) = (self, picture) {
            indices.rows().for_each(|row| samples.extend(row));
        } else {
            let mut rows = ColorRows::new(picture);
            for y in 0..picture.size().height {
                match self {
                    Self::Rgb => samples.extend(rows.row(y).iter().flat_map(|c| [c.r, c.g, c.b])),
                    _ => samples.extend(bytemuck::must_cast_slice::<Color, u8>(rows.row(y))),
                }
            }
        }
        let mut file = Vec::new();
        let mut writer = self.start(&mut file, picture.size())?;
        writer.write_image_data(&samples).and_then(|()| writer.finish()).map_err(fault)?;
        Ok(file)
    }
}

pub(crate) fn encode(picture: AnyView) -> Result<Vec<u8>> {
    Layout::of(picture).encode(picture)
}

pub(super) fn fault(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => Error::io(error),
        error => Error::new(ErrorKind::InvalidInput, error),
    }
}
