// What is chosen: a demo, its settings' values and perhaps a picture. And its link.

import { DEMOS } from "./demos.js";

export class Selection {
  constructor(demo, values, picture) {
    Object.assign(this, { demo, values, picture });
  }

  // The demo that a link names, or else the first, as it starts.
  static fallbackFor(link) {
    const demo = demoOf(link) ?? DEMOS[0];
    return new Selection(demo, Object.fromEntries(demo.settings.map(({ name, initial }) => [name, initial])));
  }

  // Throws if the link has the wrong form. Its settings are for the demo's module to judge.
  static fromLink(link) {
    const [name, query] = splitOnce(link, "?");
    if (name !== "" && !demoOf(link)) {
      throw new Error(`there is no demo called ${decode(name)}; there are ${DEMOS.map(({ name }) => name).join(", ")}`);
    }
    const given = new Map();
    for (const setting of decode(query ?? "").split("&").filter(Boolean)) {
      const [name, value = "true"] = splitOnce(setting, "=");
      if (given.has(name)) throw new Error(`${name} is given twice`);
      if (value === "") throw new Error(`${name} has no value`);
      given.set(name, value);
    }
    const { demo, values } = Selection.fallbackFor(link);
    return new Selection(demo, { ...values, ...Object.fromEntries(given) });
  }

  withValue(name, value) {
    return new Selection(this.demo, { ...this.values, [name]: value }, this.picture);
  }

  withPicture(picture) {
    return new Selection(this.demo, this.values, picture);
  }

  applies(name) {
    return this.picture !== undefined || !this.demo.picture?.settings?.includes(name);
  }

  // The names and values that are not as the demo starts.
  get changes() {
    const initial = Selection.fallbackFor(this.demo.name).values;
    return Object.entries(this.values).filter(([name, value]) => value !== initial[name]);
  }

  // For the address bar.
  get shortLink() {
    return this.#link(this.changes);
  }

  // For the wasm module, which is told every value.
  get fullLink() {
    return this.#link(Object.entries(this.values).filter(([, value]) => value !== ""));
  }

  #link(pairs) {
    const query = pairs.map((pair) => pair.join("=")).join("&");
    return query === "" ? this.demo.name : `${this.demo.name}?${query}`;
  }
}

const demoOf = (link) => DEMOS.find(({ name }) => name === splitOnce(link, "?")[0].toLowerCase());

function splitOnce(text, mark) {
  const at = text.indexOf(mark);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}

function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Error(`${text} has a % that stands for no character`);
  }
}
