//! Converting a picture to indices or to another colour format.

use rasterbob_core::{AnyView, Color, Indexed8, KnownFormat, Matcher, Palette, Point, Surface};

use super::dither::{Diffuser, Pattern};
use super::{ColorRows, Dither};
use crate::{Error, Result};

/// A picture as indices into `palette`, by [`Palette::nearest`].
///
/// A picture whose colours are all in the palette comes out exact, with any dither; one that
/// already has this palette keeps its indices. [`find_palette`](crate::find_palette) makes a
/// palette to suit.
///
/// ```
/// # use rasterbob_core::{Color, Palette, Rgb888, Surface};
/// # use rasterbob_io::{Dither, to_indexed};
/// let grey = Surface::<Rgb888>::from_fn((4, 4), |_| Color::hex(0x404040))?;
/// let dots = to_indexed(&grey, &Palette::new(&[Color::BLACK, Color::WHITE]), Dither::Ordered);
/// assert_eq!(dots.bytes().iter().sum::<u8>(), 4);
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
pub fn to_indexed<'a>(
    picture: impl Into<AnyView<'a>>,
    palette: &Palette,
    dither: Dither,
) -> Surface<Indexed8> {
    indices_of(picture.into(), palette, dither)
}

fn indices_of(picture: AnyView, palette: &Palette, dither: Dither) -> Surface<Indexed8> {
    let mut result = Surface::new(picture.size()).expect("no format is smaller than indices");
    if let AnyView::Indexed(indices, own) = picture
        && own == palette
    {
        result.rows_mut().zip(indices.rows()).for_each(|(to, from)| to.copy_from_slice(from));
        return result;
    }
    let (mut rows, mut matcher) = (ColorRows::new(picture), Matcher::new(palette));
    let mut diffuser = Diffuser::new(result.width());
    for (y, indices) in (0..).zip(result.rows_mut()) {
        let colors = rows.row(y as u32);
        match dither {
            Dither::None => {
                indices
                    .iter_mut()
                    .zip(colors)
                    .for_each(|(to, &from)| *to = matcher.nearest(from).0);
            }
            Dither::Ordered => {
                let mut places = indices.iter_mut().zip(0..);
                for run in colors.chunk_by(|a, b| a == b) {
                    let pattern = Pattern::new(run[0], &mut matcher);
                    for (index, x) in places.by_ref().take(run.len()) {
                        *index = pattern.at(Point::new(x, y));
                    }
                }
            }
            Dither::Diffusion => diffuser.row(colors, |x, color| {
                let stored;
                (indices[x], stored) = matcher.nearest(color);
                stored
            }),
        }
    }
    result
}

/// A picture in the colour format `F`. Only formats of 16 bits are dithered. In one without
/// alpha, the picture lies over black.
///
/// ```
/// # use rasterbob_core::{Color, Rgb565, Rgb888, Surface};
/// # use rasterbob_io::{Dither, to_color};
/// let sky = Surface::<Rgb888>::from_fn((64, 64), |at| Color::rgb(0, 0, at.y as u8))?;
/// let smooth: Surface<Rgb565> = to_color(&sky, Dither::Diffusion)?;
/// assert_ne!(smooth, to_color(&sky, Dither::None)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the result would take 2 GiB or more.
pub fn to_color<'a, F: KnownFormat<Ink = Color>>(
    picture: impl Into<AnyView<'a>>,
    dither: Dither,
) -> Result<Surface<F>> {
    let picture = picture.into();
    let dither = if F::FORMAT.bits_per_pixel() == 16 { dither } else { Dither::None };
    let result = match dither {
        Dither::None => Surface::from_sprite(picture),
        Dither::Ordered => Surface::from_sprite(picture.sprite().dithered()),
        Dither::Diffusion => Surface::new(picture.size()).map(|blank| diffuse(picture, blank)),
    };
    result.map_err(Error::too_large)
}

fn diffuse<F: KnownFormat<Ink = Color>>(picture: AnyView, mut result: Surface<F>) -> Surface<F> {
    let (mut rows, mut diffuser) = (ColorRows::new(picture), Diffuser::new(result.width()));
    let mut colors = Vec::new();
    for y in 0..result.height() {
        rows.row(y).clone_into(&mut colors);
        if !F::FORMAT.has_alpha() {
            colors.iter_mut().for_each(|it| *it = Color::BLACK.mix(it.with_alpha(255), it.a));
        }
        diffuser.row(&colors, |x, color| {
            let pixel = F::encode(color);
            result.set_pixel((x as i32, y as i32), pixel);
            F::decode(pixel)
        });
    }
    result
}
