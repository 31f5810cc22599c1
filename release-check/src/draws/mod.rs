//! Calling a scene's verb with random arguments. This folder is compiled against each library.

mod looks;
mod meshes;
mod places;

use looks::{Kind, color, flip};
use places::{beyond_doubt, offset_onto, point_near, rect_near, transform};

use super::library::{self, *};
use crate::dice::Dice;
use crate::scene::{Outcome, Scene, Verb};

pub fn run(scene: &Scene, dice: &mut Dice) -> Outcome {
    let mut bytes = scene.target.bytes.clone();
    let words = match scene.target.format {
        released_core::PixelFormat::Indexed8 => call::<Indexed8>(scene, dice, &mut bytes),
        _ => call::<AnyColor>(scene, dice, &mut bytes),
    };
    Outcome { bytes, words }
}

/// Returns [`Outcome::words`].
fn call<F: Kind>(scene: &Scene, dice: &mut Dice, memory: &mut [u8]) -> Vec<u64> {
    let mut view = F::view_mut(&scene.target, memory);
    if let Some(origin) = dice.maybe(3, "translation", places::translation) {
        view = view.into_translate(origin);
    }
    if let Some(clip) = dice.maybe(3, "clip", |dice| rect_near(dice, view.visible())) {
        view = view.into_clip(clip);
    }
    let area = view.visible();
    let rect = |dice: &mut Dice| dice.noted("rect", |dice| rect_near(dice, area));
    let offset = |dice: &mut Dice, moved| dice.noted("at", |dice| offset_onto(dice, moved, area));
    match scene.verb {
        Verb::Blit => {
            let sprite = F::sprite(scene, dice);
            view.blit(sprite, offset(dice, sprite.bounds()));
        }
        Verb::BlitParts => {
            let sprite = F::sprite(scene, dice);
            let stamps = (0..dice.u32(1..9)).map(|_| {
                let part = dice.noted("part", |dice| rect_near(dice, sprite.bounds()));
                Stamp::new(part, offset(dice, part.size().into())).flip(dice.noted("flip", flip))
            });
            view.blit_parts(sprite, stamps);
        }
        Verb::BlitScanlines => {
            let frame = looks::view::<Indexed8>(scene, dice);
            let (at, period) = (offset(dice, frame.visible()), dice.pick(&[1, 3, 20]));
            F::colors(&mut view).unwrap().blit_scanlines(frame, at, |y| {
                looks::palette(scene, y.rem_euclid(period) as usize)
            });
        }
        Verb::Tile => view.tile(F::sprite(scene, dice), rect(dice)),
        Verb::Stretch => {
            let (sprite, mut rect) = (F::sprite(scene, dice), rect(dice));
            let halves = |dice: &mut Dice| [(); 2].map(|()| dice.pick(&[1, 2, 4, 4, 6, 8, 16]));
            if let Some([across, down]) = dice.maybe(3, "size in halves of the sprite's", halves) {
                let Size { width, height } = sprite.size();
                rect = Rect::new(rect.left(), rect.top(), width * across / 2, height * down / 2);
            }
            view.stretch(sprite, rect);
        }
        Verb::NineSlice => {
            let sprite = F::sprite(scene, dice);
            let middle = dice.noted("middle", |dice| rect_near(dice, sprite.bounds().inset(2)));
            view.nine_slice(sprite, middle, rect(dice));
        }
        Verb::Draw => {
            let sprite = F::sprite(scene, dice);
            let placed = transform(dice, sprite.bounds(), area);
            view.clip_mut(beyond_doubt(placed, sprite.bounds())).draw(sprite, placed);
        }
        Verb::Warp => warp(&mut view, F::sprite(scene, dice), dice),
        Verb::Clear => view.clear(F::ink(dice.noted("ink", color))),
        Verb::Fill => view.fill(rect(dice), F::paint(dice)),
        Verb::FillMask => {
            let mask = looks::view::<Coverage8>(scene, dice);
            view.fill_mask(mask, offset(dice, mask.visible()), F::paint(dice));
        }
        Verb::Text => text(&mut view, scene, dice),
        Verb::Shape => shape(&mut view, dice),
        Verb::Polygon => {
            let corners = dice.noted("corners", |dice| places::polygon(dice, area));
            match dice.flag(4, "outline") {
                true => view.outline_polygon(&corners, F::paint(dice)),
                false => view.fill_polygon(&corners, F::paint(dice)),
            }
        }
        Verb::Mesh => return meshes::draw(&mut view, scene, dice),
        Verb::Scroll => {
            let reach = Rect::from(area.size()).inset(-9);
            view.scroll(dice.noted("by", |dice| point_near(dice, reach)));
        }
        Verb::CopyWithin => {
            let from = rect(dice);
            view.copy_within(from, offset(dice, from.size().into()));
        }
        Verb::Mask => return mask(F::sprite(scene, dice), dice),
    }
    Vec::new()
}

