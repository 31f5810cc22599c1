//! rasterbob and tiny-skia share pixmaps: one is a source here, and another the target.

use rasterbob::{Angle, Filter, PremulRgba8888, Transform, View, ViewMut};
use rasterbob_examples::{SIZE, draw_card};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap};

fn picture() -> Option<Pixmap> {
    let (mut petal, mut paint) = (Pixmap::new(64, 24)?, Paint::default());
    paint.set_color_rgba8(255, 220, 0, 255);
    let oval = PathBuilder::from_oval(tiny_skia::Rect::from_xywh(1.0, 1.0, 62.0, 22.0)?)?;
    petal.fill_path(&oval, &paint, FillRule::Winding, Default::default(), None);
    let petal = View::<PremulRgba8888>::from_bytes(petal.data(), (64, 24), 64 * 4).ok()?;

    let mut pixmap = Pixmap::new(SIZE.width, SIZE.height)?;
    let mut screen =
        ViewMut::<PremulRgba8888>::from_bytes(pixmap.data_mut(), SIZE, SIZE.width as usize * 4)
            .ok()?;
    draw_card(&mut screen);
    for turn in 0..8 {
        let place = Transform::at((160.0, 130.0))
            .rotate(Angle::degrees(45.0 * turn as f32))
            .pivot((-20.0, 12.0));
        screen.draw(petal.sprite().filter(Filter::Bilinear), place);
    }
    Some(pixmap)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    picture().ok_or("a pixmap could not be made")?.save_png("tiny_skia_host.png")?;
    println!("wrote tiny_skia_host.png");
    Ok(())
}

#[test]
fn tiny_skia_reads_what_was_drawn() {
    let pixmap = picture().unwrap();
    let color = |x, y| {
        pixmap.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
    };
    assert_eq!(color(0, 0), Some([0x1d, 0x2b, 0x53, 255]));
    assert_eq!([color(212, 130), color(160, 182)], [Some([255, 220, 0, 255]); 2]);
}
