//! How deep each verb's stack goes, at every level, in any formats and with any look.
//!
//! Only an optimised build means anything, so a plain `cargo test` leaves this out:
//!
//! ```sh
//! cargo test --release -p rasterbob-core --test stack -- --nocapture
//! ```

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::thread;

use fastrand::Rng;
use rasterbob_core::*;

const KIB: usize = 1024;
const SHALLOW: usize = 8 * KIB;
const DEEP: usize = 32 * KIB;
const DEEPEST: usize = 48 * KIB;
const PATHS: usize = 128 * KIB;

/// Far more than any limit, in words.
const PAINTED: usize = 256 * KIB / 8;
const PAINT: u64 = 0xa5c3_96e1_5a3c_691e;

/// Paints the stack below the caller, and returns the address of the lowest word.
#[inline(never)]
fn paint_stack() -> usize {
    let mut words = [PAINT; PAINTED];
    black_box(&mut words).as_ptr().expose_provenance()
}

/// The bytes of stack that `work` writes to, which it finds by the paint that is gone.
#[inline(never)]
#[expect(unsafe_code, reason = "no reference reaches below the stack pointer")]
fn depth_of(work: &mut dyn FnMut()) -> usize {
    let lowest = std::ptr::with_exposed_provenance::<u64>(paint_stack());
    black_box(work)();
    let mut untouched = 0;
    // SAFETY: the words are mapped, as part of this thread's stack. They are in no live variable,
    // so the read is volatile.
    while untouched < PAINTED && unsafe { lowest.add(untouched).read_volatile() } == PAINT {
        untouched += 1;
    }
    8 * (PAINTED - untouched)
}

fn on_a_roomy_thread(work: fn()) {
    thread::Builder::new().stack_size(2048 * KIB).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_gauge_reads_a_known_depth() {
    fn hold<const BYTES: usize>() {
        black_box(&mut MaybeUninit::<[u8; BYTES]>::zeroed());
    }
    on_a_roomy_thread(|| {
        for (bytes, mut work) in [(20_000, hold::<20_000> as fn()), (3000, hold::<3000>)] {
            let depth = depth_of(&mut work);
            assert!(depth.abs_diff(bytes) < 256, "{depth} for {bytes}");
        }
    });
}

/// What a verb may draw with.
struct Props<'a, I> {
    sprite: Sprite<'a, I>,
    paint: Paint<I>,
    ink: I,
    coverage: View<'a, Coverage8>,
    indices: View<'a, Indexed8>,
    palette: PaletteRef<'a>,
    mipmaps: &'a Mipmaps,
}

type Call<F> = fn(&mut ViewMut<'_, F>, &Props<'_, <F as Format>::Ink>);

