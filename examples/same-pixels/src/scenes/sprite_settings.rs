//! The families of a sprite's settings, each drawn by every operation that takes a sprite.

use std::sync::LazyLock;

use rasterbob_core::{
    Bitmap, Blend, Color, Filter, Index, Ink, LightTable, Packing, PixelFormat, Rect, Remap, Size,
    Sprite, Translucency,
};

use super::sprite_operations::{OPERATIONS, Operation};
use super::{BLENDS, COMMON_FORMATS, DRAWS, FORMATS, NARROW_FORMATS, any_blend, any_format};
use crate::Scene;
use crate::art::{self, CLEAR_PALETTE, INDICES, KEY, KEY_INDEX, OPAQUE_PALETTE};
use crate::dice::Dice;
use crate::recorder::Recorder;

/// Changes a sprite that is to be drawn in an area.
type Setting<I = Color> = fn(Sprite<'static, I>, Rect, &mut Dice) -> Sprite<'static, I>;
type Family = fn(&mut Recorder, Operation, &mut Dice);

const FAMILIES: [(&str, Family); 18] = [
    ("formats", formats),
    ("blends", blends),
    ("bilinear", |recorder, operation, dice| filtered(recorder, operation, Filter::Bilinear, dice)),
    ("sharp", |recorder, operation, dice| {
        filtered(recorder, operation, Filter::SharpBilinear, dice)
    }),
    ("area", |recorder, operation, dice| filtered(recorder, operation, Filter::Area, dice)),
    ("tile_mode", |recorder, operation, dice| with(recorder, operation, extended, dice)),
    ("flip_crop", |recorder, operation, dice| with(recorder, operation, flipped_or_cropped, dice)),
    ("key", |recorder, operation, dice| with(recorder, operation, keyed, dice)),
    ("palette", |recorder, operation, dice| with(recorder, operation, paletted, dice)),
    ("tint", |recorder, operation, dice| with(recorder, operation, tinted, dice)),
    ("flash", |recorder, operation, dice| with(recorder, operation, flashed, dice)),
    ("outline", |recorder, operation, dice| with(recorder, operation, outlined, dice)),
    ("mask", |recorder, operation, dice| with(recorder, operation, masked, dice)),
    ("bitmap", |recorder, operation, dice| with(recorder, operation, packed, dice)),
    ("dither", dithered),
    ("mixed", mixed),
    ("indexed", indexed),
    ("large", large),
];

pub(super) fn scenes() -> Vec<Scene> {
    let scene = |operation: Operation, (name, family): (&str, Family)| {
        Scene::new(format!("{}/{name}", operation.name), move |recorder, dice| {
            family(recorder, operation, dice);
        })
    };
    OPERATIONS.iter().flat_map(|&operation| FAMILIES.map(|it| scene(operation, it))).collect()
}

fn source(format: PixelFormat) -> Sprite<'static> {
    match format {
        PixelFormat::Indexed8 => INDICES.with_palette(&*OPAQUE_PALETTE),
        _ => art::sprite(format, art::SPRITE).sprite(),
    }
}

/// A third have the target's own format, as art that is converted once does.
fn source_for(target: PixelFormat, dice: &mut Dice) -> Sprite<'static> {
    source(if dice.one_in(3) { target } else { any_format(dice) })
}

fn draw(
    recorder: &mut Recorder,
    operation: Operation,
    format: PixelFormat,
    dice: &mut Dice,
    sprite: impl FnOnce(Rect, &mut Dice) -> Sprite<'static>,
) {
    recorder.colors(format, dice, |target, dice| {
        (operation.colors)(target, sprite(target.visible(), dice), dice);
    });
}

// ---- Families ----

/// Every pair.
fn formats(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    for to in FORMATS {
        for from in FORMATS {
            draw(recorder, operation, to, dice, |_, _| source(from));
        }
    }
}

fn blends(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    for &blend in BLENDS {
        for to in COMMON_FORMATS.into_iter().chain([(); 3].map(|()| dice.pick(&FORMATS))) {
            draw(recorder, operation, to, dice, |_, dice| source_for(to, dice).blend(blend));
        }
    }
}

fn with(recorder: &mut Recorder, operation: Operation, setting: Setting, dice: &mut Dice) {
    for _ in 0..DRAWS {
        let to = any_format(dice);
        draw(recorder, operation, to, dice, |area, dice| setting(source_for(to, dice), area, dice));
    }
}

