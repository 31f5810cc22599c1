// The page in Chromium, used as a visitor uses it and held to the native demos: `.ci/run web`.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { buildSite } from "../tools/build.mjs";
import { launchChromium } from "../tools/chromium.mjs";
import { serve } from "../tools/server.mjs";
import { art } from "./native.mjs";
import { Visit } from "./visit.mjs";

const site = buildSite();
const [server, browser] = await Promise.all([serve(site, 0), launchChromium()]);
const open = (test, link, device) => Visit.open(test, browser, `${server.url}#${link}`, device);

const PHONE = { viewport: { width: 390, height: 740 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const TICKS_IN_600_MS = { anis: 42, walker: 20, faces: 30, vortex: 36, sprite2d: 36, viewer: 6 };

// The frame after 600 ms is that of the command, which is also the one that the page prints.
async function assertRunsAs(visit, command, file) {
  const [demo] = command.split(" ");
  const printed = await visit.text("#command");
  assert.equal(printed.replace("cargo run --release --bin ", "").replace(" -- ", " "), command);
  await visit.run(600);
  await visit.assertShowsFrameOf(`${command} --frames ${1 + TICKS_IN_600_MS[demo]}`, file);
}

describe("the page", () => {
  after(() => Promise.all([browser.close(), server.close()]));

  it("draws each demo as it is drawn natively", async (test) => {
    const visit = await open(test, "");
    for (const demo of Object.keys(TICKS_IN_600_MS).reverse()) {
      await visit.page.getByRole("link", { name: demo, exact: true }).click();
      await visit.waitForText("[aria-current=page]", demo);
      await assertRunsAs(visit, demo);
    }
  });

  it("takes settings from a link, and ignores those that are wrong", async (test) => {
    const visit = await open(test, "");
    for (const [link, command] of [
      ["anis?shape=tunnel", "anis --shape tunnel"],
      ["walker?depth=16", "walker --depth 16"],
      ["faces?count=100000&depth=8", "faces --count 100000 --depth 8"],
      ["faces?depth=32&count=4000000000", "faces --depth 32"],
      ["vortex?radius=0.6&angle=1.25&mesh=100", "vortex --radius 0.6 --angle 1.25 --mesh 100"],
      ["sprite2d?filter=nearest&via=quad", "sprite2d --filter nearest"],
      ["viewer?depth=16&dither=true", "viewer --depth 16 --dither"],
      ["nonsense?%", "anis"],
    ]) {
      await visit.follow(link);
      await assertRunsAs(visit, command);
    }
  });

  it("changes a setting without losing its place, and keeps it in the address", async (test) => {
    const visit = await open(test, "vortex");
    await visit.run(500);
    await visit.button("10×10").click();
    await visit.page.getByRole("slider", { name: "Radius" }).press("End");
    await visit.assertShowsFrameOf("vortex --mesh 10 --radius 1 --frames 31");
    await visit.page.waitForURL(/#vortex\?radius=1&mesh=10$/);
  });

  it("walks by the arrow keys, even for a tap between two ticks", async (test) => {
    const visit = await open(test, "walker");
    const { keyboard } = visit.page;
    await keyboard.down("ArrowRight");
    await visit.run(40 * 30);
    await keyboard.up("ArrowRight");
    await visit.run(5 * 30);
    await keyboard.press("ArrowLeft");
    await visit.run(3 * 30);
    await keyboard.down("ArrowLeft");
    await visit.run(4 * 30);
    await visit.page.evaluate(() => dispatchEvent(new Event("blur")));
    await visit.run(2 * 30);
    await visit.assertShowsFrameOf("walker --keys none:1,right:40,none:5,left:1,none:2,left:4,none:2");
  });

  it("walks by touch", async (test) => {
    const visit = await open(test, "walker", PHONE);
    const session = await visit.page.context().newCDPSession(visit.page);
    for (const [name, ticks] of [["Walk right", 30], ["Walk left", 10]]) {
      const { x, y } = await visit.button(name).boundingBox();
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
      await visit.page.locator("#pad .held").waitFor();
      await visit.run(ticks * 30);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await visit.page.locator("#pad .held").waitFor({ state: "detached" });
      await visit.run(30);
    }
    await visit.assertShowsFrameOf("walker --keys none:1,right:30,none:1,left:10,none:1");
  });

  it("goes at one speed on any screen, and counts the frames that it draws", async (test) => {
    const visit = await open(test, "anis");
    for (const [rate, fps] of [[24, /^24 fps/], [60, /^60 fps/], [144, /^(69|70|71) fps/]]) {
      await visit.follow("anis");
      await visit.run(2000, rate);
      await visit.assertShowsFrameOf("anis --frames 141");
      assert.match(await visit.text("#figures"), fps);
    }
  });

  it("makes up at most a tenth of a second after an hour with no frames", async (test) => {
    const visit = await open(test, "anis");
    await visit.run(3_600_000, 1 / 7200);
    await visit.run(100);
    await visit.assertShowsFrameOf("anis --frames 15");
  });

  it("owes nothing for the time that its tab was hidden", async (test) => {
    const visit = await open(test, "anis");
    await visit.run(100);
    await visit.page.evaluate(() => {
      document.dispatchEvent(new Event("visibilitychange"));
      refreshAfter(3_600_000);
    });
    await visit.run(100);
    await visit.assertShowsFrameOf("anis --frames 15");
  });

  it("moves by the browser's own clock, and draws a still for each link", async (test) => {
    const page = await browser.newPage();
    test.after(() => page.close());
    page.setDefaultTimeout(120_000);
    await page.goto(server.url);
    await page.getByText(/\d fps/).waitFor();
    const before = await page.$eval("#canvas", (canvas) => canvas.toDataURL());
    await page.waitForFunction((before) => document.querySelector("#canvas").toDataURL() !== before, before);
    await page.waitForFunction(() => {
      const stills = [...document.querySelectorAll("nav canvas")];
      const corners = stills.map((still) => still.getContext("2d").getImageData(0, 0, 1, 1).data);
      return corners.filter(([, , , alpha]) => alpha === 255).length === 6;
    });
  });

  it("pauses by Space or by its button", async (test) => {
    const visit = await open(test, "faces");
    await visit.button("16-bit").click();
    await visit.run(200);
    await visit.page.keyboard.press("Space");
    await visit.run(1000);
    assert.equal(await visit.text("#figures"), "Paused");
    await visit.button("Play").click();
    await visit.run(200);
    await visit.assertShowsFrameOf("faces --frames 21");
  });

  it("shows a picked picture in each demo", async (test) => {
    const visit = await open(test, "");
    for (const [link, file, command] of [
      ["anis", "floor.png", "anis --texture FILE"],
      ["walker", "cave-2.png", "walker --landscapes FILE FILE FILE"],
      ["faces", "sprites.png", "faces --sprite FILE"],
      ["vortex", "anis.bmp", "vortex --picture FILE"],
      ["sprite2d", "crate.png", "sprite2d --picture FILE"],
      ["viewer?depth=8", "floor.png", "viewer --depth 8 FILE"],
    ]) {
      await visit.follow(link);
      await visit.pick(art(file));
      await visit.waitForText("#file-name", file);
      await assertRunsAs(visit, command, art(file));
    }
    await visit.follow("sprite2d?via=quad&extent=640x480");
    await assertRunsAs(visit, "sprite2d --via quad --extent 640x480 --picture FILE", art("crate.png"));
  });

  it("shows a dropped picture until it is removed", async (test) => {
    const visit = await open(test, "anis");
    await visit.drop(art("crate.png"));
    await visit.waitForText("#file-name", "crate.png");
    await assertRunsAs(visit, "anis --texture FILE", art("crate.png"));
    await visit.button("Remove").click();
    await assertRunsAs(visit, "anis");
  });

  it("takes a photo, and makes it smaller", async (test) => {
    const visit = await open(test, "viewer", { viewport: { width: 2000, height: 1000 } });
    const buffer = await visit.page.screenshot({ type: "jpeg" });
    await visit.pick({ name: "photo.jpg", mimeType: "image/jpeg", buffer });
    await visit.waitForText("#file-name", "photo.jpg");
    assert.deepEqual(await visit.page.$eval("#canvas", ({ width, height }) => [width, height]), [1280, 640]);
  });

  it("says what is wrong with a file, and the demo goes on", async (test) => {
    const visit = await open(test, "faces");
    const whole = readFileSync(art("anis.bmp"));
    const huge = Buffer.from(whole);
    [18, 22].forEach((side) => huge.writeUInt32LE(8000, side));
    for (const [name, mimeType, buffer, cause] of [
      ["half.bmp", "image/bmp", whole.subarray(0, 30_000), /: the file is cut off$/],
      ["huge.bmp", "image/bmp", huge, /8000x8000.*limit/],
      ["empty.png", "image/png", Buffer.alloc(0), /: .*(empty|not)/],
      ["words.jpg", "image/jpeg", Buffer.from("no picture at all"), /: .*PNG/],
    ]) {
      await visit.pick({ name, mimeType, buffer });
      await visit.waitForText("[role=alert]", `${name}: `);
      assert.match(await visit.text("#message"), cause);
      await visit.run(100);
    }
    await visit.assertShowsFrameOf("faces --frames 21");
    await visit.button("Dismiss").click();
    assert.equal(await visit.page.getByRole("alert").isVisible(), false);
  });

  it("shows that message where a phone has scrolled to", async (test) => {
    const visit = await open(test, "vortex", PHONE);
    await visit.pick({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("?") });
    await visit.waitForText("[role=alert]", "notes.png: ");
    const [room, notice] = await Promise.all(["#room", "#notice"].map((part) => visit.page.locator(part).boundingBox()));
    assert.ok(room.y < 0, "the picker is a scroll away");
    assert.ok(notice.y >= 0 && notice.y + notice.height <= PHONE.viewport.height);
  });

  it("says so if a scene fails as it runs, and can show another", async (test) => {
    const visit = await open(test, "faces");
    await visit.page.evaluate(() => {
      const { prototype } = CanvasRenderingContext2D;
      const { putImageData } = prototype;
      prototype.putImageData = () => {
        prototype.putImageData = putImageData;
        throw new RangeError("no room for the frame");
      };
    });
    await visit.run(100);
    assert.equal(await visit.text("#message"), "no room for the frame");
    assert.equal(await visit.text("#figures"), "Stopped");
    await visit.follow("anis");
    await assertRunsAs(visit, "anis");
  });

  it("refuses more large sprites than it could draw", async (test) => {
    const visit = await open(test, "faces");
    await visit.pick(art("backdrop.png"));
    await visit.waitForText("#file-name", "backdrop.png");
    await visit.button("100,000").click();
    assert.match(await visit.text("#message"), /^backdrop.png: 100000 sprites of 640x480 are too much/);
    await assertRunsAs(visit, "faces --sprite FILE", art("backdrop.png"));
  });

  it("keeps a file's name as text", async (test) => {
    const visit = await open(test, "viewer");
    const name = "<b>bold &amp; <img src=icon.svg>.png";
    for (const [buffer, selector] of [[readFileSync(art("crate.png")), "#file-name"], [Buffer.from("?"), "#message"]]) {
      await visit.pick({ name, mimeType: "image/png", buffer });
      await visit.waitForText(selector, "bold");
      assert.ok((await visit.text(selector)).startsWith(name));
      assert.equal(await visit.page.locator(`${selector} *`).count(), 0);
    }
  });

  it("makes each pixel a whole square of the display's, at any density", async (test) => {
    for (const [width, height, deviceScaleFactor] of [[1281, 721, 1], [1111, 777, 1.25], [700, 900, 1.5], [390, 740, 3]]) {
      // A density that is only emulated lays the page out on whole CSS pixels, as no display does.
      const dense = await launchChromium(`--force-device-scale-factor=${deviceScaleFactor}`, `--window-size=${width},${height}`);
      const visit = await Visit.open(test, dense, `${server.url}#anis`, { viewport: null });
      test.after(() => dense.close());
      assert.equal(await visit.page.evaluate("devicePixelRatio"), deviceScaleFactor);
      const room = await visit.page.locator("#room").boundingBox();
      const zoom = Math.floor(deviceScaleFactor * Math.min(room.width / 320, room.height / 200));
      const screenshot = (await visit.page.screenshot()).toString("base64");
      const [seen, zoomed] = await visit.page.$eval(
        "#canvas",
        async (canvas, [screenshot, zoom]) => {
          const box = canvas.getBoundingClientRect();
          const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((length) =>
            Math.round(length * devicePixelRatio),
          );
          return [await hashOf(await decodePng(screenshot), { left, top, width, height }), await hashOf(canvas, { zoom })];
        },
        [screenshot, zoom],
      );
      assert.equal(seen, zoomed, `at ${width}x${height}, density ${deviceScaleFactor}`);
    }
  });

  it("fits a phone, upright or sideways", async (test) => {
    for (const [width, height] of [[320, 568], [740, 340]]) {
      const visit = await open(test, "", { ...PHONE, viewport: { width, height }, deviceScaleFactor: 2 });
      for (const demo of Object.keys(TICKS_IN_600_MS)) {
        await visit.follow(demo);
        assert.equal(await visit.page.evaluate(() => document.documentElement.scrollWidth), width, demo);
        const parts = demo === "walker" ? ["#canvas", "#pad"] : ["#canvas"];
        for (const part of parts) {
          const box = await visit.page.locator(part).boundingBox();
          const inside = box.x > -1 && box.x + box.width < width + 1 && box.y + box.height < height + 1;
          assert.ok(inside && box.width > 120, `${demo}'s ${part} is at ${JSON.stringify(box)}`);
        }
      }
    }
  });

  it("does not grow past 1.15 MB with Brotli", (test) => {
    const files = readdirSync(site).map((name) => readFileSync(join(site, name)));
    const total = (compress) => files.reduce((sum, file) => sum + compress(file).length, 0);
    const brotli = total(brotliCompressSync);
    test.diagnostic(`${total((file) => file)} bytes; ${total(gzipSync)} with gzip, ${brotli} with Brotli`);
    assert.ok(brotli < 1_150_000, `${brotli} bytes`);
  });
});
