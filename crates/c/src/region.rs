//! Telling whether two pieces of memory meet.

/// Rows of bytes at even steps, from the lowest address up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub(crate) start: usize,
    /// From the first byte to the end of the last row.
    pub(crate) span: usize,
    pub(crate) row_len: usize,
    /// At least `row_len`.
    pub(crate) step: usize,
}

impl Region {
    /// Core's limit for a view, which also keeps a slice within `isize` on any CPU.
    pub(crate) const MAX_SPAN: u64 = i32::MAX as u64;

    #[inline(always)]
    pub(crate) fn solid(start: usize, len: usize) -> Self {
        Self { start, span: len, row_len: len, step: len }
    }

    /// That of a struct that starts with its size.
    ///
    /// # Safety
    /// The pointer is to one.
    pub(crate) unsafe fn of<T>(pointer: *const T) -> Self {
        // SAFETY: the caller's promise.
        Self::solid(pointer.addr(), unsafe { pointer.cast::<u32>().read() } as usize)
    }

    /// Whether slices over the two, with the gaps between their rows, would overlap.
    #[inline(always)]
    pub(crate) fn spans_meet(self, other: Self) -> bool {
        self.start < other.start + other.span
            && other.start < self.start + self.span
            && self.span != 0
            && other.span != 0
    }

    /// Whether a byte lies in a row of both.
    pub(crate) fn shares_bytes(self, other: Self) -> bool {
        let mut rows = (self.start..self.start + self.span).step_by(self.step.max(1));
        rows.any(|start| {
            let into_other = start.saturating_sub(other.start);
            other.spans_meet(Self::solid(start, self.row_len))
                && (into_other % other.step < other.row_len
                    || into_other % other.step + self.row_len > other.step)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Region;

    /// Every small region, with a bit set for each of its bytes.
    fn regions() -> impl Iterator<Item = (Region, u64)> {
        (0..12 * 4 * 4 * 4).map(|n: usize| {
            let (rows, row_len, gap, start) = (n % 4, n / 4 % 4, n / 16 % 4, n / 64);
            let step = row_len + gap;
            let span = if rows * row_len == 0 { 0 } else { (rows - 1) * step + row_len };
            let bytes = (0..rows).map(|row| ((1 << row_len) - 1) << (start + row * step));
            (Region { start, span, row_len, step }, bytes.sum())
        })
    }

    #[test]
    fn regions_share_bytes_when_their_sets_of_bytes_do() {
        for (one, its_bytes) in regions() {
            for (other, other_bytes) in regions() {
                let expected = its_bytes & other_bytes != 0;
                assert_eq!(one.shares_bytes(other), expected, "{one:?} {other:?}");
            }
        }
    }
}
