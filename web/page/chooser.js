// A link to each demo, with a still that the demo's own scene draws.

import { DEMOS } from "./demos.js";
import { element } from "./dom.js";
import { Scene } from "./scene.js";
import { Selection } from "./selection.js";

const STILL = { width: 320, height: 200 };
// By then the vortex has begun to turn.
const STILL_TICK = 90;

export class Chooser {
  #links;

  constructor(nav) {
    const link = ({ name, title }) =>
      element("a", { href: `#${name}`, title }, element("canvas", STILL), element("span", {}, name));
    this.#links = new Map(DEMOS.map((demo) => [demo, link(demo)]));
    nav.append(...this.#links.values());
  }

  mark(current) {
    for (const [demo, link] of this.#links) {
      link.setAttribute("aria-current", demo === current ? "page" : "false");
    }
  }

  // One at a time, so that the demo which is showing keeps moving.
  async drawStills(module) {
    for (const [demo, link] of this.#links) {
      await new Promise((resume) => setTimeout(resume));
      const scene = new Scene(module, Selection.fromLink(demo.name).fullLink);
      scene.tick(STILL_TICK);
      const frame = await createImageBitmap(scene.draw());
      const context = link.firstChild.getContext("2d");
      context.imageSmoothingQuality = "high";
      const cover = Math.max(STILL.width / frame.width, STILL.height / frame.height);
      const [width, height] = [frame.width * cover, frame.height * cover];
      context.drawImage(frame, (STILL.width - width) / 2, (STILL.height - height) / 2, width, height);
      frame.close();
    }
  }
}
