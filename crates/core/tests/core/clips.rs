//! Clips to shapes and masks. The stress tests hold most operations to the model under masks; here
//! every one must keep inside them.

use rasterbob_core::*;

use crate::support::{assert_draws, at_every_level, places};

const FRAME: Rect = Rect::new(0, 0, 400, 90);

type Screen<'a> = ViewMut<'a, Xrgb8888>;

fn noise(seed: u64) -> Surface<Xrgb8888> {
    let mut rng = fastrand::Rng::with_seed(seed);
    Surface::from_fn(FRAME.size(), |_| Color::hex(rng.u32(..1 << 24))).unwrap()
}

fn coverage_of(shape: Shape<'_>) -> Surface<Coverage8> {
    let mut coverage = Surface::new(FRAME.size()).unwrap();
    coverage.fill_shape(shape, Color::WHITE);
    coverage
}

fn points() -> impl Iterator<Item = Point> {
    places(FRAME).map(|[x, y]| Point::new(x as i32, y as i32))
}

fn quad(z: f32, color: Color) -> [Vertex; 4] {
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .map(|uv @ [u, v]| Vertex::new([400.0 * u, 90.0 * v, z], uv).with_color(color))
}

const QUAD: &[u16] = &[0, 1, 2, 2, 1, 3];

