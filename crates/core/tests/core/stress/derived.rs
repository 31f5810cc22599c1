//! Packed and outlined sprites, through every verb, held equal to a copy that was unpacked or
//! outlined here. Other cases hold the drawing of such a copy equal to the model.

use rasterbob_core::*;

use crate::model::{self, Rgba};
use crate::support::{Dice, Fenced, Image, Kind};

#[derive(Clone, Copy, Debug)]
enum Verb {
    Blit(Point),
    Tile(Rect),
    Stretch(Rect),
    Draw(Transform, Option<Address>),
    Shape(Transform),
    Warp,
    Mesh(Rect),
    /// These two crop the sprite, which gives each part an outline of its own.
    Part(Rect, Point),
    NineSlice(Rect, Rect),
}

impl Verb {
    fn new(dice: &mut Dice, sprite: Rect, area: Rect, may_crop: bool) -> Self {
        let (at, rect, part) =
            (dice.offset_onto(sprite, area), dice.rect_near(area), dice.rect_near(sprite));
        let (any, zoom) = (dice.between(0.0, 360.0), [1.0, dice.between(0.1, 3.0)]);
        let turn =
            Transform::at(area.center()).rotate(Angle::degrees(dice.pick(&[0.0, 90.0, any, any])));
        let turn = turn.scale((dice.pick(&zoom), dice.pick(&zoom))).pivot(sprite.center());
        let address =
            dice.pick(&[Address::Wrap, Address::Mirror, Address::Clamp, Address::Transparent]);
        let verbs = [
            Self::Blit(at),
            Self::Tile(rect),
            Self::Stretch(rect),
            Self::Draw(turn, None),
            Self::Draw(turn, Some(address)),
            Self::Shape(turn),
            Self::Warp,
            Self::Mesh(area),
            Self::Part(part, area.origin()),
            Self::NineSlice(part, rect),
        ];
        dice.pick(&verbs[..if may_crop { 10 } else { 8 }])
    }

    fn run<F: Kind>(self, view: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>) {
        match self {
            Self::Blit(at) => view.blit(sprite, at),
            Self::Tile(rect) => view.tile(sprite, rect),
            Self::Stretch(rect) => view.stretch(sprite, rect),
            Self::Draw(turn, address) => {
                view.draw(address.map_or(sprite, |address| sprite.extended(address)), turn)
            }
            Self::Shape(turn) => view.fill_shape(
                Shape::circle(turn.apply(sprite.bounds().center()), 30.0),
                Fill::sprite(sprite, turn),
            ),
            Self::Warp => view.warp(sprite, |first, us, vs| {
                for (x, (u, v)) in (first.x..).zip(us.iter_mut().zip(vs)) {
                    [*u, *v] = [(x * 3 + first.y) % 37, (first.y * 5 - x) % 41]
                        .map(|place| place as f32 / 29.0);
                }
            }),
            Self::Mesh(area) => {
                let corner = |[u, v]: [f32; 2]| {
                    let place = [
                        area.left() as f32 + u * area.width() as f32,
                        area.top() as f32 + v * area.height() as f32,
                        0.0,
                    ];
                    Vertex::new(place, [u, v]).with_color(Color::rgb(255, (u * 99.0) as u8, 200))
                };
                let corners = [[-0.2, 0.0], [1.7, 0.1], [0.1, 1.6]].map(corner);
                view.draw_mesh(&Mesh::new(&corners, &[0_u16, 1, 2]).texture(sprite));
            }
            Self::Part(part, at) => view.blit_parts(sprite, [Stamp::new(part, at)]),
            Self::NineSlice(middle, rect) => view.nine_slice(sprite, middle, rect),
        }
    }
}

