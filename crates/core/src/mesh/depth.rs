//! The depth buffer.

use core::ops::Range;
use core::{fmt, iter};

use super::interpolate::{DepthPlane, test_depth};
use crate::{Error, Point, Rect};

/// What a mesh does with a [`DepthBuffer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DepthMode {
    /// Draws the pixels that are no farther than what is there, and stores their depth. A clear
    /// pixel, such as a keyed texel, leaves the depth.
    #[default]
    TestAndWrite,
    /// Tests, but leaves the buffer as it is: for translucent things.
    Test,
    /// Draws every pixel, and stores its depth.
    Write,
    /// Neither tests nor writes.
    Off,
}

impl DepthMode {
    pub(super) fn tests(self) -> bool {
        matches!(self, Self::TestAndWrite | Self::Test)
    }

    pub(super) fn writes(self) -> bool {
        matches!(self, Self::TestAndWrite | Self::Write)
    }

    pub(super) fn without_writing(self) -> Self {
        if self.tests() { Self::Test } else { Self::Off }
    }
}

/// The runs of set bits in a word.
#[inline(always)]
pub(super) fn runs_of(mut bits: u64) -> impl Iterator<Item = Range<i32>> {
    iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = start + (bits >> start).trailing_ones();
        bits &= u64::MAX.unbounded_shl(end);
        Some(start as i32..end as i32)
    })
}

/// The depth of each pixel of a rectangle, from 0 (near) to 1 (far), in the caller's memory.
///
/// ```
/// # use rasterbob_core::*;
/// # let (mut screen, solids) = (Surface::<Xrgb8888>::new((320, 240))?, Mesh::new(&[], &[0_u16; 0]));
/// let mut memory = vec![0.0; 320 * 240];
/// let mut depth = DepthBuffer::new(&mut memory, screen.visible())?;
/// depth.clear();
/// screen.draw_mesh_with_depth(&solids, &mut depth);
/// # Ok::<(), Error>(())
/// ```
pub struct DepthBuffer<'a> {
    depths: &'a mut [f32],
    visible: Rect,
}

impl<'a> DepthBuffer<'a> {
    /// Keeps the depths of `rect`, row after row, in `depths`, which it leaves as they are.
    ///
    /// # Errors
    /// If there are fewer values than pixels.
    pub fn new(depths: &'a mut [f32], rect: Rect) -> Result<Self, Error> {
        let (len, needed) =
            (size_of_val(depths), usize::try_from(rect.size().area()).unwrap_or(usize::MAX));
        let too_small =
            Error::BufferTooSmall { len, needed: needed.saturating_mul(size_of::<f32>()) };
        Ok(Self { depths: depths.get_mut(..needed).ok_or(too_small)?, visible: rect })
    }

    /// The pixels that the buffer covers.
    pub const fn visible(&self) -> Rect {
        self.visible
    }

    /// Sets every depth to 1, the far plane.
    pub fn clear(&mut self) {
        self.depths.fill(1.0);
    }

    /// Disjoint buffers of `height` rows each, to go with a target's [`bands`](crate::Raster::bands).
    pub fn bands(&mut self, height: u32) -> impl Iterator<Item = DepthBuffer<'_>> + Send {
        let (whole, height) = (self.visible, height.max(1));
        let len = (whole.width() as usize).saturating_mul(height as usize).max(1);
        let tops = iter::successors(Some(whole.top()), move |top| {
            Some(top.saturating_add_unsigned(height))
        });
        self.depths.chunks_mut(len).zip(tops).map(move |(depths, top)| DepthBuffer {
            depths,
            visible: Rect::new(whole.left(), top, whole.width(), height).intersect(whole),
        })
    }

    /// Calls `draw` with each run of these visible columns that passes the test.
    #[inline]
    pub(super) fn test(
        &mut self,
        triangle: &DepthPlane,
        mode: DepthMode,
        y: i32,
        columns: Range<i32>,
        mut draw: impl FnMut(Range<i32>),
    ) {
        let mut run = columns.start..columns.start;
        for x in columns.clone().step_by(64) {
            for passed in runs_of(self.test_word(triangle, mode, y, x..columns.end.min(x + 64))) {
                if run.end != x + passed.start {
                    draw(run.clone());
                    run.start = x + passed.start;
                }
                run.end = x + passed.end;
            }
        }
        draw(run);
    }

    /// A bit for each of up to 64 visible columns that passes the test.
    #[inline]
    pub(super) fn test_word(
        &mut self,
        triangle: &DepthPlane,
        mode: DepthMode,
        y: i32,
        columns: Range<i32>,
    ) -> u64 {
        let row = y.abs_diff(self.visible.top()) as usize * self.visible.width() as usize;
        let stored = &mut self.depths[row + columns.start.abs_diff(self.visible.left()) as usize..]
            [..columns.len()];
        test_depth(triangle, Point::new(columns.start, y), stored, [mode.tests(), mode.writes()])
    }

    /// Stores a triangle's depth in some visible columns.
    pub(super) fn write(&mut self, triangle: &DepthPlane, y: i32, columns: Range<i32>) {
        self.test(triangle, DepthMode::Write, y, columns, |_| ());
    }
}

impl fmt::Debug for DepthBuffer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DepthBuffer").field("visible", &self.visible).finish_non_exhaustive()
    }
}