/// Each call of a verb is a function of its own, so that no frame holds another's arguments.
type Verb<F> = (&'static str, usize, Call<F>);

const AREA: Rect = Rect::new(0, 0, 300, 5);

const CORNERS: [Point; 40] = {
    let (mut corners, mut number) = ([Point::ZERO; 40], 0);
    while number < corners.len() {
        corners[number] = Point::new(7 * number as i32, 6 * (number as i32 % 2) - 1);
        number += 1;
    }
    corners
};

/// One corner is behind the near plane, so that the triangle is cut.
const VERTICES: [Vertex; 3] = [
    Vertex::new([0.0, 0.0, 0.5], [0.0, 0.0]).with_color(Color::RED),
    Vertex::new([200.0, 0.0, 0.5], [3.0, 0.0]),
    Vertex::new([0.0, 9.0, -0.1], [0.0, 3.0]),
];

fn triangle<I: Ink>(sprite: Sprite<'_, I>) -> Mesh<'_, I> {
    Mesh::new(&VERTICES, &[0_u16, 1, 2]).texture(sprite)
}

fn turned(degrees: f32, scale: f32) -> Transform {
    Transform::at((9.0, 2.0)).rotate(Angle::degrees(degrees)).scale((scale, scale))
}

fn verbs<F: Format>() -> Vec<Verb<F>> {
    vec![
        ("blit", SHALLOW, |view, it| view.blit(it.sprite, (1, 0))),
        ("blit_parts", SHALLOW, |view, it| {
            let stamp = Stamp::new(AREA, (2, 0));
            view.blit_parts(it.sprite, [stamp, stamp.flip(Flip::Both)]);
        }),
        ("tile", SHALLOW, |view, it| view.tile(it.sprite, AREA)),
        ("clear", SHALLOW, |view, it| view.clear(it.ink)),
        ("fill", SHALLOW, |view, it| view.fill(AREA.inset(1), it.paint)),
        ("fill_mask", SHALLOW, |view, it| view.fill_mask(it.coverage, (1, 0), it.paint)),
        ("text", SHALLOW, |view, it| view.text(&Font::BUILT_IN, (0, 0), black_box(78), it.paint)),
        ("shapes", SHALLOW, |view, it| view.line((0, 0), (200, 4), it.paint)),
        ("shapes", SHALLOW, |view, it| view.outline(AREA, it.paint)),
        ("shapes", SHALLOW, |view, it| view.fill_ellipse(AREA, it.paint)),
        ("shapes", SHALLOW, |view, it| view.outline_ellipse(AREA, it.paint)),
        ("shapes", SHALLOW, |view, it| view.fill_circle((9, 2), 7, it.paint)),
        ("shapes", SHALLOW, |view, it| view.outline_circle((9, 2), 7, it.paint)),
        ("shapes", SHALLOW, |view, it| view.fill_polygon(&CORNERS[..3], it.paint)),
        ("shapes", SHALLOW, |view, it| view.fill_polygon(&CORNERS, it.paint)),
        ("shapes", SHALLOW, |view, it| view.outline_polygon(&CORNERS[..3], it.paint)),
        ("stretch", DEEP, |view, it| view.stretch(it.sprite, AREA)),
        ("stretch", DEEP, |view, it| view.stretch(it.sprite, Rect::new(0, 0, 4, 2))),
        ("stretch", DEEP, |view, it| {
            let Size { width, height } = it.sprite.size();
            view.stretch(it.sprite, Rect::new(0, 0, 2 * width, 2 * height));
        }),
        ("nine_slice", DEEP, |view, it| view.nine_slice(it.sprite, Rect::new(1, 1, 2, 1), AREA)),
        ("draw", DEEP, |view, it| view.draw(it.sprite, turned(30.0, 1.0))),
        ("draw", DEEP, |view, it| view.draw(it.sprite, turned(90.0, 1.0))),
        ("draw", DEEP, |view, it| view.draw(it.sprite, turned(0.0, 1.3))),
        ("draw", DEEP, |view, it| view.draw(it.sprite, turned(0.0, 1.0))),
        ("draw", DEEP, |view, it| view.draw(it.sprite, Transform::at((0.3, 0.3)))),
        ("warp", DEEP, |view, it| {
            view.warp(it.sprite, |_, u, v| [u, v].into_iter().for_each(|run| run.fill(0.3)));
        }),
        ("draw_mesh", DEEP, |view, it| view.draw_mesh(&triangle(it.sprite))),
        ("draw_mesh", DEEP, |view, it| {
            let mut depths = vec![1.0; AREA.size().area() as usize];
            let mut depth = DepthBuffer::new(&mut depths, AREA).unwrap();
            view.draw_mesh_with_depth(&triangle(it.sprite), &mut depth);
        }),
        ("fill_shape", DEEP, |view, it| view.fill_shape(Shape::circle((9, 2), 200.0), it.paint)),
        ("fill_shape", DEEP, |view, it| {
            view.fill_shape(Shape::circle((9, 2), 3e6), Fill::from(it.paint).border(1.5, it.ink));
        }),
        ("fill_shape", DEEP, |view, it| {
            let corners = &CORNERS.map(Vec2::from);
            let contours = [&corners[..30], &corners[28..]];
            let shape = Shape::contours(&contours).fill_rule(FillRule::EvenOdd);
            view.fill_shape(shape, Fill::from(it.paint).border(1.5, it.ink));
        }),
        ("paths", PATHS, |view, it| {
            let dashed = Shape::ellipse((-8970, 2), (9e3, 4.0))
                .stroke(Stroke::new(3.0).cap(Cap::Round).dashes(&[400.0], 0.0));
            view.fill_shape(dashed, Fill::sprite(it.sprite, turned(30.0, 0.6)).border(0.5, it.ink));
        }),
        ("fill_shape sprite", DEEPEST, |view, it| {
            let fill = Fill::sprite(it.sprite, turned(30.0, 0.6)).border(1.5, it.ink);
            view.fill_shape(Shape::circle((9, 2), 200.0), fill);
        }),
        ("scroll", DEEP, |view, _| view.scroll((70, 2))),
        ("copy_within", DEEP, |view, _| view.copy_within(AREA, (1, 1))),
        ("pack", SHALLOW, |view, _| view.pack(Packing::ONE_BIT, &mut [0; 190], 38).unwrap()),
        ("Mask", DEEP, |_, it| drop(black_box(Mask::new(it.sprite, 1)))),
        ("Mask", DEEP, |_, it| drop(black_box(Mask::transformed(it.sprite, turned(1.0, 0.5), 1)))),
    ]
}

/// Draws under two masks.
fn nested(
    view: &mut ViewMut<'_, AnyColor>,
    it: &Props<'_, Color>,
    draw: impl FnOnce(&mut ViewMut<'_, AnyColor>),
) {
    draw(&mut view.clip_to_mask(it.coverage, (0, 0)).clip_to_mask(it.coverage, (0, 0)));
}

fn color_verbs() -> Vec<Verb<AnyColor>> {
    let only_for_colors: [Verb<AnyColor>; _] = [
        ("blit_scanlines", SHALLOW, |view, it| {
            view.blit_scanlines(it.indices, (0, 0), |_| it.palette);
        }),
        ("draw_mesh", DEEP, |view, _| view.draw_mesh(&Mesh::new(&VERTICES, &[0_u16, 1, 2]))),
        ("draw_mesh", DEEP, |view, it| {
            view.draw_mesh(&triangle(it.sprite).mipmaps(it.mipmaps).pixel_fn(&|pixel| pixel.color));
        }),
        ("fill_shape", DEEP, |view, it| {
            view.fill_shape(
                Shape::circle((9, 2), 200.0),
                Gradient::radial((0, 0), 9.0, &[(0.0, it.ink), (1.0, Color::RED)]),
            )
        }),
        ("masked blit", DEEP, |view, it| {
            view.blit(it.sprite.masked(it.coverage, (0, 0)).flash(it.ink), (1, 0))
        }),
        ("other effects", DEEPEST, |view, it| {
            view.draw(it.sprite.masked(it.coverage, (0, 0)), turned(0.0, 1.3))
        }),
        ("other effects", DEEPEST, |view, it| view.blit(it.sprite.outlined(it.ink), (1, 0))),
        ("other effects", DEEPEST, |view, it| {
            view.draw_mesh(&triangle(it.sprite.outlined(it.ink)))
        }),
        ("other effects", DEEPEST, |view, it| {
            view.stretch(it.sprite.outlined(it.ink).filter(Filter::Area), Rect::new(0, 0, 4, 2))
        }),
        ("other effects", DEEPEST, |view, it| {
            view.draw(it.sprite.filter(Filter::Area).smooth_edges(), turned(30.0, 0.6))
        }),
        ("other effects", DEEPEST, |view, it| {
            view.nine_slice(
                it.sprite.outlined(it.ink).extended(Address::Mirror),
                Rect::new(1, 1, 2, 1),
                AREA,
            )
        }),
        ("other effects", DEEPEST, |view, it| {
            view.draw_mesh(&triangle(it.sprite.filter(Filter::Area)))
        }),
        ("other effects", DEEPEST, |view, it| {
            view.warp(it.sprite.filter(Filter::Area), |first, u, v| {
                [u, v].into_iter().for_each(|run| run.fill(first.y as f32))
            });
        }),
        ("clipped", DEEP, |view, it| nested(view, it, |view| view.fill(AREA, it.paint))),
        ("clipped", DEEP, |view, it| nested(view, it, |view| view.blit(it.sprite, (1, 0)))),
        ("clipped", DEEP, |view, it| nested(view, it, |view| view.fill_ellipse(AREA, it.paint))),
        ("clipped", DEEP, |view, it| nested(view, it, |view| view.scroll((70, 2)))),
        ("other clipped", DEEPEST, |view, it| nested(view, it, |view| view.blur(3))),
        ("other clipped", DEEPEST, |view, it| {
            nested(view, it, |view| view.stretch(it.sprite, AREA))
        }),
        ("other clipped", DEEPEST, |view, it| {
            nested(view, it, |view| view.draw_mesh(&triangle(it.sprite)))
        }),
        ("other clipped", DEEPEST, |view, it| {
            let fill = Fill::sprite(it.sprite, turned(30.0, 0.6));
            nested(view, it, |view| view.fill_shape(Shape::circle((9, 2), 200.0), fill))
        }),
        ("blur", DEEP, |view, _| view.blur(3)),
        ("find", DEEP, |view, _| _ = black_box(view.find(AREA, 5))),
    ];
    verbs().into_iter().chain(only_for_colors).collect()
}

struct Worst {
    verb: &'static str,
    limit: usize,
    depth: usize,
    case: String,
}

/// Runs each verb with all of `props`, and keeps its depth if that is its worst yet.
fn measure<F: Format>(
    table: &mut Vec<Worst>,
    verbs: &[Verb<F>],
    view: &mut ViewMut<'_, F>,
    props: &[Props<'_, F::Ink>],
) {
    for level in SimdLevel::available() {
        SimdLevel::cap(level);
        for &(verb, limit, call) in verbs {
            let depth = depth_of(&mut || props.iter().for_each(|props| call(view, props)));
            let case = format!("{level}, {:?} on {:?}", props[0].sprite.format(), view.format());
            match table.iter_mut().find(|worst| worst.verb == verb) {
                Some(worst) if worst.depth >= depth => {}
                Some(worst) => (worst.depth, worst.case) = (depth, case),
                None => table.push(Worst { verb, limit, depth, case }),
            }
        }
    }
}

fn index_look<'a>(rng: &mut Rng, view: View<'a, Indexed8>) -> Sprite<'a, Index> {
    let sprite = if rng.bool() { view.keyed(3) } else { view.sprite() };
    if rng.bool() { sprite.remap(&Remap::IDENTITY) } else { sprite }
}

fn oriented<'a, I: Ink>(rng: &mut Rng, sprite: Sprite<'a, I>) -> Sprite<'a, I> {
    let flip = rng.choice([Flip::None, Flip::None, Flip::Horizontal, Flip::Both]).unwrap();
    sprite.flip(flip)
}

