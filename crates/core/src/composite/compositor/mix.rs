//! The W3C's blend functions that need straight colours, in floats: dodge, burn, soft light, and
//! the four non-separable modes. Each gives the source a new colour, which then goes over the target.
//!
//! They divide, and so magnify any rounding of their inputs. That is why they read the source as it
//! was before coverage weighed it.

use super::arithmetic::Channel;
use crate::Blend;

/// The least divisor. It is below any real alpha or difference of channels, so dividing by zero
/// gives 0 for 0 and more than 1 for anything else, as the W3C's special cases do.
const TINY: f32 = 1e-6;

/// A mode, and the order of the channels that it is to mix.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    pub(super) blend: Blend,
    pub(super) is_blue_first: bool,
}

impl Mix {
    /// Gives `color` the straight colour `(1 - da) s + da B(s, d)`, and leaves its alpha. All three
    /// are premultiplied. It is compiled once for a level, so that no kernel grows by it.
    #[inline(never)]
    pub(super) fn recolor<T: Channel>(self, color: &mut [T; 4], source: &[T; 4], below: &[T; 4]) {
        color[3].enable(
            #[inline(always)]
            || {
                let (s, d) = (&straight(source), &straight(below));
                let borrowed = match self.blend {
                    Blend::Hue => Some([s, d, d]),
                    Blend::Saturation => Some([d, s, d]),
                    Blend::Color => Some([s, s, d]),
                    Blend::Luminosity => Some([d, d, s]),
                    _ => None,
                };
                let mut mixed = *d;
                if let Some([hue, saturation, luminosity]) = borrowed {
                    mixed = self.combined(hue, saturation, luminosity);
                }
                for at in 0..3 {
                    let (s, d, one) = (s[at], mixed[at], color[3].constant(1.0));
                    let mixed = match self.blend {
                        Blend::ColorDodge => ratio(d, one - s).lesser(one),
                        Blend::ColorBurn => one - ratio(one - d, s).lesser(one),
                        Blend::SoftLight => soft_light(s, d),
                        _ => d,
                    };
                    color[at] = (s + (mixed - s) * below[3]) * color[3];
                }
            },
        );
    }

    /// The colour with the hue of one, the saturation of another and the luminosity of a third.
    ///
    /// The W3C's `SetSat` and `ClipColor` both only scale each channel's distance from the
    /// luminosity, so the least of their factors does all that they do.
    #[inline(always)]
    fn combined<T: Channel>(
        self,
        hue: &[T; 3],
        saturation: &[T; 3],
        luminosity: &[T; 3],
    ) -> [T; 3] {
        let ([mut own, wanted], goal) =
            ([chroma(hue), chroma(saturation)], self.luminosity(luminosity));
        let middle = self.luminosity(&own.channels);
        let factor = ratio(wanted.range, own.range)
            .lesser(ratio(goal, middle))
            .lesser(ratio(goal.constant(1.0) - goal, own.range - middle));
        for channel in &mut own.channels {
            *channel = goal + (*channel - middle) * factor;
        }
        own.channels
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn luminosity<T: Channel>(self, &[first, green, third]: &[T; 3]) -> T {
        let (red, blue) = if self.is_blue_first { (third, first) } else { (first, third) };
        red * red.constant(0.3) + green * red.constant(0.59) + blue * red.constant(0.11)
    }
}

/// A colour less its least channel, so a grey is exactly 0.
struct Chroma<T> {
    channels: [T; 3],
    /// The greatest of them: the W3C's saturation.
    range: T,
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn chroma<T: Channel>(color: &[T; 3]) -> Chroma<T> {
    let least = color[0].lesser(color[1]).lesser(color[2]);
    let channels @ [a, b, c] = [color[0] - least, color[1] - least, color[2] - least];
    Chroma { channels, range: a.greater(b).greater(c) }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn straight<T: Channel>(&[a, b, c, alpha]: &[T; 4]) -> [T; 3] {
    let mut channels = [a, b, c];
    for channel in &mut channels {
        *channel = ratio(channel.lesser(alpha), alpha);
    }
    channels
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn ratio<T: Channel>(dividend: T, divisor: T) -> T {
    dividend / divisor.greater(divisor.constant(TINY))
}

/// Each piece of the function is flat where another applies, so they are added and not chosen.
#[inline(always)]
fn soft_light<T: Channel>(s: T, d: T) -> T {
    let [zero, quarter, half, one] =
        [s.constant(0.0), s.constant(0.25), s.constant(0.5), s.constant(1.0)];
    let low = d.lesser(quarter);
    let cubic = ((low * s.constant(16.0) - s.constant(12.0)) * low + s.constant(4.0)) * low;
    let lightened = cubic + d.greater(quarter).sqrt() - half;
    let amount = s + s - one;
    d + amount.lesser(zero) * d * (one - d) + amount.greater(zero) * (lightened - d)
}
