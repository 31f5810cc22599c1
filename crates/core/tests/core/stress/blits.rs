//! Sprites drawn unscaled.

use rasterbob_core::{AnyColor, Blend, Color, Indexed8, PixelFormat, Stamp};

use super::{minus, sides, wide, within};
use crate::model::{self, Look, Texel};
use crate::support::{Art, Dice, Image, Kind};

/// A target and a sprite that can be drawn on it.
pub(super) fn stage<F: Kind>(dice: &mut Dice) -> (PixelFormat, Image, Art) {
    let format = F::format(dice);
    let (target, mut art) = (Image::new(dice, format), Art::new(dice, format));
    art.perhaps_mask(dice, target.visible());
    (format, target, art)
}

pub(super) fn blit<F: Kind>(dice: &mut Dice) {
    let (format, target, art) = stage::<F>(dice);
    let (bounds, mirrors) = (art.bounds(), model::mirrors(art.look.flip));
    let (offset, is_prepared) = (dice.offset_onto(bounds, target.visible()), dice.one_in(4));
    target.assert_draws::<F>(
        &(&art, offset, is_prepared),
        &|view| match is_prepared {
            // In a box, it has moved from where its table was made.
            true => view.blit_prepared(&Box::new(view.prepare(F::sprite(&art))), offset),
            false => view.blit(F::sprite(&art), offset),
        },
        &|at, below| {
            within(bounds, minus(at, wide(offset))).map_or(below, |inner| {
                art.look.put(art.texel(bounds, mirrors, inner), format, at, below)
            })
        },
    );
}

pub(super) fn blit_parts<F: Kind>(dice: &mut Dice) {
    let (format, target, art) = stage::<F>(dice);
    let stamps: Vec<_> = (0..dice.u32(..4))
        .map(|_| {
            let part = dice.rect_near(art.bounds());
            (part, dice.offset_onto(part.size().into(), target.visible()), dice.flip())
        })
        // A part's pixels are counted from its corner, so it cannot reach past the end of `i32`.
        .filter(|(part, ..)| i32::try_from(part.width().max(part.height())).is_ok())
        .collect();
    let is_prepared = dice.bool();
    target.assert_draws::<F>(
        &(&art, &stamps, is_prepared),
        &|view| {
            let stamps = stamps.iter().map(|&(part, at, flip)| Stamp::new(part, at).flip(flip));
            if is_prepared {
                let prepared = view.prepare(F::sprite(&art));
                return stamps.for_each(|stamp| view.blit_prepared_part(&prepared, stamp));
            }
            view.blit_parts(F::sprite(&art), stamps);
        },
        &|at, below| {
            stamps.iter().fold(below, |below, &(part, corner, flip)| {
                let shown = part.intersect(art.bounds());
                let mirrors = [0, 1]
                    .map(|axis| model::mirrors(flip)[axis] != model::mirrors(art.look.flip)[axis]);
                within(shown, minus(at, minus(wide(corner), wide(part.origin()))))
                    .map_or(below, |inner| {
                        art.look.put(art.texel(shown, mirrors, inner), format, at, below)
                    })
            })
        },
    );
}

pub(super) fn tile<F: Kind>(dice: &mut Dice) {
    let (format, target, art) = stage::<F>(dice);
    let (bounds, rect) = (art.bounds(), dice.rect_near(target.visible()));
    target.assert_draws::<F>(
        &(&art, rect),
        &|view| view.tile(F::sprite(&art), rect),
        &|at, below| {
            within(rect, at).filter(|_| !bounds.is_empty()).map_or(below, |inner| {
                let inner = [0, 1].map(|axis| inner[axis] % sides(bounds)[axis]);
                art.look.put(
                    art.texel(bounds, model::mirrors(art.look.flip), inner),
                    format,
                    at,
                    below,
                )
            })
        },
    );
}

pub(super) fn blit_scanlines(dice: &mut Dice) {
    let format = dice.color_format();
    let (target, frame) = (Image::new(dice, format), Image::new(dice, PixelFormat::Indexed8));
    let (memory, offset) = (frame.fenced(), dice.offset_onto(frame.visible(), target.visible()));
    let colors: Vec<Color> = (0..220).map(|_| dice.u32(..).to_le_bytes().into()).collect();
    let palette_of = |y: i64| &colors[y.rem_euclid(20) as usize..];
    let look = Look { blend: Blend::Over, ..Look::default() };
    target.assert_draws::<AnyColor>(
        &(&frame, offset),
        &|view| {
            view.blit_scanlines(frame.view::<Indexed8>(&memory), offset, |y| palette_of(y.into()))
        },
        &|at, below| {
            let from = minus(at, wide(offset));
            within(frame.visible(), from).map_or(below, |_| {
                let entry =
                    palette_of(from[1]).get(frame.get(from) as usize).unwrap_or(&Color::BLACK);
                look.put(Texel::Straight((*entry).into()), format, at, below)
            })
        },
    );
}
