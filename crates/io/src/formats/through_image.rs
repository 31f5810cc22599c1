//! What the formats share that the `image` crate reads.

use image::{DynamicImage, ImageDecoder, ImageError};
use rasterbob_core::{KnownFormat, Picture, Rgb888, Rgba8888, Size, Surface};

use crate::read::{Budget, surface};
use crate::{Error, ErrorKind, Result};

pub(super) fn read(decoder: impl ImageDecoder, budget: &mut Budget) -> Result<DynamicImage> {
    budget.frame(decoder.dimensions().into())?;
    DynamicImage::from_decoder(decoder).map_err(fault)
}

pub(super) fn colors(image: DynamicImage) -> Result<Picture> {
    let size = Size::new(image.width(), image.height());
    Ok(match image.color().has_alpha() {
        true => copy::<Rgba8888>(&image.into_rgba8(), size)?.into(),
        false => copy::<Rgb888>(&image.into_rgb8(), size)?.into(),
    })
}

pub(super) fn copy<F: KnownFormat>(bytes: &[u8], size: Size) -> Result<Surface<F>> {
    let mut pixels = surface(size)?;
    pixels.bytes_mut().copy_from_slice(bytes);
    Ok(pixels)
}

pub(super) fn fault(error: ImageError) -> Error {
    match error {
        ImageError::IoError(_) => Error::cut_off(),
        ImageError::Unsupported(_) => Error::new(ErrorKind::Unsupported, error),
        error => Error::malformed(error.to_string().trim()),
    }
}
