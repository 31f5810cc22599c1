//! tiny-skia, on 32-bit targets. It treats red and blue alike, so BGRA bytes pass for its RGBA.

mod paths;

use rasterbob_benches::paths::{Drawing, Geometry};
use rasterbob_benches::{Draws, Figure, Image, Job, Source, Work};
use rasterbob_core::{Blend, Filter, PixelFormat, Rect, Vec2};
use tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, Paint, Path, PathBuilder, PixmapMut, PixmapPaint,
    PixmapRef, Transform,
};

use super::{Library, is_direct_color, locked_version};
use crate::Contestant;

const NAME: &str = "tiny-skia";

pub(super) struct TinySkia;

fn screen(target: &mut Image) -> PixmapMut<'_> {
    let size = target.size();
    PixmapMut::from_bytes(target.pixels_mut(), size.width, size.height).expect("it has 32 bits")
}

fn pixmap(image: &Image) -> PixmapRef<'_> {
    let size = image.size();
    PixmapRef::from_bytes(image.pixels(), size.width, size.height).expect("it has 32 bits")
}

fn color(rasterbob_core::Color { r, g, b, a }: rasterbob_core::Color) -> Color {
    Color::from_rgba8(b, g, r, a)
}

fn quality(filter: Filter) -> FilterQuality {
    if filter == Filter::Bilinear { FilterQuality::Bilinear } else { FilterQuality::Nearest }
}

fn transform(transform: rasterbob_core::Transform) -> Transform {
    let [[a, b], [c, d], [x, y]] = transform.to_columns();
    Transform::from_row(a, b, c, d, x, y)
}

fn paint(source: &Source) -> PixmapPaint {
    PixmapPaint {
        opacity: f32::from(source.tint.a) / 255.0,
        blend_mode: match source.blend {
            Blend::Add => BlendMode::Plus,
            _ if source.is_opaque() => BlendMode::Source,
            _ => BlendMode::SourceOver,
        },
        quality: quality(source.filter),
    }
}

/// It smooths only where rasterbob does.
fn solid(ink: rasterbob_core::Color, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color(color(ink));
    paint
}

fn rect(rect: Rect) -> tiny_skia::Rect {
    let [left, top, right, bottom] =
        [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|edge| edge as f32);
    tiny_skia::Rect::from_ltrb(left, top, right, bottom).expect("its edges are in order")
}

fn transformed<'a>(source: &Source, transforms: &[rasterbob_core::Transform]) -> Contestant<'a> {
    let (sprite, paint) = (source.premultiplied(), paint(source));
    let transforms: Vec<_> = transforms.iter().copied().map(transform).collect();
    Contestant::new(NAME, move |target, _| {
        let mut screen = screen(target);
        for &transform in &transforms {
            screen.draw_pixmap(0, 0, pixmap(&sprite), &paint, transform, None);
        }
    })
}

fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let (mut path, mut corners) = (PathBuilder::new(), corners.into_iter());
    let first = corners.next()?;
    path.move_to(first.x, first.y);
    corners.for_each(|at| path.line_to(at.x, at.y));
    path.finish()
}

fn outline(figure: &Figure) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *figure {
        Figure::Circle { center, radius } => path.push_circle(center.x, center.y, radius),
        Figure::Ring { center, radius, width } => {
            path.push_circle(center.x, center.y, radius + width / 2.0);
            path.push_circle(center.x, center.y, radius - width / 2.0);
        }
        Figure::RoundedRect { top_left, size, radius } => {
            return paths::path(&Geometry::RoundedRect { top_left, size, radius });
        }
        Figure::Polygon(_) | Figure::Line { .. } => return polygon(figure.corners()?),
    }
    path.finish()
}

fn paths<'a>(
    paths: impl Iterator<Item = (Option<Path>, rasterbob_core::Color)>,
    smooth: bool,
) -> Contestant<'a> {
    let paths: Vec<_> =
        paths.filter_map(|(path, color)| Some((path?, solid(color, smooth)))).collect();
    Contestant::new(NAME, move |target, _| {
        let mut screen = screen(target);
        for (path, paint) in &paths {
            screen.fill_path(path, paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    })
}

fn draws<'a>(draws: &Draws) -> Option<Contestant<'a>> {
    Some(match draws {
        Draws::Rects(rects) => {
            let rects: Vec<_> =
                rects.iter().map(|&(area, color)| (rect(area), solid(color, false))).collect();
            Contestant::new(NAME, move |target, _| {
                let mut screen = screen(target);
                for (rect, paint) in &rects {
                    screen.fill_rect(*rect, paint, Transform::identity(), None);
                }
            })
        }
        Draws::Circles(squares) => paths(
            squares.iter().map(|&(square, color)| (PathBuilder::from_oval(rect(square)), color)),
            false,
        ),
        Draws::Polygons(polygons) => {
            let outline = |corners: &[_]| polygon(corners.iter().copied().map(Vec2::from));
            paths(polygons.iter().map(|(corners, color)| (outline(corners), *color)), false)
        }
        Draws::Smooth(figures) => {
            paths(figures.iter().map(|(figure, color)| (outline(figure), *color)), true)
        }
        _ => {
            let (source, transforms) = draws.placements()?;
            // It does not filter a sprite that is only moved.
            if transforms[0].to_columns()[..2] == [[1.0, 0.0], [0.0, 1.0]] {
                return None;
            }
            transformed(source, &transforms)
        }
    })
}

impl Library for TinySkia {
    fn describe(&self) -> String {
        format!("tiny-skia {}", locked_version("tiny-skia"))
    }

    fn path_contestants<'a>(&'a self, drawing: &'a Drawing, _: &mut Image) -> Vec<Contestant<'a>> {
        vec![paths::contestant(drawing)]
    }

    fn contestants<'a>(&'a self, work: &'a Work, _: &mut Image) -> Vec<Contestant<'a>> {
        let can_draw = |source: &Source| {
            is_direct_color(source) && matches!(source.blend, Blend::Over | Blend::Add)
        };
        let contestant = match (&work.job, work.placement()) {
            _ if !matches!(work.format, PixelFormat::Xrgb8888 | PixelFormat::PremulBgra8888) => {
                return Vec::new();
            }
            (Job::Fill(color), _) if color.a == 255 => {
                let color = Color::from_rgba8(color.b, color.g, color.r, 255);
                Contestant::new(NAME, move |target, _| screen(target).fill(color))
            }
            (Job::Blit(blit), _) if can_draw(&blit.kinds[0]) => {
                let sprites: Vec<_> = blit.kinds.iter().map(Source::premultiplied).collect();
                let paint = paint(&blit.kinds[0]);
                Contestant::new(NAME, move |target, _| {
                    let mut screen = screen(target);
                    for place in &blit.places {
                        let (sprite, at) = (pixmap(&sprites[place.kind]), place.at);
                        screen.draw_pixmap(at.x, at.y, sprite, &paint, Transform::identity(), None);
                    }
                })
            }
            (Job::Draws(many), _) => return Vec::from_iter(draws(many)),
            (_, Some((source, transform))) => transformed(source, &[transform]),
            _ => return Vec::new(),
        };
        vec![contestant]
    }
}
