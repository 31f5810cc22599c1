//! Sprites that are stretched, turned and warped.

use rasterbob_core::{Address, Angle, Rect, Transform};

use super::blits::stage;
use super::{minus, sides, wide, within};
use crate::model::{self, Estimate, Look, Texel};
use crate::support::{Art, Dice, Kind, edges};

/// The look with which part of a sprite is stretched over `pixels`, and what pixel `at` shows with no flip.
fn stretched(art: &Art, part: Rect, pixels: [i64; 2], at: [i64; 2]) -> (Look, Texel) {
    let look = art.look.sampled(sides(part) == pixels);
    let position = [0, 1].map(|axis| 128 * (2 * at[axis] + 1) * sides(part)[axis] / pixels[axis]);
    let texel = look.sample(position, |at| art.texel(part, [false; 2], at));
    (look, texel)
}

/// How much of the filter lies inside the sprite, at a position in 256ths of a texel.
fn inside(art: &Art, look: &Look, position: [i64; 2]) -> u8 {
    let solid = |at| {
        Texel::Premultiplied([255 * u8::from(within(art.bounds().size().into(), at).is_some()); 4])
    };
    look.sample(position, solid).premultiplied()[3]
}

/// A place in a rectangle, counted from whichever corner the sprite's flip makes the first.
fn unflipped(art: &Art, rect: Rect, at: [i64; 2]) -> Option<[i64; 2]> {
    let (inner, mirrors) = (within(rect, at)?, model::mirrors(art.look.flip));
    Some(
        [0, 1].map(
            |axis| if mirrors[axis] { sides(rect)[axis] - 1 - inner[axis] } else { inner[axis] },
        ),
    )
}

pub(super) fn stretch<F: Kind>(dice: &mut Dice) {
    let (format, target, art) = stage::<F>(dice);
    let (bounds, mut rect) = (art.bounds(), dice.rect_near(target.visible()));
    if dice.one_in(4) {
        let [across, down] = [dice.u32(1..4), dice.u32(1..3)];
        rect = Rect::new(rect.left(), rect.top(), bounds.width() * across, bounds.height() * down);
    }
    target.assert_draws::<F>(
        &(&art, rect),
        &|view| view.stretch(F::sprite(&art), rect),
        &|at, below| {
            unflipped(&art, rect, at).filter(|_| !bounds.is_empty()).map_or(below, |inner| {
                let (look, texel) = stretched(&art, bounds, sides(rect), inner);
                look.put(texel, format, at, below)
            })
        },
    );
}

pub(super) fn nine_slice<F: Kind>(dice: &mut Dice) {
    let (format, target, art) = stage::<F>(dice);
    let (middle, rect) = (dice.rect_near(art.bounds().inset(1)), dice.rect_near(target.visible()));
    // Along one axis: the ends of the slice in the sprite, its length, and the place in it.
    let slice = |axis: usize, at: i64| {
        let ([start, end], room) = (edges(art.bounds())[axis], sides(rect)[axis]);
        let [inner_start, inner_end] = edges(middle)[axis].map(|edge| edge.clamp(start, end));
        let (mut before, mut after) = (inner_start - start, end - inner_end);
        if before + after > room {
            before = before * room / (before + after);
            after = room - before;
        }
        match at {
            _ if at < before => ([start, inner_start], before, at),
            _ if at < room - after => {
                ([inner_start, inner_end], room - before - after, at - before)
            }
            _ => ([inner_end, end], after, at - (room - after)),
        }
    };
    target.assert_draws::<F>(
        &(&art, middle, rect),
        &|view| view.nine_slice(F::sprite(&art), middle, rect),
        &|at, below| {
            let Some([x, y]) = unflipped(&art, rect, at) else { return below };
            let (([left, right], width, x), ([top, bottom], height, y)) =
                (slice(0, x), slice(1, y));
            match Rect::from_edges(left as i32, top as i32, right as i32, bottom as i32) {
                part if part.is_empty() => below,
                part => {
                    let (look, texel) = stretched(&art, part, [width, height], [x, y]);
                    look.put(texel, format, at, below)
                }
            }
        },
    );
}

