//! Each job through rasterbob's public interface.

use rasterbob_core::{
    Angle, Canvas, Color, FillRule, Flip, Index, Indexed8, Ink, KnownFormat, Matrix, Mesh, Paint,
    PixelFormat, PremulBgra8888, Rgb555, Rgb565, Shape, Size, Sprite, Vertex, View, ViewMut,
    Xrgb8888,
};
use rasterbob_effects::{OffsetTable, Scroller, Shift, Vortex};
use rasterbob_sprites::{Batch, TextureId};

use crate::{Blit, Draw, Draws, Figure, Job, Masked, Route, Scan, Source, Work, art};

/// Keeps rasterbob on the calling thread, except inside a pool of the caller's own.
///
/// # Errors
/// If rayon's global pool has already been made.
pub fn use_one_thread() -> Result<(), rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()
}

/// Gets ready to draw `work`.
pub fn prepare(work: &Work) -> Draw<'_> {
    match work.working_format() {
        PixelFormat::Indexed8 => prepare_in::<Indexed8>(work),
        PixelFormat::Rgb565 => prepare_in::<Rgb565>(work),
        PixelFormat::Rgb555 => prepare_in::<Rgb555>(work),
        PixelFormat::Xrgb8888 => prepare_in::<Xrgb8888>(work),
        PixelFormat::PremulBgra8888 => prepare_in::<PremulBgra8888>(work),
        other => unreachable!("no row draws on {other:?}"),
    }
}

fn prepare_in<F: KnownFormat<Ink: FromWork>>(work: &Work) -> Draw<'_> {
    match &work.job {
        Job::Fill(color) => Box::new(|target, _| {
            target.view_mut::<F>().fill(work.size.into(), F::Ink::from_color(*color));
        }),
        Job::Blit(blit) => blits::<F>(blit),
        Job::Draws(many) if work.format.has_alpha() => draws::<PremulBgra8888>(many),
        Job::Draws(many) => draws::<Xrgb8888>(many),
        Job::Stretch(source) => {
            let sprite = F::Ink::sprite(source);
            Box::new(move |target, _| target.view_mut::<F>().stretch(sprite, work.size.into()))
        }
        Job::Rotate(..) => {
            let (source, transform) = work.placement().expect("a turned sprite has a place");
            let sprite = F::Ink::sprite(source);
            Box::new(move |target, _| target.view_mut::<F>().draw(sprite, transform))
        }
        Job::Quad(..) | Job::Triangles(..) => {
            let (source, indices) = work.triangles().expect("the job is a mesh");
            let vertex = |[x, y, u, v]: [f32; 4]| Vertex::new([x, y, 0.0], [u, v]);
            let vertices: Vec<_> = work.corners(0).iter().copied().map(vertex).collect();
            // On one thread, this only calls `draw_mesh`.
            let (texture, mut batch) = (F::Ink::sprite(source), Batch::new());
            Box::new(move |target, _| {
                let mut frame = batch.record(target.size().into());
                frame.draw_mesh(&Mesh::new(&vertices, &indices).texture(texture));
                frame.render(&mut target.view_mut::<F>());
            })
        }
        Job::Scan(Scan { image, rect }) => {
            let view = image.view::<F>();
            Box::new(move |target, frame| {
                let wanted = F::encode(F::Ink::from_color(Scan::wanted(frame)));
                Scan::answer(target, view.scan(*rect, wanted));
            })
        }
        Job::Anis(texture) => {
            let anis = Scroller::new(polar_table(work.size), texture.view::<F>());
            let anis = anis.expect("the texture is not empty");
            Box::new(move |target, frame| {
                let shift = Shift::new(Work::anis_shift(frame).into(), 0);
                anis.draw(&mut target.view_mut(), shift);
            })
        }
        Job::AnisTable => Box::new(|target, frame| {
            Work::show_table(target, polar_table(work.size).offsets(), frame);
        }),
        Job::Vortex(source) => vortex::<F>(source, |vortex| vortex),
        Job::VortexMesh(source) => vortex::<F>(source, |vortex| vortex.mesh(Work::MESH_CELLS)),
    }
}

fn polar_table(size: Size) -> OffsetTable {
    let center = (size.width as i32 / 2, size.height as i32 / 2);
    OffsetTable::anis(size, center).expect("the frame is within the limits")
}

fn vortex<F: KnownFormat<Ink: FromWork>>(source: &Source, adapt: fn(Vortex) -> Vortex) -> Draw<'_> {
    let sprite = F::Ink::sprite(source);
    Box::new(move |target, frame| {
        let vortex = Vortex::new(Work::VORTEX_RADIUS, Angle::radians(Work::vortex_angle(frame)));
        let whole = target.size().into();
        adapt(vortex).draw(&mut target.view_mut::<F>(), sprite, whole);
    })
}

