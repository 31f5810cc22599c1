//! Where a frame goes in a window.

use rasterbob_core::{Point, Rect, Size};

/// A frame centred in a window: at the largest whole zoom that fits, or else shrunk in proportion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fit {
    frame: Size,
    window: Size,
    area: Rect,
}

impl Fit {
    /// Neither size may be empty.
    pub(crate) fn new(frame: Size, window: Size) -> Self {
        let zoom = (window.width / frame.width).min(window.height / frame.height);
        let shrink = |side: u32, to: u32, from: u32| {
            (u64::from(side) * u64::from(to) / u64::from(from)).max(1)
        };
        let (width, height) = if zoom > 0 {
            (frame.width * zoom, frame.height * zoom)
        } else {
            let width = shrink(frame.width, window.height, frame.height).min(window.width.into());
            let height = shrink(frame.height, window.width, frame.width).min(window.height.into());
            (width as u32, height as u32)
        };
        let (left, top) = ((window.width - width) / 2, (window.height - height) / 2);
        Self { frame, window, area: Rect::new(left as i32, top as i32, width, height) }
    }

    /// The same frame in a texture that the GPU zooms to this area. The CPU does any shrinking, so a
    /// frame may be larger than the largest texture.
    #[cfg(feature = "pixels")]
    pub(crate) fn in_texture(self) -> Self {
        let Self { frame, area, .. } = self;
        let texture = Size::new(frame.width.min(area.width()), frame.height.min(area.height()));
        Self { frame, window: texture, area: texture.into() }
    }

    /// The frame's size.
    pub(crate) fn frame(self) -> Size {
        self.frame
    }

    /// The part of the window that the frame covers.
    pub(crate) fn area(self) -> Rect {
        self.area
    }

    /// The window's size.
    pub(crate) fn window(self) -> Size {
        self.window
    }

    /// The part of the window in which a change to `rect` of the frame can show.
    pub(crate) fn window_rect(self, rect: Rect) -> Rect {
        let rect = rect.intersect(self.frame.into());
        if rect.is_empty() || self.area.size() == self.frame {
            return rect.translate(self.area.origin());
        }
        // A filter spreads each pixel to its neighbours.
        let rect = rect.inset(-1).intersect(self.frame.into());
        let along = |start: i32, end: i32, shown: u32, side: u32| {
            let [start, end] = [start, end].map(|edge| edge as u64 * u64::from(shown));
            ((start / u64::from(side)) as i32, end.div_ceil(side.into()) as i32)
        };
        let (left, right) = along(rect.left(), rect.right(), self.area.width(), self.frame.width);
        let (top, bottom) = along(rect.top(), rect.bottom(), self.area.height(), self.frame.height);
        Rect::from_edges(left, top, right, bottom).translate(self.area.origin())
    }

    /// The frame's pixel at a position in the window.
    pub(crate) fn frame_point(self, (x, y): (f64, f64)) -> Point {
        let along = |position: f64, start: i32, shown: u32, side: u32| {
            ((position - f64::from(start)) * f64::from(side) / f64::from(shown)).floor() as i32
        };
        Point::new(
            along(x, self.area.left(), self.area.width(), self.frame.width),
            along(y, self.area.top(), self.area.height(), self.frame.height),
        )
    }
}

#[cfg(test)]
mod tests {
    use rasterbob_core::{Color, Filter, Surface, Xrgb8888};

    use super::*;

    fn fit(window: (u32, u32)) -> Fit {
        Fit::new(Size::new(320, 240), window.into())
    }

    #[test]
    fn the_zoom_is_whole_and_the_frame_centred() {
        assert_eq!(fit((400, 300)).area(), Rect::new(40, 30, 320, 240));
        assert_eq!(fit((1920, 1080)).area(), Rect::new(320, 60, 1280, 960));
        assert_eq!(fit((641, 483)).area(), Rect::new(0, 1, 640, 480));
    }

    #[test]
    fn a_small_window_shows_the_whole_frame_in_proportion() {
        assert_eq!(fit((160, 300)).area(), Rect::new(0, 90, 160, 120));
        assert_eq!(fit((1000, 60)).area(), Rect::new(460, 0, 80, 60));
        assert_eq!(fit((1, 1)).area(), Rect::new(0, 0, 1, 1));
    }

    #[test]
    fn the_frame_always_shows_and_never_leaves_the_window() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut side = || {
            let bits = random.u32(0..16);
            random.u32(1..=1 << bits)
        };
        for _ in 0..10_000 {
            let (frame, window) = (Size::new(side(), side()), Size::new(side(), side()));
            let area = Fit::new(frame, window).area();
            assert!(!area.is_empty() && area.intersect(window.into()) == area, "{frame} {window}");
        }
    }

    #[test]
    fn a_change_covers_little_more_than_its_own_pixels() {
        let change = Rect::new(10, 20, 3, 4);
        assert_eq!(fit((400, 300)).window_rect(change), Rect::new(50, 50, 3, 4));
        assert_eq!(fit((700, 500)).window_rect(change), Rect::new(48, 48, 10, 12));
        assert!(fit((700, 500)).window_rect(Rect::new(320, 0, 9, 9)).is_empty());
    }

    #[test]
    fn a_change_shows_nowhere_else_at_any_zoom_or_filter() {
        let filters = [Filter::Nearest, Filter::Bilinear, Filter::SharpBilinear, Filter::Area];
        let mut random = fastrand::Rng::with_seed(4);
        for filter in filters.repeat(300) {
            let [frame, window] = [30, 70].map(|most| (random.u32(1..most), random.u32(1..most)));
            let fit = Fit::new(frame.into(), window.into());
            let change = Rect::new(random.i32(-4..20), random.i32(-4..20), 5, 2);
            let [mut frame, mut window] =
                [frame, window].map(|size| Surface::<Xrgb8888>::new(size).unwrap());
            frame.fill(change, Color::WHITE);
            window.stretch(frame.sprite().filter(filter), fit.area());
            window.fill(fit.window_rect(change), Color::BLACK);
            assert!(window.bytes().iter().all(|&byte| byte == 0), "{fit:?} {change:?} {filter:?}");
        }
    }

    #[test]
    fn positions_map_to_the_pixel_under_them() {
        let fit = fit((700, 500));
        assert_eq!(fit.frame_point((30.0, 10.0)), Point::new(0, 0));
        assert_eq!(fit.frame_point((31.9, 12.0)), Point::new(0, 1));
        assert_eq!(fit.frame_point((669.5, 489.5)), Point::new(319, 239));
        assert_eq!(fit.frame_point((29.5, 490.0)), Point::new(-1, 240));
    }
}
