//! The operations that take a colour or an index. Each chooses only its geometry.

use rasterbob_core::{
    Angle, AnyColor, Cap, Fill, FillRule, Format, Index, Indexed8, Join, Paint, Path, Rect, Shape,
    Stroke, Transform, Vec2, ViewMut,
};

use super::text::{text, text_layout, text_outlined, text_shadowed, text_truetype};
use crate::art;
use crate::dice::{Dice, RandomInk};

#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub(super) name: &'static str,
    pub(super) colors: fn(&mut ViewMut<'_, AnyColor>, Paint, &mut Dice),
    pub(super) indices: fn(&mut ViewMut<'_, Indexed8>, Paint<Index>, &mut Dice),
}

macro_rules! operations {
    ($($name:ident),*) => {
        &[$(Operation { name: stringify!($name), colors: $name, indices: $name }),*]
    };
}

pub(super) const OPERATIONS: &[Operation] = operations![
    fill,
    fill_mask,
    line,
    outline,
    fill_ellipse,
    outline_ellipse,
    fill_polygon,
    outline_polygon,
    shape_rect,
    shape_curved,
    shape_line,
    shape_polygon,
    shape_aliased,
    shape_border,
    shape_path,
    shape_stroke,
    shape_seams,
    text,
    text_layout,
    text_shadowed,
    text_outlined,
    text_truetype
];

fn fill<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    target.fill(dice.rect(target.visible()), paint);
}

fn fill_mask<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let mask = art::MASK.crop(dice.rect(art::MASK.visible()));
    target.fill_mask(mask, dice.corner(target.visible().inset(6)), paint);
}

fn line<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    let (from, to, far) = (dice.point(area), dice.point(area), dice.point(area.inset(-5000)));
    for end in [to, (to.x, from.y).into(), (from.x, to.y).into(), far, from + (9, -9).into()] {
        target.line(from, end, paint);
    }
}

fn outline<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    target.outline(dice.rect(target.visible()), paint);
}

fn fill_ellipse<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    target.fill_ellipse(dice.rect(target.visible()), paint);
    target.fill_circle(dice.point(target.visible()), dice.count(0..20), paint);
}

fn outline_ellipse<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    target.outline_ellipse(dice.rect(target.visible()), paint);
    target.outline_circle(dice.point(target.visible()), dice.count(0..40), paint);
}

fn fill_polygon<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let corners = [(); 40].map(|()| dice.point(target.visible()));
    target.fill_polygon(&corners[..dice.pick(&[3, 4, 5, 7, 40])], paint);
}

fn outline_polygon<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let corners = [(); 7].map(|()| dice.point(target.visible()));
    target.outline_polygon(&corners[..dice.pick(&[3, 4, 5, 7])], paint);
}

// ---- Anti-aliased shapes ----

/// A third are rotated and scaled about the middle of the area.
fn placed<'a>(shape: Shape<'a>, area: Rect, dice: &mut Dice) -> Shape<'a> {
    let scale = (dice.float(0.6..1.6), dice.float(0.6..1.6));
    let place = Transform::at(area.center()).rotate(dice.angle()).scale(scale).pivot(area.center());
    if dice.one_in(3) { shape.transform(place) } else { shape }
}

fn any_rect(area: Rect, dice: &mut Dice) -> Shape<'static> {
    let corner = dice.position(Rect::new(area.left(), area.top(), 20, 12));
    let size =
        (dice.float(0.3..1.0) * area.width() as f32, dice.float(0.3..1.0) * area.height() as f32);
    match dice.count(0..4) {
        0 => dice.rect(area).into(),
        1 => Shape::rect(corner, size),
        _ => Shape::rounded_rect(corner, size, dice.float(0.5..20.0)),
    }
}

fn any_curve(area: Rect, dice: &mut Dice) -> Shape<'static> {
    let (center, radius) =
        (dice.position(area.inset(14)), dice.float(0.1..0.7) * area.height() as f32);
    let (width, start, sweep) = (dice.float(0.5..14.0), dice.angle(), dice.angle());
    match dice.count(0..6) {
        0 => Shape::circle(center, radius),
        1 => Shape::ellipse(center, (dice.float(2.0..60.0), radius)),
        2 => Shape::ring(center, radius, width),
        3 => Shape::arc(center, radius, width, start, sweep),
        4 => Shape::arc(center, radius, width, start, sweep).round_ends(),
        _ => Shape::pie(center, radius, start, Angle::degrees(dice.float(40.0..360.0))),
    }
}

