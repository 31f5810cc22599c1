//! Operations on whole pictures: converting, blurring, packing, moving and searching.

use rasterbob_core::{
    Blend, Color, Coverage8, Format, KnownFormat, Mask, Packing, Panel, PixelFormat, Point, Rect,
    Surface, Transform, ViewMut,
};

use super::{DRAWS, FORMATS, any_format, for_each_format};
use crate::Scene;
use crate::art::{self, CLEAR_PALETTE, INDICES, KEY, OPAQUE_PALETTE};
use crate::dice::{Dice, RandomInk};
use crate::recorder::Recorder;

pub(super) fn scenes() -> Vec<Scene> {
    /// A scene of an operation that works alike on colours and on indices.
    macro_rules! on_every_format {
        ($operation:ident) => {
            Scene::new(concat!(stringify!($operation), "/formats"), |recorder, dice| {
                for format in FORMATS.repeat(3) {
                    recorder.colors(format, dice, $operation);
                }
                for size in [art::TARGET, art::TARGET, art::TARGET, art::LARGE_TARGET] {
                    recorder.indices(size, dice, $operation);
                }
            })
        };
    }
    vec![
        on_every_format!(clear),
        on_every_format!(set),
        on_every_format!(scroll),
        on_every_format!(copy_within),
        Scene::new("convert/formats", |recorder, _| for_each_format!(F => convert::<F>(recorder))),
        Scene::new("convert/replace", replace),
        Scene::new("blit_scanlines/formats", blit_scanlines),
        Scene::new("blur/formats", blur),
        Scene::new("blurred/formats", |recorder, dice| {
            for_each_format!(F => blurred::<F>(recorder, dice));
        }),
        Scene::new("pack/plain", |recorder, dice| pack(recorder, |panel| panel, dice)),
        Scene::new("pack/dither", |recorder, dice| pack(recorder, Panel::dithered, dice)),
        Scene::new("scan/formats", scan),
        Scene::new("collision_mask/formats", collision_mask),
    ]
}

/// The operations that change a target in place.
pub(super) fn draw_format(recorder: &mut Recorder, format: PixelFormat, dice: &mut Dice) {
    for operation in [clear, set, scroll, copy_within] {
        recorder.colors(format, dice, operation);
    }
    recorder.colors(format, dice, |target, dice| target.blur(dice.count(1..9)));
}

fn clear<F: Format<Ink: RandomInk>>(target: &mut ViewMut<'_, F>, dice: &mut Dice) {
    target.clear(RandomInk::random(dice));
}

fn set<F: Format<Ink: RandomInk>>(target: &mut ViewMut<'_, F>, dice: &mut Dice) {
    for _ in 0..100 {
        let [from, to] = [(); 2].map(|()| dice.point(target.visible()));
        target.set(to, target.get(from).unwrap_or(RandomInk::random(dice)));
        target.set(from, RandomInk::random(dice));
    }
}

fn scroll<F: Format>(target: &mut ViewMut<'_, F>, dice: &mut Dice) {
    let (x, y) = (dice.int(-100..100), dice.int(-60..60));
    target.scroll(dice.pick(&[(x, y), (x, 0), (0, y), (x % 3, y % 3)]));
}

fn copy_within<F: Format>(target: &mut ViewMut<'_, F>, dice: &mut Dice) {
    let from = dice.rect(target.visible());
    target.copy_within(from, from.origin() + Point::new(dice.int(-12..12), dice.int(-3..4)));
}

fn convert<F: KnownFormat<Ink = Color>>(recorder: &mut Recorder) {
    let keyed = art::sprite(PixelFormat::Rgb888, art::SPRITE).keyed(KEY);
    let others = [keyed, keyed.dithered(), INDICES.with_palette(&*CLEAR_PALETTE)];
    for sprite in FORMATS.map(|from| art::sprite(from, art::SPRITE).sprite()).iter().chain(&others)
    {
        let converted = Surface::<F>::from_sprite(*sprite).expect("a small sprite");
        recorder.picture(converted.bytes(), converted.sprite());
    }
}

/// Every pair of formats, from any bytes.
fn replace(recorder: &mut Recorder, dice: &mut Dice) {
    for from in FORMATS {
        let noise = art::noise(from, art::SPRITE, dice);
        for to in FORMATS {
            recorder.colors(to, dice, |target, dice| {
                target.blit(noise.sprite().blend(Blend::Replace), dice.corner(target.visible()));
            });
        }
    }
}

fn blit_scanlines(recorder: &mut Recorder, dice: &mut Dice) {
    let palettes =
        [OPAQUE_PALETTE.colors(), CLEAR_PALETTE.colors(), &OPAQUE_PALETTE.colors()[..16]];
    for format in FORMATS.repeat(2) {
        recorder.colors(format, dice, |target, dice| {
            let (at, rows) = (dice.corner(target.visible()), dice.int(1..9));
            let frame = dice.pick(&[&*INDICES, &*art::LARGE_INDICES]);
            target.blit_scanlines(frame, at, |y| palettes[(y / rows).rem_euclid(3) as usize]);
        });
    }
}