fn color_look<'a>(rng: &mut Rng, sprite: Sprite<'a>, blend: Blend) -> Sprite<'a> {
    let tints = [Color::WHITE, Color::WHITE, Color::WHITE.with_alpha(128), Color::RED];
    let filter = rng.choice([Filter::Nearest, Filter::Bilinear]).unwrap();
    let sprite = sprite.tint(rng.choice(tints).unwrap()).filter(filter).blend(blend);
    let sprite = if rng.u32(..3) == 0 { sprite.dithered() } else { sprite };
    oriented(rng, sprite)
}

fn measure_everything() -> Vec<Worst> {
    let (rng, mut table) = (&mut Rng::with_seed(0), Vec::new());
    let noise: Vec<u32> = (0..AREA.size().area()).map(|_| rng.u32(..)).collect();
    let (bytes, pitch) = (bytemuck::cast_slice(&noise), 4 * AREA.width() as usize);
    let palettes = [
        PaletteRef::new(bytemuck::cast_slice(&noise[..256])),
        PaletteRef::new(&[Color::RED; 16]),
        PaletteRef::from_pixels::<Rgb565>(&[7; 256]),
        PaletteRef::from_pixels::<Xrgb8888>(&noise[..256]),
    ];
    let mipmaps = &Mipmaps::new(View::<Xrgb8888>::constant(&noise[..256], 16)).unwrap();
    let translucency = Box::new(Translucency::new([[1; 256]; 256]));
    // Small sprites and large ones take different paths.
    let sizes = [Size::new(5, 3), AREA.size()];
    let views = |size| {
        (
            View::from_bytes(bytes, size, pitch).unwrap(),
            View::from_bytes(bytes, size, pitch).unwrap(),
        )
    };

    let props = sizes.repeat(40).into_iter().map(|size| {
        let (coverage, indices) = views(size);
        let sprite = index_look(rng, indices);
        let sprite = if rng.bool() { sprite.translucent(&translucency) } else { sprite };
        let (sprite, palette) = (oriented(rng, sprite), palettes[0]);
        Props { sprite, paint: 1.into(), ink: 1, coverage, indices, palette, mipmaps }
    });
    let mut screen = Surface::<Indexed8>::new(AREA.size()).unwrap();
    measure(&mut table, &verbs(), &mut screen.view_mut(), &props.collect::<Vec<_>>());

    for &to in PixelFormat::ALL.iter().filter(|&&to| to != PixelFormat::Indexed8) {
        let mut screen = Surface::with_format(to, AREA.size()).unwrap();
        for &from in PixelFormat::ALL {
            let looks = if from == PixelFormat::Indexed8 { 40 } else { 10 };
            let props = sizes.repeat(looks).into_iter().map(|size| {
                let ((coverage, indices), palette) = (views(size), rng.choice(palettes).unwrap());
                let sprite = match View::with_format(from, bytes, size, pitch) {
                    _ if from == PixelFormat::Indexed8 => {
                        index_look(rng, indices).with_palette(palette)
                    }
                    view if rng.bool() => view.unwrap().keyed(Color::RED),
                    view => view.unwrap().sprite(),
                };
                let blend = rng
                    .choice([Blend::Over, Blend::Over, Blend::Replace, Blend::Add, Blend::Overlay])
                    .unwrap();
                let ink = Color::LIME.with_alpha(rng.choice([255, 128, 99]).unwrap());
                let (sprite, paint) = (color_look(rng, sprite, blend), Paint::new(ink, blend));
                Props { sprite, paint, ink, coverage, indices, palette, mipmaps }
            });
            measure(&mut table, &color_verbs(), &mut screen.view_mut(), &props.collect::<Vec<_>>());
        }
    }
    table
}

#[test]
fn every_verb_stays_within_its_stack() {
    on_a_roomy_thread(|| {
        let mut table = measure_everything();
        table.sort_by_key(|worst| worst.limit);
        println!("{:<16}{:>7}{:>7}  deepest at", "verb", "bytes", "limit");
        for Worst { verb, limit, depth, case } in &table {
            println!("{verb:<16}{depth:>7}{limit:>7}  {case}");
        }
        let too_deep: Vec<_> = table
            .iter()
            .filter(|worst| worst.depth > worst.limit)
            .map(|worst| worst.verb)
            .collect();
        assert!(too_deep.is_empty(), "these verbs take too much stack: {too_deep:?}");
    });
}
