//! The figures in the window's title.

use std::time::{Duration, Instant};

const REPORT_EVERY: Duration = Duration::from_millis(500);

/// Frames, and the time spent drawing them, since the last report.
#[derive(Debug, Default)]
pub(super) struct Stats {
    since: Duration,
    frames: u32,
    drawing: Duration,
}

impl Stats {
    /// Counts from `now`.
    pub(super) fn new(now: Duration) -> Self {
        Self { since: now, ..Self::default() }
    }

    /// Counts a frame, and the time that `draw` takes.
    pub(super) fn time<T>(&mut self, draw: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let frame = draw();
        self.add_frame(start.elapsed());
        frame
    }

    fn add_frame(&mut self, drawing: Duration) {
        self.frames += 1;
        self.drawing += drawing;
    }

    /// The figures, if it is time for new ones.
    pub(super) fn report(&mut self, now: Duration) -> Option<String> {
        let span = now - self.since;
        if span < REPORT_EVERY || self.frames == 0 {
            return None;
        }
        let rate = f64::from(self.frames) / span.as_secs_f64();
        let drawing = (self.drawing / self.frames).as_secs_f64() * 1000.0;
        *self = Self::new(now);
        Some(format!("{rate:.0} fps, {drawing:.3} ms to draw"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_report_averages_the_frames_since_the_last() {
        let (mut stats, millis) = (Stats::default(), Duration::from_millis);
        (0..30).for_each(|_| stats.add_frame(Duration::from_micros(250)));
        assert_eq!(stats.report(millis(499)), None);
        assert_eq!(stats.report(millis(500)).unwrap(), "60 fps, 0.250 ms to draw");
        assert_eq!(stats.report(millis(1400)), None);
        [2, 4].into_iter().for_each(|drawing| stats.add_frame(millis(drawing)));
        assert_eq!(stats.report(millis(1500)).unwrap(), "2 fps, 3.000 ms to draw");
    }
}
