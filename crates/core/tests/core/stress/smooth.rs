//! Smooth shapes on any target. `tests/core/areas.rs` holds their coverage to the true area; here
//! that coverage must weigh the model's blend, under every clip.

use rasterbob_core::*;

use super::blits::stage;
use super::{minus, sides, wide};
use crate::model::{self, Texel};
use crate::support::{Dice, Image, Kind};

fn number(dice: &mut Dice, least: f32, most: f32) -> f32 {
    let any = dice.between(least, most);
    match dice.u32(..150) {
        0 => dice.pick(&[f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e-40, 0.0, -1.0]),
        1 => dice.extreme() as f32,
        2 => any * 1e5,
        3..30 => (any * 2.0).round() / 2.0,
        _ => any,
    }
}

fn point(dice: &mut Dice, area: Rect) -> Vec2 {
    let area = area.inset(-2);
    Vec2::new(
        number(dice, area.left() as f32, area.right() as f32),
        number(dice, area.top() as f32, area.bottom() as f32),
    )
}

fn shape<'a>(
    dice: &mut Dice,
    area: Rect,
    outlines: &'a Outlines,
    contours: &'a [&'a [Vec2]],
) -> Shape<'a> {
    let ([from, to], side) =
        ([(); 2].map(|()| point(dice, area)), area.width().max(area.height()) as f32);
    let [radius, other, width] = [side, side, 4.0].map(|most| number(dice, 0.0, most));
    let [start, sweep] = [(); 2].map(|()| Angle::degrees(number(dice, -400.0, 400.0)));
    let shape = dice.pick(&[
        Shape::polygon(contours[0]),
        Shape::contours(contours),
        Shape::contours(contours).fill_rule(FillRule::EvenOdd),
        Shape::polyline(contours[1]),
        Shape::path(&outlines.path),
        Shape::path(outlines.path.segments()).fill_rule(FillRule::EvenOdd),
        Shape::circle(from, radius),
        Shape::rounded_rect(from, (radius, other), [width, 0.0, other, radius]),
        Shape::rect(from - Vec2::new(radius, other) / 2.0, (radius, other)),
        Shape::ellipse(from, (radius, other)),
        Shape::rounded_rect(from - Vec2::new(radius, other) / 2.0, (radius, other), width),
        Shape::ring(from, (to - from).length(), width),
        Shape::arc(from, radius, other, start, sweep),
        Shape::line(from, to, width),
    ]);
    let shape = dice.pick(&[shape, shape, shape.round_ends(), shape.hard_edges()]);
    let stroke = Stroke::new(number(dice, 0.0, 5.0))
        .join(dice.pick(&[Join::Miter, Join::Round, Join::Bevel]))
        .cap(dice.pick(&[Cap::Butt, Cap::Round, Cap::Square]))
        .miter_limit(number(dice, 0.0, 8.0))
        .dashes(&outlines.dashes, number(dice, -9.0, 9.0));
    let shape = if dice.one_in(3) { shape.stroke(stroke) } else { shape };
    let turn = Transform::at(to).rotate(start).scale((number(dice, -2.0, 2.0), 1.0)).pivot(to);
    let (shape, width) =
        (if dice.one_in(5) { shape.transform(turn) } else { shape }, number(dice, 0.0, 3.0));
    dice.pick(&[shape, shape, shape, shape.border(width), shape.inset(width)])
}

/// What shapes borrow.
struct Outlines {
    polygons: [Vec<Vec2>; 3],
    path: Path,
    dashes: Vec<f32>,
}

impl Outlines {
    fn new(dice: &mut Dice, area: Rect) -> Self {
        let most = dice.pick(&[5, 5, 5, 40]);
        let mut polygons = [(); 3]
            .map(|()| (0..dice.u32(2..=most)).map(|_| point(dice, area)).collect::<Vec<_>>());
        if dice.one_in(4) {
            // A seam.
            let side = [polygons[0][0], polygons[0][1]];
            polygons[1].extend(side);
        }
        let segment = |dice: &mut Dice| {
            let [a, b, c] = [(); 3].map(|()| point(dice, area));
            let (line, cubic) = (Segment::LineTo(a), Segment::CubicTo(a, b, c));
            dice.pick(&[
                Segment::MoveTo(a),
                line,
                line,
                line,
                Segment::QuadTo(a, b),
                cubic,
                cubic,
                Segment::Close,
            ])
        };
        let path = (0..dice.u32(1..=most)).map(|_| segment(dice)).collect();
        Self {
            polygons,
            path,
            dashes: (0..dice.pick(&[0, 0, 0, 1, 2, 3])).map(|_| number(dice, 0.0, 6.0)).collect(),
        }
    }

