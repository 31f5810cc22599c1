//! The values of settings, written the same in a flag and in a link.

use rasterbob::{Cycle, Size, Vec2};

use crate::viewer::CYCLE_STEP;

const MAX_SIDE: u32 = 16_384;
const MAX_MEGAPIXELS: u64 = 64;

/// Reads a size of the form `WxH`.
///
/// # Errors
/// If it has another form, is empty, or is past 16,384 pixels a side or 64 megapixels.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| {
        Some((width.trim().parse::<u128>().ok()?, height.trim().parse::<u128>().ok()?))
    });
    let (width, height) = sides.ok_or("expected a width and a height, such as 640x480")?;
    let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(u32::MAX));
    check_size(Size::new(width, height))
}

/// Gives back a size that a frame may have.
///
/// # Errors
/// If it is empty or too large.
pub fn check_size(size: Size) -> Result<Size, String> {
    if size.area() == 0 || size.width.max(size.height) > MAX_SIDE {
        return Err(format!("each side must be from 1 to {MAX_SIDE} pixels"));
    }
    if size.area() > MAX_MEGAPIXELS << 20 {
        return Err(format!("the limit is {MAX_MEGAPIXELS} megapixels"));
    }
    Ok(size)
}

/// Reads a number.
///
/// # Errors
/// If it is not one, or is infinite.
pub fn parse_finite(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or("expected a finite number, such as 0.5")
}

/// Reads a position of the form `X,Y`.
///
/// # Errors
/// If it has another form.
pub fn parse_position(text: &str) -> Result<Vec2, &'static str> {
    let (x, y) = text.split_once(',').ok_or("expected two numbers, such as 10,20.5")?;
    Ok(Vec2::new(parse_finite(x)? as f32, parse_finite(y)? as f32))
}

/// Reads a range of palette entries of the form `FIRST-LAST`.
///
/// # Errors
/// If it has another form.
pub fn parse_cycle(text: &str) -> Result<Cycle, &'static str> {
    let ends = text.split_once('-').and_then(|(first, last)| {
        Some((first.trim().parse::<u8>().ok()?, last.trim().parse::<u8>().ok()?))
    });
    let (first, last) = ends.ok_or("expected two entries from 0 to 255, such as 152-159")?;
    let cycle = Cycle::new(first.min(last)..=first.max(last), CYCLE_STEP).keeping_alpha();
    Ok(if first > last { cycle.reversed() } else { cycle })
}
