//! The operations that take a sprite. Each chooses only where it goes.

use rasterbob_core::{
    Angle, AnyColor, Fill, Format, Index, Indexed8, Mesh, Rect, Sprite, Stamp, Transform, Vec2,
    Vertex, ViewMut,
};
use rasterbob_effects::{Vortex, Warp};
use rasterbob_sprites::{
    Anchor, Batch, Bob, Cut, Grid, Playhead, Sheet, TextureId, Tile, TileMap, Wrap,
};

use super::{meshes, paint_operations};
use crate::dice::Dice;

#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub(super) name: &'static str,
    pub(super) colors: fn(&mut ViewMut<'_, AnyColor>, Sprite<'_>, &mut Dice),
    pub(super) indices: fn(&mut ViewMut<'_, Indexed8>, Sprite<'_, Index>, &mut Dice),
}

macro_rules! operations {
    ($($name:ident),*) => {
        &[$(Operation { name: stringify!($name), colors: $name, indices: $name }),*]
    };
}

pub(super) const OPERATIONS: &[Operation] = operations![
    blit,
    blit_parts,
    stretch,
    tile,
    nine_slice,
    draw_aligned,
    draw_rotated,
    warp,
    mesh_flat,
    mesh_perspective,
    shape_sprite,
    vortex,
    tile_map,
    bob,
    batch
];

fn blit<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    target.blit(sprite, dice.corner(target.visible()));
}

fn blit_parts<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    let stamps = [(); 5].map(|()| {
        let corner = dice.point(sprite.size().into());
        let part = Rect::new(corner.x, corner.y, dice.count(1..24), dice.count(1..16));
        Stamp::new(part, dice.corner(area)).flip(dice.flip())
    });
    target.blit_parts(sprite, stamps);
}

/// Whole factors have kernels of their own.
fn stretch<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let (area, size) = (target.visible(), sprite.size());
    let (at, factor) = (dice.corner(area), dice.count(1..5));
    let rect = match dice.count(0..5) {
        0 => Rect::new(at.x, at.y, size.width * factor, size.height * factor),
        1 => Rect::new(at.x + 9, at.y + 9, size.width / (factor + 1), size.height / (factor + 1)),
        _ => dice.rect(area),
    };
    target.stretch(sprite, rect);
}

fn tile<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let narrow = sprite.crop(Rect::new(9, 5, dice.count(1..9), dice.count(1..20)));
    let sprite = dice.pick(&[sprite, sprite, narrow]);
    target.tile(sprite, dice.rect(target.visible()));
}

fn nine_slice<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let middle = Rect::from(sprite.size()).inset(dice.int(2..9)).translate((dice.int(-2..3), 1));
    target.nine_slice(sprite, middle, dice.rect(target.visible()));
}

/// Moved by a fraction, scaled, mirrored, or rotated by quarters.
fn draw_aligned<F: Format>(
    target: &mut ViewMut<'_, F>,
    sprite: Sprite<'_, F::Ink>,
    dice: &mut Dice,
) {
    let [x, y] = [(); 2].map(|()| {
        let (shrunk, enlarged) = (dice.float(0.2..1.0), dice.float(1.0..4.0));
        dice.pick(&[1.0, 1.0, 2.0, 0.5, shrunk, enlarged]) * dice.pick(&[1.0, 1.0, -1.0])
    });
    let place = Transform::at(dice.position(target.visible().inset(10)))
        .rotate(Angle::degrees(dice.pick(&[0.0, 0.0, 0.0, 90.0, 180.0, 270.0])))
        .scale((x, dice.pick(&[x, y])));
    target.draw(sprite, place.pivot(Rect::from(sprite.size()).center()));
}

fn rotation<I: rasterbob_core::Ink>(
    area: Rect,
    sprite: Sprite<'_, I>,
    dice: &mut Dice,
) -> Transform {
    let uneven = Vec2::new(dice.float(0.3..3.0), dice.float(0.3..3.0) * dice.pick(&[1.0, -1.0]));
    Transform::at(dice.position(area.inset(10)))
        .rotate(dice.angle())
        .scale(dice.pick(&[Vec2::new(1.0, 1.0), uneven]))
        .pivot(Rect::from(sprite.size()).center())
}

fn draw_rotated<F: Format>(
    target: &mut ViewMut<'_, F>,
    sprite: Sprite<'_, F::Ink>,
    dice: &mut Dice,
) {
    target.draw(sprite, rotation(target.visible(), sprite, dice));
}

/// `Raster::warp`, or a `Warp` for each pixel or on a grid. Coordinates run past the edges.
fn warp<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let (area, zoom, bend) = (target.visible(), dice.float(0.5..3.0), dice.float(-1.0..1.0));
    let map = move |at: Vec2| Vec2::new(at.x * zoom + bend * at.y * at.y, at.y * zoom - at.x * 0.3);
    match dice.count(0..3) {
        0 => Warp::new(map).draw(target, sprite, dice.rect(area)),
        1 => Warp::new(map).mesh(dice.count(1..12)).draw(target, sprite, dice.rect(area)),
        _ => target.warp(sprite, |first, u, v| {
            let first = first - area.origin();
            for ((u, v), x) in u.iter_mut().zip(v).zip(first.x..) {
                let at = Vec2::new(x as f32 / area.width() as f32, first.y as f32 / 40.0);
                Vec2 { x: *u, y: *v } = map(at);
            }
        }),
    }
}

