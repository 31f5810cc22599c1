use rasterbob::{Color, Indexed8, PixelFormat, View, ViewMut};

/// Shows an emulator's frame in a front end's buffer, whose format is known only at run time.
fn show(frame: &[u8], palette: &[Color], format: PixelFormat, buffer: &mut [u8], pitch: usize) -> Result<(), rasterbob::Error> {
    let frame = View::<Indexed8>::from_bytes(frame, (256, 224), 256)?;
    ViewMut::with_format(format, buffer, (256, 224), pitch)?.blit(frame.with_palette(palette), (0, 0));
    Ok(())
}

fn main() -> Result<(), rasterbob::Error> {
    let mut buffer = vec![0; 1024 * 224];
    show(&[1; 256 * 224], &[Color::BLACK, Color::RED], PixelFormat::Rgb565, &mut buffer, 1024)?;
    assert_eq!(buffer[..2], [0x00, 0xf8]);
    Ok(())
}
