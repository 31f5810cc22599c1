// Frames a second, and the time that drawing one takes.

const REPORT_EVERY = 500;

export class Meter {
  #since;
  #frames = 0;
  #drawing = 0;

  // Counts a frame, and gives the figures if it is time for new ones. Times are in milliseconds.
  count(now, drawing) {
    if (this.#since === undefined) {
      this.#since = now;
      return undefined;
    }
    this.#frames += 1;
    this.#drawing += drawing;
    const span = now - this.#since;
    if (span < REPORT_EVERY) return undefined;

    const [rate, each] = [(1000 * this.#frames) / span, this.#drawing / this.#frames];
    [this.#since, this.#frames, this.#drawing] = [now, 0, 0];
    return `${rate.toFixed(rate < 2 ? 1 : 0)} fps · ${each.toFixed(2)} ms to draw`;
  }
}
