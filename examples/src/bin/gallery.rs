//! The guide's picture of every blend mode, the shapes, paths and strokes, the gradients,
//! the clips and the looks.

use std::error::Error;
use std::f32::consts::TAU;

use rasterbob::{
    Address, Angle, Bitmap, Blend, Cap, Color, Coverage8, Fill, FillRule, Filter, Font, Gradient,
    Interpolation, Join, Packing, Paint, Path, Point, PremulBgra8888, Rect, Segment, Shape, Size,
    Sprite, Stroke, Surface, Transform, Vec2, View, ViewMut, Xrgb8888, io,
};

type Layer = Surface<PremulBgra8888>;
type Cell<'a> = ViewMut<'a, PremulBgra8888>;
type Exhibit = (&'static str, fn(&mut Cell<'_>, &Art));

const SQUARE: Rect = Rect::new(0, 0, 112, 80);
const CELL: Size = Size::new(128, 104);
const COLUMNS: u32 = 8;
const CENTER: Vec2 = Vec2::new(56.0, 40.0);

const INK: Color = Color::hex(0x1d2b53);
const BLUE: Color = Color::hex(0x2f7de1);
const AMBER: Color = Color::hex(0xffa300);
const SUNSET: [(f32, Color); 3] =
    [(0.0, Color::hex(0xffec27)), (0.5, AMBER), (1.0, Color::hex(0xe0144c))];
const SEA: [(f32, Color); 2] = [(0.0, Color::hex(0x9be8f0)), (1.0, Color::hex(0x1450b8))];

const HEART: [Segment; 6] = [
    Segment::MoveTo(Vec2::new(56.0, 20.0)),
    Segment::CubicTo(Vec2::new(46.0, -2.0), Vec2::new(12.0, 6.0), Vec2::new(18.0, 34.0)),
    Segment::CubicTo(Vec2::new(22.0, 52.0), Vec2::new(44.0, 60.0), Vec2::new(56.0, 74.0)),
    Segment::CubicTo(Vec2::new(68.0, 60.0), Vec2::new(90.0, 52.0), Vec2::new(94.0, 34.0)),
    Segment::CubicTo(Vec2::new(100.0, 6.0), Vec2::new(66.0, -2.0), Vec2::new(56.0, 20.0)),
    Segment::Close,
];

struct Art {
    cat: Sprite<'static>,
    rings: Layer,
}

const SHAPES: [Exhibit; 7] = [
    ("border", |cell, _| {
        let fill = Fill::from(Gradient::linear((0, 12), (0, 68), &SEA)).border(3.0, INK);
        cell.fill_shape(Shape::rounded_rect((10, 12), (92, 56), 16.0), fill);
    }),
    ("ellipse", |cell, _| {
        let ellipse = Shape::ellipse((0, 0), (46, 26)).transform(turned(-20.0, 1.0));
        cell.fill_shape(ellipse, Gradient::radial((46, 32), 50.0, &SUNSET));
    }),
    ("ring, arc, pie", |cell, _| {
        let (start, sweep) = (Angle::degrees(-90.0), Angle::degrees(250.0));
        cell.fill_shape(Shape::ring(CENTER, 31.0, 2.0), INK);
        cell.fill_shape(Shape::arc(CENTER, 31.0, 9.0, start, sweep).round_ends(), BLUE);
        cell.fill_shape(Shape::pie(CENTER, 21.0, start, sweep), AMBER);
    }),
    ("lines", |cell, _| {
        for (step, width) in (0..).zip([0.3, 0.7, 1.0, 2.0, 4.0, 8.0]) {
            cell.fill_shape(
                Shape::line((8 + 12 * step, 70), (16 + 17 * step, 10), width).round_ends(),
                INK,
            );
        }
    }),
    ("non-zero", |cell, _| cell.fill_shape(Shape::polygon(&pentagram()), BLUE)),
    ("even-odd", |cell, _| {
        cell.fill_shape(Shape::polygon(&pentagram()).fill_rule(FillRule::EvenOdd), BLUE)
    }),
    ("hard edges", |cell, _| {
        cell.fill_shape(
            Shape::circle(CENTER, 34.0).hard_edges(),
            Fill::from(AMBER).border(2.0, INK),
        )
    }),
];

