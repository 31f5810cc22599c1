//! The drawing paths that no row of the comparison takes.

use std::hint::black_box;

use criterion::Criterion;
use rasterbob_benches::art::{self, KEY};
use rasterbob_core::{
    Address, Angle, Blend, Color, Coverage8, DepthBuffer, Error, Filter, Font, Fragment, Matrix,
    Mesh, Mipmaps, PixelFormat, PremulBgra8888, Rect, Size, Sprite, Surface, Transform, Vec2,
    Vertex, View, Xrgb8888,
};
use rasterbob_effects::Warp;
use rasterbob_sprites::{Batch, Order, TextureId};

const SCREEN: Size = Size::new(640, 480);
const TEXTURE: Size = Size::new(256, 256);
const SPRITE: Size = Size::new(32, 32);
const QUAD: [u16; 6] = [0, 1, 2, 0, 2, 3];

type Screen = Surface<Xrgb8888>;

struct Bench<'a> {
    criterion: &'a mut Criterion,
    screen: Screen,
}

impl Bench<'_> {
    fn time(&mut self, name: &str, mut draw: impl FnMut(&mut Screen)) {
        let (background, screen) = (Color::hex(0x204060), &mut self.screen);
        self.criterion.bench_function(name, |bencher| {
            screen.clear(background);
            let before = screen.clone();
            bencher.iter(|| draw(black_box(screen)));
            assert!(*screen != before, "{name} drew nothing");
        });
    }
}

pub(crate) fn all(criterion: &mut Criterion) -> Result<(), Error> {
    let bench = &mut Bench { criterion, screen: Surface::new(SCREEN)? };
    let picture = art::picture(PixelFormat::Xrgb8888, TEXTURE, 1);
    let disc = art::disc(PixelFormat::Xrgb8888, TEXTURE, 1);
    let (picture, disc) = (picture.view::<Xrgb8888>(), disc.view::<Xrgb8888>().keyed(KEY));
    transforms(bench, disc);
    triangles(bench, picture)?;
    batches(bench);
    layers_and_warps(bench, disc)?;
    masks_and_text(bench);
    Ok(())
}

fn turned() -> Transform {
    Transform::at((320.0, 240.0)).rotate(Angle::degrees(33.0)).pivot((128.0, 128.0))
}

fn transforms(bench: &mut Bench, disc: Sprite) {
    let smooth = disc.filter(Filter::Bilinear);
    let cases = [
        ("transform/keyed-bilinear", smooth, turned()),
        ("transform/tinted", disc.tint(Color::RED).opacity(200), turned()),
        ("transform/added", disc.blend(Blend::Add), turned()),
        ("transform/fractional", smooth, Transform::at((100.25, 100.5))),
        ("transform/enlarged", disc, Transform::at((100.0, 20.0)).scale((1.7, 1.7))),
    ];
    for (name, sprite, transform) in cases {
        bench.time(name, |screen| screen.draw(sprite, transform));
    }
}

