// Running a scene: ticks on time, a frame after them, and pausing.

import { Meter } from "./meter.js";
import { Pacer } from "./pacer.js";

export class Player {
  #screen;
  #arrows;
  #report;
  #fail;
  #scene;
  #lastTick = 0;
  #paused = false;
  #request;

  // `report` gets a line of figures, and `fail` the error of a scene that could not go on.
  constructor(screen, arrows, { report, fail }) {
    [this.#screen, this.#arrows, this.#report, this.#fail] = [screen, arrows, report, fail];
    // Time spent hidden is owed to nobody, and would spoil the figures.
    document.addEventListener("visibilitychange", () => this.#restartClock());
  }

  get lastTick() {
    return this.#lastTick;
  }

  get paused() {
    return this.#paused;
  }

  set paused(paused) {
    this.#paused = paused;
    this.#restartClock();
  }

  // Shows a scene from this tick on. If its first frame throws, the old scene goes on.
  play(scene, tick) {
    scene.tick(tick);
    this.#screen.show(scene.draw());
    [this.#scene, this.#lastTick] = [scene, tick];
    this.#restartClock();
  }

  #restartClock() {
    cancelAnimationFrame(this.#request);
    this.#report(this.#paused ? "Paused" : "");
    if (this.#paused || !this.#scene) return;

    // A tap from while the clock stood still is stale.
    this.#arrows.take();
    const [pacer, meter] = [new Pacer(this.#scene.period), new Meter()];
    const refresh = (now) => {
      const due = pacer.takeDue(now);
      try {
        const figures = due > 0 && meter.count(now, this.#advance(due));
        if (figures) this.#report(figures);
        this.#request = requestAnimationFrame(refresh);
      } catch (error) {
        this.#scene = undefined;
        this.#report("Stopped");
        this.#fail(error);
      }
    };
    this.#request = requestAnimationFrame(refresh);
  }

  // Returns the milliseconds spent drawing.
  #advance(ticks) {
    for (let n = 0; n < ticks; n++) this.#scene.tick(++this.#lastTick, this.#arrows.take());
    const start = performance.now();
    const image = this.#scene.draw();
    const drawing = performance.now() - start;
    this.#screen.show(image);
    return drawing;
  }
}