/// Half have other settings too, since a filter comes between those.
fn filtered(recorder: &mut Recorder, operation: Operation, filter: Filter, dice: &mut Dice) {
    for number in 0..DRAWS * 3 / 2 {
        let to = any_format(dice);
        draw(recorder, operation, to, dice, |area, dice| {
            let sprite = source_for(to, dice);
            if number % 2 == 0 { sprite } else { several(sprite, area, dice) }.filter(filter)
        });
    }
}

fn dithered(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    for to in NARROW_FORMATS.repeat(2) {
        for from in COMMON_FORMATS {
            draw(recorder, operation, to, dice, |_, dice| {
                source(from).opacity(dice.pick(&[255, 255, 140])).dithered()
            });
        }
    }
}

/// Several settings at once, and then any bytes at all.
fn mixed(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    for _ in 0..2 {
        with(recorder, operation, several, dice);
    }
    for _ in 0..DRAWS / 2 {
        let [to, from] = [(); 2].map(|()| any_format(dice));
        let noise = art::noise(from, art::SPRITE, dice);
        recorder.colors_on(art::noise(to, art::TARGET, dice), dice, |target, dice| {
            (operation.colors)(target, noise.sprite().blend(any_blend(dice)), dice);
        });
    }
}

fn indexed(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    static LIGHT: LazyLock<LightTable> =
        LazyLock::new(|| LightTable::from_palette(&OPAQUE_PALETTE, Color::BLACK));
    static GLASS: LazyLock<Translucency> = LazyLock::new(|| {
        Translucency::new(std::array::from_fn(|over| {
            std::array::from_fn(|under| ((over + 3 * under) / 4) as Index)
        }))
    });
    static TEAM: Remap = Remap::IDENTITY.with(KEY_INDEX, 90).with(200, KEY_INDEX);
    let settings: [Setting<Index>; 9] = [
        |sprite, _, _| sprite.keyed(KEY_INDEX),
        |sprite, _, _| sprite.remap(&TEAM),
        |sprite, _, dice| sprite.remap(LIGHT.level(dice.byte())),
        |sprite, _, _| sprite.translucent(&GLASS),
        |sprite, _, dice| sprite.keyed(KEY_INDEX).outlined(dice.byte()),
        |_, _, dice| bitmap(dice).indices(),
        flipped_or_cropped,
        masked,
        |sprite, _, dice| sprite.extended(dice.address()),
    ];
    for number in 0..2 * DRAWS {
        recorder.indices(art::TARGET, dice, |target, dice| {
            let sprite = (0..number % 4).fold(INDICES.sprite(), |sprite, _| {
                dice.pick(&settings)(sprite, target.visible(), dice)
            });
            (operation.indices)(target, sprite, dice);
        });
    }
}

fn large(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    let of = |format| art::sprite(format, art::LARGE_SPRITE).sprite();
    let [narrow, opaque, premultiplied, straight] = COMMON_FORMATS;
    for (to, sprite) in [
        (opaque, of(opaque)),
        (opaque, of(opaque).keyed(KEY)),
        (narrow, of(narrow)),
        (narrow, of(narrow).keyed(KEY)),
        (opaque, of(premultiplied)),
        (opaque, of(premultiplied).filter(Filter::Bilinear)),
        (narrow, of(straight)),
        (premultiplied, of(straight).filter(Filter::Bilinear).extended(dice.address())),
        (opaque, art::LARGE_INDICES.keyed(KEY_INDEX).with_palette(&*OPAQUE_PALETTE)),
    ] {
        recorder.colors_on(art::background(to, art::LARGE_TARGET), dice, |target, dice| {
            (operation.colors)(target, sprite, dice);
        });
    }
    recorder.indices(art::LARGE_TARGET, dice, |target, dice| {
        (operation.indices)(target, art::LARGE_INDICES.sprite(), dice);
    });
}

pub(super) fn draw_format(recorder: &mut Recorder, format: PixelFormat, dice: &mut Dice) {
    for &operation in OPERATIONS {
        let other = any_format(dice);
        draw(recorder, operation, other, dice, |_, dice| source(format).blend(any_blend(dice)));
        if format != PixelFormat::Indexed8 {
            draw(recorder, operation, format, dice, |_, dice| source(other).blend(any_blend(dice)));
            draw(recorder, operation, format, dice, |_, _| source(format).keyed(KEY));
        }
    }
}

pub(super) fn draw_blend(recorder: &mut Recorder, blend: Blend, dice: &mut Dice) {
    for &operation in OPERATIONS {
        for to in [dice.pick(&COMMON_FORMATS), dice.pick(&FORMATS)] {
            draw(recorder, operation, to, dice, |_, dice| source_for(to, dice).blend(blend));
        }
    }
}

