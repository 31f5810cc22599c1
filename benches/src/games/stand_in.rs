//! Art for a recording: in each part that is read, an opaque middle, a soft rim and a clear outside.

use std::cmp::Reverse;

use rasterbob_core::{Color, Point, Rect, Size};

use super::recording::{Call, Mode, Origin, Recording, Shares, Source, Surface, decode};
use crate::image::points;
use crate::{Image, art};

/// An image for each of the recording's pictures.
pub(super) fn paint(recording: &Recording) -> Vec<Image> {
    let mut parts = vec![Vec::new(); recording.pictures.len()];
    for call in recording.frames.iter().flatten().flat_map(|pass| &pass.calls) {
        if let Call::Blit { source, part, shares, .. } = *call
            && let Origin::Picture(picture) = recording.sources[source].origin
            && parts[picture].iter().all(|&(known, _, _)| known != part)
        {
            parts[picture].push((part, shares, recording.sources[source]));
        }
    }
    recording.pictures.iter().zip(parts).map(|(surface, parts)| picture(surface, parts)).collect()
}

fn picture(surface: &Surface, mut parts: Vec<(Rect, Shares, Source)>) -> Image {
    let (format, size) = (surface.format.pixels, surface.size);
    let index = |at: Point| (at.y * size.width as i32 + at.x) as usize;
    let grain: Vec<_> = points(size).map(art::grain(surface.number.into())).collect();
    let mut colors = grain.clone();
    // Where parts overlap, the smaller one keeps its shares.
    parts.sort_by_key(|(part, ..)| Reverse(part.width() * part.height()));
    for (part, shares, source) in parts {
        // SDL's run-length coding overlooks the key of a surface that blends by its alpha.
        let blends_by_alpha = format.has_alpha() && source.mode == Mode::Blend;
        let key = source.key.filter(|_| !blends_by_alpha);
        let clear = key.map_or(Color::TRANSPARENT, |key| decode(format, key));
        for (at, alpha) in alphas(part.size(), shares) {
            let at = index(part.origin() + at);
            colors[at] = if alpha == 0 { clear } else { grain[at].with_alpha(alpha) };
        }
    }
    Image::from_fn(format, size, |at| colors[index(at)])
}

/// Each pixel of a part and its alpha, from the middle outwards.
fn alphas(size: Size, shares: Shares) -> impl Iterator<Item = (Point, u8)> {
    let mut pixels: Vec<_> = points(size).collect();
    let count = |share: f32| (share * pixels.len() as f32).round() as usize;
    let (opaque, partial) = (count(shares.opaque), count(shares.partial));
    if opaque < pixels.len() {
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        pixels.sort_by_key(|at| {
            let (x, y) = (2 * i64::from(at.x) + 1 - width, 2 * i64::from(at.y) + 1 - height);
            (x * height).pow(2) + (y * width).pow(2)
        });
    }
    pixels.into_iter().enumerate().map(move |(rank, at)| match rank.checked_sub(opaque) {
        None => (at, 255),
        Some(step) if step < partial => (at, 254 - (254 * (2 * step + 1) / (2 * partial)) as u8),
        Some(_) => (at, 0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_has_its_shares_from_the_middle_out() {
        let shares = Shares { opaque: 0.48, partial: 0.06 };
        let pixels: Vec<_> = alphas(Size::new(50, 20), shares).collect();
        let count = |wanted| pixels.iter().filter(|(_, alpha)| *alpha == wanted).count();
        assert_eq!((pixels.len(), count(255), count(0)), (1000, 480, 460));
        assert!(pixels.contains(&(Point { x: 25, y: 10 }, 255)));
        assert!(pixels.contains(&(Point { x: 0, y: 0 }, 0)));
    }
}
