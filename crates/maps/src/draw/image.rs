//! Drawing an image layer. Copies of a picture are drawn one by one, unless they are so small that
//! they would cost more than their pixels: then they are one draw that wraps.

use rasterbob_core::{
    Address, AnyColor, CallbackInputs, Canvas, Filter, Point, Rect, Size, Sprite, Transform, Vec2,
    ViewMut,
};

use super::{BLOCK, Target, scratch, shown};
use crate::{Camera, Tile};

/// The most pixels of a copy that is wrapped, unless the map is zoomed out.
const MAX_WRAPPED_AREA: u64 = 256;
const ENDLESS: Rect = Rect::new(-1 << 30, -1 << 30, 1 << 31, 1 << 31);

/// `repeats` is for across, and down.
pub(super) fn draw<'a>(
    target: &mut Target<'_, 'a>,
    picture: Sprite<'a>,
    repeats: [bool; 2],
    camera: Camera,
) {
    let (size, zoom, place) = (picture.size(), camera.zoom, camera.transform());
    let zoomed = |side: u32| (side as f32 * zoom).ceil() as u32;
    let zoomed = Size::new(zoomed(size.width), zoomed(size.height));
    let max_area = if zoom < 1.0 { u64::from(BLOCK * BLOCK) } else { MAX_WRAPPED_AREA };
    if repeats == [false; 2] || zoomed.area() > max_area {
        let copies = shown(target.visible(), place).intersect(repeated(size.into(), repeats));
        for corner in corners(copies, size) {
            Tile::new(0).draw(target, picture, Transform::at(corner), place);
        }
        return;
    }

    let [first, end] = [Vec2::ZERO, Vec2::new(size.width as f32, size.height as f32)]
        .map(|corner| place.apply(corner));
    let copy = Rect::from_edges(first.snap().x, first.snap().y, end.snap().x, end.snap().y);
    let area = repeated(copy, repeats).intersect(target.visible());
    if zoom >= 1.0 {
        return target.clip_mut(area).draw(picture.extended(Address::Wrap), place);
    }
    // Where it does not repeat, its texels lie on pixels, so that opposite edges do not mix.
    let axis =
        |repeats: bool, start: f32, [own, zoomed]: [u32; 2], snapped: (i32, u32)| match repeats {
            true => (zoomed, start, own as f32 * zoom / zoomed as f32),
            false => (snapped.1.min(zoomed), snapped.0 as f32, 1.0),
        };
    let across = axis(repeats[0], first.x, [size.width, zoomed.width], (copy.left(), copy.width()));
    let down = axis(repeats[1], first.y, [size.height, zoomed.height], (copy.top(), copy.height()));
    let shrunk = Size::new(across.0, down.0);
    let place = Transform::at((across.1, down.1)).scale((across.2, down.2));
    if !area.is_empty() && shrunk.area() > 0 {
        let [[a, _], [_, b], [x, y]] = place.to_columns().map(|column| column.map(f32::to_bits));
        let settings = [a, b, x, y, shrunk.width, shrunk.height];
        let draw = move |view: ViewMut<'_, AnyColor>| repeat_shrunk(view, picture, shrunk, place);
        target.callback(area, CallbackInputs::new(picture, &settings), draw);
    }
}

/// A rectangle with no end in the directions in which it repeats.
fn repeated(one: Rect, repeats: [bool; 2]) -> Rect {
    let [across, down] = repeats.map(|repeats| if repeats { ENDLESS } else { one });
    Rect::from_edges(across.left(), down.top(), across.right(), down.bottom())
}

/// Covers the target with a picture that is filtered to `size` once, however many copies show.
#[inline(never)]
fn repeat_shrunk(
    mut target: ViewMut<'_, AnyColor>,
    picture: Sprite<'_>,
    size: Size,
    place: Transform,
) {
    let mut memory = [0; (BLOCK * BLOCK) as usize];
    let mut shrunk = scratch(&mut memory, size, size.width);
    shrunk.stretch(picture.filter(Filter::Area), size.into());
    target.draw(shrunk.sprite().filter(Filter::Bilinear).extended(Address::Wrap), place);
}

/// Of boxes that tile the plane from its origin, the corners of those that touch an area.
fn corners(area: Rect, size: Size) -> impl Iterator<Item = Point> {
    let area = if area.is_empty() { Rect::default() } else { area };
    let starts = |first: i32, end: i32, side: u32| {
        (first.saturating_sub(first.rem_euclid(side as i32))..end).step_by(side as usize)
    };
    let columns = starts(area.left(), area.right(), size.width);
    starts(area.top(), area.bottom(), size.height)
        .flat_map(move |y| columns.clone().map(move |x| Point { x, y }))
}
