use rasterbob::sprites::{Batch, LastFrame};
use rasterbob::{Color, Rect, Rgb565, Surface};

fn main() -> Result<(), rasterbob::Error> {
    let mut screen = Surface::<Rgb565>::new((320, 240))?;
    let (mut batch, mut last) = (Batch::new(), LastFrame::new(Color::BLACK));
    for level in [40, 40, 45] {
        batch.clear();
        batch.fill(Rect::new(0, 0, level, 16), Color::RED);
        // The whole screen, then nothing, then the bar's tiles.
        println!("{:?}", batch.redraw(&mut last, &mut screen, &[]));
    }
    Ok(())
}
