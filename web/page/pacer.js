// Fixed-step pacing: how many ticks are due, whatever the screen's refresh rate.

// The most milliseconds that one frame catches up on. A tab gets no frames while it is hidden.
const MAX_CATCH_UP = 100;

export class Pacer {
  #period;
  #owed;
  #last;

  constructor(period) {
    this.#period = period;
    // Half a tick ahead, so that jitter adds or drops none on a screen of the scene's own rate.
    this.#owed = period / 2;
  }

  // The number of ticks to run at `now`, which then count as run. The first call starts the clock.
  takeDue(now) {
    this.#owed += Math.min(now - (this.#last ?? now), MAX_CATCH_UP);
    this.#last = now;
    const due = Math.floor(this.#owed / this.#period);
    this.#owed -= due * this.#period;
    return due;
  }
}