fn blur(recorder: &mut Recorder, dice: &mut Dice) {
    for format in FORMATS {
        for radius in [1, dice.count(2..9), dice.count(9..70)] {
            recorder.colors(format, dice, |target, _| target.blur(radius));
        }
    }
    let large = art::background(PixelFormat::Xrgb8888, art::LARGE_TARGET);
    recorder.colors_on(large, dice, |target, _| target.blur(5));
}

fn blurred<F: KnownFormat<Ink = Color>>(recorder: &mut Recorder, dice: &mut Dice) {
    for radius in [dice.count(0..4), dice.count(4..20)] {
        let sprite = art::sprite(any_format(dice), art::SPRITE).keyed(KEY);
        let blurred = Surface::<F>::blurred(sprite, radius).expect("a small sprite");
        let area = blurred.visible();
        recorder.numbers(&[area.left(), area.top(), area.right(), area.bottom()]);
        recorder.picture(blurred.bytes(), blurred.sprite());
    }
}

fn pack(recorder: &mut Recorder, finish: fn(Panel) -> Panel, dice: &mut Dice) {
    let packings = [Packing::ONE_BIT, Packing::TWO_BITS, Packing::FOUR_BITS];
    let rows = packings.into_iter().flat_map(|it| [it, it.low_bits_first()]).map(Panel::rows);
    for panel in rows.chain([Panel::PAGES]).map(finish) {
        // The bytes are shown as they are, and those past a row's end must stay.
        let blank = || Surface::<Coverage8>::from_fn(art::TARGET, |_| Color::WHITE.with_alpha(90));
        let formats = [PixelFormat::Gray8, PixelFormat::Coverage8, any_format(dice)];
        for format in formats.map(Some).into_iter().chain([None]) {
            let (mut packed, pitch) = (blank().expect("small"), art::TARGET.width as usize);
            let clip = Rect::new(dice.int(0..9), dice.int(0..9), 70, 37);
            let bytes = packed.bytes_mut();
            match format {
                Some(format) => {
                    art::background(format, art::TARGET).clip(clip).pack(panel, bytes, pitch)
                }
                None => INDICES.clip(clip).pack(panel, bytes, pitch),
            }
            .expect("a byte for each pixel");
            recorder.picture(packed.bytes(), packed.sprite());
        }
    }
}

fn scan(recorder: &mut Recorder, dice: &mut Dice) {
    fn search<F: Format<Ink: RandomInk>>(target: &mut ViewMut<'_, F>, dice: &mut Dice) -> Vec<i32> {
        let (area, mut answers, mut found) = (target.visible(), Vec::new(), Vec::new());
        for _ in 0..12 {
            let [one, other] = [(); 2]
                .map(|()| target.pixel(dice.point(area.inset(4))).expect("a pixel that is inside"));
            let rect = dice.rect(area);
            answers.push(target.scan(rect, one).into());
            found.extend([target.find(rect, one), target.find(rect, &[one, other][..])]);
            found.extend([target.find(rect, one..=other), target.find(rect, other..=one)]);
        }
        for at in found {
            answers.extend(at.map_or([i32::MIN; 2], |at| [at.x, at.y]));
            at.into_iter().for_each(|at| target.set(at, RandomInk::random(dice)));
        }
        answers
    }
    let mut answers = Vec::new();
    for format in FORMATS {
        recorder.colors(format, dice, |target, dice| answers.extend(search(target, dice)));
    }
    recorder.indices(art::LARGE_TARGET, dice, |target, dice| answers.extend(search(target, dice)));
    recorder.numbers(&answers);
}

fn collision_mask(recorder: &mut Recorder, dice: &mut Dice) {
    for _ in 0..DRAWS {
        let sprite = art::sprite(any_format(dice), art::SPRITE).keyed(KEY).flip(dice.flip());
        let plain = Mask::new(sprite, dice.byte());
        let place = Transform::at((40, 24)).rotate(dice.angle()).pivot((20, 14));
        let rotated = Mask::transformed(sprite, place, 128).expect("a small sprite");
        let offset = dice.corner(Rect::new(-30, -20, 40, 30));
        let first = plain.first_overlap(&rotated, offset).unwrap_or(Point::new(-99, -99));
        recorder.numbers(&[plain.overlap_count(&rotated, offset) as i32, first.x, first.y]);

        let level = |mask: &Mask, at| if mask.get(at) { 255 } else { 0 };
        let both = |at| Color::rgb(level(&plain, at), level(&rotated, at), 0);
        let both = Surface::<rasterbob_core::Rgb888>::from_fn(art::TARGET, both).expect("small");
        recorder.picture(both.bytes(), both.sprite());
    }
}
