//! The families of paints, each drawn by every operation that takes one.

use rasterbob_core::{Blend, Paint, PixelFormat};

use super::paint_operations::{OPERATIONS, Operation};
use super::{BLENDS, COMMON_FORMATS, DRAWS, FORMATS, any_blend};
use crate::dice::Dice;
use crate::recorder::Recorder;
use crate::{Scene, art};

type Family = fn(&mut Recorder, Operation, &mut Dice);

const FAMILIES: [(&str, Family); 3] =
    [("formats", formats), ("blends", blends), ("indexed", indexed)];

pub(super) fn scenes() -> Vec<Scene> {
    let scene = |operation: Operation, (name, family): (&str, Family)| {
        Scene::new(format!("{}/{name}", operation.name), move |recorder, dice| {
            family(recorder, operation, dice);
        })
    };
    OPERATIONS.iter().flat_map(|&operation| FAMILIES.map(|it| scene(operation, it))).collect()
}

fn draw(
    recorder: &mut Recorder,
    operation: Operation,
    format: PixelFormat,
    paint: Paint,
    dice: &mut Dice,
) {
    recorder.colors(format, dice, |target, dice| (operation.colors)(target, paint, dice));
}

/// Opaque and translucent on each format, and then on large targets.
fn formats(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    for format in FORMATS.repeat(2) {
        for alpha in [255, 128, dice.byte()] {
            draw(recorder, operation, format, dice.color().with_alpha(alpha).into(), dice);
        }
    }
    for format in &COMMON_FORMATS[..2] {
        recorder.colors_on(art::background(*format, art::LARGE_TARGET), dice, |target, dice| {
            (operation.colors)(target, dice.color().into(), dice);
        });
    }
}

fn blends(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    for &blend in BLENDS {
        for format in FORMATS {
            draw(recorder, operation, format, Paint::new(dice.color(), blend), dice);
        }
    }
}

fn indexed(recorder: &mut Recorder, operation: Operation, dice: &mut Dice) {
    for _ in 0..DRAWS {
        recorder.indices(art::TARGET, dice, |target, dice| {
            (operation.indices)(target, dice.byte().into(), dice);
        });
    }
}

pub(super) fn draw_format(recorder: &mut Recorder, format: PixelFormat, dice: &mut Dice) {
    for &operation in OPERATIONS.iter().filter(|_| format != PixelFormat::Indexed8) {
        draw(recorder, operation, format, Paint::new(dice.color(), any_blend(dice)), dice);
    }
}

pub(super) fn draw_blend(recorder: &mut Recorder, blend: Blend, dice: &mut Dice) {
    for &operation in OPERATIONS {
        draw(recorder, operation, dice.pick(&FORMATS), Paint::new(dice.color(), blend), dice);
    }
}