fn blits<F: KnownFormat<Ink: FromWork>>(blit: &Blit) -> Draw<'_> {
    let sprites: Vec<_> = blit.kinds.iter().map(F::Ink::sprite).collect();
    if blit.route != Route::Direct {
        let mut batch = Batch::new();
        return Box::new(move |target, _| {
            let Size { width, height } = target.size();
            let camera =
                Matrix::orthographic_off_center(0.0, width as f32, height as f32, 0.0, -1.0, 1.0);
            batch.set_camera(
                (blit.route == Route::Projected).then_some((camera, target.size().into())),
            );
            batch.clear();
            for place in &blit.places {
                batch.blit(TextureId::new(place.kind), place.at);
            }
            batch.render(&mut target.view_mut::<F>(), &sprites);
        });
    }
    Box::new(move |target, _| {
        let mut screen = target.view_mut::<F>();
        for place in &blit.places {
            screen.blit(sprites[place.kind], place.at);
        }
    })
}

fn draws<F: KnownFormat<Ink = Color>>(draws: &Draws) -> Draw<'_> {
    match draws {
        Draws::Rects(rects) => {
            each::<F, _>(rects, move |screen, &(rect, color)| screen.fill(rect, color))
        }
        Draws::Paints(blend, rects) => each::<F, _>(rects, move |screen, &(rect, color)| {
            screen.fill(rect, Paint::new(color, *blend));
        }),
        Draws::Stretches(source, rects) => {
            let sprite = F::Ink::sprite(source);
            each::<F, _>(rects, move |screen, &rect| screen.stretch(sprite, rect))
        }
        Draws::Transforms(source, transforms) => {
            let sprite = F::Ink::sprite(source);
            each::<F, _>(transforms, move |screen, &transform| screen.draw(sprite, transform))
        }
        Draws::Masks(mask, places) => {
            let mask = mask.view();
            each::<F, _>(places, move |screen, &(at, color)| screen.fill_mask(mask, at, color))
        }
        Draws::Circles(squares) => each::<F, _>(squares, move |screen, &(square, color)| {
            screen.fill_ellipse(square, color);
        }),
        Draws::Polygons(polygons) => each::<F, _>(polygons, move |screen, (corners, color)| {
            screen.fill_polygon(corners, *color);
        }),
        Draws::Masked(masked @ Masked { source, mask, places }) => {
            let (sprite, mask) = (Color::sprite(source), mask.view());
            if masked.is_blit() {
                return each::<F, _>(places, move |screen, &(at, _)| {
                    screen.blit(sprite.masked(mask, at), at);
                });
            }
            each::<F, _>(places, move |screen, &(at, transform)| {
                screen.draw(sprite.masked(mask, at), transform);
            })
        }
        Draws::Smooth(figures) => each::<F, _>(figures, |screen, (figure, color)| {
            screen.fill_shape(shape(figure), *color)
        }),
    }
}

fn shape(figure: &Figure) -> Shape<'_> {
    match *figure {
        Figure::Circle { center, radius } => Shape::circle(center, radius),
        Figure::Polygon(ref corners) => Shape::polygon(corners).fill_rule(FillRule::EvenOdd),
        Figure::RoundedRect { top_left, size, radius } => {
            Shape::rounded_rect(top_left, size, radius)
        }
        Figure::Line { from, to, width } => Shape::line(from, to, width),
        Figure::Ring { center, radius, width } => Shape::ring(center, radius, width),
    }
}

fn each<'a, F: KnownFormat, T: Sync>(
    items: &'a [T],
    draw: impl Fn(&mut ViewMut<'_, F>, &T) + Send + 'a,
) -> Draw<'a> {
    Box::new(move |target, _| {
        let mut screen = target.view_mut::<F>();
        items.iter().for_each(|item| draw(&mut screen, item));
    })
}

/// Turns a workload's data into what an indexed or a colour target takes.
pub(crate) trait FromWork: Ink {
    fn from_color(color: Color) -> Self;
    fn sprite(source: &Source) -> Sprite<'_, Self>;
}

fn flip(source: &Source) -> Flip {
    if source.mirrored { Flip::Horizontal } else { Flip::None }
}

impl FromWork for Index {
    fn from_color(color: Color) -> Self {
        color.g
    }

    fn sprite(source: &Source) -> Sprite<'_, Self> {
        let sprite = source.image.view::<Indexed8>().sprite().flip(flip(source));
        if source.keyed { sprite.keyed(art::KEY.g) } else { sprite }
    }
}

impl FromWork for Color {
    fn from_color(color: Color) -> Self {
        color
    }

    fn sprite(source: &Source) -> Sprite<'_, Self> {
        let Source { image, keyed, palette, tint, blend, filter, .. } = source;
        let sprite = if let Some(palette) = palette {
            Index::sprite(source).with_palette(palette)
        } else {
            let view =
                View::with_format(image.format(), image.pixels(), image.size(), image.pitch());
            let sprite = view.expect("indices come with a palette").sprite().flip(flip(source));
            if *keyed { sprite.keyed(art::KEY) } else { sprite }
        };
        sprite.tint(*tint).blend(*blend).filter(*filter)
    }
}
