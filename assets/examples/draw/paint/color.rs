//! Colours, gradients and layers of translucent ink.

use glam::Vec3;

/// Red, green and blue, each from 0 to 1.
pub(crate) type Rgb = Vec3;

pub(crate) const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    Rgb::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

pub(crate) fn to_bytes(color: Rgb) -> [u8; 3] {
    color.to_array().map(to_byte)
}

fn to_byte(level: f32) -> u8 {
    (level * 255.0).round() as u8
}

/// The colour at `t`, from 0 to 1, along evenly spaced stops.
pub(crate) fn gradient(stops: &[u32], t: f32) -> Rgb {
    let place = t.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let first = (place as usize).min(stops.len() - 2);
    rgb(stops[first]).lerp(rgb(stops[first + 1]), place - first as f32)
}

/// What has been painted on one point so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ink {
    premultiplied: Rgb,
    alpha: f32,
}

impl Ink {
    pub(crate) fn solid(color: Rgb) -> Self {
        Self { premultiplied: color, alpha: 1.0 }
    }

    pub(crate) fn average(inks: &[Self]) -> Self {
        let count = inks.len() as f32;
        Self {
            premultiplied: inks.iter().map(|ink| ink.premultiplied).sum::<Rgb>() / count,
            alpha: inks.iter().map(|ink| ink.alpha).sum::<f32>() / count,
        }
    }

    /// Lays a translucent colour over what is there.
    pub(crate) fn glaze(&mut self, color: Rgb, opacity: f32) {
        self.premultiplied = self.premultiplied.lerp(color, opacity);
        self.alpha += (1.0 - self.alpha) * opacity;
    }

    /// Paints the inside of a shape, given the signed distance to its edge.
    pub(crate) fn fill(&mut self, distance: f32, color: Rgb) {
        if distance < 0.0 {
            *self = Self::solid(color);
        }
    }

    /// Makes the ink opaque or removes it, whichever is nearer.
    pub(crate) fn hardened(self) -> Self {
        if self.alpha < 0.5 { Self::default() } else { Self::solid(self.color()) }
    }

    pub(crate) fn color(self) -> Rgb {
        if self.alpha > 0.0 { self.premultiplied / self.alpha } else { Rgb::ZERO }
    }

    pub(crate) fn to_rgba(self) -> [u8; 4] {
        let [red, green, blue] = to_bytes(self.color());
        match to_byte(self.alpha) {
            0 => [0; 4],
            alpha => [red, green, blue, alpha],
        }
    }
}
