// What is chosen: a demo, its settings' values and perhaps a picture. And how that is written down.

import { DEMOS } from "./demos.js";

export class Selection {
  constructor(demo, values, picture) {
    Object.assign(this, { demo, values, picture });
  }

  // Whatever the link lacks or has wrong starts as it would without one.
  static fromLink(link) {
    const [name, query] = link.split("?");
    const demo = DEMOS.find((demo) => demo.name === name) ?? DEMOS[0];
    const given = new URLSearchParams(query);
    const values = demo.settings.map(({ name, options, initial }) => {
      const option = options.find(({ value }) => value === given.get(name));
      return [name, option?.value ?? initial];
    });
    return new Selection(demo, Object.fromEntries(values), undefined);
  }

  withValue(name, value) {
    return new Selection(this.demo, { ...this.values, [name]: value }, this.picture);
  }

  withPicture(picture) {
    return new Selection(this.demo, this.values, picture);
  }

  applies(setting) {
    return this.picture !== undefined || !setting.needsPicture;
  }

  // For the address bar.
  get shortLink() {
    return this.#link(this.#changed());
  }

  // For the wasm module, which is told every value.
  get fullLink() {
    return this.#link(this.#pairs(({ name }) => this.values[name] !== ""));
  }

  // What shows the same pixels in a native window.
  get command() {
    const flags = this.#changed().map(([name, value]) =>
      value === "true" ? `--${name}` : `--${name} ${value}`,
    );
    if (this.picture) flags.push(this.demo.picture.flag);
    const run = `cargo run --release --bin ${this.demo.name}`;
    return flags.length === 0 ? run : `${run} -- ${flags.join(" ")}`;
  }

  #changed() {
    return this.#pairs(({ name, initial }) => this.values[name] !== initial);
  }

  #pairs(isWanted) {
    const settings = this.demo.settings.filter((one) => this.applies(one) && isWanted(one));
    return settings.map(({ name }) => [name, this.values[name]]);
  }

  #link(pairs) {
    return pairs.length === 0 ? this.demo.name : `${this.demo.name}?${new URLSearchParams(pairs)}`;
  }
}
