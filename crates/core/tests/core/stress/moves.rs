//! Pixels that move within one picture. They read their neighbours, so bands do not apply.

use rasterbob_core::{Point, Rect};

use super::{minus, wide, within};
use crate::model;
use crate::support::{Dice, Image, Kind, edges};

pub(super) fn copy_within<F: Kind>(dice: &mut Dice) {
    let format = F::format(dice);
    let target = Image::new(dice, format).in_one_piece();
    let from = dice.rect_near(target.visible());
    let to = dice.offset_onto(from.size().into(), target.visible());
    target.assert_draws::<F>(&(from, to), &|view| view.copy_within(from, to), &|at, below| {
        let read = minus(at, minus(wide(to), wide(from.origin())));
        within(from, read)
            .and(within(target.visible(), read))
            .map_or(below, |_| model::store(target.get(read), format, at, below))
    });
}

pub(super) fn scroll<F: Kind>(dice: &mut Dice) {
    let format = F::format(dice);
    let target = Image::new(dice, format).in_one_piece();
    let offset: Point = dice.point_near(Rect::from(target.visible().size()).inset(-4));
    target.assert_draws::<F>(&offset, &|view| view.scroll(offset), &|at, below| {
        let bits = target.get([0, 1].map(|axis| {
            let [start, end] = edges(target.visible())[axis];
            start + (at[axis] - wide(offset)[axis] - start).rem_euclid(end - start)
        }));
        model::store(bits, format, at, below)
    });
}
