//! Seeded scenes that use every kind of drawing on every colour format, and their hashes.

#![allow(unsafe_code, reason = "wasm needs unmangled exports")]

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_effects::{OffsetTable, Scroller, Shift, Vortex};

type Screen = Surface<AnyColor>;

const SIZE: Size = Size::new(203, 117);
const SCENES: [fn(&mut Screen, Sprite<'_>, &mut Rng); 8] =
    [blit, stretch, turn, solid, shapes, smooth, swirl, anis];

// SAFETY: nothing else has these names.
#[unsafe(no_mangle)]
/// The number of scenes.
pub extern "C" fn scene_count() -> u32 {
    SCENES.len() as u32
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Whether drawing uses wasm's vectors.
pub extern "C" fn uses_simd128() -> bool {
    SimdLevel::current().name() == "simd128"
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// The FNV-1a hash of a scene, drawn from each colour format to each.
pub extern "C" fn scene_hash(scene: u32) -> u64 {
    let (rng, mut hash) = (&mut Rng::with_seed(scene.into()), 0xcbf2_9ce4_8422_2325_u64);
    for &to in &PixelFormat::ALL[1..] {
        for &from in PixelFormat::ALL {
            let (mut screen, art) = (noise(to, SIZE, rng), noise(from, Size::new(41, 29), rng));
            let palette: Palette = (0..200).map(|_| color(rng)).collect();
            let indices = View::<Indexed8>::from_bytes(art.bytes(), art.size(), art.pitch())
                .expect("its own size");
            let sprite = if from == PixelFormat::Indexed8 {
                indices.keyed(7).with_palette(&palette)
            } else {
                art.sprite()
            };
            for _ in 0..1 + u32::from(to == from) {
                SCENES[scene as usize](&mut screen, restyle(sprite, rng), rng);
                hash = screen.bytes().iter().fold(hash, |hash, &byte| {
                    (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
                });
            }
        }
    }
    hash
}

fn noise(format: PixelFormat, size: Size, rng: &mut Rng) -> Screen {
    let format = if format == PixelFormat::Indexed8 { PixelFormat::Coverage8 } else { format };
    let mut surface = Screen::with_format(format, size).expect("a small surface");
    rng.fill(surface.bytes_mut());
    surface
}

fn color(rng: &mut Rng) -> Color {
    rng.u32(..).to_le_bytes().into()
}

fn between(low: f32, high: f32, rng: &mut Rng) -> f32 {
    low + (high - low) * (rng.u16(..) as f32 / 65536.0)
}

fn point(rng: &mut Rng) -> Point {
    Point::new(rng.i32(-30..200), rng.i32(-30..110))
}

fn restyle<'a>(sprite: Sprite<'a>, rng: &mut Rng) -> Sprite<'a> {
    let mut pick = |count: u8| usize::from(rng.u8(..count));
    let sprite = sprite
        .blend([Blend::Over, Blend::ALL[pick(Blend::ALL.len() as u8)]][pick(2)])
        .filter([Filter::Nearest, Filter::Bilinear, Filter::SharpBilinear, Filter::Area][pick(4)])
        .address([Address::Clamp, Address::Wrap, Address::Mirror, Address::Transparent][pick(4)])
        .flip([Flip::None, Flip::Horizontal, Flip::Vertical][pick(3)]);
    let color = color(rng);
    [sprite, sprite.dithered(), sprite.tint(color), sprite.flash(color), sprite.outlined(color)]
        [usize::from(rng.u8(..5))]
}

fn blit(screen: &mut Screen, sprite: Sprite<'_>, rng: &mut Rng) {
    screen.blit(sprite, point(rng));
}

fn stretch(screen: &mut Screen, sprite: Sprite<'_>, rng: &mut Rng) {
    screen.stretch(sprite, Rect::new(0, 0, rng.u32(1..300), rng.u32(1..200)).translate(point(rng)));
}

fn turn(screen: &mut Screen, sprite: Sprite<'_>, rng: &mut Rng) {
    let place = Transform::at(point(rng)).rotate(Angle::radians(between(0.0, 7.0, rng)));
    screen.draw(sprite, place.scale((between(0.3, 4.0, rng), between(-3.0, 3.0, rng))));
}

fn solid(screen: &mut Screen, sprite: Sprite<'_>, rng: &mut Rng) {
    let corners = [(); 6].map(|()| {
        let [x, y, z, u, v] = [(); 5].map(|()| between(-4.0, 4.0, rng));
        Vertex::new([x, y, z], [u, v]).with_color(color(rng))
    });
    let view = Matrix::look_at([1.0, 1.0, 3.0], [0.0; 3], [0.0, 1.0, 0.0]);
    let camera = Matrix::perspective(Angle::degrees(70.0), 1.7, 0.5, 20.0) * view;
    let mesh = Mesh::new(&corners, &[0_u16, 1, 2, 3, 4, 5])
        .texture(sprite)
        .camera(camera, screen.visible());
    let (mipmaps, mut depths) =
        (Mipmaps::new(sprite).expect("a small sprite"), vec![1.0; SIZE.area() as usize]);
    let mut depth =
        DepthBuffer::new(&mut depths, screen.visible()).expect("a depth for each pixel");
    screen
        .draw_mesh_with_depth(&if rng.bool() { mesh.mipmaps(&mipmaps) } else { mesh }, &mut depth);
}

fn shapes(screen: &mut Screen, _: Sprite<'_>, rng: &mut Rng) {
    screen.fill_circle(point(rng), rng.u32(..60), color(rng));
    screen.fill_polygon(&[(); 5].map(|()| point(rng)), color(rng).with_alpha(255));
    screen.text(&Font::BUILT_IN, point(rng), "The same pixels", color(rng));
}

fn smooth(screen: &mut Screen, sprite: Sprite<'_>, rng: &mut Rng) {
    let corners =
        [(); 5].map(|()| Vec2::new(between(-30.0, 200.0, rng), between(-30.0, 110.0, rng)));
    let ([start, sweep], stops) = (
        [(); 2].map(|()| Angle::radians(between(-7.0, 7.0, rng))),
        [0.1, 0.5, 0.8].map(|at| (at, color(rng))),
    );
    let arc =
        Shape::arc(corners[0], between(1.0, 60.0, rng), between(0.1, 20.0, rng), start, sweep);
    screen.fill_shape(arc, Gradient::radial(corners[1], 40.0, &stops).address(Address::Mirror));
    screen.fill_shape(
        Shape::polygon(&corners),
        Fill::sprite(sprite, Transform::at(corners[2]).rotate(start)).border(1.5, color(rng)),
    );
    screen.clip_mut(Rect::new(9, 9, 50, 30)).blur(rng.u32(..9));
}

fn swirl(screen: &mut Screen, sprite: Sprite<'_>, rng: &mut Rng) {
    let vortex = Vortex::new(between(0.0, 1.0, rng), Angle::radians(between(-2.0, 2.0, rng)));
    if rng.bool() { vortex.mesh(13) } else { vortex }.draw(screen, sprite, SIZE.into());
}

fn anis(screen: &mut Screen, sprite: Sprite<'_>, rng: &mut Rng) {
    let draw = |rng: &mut Rng| {
        let texture = Surface::<Coverage8>::from_fn((64, 64), |_| color(rng))?;
        let table = if rng.bool() {
            OffsetTable::anis(SIZE, point(rng))
        } else {
            OffsetTable::tunnel(SIZE, point(rng))
        };
        let mut frame = Surface::new(SIZE)?;
        Scroller::new(table?, &texture)?
            .draw(&mut frame, Shift::orbit(between(0.0, 7.0, rng).into()));
        Ok::<_, Error>(frame)
    };
    screen.blit(sprite, (0, 0));
    screen.fill_mask(&draw(rng).expect("small surfaces"), (0, 0), Color::WHITE);
}
