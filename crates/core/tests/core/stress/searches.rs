//! Scans and collision masks.

use rasterbob_core::{AnyColor, Indexed8, Mask, PixelFormat, Point, Rect};

use super::{minus, wide, within};
use crate::model;
use crate::support::{Art, Dice, Image, Kind, Tally, at_every_level, places};

pub(super) fn find(dice: &mut Dice) {
    let format = dice.pick(PixelFormat::ALL);
    let mut image = Image::new(dice, format);
    let (all, padding) = (u32::MAX >> (32 - format.bits_per_pixel()), model::padding_bits(format));
    let used = all & !padding;
    let least = dice.u32(..=used);
    let most = least.saturating_add(dice.u32(..) >> dice.u32(16..32) >> 8).min(used);
    let values = [least, most, dice.u32(..=used)];
    let is_range = dice.bool();
    let is_wanted =
        |bits| if is_range { (least..=most).contains(&bits) } else { values.contains(&bits) };

    // Matches are few, among near misses, so that any one pixel may decide.
    let rarity = image.visible().size().area() as u32 + 1;
    for at in places(image.visible()) {
        let bits = match dice.one_in(rarity) {
            true => dice.pick(&values),
            false => dice.pick(&[least.wrapping_sub(1), most.wrapping_add(1), !least]),
        };
        image.set(at, bits & used | dice.u32(..) & padding);
    }
    let (memory, rect) = (image.fenced(), dice.rect_near(image.visible()));
    let expected = places(image.visible())
        .find(|&at| within(rect, at).is_some() && is_wanted(image.get(at) & used));

    let dirt = dice.u32(..) & padding;
    at_every_level(|level| {
        macro_rules! search {
            ($view:expr, $values:expr) => {{
                let (view, values @ [least, most, _]) = ($view, $values);
                match is_range {
                    true => (view.find(rect, least..=most), view.scan(rect, least..=most)),
                    false => (view.find(rect, &values), view.scan(rect, &values)),
                }
            }};
        }
        let (found, is_found) = match format {
            PixelFormat::Indexed8 => {
                search!(image.view::<Indexed8>(&memory), values.map(|value| value as u8))
            }
            _ => search!(image.view::<AnyColor>(&memory), values.map(|value| value | dirt)),
        };
        assert_eq!(
            (found.map(wide), is_found),
            (expected, expected.is_some()),
            "{level} {image:?} {rect:?} {values:x?} {is_range}"
        );
    });
    let compared = rect.intersect(image.visible()).size().area();
    Tally { compared, affected: expected.is_some().into(), ..Tally::default() }.record();
}

/// A sprite, and the least alpha that counts as solid.
#[derive(Debug)]
struct Solid(Art, u8);

impl Solid {
    fn new(dice: &mut Dice) -> Self {
        let format =
            dice.pick(&[PixelFormat::Indexed8, PixelFormat::Rgba8888, PixelFormat::Coverage8]);
        Self(Art::new(dice, format), dice.alpha())
    }

    fn mask(&self) -> Mask {
        let Self(art, threshold) = self;
        match art.image.format() == PixelFormat::Indexed8 && art.look.palette.is_none() {
            true => Mask::new(<Indexed8 as Kind>::sprite(art), *threshold),
            false => Mask::new(<AnyColor as Kind>::sprite(art), *threshold),
        }
    }

    fn has(&self, at: [i64; 2]) -> bool {
        let Self(art, threshold) = self;
        within(art.bounds(), at).is_some_and(|inner| {
            let texel = art.texel(art.bounds(), model::mirrors(art.look.flip), inner);
            let alpha =
                model::times(texel.premultiplied()[3], art.look.tint.map_or(255, |tint| tint[3]));
            alpha > 0 && alpha >= *threshold
        })
    }
}

pub(super) fn mask(dice: &mut Dice) {
    let (first, second) = (Solid::new(dice), Solid::new(dice));
    let mask = first.mask();
    at_every_level(|level| assert_eq!(first.mask(), mask, "{level} {first:?}"));
    let around: Rect = first.0.bounds().inset(-1);
    for at in places(around) {
        assert_eq!(
            mask.get(Point::new(at[0] as i32, at[1] as i32)),
            first.has(at),
            "{at:?} {first:?}"
        );
    }

    let (other, offset) = (second.mask(), dice.offset_onto(second.0.bounds(), first.0.bounds()));
    let shared: Vec<_> = places(first.0.bounds())
        .filter(|&at| first.has(at) && second.has(minus(at, wide(offset))))
        .collect();
    assert_eq!(
        (
            mask.overlaps(&other, offset),
            mask.first_overlap(&other, offset).map(wide),
            mask.overlap_count(&other, offset) as usize
        ),
        (!shared.is_empty(), shared.first().copied(), shared.len()),
        "{first:?} {second:?} {offset:?}"
    );
    Tally { compared: around.size().area(), affected: shared.len() as u64, ..Tally::default() }
        .record();
}
