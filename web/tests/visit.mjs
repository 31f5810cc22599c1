// One visit to the page, on a display that refreshes only when a test says so.

import assert from "node:assert/strict";

import { nativeFrame } from "./native.mjs";

// Runs in the page, before its own scripts.
function installHelpers() {
  let [now, next, waiting] = [0, 1, new Map()];
  window.requestAnimationFrame = (callback) => (waiting.set(next, callback), next++);
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  window.refreshAfter = (milliseconds) => {
    now += milliseconds;
    const callbacks = waiting;
    waiting = new Map();
    callbacks.forEach((callback) => callback(now));
  };

  window.decodePng = (base64) =>
    createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  // The size and SHA-256 of a canvas or a bitmap, or of a part of it, or of it zoomed.
  window.hashOf = async (source, { left = 0, top = 0, zoom = 1, ...size } = {}) => {
    const { width = source.width * zoom, height = source.height * zoom } = size;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(source, -left, -top, source.width * zoom, source.height * zoom);
    const sum = await crypto.subtle.digest("SHA-256", context.getImageData(0, 0, width, height).data);
    return `${width}x${height} ${btoa(String.fromCharCode(...new Uint8Array(sum)))}`;
  };
}

export class Visit {
  // It ends with `test`, which fails if the page has thrown or logged an error.
  static async open(test, browser, url, device = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...device });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    const fetched = [];
    page.on("request", (request) => fetched.push(new URL(request.url()).pathname.slice(1) || "index.html"));
    test.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(installHelpers);
    await page.goto(url);
    await page.locator("#panel").waitFor();
    return Object.assign(new Visit(), { page, fetched });
  }

  // Goes to a link within the page, which then has handled it.
  async follow(link) {
    await this.page.evaluate(
      (link) =>
        new Promise((handled) => {
          addEventListener("hashchange", () => handled(), { once: true });
          // Otherwise a link to where the page is would be no change.
          history.replaceState(null, "", "#");
          location.hash = link;
        }),
      link,
    );
    await this.#loaded();
  }

  async clickTile(demo) {
    await this.page.getByRole("link", { name: demo, exact: true }).click();
    await this.waitForText("[aria-current=page]", demo);
  }

  #loaded() {
    return this.page.locator("#loading").waitFor({ state: "hidden" });
  }

  // The link in the address bar, once the page has had time to change it.
  async address() {
    await this.page.evaluate(() => new Promise((resume) => setTimeout(resume, 350)));
    return new URL(this.page.url()).hash.slice(1);
  }

  // Asserts that all of an element is within the window.
  async assertInSight(selector) {
    const [box, { width, height }] = [await this.page.locator(selector).boundingBox(), this.page.viewportSize()];
    const inside = box && box.x > -1 && box.y > -1 && box.x + box.width < width + 1 && box.y + box.height < height + 1;
    assert.ok(inside, `${selector} is at ${JSON.stringify(box)} of ${width}x${height}`);
    return box;
  }

  // Lets time pass, with about so many refreshes a second.
  run(milliseconds, rate = 20) {
    const refreshes = Math.ceil((milliseconds * rate) / 1000);
    return this.page.evaluate(
      ([refreshes, each]) => {
        refreshAfter(0);
        for (let n = 0; n < refreshes; n++) refreshAfter(each);
      },
      [refreshes, milliseconds / refreshes],
    );
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  waitForText(selector, hasText) {
    return this.page.locator(selector).filter({ hasText }).waitFor();
  }

  // `file` is a path, or a name with a type and bytes.
  async pick(file) {
    const picker = this.page.waitForEvent("filechooser");
    await this.button("Choose a picture…").click();
    await (await picker).setFiles(file);
  }

  async drop(path) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  async assertShowsFrameOf(command, file) {
    const [shown, native] = await this.page.evaluate(
      async (png) => [await hashOf(document.querySelector("#canvas")), await hashOf(await decodePng(png))],
      nativeFrame(command, file).toString("base64"),
    );
    assert.equal(shown, native, `the canvas is not as \`${command}\` draws it`);
  }
}