/// Each draws a pixel once at most, so its result under a clip lies between the old and the whole.
#[allow(clippy::type_complexity, reason = "a table")]
fn operations() -> Vec<(&'static str, fn(&mut Screen<'_>, View<'_, Xrgb8888>))> {
    const INK: Color = Color::hex(0xe08020);
    const STAR: [Point; 4] =
        [Point::new(0, 0), Point::new(400, 90), Point::new(400, 9), Point::new(9, 80)];
    const WORDS: &str = "Sphinx of black quartz, judge my vow. Sphinx of black quartz\n";
    const STOPS: &[(f32, Color)] = &[(0.0, INK), (1.0, Color::BLUE)];
    fn turned() -> Transform {
        Transform::at((10, -20)).rotate(Angle::degrees(7.0))
    }
    fn blob() -> Shape<'static> {
        Shape::ellipse((190, 40), (180.5, 38.0))
    }
    vec![
        ("clear", |view, _| view.clear(INK)),
        ("fill", |view, _| view.fill(FRAME.inset(3), INK.with_alpha(200))),
        ("fill_mask", |view, _| view.fill_mask(&coverage_of(blob()), (3, 1), INK)),
        ("set", |view, _| points().for_each(|at| view.set(at, INK))),
        ("set_pixel", |view, _| points().for_each(|at| view.set_pixel(at, 0x12_3456))),
        ("copy_from", |view, art| view.copy_from(art, (-3, 2))),
        ("blit", |view, art| view.blit(art, (1, 1))),
        ("blit flipped", |view, art| view.blit(art.sprite().flip(Flip::Both), (1, 1))),
        ("blit masked", |view, art| {
            view.blit(art.sprite().masked(&coverage_of(blob()), (3, 1)), (0, 0))
        }),
        ("blit_parts", |view, art| view.blit_parts(art, [Stamp::new(FRAME.inset(5), (0, 0))])),
        ("blit_prepared", |view, art| view.blit_prepared(&view.prepare(art), (1, 1))),
        ("blit_prepared_part", |view, art| {
            view.blit_prepared_part(&view.prepare(art), Stamp::new(FRAME.inset(5), (0, 0)));
        }),
        ("blit_scanlines", |view, _| {
            view.blit_scanlines(&Surface::<Indexed8>::new(FRAME.size()).unwrap(), (0, 0), |_| {
                &[INK]
            });
        }),
        ("tile", |view, art| view.tile(art.crop(Rect::new(0, 0, 5, 3)), FRAME)),
        ("stretch", |view, art| view.stretch(art.crop(Rect::new(0, 0, 50, 30)), FRAME)),
        ("nine_slice", |view, art| view.nine_slice(art, FRAME.inset(9), FRAME.inset(2))),
        ("draw", |view, art| view.draw(art, turned())),
        ("draw filtered", |view, art| view.draw(art.sprite().filter(Filter::Bilinear), turned())),
        ("warp", |view, art| {
            view.warp(art, |_, u, v| [u, v].into_iter().for_each(|it| it.fill(0.3)))
        }),
        ("draw_mesh", |view, _| view.draw_mesh(&Mesh::new(&quad(0.0, INK), QUAD))),
        ("draw_mesh textured", |view, art| {
            view.draw_mesh(&Mesh::new(&quad(0.0, Color::WHITE), QUAD).texture(art));
        }),
        ("line", |view, _| view.line((0, 3), (399, 80), INK)),
        ("outline", |view, _| view.outline(Rect::new(70, 20, 400, 40), INK)),
        ("fill_ellipse", |view, _| view.fill_ellipse(FRAME, INK)),
        ("outline_ellipse", |view, _| view.outline_ellipse(FRAME.inset(20), INK)),
        ("fill_circle", |view, _| view.fill_circle((90, 40), 70, INK)),
        ("outline_circle", |view, _| view.outline_circle((90, 40), 70, INK)),
        ("fill_polygon", |view, _| view.fill_polygon(&STAR, INK)),
        ("outline_polygon", |view, _| view.outline_polygon(&STAR, INK)),
        ("fill_shape", |view, _| view.fill_shape(blob(), INK)),
        ("border", |view, _| view.fill_shape(blob(), Fill::from(INK).border(9.0, Color::BLUE))),
        ("gradient", |view, _| view.fill_shape(blob(), Gradient::linear((0, 0), (400, 0), STOPS))),
        ("sprite fill", |view, art| view.fill_shape(blob(), Fill::sprite(art, turned()))),
        ("text", |view, _| view.text(&Font::BUILT_IN, (0, 0), WORDS.repeat(9), INK)),
        ("large text", |view, _| view.text(&Font::BUILT_IN.scale(3), (0, 0), WORDS.repeat(3), INK)),
        ("outlined text", |view, _| {
            view.text(&Font::BUILT_IN.outlined(INK), (0, 0), WORDS.repeat(9), Color::TRANSPARENT);
        }),
        ("copy_within", |view, _| view.copy_within(FRAME, (3, 0))),
        ("scroll across", |view, _| view.scroll((6, 0))),
        ("scroll down", |view, _| view.scroll((0, 7))),
        ("scroll", |view, _| view.scroll((-15, 4))),
        #[cfg(feature = "embedded-graphics-08")]
        ("embedded-graphics", |view, _| {
            use embedded_graphics_core::{
                Pixel, pixelcolor::Rgb888, prelude::*, primitives::Rectangle,
            };
            let [upper, middle, lower] =
                [0, 30, 60].map(|top| Rectangle::new(Point::new(-5, top), Size::new(500, 30)));
            let Ok(()) = view.fill_solid(&upper, Rgb888::RED);
            let Ok(()) =
                view.fill_contiguous(&middle, (0..).map(|n: u32| Rgb888::new(n as u8, 0, 9)));
            let Ok(()) = view.draw_iter(lower.points().map(|at| Pixel(at, Rgb888::BLUE)));
        }),
    ]
}

#[test]
fn every_operation_is_weighed_by_nested_clips() {
    let shapes = [Shape::ellipse((210, 45), (170.0, 60.0)), Shape::line((-9, 60), (409, 30), 61.0)];
    let ([outer, inner], old, art) = (shapes.map(coverage_of), noise(1), noise(2));
    let weight = |at| [&outer, &inner].map(|it| f64::from(it.pixel(at).unwrap()) / 255.0);
    for (name, operation) in operations() {
        // The masks fill the frame, so that what reads its neighbours finds the same ones.
        let mut whole = old.clone();
        operation(&mut whole.view_mut(), art.view());
        at_every_level(|level| {
            let mut clipped = old.clone();
            operation(
                &mut clipped.clip_to_mask(&outer, (0, 0)).clip_to_mask(&inner, (0, 0)),
                art.view(),
            );
            let mut changed = [0; 3];
            for at in points() {
                let weight = weight(at)[0] * weight(at)[1];
                let [old, whole, clipped] = [&old, &whole, &clipped]
                    .map(|it| <[u8; 4]>::from(it.get(at).unwrap()).map(f64::from));
                let class = weight.ceil() as usize + weight.floor() as usize;
                changed[class] += usize::from(whole != old);
                for c in 0..3 {
                    let error = (clipped[c] - old[c] - weight * (whole[c] - old[c])).abs();
                    assert!(
                        error <= [0.0, 2.5, 0.0][class],
                        "{name} is {error} off at {at:?}, {level}"
                    );
                }
            }
            assert!(changed.iter().all(|&count| count > 0), "{name} changed {changed:?}");
        });
    }
}

