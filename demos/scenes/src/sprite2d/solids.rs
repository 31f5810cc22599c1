//! The scene in perspective: a floor, and a crate and a crystal that cut through it and each other.

use anyhow::Result;
use rasterbob::{
    Address, Angle, Color, Cull, DepthBuffer, DepthMode, Filter, Matrix, Mesh, Mipmaps, Point,
    Rect, Surface, Vec2, Vertex, ViewMut, Xrgb8888, io,
};
use rasterbob_assets::{CRATE_TEXTURE, FLOOR_TEXTURE};
use rayon::prelude::*;

use crate::bands;
use crate::pictures::BACKDROP;
use crate::trinkets::Trinkets;

const QUAD: [u16; 6] = [0, 1, 2, 0, 2, 3];
/// Two corners of a box round all that shows of the crate and the crystal, however they turn.
const BOX: [[f32; 3]; 2] = [[-2.1, 0.0, -1.5], [2.1, 3.0, 1.5]];
/// The camera's height and distance from the middle, and its field of view in degrees.
const EYE: f32 = 1.7;
const ORBIT: f32 = 6.0;
const FIELD_OF_VIEW: f32 = 50.0;
/// Half the floor's side, and the side of its texture.
const FLOOR: f32 = 40.0;
const TILE: f32 = 3.0;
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
    filter: Filter,
}

impl Texture {
    fn decode(file: &[u8], filter: Filter) -> Result<Self> {
        let pixels = Surface::from_sprite(&io::decode(file)?)?;
        Ok(Self {
            mipmaps: (filter == Filter::Bilinear).then(|| Mipmaps::new(&pixels)).transpose()?,
            pixels,
            filter,
        })
    }

    /// For a mesh that only enlarges it.
    fn cover_nearby<'a>(&'a self, mesh: Mesh<'a>, address: Address) -> Mesh<'a> {
        mesh.texture(self.pixels.sprite().filter(self.filter).extended(address))
    }

    fn cover<'a>(&'a self, mesh: Mesh<'a>, address: Address) -> Mesh<'a> {
        let mesh = self.cover_nearby(mesh, address);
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
        let view = Matrix::look_at([ORBIT * orbit.y, EYE, ORBIT * orbit.x], [0.0, 1.2, 0.0], UP);
        let aspect = frame.width() as f32 / frame.height() as f32;
        let camera = Matrix::perspective(Angle::degrees(FIELD_OF_VIEW), aspect, 0.5, 200.0) * view;

        let spin = |place, axis, degrees: f32| {
            Matrix::translation(place) * Matrix::rotation(axis, Angle::degrees(degrees))
        };
        let tumble = spin([-0.6, 0.95, 0.0], [1.0, 0.7, 0.3], 20.0 * seconds + 35.0);
        let (floor, faces, crystal) = (floor(), crate_faces(&tumble), crystal());
        let floor = Mesh::new(&floor, &[0_u16, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1]);
        // It is drawn last, so that what the solids hide is not shaded.
        let floor = floor.camera(camera, frame).depth(DepthMode::Test);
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
        let solids = bounds_of_box(&camera, frame);
        let [covered, enlarged] = self.floor_distances(frame).map(|ahead| {
            let along = ORBIT - ahead;
            project(&camera, [along * orbit.y, 0.0, along * orbit.x], frame).y
        });

        // A band's depths are not needed after it, so each thread keeps one band of them.
        bands::of(screen).for_each_init(Vec::new, |depths, mut band| {
            let rows = band.visible();
            if rows.top() < covered {
                band.stretch(self.sky.sprite().filter(Filter::Bilinear), sky);
                band.fill(frame.translate((0, sky.bottom())), Color::BLACK);
            }
            let cover = if rows.top() < enlarged { Texture::cover } else { Texture::cover_nearby };
            let floor = cover(&self.floor, floor, Address::Wrap);
            if !rows.overlaps(solids) {
                return band.draw_mesh(&floor);
            }

            // Beside the solids nothing hides the floor, so it needs no depths there.
            let part = |left, right| Rect::from_edges(left, rows.top(), right, rows.bottom());
            band.clip_mut(part(rows.left(), solids.left())).draw_mesh(&floor);
            band.clip_mut(part(solids.right(), rows.right())).draw_mesh(&floor);
            let mut middle = band.clip_mut(part(solids.left(), solids.right()));
            depths.resize(middle.size().area() as usize, 0.0);
            let Ok(mut depth) = DepthBuffer::new(depths, middle.visible()) else { return };
            depth.clear();
            for mesh in &meshes {
                middle.draw_mesh_with_depth(&mesh.camera(camera, frame), &mut depth);
            }
            middle.draw_mesh_with_depth(&floor, &mut depth);
        });
    }

    /// How far ahead the floor is sure to fill whole rows, and how far its texels are larger than pixels.
    fn floor_distances(&self, frame: Rect) -> [f32; 2] {
        let half_field = Angle::degrees(FIELD_OF_VIEW / 2.0).direction();
        let focal_length = frame.height() as f32 / 2.0 * half_field.x / half_field.y;
        // A row's ends are this many times as far away as its middle, with a tenth to spare.
        let slant = 1.1 * Vec2::new(1.0, frame.width() as f32 / 2.0 / focal_length).length();
        let texel = TILE / self.floor.pixels.width() as f32;
        [(FLOOR - ORBIT) / slant, (texel * EYE * focal_length / slant).sqrt() / 1.1]
    }
}

/// The pixel that shows a point in front of the camera.
fn project(camera: &Matrix, [x, y, z]: [f32; 3], frame: Rect) -> Point {
    let [x, y, _, w] = camera.apply([x, y, z, 1.0]);
    let (width, height) = (frame.width() as f32, frame.height() as f32);
    Vec2::new((1.0 + x / w) * width / 2.0, (1.0 - y / w) * height / 2.0).snap()
}

fn bounds_of_box(camera: &Matrix, frame: Rect) -> Rect {
    let corner = |number: usize| [0, 1, 2].map(|axis| BOX[number >> axis & 1][axis]);
    let pixels = (0..8).map(|number| project(camera, corner(number), frame));
    pixels.map(|at| Rect::new(at.x, at.y, 1, 1).inset(-1)).fold(Rect::default(), Rect::union)
}

/// A fan that is lit in the middle and dusky at its edges.
fn floor() -> [Vertex; 5] {
    let vertex = |[x, z]: [f32; 2]| Vertex::new([x, 0.0, z], [x / TILE, z / TILE]);
    let edge = |corner| vertex(corner).with_color(Color::hex(0x141430));
    [
        vertex([0.0, 0.0]),
        edge([-FLOOR, -FLOOR]),
        edge([FLOOR, -FLOOR]),
        edge([FLOOR, FLOOR]),
        edge([-FLOOR, FLOOR]),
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
