//! tiny-skia, on 32-bit targets. It treats red and blue alike, so BGRA bytes pass for its RGBA.

use rasterbob_benches::{Image, Job, Source, Work};
use rasterbob_core::{Filter, PixelFormat};
use tiny_skia::{BlendMode, Color, FilterQuality, PixmapMut, PixmapPaint, PixmapRef, Transform};

use super::{Library, is_direct_color, locked_version};
use crate::Contestant;

pub(super) struct TinySkia;

fn screen(target: &mut Image) -> PixmapMut<'_> {
    let size = target.size();
    PixmapMut::from_bytes(target.pixels_mut(), size.width, size.height).expect("it has 32 bits")
}

fn pixmap(image: &Image) -> PixmapRef<'_> {
    let size = image.size();
    PixmapRef::from_bytes(image.pixels(), size.width, size.height).expect("it has 32 bits")
}

fn paint(source: &Source) -> PixmapPaint {
    let smooth = source.filter == Filter::Bilinear;
    PixmapPaint {
        opacity: f32::from(source.tint.a) / 255.0,
        blend_mode: if source.is_opaque() { BlendMode::Source } else { BlendMode::SourceOver },
        quality: if smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest },
    }
}

impl Library for TinySkia {
    fn describe(&self) -> String {
        format!("tiny-skia {}", locked_version("tiny-skia"))
    }

    fn contestants<'a>(&'a self, work: &'a Work, _: &mut Image) -> Vec<Contestant<'a>> {
        const NAME: &str = "tiny-skia";
        let contestant = match (&work.job, work.placement()) {
            _ if work.format != PixelFormat::Xrgb8888 => return Vec::new(),
            (Job::Fill(color), _) if color.a == 255 => {
                let color = Color::from_rgba8(color.b, color.g, color.r, 255);
                Contestant::new(NAME, move |target, _| screen(target).fill(color))
            }
            (Job::Blit(blit), _) if is_direct_color(&blit.kinds[0]) => {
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
            (_, Some((source, transform))) => {
                let (sprite, paint) = (source.premultiplied(), paint(source));
                let [[a, b], [c, d], [x, y]] = transform.to_columns();
                let transform = Transform::from_row(a, b, c, d, x, y);
                Contestant::new(NAME, move |target, _| {
                    screen(target).draw_pixmap(0, 0, pixmap(&sprite), &paint, transform, None);
                })
            }
            _ => return Vec::new(),
        };
        vec![contestant]
    }
}