const PATHS: [Exhibit; 6] = [
    ("path", |cell, _| {
        cell.fill_shape(Shape::path(&HEART), Gradient::linear((0, 8), (0, 72), &SUNSET));
        cell.fill_shape(Shape::path(&HEART).stroke(Stroke::new(2.0)), INK);
    }),
    ("corner radii", |cell, _| {
        cell.fill_shape(Shape::rounded_rect((10, 12), (92, 56), [28.0, 4.0, 16.0, 0.0]), BLUE)
    }),
    ("joins", |cell, _| {
        for (x, join) in [(8, Join::Miter), (45, Join::Round), (82, Join::Bevel)] {
            let peak = [(x, 66), (x + 11, 26), (x + 22, 66)].map(Vec2::from);
            stroke_with_spine(cell, Shape::polyline(&peak), Stroke::new(10.0).join(join));
        }
    }),
    ("caps", |cell, _| {
        for (y, cap) in [(16, Cap::Butt), (40, Cap::Round), (64, Cap::Square)] {
            let line = [(22, y), (90, y)].map(Vec2::from);
            stroke_with_spine(cell, Shape::polyline(&line), Stroke::new(16.0).cap(cap));
        }
    }),
    ("dashes", |cell, _| {
        let (stitches, dots) = (Stroke::new(3.0), Stroke::new(5.0).cap(Cap::Round));
        cell.fill_shape(Shape::path(&HEART).stroke(stitches.dashes(&[8.0, 4.0], 0.0)), INK);
        let ten = [0.0, TAU * 14.0 / 10.0];
        cell.fill_shape(Shape::circle(CENTER, 14.0).stroke(dots.dashes(&ten, 0.0)), BLUE);
    }),
    ("blended once", |cell, _| {
        let mut knot = Path::new();
        knot.move_to((12, 64)).cubic_to((150, -4), (-38, -4), (100, 64));
        let stroke = Stroke::new(10.0).cap(Cap::Round);
        cell.fill_shape(Shape::path(&knot).stroke(stroke), INK.with_alpha(128));
    }),
];

const GRADIENTS: [Exhibit; 5] = [
    ("repeating stops", |cell, _| {
        cell.fill_shape(SQUARE, Gradient::radial((30, 30), 24.0, &SUNSET).address(Address::Mirror))
    }),
    ("focus", |cell, _| {
        let ball = Gradient::radial(CENTER, 36.0, &SEA).focus((42, 22), 3.0);
        cell.fill_shape(Shape::circle(CENTER, 36.0), ball);
    }),
    ("conic", |cell, _| {
        let dial = Gradient::conic(CENTER, Angle::degrees(-90.0), &SUNSET);
        cell.fill_shape(Shape::ring(CENTER, 25.0, 22.0), dial);
    }),
    ("transformed", |cell, _| {
        let rings = Gradient::radial((0, 0), 10.0, &SEA).address(Address::Mirror);
        cell.fill_shape(SQUARE, rings.transform(turned(-25.0, 1.0).scale((2.5, 1.0))));
    }),
    ("premul, straight", |cell, _| {
        let stops = [(0.0, AMBER), (1.0, BLUE.with_alpha(0))];
        for (y, mixing) in [(4, Interpolation::Premultiplied), (42, Interpolation::Straight)] {
            let fade = Gradient::linear((4, 0), (108, 0), &stops).interpolation(mixing);
            cell.fill_shape(Rect::new(4, y, 104, 34), fade);
        }
    }),
];

