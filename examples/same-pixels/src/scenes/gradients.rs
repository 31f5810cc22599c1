//! Shapes filled with gradients.

use rasterbob_core::{
    Color, Fill, Gradient, Interpolation, PixelFormat, Rect, Shape, Transform, Vec2,
};

use super::paint_operations::any_shape;
use super::{BLENDS, COMMON_FORMATS, DRAWS, FORMATS, NARROW_FORMATS, any_format};
use crate::Scene;
use crate::dice::Dice;
use crate::recorder::Recorder;

type Kind = for<'a> fn(&'a [(f32, Color)], Rect, &mut Dice) -> Gradient<'a>;

pub(super) fn scenes() -> Vec<Scene> {
    let kinds: [(&str, Kind); 4] = [
        ("gradient_linear", linear),
        ("gradient_radial", radial),
        ("gradient_focal", focal),
        ("gradient_conic", conic),
    ];
    let families = |(name, kind): (&str, Kind)| {
        [
            Scene::new(format!("{name}/formats"), move |recorder, dice| {
                for format in FORMATS.repeat(3) {
                    draw(recorder, kind, format, dice, |gradient, _| gradient.into());
                }
            }),
            Scene::new(format!("{name}/blends"), move |recorder, dice| {
                for &blend in BLENDS {
                    for format in COMMON_FORMATS {
                        draw(recorder, kind, format, dice, |it, _| it.blend(blend).into());
                    }
                }
            }),
            Scene::new(format!("{name}/tile_mode"), move |recorder, dice| {
                for _ in 0..DRAWS {
                    let format = any_format(dice);
                    draw(recorder, kind, format, dice, |it, dice| {
                        it.address(dice.address()).into()
                    });
                }
            }),
            Scene::new(format!("{name}/dither"), move |recorder, dice| {
                for format in NARROW_FORMATS.repeat(4) {
                    draw(recorder, kind, format, dice, |gradient, _| gradient.into());
                }
            }),
            Scene::new(format!("{name}/transform"), move |recorder, dice| {
                for _ in 0..DRAWS {
                    draw(recorder, kind, any_format(dice), dice, |it, dice| {
                        it.transform(skew(dice)).into()
                    });
                }
            }),
            Scene::new(format!("{name}/straight"), move |recorder, dice| {
                for _ in 0..DRAWS {
                    draw(recorder, kind, any_format(dice), dice, |it, dice| {
                        it.interpolation(Interpolation::Straight).opacity(dice.byte() | 128).into()
                    });
                }
            }),
            Scene::new(format!("{name}/follow_shape"), move |recorder, dice| {
                for _ in 0..DRAWS {
                    recorder.colors(any_format(dice), dice, |target, dice| {
                        let (area, stops) =
                            (target.visible(), [(0.2, dice.color()), (0.9, dice.color())]);
                        let fill = Fill::from(kind(&stops, area, dice)).follow_shape();
                        target.fill_shape(Shape::from(area).transform(skew(dice)), fill);
                    });
                }
            }),
            Scene::new(format!("{name}/border"), move |recorder, dice| {
                for _ in 0..DRAWS {
                    draw(recorder, kind, any_format(dice), dice, |gradient, dice| {
                        Fill::from(gradient).border(dice.float(0.4..5.0), dice.color())
                    });
                }
            }),
        ]
    };
    kinds.into_iter().flat_map(families).collect()
}

/// Half run straight across or down.
fn linear<'a>(stops: &'a [(f32, Color)], area: Rect, dice: &mut Dice) -> Gradient<'a> {
    let (from, to) = (dice.position(area), dice.position(area));
    let to = dice.pick(&[to, to, Vec2::new(to.x, from.y), Vec2::new(from.x, to.y)]);
    Gradient::linear(from, to, stops)
}

fn radial<'a>(stops: &'a [(f32, Color)], area: Rect, dice: &mut Dice) -> Gradient<'a> {
    Gradient::radial(dice.position(area), dice.float(5.0..60.0), stops)
}

/// Some have the focus outside the circle.
fn focal<'a>(stops: &'a [(f32, Color)], area: Rect, dice: &mut Dice) -> Gradient<'a> {
    let radius = dice.float(0.0..12.0);
    radial(stops, area, dice).focus(dice.position(area), dice.pick(&[0.0, radius]))
}

fn conic<'a>(stops: &'a [(f32, Color)], area: Rect, dice: &mut Dice) -> Gradient<'a> {
    Gradient::conic(dice.position(area), dice.angle(), stops)
}

fn skew(dice: &mut Dice) -> Transform {
    let mut near = |value: f32| value + dice.float(-0.4..0.4);
    Transform::from_columns([
        [near(1.0), near(0.0)],
        [near(0.0), near(1.0)],
        [near(3.0), near(-2.0)],
    ])
}

fn draw(
    recorder: &mut Recorder,
    kind: Kind,
    format: PixelFormat,
    dice: &mut Dice,
    finish: impl for<'a> FnOnce(Gradient<'a>, &mut Dice) -> Fill<'a>,
) {
    let places: [&[f32]; 3] = [&[0.0, 1.0], &[0.1, 0.5, 0.8], &[0.0, 0.3, 0.3, 0.45, 0.9, 1.0]];
    let (places, is_opaque) = (dice.pick(&places), dice.one_in(2));
    let mut color = || if is_opaque { dice.color().with_alpha(255) } else { dice.color() };
    let stops: Vec<_> = places.iter().map(|&place| (place, color())).collect();
    recorder.colors(format, dice, |target, dice| {
        let area = target.visible();
        let corners = [(); 5].map(|()| dice.position(area));
        let shape = any_shape(&corners, area, dice);
        target.fill_shape(shape, finish(kind(&stops, area, dice), dice));
    });
}
