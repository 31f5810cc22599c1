//! The scene in perspective: a floor, and a crate and a crystal that cut through it and each other.

use anyhow::Result;
use rasterbob::{
    Address, Angle, Color, Cull, DepthBuffer, DepthMode, Filter, Matrix, Mesh, Mipmaps, Rect,
    Sprite, Surface, Vertex, ViewMut, Xrgb8888, io,
};
use rasterbob_assets::{CRATE_TEXTURE, FLOOR_TEXTURE};
use rayon::prelude::*;

use crate::bands;
use crate::pictures::BACKDROP;
use crate::trinkets::Trinkets;

const QUAD: [u16; 6] = [0, 1, 2, 0, 2, 3];
/// Half the sides of a box round the crate and the crystal, however they turn.
const REACH: [f32; 3] = [2.1, 3.0, 1.5];
const UP: [f32; 3] = [0.0, 1.0, 0.0];

#[derive(Debug)]
pub(super) struct Solids {
    sky: Surface<Xrgb8888>,
    floor: Texture,
    wood: Texture,
}

#[derive(Debug)]
struct Texture {
    /// With no alpha, a triangle stores its depth without looking for holes.
    pixels: Surface<Xrgb8888>,
    mipmaps: Option<Mipmaps>,
}

impl Texture {
    fn decode(file: &[u8], filter: Filter) -> Result<Self> {
        let pixels = Surface::from_sprite(&io::decode(file)?)?;
        Ok(Self {
            mipmaps: (filter == Filter::Bilinear).then(|| Mipmaps::new(&pixels)).transpose()?,
            pixels,
        })
    }

    fn cover<'a>(&'a self, mesh: Mesh<'a>, address: Address) -> Mesh<'a> {
        let mesh = mesh.texture(Sprite::from(&self.pixels).extended(address));
        self.mipmaps.as_ref().map_or(mesh, |mipmaps| mesh.mipmaps(mipmaps))
    }
}

impl Solids {
    pub(super) fn new(filter: Filter) -> Result<Self> {
        let sky = Surface::from_sprite(&io::decode(BACKDROP)?)?;
        let (floor, wood) =
            (Texture::decode(FLOOR_TEXTURE, filter)?, Texture::decode(CRATE_TEXTURE, filter)?);
        Ok(Self { sky, floor, wood })
    }

    pub(super) fn draw(&self, screen: &mut ViewMut<'_, Xrgb8888>, seconds: f32) {
        let (frame, orbit) = (screen.visible(), Angle::degrees(6.0 * seconds + 20.0).direction());
        let view = Matrix::look_at([6.0 * orbit.y, 1.7, 6.0 * orbit.x], [0.0, 1.2, 0.0], UP);
        let aspect = frame.width() as f32 / frame.height() as f32;
        let camera = Matrix::perspective(Angle::degrees(50.0), aspect, 0.5, 200.0) * view;

        let spin = |place, axis, degrees: f32| {
            Matrix::translation(place) * Matrix::rotation(axis, Angle::degrees(degrees))
        };
        let tumble = spin([-0.6, 0.95, 0.0], [1.0, 0.7, 0.3], 20.0 * seconds + 35.0);
        let (floor, faces, crystal) = (floor(), crate_faces(&tumble), crystal());
        let floor = Mesh::new(&floor, &[0_u16, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1]);
        let floor = self.floor.cover(floor, Address::Wrap).camera(camera, frame);
        let mut meshes = vec![Mesh::new(&crystal, &CRYSTAL).world(spin(
            [0.7, 1.2, 0.2],
            [0.25, 1.0, 0.0],
            -40.0 * seconds,
        ))];
        let face = |corners| Mesh::new(corners, &QUAD).world(tumble).cull(Cull::Clockwise);
        meshes.extend(
            faces.iter().map(|corners| self.wood.cover(face(&corners[..]), Address::Clamp)),
        );

        // Shifted up, so that the mountains stand on the horizon.
        let sky = frame.translate((0, -(frame.height() as i32 * 2 / 5)));
        let columns = columns_of_solids(&camera, frame);

        // A band's depths are not needed after it, so each thread keeps one band of them.
        bands::of(screen).for_each_init(Vec::new, |depths, mut band| {
            band.stretch(self.sky.sprite().filter(Filter::Bilinear), sky);
            band.fill(frame.translate((0, sky.bottom())), Color::BLACK);

            // Beside the solids nothing hides the floor, so it needs no depths there.
            let [left, middle, right] = columns.map(|part| part.intersect(band.visible()));
            band.clip_mut(left).draw_mesh(&floor);
            band.clip_mut(right).draw_mesh(&floor);
            depths.resize(middle.size().area() as usize, 0.0);
            let Ok(mut depth) = DepthBuffer::new(depths, middle) else { return };
            depth.clear();
            // The nearest first, so that what they hide is not shaded.
            let mut middle = band.clip_mut(middle);
            for mesh in &meshes {
                middle.draw_mesh_with_depth(&mesh.camera(camera, frame), &mut depth);
            }
            middle.draw_mesh_with_depth(&floor.depth(DepthMode::Test), &mut depth);
        });
    }
}