    fn contours(&self) -> [&[Vec2]; 3] {
        self.polygons.each_ref().map(Vec::as_slice)
    }
}

/// A shape's coverage at each place of a picture, as it is drawn with no clip.
fn coverage<F: Kind>(shape: Shape<'_>, target: &Image) -> impl Fn([i64; 2]) -> u8 + use<F> {
    let area = target.unclipped().visible();
    let mut coverage = Surface::<Coverage8>::new(area.size()).unwrap();
    coverage
        .translate_mut(-area.origin())
        .fill_shape(if F::HAS_COLORS { shape } else { shape.hard_edges() }, Color::WHITE);
    move |at| {
        let [x, y] = minus(at, wide(area.origin()));
        coverage.bytes()[(y * sides(area)[0] + x) as usize]
    }
}

pub(super) fn solid_shape<F: Kind>(dice: &mut Dice) {
    let (format, color, blend) = (F::format(dice), dice.color(), dice.blend());
    let target = Image::near_origin(dice, format);
    let outlines = Outlines::new(dice, target.visible());
    let contours = outlines.contours();
    let shape = shape(dice, target.visible(), &outlines, &contours);
    let coverage = coverage::<F>(shape, &target);
    target.assert_draws::<F>(
        &(shape, color, blend),
        &|view| view.fill_shape(shape, F::paint(color, blend)),
        &|at, below| match F::HAS_COLORS {
            true => model::paint(blend, color, coverage(at), format, at, below),
            false => {
                if coverage(at) == 255 && model::clipped(255) >= 128 {
                    color[0].into()
                } else {
                    below
                }
            }
        },
    );
}

pub(super) fn sprite_shape<F: Kind>(dice: &mut Dice) {
    let (format, _, mut art) = stage::<F>(dice);
    let target = Image::near_origin(dice, format);
    art.perhaps_mask(dice, target.visible());

    let (outlines, bounds) = (Outlines::new(dice, target.visible()), art.bounds());
    let contours = outlines.contours();
    let (shape, corner) =
        (shape(dice, target.visible(), &outlines, &contours), target.visible().origin());
    let (coverage, mirrors) = (coverage::<F>(shape, &target), model::mirrors(art.look.flip));
    let fill = Fill::sprite(F::sprite(&art).crop(bounds), Transform::at(corner));
    target.assert_draws::<F>(&(shape, &art), &|view| view.fill_shape(shape, fill), &|at, below| {
        if bounds.is_empty() {
            return below;
        }
        let position = minus(at, wide(corner)).map(|place| place * 256 + 128);
        let look = art.look.sampled(true);
        let texel = look.sample(position, |at| art.texel(bounds, mirrors, at));
        look.put_covered(texel, Some(coverage(at)), format, at, below)
    });
}

