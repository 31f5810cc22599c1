//! Arithmetic on one pixel. Colours are `0xAARRGGBB`.

#[inline(always)]
pub(super) fn from_565(pixel: u16) -> u32 {
    let pixel = u32::from(pixel);
    let (r, g, b) = (pixel >> 11, pixel >> 5 & 63, pixel & 31);
    (r << 3 | r >> 2) << 16 | (g << 2 | g >> 4) << 8 | (b << 3 | b >> 2)
}

#[inline(always)]
pub(super) fn to_565(color: u32) -> u16 {
    (color >> 8 & 0xf800 | color >> 5 & 0x07e0 | color >> 3 & 0x001f) as u16
}

#[inline(always)]
pub(super) fn from_555(pixel: u16) -> u32 {
    let pixel = u32::from(pixel);
    let (r, g, b) = (pixel >> 10 & 31, pixel >> 5 & 31, pixel & 31);
    (r << 3 | r >> 2) << 16 | (g << 3 | g >> 2) << 8 | (b << 3 | b >> 2)
}

#[inline(always)]
pub(super) fn to_555(color: u32) -> u16 {
    (color >> 9 & 0x7c00 | color >> 6 & 0x03e0 | color >> 3 & 0x001f) as u16
}

/// Applies `combine` to red, green and blue.
#[inline(always)]
fn channels(a: u32, b: u32, combine: impl Fn(u32, u32) -> u32) -> u32 {
    let channel = |shift: u32| combine(a >> shift & 255, b >> shift & 255) << shift;
    channel(16) | channel(8) | channel(0)
}

#[inline(always)]
pub(super) fn div255(value: u32) -> u32 {
    (value + 128 + ((value + 128) >> 8)) >> 8
}

/// Source-over, for a premultiplied source.
#[inline(always)]
pub(super) fn over(source: u32, target: u32) -> u32 {
    let rest = 255 - (source >> 24);
    channels(source, target, |source, target| source + div255(target * rest))
}

#[inline(always)]
pub(super) fn mix(source: u32, target: u32, alpha: u32) -> u32 {
    channels(source, target, |source, target| div255(source * alpha + target * (255 - alpha)))
}

/// Source-over, for RGBA bytes with straight alpha.
#[inline(always)]
pub(super) fn over_straight(rgba: u32, target: u32) -> u32 {
    mix(rgba.swap_bytes() >> 8, target, rgba >> 24)
}

#[inline(always)]
pub(super) fn multiply(a: u32, b: u32) -> u32 {
    channels(a, b, |a, b| div255(a * b))
}

#[inline(always)]
pub(super) fn add(a: u32, b: u32) -> u32 {
    channels(a, b, |a, b| (a + b).min(255))
}

/// `weight` 256ths of the way from `a` to `b`, two channels at a time.
#[inline(always)]
pub(super) fn lerp(a: u32, b: u32, weight: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let pair = |a: u32, b: u32| (a & EVEN) * (256 - weight) + (b & EVEN) * weight + 0x0080_0080;
    pair(a, b) >> 8 & EVEN | pair(a >> 8, b >> 8) & !EVEN
}
