//! Where a frame goes in a window.

use rasterbob_core::{Point, Rect, Size};

/// A frame centred in a window: at the largest whole zoom that fits, or else shrunk in proportion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    frame: Size,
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
        Self { frame, area: Rect::new(left as i32, top as i32, width, height) }
    }

    /// The part of the window that the frame covers.
    pub(crate) fn area(self) -> Rect {
        self.area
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
    fn positions_map_to_the_pixel_under_them() {
        let fit = fit((700, 500));
        assert_eq!(fit.frame_point((30.0, 10.0)), Point::new(0, 0));
        assert_eq!(fit.frame_point((31.9, 12.0)), Point::new(0, 1));
        assert_eq!(fit.frame_point((669.5, 489.5)), Point::new(319, 239));
        assert_eq!(fit.frame_point((29.5, 490.0)), Point::new(-1, 240));
    }
}
