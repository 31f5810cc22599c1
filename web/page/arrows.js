// Left and right, from the keyboard and from the buttons on the page.

const KEYS = { ArrowLeft: "left", ArrowRight: "right" };

export class Arrows {
  #pad;
  // The direction of each key and finger that is down.
  #held = new Map();
  // A press counts for one tick, even if it ends before that comes.
  #pressed = new Set();

  // The arrow keys keep their usual jobs while `pad` is hidden.
  constructor(pad) {
    this.#pad = pad;
    addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || pad.hidden || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#press(event.key, KEYS[event.key]);
    });
    addEventListener("keyup", (event) => this.#release(event.key));
    addEventListener("blur", () => [...this.#held.keys()].forEach((by) => this.#release(by)));

    for (const button of pad.children) {
      button.addEventListener("pointerdown", ({ pointerId }) => this.#press(pointerId, button.value));
      button.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, ({ pointerId }) => this.#release(pointerId));
    }
  }

  // What the next tick is to see.
  take() {
    const down = new Set([...this.#held.values(), ...this.#pressed]);
    this.#pressed.clear();
    return { left: down.has("left"), right: down.has("right") };
  }

  #press(by, direction) {
    if (!this.#held.has(by)) this.#pressed.add(direction);
    this.#held.set(by, direction);
    this.#lightButtons();
  }

  #release(by) {
    this.#held.delete(by);
    this.#lightButtons();
  }

  #lightButtons() {
    const down = new Set(this.#held.values());
    for (const button of this.#pad.children) button.classList.toggle("held", down.has(button.value));
  }
}