// ---- Settings ----

fn several(sprite: Sprite<'static>, area: Rect, dice: &mut Dice) -> Sprite<'static> {
    let settings: [Setting; 11] = [
        paletted,
        keyed,
        flipped_or_cropped,
        extended,
        tinted,
        flashed,
        outlined,
        masked,
        |sprite, _, _| sprite.dithered(),
        |sprite, _, _| sprite.filter(Filter::Bilinear),
        |sprite, _, dice| sprite.blend(dice.pick(BLENDS)),
    ];
    let apply = |sprite, setting: Setting| match dice.one_in(4) {
        true => setting(sprite, area, dice),
        false => sprite,
    };
    settings.into_iter().fold(sprite, apply)
}

/// Sides that are powers of two wrap by masking.
fn extended(sprite: Sprite<'static>, _: Rect, dice: &mut Dice) -> Sprite<'static> {
    let square = sprite.crop(Rect::new(4, 9, 32, 16));
    let sprite = if sprite.size() == art::SPRITE && dice.one_in(3) { square } else { sprite };
    sprite.extended(dice.address()).filter(dice.pick(&[Filter::Nearest, Filter::Bilinear]))
}

fn flipped_or_cropped<I: Ink>(
    sprite: Sprite<'static, I>,
    _: Rect,
    dice: &mut Dice,
) -> Sprite<'static, I> {
    // The part stays large enough for the operations that cut it up.
    let part = Rect::new(dice.int(0..9), dice.int(0..6), dice.count(24..33), dice.count(20..24));
    match dice.count(0..3) {
        _ if sprite.size() != art::SPRITE => sprite.flip(dice.flip()),
        0 => sprite.flip(dice.flip()),
        1 => sprite.flip(dice.flip()).crop(part),
        _ => sprite.crop(part).flip(dice.flip()),
    }
}

fn keyed(sprite: Sprite<'static>, _: Rect, dice: &mut Dice) -> Sprite<'static> {
    let sprite = sprite.keyed(KEY);
    if dice.one_in(6) { sprite.blend(Blend::Replace) } else { sprite }
}

fn paletted(_: Sprite<'static>, _: Rect, dice: &mut Dice) -> Sprite<'static> {
    let palette = dice.pick(&[&*OPAQUE_PALETTE, &*CLEAR_PALETTE]);
    match dice.count(0..4) {
        0 => INDICES.with_palette(palette),
        1 => INDICES.with_palette(&palette.colors()[..dice.pick(&[16, 64, 128])]),
        2 => INDICES.with_palette(palette).keyed(KEY),
        _ => INDICES.keyed(KEY_INDEX).with_palette(palette),
    }
}

fn tinted(sprite: Sprite<'static>, _: Rect, dice: &mut Dice) -> Sprite<'static> {
    match dice.count(0..4) {
        0 => sprite.opacity(128),
        1 => sprite.opacity(dice.byte()),
        _ => sprite.tint(dice.color()),
    }
}

fn flashed(sprite: Sprite<'static>, _: Rect, dice: &mut Dice) -> Sprite<'static> {
    sprite.flash(dice.color())
}

fn outlined(sprite: Sprite<'static>, _: Rect, dice: &mut Dice) -> Sprite<'static> {
    sprite.keyed(KEY).outlined(dice.color())
}

fn masked<I: Ink>(sprite: Sprite<'static, I>, area: Rect, dice: &mut Dice) -> Sprite<'static, I> {
    sprite.masked(&*art::MASK, (area.left() + dice.int(-5..12), area.top() + dice.int(-5..8)))
}

fn bitmap(dice: &mut Dice) -> Bitmap<'static> {
    let packing = dice.pick(&[Packing::ONE_BIT, Packing::TWO_BITS, Packing::FOUR_BITS]);
    let packing = dice.pick(&[packing, packing.low_bits_first()]);
    let Size { width, .. } = art::SPRITE;
    let bitmap = Bitmap::new(packing, INDICES.bytes(), art::SPRITE, width as usize)
        .expect("more than a row's bytes");
    if dice.one_in(4) { bitmap.bottom_up() } else { bitmap }
}

fn packed(_: Sprite<'static>, _: Rect, dice: &mut Dice) -> Sprite<'static> {
    match dice.one_in(2) {
        true => bitmap(dice).coverage().tint(dice.color()),
        false => bitmap(dice).indices().keyed(0).with_palette(&*OPAQUE_PALETTE),
    }
}