fn any_line(area: Rect, dice: &mut Dice) -> Shape<'static> {
    let (from, to) = (dice.position(area), dice.position(area.inset(10)));
    let to = dice.pick(&[to, to, Vec2::new(to.x, from.y), Vec2::new(from.x, to.y)]);
    let line = Shape::line(from, to, dice.float(0.3..12.0));
    if dice.one_in(2) { line.round_ends() } else { line }
}

fn any_rule(dice: &mut Dice) -> FillRule {
    dice.pick(&[FillRule::NonZero, FillRule::EvenOdd])
}

pub(super) fn any_shape<'a>(corners: &'a [Vec2], area: Rect, dice: &mut Dice) -> Shape<'a> {
    let shape = match dice.count(0..6) {
        0 | 1 => any_rect(area, dice),
        2 | 3 => any_curve(area, dice),
        4 => any_line(area, dice),
        _ => Shape::polygon(corners).fill_rule(any_rule(dice)),
    };
    placed(shape, area, dice)
}

fn shape_rect<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    target.fill_shape(placed(any_rect(area, dice), area, dice), paint);
}

fn shape_curved<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    target.fill_shape(placed(any_curve(area, dice), area, dice), paint);
}

fn shape_line<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    target.fill_shape(placed(any_line(area, dice), area, dice), paint);
}

fn shape_polygon<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    let corners = [(); 60].map(|()| dice.position(area));
    let contours = [&corners[..4], &corners[4..7], &corners[7..10]];
    let shape = match dice.one_in(3) {
        true => Shape::contours(&contours),
        false => Shape::polygon(&corners[..dice.pick(&[3, 4, 5, 9, 60])]),
    };
    target.fill_shape(placed(shape.fill_rule(any_rule(dice)), area, dice), paint);
}

fn any_path(area: Rect, dice: &mut Dice) -> Path {
    let mut path = Path::new();
    for _ in 0..dice.pick(&[2, 4, 7, 90]) {
        let [a, b, c] = [(); 3].map(|()| dice.position(area));
        match dice.count(0..8) {
            0 => path.move_to(a),
            1 => path.close(),
            2 | 3 => path.line_to(a),
            4 | 5 => path.quad_to(a, b),
            _ => path.cubic_to(a, b, c),
        };
    }
    path
}

fn shape_path<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let (area, path) = (target.visible(), any_path(target.visible(), dice));
    let shape = Shape::path(&path).fill_rule(any_rule(dice));
    // So large, it is cut to a page.
    let zoom = Transform::IDENTITY
        .scale(dice.pick(&[1.0, 1.0, 1.0, 300.0]))
        .pivot(dice.position(area) * 0.1);
    target.fill_shape(placed(shape.transform(zoom), area, dice), paint);
}

fn shape_stroke<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let (area, path) = (target.visible(), any_path(target.visible(), dice));
    let (corners, dashes) =
        ([(); 5].map(|()| dice.position(area)), [(); 3].map(|()| dice.float(0.0..12.0)));
    let stroke = Stroke::new(dice.float(0.3..9.0))
        .join(dice.pick(&[Join::Miter, Join::Round, Join::Bevel]))
        .cap(dice.pick(&[Cap::Butt, Cap::Round, Cap::Square]))
        .dashes(&dashes[..dice.pick(&[0, 0, 2, 3])], dice.float(0.0..9.0));
    let shapes = [Shape::path(&path), Shape::polyline(&corners), any_shape(&corners, area, dice)];
    target.fill_shape(dice.pick(&shapes).stroke(stroke), paint);
}

fn shape_seams<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    let [a, b, c, d] = [(); 4].map(|()| dice.position(area));
    target.fill_shape(Shape::contours(&[&[a, b, c], &[a, b, d]]).fill_rule(any_rule(dice)), paint);
}

fn shape_aliased<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    let corners = [(); 5].map(|()| dice.position(area));
    target.fill_shape(any_shape(&corners, area, dice).hard_edges(), paint);
}

fn shape_border<F: Format<Ink: RandomInk>>(
    target: &mut ViewMut<'_, F>,
    paint: Paint<F::Ink>,
    dice: &mut Dice,
) {
    let (area, width) = (target.visible(), dice.float(0.4..5.0));
    let corners = [(); 4].map(|()| dice.position(area));
    let shape = any_shape(&corners, area, dice);
    match dice.count(0..4) {
        0 => target.fill_shape(shape.border(width), paint),
        1 => target.fill_shape(shape.inset(width - 2.0), paint),
        _ => target.fill_shape(shape, Fill::from(paint).border(width, RandomInk::random(dice))),
    }
}
