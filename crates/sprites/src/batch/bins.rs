//! Sorting commands into the bands of rows that they touch.

use alloc::vec::Vec;

use rasterbob_core::Rect;

use super::command::Command;

/// Bands of equal height that cover a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    pub(super) area: Rect,
    /// A power of two, so that finding a row's band is a shift.
    pub(super) height: u32,
}

impl Bands {
    pub(super) fn count(self) -> usize {
        self.area.height().div_ceil(self.height) as usize
    }

    /// The first band that a rectangle touches, and the one after the last.
    #[inline]
    fn touched_by(self, reach: Rect) -> [u16; 2] {
        let shown = reach.intersect(self.area);
        let band = |y: i32| {
            (y.wrapping_sub(self.area.top()) as u32 >> self.height.trailing_zeros()) as u16
        };
        if shown.is_empty() { [0, 0] } else { [band(shown.top()), band(shown.bottom() - 1) + 1] }
    }
}

/// For each band, copies of the commands that touch it, in order: a counting sort. Copies let a
/// band read its commands straight through, instead of picking them from all over the batch.
#[derive(Debug, Default)]
pub(super) struct Bins {
    touched: Vec<[u16; 2]>,
    starts: Vec<usize>,
    ends: Vec<usize>,
    binned: Vec<Command>,
}

impl Bins {
    #[inline]
    pub(super) fn fill(
        &mut self,
        commands: &[Command],
        bands: Bands,
        reach: impl Fn(Command) -> Rect,
    ) {
        self.touched.clear();
        self.touched.extend(commands.iter().map(|&command| bands.touched_by(reach(command))));
        self.make_room(bands.count());
        self.place(commands);
    }

    fn make_room(&mut self, bands: usize) {
        // How many commands begin at each band, and how many end before it.
        for counts in [&mut self.starts, &mut self.ends] {
            counts.clear();
            counts.resize(bands + 2, 0);
        }
        for &[first, end] in &self.touched {
            self.starts[usize::from(first)] += 1;
            self.ends[usize::from(end)] += 1;
        }
        let (mut open, mut total) = (0, 0);
        for (start, end) in self.starts.iter_mut().zip(&mut self.ends) {
            open = open + *start - *end;
            (*start, *end) = (total, total);
            total += open + 1;
        }
        if self.binned.len() < total {
            // With room to spare, since the total wavers as sprites cross from band to band.
            self.binned.resize(total + total / 2, Command::default());
        }
    }

    fn place(&mut self, commands: &[Command]) {
        let (ends, binned) = (&mut self.ends[..], &mut self.binned[..]);
        for (&[first, end], &command) in self.touched.iter().zip(commands) {
            let (first, end) = (usize::from(first), usize::from(end));
            // Whether a sprite touches one band or two is unpredictable, so both are written, and
            // kept only if touched. Each bin has a spare slot for this.
            for band in [first, first + 1] {
                binned[ends[band]] = command;
                ends[band] += usize::from(band < end);
            }
            for band in first + 2..end {
                binned[ends[band]] = command;
                ends[band] += 1;
            }
        }
    }

    pub(super) fn of_band(&self, band: usize) -> &[Command] {
        &self.binned[self.starts[band]..self.ends[band]]
    }
}
