//! Fixed-step pacing: how many ticks are due, and when the next one is.

use std::time::Duration;

/// The most time that one frame catches up on. Without a limit, catching up would make the next
/// frame later still.
const MAX_CATCH_UP: Duration = Duration::from_millis(100);

/// A longer delay is a pause rather than a slow frame, and to catch up would show as a jump.
const STALL: Duration = Duration::from_millis(500);

/// Counts the ticks of a clock that starts at zero. The first is due after one period.
#[derive(Debug)]
pub(crate) struct Pacer {
    period: Duration,
    next_tick: Duration,
}

impl Pacer {
    /// The period must not be zero.
    pub(crate) fn new(period: Duration) -> Self {
        Self { period, next_tick: period }
    }

    pub(crate) fn next_tick(&self) -> Duration {
        self.next_tick
    }

    /// The number of ticks to run at `now`, which then count as run.
    pub(crate) fn take_due(&mut self, now: Duration) -> u32 {
        let Some(late) = now.checked_sub(self.next_tick) else { return 0 };
        let period = self.period.as_nanos();
        // The next tick keeps its place on the grid, so waking late never adds up to drift.
        self.next_tick =
            now + self.period - Duration::from_nanos((late.as_nanos() % period) as u64);
        if late >= STALL { 1 } else { 1 + (late.min(MAX_CATCH_UP).as_nanos() / period) as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_second_has_the_same_ticks_at_any_frame_rate() {
        for (ticks, frames) in [(60, 60), (60, 144), (60, 24), (70, 60), (1000, 60)] {
            let mut pacer = Pacer::new(SECOND / ticks);
            let run: u32 = (1..=frames).map(|frame| pacer.take_due(SECOND * frame / frames)).sum();
            assert_eq!(run, ticks, "at {frames} frames a second");
        }
    }

    #[test]
    fn uneven_waking_does_not_drift() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pacer = Pacer::new(Duration::from_millis(30));
        let (mut micros, mut run) = (0, 0);
        for _ in 0..10_000 {
            micros += random.u64(0..90_000);
            run += u64::from(pacer.take_due(Duration::from_micros(micros)));
            assert_eq!(run, micros / 30_000);
            assert_eq!(pacer.next_tick(), Duration::from_millis(30 * (run + 1)));
        }
    }

    #[test]
    fn a_long_stall_is_forgotten() {
        let mut pacer = Pacer::new(Duration::from_millis(20));
        assert_eq!(pacer.take_due(SECOND / 4), 6);
        assert_eq!(pacer.take_due(SECOND * 3600), 1);
        assert_eq!(pacer.take_due(SECOND * 3600 + Duration::from_millis(19)), 0);
        assert_eq!(pacer.take_due(SECOND * 3600 + Duration::from_millis(20)), 1);
    }

    #[test]
    fn ticks_slower_than_their_period_do_not_spiral() {
        let mut pacer = Pacer::new(Duration::from_millis(20));
        let mut now = pacer.next_tick();
        for _ in 0..100 {
            let due = pacer.take_due(now);
            assert!((1..=6).contains(&due));
            now += Duration::from_millis(50) * due;
        }
    }
}