fn warp<F: Kind>(view: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let (step, corner) = (dice.pick(&[0.002, 0.05, 1.0]), view.visible().origin());
    let slopes = dice.noted("slopes", |dice| [(); 4].map(|()| dice.between(-step, step)));
    let jitter = dice.noted("jitter", |dice| [(); 7].map(|()| dice.number(0.4, 0.4 + step)));
    view.warp(sprite, |first, us, vs| {
        let (left, y) = (first.x.abs_diff(corner.x), first.y.abs_diff(corner.y));
        for (x, (u, v)) in (left..).zip(us.iter_mut().zip(vs)) {
            *u = x as f32 * slopes[0] + y as f32 * slopes[1] + jitter[(x + y) as usize % 7];
            *v = x as f32 * slopes[2] + y as f32 * slopes[3] + jitter[x as usize % 7];
        }
    });
}

fn text<F: Kind>(view: &mut ViewMut<'_, F>, scene: &Scene, dice: &mut Dice) {
    let (sheet, has_advances) = (looks::view::<Coverage8>(scene, dice), dice.flag(2, "advances"));
    let cell = Size::new(sheet.width().div_ceil(3).max(1), sheet.height().div_ceil(2).max(1));
    // The release cropped a glyph to its advance, clamped that to the cell, and had no built-in é.
    let advances = [cell.width.min(255) as u8; 4];
    let (mut font, mut accented) = (Font::BUILT_IN, '€');
    if dice.flag(2, "the source is the font") {
        (font, accented) = (Font::new(sheet, cell).characters("aB#g0é"), 'é');
        font = if has_advances && cell.width < 256 { font.advances(&advances) } else { font };
    }
    let text: String = dice.noted("text", |dice| {
        let letters = ['a', 'B', '#', 'g', '0', accented, 'W', ' ', '\n'];
        (0..dice.u32(1..60)).map(|_| dice.pick(&letters)).collect()
    });
    let at = dice.noted("at", |dice| offset_onto(dice, font.measure(&text).into(), view.visible()));
    view.text(&font, at, text, F::paint(dice));
}

fn shape<F: Kind>(view: &mut ViewMut<'_, F>, dice: &mut Dice) {
    let (area, paint) = (view.visible(), F::paint(dice));
    let rect = dice.noted("rect", |dice| rect_near(dice, area));
    let [from, to] = dice.noted("points", |dice| [(); 2].map(|()| point_near(dice, area)));
    // However far away the centre is, the circle passes near the view.
    let radius = f64::from(from.x.abs_diff(to.x)).hypot(from.y.abs_diff(to.y).into()) as u32;
    let names = ["line", "outline", "ellipse", "ellipse outline", "circle", "circle outline"];
    match dice.noted("shape", |dice| dice.pick(&names)) {
        "line" => view.line(from, to, paint),
        "outline" => view.outline(rect, paint),
        "ellipse" => view.fill_ellipse(rect, paint),
        "ellipse outline" => view.outline_ellipse(rect, paint),
        "circle" => view.fill_circle(from, radius, paint),
        _ => view.outline_circle(from, radius, paint),
    }
}

fn mask<I: Ink>(sprite: Sprite<'_, I>, dice: &mut Dice) -> Vec<u64> {
    let threshold = dice.noted("threshold", |dice| dice.pick(&[0, 1, 1, 40, 128, 255]));
    let placed = dice.bool().then(|| transform(dice, sprite.bounds(), Rect::new(0, 0, 40, 40)));
    let placed = placed.filter(|placed| placed.bounds(sprite.bounds()).size().area() < 1 << 18);
    let mask = match placed {
        Some(placed) => Mask::transformed(sprite, placed, threshold),
        None => Ok(Mask::new(sprite, threshold)),
    };
    let Ok(mask) = mask else { return Vec::new() };
    let area = mask.bounds();
    let edges = [area.left(), area.top(), area.right(), area.bottom()].map(|edge| edge as u64);
    let area = placed.map_or(area, |placed| area.intersect(beyond_doubt(placed, sprite.bounds())));
    let places = area.rows().flat_map(|y| area.columns().step_by(64).map(move |x| (x, y)));
    let within = |x: i32| u64::MAX >> 64_u32.saturating_sub(area.right().abs_diff(x));
    edges.into_iter().chain(places.map(|at| mask.bits(at) & within(at.0))).collect()
}
