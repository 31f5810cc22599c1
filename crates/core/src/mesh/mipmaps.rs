//! Ever smaller copies of a texture, and trilinear sampling between them.

use alloc::vec;
use alloc::vec::Vec;

use crate::kernels::{self, Chunk, Varyings};
use crate::pipeline::{Sampler, Workspace};
use crate::{Blend, Color, Error, Filter, Flip, PremulBgra8888, Sprite, Surface, View};

/// A texture of any size, halved again and again down to one pixel, for
/// [`Mesh::mipmaps`](crate::Mesh::mipmaps).
///
/// ```
/// # use rasterbob_core::*;
/// # let (floor, vertices, indices) = (Surface::<Xrgb8888>::new((64, 48))?, [], [0_u16; 0]);
/// let mipmaps = Mipmaps::new(&floor)?;
/// let mesh = Mesh::new(&vertices, &indices).texture(floor.sprite().address(Address::Wrap)).mipmaps(&mipmaps);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mipmaps {
    levels: Vec<Surface<PremulBgra8888>>,
}

impl Mipmaps {
    /// Copies a sprite through its key and palette, and halves it. The rest of its look is left to
    /// the draw. Where a side is even, each pixel is the mean of four.
    ///
    /// # Errors
    /// If the copy would take 2 GiB or more.
    pub fn new<'a>(sprite: impl Into<Sprite<'a, Color>>) -> Result<Self, Error> {
        let mut sprite = sprite.into();
        (sprite.source.tint, sprite.source.flip) = (Color::WHITE, Flip::None);
        if let Some(effects) = &mut sprite.source.effects {
            (effects.mask, effects.flash) = (None, Color::TRANSPARENT);
        }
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
        let (mut sampler, mut first) = (*sampler, 0);
        let mut sampled: [Chunk<u32>; 2] = Default::default();
        while first < count {
            let (run, is_between) = first_run(&varyings.levels[first..count]);
            for (coarser, sampled) in
                sampled.iter_mut().enumerate().take(1 + usize::from(is_between))
            {
                if let Some(texels) = self.level((run[0] >> 8) as usize + coarser).erase().texels()
                {
                    sampler.texels = texels;
                    sampler.sample_at(&varyings.uv, [first, run.len()], workspace, sampled);
                }
            }
            kernels::cross_fade(
                [&sampled[0], &sampled[1]],
                &varyings.levels,
                [first, run.len()],
                pixels,
            );
            first += run.len();
        }
    }
}

/// The first levels that have the same whole part, and whether any of them has a fraction.
#[inline(always)]
fn first_run(levels: &[i32]) -> (&[i32], bool) {
    const BLOCK: usize = 16;
    let whole = levels[0] & !0xff;
    // Without an early exit, this is done in vectors.
    let differences = |levels: &[i32]| levels.iter().fold(0, |all, level| all | level ^ whole);
    let blocks = levels.as_chunks::<BLOCK>().0.iter();
    let alike = BLOCK * blocks.take_while(|&block| differences(block) >> 8 == 0).count();
    let rest = levels[alike..].iter().take_while(|&level| level & !0xff == whole);
    let run = &levels[..alike + rest.count()];
    (run, differences(run) != 0)
}
