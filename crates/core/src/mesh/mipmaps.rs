//! Mipmaps, and trilinear filtering between their levels.

use alloc::vec;
use alloc::vec::Vec;

use super::interpolate::Varyings;
use crate::paint::Source;
use crate::shader::{Sampler, Workspace, cross_fade};
use crate::simd::{Chunk, Scratch};
use crate::{Blend, Color, Error, Filter, Flip, PremulBgra8888, Sprite, Surface, View};

/// A texture of any size, halved again and again down to one pixel, for
/// [`Mesh::mipmaps`](crate::Mesh::mipmaps).
///
/// ```
/// # use rasterbob_core::*;
/// # let (floor, vertices, indices) = (Surface::<Xrgb8888>::new((64, 48))?, [], [0_u16; 0]);
/// let mipmaps = Mipmaps::new(&floor)?;
/// let mesh = Mesh::new(&vertices, &indices).texture(floor.sprite().extended(Address::Wrap)).mipmaps(&mipmaps);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mipmaps {
    levels: Vec<Surface<PremulBgra8888>>,
}

impl Mipmaps {
    /// Copies a sprite through its key and palette, and halves it. Its other settings are left to
    /// the draw. Where a side is even, each pixel is the mean of four.
    ///
    /// # Errors
    /// If the copy would take 2 GiB or more.
    pub fn new<'a>(sprite: impl Into<Sprite<'a, Color>>) -> Result<Self, Error> {
        let sprite = Sprite::<Color>::from_source(Source {
            flip: Flip::None,
            mask: None,
            ..sprite.into().source.untouched()
        });
        let mut levels = vec![Surface::from_sprite(sprite)?];
        while let Some(last) = levels.last().filter(|last| last.size().area() > 1) {
            let mut half = Surface::new(((last.width() / 2).max(1), (last.height() / 2).max(1)))?;
            half.stretch(
                last.sprite().filter(Filter::Bilinear).blend(Blend::Replace),
                half.visible(),
            );
            levels.push(half);
        }
        Ok(Self { levels })
    }

    /// That level, or the smallest.
    pub(super) fn level(&self, level: usize) -> View<'_, PremulBgra8888> {
        self.levels[level.min(self.levels.len() - 1)].view()
    }

    /// Samples each run of pixels that lie between the same two levels. `sampler` is one for level 0.
    #[inline(never)]
    pub(super) fn sample(
        &self,
        sampler: &Sampler<'_>,
        (varyings, count): (&Varyings, usize),
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
    ) {
        let mut sampler = *sampler;
        let mut sample = |level: usize, run: [usize; 2], pixels: &mut Chunk<u32>| {
            if let Some(texels) = self.level(level).erase().texels() {
                sampler.set_texels(texels);
                sampler.sample_at(&varyings.uv, run, workspace, pixels);
            }
        };
        let (mut first, mut sampled) = (0, Scratch::<[Chunk<u32>; 2], 1>::new());
        while first < count {
            let (len, is_between) = varyings.run_of_level(first..count);
            let (level, run) = ((varyings.levels[first] >> 8) as usize, [first, len]);
            if first == 0 && !is_between {
                sample(level, run, pixels);
            } else {
                let [finer, coarser] = sampled.first_or_zero();
                sample(level, run, finer);
                if is_between {
                    sample(level + 1, run, coarser);
                }
                cross_fade([finer, coarser], &varyings.levels, run, pixels);
            }
            first += len;
        }
    }
}