/// Axes whose inverse is exact too, so that even positions on a texel's edge have one answer.
fn exact_axes(dice: &mut Dice) -> [[f32; 2]; 2] {
    let (is_scaled, is_sheared) = (dice.bool(), dice.one_in(3));
    let [x, y] = [(); 2].map(|()| match is_scaled {
        true => dice.pick(&[1.0, 1.0, -1.0, 2.0, -4.0, 0.5, 0.25]),
        false => 1.0,
    });
    let [a, b] = [(); 2].map(|()| if is_sheared { dice.i32(-8..=8) as f32 / 8.0 } else { 0.0 });
    quarter_turned(dice, [[x, x * a], [y * b, y * (1.0 + a * b)]])
}

/// Any scale, turned by quarters or by any angle.
fn inexact_axes(dice: &mut Dice) -> [[f32; 2]; 2] {
    let [x, y] = [(); 2].map(|()| {
        let any = dice.between(0.4, 3.0);
        dice.pick(&[any, any, any, -any, 1.5, 3.0])
    });
    if dice.bool() {
        return quarter_turned(dice, [[x, 0.0], [0.0, y]]);
    }
    let turn = Transform::IDENTITY.rotate(Angle::degrees(dice.between(0.0, 360.0)));
    let [x_axis, y_axis, _] = turn.scale((x, y)).to_columns();
    [x_axis, y_axis]
}

fn quarter_turned(dice: &mut Dice, axes: [[f32; 2]; 2]) -> [[f32; 2]; 2] {
    (0..dice.pick(&[0, 0, 0, 1, 2, 3])).fold(axes, |axes, _| axes.map(|[x, y]| [-y, x]))
}

pub(super) fn draw<F: Kind>(dice: &mut Dice) {
    let (format, target, mut art) = stage::<F>(dice);
    let is_extended = dice.one_in(5) && !art.bounds().is_empty();
    if is_extended && dice.one_in(4) {
        art.look.address = Address::Transparent;
    }
    let (bounds, area) = (art.bounds(), target.visible());
    let is_far =
        [bounds, area].iter().any(|rect| wide(rect.origin()).iter().any(|at| at.abs() > 9999));
    let is_exact = is_far || dice.bool();
    let [x_axis, y_axis] = if is_exact { exact_axes(dice) } else { inexact_axes(dice) };
    // The point `pivot` of the sprite lands on `place`. Each is counted from its picture's corner.
    let unit = dice.pick(&[1, 2, 256]);
    let [pivot, place] = [bounds, area]
        .map(|rect| sides(rect).map(|side| dice.i64(0..=side * unit) as f32 / unit as f32));
    // Two steps, since one `f32` cannot hold every `i32`.
    let shift = |[x, y]: [i64; 2]| {
        Transform::at(((x & !255) as f32, (y & !255) as f32))
            * Transform::at(((x & 255) as f32, (y & 255) as f32))
    };
    let transform = shift(wide(area.origin()))
        * Transform::from_columns([x_axis, y_axis, place]).pivot((pivot[0], pivot[1]))
        * shift(minus([0; 2], wide(bounds.origin())));

    let [[a, b], [c, d], place, pivot] =
        [x_axis, y_axis, place, pivot].map(|pair| pair.map(f64::from));
    let in_256ths = |at: [i64; 2]| {
        let [x, y] =
            [0, 1].map(|axis| (at[axis] - edges(area)[axis][0]) as f64 + 0.5 - place[axis]);
        let turned = [d * x - c * y, a * y - b * x];
        [0, 1].map(|axis| (turned[axis] / (a * d - b * c) + pivot[axis]) * 256.0)
    };
    // Rounding may put a position that is all but on a boundary on either side.
    let error = if is_exact { 0.0 } else { 1e-3 };
    let is_axis_aligned = (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0);
    let is_whole = |at: f64| at.rem_euclid(256.0) == 128.0;
    let is_on_centers = is_axis_aligned
        && [a + b, c + d].map(f64::abs) == [1.0; 2]
        && in_256ths(wide(area.origin())).into_iter().all(is_whole);
    let (look, mirrors) = (art.look.sampled(is_on_centers), model::mirrors(art.look.flip));
    // On a boundary, a centre counts as just right of it, or else just below.
    let slopes = [[d, -c], [-b, a]].map(|steps| steps.map(|step| step / (a * d - b * c)));
    let nudges = slopes.map(|steps| if steps < [0.0; 2] { -1e-5 } else { 0.0 });
    let shown = |position: [i64; 2], at, below| {
        if is_extended {
            return extended(&art, &look, position, &|texel, coverage| {
                look.put_covered(texel, coverage, format, at, below)
            });
        }
        within(bounds.size().into(), position.map(|place| place >> 8)).map_or(below, |_| {
            look.put(look.sample(position, |at| art.texel(bounds, mirrors, at)), format, at, below)
        })
    };
    target.assert_draws_one_of::<F>(
        &(&art, transform, is_extended),
        &|view| {
            view.draw(
                if is_extended { art.extended::<F>() } else { F::hard_edges(F::sprite(&art)) },
                transform,
            )
        },
        &|at, below| {
            let [columns, rows] = [0, 1]
                .map(|axis| Estimate { value: in_256ths(at)[axis] + nudges[axis], error }.floors());
            let positions = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
            Some(positions.map(|position| shown(position, at, below)).collect())
        },
    );
}

