//! What only batches have: orders, tinted entries, a camera, lists of meshes, layers, and redrawing.

use rasterbob_core::{
    AnyColor, Canvas, Color, Layer, Matrix, Mesh, Paint, PixelFormat, Rect, Shape, Sprite,
    Transform, ViewMut,
};
use rasterbob_sprites::{Batch, LastFrame, Order, TextureId};

use super::{DRAWS, any_blend, any_format, meshes};
use crate::dice::Dice;
use crate::{Scene, art};

pub(super) fn scenes() -> Vec<Scene> {
    type Draw = fn(&mut ViewMut<'_, AnyColor>, &mut Dice);
    let draws: [(&str, Draw); 6] = [
        ("batch/entries", entries),
        ("batch/orders", orders),
        ("batch/camera", camera),
        ("batch/redraw", redraw),
        ("batch/meshes", mesh_list),
        ("batch/layers", layers),
    ];
    let scene = |(name, draw): (&str, Draw)| {
        Scene::new(name, move |recorder, dice| {
            (0..DRAWS).for_each(|_| recorder.colors(any_format(dice), dice, draw));
            let large = art::background(PixelFormat::Xrgb8888, art::LARGE_TARGET);
            recorder.colors_on(large, dice, draw);
        })
    };
    draws.map(scene).into()
}

fn textures(dice: &mut Dice) -> [Sprite<'static>; 3] {
    let [plain, keyed] = [(); 2].map(|()| art::sprite(any_format(dice), art::SPRITE));
    [plain.sprite(), keyed.keyed(art::KEY), art::INDICES.with_palette(&*art::CLEAR_PALETTE)]
}

/// Adds entries of every kind.
fn record(batch: &mut Batch, count: usize, area: Rect, dice: &mut Dice) {
    for _ in 0..count {
        let texture = TextureId::new(dice.count(0..3) as usize);
        let entry = match dice.count(0..7) {
            0 => batch.fill(dice.rect(area), Paint::new(dice.color(), any_blend(dice))),
            1 => batch.draw(texture, Transform::at(dice.position(area)).rotate(dice.angle())),
            2 => {
                let vertices = meshes::vertices::<4>(area, dice);
                batch.draw_mesh(dice.pick(&[None, Some(texture)]), &vertices, &meshes::QUAD)
            }
            _ => batch.blit(texture, dice.corner(area)),
        };
        let entry = entry.depth(dice.int(0..5) as f32);
        if dice.one_in(4) {
            entry.tint(dice.color());
        }
    }
}

fn recorded(area: Rect, dice: &mut Dice) -> Batch {
    let mut batch = Batch::new();
    record(&mut batch, area.width() as usize / 6, area, dice);
    batch
}

fn entries(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    recorded(target.visible(), dice).render(target, &textures(dice));
}

fn orders(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let mut batch = recorded(target.visible(), dice);
    batch.set_order(dice.pick(&[Order::Texture, Order::BackToFront, Order::FrontToBack]));
    batch.render(target, &textures(dice));
}

fn camera(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let mut batch = recorded(Rect::new(-40, -30, 80, 60), dice);
    let camera = meshes::camera(dice) * Matrix::scaling([0.06, -0.06, 1.0]);
    batch.set_camera(Some((camera, target.visible())));
    batch.render(target, &textures(dice));
}

/// Which rectangles are returned is free to improve, so only the pixels count.
fn redraw(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let (area, textures) = (target.visible(), textures(dice));
    let (mut batch, mut last) = (recorded(area, dice), LastFrame::new(dice.color()));
    for _ in 0..3 {
        batch.redraw(&mut last, target, &textures);
        record(&mut batch, 1, area, dice);
    }
}

fn mesh_list(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let (area, [texture, ..]) = (target.visible(), textures(dice));
    let [first, second, third] = [(); 3].map(|()| meshes::vertices::<9>(area, dice));
    let list = [
        Mesh::unindexed(&first).texture(texture),
        Mesh::unindexed(&second).clip(dice.rect(area)),
        Mesh::unindexed(&third),
    ];
    let (mut batch, mut last) = (Batch::new(), LastFrame::new(Color::BLUE));
    let is_whole = dice.one_in(2);
    for meshes in [&list[..], &list[..2]] {
        let mut frame = batch.record(area);
        meshes.iter().for_each(|mesh| frame.draw_mesh(mesh));
        if is_whole {
            return frame.render(target);
        }
        frame.redraw(&mut last, target);
    }
}

fn layers(target: &mut ViewMut<'_, AnyColor>, dice: &mut Dice) {
    let (area, textures, mut batch) = (target.visible(), textures(dice), Batch::new());
    let mut frame = batch.record(area);
    for texture in textures {
        let layer = Layer::new().opacity(dice.color().a).blend(any_blend(dice));
        let disc = Shape::circle(area.center(), area.width() as f32 / 2.5);
        frame.push_layer(layer.clip(disc)).expect("there are few textures");
        frame.fill(dice.rect(area), dice.color());
        frame.blit(texture, dice.corner(area));
    }
    frame.render(target);
}