pub(super) fn bordered_shape(dice: &mut Dice) {
    let (format, colors, width) =
        (dice.color_format(), [dice.color(), dice.color()], number(dice, 0.0, 3.0));
    let (target, blend) = (
        Image::near_origin(dice, format),
        dice.pick(&[Blend::Over, Blend::Over, Blend::Multiply, Blend::SourceIn]),
    );
    let outlines = Outlines::new(dice, target.visible());
    let contours = outlines.contours();
    let shape = shape(dice, target.visible(), &outlines, &contours);
    let [inside, border] =
        [shape.inset(width), shape.border(width)].map(|part| coverage::<AnyColor>(part, &target));
    let fill = Fill::from(Paint::new(colors[0].into(), blend)).border(width, colors[1].into());
    let look = model::Look { blend, ..Default::default() };
    target.assert_draws::<AnyColor>(
        &(shape, fill),
        &|view| view.fill_shape(shape, fill),
        &|at, below| {
            let (shares, is_straight) =
                ([inside(at), border(at)].map(f64::from), model::is_straight(format));
            // What is clear inside the border has no colour.
            let within = if colors[0][3] == 0 { [0; 4] } else { colors[0] };
            let parts = [within, colors[1]]
                .map(|color| if is_straight { color } else { model::premultiply(color) });
            let mean = [0, 1, 2, 3].map(|c| {
                let by_alpha = is_straight && c < 3;
                let [a, b] = [0, 1]
                    .map(|part| shares[part] * if by_alpha { parts[part][3].into() } else { 1.0 });
                ((f64::from(parts[0][c]) * a + f64::from(parts[1][c]) * b) / (a + b) + 0.5) as u8
            });
            let color =
                if is_straight { Texel::Straight(mean) } else { Texel::Premultiplied(mean) };
            look.put_covered(color, Some(inside(at) + border(at)), format, at, below)
        },
    );
}

/// Looks that `tests/core/filters.rs` and `gradients.rs` hold to their formulas must be the same
/// under every clip and at every level.
pub(super) fn steady_look(dice: &mut Dice) {
    let (format, _, mut art) = stage::<AnyColor>(dice);
    let target = Image::near_origin(dice, format);
    let (area, filter) =
        (target.visible(), dice.pick(&[Filter::SharpBilinear, Filter::Area, Filter::Area]));
    art.perhaps_mask(dice, area);
    art.look.address = dice.pick(&[art.look.address, art.look.address, Address::Transparent]);
    let sprite = AnyColor::sprite(&art).filter(filter).crop(art.bounds());
    let sprite =
        dice.pick(&[sprite, sprite, sprite.smooth_edges(), sprite.extended(art.look.address)]);
    let ([from, to], rect, any) =
        ([(); 2].map(|()| point(dice, area)), dice.rect_near(area), dice.between(0.0, 360.0));
    let turn = Transform::at(from).rotate(Angle::degrees(dice.pick(&[0.0, 0.0, 90.0, any])));
    let turn = turn
        .scale((number(dice, -0.5, 3.0), number(dice, 0.2, 2.0)))
        .pivot(sprite.bounds().center());
    let count = if dice.one_in(6) { dice.u32(6..40) } else { dice.u32(..6) };
    let stops: Vec<_> = (0..count)
        .map(|stop| {
            (number(dice, 0.0, 0.3) + stop as f32 / count.max(5) as f32, dice.color().into())
        })
        .collect();
    let (radial, focus) = (Gradient::radial(from, (to - from).length(), &stops), point(dice, area));
    let (focal_radius, opacity) = (number(dice, 0.0, 9.0), dice.u32(..256) as u8);
    let gradient = dice.pick(&[
        Gradient::linear(from, to, &stops),
        Gradient::linear(from, (from.x, to.y), &stops),
        Gradient::linear(from, (to.x, from.y), &stops),
        radial,
        radial.focus(focus, focal_radius),
        Gradient::conic(from, Angle::degrees(any), &stops),
    ]);
    let gradient = dice.pick(&[gradient, gradient, gradient.transform(turn.pivot(from))]);
    let gradient = dice.pick(&[gradient, gradient.interpolation(Interpolation::Straight)]);
    let gradient = dice.pick(&[gradient, gradient, gradient.opacity(opacity)]);
    let (gradient, verb) =
        (gradient.address(art.look.address).blend(art.look.blend), dice.u32(..9));
    let draw = |view: &mut ViewMut<'_, AnyColor>| match verb {
        0 | 1 => view.draw(sprite, turn),
        2 => view.stretch(sprite, rect),
        3 => view.nine_slice(sprite, sprite.bounds().inset(1), rect),
        4 => view.fill_shape(rect, Fill::sprite(sprite, turn).border(0.7, Color::RED)),
        _ => view.fill_shape(rect, gradient),
    };
    let whole = target.unclipped().drawn(&draw);
    target.assert_draws(&(verb, sprite, turn, rect, gradient), &draw, &|at, _| whole.get(at));
}