/// What `put` makes of an endless sprite at a position in 256ths of a texel.
fn extended(
    art: &Art,
    look: &Look,
    position: [i64; 2],
    put: &dyn Fn(Texel, Option<u8>) -> u32,
) -> u32 {
    let (bounds, mirrors, address) =
        (art.bounds(), model::mirrors(art.look.flip), art.look.address);
    let texel = look.sample(position, |at| {
        let folded = [0, 1].map(|axis| {
            let (side, at) = (sides(bounds)[axis], at[axis]);
            match address {
                Address::Wrap => at.rem_euclid(side),
                Address::Mirror => at.rem_euclid(2 * side).min((-1 - at).rem_euclid(2 * side)),
                _ => at,
            }
        });
        art.texel(bounds, mirrors, folded)
    });
    put(texel, (address == Address::Transparent).then(|| inside(art, look, position)))
}

pub(super) fn warp<F: Kind>(dice: &mut Dice) {
    let (format, target, mut art) = stage::<F>(dice);
    if dice.one_in(6) {
        art.look.address = Address::Transparent;
    }
    let (bounds, mirrors, address) =
        (art.bounds(), model::mirrors(art.look.flip), art.look.address);
    let look = art.look.sampled(false);
    // Coordinates of so few bits are exact all the way.
    let pool = [(); 37].map(|()| match dice.u32(..12) {
        0 => dice.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 0.0, 1.0, -1.0]),
        1..6 => dice.i32(0..1024) as f32 / 1024.0,
        _ => dice.i32(-3072..3072) as f32 / 1024.0,
    });
    let uv = |[x, y]: [i64; 2]| {
        [x + 11 * y, 5 * x + y + 7].map(|place| pool[place.rem_euclid(37) as usize])
    };
    let fold = |coordinate: f64| match address {
        Address::Wrap => coordinate.rem_euclid(1.0),
        Address::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        _ => coordinate.clamp(0.0, 1.0),
    };
    target.assert_draws::<F>(
        &(&art, pool),
        &|view| {
            view.warp(art.extended::<F>(), |first, us, vs| {
                for (x, (u, v)) in (first.x.into()..).zip(us.iter_mut().zip(vs)) {
                    [*u, *v] = uv([x, first.y.into()]);
                }
            });
        },
        &|at, below| {
            if bounds.is_empty() {
                return below;
            }
            let sides = sides(bounds);
            // The cast turns NaN into 0.
            let position =
                [0, 1].map(|axis| (fold(uv(at)[axis].into()) * 256.0 * sides[axis] as f64) as i64);
            let texel = art.look.sample(position, |at| {
                let wrapped = [0, 1].map(|axis| at[axis].rem_euclid(sides[axis]));
                art.texel(bounds, mirrors, if address == Address::Wrap { wrapped } else { at })
            });
            let unfolded = [0, 1].map(|axis| {
                (f64::from(uv(at)[axis]) * 256.0 * sides[axis] as f64).floor().clamp(-1e12, 1e12)
                    as i64
            });
            let coverage = (address == Address::Transparent).then(|| inside(&art, &look, unfolded));
            look.put_covered(texel, coverage, format, at, below)
        },
    );
}
