//! Aliased scan conversion of a y-monotone polygon, such as a convex one: down both its sides at once.

use core::ops::Range;

use crate::geometry::Stepper;

/// The corners of a polygon that each row enters once.
pub(crate) trait Monotone {
    fn corners(&self) -> usize;

    /// The first row whose centre is not above a corner.
    fn row_of(&self, corner: usize) -> i32;

    /// From row `y` down, the first column whose centre is not left of an edge that crosses that row.
    /// That column begins the span on its right and ends the one on its left: the top-left rule.
    fn crossings(&self, upper: usize, lower: usize, y: i32) -> Stepper;

    /// Gives `each` some of the rows that the polygon spans, and their crossings: that of the side
    /// which runs backwards from the corner at the `top`, and that of the side which runs forwards.
    #[inline(always)]
    fn for_each_row(&self, top: usize, rows: Range<i32>, mut each: impl FnMut(i32, [i64; 2])) {
        let (len, mut y) = (self.corners(), rows.start);
        // For each side, the corner that its edge ends at, and the edge.
        let mut sides = [(top, Stepper::new(0, 0, 1)); 2];
        while y < rows.end {
            for ((lower, edge), step) in sides.iter_mut().zip([len - 1, 1]) {
                while self.row_of(*lower) <= y {
                    let upper = *lower;
                    *lower = if upper + step < len { upper + step } else { upper + step - len };
                    if self.row_of(*lower) > y {
                        *edge = self.crossings(upper, *lower, y);
                    }
                }
            }
            let [(one_end, one), (other_end, other)] = &mut sides;
            let next_corner = self.row_of(*one_end).min(self.row_of(*other_end)).min(rows.end);
            (y..next_corner).for_each(
                #[inline(always)]
                |y| each(y, [one.next(), other.next()]),
            );
            y = next_corner;
        }
    }
}