/// A floor that fills the lower half of the screen, and is cut by the near plane.
fn triangles(bench: &mut Bench, picture: View<Xrgb8888>) -> Result<(), Error> {
    let white = [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]]
        .map(|[x, z]| Vertex::new([x, 0.0, z], [x, z]));
    let mut colors = [Color::RED, Color::LIME, Color::BLUE].into_iter();
    let colored = white.map(|vertex| vertex.with_color(colors.next().unwrap_or(Color::WHITE)));
    let camera = Matrix::perspective(Angle::degrees(60.0), 4.0 / 3.0, 0.1, 100.0)
        * Matrix::look_at([0.0, 1.0, 5.0], [0.0; 3], [0.0, 1.0, 0.0]);
    let floor = |vertices| Mesh::new(vertices, &QUAD).camera(camera, SCREEN.into());

    let sharp = picture.sprite().extended(Address::Wrap);
    let smooth = sharp.filter(Filter::Bilinear);
    let mipmaps = Mipmaps::new(picture)?;
    let lift = |vertex: Vertex| vertex.project(&(camera * Matrix::translation([0.0, 0.1, 0.0])));
    let darken = |pixel: Fragment| pixel.color.mix(Color::BLACK, pixel.position.y as u8);
    let cases = [
        ("triangles/vertex-colors", floor(&colored)),
        ("triangles/nearest", floor(&white).texture(sharp)),
        ("triangles/bilinear", floor(&white).texture(smooth)),
        ("triangles/mirror", floor(&white).texture(smooth.extended(Address::Mirror))),
        ("triangles/modulated", floor(&colored).texture(smooth)),
        ("triangles/trilinear", floor(&white).texture(smooth).mipmaps(&mipmaps)),
        ("triangles/vertex-fn", floor(&white).texture(sharp).vertex_fn(&lift)),
        ("triangles/pixel-fn", floor(&white).texture(sharp).pixel_fn(&darken)),
    ];
    for (name, mesh) in &cases {
        bench.time(name, |screen| screen.draw_mesh(mesh));
    }

    let mut depths = vec![0.0; SCREEN.area() as usize];
    let mut depth = DepthBuffer::new(&mut depths, SCREEN.into())?;
    let mesh = floor(&white).texture(sharp);
    bench.time("triangles/depth", |screen| {
        depth.clear();
        screen.draw_mesh_with_depth(&mesh, &mut depth);
    });
    Ok(())
}

/// 2,000 turned and tinted sprites, recording included.
fn batches(bench: &mut Bench) {
    let discs: Vec<_> =
        (1..=4).map(|seed| art::disc(PixelFormat::Xrgb8888, SPRITE, seed)).collect();
    let textures: Vec<_> = discs.iter().map(|disc| disc.view::<Xrgb8888>().keyed(KEY)).collect();
    let places = art::places(2000, textures.len(), SPRITE, SCREEN);
    let pixels = Matrix::orthographic_off_center(0.0, 640.0, 480.0, 0.0, -1.0, 1.0);
    let cases = [
        ("batch/recorded", Order::Recorded, None),
        ("batch/by-texture", Order::Texture, None),
        ("batch/back-to-front", Order::BackToFront, None),
        ("batch/projected", Order::Recorded, Some((pixels, Rect::from(SCREEN)))),
    ];
    for (name, order, projection) in cases {
        let mut batch = Batch::new();
        batch.set_order(order);
        batch.set_camera(projection);
        bench.time(name, |screen| {
            batch.clear();
            for place in &places {
                let at = Vec2::from(place.at);
                let transform = Transform::at(at).rotate(Angle::degrees(at.x));
                let entry = batch.draw(TextureId::new(place.kind), transform);
                entry.tint(Color::rgb(255, place.at.x as u8, 128)).depth(at.y);
            }
            batch.render(screen, &textures);
        });
    }
}

fn layers_and_warps(bench: &mut Bench, disc: Sprite) -> Result<(), Error> {
    let mut layer = Surface::<PremulBgra8888>::new(SCREEN)?;
    bench.time("layer/draw-and-use", |screen| {
        layer.clear(Color::TRANSPARENT);
        layer.draw(disc.opacity(200), turned());
        screen.blit(&layer, (0, 0));
    });

    layer.stretch(disc, SCREEN.into());
    let texture = layer.sprite().filter(Filter::Bilinear);
    let lens = |at: Vec2| {
        let away = at - Vec2::new(0.5, 0.5);
        at - away * (0.5 - 2.0 * (away.x * away.x + away.y * away.y)).max(0.0)
    };
    for (name, warp) in [("warp/lens", Warp::new(lens)), ("warp/mesh", Warp::new(lens).mesh(32))] {
        bench.time(name, |screen| warp.draw(screen, texture, SCREEN.into()));
    }
    Ok(())
}

fn masks_and_text(bench: &mut Bench) {
    let mask = art::veil(PixelFormat::Coverage8, SCREEN);
    bench
        .time("mask/fill", |screen| screen.fill_mask(mask.view::<Coverage8>(), (0, 0), Color::RED));
    let page = "Pack my box with five dozen liquor jugs, then 0123456789 more.\n".repeat(40);
    bench.time("text/page", |screen| screen.text(&Font::BUILT_IN, (4, 4), &page, Color::WHITE));
}
