//! rasterbob draws one of the `image` crate's buffers into another.

use image::{Rgb, RgbImage, RgbaImage};
use rasterbob::{Filter, Rect, Rgb888, Rgba8888, View, ViewMut};
use rasterbob_examples::{SIZE, draw_card};

fn picture() -> Result<RgbaImage, rasterbob::Error> {
    let corners = RgbImage::from_fn(2, 2, |x, y| Rgb([255 * x as u8, 255 * y as u8, 128]));
    let corners = View::<Rgb888>::from_bytes(&corners, (2, 2), 2 * 3)?;

    let mut buffer = RgbaImage::new(SIZE.width, SIZE.height + 60);
    let (size, pitch) = (buffer.dimensions(), buffer.width() as usize * 4);
    let mut screen = ViewMut::<Rgba8888>::from_bytes(&mut buffer, size, pitch)?;
    draw_card(&mut screen);
    screen
        .stretch(corners.sprite().filter(Filter::Bilinear).opacity(51), Rect::new(0, 240, 320, 60));
    Ok(buffer)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    picture()?.save("image_host.png")?;
    println!("wrote image_host.png");
    Ok(())
}

#[test]
fn the_buffer_holds_straight_alpha() {
    let buffer = picture().unwrap();
    assert_eq!(buffer[(0, 0)].0, [0x1d, 0x2b, 0x53, 255]);
    assert_eq!(buffer[(319, 299)].0, [255, 255, 128, 51]);
}
