// The words and controls that follow what is chosen.

import { controlFor } from "./controls.js";
import { byId } from "./dom.js";

export class Panel {
  #choose;
  #demo;
  #controls;

  // `choose` gets a setting's name and its new value.
  constructor(choose) {
    this.#choose = choose;
  }

  show(selection) {
    const { demo, values, picture } = selection;
    // Controls are kept while they can be, or a slider would vanish under the finger.
    if (demo !== this.#demo) this.#introduce(demo);
    for (const { setting, field, show } of this.#controls) {
      field.hidden = !selection.applies(setting);
      show(values[setting.name]);
    }
    byId("chosen").hidden = picture === undefined;
    byId("file-name").textContent = picture?.name ?? "";
    byId("command").textContent = selection.command;
  }

  #introduce(demo) {
    this.#demo = demo;
    document.title = `${demo.name} · rasterbob`;
    byId("stage").style.setProperty("--glow", demo.glow);
    byId("title").textContent = demo.title;
    byId("canvas").setAttribute("aria-label", demo.title);
    byId("about").textContent = demo.about;
    byId("picture-use").textContent = demo.picture.use;
    byId("pad").hidden = byId("walk-keys").hidden = !demo.walks;
    this.#controls = demo.settings.map((setting) => ({
      setting,
      ...controlFor(setting, (value) => this.#choose(setting.name, value)),
    }));
    byId("settings").replaceChildren(...this.#controls.map(({ field }) => field));
    byId("panel").hidden = false;
  }
}
