//! An emulator's video output, a scanline at a time, into a front end's buffer whose format and
//! pitch are known only at run time.

use rasterbob::{Bgr555, Error, Indexed8, PaletteRef, PixelFormat, Size, View, ViewMut, io};

const SCREEN: Size = Size::new(256, 224);

/// The emulated video chip. Its program changes a colour between scanlines.
struct Video {
    scanline: [u8; SCREEN.width as usize],
    color_memory: [u16; 2],
}

impl Video {
    fn run_scanline(&mut self, y: usize) {
        self.scanline = std::array::from_fn(|x| ((x / 16) ^ (y / 16)) as u8 & 1);
        self.color_memory = [0x7c00, y as u16 / 7];
    }
}

fn run_frame(format: PixelFormat, buffer: &mut [u8], pitch: usize) -> Result<(), Error> {
    let mut screen = ViewMut::with_format(format, buffer, SCREEN, pitch)?;
    let mut video = Video { scanline: [0; _], color_memory: [0; _] };
    for y in screen.visible().rows() {
        video.run_scanline(y as usize);
        let scanline = View::<Indexed8>::from_pixels(
            &video.scanline,
            (SCREEN.width, 1),
            video.scanline.len(),
        )?;
        screen.blit(
            scanline.with_palette(PaletteRef::from_pixels::<Bgr555>(&video.color_memory)),
            (0, y),
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (format, pitch) = (PixelFormat::Rgb565, 1024);
    let mut buffer = vec![0; pitch * SCREEN.height as usize];
    run_frame(format, &mut buffer, pitch)?;
    io::save("emulator.png", View::with_format(format, &buffer, SCREEN, pitch)?)?;
    println!("wrote emulator.png");
    Ok(())
}

#[test]
fn each_format_gets_its_own_bytes_and_the_rest_of_the_pitch_is_left() {
    for (format, blue, red) in [
        (PixelFormat::Rgb565, &[0x1f, 0][..], &[0, 0xf8][..]),
        (PixelFormat::Rgb888, &[0, 0, 255], &[255, 0, 0]),
        (PixelFormat::Xrgb8888, &[255, 0, 0, 0], &[0, 0, 255, 0]),
    ] {
        let pitch = 256 * blue.len() + 3;
        let mut buffer = vec![0xaa; pitch * 224];
        run_frame(format, &mut buffer, pitch).unwrap();
        let last_row =
            [[red.repeat(16), blue.repeat(16)].concat().repeat(8), vec![0xaa; 3]].concat();
        assert_eq!(buffer[223 * pitch..], last_row);
        assert_eq!(buffer[..blue.len()], *blue);
    }
}
