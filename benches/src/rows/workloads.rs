//! The pieces that rows are made of.

use fastrand::Rng;
use rasterbob_core::PixelFormat::{Indexed8, PremulBgra8888, Rgb565, Xrgb8888};
use rasterbob_core::{Angle, Blend, Color, Filter, PixelFormat, Point, Rect, Size};

use super::{FULL_HD, ORANGE, SMALL};
use crate::{Blit, Image, Job, Place, Route, Scan, Source, Work, art};

pub(super) const SCREEN: Size = Size::new(640, 480);
const TEXTURE: Size = Size::new(256, 256);

pub(super) fn picture(format: PixelFormat) -> Source {
    Source::new(art::picture(format, SCREEN, 1))
}

pub(super) fn veil(format: PixelFormat) -> Source {
    Source::new(art::veil(format, SCREEN))
}

pub(super) fn disc(format: PixelFormat, size: Size) -> Source {
    Source { keyed: !format.has_alpha(), ..Source::new(art::disc(format, size, 1)) }
}

fn smooth(size: Size) -> Source {
    Source { filter: Filter::Bilinear, ..Source::new(art::picture(Xrgb8888, size, 1)) }
}

pub(super) fn half(source: Source) -> Source {
    Source { tint: Color::WHITE.with_alpha(128), ..source }
}

pub(super) fn faded(source: Source) -> Source {
    Source { tint: Color::WHITE.with_alpha(160), ..source }
}

pub(super) fn tinted(source: Source) -> Source {
    Source { tint: ORANGE, ..source }
}

pub(super) fn colored(source: Source) -> Source {
    Source { palette: Some(art::palette()), ..source }
}

pub(super) fn mirrored(source: Source) -> Source {
    Source { mirrored: true, ..source }
}

pub(super) fn added(source: Source) -> Source {
    Source { blend: Blend::Add, ..source }
}

fn on_screen(format: PixelFormat, job: Job) -> Work {
    Work { format, size: SCREEN, job }
}

pub(super) fn fill(format: PixelFormat, color: Color) -> Work {
    on_screen(format, Job::Fill(color))
}

pub(super) fn cover(format: PixelFormat, source: Source) -> Work {
    let places = vec![Place { kind: 0, at: Point::ZERO }];
    on_screen(format, Job::Blit(Blit { kinds: vec![source], places, route: Route::Direct }))
}

pub(super) fn scatter(format: PixelFormat, count: usize, source: Source) -> Work {
    let places = art::places(count, 1, source.image.size(), SCREEN);
    on_screen(format, Job::Blit(Blit { kinds: vec![source], places, route: Route::Direct }))
}

pub(super) fn swarm(count: usize, route: Route) -> Work {
    let kind = |seed| Source { keyed: true, ..Source::new(art::disc(Rgb565, SMALL, seed)) };
    let kinds: Vec<_> = (1..=16).map(kind).collect();
    let places = art::places(count, kinds.len(), SMALL, FULL_HD);
    Work { format: Rgb565, size: FULL_HD, job: Job::Blit(Blit { kinds, places, route }) }
}

pub(super) fn stretch(format: PixelFormat, from: Size, size: Size, filter: Filter) -> Work {
    let source = Source { filter, ..Source::new(art::picture(format, from, 1)) };
    Work { format, size, job: Job::Stretch(source) }
}

pub(super) fn rotate(format: PixelFormat, degrees: f32) -> Work {
    on_screen(format, Job::Rotate(disc(format, TEXTURE), Angle::degrees(degrees)))
}

pub(super) fn rotate_bilinear(degrees: f32) -> Work {
    let source = Source { filter: Filter::Bilinear, ..disc(PremulBgra8888, TEXTURE) };
    on_screen(Xrgb8888, Job::Rotate(source, Angle::degrees(degrees)))
}

pub(super) fn quad(degrees: f32) -> Work {
    on_screen(Xrgb8888, Job::Quad(smooth(TEXTURE), Angle::degrees(degrees)))
}

/// The vortex's mesh, as triangles that are not known to be a grid.
pub(super) fn mesh_grid() -> Work {
    let grid = vortex_mesh();
    let (source, indices) = grid.triangles().expect("the job is a mesh");
    on_screen(Xrgb8888, Job::Triangles(source.clone(), grid.corners(0).into_owned(), indices))
}

/// Triangles at any angle, whose corners are up to `reach` from their middles, each with its own
/// part of a texture.
pub(super) fn mesh_scattered(count: u32, reach: f32) -> Work {
    let (mut random, mut corners) = (Rng::with_seed(13), Vec::new());
    for _ in 0..count {
        let [x, y] = [SCREEN.width, SCREEN.height]
            .map(|side| reach + random.f32() * (side as f32 - 2.0 * reach));
        let [u, v, turn] =
            [0.1 + 0.8 * random.f32(), 0.1 + 0.8 * random.f32(), 360.0 * random.f32()];
        for corner in [0.0, 120.0, 240.0] {
            let out =
                Angle::degrees(turn + corner).direction() * (reach * (0.5 + 0.5 * random.f32()));
            corners.push([x + out.x, y + out.y, u + out.y / 300.0, v - out.x / 300.0]);
        }
    }
    on_screen(Xrgb8888, Job::Triangles(smooth(TEXTURE), corners, (0..3 * count).collect()))
}

pub(super) fn scan(format: PixelFormat, rect: Rect) -> Work {
    let last = Point::new(rect.right() - 1, rect.bottom() - 1);
    let color_at = |at: Point| match at {
        _ if at == last => art::KEY,
        _ if rect.contains(at) => Color::rgb(at.x as u8, 8 + (at.x + at.y) as u8 / 2, at.y as u8),
        // A search that strays from its rectangle finds these.
        _ => Color::WHITE,
    };
    let scan = Scan { image: Image::from_fn(format, SCREEN, color_at), rect };
    Work { format: Indexed8, size: Size::new(1, 1), job: Job::Scan(scan) }
}

pub(super) fn anis(size: Size) -> Work {
    Work { format: Indexed8, size, job: Job::Anis(art::picture(Indexed8, TEXTURE, 1)) }
}

pub(super) fn anis_table(size: Size) -> Work {
    Work { format: Rgb565, size, job: Job::AnisTable }
}

pub(super) fn vortex(size: Size) -> Work {
    Work { format: Xrgb8888, size, job: Job::Vortex(smooth(size)) }
}

pub(super) fn vortex_mesh() -> Work {
    on_screen(Xrgb8888, Job::VortexMesh(smooth(SCREEN)))
}
