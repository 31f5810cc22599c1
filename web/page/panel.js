// The words and controls that follow what is chosen.

import { commandFor, isPageOnly } from "./command.js";
import { controlFor } from "./controls.js";
import { byId, element } from "./dom.js";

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
      field.hidden = !selection.applies(setting.name);
      show(values[setting.name]);
    }
    byId("chosen").hidden = picture === undefined;
    byId("file-name").textContent = picture?.name ?? "";
    const words = commandFor(selection).split(" ");
    byId("command").replaceChildren(...words.flatMap((word) => [" ", element("span", {}, word)]).slice(1));
    byId("page-only").hidden = !selection.changes.some(([name]) => isPageOnly(demo, name));
    this.#offerFile(picture);
  }

  // The command needs the very file that the scene was given.
  #offerFile(picture) {
    byId("own-file").hidden = !picture || picture.converted !== undefined;
    byId("converted-file").hidden = !picture?.converted;
    const link = byId("converted");
    URL.revokeObjectURL(link.href);
    if (!picture?.converted) return;
    link.href = URL.createObjectURL(picture.converted);
    link.download = link.textContent = picture.nativeName;
  }

  #introduce(demo) {
    this.#demo = demo;
    document.title = `${demo.name} · rasterbob`;
    byId("stage").style.setProperty("--glow", demo.glow);
    byId("title").textContent = demo.title;
    byId("canvas").setAttribute("aria-label", demo.title);
    byId("about").textContent = demo.about;
    byId("canvas").classList.toggle("smooth", demo.smooth === true);
    byId("picture").hidden = !demo.picture;
    byId("picture-use").textContent = demo.picture?.use ?? "";
    byId("pad").hidden = byId("walk-keys").hidden = !demo.walks;
    this.#controls = demo.settings.map((setting) => ({
      setting,
      ...controlFor(setting, (value) => this.#choose(setting.name, value)),
    }));
    byId("settings").replaceChildren(...this.#controls.map(({ field }) => field));
    byId("panel").hidden = byId("native").hidden = false;
  }
}