#[test]
fn a_blur_keeps_inside_a_mask() {
    let shape = Shape::ellipse((200, 45), (170.0, 44.0));
    let (mask, middle, old) = (coverage_of(shape), coverage_of(shape.inset(6.0)), noise(1));
    for format in [PixelFormat::Xrgb8888, PixelFormat::Rgb565] {
        let mut before = Surface::with_format(format, FRAME.size()).unwrap();
        before.blit(&old, (0, 0));
        let (mut whole, mut clipped) = (before.clone(), before.clone());
        whole.blur(4);
        clipped.clip_to_mask(&mask, (0, 0)).blur(4);
        for at in points() {
            assert!(mask.pixel(at) != Some(0) || clipped.pixel(at) == before.pixel(at), "{at:?}");
            assert!(middle.pixel(at) == Some(0) || clipped.pixel(at) == whole.pixel(at), "{at:?}");
        }
    }
}

#[test]
fn a_hidden_pixel_keeps_its_depth() {
    let (mask, art) = (coverage_of(Shape::circle((200, 45), 40.0)), noise(2));
    let (vertices, mut screen) = (quad(0.5, Color::WHITE), noise(1));
    let plain = Mesh::new(&vertices, QUAD);
    for mesh in [plain, plain.texture(&art)] {
        let mut depths = vec![1.0; FRAME.size().area() as usize];
        let depth = &mut DepthBuffer::new(&mut depths, FRAME).unwrap();
        screen.clip_to_mask(&mask, (0, 0)).draw_mesh_with_depth(&mesh, depth);
        let expected = mask.bytes().iter().map(|&it| if it > 0 { 0.5 } else { 1.0 });
        assert!(depths.into_iter().eq(expected));
    }

    let (mut depths, mut indices) = ([1.0; 3], Surface::<Indexed8>::new((3, 1)).unwrap());
    let depth = &mut DepthBuffer::new(&mut depths, indices.visible()).unwrap();
    let mesh = Mesh::new(&vertices, QUAD).texture(View::<Indexed8>::constant(&[7], 1));
    indices
        .clip_to_mask(View::constant(&[0, 127, 128], 3), (0, 0))
        .draw_mesh_with_depth(&mesh, depth);
    assert_eq!((indices.bytes(), depths), (&[0, 0, 7][..], [1.0, 1.0, 0.5]));
}

#[test]
fn a_shape_clips_as_its_coverage_does() {
    let (outer, inner) = (Shape::circle((30, 45), 60.5), Shape::ring((70, 20), 30.0, 15.0));
    let (mut by_masks, mut by_shapes, mut by_kept) = (noise(1), noise(1), noise(1));
    let masks = [outer, inner].map(coverage_of);
    by_masks.clip_to_mask(&masks[0], (0, 0)).clip_to_mask(&masks[1], (0, 0)).clear(Color::RED);
    let nested = by_shapes.clip_to_shape(outer, |mut view| {
        assert_eq!(view.visible(), Rect::new(0, 0, 91, 90));
        view.clip_to_shape(inner, |mut view| view.clear(Color::RED))
    });
    assert_eq!(nested, Ok(Ok(())));
    let kept = [outer, inner].map(|shape| Clip::new(shape, FRAME.inset(-50)).unwrap());
    by_kept.clip_to(&kept[0]).clip_to(&kept[1]).clear(Color::RED);
    assert!(by_masks != noise(1) && by_shapes == by_masks && by_kept == by_masks);
}

