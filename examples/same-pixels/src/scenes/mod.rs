//! The list of scenes: operations, crossed with families of settings.

mod batches;
mod effects;
mod gradients;
mod meshes;
mod paint_operations;
mod paints;
mod processing;
mod sprite_operations;
mod sprite_settings;
mod text;

use rasterbob_core::{Blend, PixelFormat};

use crate::Scene;
use crate::dice::Dice;

/// Every scene, in order of name.
pub fn scenes() -> Vec<Scene> {
    let mut scenes: Vec<_> = [
        sprite_settings::scenes(),
        paints::scenes(),
        gradients::scenes(),
        meshes::scenes(),
        batches::scenes(),
        effects::scenes(),
        processing::scenes(),
        vec![clipped()],
        PixelFormat::ALL.iter().map(|&format| of_format(format)).collect(),
        Blend::ALL.iter().map(|&blend| of_blend(blend)).collect(),
    ]
    .into_iter()
    .flatten()
    .collect();
    scenes.sort_by(|one, other| one.name.cmp(&other.name));
    scenes
}

/// Every operation from and to one format.
fn of_format(format: PixelFormat) -> Scene {
    Scene::new(format!("every_operation/{format:?}"), move |recorder, dice| {
        sprite_settings::draw_format(recorder, format, dice);
        paints::draw_format(recorder, format, dice);
    })
}

/// Every operation in one mode.
fn of_blend(blend: Blend) -> Scene {
    Scene::new(format!("every_operation/{blend:?}"), move |recorder, dice| {
        sprite_settings::draw_blend(recorder, blend, dice);
        paints::draw_blend(recorder, blend, dice);
        // `Destination` rightly draws nothing.
        recorder.may_be_idle |= blend == Blend::Destination;
    })
}

/// Every operation under nested clips.
fn clipped() -> Scene {
    Scene::new("every_operation/clipped", |recorder, dice| {
        recorder.is_clipping = true;
        for format in COMMON_FORMATS {
            sprite_settings::draw_format(recorder, format, dice);
            paints::draw_format(recorder, format, dice);
            processing::draw_format(recorder, format, dice);
        }
    })
}

/// How many draws a scene has, unless it goes through a list.
const DRAWS: usize = 64;

/// The formats and modes that the other scenes choose from. They are not `ALL`, so that a new
/// format or mode adds its own `every_operation` scene and changes no hash.
const FORMATS: [PixelFormat; 17] = {
    use PixelFormat::*;
    [
        Coverage8,
        Gray8,
        Rgb565,
        Rgb565Swapped,
        Bgr565,
        Rgb555,
        Bgr555,
        Argb1555,
        Argb4444,
        Rgb888,
        Bgr888,
        Rgba8888,
        Bgra8888,
        PremulRgba8888,
        PremulBgra8888,
        Rgbx8888,
        Xrgb8888,
    ]
};
const BLENDS: &[Blend] = Blend::ALL.split_at(Blend::Fade as usize + 1).0;

/// One of each kind: 16 bits, opaque, premultiplied and straight. These have the most fast paths.
const COMMON_FORMATS: [PixelFormat; 4] = [
    PixelFormat::Rgb565,
    PixelFormat::Xrgb8888,
    PixelFormat::PremulBgra8888,
    PixelFormat::Bgra8888,
];

/// Those that dither.
const NARROW_FORMATS: [PixelFormat; 7] = {
    use PixelFormat::*;
    [Rgb565, Rgb565Swapped, Bgr565, Rgb555, Bgr555, Argb1555, Argb4444]
};

/// Half are common ones.
fn any_format(dice: &mut Dice) -> PixelFormat {
    if dice.one_in(2) { dice.pick(&COMMON_FORMATS) } else { dice.pick(&FORMATS) }
}

/// Half are source-over.
fn any_blend(dice: &mut Dice) -> Blend {
    if dice.one_in(2) { Blend::Over } else { dice.pick(BLENDS) }
}

/// Runs an expression with a type that stands for each colour format in turn.
macro_rules! for_each_format {
    ($F:ident => $body:expr) => {
        for_each_format!(
            $F => $body; Coverage8 Gray8 Rgb565 Rgb565Swapped Bgr565 Rgb555 Bgr555 Argb1555 Argb4444
            Rgb888 Bgr888 Rgba8888 Bgra8888 PremulRgba8888 PremulBgra8888 Rgbx8888 Xrgb8888
        )
    };
    ($F:ident => $body:expr; $($format:ident)*) => {{$({
        type $F = rasterbob_core::$format;
        $body;
    })*}};
}
use for_each_format;