/// The frame to the left of the solids, the part that they may reach, and the rest.
fn columns_of_solids(camera: &Matrix, frame: Rect) -> [Rect; 3] {
    let (mut left, mut right) = (frame.right(), frame.left());
    for corner in 0..8 {
        let [x, y, z] = [0, 1, 2].map(|axis| REACH[axis] * [1.0, -1.0][corner >> axis & 1]);
        let [x, _, _, w] = camera.apply([x, y, z, 1.0]);
        let column = ((x / w + 1.0) / 2.0 * frame.width() as f32) as i32;
        (left, right) = (left.min(column - 1), right.max(column + 1));
    }
    [(frame.left(), left), (left, right), (right, frame.right())]
        .map(|(left, right)| Rect::from_edges(left, frame.top(), right, frame.bottom()))
}

/// A fan that is lit in the middle and dusky at its edges.
fn floor() -> [Vertex; 5] {
    let vertex = |[x, z]: [f32; 2]| Vertex::new([x, 0.0, z], [x / 3.0, z / 3.0]);
    let edge = |corner| vertex(corner).with_color(Color::hex(0x141430));
    [
        vertex([0.0, 0.0]),
        edge([-40.0, -40.0]),
        edge([40.0, -40.0]),
        edge([40.0, 40.0]),
        edge([-40.0, 40.0]),
    ]
}

/// Six squares, each as bright as it faces upwards.
fn crate_faces(world: &Matrix) -> [[Vertex; 4]; 6] {
    std::array::from_fn(|face| {
        let (axis, side) = (face / 2, [1.0, -1.0][face % 2]);
        let point = |outwards: f32, across: f32, along: f32| {
            let mut point = [outwards * side, across * side, along];
            point.rotate_right(axis);
            point
        };
        let [x, y, z] = point(1.0, 0.0, 0.0);
        let light = (195.0 + 60.0 * world.apply([x, y, z, 0.0])[1]) as u8;
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| {
            Vertex::new(point(0.85, 1.7 * u - 0.85, 1.7 * v - 0.85), [u, v])
                .with_color(Color::rgb(light, light, light))
        })
    })
}

const CRYSTAL: [u16; 24] = [0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 2, 1, 3, 2, 1, 4, 3, 1, 5, 4, 1, 2, 5];

/// An octahedron with a colour at each corner.
fn crystal() -> [Vertex; 6] {
    let corners = [
        [0.0, 1.7, 0.0],
        [0.0, -1.7, 0.0],
        [1.1, 0.0, 0.0],
        [0.0, 0.0, 1.1],
        [-1.1, 0.0, 0.0],
        [0.0, 0.0, -1.1],
    ];
    let colors = [
        Color::WHITE,
        Color::hex(0x201050),
        Trinkets::tint(0),
        Color::hex(0x2090ff),
        Trinkets::tint(3),
        Color::hex(0x9040f0),
    ];
    std::array::from_fn(|corner| Vertex::new(corners[corner], [0.0; 2]).with_color(colors[corner]))
}