/// Loose triangles, or a rectangle, which may be reduced to a blit.
fn mesh_flat<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    if dice.one_in(2) {
        let vertices: [Vertex; 9] = meshes::vertices(area, dice);
        return target.draw_mesh(&Mesh::unindexed(&vertices).texture(sprite));
    }
    let unscaled = Rect::from(sprite.size()).translate(dice.corner(area));
    let rect = if dice.one_in(2) { unscaled } else { dice.rect(area) };
    target.draw_mesh(&Mesh::new(&meshes::quad(rect), &meshes::QUAD).texture(sprite));
}

fn mesh_perspective<F: Format>(
    target: &mut ViewMut<'_, F>,
    sprite: Sprite<'_, F::Ink>,
    dice: &mut Dice,
) {
    let (vertices, area) = (meshes::solid(dice), target.visible());
    let mesh = Mesh::unindexed(&vertices).texture(sprite).camera(meshes::camera(dice), area);
    meshes::draw_with_depth(target, &[mesh]);
}

fn shape_sprite<F: Format>(
    target: &mut ViewMut<'_, F>,
    sprite: Sprite<'_, F::Ink>,
    dice: &mut Dice,
) {
    let area = target.visible();
    let corners = [(); 5].map(|()| dice.position(area));
    let shape = paint_operations::any_shape(&corners, area, dice);
    let place = match dice.count(0..3) {
        0 => Transform::at(dice.corner(area)),
        1 => Transform::at(dice.corner(area)).scale(dice.float(0.5..3.0)),
        _ => rotation(area, sprite, dice),
    };
    target.fill_shape(shape, Fill::sprite(sprite, place));
}

/// At the sprite's own size, what lies outside the radius is only copied.
fn vortex<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let area = target.visible();
    let vortex = Vortex::new(dice.float(0.1..0.9), Angle::degrees(dice.float(-90.0..90.0)));
    let moved = vortex.center((dice.float(0.0..1.0), dice.float(0.0..1.0)));
    let meshed = vortex.mesh(dice.count(2..20));
    let rects = [area, dice.rect(area), Rect::from(sprite.size()).translate(dice.corner(area))];
    dice.pick(&[vortex, moved, moved.circular(), meshed]).draw(target, sprite, dice.pick(&rects));
}

fn tile_map<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let cells = [(); 7 * 5].map(|()| {
        let tile = Tile::new(dice.count(0..7) as u16);
        let flipped = tile.flip(dice.flip());
        dice.pick(&[tile, tile, tile, flipped, flipped.transposed(), Tile::EMPTY])
    });
    let grid = dice.pick(&[Grid::cells_of(8, 8), Grid::cells_of(9, 9).margin(1).spacing(2)]);
    let map = TileMap::new(&cells[..], 7, grid).expect("whole rows").wrap(dice.pick(&[
        Wrap::None,
        Wrap::Horizontal,
        Wrap::Vertical,
        Wrap::Both,
    ]));
    let at = dice.corner(target.visible());
    match dice.one_in(4) {
        true => map.draw_scanlines(target, &[sprite], |y| (at.x + (y >> 1 & 3), at.y)),
        false => map.draw_with(target, &[sprite], Transform::at(at)),
    }
}

fn bob<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let size = sprite.size();
    let pictures = [(sprite, Cut::Grid(Grid::cells_of(size.width / 2 - 1, size.height / 2 - 1)))];
    let sheet = Sheet::new(&pictures, &[]).expect("four frames");
    for frame in 0..4 {
        let anchors =
            [Anchor::Pivot, Anchor::TopLeft, Anchor::Center, Anchor::At(Vec2::new(3.0, 9.5))];
        let mut bob = Bob::new(dice.position(target.visible().inset(8)));
        bob.playhead = Playhead::still(frame);
        (bob.anchor, bob.flip) = (dice.pick(&anchors), dice.flip());
        let mut scaled = bob;
        scaled.scale = Vec2::new(dice.float(0.5..2.5), dice.float(0.5..2.5));
        let mut rotated = scaled;
        rotated.angle = dice.angle();
        dice.pick(&[bob, bob, scaled, rotated]).draw(target, &sheet);
    }
}

/// The entries lie deep enough to hide each other.
fn batch<F: Format>(target: &mut ViewMut<'_, F>, sprite: Sprite<'_, F::Ink>, dice: &mut Dice) {
    let (area, texture, mut batch) = (target.visible(), TextureId::new(0), Batch::new());
    for _ in 0..dice.pick(&[3, 8, 30]) {
        _ = match dice.count(0..8) {
            0 => batch.draw(texture, rotation(area, sprite, dice)),
            1 => batch.blit(texture, dice.corner(area)).flip(dice.flip()),
            2 => batch.blit(texture, dice.corner(area)).crop(dice.rect(sprite.size().into())),
            _ => batch.blit(texture, dice.corner(area)),
        };
    }
    batch.render(target, &[sprite]);
}