const CLIPS: [Exhibit; 3] = [
    ("clip to a path", |cell, art| {
        _ = cell.clip_to_shape(Shape::path(&HEART), |mut heart| {
            heart.stretch(art.rings.sprite().filter(Filter::Area), SQUARE);
            heart.fill(Rect::new(0, 30, 112, 14), BLUE);
            heart.text(&Font::BUILT_IN, (29, 33), "any draw", Color::WHITE);
        });
    }),
    ("nested clips", |cell, _| {
        _ = cell.clip_to_shape(Shape::circle((46, 40), 34.0), |mut left| {
            left.clear(BLUE);
            left.clip_to_shape(Shape::circle((84, 40), 34.0), |mut both| both.clear(AMBER))
        });
    }),
    ("clip to a mask", |cell, art| {
        let Ok(mut fade) = Surface::<Coverage8>::new(SQUARE.size()) else { return };
        let stops = [(0.0, Color::WHITE), (1.0, Color::TRANSPARENT)];
        fade.fill_shape(SQUARE, Gradient::linear((20, 0), (104, 0), &stops));
        let mut faded = cell.clip_to_mask(&fade, (0, 0));
        faded.fill_shape(Shape::path(&HEART), AMBER);
        faded.draw(art.cat, turned(0.0, 4.0).pivot((4, 4)));
    }),
];

const LOOKS: [Exhibit; 13] = [
    ("nearest", |cell, art| cell.stretch(&art.rings, SQUARE)),
    ("area", |cell, art| cell.stretch(art.rings.sprite().filter(Filter::Area), SQUARE)),
    ("bilinear", |cell, art| cell.draw(art.cat.filter(Filter::Bilinear), enlarged(8.0))),
    ("sharp bilinear", |cell, art| cell.draw(art.cat.filter(Filter::SharpBilinear), enlarged(8.0))),
    ("extended", |cell, art| {
        cell.draw(
            art.cat.filter(Filter::SharpBilinear).extended(Address::Mirror),
            turned(20.0, 2.5),
        )
    }),
    ("smooth edges", |cell, art| {
        let middle = art.rings.sprite().crop(Rect::new(188, 135, 72, 50)).filter(Filter::Bilinear);
        cell.draw(middle.smooth_edges(), turned(12.0, 1.0).pivot((36, 25)));
    }),
    ("sprite fill", |cell, art| {
        let pattern = Fill::sprite(art.cat.extended(Address::Wrap), turned(0.0, 2.0));
        cell.fill_shape(Shape::circle(CENTER, 36.0), pattern.border(2.0, INK));
    }),
    ("masked", |cell, art| {
        let Ok(mut light) = Surface::<Coverage8>::new(SQUARE.size()) else { return };
        light.fill_shape(
            SQUARE,
            Gradient::radial(CENTER, 44.0, &[(0.2, Color::WHITE), (1.0, Color::TRANSPARENT)]),
        );
        cell.draw(art.cat.extended(Address::Wrap).masked(&light, (0, 0)), turned(0.0, 2.0));
    }),
    ("outlined", |cell, art| cell.draw(art.cat.outlined(AMBER), enlarged(0.0))),
    ("flash", |cell, art| cell.draw(art.cat.flash(Color::RED.with_alpha(200)), enlarged(0.0))),
    ("shadow", |cell, art| halo(cell, art, Color::BLACK, (4, 5))),
    ("glow", |cell, art| {
        cell.clear(INK);
        halo(cell, art, Color::hex(0x9be8f0), (0, 0));
    }),
    ("nine-slice", |cell, _| {
        const FRAME: View<'_, Coverage8> = View::constant(
            &[255, 255, 90, 255, 255, 0, 0, 255, 90, 0, 0, 90, 255, 255, 90, 255],
            4,
        );
        let Ok(mut frame) = Layer::new((16, 16)) else { return };
        frame.stretch(FRAME.sprite().tint(INK), frame.visible());
        cell.nine_slice(
            frame.sprite().extended(Address::Wrap),
            Rect::new(4, 4, 8, 8),
            SQUARE.inset(4),
        );
    }),
];

fn turned(degrees: f32, scale: f32) -> Transform {
    Transform::at(CENTER).rotate(Angle::degrees(degrees)).scale((scale, scale))
}

fn enlarged(degrees: f32) -> Transform {
    turned(degrees, 6.0).pivot((4, 4))
}

fn pentagram() -> [Vec2; 5] {
    [0.0, 1.0, 2.0, 3.0, 4.0].map(|corner| {
        Vec2::new(56.0, 43.0) + Angle::degrees(144.0 * corner - 90.0).direction() * 40.0
    })
}

/// Shows the line that a wide stroke follows.
fn stroke_with_spine<'a>(cell: &mut Cell<'_>, line: Shape<'a>, stroke: Stroke<'a>) {
    cell.fill_shape(line.stroke(stroke), BLUE);
    cell.fill_shape(line.stroke(Stroke::new(1.0)), Color::WHITE);
}

