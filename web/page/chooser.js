// A link to each demo, with a still that `tools/stills.mjs` has drawn.

import { DEMOS } from "./demos.js";
import { element } from "./dom.js";

export class Chooser {
  #links;

  constructor(nav) {
    const link = ({ name, title }) =>
      element("a", { href: `#${name}`, title }, element("img", { src: `${name}.webp`, alt: "" }), element("span", {}, name));
    this.#links = new Map(DEMOS.map((demo) => [demo, link(demo)]));
    nav.append(...this.#links.values());
    // Following the link to what is showing would start it afresh.
    nav.addEventListener("click", (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
      if (isPlain && event.target.closest("[aria-current=page]")) event.preventDefault();
    });
  }

  // With no selection, nothing is showing.
  mark(selection) {
    for (const [demo, link] of this.#links) {
      const isCurrent = demo === selection?.demo;
      link.setAttribute("aria-current", isCurrent ? "page" : "false");
      link.href = `#${isCurrent ? selection.shortLink : demo.name}`;
    }
  }
}
