//! The colours, and where things lie. Lengths are in points, of which the page has 1280 by 720.

use rasterbob::{Color, Rect, Size, Vec2};

pub const PAGE_SIZE: Size = Size::new(1280, 720);

pub const PAGE: Color = Color::hex(0xeef0f8);
pub const INK: Color = Color::hex(0x0c0d26);
pub const MUTED: Color = Color::hex(0x454a70);
pub const PALE: Color = Color::hex(0xc9cdf2);
pub const TRACK: Color = Color::hex(0xeceef9);
pub const NIGHT: Color = Color::hex(0x191847);
pub const VIOLET: Color = Color::hex(0x6c4cf1);
pub const PINK: Color = Color::hex(0xf0508f);
pub const TEAL: Color = Color::hex(0x0fb5a6);
pub const AMBER: Color = Color::hex(0xf59e2c);
pub const CYAN: Color = Color::hex(0x7fe9ff);
pub const SHADOW: Color = Color::rgba(36, 30, 110, 52);
pub const GRID: Color = Color::rgba(201, 205, 242, 70);

pub const SUNSET: [(f32, Color); 3] = [(0.0, VIOLET), (0.6, PINK), (1.0, AMBER)];
/// Under the curve, from the plot's top to its bottom.
pub const GLOW: [(f32, Color); 3] = [
    (0.0, Color::rgba(60, 200, 255, 190)),
    (0.5, Color::rgba(108, 76, 241, 120)),
    (1.0, Color::rgba(240, 80, 143, 20)),
];

pub const RADIUS: f32 = 16.0;
pub const LOGO: Rect = Rect::new(32, 26, 48, 48);
pub const TILES: [Rect; 3] =
    [Rect::new(32, 96, 277, 96), Rect::new(329, 96, 278, 96), Rect::new(627, 96, 277, 96)];
pub const CHART: Rect = Rect::new(32, 212, 872, 292);
pub const PLOT: Rect = Rect::new(104, 282, 776, 180);
pub const GAUGE: Rect = Rect::new(32, 524, 376, 164);
pub const HOURS: Rect = Rect::new(428, 524, 476, 164);
pub const PHOTO: Rect = Rect::new(924, 96, 324, 232);
pub const LIST: Rect = Rect::new(924, 348, 324, 340);
pub const ROWS: Rect = Rect::new(936, 400, 300, 276);
pub const ROW_HEIGHT: i32 = 54;
pub const NOTICE: Rect = Rect::new(556, 386, 312, 64);

pub const DIAL_CENTER: Vec2 = Vec2::new(122.0, 616.0);
pub const DIAL_RADIUS: f32 = 60.0;
pub const DIAL_WIDTH: f32 = 14.0;
/// In degrees, clockwise from the right.
pub const DIAL_START: f32 = 145.0;
pub const DIAL_SWEEP: f32 = 250.0;

/// A star of four points, round the origin.
pub const STAR: [Vec2; 8] = [
    Vec2::new(0.0, -15.0),
    Vec2::new(3.5, -3.5),
    Vec2::new(15.0, 0.0),
    Vec2::new(3.5, 3.5),
    Vec2::new(0.0, 15.0),
    Vec2::new(-3.5, 3.5),
    Vec2::new(-15.0, 0.0),
    Vec2::new(-3.5, -3.5),
];
/// A check mark, round the origin.
pub const CHECK: [Vec2; 3] = [Vec2::new(-7.0, 0.5), Vec2::new(-2.0, 5.5), Vec2::new(7.5, -5.0)];

/// The point that lies so far from a rectangle's top left corner.
pub fn within(rect: Rect, x: f32, y: f32) -> Vec2 {
    Vec2::from(rect.origin()) + Vec2::new(x, y)
}

/// The lines of the plot's grid, which divide it into three rows and five columns.
pub fn grid() -> impl Iterator<Item = [Vec2; 2]> {
    let (width, height) = (PLOT.width() as f32, PLOT.height() as f32);
    let rows = (0..=3).map(move |row| [0.0, width].map(|x| (x, height * row as f32 / 3.0)));
    let columns = (0..=5).map(move |at| [0.0, height].map(|y| (width * at as f32 / 5.0, y)));
    rows.chain(columns).map(|ends| ends.map(|(x, y)| within(PLOT, x, y)))
}