/// Draws the cat over a blurred copy of itself in one colour.
fn halo(cell: &mut Cell<'_>, art: &Art, color: Color, offset: (i32, i32)) {
    let Ok(mut shape) = Surface::<Coverage8>::new(SQUARE.size()) else { return };
    shape.draw(art.cat, enlarged(0.0));
    shape.blur(12);
    cell.fill_mask(&shape, offset, color);
    cell.draw(art.cat, enlarged(0.0));
}

/// A disc meets a rounded square. It is drawn as a whole layer, so that modes which clear show that too.
fn show_mode(cell: &mut Cell<'_>, disc: &Layer, mode: Blend) {
    cell.fill_shape(
        Shape::rounded_rect((12, 6), (56, 52), 8.0),
        Gradient::linear((12, 6), (68, 58), &SEA),
    );
    match mode {
        Blend::Fade => {
            cell.fill_shape(Shape::circle((70, 46), 29.0), Paint::new(AMBER.with_alpha(128), mode))
        }
        _ => cell.blit(disc.sprite().blend(mode), (0, 0)),
    }
}

fn picture() -> Result<Surface<Xrgb8888>, rasterbob::Error> {
    const CAT: [u8; 8] = [0x81, 0xc3, 0xff, 0xdb, 0xff, 0xe7, 0x7e, 0x3c];
    let cat = Bitmap::new(Packing::ONE_BIT, &CAT, Size::new(8, 8), 1)?
        .indices()
        .keyed(0)
        .with_palette(&[INK, BLUE]);
    let (mut art, mut disc) =
        (Art { cat, rings: Layer::new((448, 320))? }, Layer::new(SQUARE.size())?);
    art.rings.clear(Color::hex(0xffe9b8));
    for ring in 1..16 {
        art.rings.fill_shape(Shape::ring((224, 160), 18.0 * ring as f32, 2.0), INK);
    }
    disc.fill_shape(Shape::circle((70, 46), 29.0), Gradient::linear((70, 17), (70, 75), &SUNSET));

    let exhibits = [&SHAPES[..], &PATHS, &GRADIENTS, &CLIPS, &LOOKS].concat();
    let count = (Blend::ALL.len() + exhibits.len()) as u32;
    let mut page = Surface::new((COLUMNS * CELL.width, count.div_ceil(COLUMNS) * CELL.height + 8))?;
    page.clear(Color::WHITE);
    let (mut layer, mut number) = (Layer::new(SQUARE.size())?, 0);
    let mut hang = |label: &str, draw: &dyn Fn(&mut Cell<'_>)| {
        const CHECKS: View<'_, Xrgb8888> =
            View::constant(&[0xf4f4f4, 0xe2e2e2, 0xe2e2e2, 0xf4f4f4], 2);
        let corner = Point::new(
            (number % COLUMNS * CELL.width + 8) as i32,
            (number / COLUMNS * CELL.height + 8) as i32,
        );
        layer.clear(Color::TRANSPARENT);
        draw(&mut layer.view_mut());
        let mut frame = page.crop_mut(SQUARE.translate(corner));
        frame.draw(CHECKS.sprite().extended(Address::Wrap), Transform::IDENTITY.scale((8, 8)));
        frame.blit(&layer, (0, 0));
        page.text(&Font::BUILT_IN, corner + Point::new(0, 84), label, INK);
        number += 1;
    };
    for &mode in Blend::ALL {
        hang(&format!("{mode:?}"), &|cell| show_mode(cell, &disc, mode));
    }
    for (label, draw) in exhibits {
        hang(label, &|cell| draw(cell, &art));
    }
    Ok(page)
}

fn main() -> Result<(), Box<dyn Error>> {
    io::save("gallery.png", &picture()?)?;
    println!("wrote gallery.png");
    Ok(())
}

#[test]
fn the_guide_shows_this_picture() {
    let shown = io::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/gallery.png")).unwrap();
    assert!(
        Surface::from_sprite(&shown).unwrap() == picture().unwrap(),
        "run this program in docs"
    );
}