/// A kept clip knows where it need not be read, which a mask does not.
#[test]
fn a_kept_clip_draws_what_its_coverage_does_in_any_part_of_a_view() {
    let (mut rng, old, art) = (fastrand::Rng::with_seed(3), noise(1), noise(2));
    for (name, operation) in operations().repeat(4) {
        let shapes = [(); 2].map(|()| {
            let (corner, size) =
                ((rng.f32() * 60.0, rng.f32() * 20.0), (300.0, rng.f32() * 60.0 + 30.0));
            let shape = Shape::rounded_rect(corner, size, rng.f32() * 30.0);
            if rng.u32(..8) == 0 { shape.border(9.0) } else { shape }
        });
        let (kept, masks) =
            (shapes.map(|it| Clip::new(it, FRAME).unwrap()), shapes.map(coverage_of));
        let moves = [(); 2].map(|()| (rng.bool(), Point::new(rng.i32(-9..9), rng.i32(-9..9))));
        let part = Rect::new(rng.i32(0..99), rng.i32(0..40), rng.u32(..400), rng.u32(..90));
        let [by_kept, by_masks] = [true, false].map(|is_kept| {
            let clip = |view: &mut Screen<'_>, depth: usize, then: &dyn Fn(&mut Screen<'_>)| {
                let (clip, (is_reversed, origin)) = (&kept[depth], moves[depth]);
                let view = match is_kept {
                    true => view.clip_to(clip),
                    false => view.clip_to_mask(masks[depth].clip(clip.bounds()), (0, 0)),
                };
                then(&mut if is_reversed { view.bottom_up() } else { view }.into_translate(origin));
            };
            let mut screen = old.clone();
            clip(&mut screen.view_mut(), 0, &|view| {
                clip(view, 1, &|view| operation(&mut view.clip_mut(part), art.view()));
            });
            screen
        });
        assert!(by_kept == by_masks, "{name}");
    }
}

#[test]
fn a_shape_of_whole_pixels_is_only_a_rectangle() {
    let corners = [(5, 6), (25, 6), (25, 16), (5, 16)].map(Vec2::from);
    let (rect, mut screen) = (Rect::new(5, 6, 20, 10), noise(1));
    let mut seen =
        |shape| screen.clip_to_shape(shape, |view| (view.visible(), view.has_clip_mask()));
    assert_eq!(seen(rect.into()), Ok((rect, false)));
    assert_eq!(seen(Shape::polygon(&corners)), Ok((rect, false)));
    assert_eq!(seen(Shape::circle((0, 0), 9000.0)), Ok((FRAME, false)));
    assert_eq!(seen(Shape::rect((5.0, 6.0), (19.5, 10.0))), Ok((rect, true)));
    for nothing in [Shape::circle((0, 0), f32::NAN), Shape::circle((-50, 0), 9.0)] {
        assert!(seen(nothing).unwrap().0.is_empty());
    }
    let everywhere = Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX);
    assert!(matches!(Clip::new(Shape::circle((0, 0), 1e5), everywhere), Err(Error::TooLarge(_))));
}

#[test]
fn parts_of_a_view_keep_its_mask_on_the_same_pixels() {
    const MASK: View<Coverage8> = View::constant(&[255, 127, 0, 128, 200, 0, 0, 255, 255], 3);
    let parts: [fn(ViewMut<'_, Indexed8>); 7] = [
        |mut view| view.clear(b'#'),
        |mut view| view.crop_mut(Rect::new(-7, -9, 99, 99)).clear(b'#'),
        |view| view.into_crop(Rect::new(1, 1, 9, 9)).clear(b'#'),
        |view| view.into_translate((500, -70)).bottom_up().into_translate((3, 4)).clear(b'#'),
        |view| view.bottom_up().bands(1).for_each(|mut band| band.clear(b'#')),
        |mut view| view.strips(6, |mut strip| strip.clear(b'#')),
        |mut view| view.clip_to_mask(View::constant(&[255; 25], 5), (0, 0)).clear(b'#'),
    ];
    for part in parts {
        assert_draws(&[".....", ".#...", ".##..", "..##."], |screen| {
            part(screen.clip_to_mask(MASK, (1, 1)))
        });
    }
}
