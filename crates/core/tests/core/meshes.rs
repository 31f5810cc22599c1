//! Meshes against a GPU's pictures, and against geometry.

use std::fs::{self, File};
use std::io::BufReader;

use rasterbob_core::*;
use serde_json::{Value, from_value};

use crate::support::{Dice, at_every_level};

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference");

fn load(name: &str) -> Surface<Rgba8888> {
    let mut decoder =
        png::Decoder::new(BufReader::new(File::open(format!("{REFERENCE}/{name}")).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut picture = Surface::new(reader.info().size()).unwrap();
    assert_eq!(reader.next_frame(picture.bytes_mut()).unwrap().color_type, png::ColorType::Rgba);
    picture
}

/// A scene's vertices are `x, y, z, w, u, v, r, g, b, a`, after the perspective divide.
fn render(scene: &Value) -> Surface<Rgbx8888> {
    let rows: Vec<[f32; 10]> = from_value(scene["vertices"].clone()).unwrap();
    let indices: Vec<u16> = from_value(scene["indices"].clone()).unwrap();
    let [r, g, b] = from_value(scene["clear"].clone()).unwrap();
    let size: (u32, u32) = from_value(scene["size"].clone()).unwrap();
    // A vertex has no w, so it holds the number of its row.
    let vertices: Vec<_> =
        (0..rows.len()).map(|row| Vertex::new([row as f32; 3], [0.0; 2])).collect();
    let project = |vertex: Vertex| {
        let [x, y, z, w, u, v, color @ ..] = rows[vertex.position[0] as usize];
        let vertex = Vertex::new([x, y, z], [u, v]).with_color(color.map(|c| c as u8).into());
        let mut projected = vertex.project(&Matrix::IDENTITY);
        projected.position = projected.position.map(|value| value * w);
        projected
    };
    let blend = if scene["alpha_blend"] == true { Blend::Over } else { Blend::Replace };
    let mode = if scene["depth_test"] == true { DepthMode::TestAndWrite } else { DepthMode::Off };
    let mut mesh = Mesh::new(&vertices, &indices).vertex_fn(&project).blend(blend).depth(mode);
    let texture = scene["texture"]
        .as_str()
        .map(load)
        .map(|texture| (Mipmaps::new(&texture).unwrap(), texture));
    if let Some((mipmaps, texture)) = &texture {
        let address = if scene["address"] == "wrap" { Address::Wrap } else { Address::Clamp };
        mesh = mesh.texture(texture.sprite().filter(Filter::Bilinear).extended(address));
        mesh = if scene["filter"] == "trilinear" { mesh.mipmaps(mipmaps) } else { mesh };
    }
    let mut screen = Surface::from_fn(size, |_| Color::rgb(r, g, b)).unwrap();
    let mut depths = vec![1.0; screen.size().area() as usize];
    screen
        .draw_mesh_with_depth(&mesh, &mut DepthBuffer::new(&mut depths, screen.visible()).unwrap());
    screen
}

/// The pictures are Mesa llvmpipe's. Each scene has a tolerance, and a share of pixels to meet it.
#[test]
fn scenes_match_a_gpus() {
    let scenes: Value =
        serde_json::from_slice(&fs::read(format!("{REFERENCE}/triangles.json")).unwrap()).unwrap();
    for (name, tolerance, least_share) in [
        ("fill-rule", 0, 1.0),
        ("quad-unscaled", 0, 1.0),
        ("quad-stretched", 4, 0.995),
        ("quad-tiled", 4, 0.995),
        ("quad-turned-tinted", 4, 0.995),
        ("depth", 4, 0.995),
        ("floor-trilinear", 8, 0.99),
    ] {
        let (right, first) = (load(&format!("{name}.png")), render(&scenes[name]));
        at_every_level(|level| {
            assert!(render(&scenes[name]) == first, "{name} differs at {level}")
        });
        let pairs = first.bytes().chunks(4).zip(right.bytes().chunks(4));
        let close = pairs.filter(|(a, b)| (0..3).all(|c| a[c].abs_diff(b[c]) <= tolerance));
        let share = close.count() as f64 / right.size().area() as f64;
        println!("{name}: {share:.4} of the pixels are within {tolerance}");
        assert!(share >= least_share, "{name}");
    }
}

#[test]
fn a_random_mesh_covers_each_pixel_once() {
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        // Cells stay convex, and the outermost may reach so far that they are clipped.
        let (grain, far) = (dice.pick(&[0.5, 1.0 / 256.0, 1e-4]), dice.pick(&[20.0, 1e4, 1e8]));
        let lines = [-far, 5.0, 15.0, 25.0, 35.0, 40.0 + far];
        let vertices: Vec<_> = (0..36)
            .map(|at| {
                let jitter =
                    |line: usize| lines[line] + (dice.between(-2.0, 2.0) / grain).round() * grain;
                let [x, y] = [at % 6, at / 6].map(jitter);
                Vertex::new([x, y, 0.0], [0.0; 2]).with_color(Color::rgb(1, 1, 1))
            })
            .collect();
        let cuts: [[u32; 6]; 2] = [[0, 1, 7, 0, 7, 6], [0, 1, 6, 6, 7, 1]];
        let indices: Vec<_> = (0..30)
            .filter(|at| at % 6 < 5)
            .flat_map(|at| dice.pick(&cuts).map(|step| at + step))
            .collect();
        let mut screen = Surface::<Rgb888>::new((40, 40)).unwrap();
        screen.draw_mesh(&Mesh::new(&vertices, &indices).blend(Blend::Add));
        assert!(screen.bytes().iter().all(|&coats| coats == 1), "seed {seed}");
    }
}

#[test]
fn a_floor_that_passes_behind_the_camera_is_where_rays_hit_it() {
    let vertices = [[-50.0, -50.0], [50.0, -50.0], [50.0, 50.0], [-50.0, 50.0]]
        .map(|[x, z]| Vertex::new([x, -1.0, z], [x, z]));
    let check = |Fragment { position, uv: [x, z], .. }| {
        let [right, down] = [position.x, position.y].map(|pixel| (pixel as f32 + 0.5) / 32.0 - 1.0);
        let miss = (x - right / down).abs() + (z + 1.0 / down).abs();
        if miss < 0.01 / down { Color::WHITE } else { Color::RED }
    };
    // Row 33 sees 21 units away, and row 47 is the last beyond the near plane.
    let right = Surface::<Rgb565>::from_fn((64, 64), |at| {
        if (33..48).contains(&at.y) { Color::WHITE } else { Color::BLACK }
    });
    let camera = Matrix::perspective(Angle::degrees(90.0), 1.0, 2.0, 100.0);
    at_every_level(|level| {
        let mut screen = Surface::new((64, 64)).unwrap();
        let mesh = Mesh::new(&vertices, &[0_u16, 1, 2, 0, 2, 3]).camera(camera, screen.visible());
        screen.draw_mesh(&mesh.pixel_fn(&check));
        assert_eq!(Ok(screen), right, "{level}");
    });
}

#[test]
fn depth_bands_line_up_with_a_targets() {
    let vertices =
        [[-9.0, -9.0], [99.0, -9.0], [-9.0, 99.0]].map(|[x, y]| Vertex::new([x, y, 0.5], [0.0; 2]));
    let (mut screen, mut depths) =
        (Surface::<Coverage8>::new((2, 3)).unwrap(), [1.0, 0.0, 0.0, 1.0, 0.7, 0.2]);
    assert!(DepthBuffer::new(&mut depths[1..], screen.visible()).is_err());
    let mut buffer = DepthBuffer::new(&mut depths, screen.visible()).unwrap();
    for (mut band, mut depth) in screen.bands(2).zip(buffer.bands(2)) {
        band.draw_mesh_with_depth(&Mesh::new(&vertices, &[0_u16, 1, 2]), &mut depth);
    }
    assert_eq!(screen.bytes(), [255, 0, 0, 255, 255, 0]);
    assert_eq!(depths, [0.5, 0.0, 0.0, 0.5, 0.5, 0.2]);
}

#[test]
fn replace_keeps_a_translucent_colour_however_a_mesh_gets_it() {
    const FAINT: Color = Color::rgba(200, 100, 50, 10);
    let texture = Surface::<Rgba8888>::from_fn((1, 1), |_| FAINT).unwrap();
    let (sprite, paint) =
        (texture.sprite().blend(Blend::Replace), Paint::new(FAINT, Blend::Replace));
    let mut vertices = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0], [9.0, 9.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
    vertices[3].color = Color::RED;
    let (mesh, same) = (Mesh::new(&vertices, &[0_u16, 1, 2]), |pixel: Fragment| pixel.color);
    type Draw<'a> = &'a dyn Fn(&mut Surface<Rgba8888>);
    let draws: [(&str, Draw<'_>); 6] = [
        ("beside a vertex that is not named", &|screen| screen.draw_mesh(&mesh.texture(sprite))),
        ("through a function", &|screen| screen.draw_mesh(&mesh.texture(sprite).pixel_fn(&same))),
        ("as a paint", &|screen| screen.draw_mesh(&mesh.texture(paint))),
        ("as a paint, through a function", &|screen| {
            screen.draw_mesh(&mesh.texture(paint).pixel_fn(&same))
        }),
        ("as a blitted paint", &|screen| screen.blit(paint, (0, 0))),
        ("as a stretched paint", &|screen| screen.stretch(paint, screen.visible())),
    ];
    for (name, draw) in draws {
        let mut screen = Surface::new((1, 1)).unwrap();
        draw(&mut screen);
        assert_eq!(screen.bytes(), [200, 100, 50, 10], "{name}");
    }
}

#[test]
fn vertices_that_the_bytes_do_not_hold_draw_nothing() {
    let corners: [[f32; 2]; 3] = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]];
    let (bytes, layout) = (bytemuck::cast_slice(&corners), VertexLayout::new(8, 0));
    let draws = |mesh: Mesh<'_>| {
        let mut screen = Surface::<Gray8>::new((1, 1)).unwrap();
        screen.draw_mesh(&mesh);
        screen.bytes() == [255]
    };
    assert!(draws(Mesh::from_bytes(bytes, layout)));
    assert!(!draws(Mesh::from_bytes(&bytes[..23], layout).indices(&[0_u16, 1, 2])));
    assert!(!draws(Mesh::from_bytes(bytes, layout).indices(&[0, 1, u32::MAX])));
    for wrong in [
        layout.uv(4),
        layout.color(usize::MAX),
        VertexLayout::new(0, 0),
        VertexLayout::new(usize::MAX, 0),
    ] {
        assert!(!draws(Mesh::from_bytes(bytes, wrong).indices(&[0_u16, 1, 2])), "{wrong:?}");
    }
}

#[test]
fn a_clear_premultiplied_triangle_leaves_even_the_padding() {
    let corners = [[0.0, 0.0], [99.0, 0.0], [0.0, 99.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]).with_color(Color::TRANSPARENT));
    let mut words = [0xab12_3456_u32; 64];
    let mut screen = ViewMut::<Xrgb8888>::from_pixels(&mut words, (8, 8), 8).unwrap();
    screen.draw_mesh(&Mesh::unindexed(&corners).premultiplied());
    assert_eq!(words, [0xab12_3456; 64]);
}
