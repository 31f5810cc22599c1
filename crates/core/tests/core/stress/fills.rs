//! One colour or index: rectangles, masks and shapes.

use rasterbob_core::{AnyColor, Blend, PixelFormat, Point, Rect, ViewMut};

use super::{minus, sides, wide, within};
use crate::model::{self, Rgba};
use crate::support::{Dice, Image, Kind};

/// A target, and a paint for it.
#[derive(Debug)]
struct Stage {
    target: Image,
    color: Rgba,
    blend: Blend,
}

impl Stage {
    fn new<F: Kind>(dice: &mut Dice) -> Self {
        let format = F::format(dice);
        Self { target: Image::new(dice, format), color: dice.color(), blend: dice.blend() }
    }

    /// Asserts that each pixel is painted as many times as `coats` says.
    fn assert_paints<F: Kind>(
        &self,
        shape: &dyn std::fmt::Debug,
        draw: &dyn Fn(&mut ViewMut<'_, F>),
        coats: &dyn Fn([i64; 2]) -> usize,
    ) {
        let coat = |at, below| match F::HAS_COLORS {
            true => model::paint(self.blend, self.color, 255, self.target.format(), at, below),
            false => model::store(self.color[0].into(), PixelFormat::Indexed8, at, below),
        };
        self.target.assert_draws(&(self.color, self.blend, shape), draw, &|at, below| {
            (0..coats(at)).fold(below, |below, _| coat(at, below))
        });
    }
}

pub(super) fn fill<F: Kind>(dice: &mut Dice) {
    let stage = Stage::new::<F>(dice);
    let (rect, paint) =
        (dice.rect_near(stage.target.visible()), F::paint(stage.color, stage.blend));
    stage.assert_paints::<F>(&rect, &|view| view.fill(rect, paint), &|at| {
        within(rect, at).is_some().into()
    });
}

pub(super) fn fill_mask<F: Kind>(dice: &mut Dice) {
    let Stage { target, color, blend } = Stage::new::<F>(dice);
    let mask = Image::new(dice, PixelFormat::Coverage8);
    let (memory, offset) = (mask.fenced(), dice.offset_onto(mask.visible(), target.visible()));
    let view = mask.view::<AnyColor>(&memory).downcast().unwrap();

    target.assert_draws::<F>(
        &(&mask, offset, color, blend),
        &|screen| screen.fill_mask(view, offset, F::paint(color, blend)),
        &|at, below| {
            let from = minus(at, wide(offset));
            within(mask.visible(), from).map_or(below, |_| {
                let coverage = mask.get(from) as u8;
                match F::HAS_COLORS {
                    true => model::paint(blend, color, coverage, target.format(), at, below),
                    false if model::times(model::clipped(255), coverage) >= 128 => color[0].into(),
                    false => below,
                }
            })
        },
    );
}

#[derive(Clone, Copy, Debug)]
enum Shape<'a> {
    Line(Point, Point),
    Outline(Rect),
    Ellipse(Rect),
    EllipseOutline(Rect),
    Circle(Point, u32),
    CircleOutline(Point, u32),
    Polygon(&'a [Point]),
    PolygonOutline(&'a [Point]),
}

pub(super) fn shape<F: Kind>(dice: &mut Dice) {
    use Shape::*;
    let stage = Stage::new::<F>(dice);
    let (area, paint) = (stage.target.visible(), F::paint(stage.color, stage.blend));
    let (rect, from, to) = (dice.rect_near(area), dice.point_near(area), dice.point_near(area));
    // However far away the centre is, the circle passes near the view.
    let [across, down] = minus(wide(from), wide(to));
    let radius = (across as f64).hypot(down as f64) as u32;
    let most_corners = if dice.one_in(8) { dice.pick(&[20, 70, 300]) } else { 6 };
    let corners: Vec<_> = (0..dice.u32(..=most_corners)).map(|_| dice.point_near(area)).collect();
    let wide_corners: Vec<_> = corners.iter().copied().map(wide).collect();
    let shape = dice.pick(&[
        Line(from, to),
        Outline(rect),
        Ellipse(rect),
        EllipseOutline(rect),
        Circle(from, radius),
        CircleOutline(from, radius),
        Polygon(&corners),
        PolygonOutline(&corners),
    ]);
    let in_ellipse = |at| model::in_ellipse(wide(rect.origin()), sides(rect), at);
    let in_circle = |at| model::in_circle(wide(from), radius, at);
    stage.assert_paints::<F>(
        &shape,
        &|view| match shape {
            Line(from, to) => view.line(from, to, paint),
            Outline(rect) => view.outline(rect, paint),
            Ellipse(rect) => view.fill_ellipse(rect, paint),
            EllipseOutline(rect) => view.outline_ellipse(rect, paint),
            Circle(center, radius) => view.fill_circle(center, radius, paint),
            CircleOutline(center, radius) => view.outline_circle(center, radius, paint),
            Polygon(corners) => view.fill_polygon(corners, paint),
            PolygonOutline(corners) => view.outline_polygon(corners, paint),
        },
        &|at| match shape {
            Line(..) => model::on_line(wide(from), wide(to), at).into(),
            Outline(_) => model::on_border(|at| within(rect, at).is_some(), at).into(),
            Ellipse(_) => in_ellipse(at).into(),
            EllipseOutline(_) => model::on_border(in_ellipse, at).into(),
            Circle(..) => in_circle(at).into(),
            CircleOutline(..) => model::on_border(in_circle, at).into(),
            Polygon(_) => model::in_polygon(&wide_corners, 1, at).into(),
            PolygonOutline(_) => {
                model::on_border(|at| model::in_polygon(&wide_corners, 1, at), at).into()
            }
        },
    );
}
