//! Counting instructions with SysTick, which QEMU's `-icount shift=0` ties to them.

use core::arch::asm;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;

/// An instruction lasts a nanosecond, and the board's clock runs at 25 MHz.
const INSTRUCTIONS_A_TICK: u32 = 40;
const MOST_TICKS: u32 = 0xff_ffff;

pub struct Counter(SYST);

impl Counter {
    /// Starts the timer, and tries it on a loop of a known length.
    pub fn new(mut timer: SYST) -> Self {
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(MOST_TICKS);
        timer.enable_counter();
        let mut counter = Self(timer);
        // SAFETY: it only counts a register down.
        let count = counter.count(&mut || unsafe {
            asm!("2: subs {0}, #1", "bne 2b", inout(reg) 5000 => _, options(nomem, nostack));
        });
        assert!((10_000..10_020).contains(&count), "10,000 instructions were counted as {count}");
        counter
    }

    /// The instructions of one call, with the few that make it.
    #[inline(never)]
    pub fn count(&mut self, work: &mut dyn FnMut()) -> u32 {
        // This also clears the flag that says it has wrapped.
        self.0.clear_current();
        // With this many calls, a tick is one instruction of each.
        (0..INSTRUCTIONS_A_TICK).for_each(|_| work());
        let ticks = MOST_TICKS - SYST::get_current();
        assert!(!self.0.has_wrapped(), "a call is too long to count");
        ticks
    }
}
