//! `vello_cpu`, on 32-bit targets. It treats red and blue alike, so BGRA bytes pass for its RGBA.

mod paths;

use std::sync::Arc;

use rasterbob_benches::paths::Drawing;
use rasterbob_benches::{Image, Job, Source, Work};
use rasterbob_core::{Color, Filter, PixelFormat, Size, Transform};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{ImageAlphaType, ImageQuality, ImageSampler};
use vello_cpu::{
    ImageSource, PixelMetadata, Pixmap, PixmapMut, RasterizerSettings, RenderContext,
    RenderSettings, Resources, TargetInit,
};

use super::{Library, is_direct_color, locked_version};
use crate::Contestant;

pub(super) struct Vello;

fn rect(size: Size) -> Rect {
    Rect::new(0.0, 0.0, size.width.into(), size.height.into())
}

fn color(Color { r, g, b, a }: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(b, g, r, a)
}

fn affine(transform: Transform) -> Affine {
    let [[a, b], [c, d], [x, y]] = transform.to_columns();
    Affine::new([a, b, c, d, x, y].map(f64::from))
}

fn quality(filter: Filter) -> ImageQuality {
    if filter == Filter::Bilinear { ImageQuality::Medium } else { ImageQuality::Low }
}

fn image(premultiplied: &Image) -> vello_cpu::Image {
    let (bytes, size) = (premultiplied.pixels().to_vec(), premultiplied.size());
    let is_opaque = premultiplied.pixels::<[u8; 4]>().iter().all(|&[.., alpha]| alpha == 255);
    let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, !is_opaque);
    let pixmap = Pixmap::from_parts(bytes, size.width as u16, size.height as u16, metadata);
    vello_cpu::Image { image: ImageSource::Pixmap(Arc::new(pixmap)), sampler: ImageSampler::new() }
}

fn brush(source: &Source) -> vello_cpu::Image {
    image(&source.premultiplied()).with_quality(quality(source.filter))
}

fn contestant<'a>(size: Size, record: impl Fn(&mut RenderContext) + 'a) -> Vec<Contestant<'a>> {
    vec![with_workers(0, size, record)]
}

/// Records a frame with `record`, and draws it over the target. Workers run beside the caller.
fn with_workers<'a>(
    num_threads: u16,
    size: Size,
    record: impl Fn(&mut RenderContext) + 'a,
) -> Contestant<'a> {
    let (width, height) = (size.width as u16, size.height as u16);
    let threads = RenderSettings { num_threads, ..RenderSettings::default() };
    let mut scene = RenderContext::new_with(width, height, threads);
    let mut resources = Resources::new();
    let settings = RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
    Contestant::new("vello_cpu", move |target, _| {
        scene.reset();
        record(&mut scene);
        scene.flush();
        let screen = PixmapMut::new(width, height, target.pixels_mut()).expect("it has 32 bits");
        scene.render_with(screen, &mut resources, settings);
    })
}

impl Library for Vello {
    fn describe(&self) -> String {
        format!("vello_cpu {}", locked_version("vello_cpu"))
    }

    fn contestants<'a>(&'a self, work: &'a Work, _: &mut Image) -> Vec<Contestant<'a>> {
        match (&work.job, work.placement()) {
            _ if work.format != PixelFormat::Xrgb8888 => Vec::new(),
            (Job::Fill(ink), _) => contestant(work.size, |scene| {
                scene.set_paint(color(*ink));
                scene.fill_rect(&rect(work.size));
            }),
            (Job::Blit(blit), _) if is_direct_color(&blit.kinds[0]) && blit.kinds[0].is_plain() => {
                let brushes: Vec<_> = blit.kinds.iter().map(brush).collect();
                let whole = rect(blit.kinds[0].image.size());
                contestant(work.size, move |scene| {
                    for place in &blit.places {
                        let at = (f64::from(place.at.x), f64::from(place.at.y));
                        scene.set_transform(Affine::translate(at));
                        scene.set_paint(brushes[place.kind].clone());
                        scene.fill_rect(&whole);
                    }
                })
            }
            (_, Some((source, transform))) => {
                let brush = brush(source);
                contestant(work.size, move |scene| {
                    scene.set_transform(affine(transform));
                    scene.set_paint(brush.clone());
                    scene.fill_rect(&rect(source.image.size()));
                })
            }
            _ => Vec::new(),
        }
    }

    fn path_contestants<'a>(&'a self, drawing: &'a Drawing, _: &mut Image) -> Vec<Contestant<'a>> {
        vec![paths::contestant(drawing, 0)]
    }

    fn frame_contestants<'a>(
        &'a self,
        drawing: &'a Drawing,
        _: &mut Image,
        threads: u16,
    ) -> Vec<Contestant<'a>> {
        // The caller only waits while the workers paint, so it is not counted among several.
        vec![paths::contestant(drawing, if threads == 1 { 0 } else { threads })]
    }
}