/// Gives both sprites one random look, and asserts that a random verb draws them alike.
fn assert_alike<F: Kind>(dice: &mut Dice, sprites: [Sprite<'_, F::Ink>; 2], may_crop: bool) {
    let format = F::format(dice);
    let (target, flip, address) =
        (Image::near_origin(dice, format), dice.flip(), dice.pick(&[None, Some(Address::Wrap)]));
    let [derived, copy] =
        sprites.map(|sprite| address.map_or(sprite, |address| sprite.extended(address)).flip(flip));
    assert_eq!(derived.bounds(), copy.bounds());
    let verb = Verb::new(dice, copy.bounds(), target.visible(), may_crop);
    let right = target.clone().drawn::<F>(&|view| verb.run(view, copy));
    target.assert_draws::<F>(&(derived, verb), &|view| verb.run(view, derived), &|at, _| {
        right.get(at)
    });
}

fn assert_colors_alike(dice: &mut Dice, sprites: [Sprite<'_>; 2], may_crop: bool) {
    let filter = dice.pick(&[
        Filter::Nearest,
        Filter::Nearest,
        Filter::Bilinear,
        Filter::SharpBilinear,
        Filter::Area,
    ]);
    let (tint, blend) = (dice.color().into(), dice.blend());
    assert_alike::<AnyColor>(
        dice,
        sprites.map(|sprite| sprite.filter(filter).tint(tint).blend(blend)),
        may_crop,
    );
}

fn assert_indices_alike(dice: &mut Dice, sprites: [Sprite<'_, Index>; 2], may_crop: bool) {
    let palette: Vec<Color> = (0..dice.pick(&[9, 256])).map(|_| dice.color().into()).collect();
    match dice.bool() {
        true => assert_alike::<Indexed8>(dice, sprites, may_crop),
        false => {
            assert_colors_alike(dice, sprites.map(|sprite| sprite.with_palette(&palette)), may_crop)
        }
    }
}

pub(super) fn packed(dice: &mut Dice) {
    let (packing, is_low_first, is_bottom_up) = (
        dice.pick(&[Packing::ONE_BIT, Packing::TWO_BITS, Packing::FOUR_BITS]),
        dice.bool(),
        dice.one_in(4),
    );
    let (bits, [width, height]) = (packing.bits_per_pixel() as usize, dice.size());
    let row_len = (width as usize * bits).div_ceil(8);
    let pitch = row_len + dice.usize(..3);
    let mut bytes = vec![0; (pitch * height as usize).saturating_sub(pitch - row_len)];
    dice.fill(&mut bytes);
    let value = |Point { x, y }| {
        let row = if is_bottom_up { height as i32 - 1 - y } else { y };
        let bit = |number: usize| {
            let at = x as usize * bits + number;
            let byte = bytes[row as usize * pitch + at / 8];
            if is_low_first {
                (byte >> (at % 8) & 1) << number
            } else {
                (byte >> (7 - at % 8) & 1) << (bits - 1 - number)
            }
        };
        (0..bits).map(bit).sum::<u8>()
    };
    let (memory, size) = (Fenced::before_guard(&bytes), Size::new(width, height));
    let bitmap = Bitmap::new(
        if is_low_first { packing.low_bits_first() } else { packing },
        &memory,
        size,
        pitch,
    )
    .unwrap();
    let (bitmap, part) = (
        if is_bottom_up { bitmap.bottom_up() } else { bitmap },
        dice.rect_near(size.into()).intersect(Rect::from(size).inset(-3)),
    );
    if dice.bool() {
        let copy = Surface::<Indexed8>::from_fn(size, value).unwrap();
        return assert_indices_alike(
            dice,
            [bitmap.indices(), copy.sprite()].map(|sprite| sprite.keyed(0).crop(part)),
            true,
        );
    }
    let copy = Surface::<Coverage8>::from_fn(size, |at| {
        Color::WHITE.with_alpha(value(at) * (255 / ((1 << bits) - 1)))
    })
    .unwrap();
    assert_colors_alike(
        dice,
        [bitmap.coverage(), copy.sprite()].map(|sprite| sprite.crop(part)),
        true,
    );
}

pub(super) fn outlined(dice: &mut Dice) {
    let [width, height] = dice.size().map(|side| side.max(1));
    let cross = |at: Point| {
        [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| at + step.into() - Point::new(1, 1))
    };
    if dice.bool() {
        let art = Surface::<Indexed8>::from_fn((width, height), |_| dice.pick(&[5, 5, 5, 5, 1, 2]))
            .unwrap();
        let outlined = |at| {
            let [own, rest @ ..] = cross(at).map(|at| art.get(at).unwrap_or(5));
            if own == 5 && rest != [5; 4] { 7 } else { own }
        };
        let copy = Surface::<Indexed8>::from_fn((width + 2, height + 2), outlined).unwrap();
        return assert_indices_alike(
            dice,
            [art.keyed(5).outlined(7), copy.translate((1, 1)).keyed(5)],
            false,
        );
    }
    let (color, rarity) = (dice.color(), dice.pick(&[1, 4]));
    let art = Surface::<Rgba8888>::from_fn((width, height), |_| {
        if dice.one_in(rarity) { dice.color().into() } else { Color::TRANSPARENT }
    })
    .unwrap();
    let outlined = |at| -> Rgba {
        let [own, rest @ ..] =
            cross(at).map(|at| model::premultiply(art.get(at).unwrap_or_default().into()));
        let behind = model::multiply(
            model::premultiply(color),
            [rest.iter().map(|other| other[3]).max().unwrap(); 4],
        );
        [0, 1, 2, 3].map(|c| own[c] + model::times(behind[c], !own[3]))
    };
    let mut copy = Surface::<PremulRgba8888>::new((width + 2, height + 2)).unwrap();
    for at in copy.visible().rows().flat_map(|y| (0..width as i32 + 2).map(move |x| Point { x, y }))
    {
        copy.set_pixel(at, u32::from_le_bytes(outlined(at)));
    }
    assert_colors_alike(
        dice,
        [art.sprite().outlined(color.into()), copy.translate((1, 1)).sprite()],
        false,
    );
}
