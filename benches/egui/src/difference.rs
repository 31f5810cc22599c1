//! How alike two pictures are.

use rasterbob_core::{Color, Format, Surface};

/// The share of pixels in which no channel differs by more than `levels`. The channels are those
/// of the format: an unused byte does not count, and premultiplied colours stay so.
pub fn share_within<F: Format<Ink = Color>>(levels: u8, a: &Surface<F>, b: &Surface<F>) -> f64 {
    assert_eq!((a.size(), a.format().bits_per_pixel()), (b.size(), 32));
    let channels = if a.format().has_alpha() { 4 } else { 3 };
    let pairs = a.bytes().chunks(4).zip(b.bytes().chunks(4));
    let alike = pairs.filter(|(a, b)| (0..channels).all(|at| a[at].abs_diff(b[at]) <= levels));
    alike.count() as f64 / a.size().area() as f64
}
