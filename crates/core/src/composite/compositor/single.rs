//! The compositor's group of one pixel, for CPUs without vectors.

use super::arithmetic::Widen;
use super::group::Group;
use super::signature::Stored;
use crate::Point;
use crate::color::{Channels, Premultiplied, bayer_4x4};
use crate::few::Few;
use crate::simd::{IS_SMALL, Share};

/// Calls a method of channels that are not rare, as a constant.
macro_rules! common {
    ($size:ident, $channels:ident.$method:ident $arguments:tt) => {
        match ($size, $channels) {
            (1, _) => Channels::OneByte.$method $arguments,
            (2, Channels::Bits565) => Channels::Bits565.$method $arguments,
            (2, Channels::Bits555) => Channels::Bits555.$method $arguments,
            (2, _) => Channels::Bits565Swapped.$method $arguments,
            _ => Channels::FourBytes.$method $arguments,
        }
    };
}

impl Group for Premultiplied {
    type Token = ();
    type Pixels = u32;

    const LEN: usize = 1;

    fn splat((): (), color: u32) -> Self {
        Self(color.to_le_bytes())
    }

    fn repeat((): (), pixel: u32) -> u32 {
        pixel
    }

    fn load<const SIZE: usize>((): (), bytes: &[u8], _: usize) -> u32 {
        let mut pixel = [0; 4];
        pixel[..SIZE].copy_from_slice(bytes);
        u32::from_le_bytes(pixel)
    }

    fn store<const SIZE: usize>((): (), pixel: u32, bytes: &mut [u8], _: usize) {
        bytes.copy_from_slice(&pixel.to_le_bytes()[..SIZE]);
    }

    #[inline(always)]
    fn unpack<const SIZE: usize>((): (), channels: Channels, pixel: u32) -> Self {
        if IS_SMALL && SIZE == 2 {
            return Self::unpack_rare((), channels, pixel);
        }
        Self(common!(SIZE, channels.unpack(pixel)))
    }

    #[inline(always)]
    fn pack<const SIZE: usize>(self, channels: Channels) -> u32 {
        if IS_SMALL && SIZE == 2 {
            return self.pack_rare(channels);
        }
        common!(SIZE, channels.pack(self.0))
    }

    fn unpack_rare((): (), channels: Channels, pixel: u32) -> Self {
        Self(channels.unpack(pixel))
    }

    fn pack_rare(self, channels: Channels) -> u32 {
        channels.pack(self.0)
    }

    fn padded(pixel: u32, [used, padding]: [u32; 2]) -> u32 {
        pixel & used | padding
    }

    fn opacity(self) -> Share {
        match self.alpha() {
            0 => Share::None,
            255 => Share::All,
            _ => Share::Some,
        }
    }

    fn is_clear(self) -> bool {
        self.0 == [0; 4]
    }

    fn where_clear(self, old: u32, new: u32) -> u32 {
        if self.is_clear() { old } else { new }
    }

    fn keyed(self, _: Stored, pixel: u32, [used, key]: [u32; 2]) -> Self {
        if pixel & used == key { Self([0; 4]) } else { self }
    }

    fn swapped(self) -> Self {
        Self([self.0[2], self.0[1], self.0[0], self.0[3]])
    }

    fn unpremultiplied(self) -> Self {
        Self(self.to_color().into())
    }

    fn coarse(mut self, bits: u32) -> Self {
        self.0[..3].iter_mut().for_each(|channel| *channel >>= 8 - bits);
        self
    }

    fn refined(mut self, bits: u32, goal: Self) -> Self {
        for (channel, goal) in self.0[..3].iter_mut().zip(goal.0) {
            let top = u32::from(*channel) << (8 - bits);
            *channel =
                if *channel == goal >> (8 - bits) { goal } else { (top | top >> bits) as u8 };
        }
        self
    }

    fn dithered(mut self, channels: Channels, at: Point, exempt: Self) -> Self {
        let threshold = bayer_4x4(at.x as usize, at.y as usize);
        for (channel, bits) in self.0.iter_mut().zip(channels.dithered_bits()) {
            if bits < 8 && exempt.alpha() < 255 {
                *channel = *channel - (*channel >> bits) + (threshold >> (bits - 4));
            }
        }
        self
    }
}

impl Widen for Premultiplied {
    type Channel = f32;

    fn to_floats(self) -> [f32; 4] {
        self.0.mapped(f32::from)
    }

    fn from_floats(channels: [f32; 4]) -> Self {
        Self(channels.mapped(|channel| channel as u8))
    }
}
