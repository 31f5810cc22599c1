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
  // The arrows of each tick in which any was held.
  #walked = new Map();
  #paused = false;
  #request;

  // `report` gets a line of figures, and `fail` the error of a scene that could not go on.
  constructor(screen, arrows, { report, fail }) {
    [this.#screen, this.#arrows, this.#report, this.#fail] = [screen, arrows, report, fail];
    // Time spent hidden is owed to nobody, and would spoil the figures.
    document.addEventListener("visibilitychange", () => this.#restartClock());
  }

  get paused() {
    return this.#paused;
  }

  set paused(paused) {
    this.#paused = paused;
    this.#restartClock();
  }

  // Shows a scene from its start. If its first frame throws, the old scene goes on.
  play(scene) {
    scene.tick(0);
    this.#show(scene);
    [this.#lastTick, this.#walked] = [0, new Map()];
  }

  // Shows a scene from where the old one is. See `demos.js` for `mostReplayed`.
  takeOver(scene, mostReplayed) {
    if (this.#lastTick > mostReplayed) return this.play(scene);
    const first = mostReplayed === undefined ? this.#lastTick : 0;
    for (let tick = first; tick <= this.#lastTick; tick++) scene.tick(tick, this.#walked.get(tick));
    this.#show(scene);
  }

  #show(scene) {
    this.#screen.show(scene.draw());
    this.#scene = scene;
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
    for (let n = 0; n < ticks; n++) {
      const held = this.#arrows.take();
      this.#scene.tick(++this.#lastTick, held);
      if (held.left || held.right) this.#walked.set(this.#lastTick, held);
    }
    const start = performance.now();
    const image = this.#scene.draw();
    const drawing = performance.now() - start;
    this.#screen.show(image);
    return drawing;
  }
}
