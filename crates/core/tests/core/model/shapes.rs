//! Whether a pixel belongs to a shape.

type Place = [i64; 2];

/// Whether a pixel is inside but one of its four neighbours is not.
pub(crate) fn on_border(inside: impl Fn(Place) -> bool, [x, y]: Place) -> bool {
    inside([x, y]) && ![[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().all(inside)
}

/// A line has the nearest pixel at each step of its longer axis. Halves go towards the end that
/// is farther along that axis.
pub(crate) fn on_line(from: Place, to: Place, at: Place) -> bool {
    let is_steep = (from[1] - to[1]).abs() > (from[0] - to[0]).abs();
    let [from, to, at] =
        [from, to, at].map(|[x, y]| if is_steep { [y, x] } else { [x, y] }.map(i128::from));
    let (start, end) = (from.min(to), from.max(to));
    let (run, rise) = (end[0] - start[0], end[1] - start[1]);
    let climbed = (2 * (at[0] - start[0]) * rise.abs() + run) / (2 * run).max(1);
    (start[0]..=end[0]).contains(&at[0]) && at[1] == start[1] + rise.signum() * climbed
}

/// Whether a pixel's centre is in the ellipse that fits a box.
pub(crate) fn in_ellipse(origin: Place, size: Place, at: Place) -> bool {
    let [x, y] = [0, 1].map(|axis| (2 * (at[axis] - origin[axis]) + 1 - size[axis]).unsigned_abs());
    let [x, y, width, height] = [x, y, size[0] as u64, size[1] as u64].map(u128::from);
    x < width && y < height && (x * height).pow(2) <= (width * height).pow(2) - (y * width).pow(2)
}

/// Whether a pixel's centre is within `radius` and a half of another's.
pub(crate) fn in_circle(center: Place, radius: u32, at: Place) -> bool {
    let [x, y] = [0, 1].map(|axis| i128::from(2 * (at[axis] - center[axis])));
    x * x + y * y <= (2 * i128::from(radius) + 1).pow(2)
}

/// Whether an odd number of edges pass left of a pixel's centre or through it, which is the
/// top-left rule. The corners are in `unit`ths of a pixel.
pub(crate) fn in_polygon(corners: &[Place], unit: i64, at: Place) -> bool {
    let [x, y] = at.map(|place| i128::from((2 * place + 1) * unit));
    let corner = |number: usize| corners[number % corners.len()].map(|place| i128::from(2 * place));
    let crossings = (0..corners.len()).filter(|&number| {
        let (a, b) = (corner(number), corner(number + 1));
        let ([x0, y0], [x1, y1]) = if a[1] < b[1] { (a, b) } else { (b, a) };
        (y0..y1).contains(&y) && (x1 - x0) * (y - y0) <= (x - x0) * (y1 - y0)
    });
    crossings.count() % 2 == 1
}
