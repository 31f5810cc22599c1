//! Curves and strokes: kurbo turns them into polygons, and rasterbob fills those.

use std::error::Error;

use kurbo::{BezPath, Cap, Join, PathEl, Stroke, StrokeOpts};
use rasterbob::{
    BufferMut, Color, Fill, Format, Gradient, Raster, Shape, Surface, Vec2, Xrgb8888, io,
};

/// How far the polygons may stray from the curves, in pixels.
const TOLERANCE: f64 = 0.01;

fn fill_path<F: Format<Ink = Color>>(
    screen: &mut Raster<F, impl BufferMut>,
    path: &BezPath,
    fill: Fill<'_>,
) {
    let mut contours: Vec<Vec<Vec2>> = Vec::new();
    kurbo::flatten(path, TOLERANCE, |step| {
        let corner = |at: kurbo::Point| Vec2::new(at.x as f32, at.y as f32);
        match (step, contours.last_mut()) {
            (PathEl::MoveTo(at), _) => contours.push(vec![corner(at)]),
            (PathEl::LineTo(at), Some(contour)) => contour.push(corner(at)),
            _ => {}
        }
    });
    let contours: Vec<_> = contours.iter().map(Vec::as_slice).collect();
    screen.fill_shape(Shape::contours(&contours), fill);
}

fn heart() -> Result<BezPath, kurbo::SvgParseError> {
    BezPath::from_svg(
        "M100 60 C80 10 10 30 30 90 C40 120 80 140 100 170 C120 140 160 120 170 90 C190 30 120 10 100 60 Z",
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut screen, heart) = (Surface::<Xrgb8888>::new((200, 200))?, heart()?);
    screen.clear(Color::WHITE);
    let stops = [(0.0, Color::hex(0xff8fa3)), (1.0, Color::hex(0xc9184a))];
    fill_path(&mut screen, &heart, Gradient::radial((70, 60), 110.0, &stops).into());

    let dashes = Stroke::new(5.0)
        .with_caps(Cap::Round)
        .with_join(Join::Round)
        .with_dashes(0.0, [12.0, 10.0]);
    let stitches = kurbo::stroke(&heart, &dashes, &StrokeOpts::default(), TOLERANCE);
    fill_path(&mut screen, &stitches, Color::hex(0x590d22).into());
    io::save("kurbo_paths.png", &screen)?;
    println!("wrote kurbo_paths.png");
    Ok(())
}

#[test]
fn a_path_covers_the_area_that_kurbo_works_out() {
    let (mut layer, heart) =
        (Surface::<rasterbob::Coverage8>::new((200, 200)).unwrap(), heart().unwrap());
    fill_path(&mut layer, &heart, Color::WHITE.into());
    let covered: f64 = layer.bytes().iter().map(|&share| f64::from(share) / 255.0).sum();
    let area = kurbo::Shape::area(&heart).abs();
    assert!(
        (covered - area).abs() < kurbo::Shape::perimeter(&heart, 0.1) * TOLERANCE,
        "{covered} of {area}"
    );
}
