//! Lists of large meshes equal their meshes drawn one by one, whole and over the last frame.

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::{Batch, LastFrame, TextureId};

use crate::redraw::assert_redraws;
use crate::support::{Screen, art, pool};

#[derive(Clone)]
struct Model {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    texture: usize,
    clip: Rect,
    shift: Vec2,
}

/// Small triangles and rectangles all over, of which a few are cut, or name no vertex.
fn model(rng: &mut Rng, quads: u32, area: Rect) -> Model {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for _ in 0..quads {
        let at = [rng.i32(area.inset(-9).columns()), rng.i32(area.inset(-9).rows())];
        let (color, first) = (Color::from(rng.u32(..).to_le_bytes()), vertices.len() as u32);
        let (lean, z) = ([0.0, 3.3][rng.usize(..2)], if rng.u32(..50) == 0 { -0.5 } else { 0.0 });
        vertices.extend([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[u, v]| {
            let position = [at[0] as f32 + 7.0 * u + lean * v, at[1] as f32 + 13.0 * v, z + v];
            Vertex::new(position, [u, v]).with_color(color)
        }));
        let last = if rng.u32(..50) == 0 { 1 << 30 } else { 3 };
        indices.extend([0, 1, 2, 2, 1, last].map(|corner| first + corner));
    }
    Model {
        vertices,
        indices,
        texture: rng.usize(..3),
        clip: area.inset(rng.i32(-5..30)),
        shift: Vec2::ZERO,
    }
}

fn meshes<'a>(models: &'a [Model], art: &'a [Surface<Rgba8888>]) -> Vec<Mesh<'a>> {
    let mesh = |model: &'a Model| {
        let mesh = Mesh::new(&model.vertices, &model.indices).texture(&art[model.texture]);
        mesh.clip(model.clip).world(Transform::at(model.shift))
    };
    models.iter().map(mesh).collect()
}

fn recorded_in<'a>(batch: &'a mut Batch, area: Rect, meshes: &[Mesh<'a>]) -> Recording<'a> {
    let mut frame = batch.record(area);
    meshes.iter().for_each(|mesh| frame.draw_mesh(mesh));
    frame
}

#[test]
fn large_meshes_are_the_same_on_any_number_of_threads() {
    let rng = &mut Rng::with_seed(9);
    let (art, blank, origin) = (art(rng), Screen::new((501, 307)).unwrap(), Point::new(-31, 77));
    let area = blank.translate(origin).visible();
    let models =
        [3000, 0, 1, 40, 1500].map(|quads| Model { clip: area, ..model(rng, quads, area) });
    let (meshes, textures) =
        (meshes(&models, &art), art.iter().map(Surface::sprite).collect::<Vec<_>>());
    let (mut expected, mut batch) = (blank.clone(), Batch::new());
    for (mesh, model) in meshes.iter().zip(&models) {
        expected.translate_mut(origin).draw_mesh(mesh);
        batch.draw_mesh(Some(TextureId::new(model.texture)), &model.vertices, &model.indices);
    }
    for threads in [1, 2, 5] {
        let [mut lent, mut recorded] = [blank.clone(), blank.clone()];
        pool(threads).install(|| {
            recorded_in(&mut Batch::new(), area, &meshes).render(&mut lent.translate_mut(origin));
            batch.render(&mut recorded.translate_mut(origin), &textures);
        });
        assert!(lent == expected && recorded == expected, "{threads} threads");
    }
}

#[test]
fn small_meshes_may_share_a_long_list_of_vertices() {
    let rng = &mut Rng::with_seed(10);
    let [mut expected, mut screen] = [(); 2].map(|()| Screen::new((90, 70)).unwrap());
    let (model, mut batch) = (model(rng, 400, screen.visible()), Batch::new());
    for indices in model.indices.chunks(9) {
        expected.draw_mesh(&Mesh::new(&model.vertices, indices));
        batch.draw_mesh(None, &model.vertices, indices);
    }
    batch.render(&mut screen, &[]);
    assert!(screen == expected);
}

#[test]
fn redrawn_meshes_equal_a_whole_frame_whatever_changes() {
    let rng = &mut Rng::with_seed(11);
    let (mut art, mut screen) = (art(rng), Screen::new((610, 450)).unwrap());
    let (area, mut batch, mut last) = (screen.visible(), Batch::new(), LastFrame::new(Color::BLUE));
    let mut models = [700, 30, 1, 300].map(|quads| model(rng, quads, area)).to_vec();
    let (pools, mut small_changes) = ([pool(1), pool(3)], 0);
    for round in 0..200 {
        let (chosen, other) = (rng.usize(..models.len()), rng.usize(..models.len()));
        let Model { vertices, indices, texture, clip, shift } = &mut models[chosen];
        let (vertex, triangle) = (rng.usize(..vertices.len()), 3 * rng.usize(..indices.len() / 3));
        let kind = round % 10;
        match kind {
            0 => vertices[vertex].position[0] += 2.5,
            1 => vertices[vertex].color = Color::RED,
            2 => {
                _ = indices.splice(
                    triangle..triangle,
                    [0, 1, 2].map(|corner| vertex as u32 / 4 * 4 + corner),
                )
            }
            3 if indices.len() > 3 => _ = indices.drain(triangle..triangle + 3),
            4 => indices.rotate_left(triangle),
            5 => (*texture, *clip) = (rng.usize(..3), area.inset(rng.i32(..30).max(0))),
            6 => shift.x += 0.25,
            7 => art[*texture].set((rng.i32(0..7), rng.i32(0..9)), Color::hex(rng.u32(..))),
            8 => models.swap(chosen, other),
            _ if models.len() > 4 => _ = models.remove(chosen),
            _ => models.insert(other, model(rng, 20, area)),
        }
        let meshes = meshes(&models, &art);
        let changed = assert_redraws(
            &mut screen,
            |expected| meshes.iter().for_each(|mesh| expected.draw_mesh(mesh)),
            |screen| {
                pools[round / 10 % 2].install(|| {
                    recorded_in(&mut batch, area, &meshes).redraw(&mut last, screen).to_vec()
                })
            },
        );
        if round > 0 && kind < 4 {
            assert!(changed <= 4 * 32 * 32, "round {round} changed {changed} pixels");
            small_changes += usize::from(changed > 0);
        }
        assert_eq!(recorded_in(&mut batch, area, &meshes).redraw(&mut last, &mut screen), []);
    }
    assert!(small_changes > 50, "{small_changes}");
}

#[test]
fn a_mesh_with_a_function_is_always_redrawn() {
    let corners =
        [[1.0, 1.0], [9.0, 1.0], [1.0, 9.0]].map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
    let mut screen = Screen::new((64, 64)).unwrap();
    let (mut batch, mut last) = (Batch::new(), LastFrame::new(Color::BLUE));
    for (round, color) in [Color::RED, Color::WHITE, Color::MAGENTA].into_iter().enumerate() {
        let shade = |_| color;
        let mesh = Mesh::unindexed(&corners).pixel_fn(&shade);
        let changed =
            recorded_in(&mut batch, screen.visible(), &[mesh]).redraw(&mut last, &mut screen);
        assert_eq!(changed, [if round == 0 { screen.visible() } else { Rect::new(0, 0, 16, 16) }]);
        assert_eq!(screen.get((2, 2)), Some(color));
    }
}
