use rasterbob::io::{Dither, Result, load, load_palette, save, to_indexed};

fn main() -> Result<()> {
    let photo = load("title.bmp")?;
    let palette = load_palette("db32.gpl")?;
    save("title.png", (&to_indexed(&photo, &palette, Dither::Diffusion), &palette))
}
