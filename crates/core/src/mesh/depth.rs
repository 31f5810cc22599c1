//! The depth buffer.

use core::ops::Range;
use core::{fmt, iter};

use crate::kernels::{self, DepthPlane};
use crate::{Error, Point, Rect};

/// What a mesh does with a [`DepthBuffer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DepthMode {
    /// Draws the pixels that are no farther than what is there, and stores their depth. Like a
    /// GPU, it stores that of transparent pixels too.
    #[default]
    TestAndWrite,
    /// Tests, but leaves the buffer as it is: for translucent things.
    Test,
    /// Draws every pixel, and stores its depth.
    Write,
    /// Neither tests nor writes.
    Off,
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

    /// The pixels that it covers.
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
        let tests = matches!(mode, DepthMode::TestAndWrite | DepthMode::Test);
        let writes = matches!(mode, DepthMode::TestAndWrite | DepthMode::Write);
        let row = y.abs_diff(self.visible.top()) as usize * self.visible.width() as usize;
        let mut run = columns.start..columns.start;
        for x in columns.clone().step_by(64) {
            let stored = &mut self.depths[row + x.abs_diff(self.visible.left()) as usize..];
            let stored = &mut stored[..64.min(columns.end - x) as usize];
            let mut passed = kernels::test_depth(triangle, Point { x, y }, stored, [tests, writes]);
            while passed != 0 {
                let skipped = passed.trailing_zeros();
                let end = skipped + (passed >> skipped).trailing_ones();
                passed &= u64::MAX.unbounded_shl(end);
                if run.end != x + skipped as i32 {
                    draw(run.clone());
                    run.start = x + skipped as i32;
                }
                run.end = x + end as i32;
            }
        }
        draw(run);
    }
}

impl fmt::Debug for DepthBuffer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DepthBuffer").field("visible", &self.visible).finish_non_exhaustive()
    }
}
