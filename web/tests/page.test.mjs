// The page in Chromium, used as a visitor uses it and held to the native demos: `.ci/run web`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, describe, it } from "node:test";

import { ROOT, buildSite } from "../tools/build.mjs";
import { launchChromium } from "../tools/chromium.mjs";
import { brotli, serve } from "../tools/server.mjs";
import { art } from "./native.mjs";
import { Visit } from "./visit.mjs";

const site = buildSite();
const [server, browser] = await Promise.all([serve(site, 0), launchChromium()]);
const open = (test, link, device) => Visit.open(test, browser, `${server.url}#${link}`, device);

const scratch = mkdtempSync(join(tmpdir(), "rasterbob-"));

const PHONE = { viewport: { width: 390, height: 740 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const TICKS_IN_600_MS = { anis: 42, walker: 20, faces: 30, vortex: 36, sprite2d: 36, viewer: 6 };

const DEMOS = [...Object.keys(TICKS_IN_600_MS), "dashboard"];

// The page prints this command, with cargo's words, and after 600 ms shows the frame that it draws.
async function assertRunsAs(visit, command, file) {
  const [demo] = command.split(" ");
  const printed = await visit.text("#command");
  assert.equal(printed.replace(/^cargo run --release (--bin |-p rasterbob-)(\w+) --/, "$2"), command);
  await visit.run(600);
  const later = demo === "dashboard" ? "--time 0.6" : `--frames ${1 + TICKS_IN_600_MS[demo]}`;
  await visit.assertShowsFrameOf(`${printed} ${later}`, file);
}

// Has the browser write a picture with no floor and no transparency, and returns its path.
async function makePhoto(visit, name, width, height) {
  const address = await visit.page.evaluate(
    ([type, width, height]) => {
      const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
      context.fillStyle = context.createConicGradient(0, width / 3, height / 2);
      ["navy", "white", "teal", "purple"].forEach((color, n) => context.fillStyle.addColorStop(n / 3, color));
      context.fillRect(0, 0, width, height);
      return context.canvas.toDataURL(type);
    },
    [`image/${name.split(".").at(-1)}`, width, height],
  );
  writeFileSync(join(scratch, name), address.split(",")[1], "base64");
  return join(scratch, name);
}

async function choose(visit, path) {
  await visit.pick(path);
  await visit.waitForText("#file-name", basename(path));
}

async function download(visit, name) {
  const started = visit.page.waitForEvent("download");
  await visit.page.getByRole("link", { name }).click();
  const path = join(scratch, (await started).suggestedFilename());
  await (await started).saveAs(path);
  return path;
}

const pixelsOf = (visit) => visit.page.$eval("#canvas", (canvas) => hashOf(canvas));

describe("the page", () => {
  after(() => Promise.all([browser.close(), server.close(), rmSync(scratch, { recursive: true })]));

  it("draws each demo as it is drawn natively", async (test) => {
    const visit = await open(test, "");
    for (const demo of DEMOS.toReversed()) {
      await visit.clickTile(demo);
      await assertRunsAs(visit, demo);
    }
  });

  it("says what the library is and how to get it, at every width", async (test) => {
    const visit = await open(test, "");
    const sizes = [[320, 568], [640, 320], [768, 1024], [980, 700], [1279, 720], [1280, 720], [1520, 800], [2560, 1440]];
    for (const [width, height] of sizes) {
      await visit.page.setViewportSize({ width, height });
      await visit.page.evaluate(() => scrollTo(0, 0));
      for (const part of ["#what", "#get", "nav"]) await visit.assertInSight(part);
      await visit.button("Get it").click();
      for (const part of ["#dependency", "a[href$='.tar.gz']"]) await visit.assertInSight(part);
      assert.equal(await visit.page.locator("#library a:visible").count(), 4);
    }
    assert.match(await visit.text("#what"), /2D rasterizer in Rust/);

    for (const [name, path] of [["the guide", "docs/guide.md"], ["MIT", "LICENSE-MIT"], ["Apache-2.0", "LICENSE-APACHE"]]) {
      const address = await visit.page.getByRole("link", { name, exact: true }).evaluate(({ href }) => href);
      assert.equal(await (await fetch(address)).text(), readFileSync(join(ROOT, path), "utf8"));
    }
    // From a project beside the source, the line leads to the library.
    execFileSync("tar", ["-xzf", await download(visit, "the source"), "-C", scratch]);
    const [, path] = (await visit.text("#dependency")).match(/^rasterbob = { path = "(.*)" }$/);
    assert.match(readFileSync(join(scratch, "project", path, "Cargo.toml"), "utf8"), /^name = "rasterbob"$/m);
    const [, rust] = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^rust-version = "(.*)"/m);
    assert.ok((await visit.text("#library")).includes(`Rust ${rust} or later`));
  });

  it("takes from a link what the flags take", async (test) => {
    const visit = await open(test, "");
    for (const [link, command] of [
      ["anis?shape=tunnel", "anis --shape tunnel"],
      ["walker?depth=16", "walker --depth 16"],
      ["faces?count=100000&depth=8", "faces --count 100000 --depth 8"],
      ["faces?count=500&seed=7&size=300x200", "faces --count 500 --seed 7 --size 300x200"],
      ["Walker", "walker"],
      ["anis?time=-.5", "anis --time=-.5"],
      ["vortex?radius=0.33&mesh=7", "vortex --radius 0.33 --mesh 7"],
      ["viewer?dither&cycle=159-152%2C20-30", "viewer --dither --cycle 159-152,20-30"],
      ["dashboard?depth=16&scale=0.5", "dashboard --depth 16 --scale 0.5"],
      ["vortex?radius=0.6&angle=1.25&mesh=100", "vortex --radius 0.6 --angle 1.25 --mesh 100"],
      ["sprite2d?filter=nearest", "sprite2d --filter nearest"],
      ["viewer?depth=16&dither=true", "viewer --depth 16 --dither"],
    ]) {
      await visit.follow(link);
      assert.equal(await visit.text("#message"), "");
      await assertRunsAs(visit, command);
    }
    await visit.follow("vortex?radius=0.33&mesh=7");
    assert.equal(await visit.text("fieldset:first-child .reading"), "0.33");
    assert.equal(await visit.text("[aria-pressed=true]"), "7");
    assert.equal(await visit.address(), "vortex?radius=0.33&mesh=7");
  });

  it("says what is wrong with any other link, and leaves it in the address", async (test) => {
    const visit = await open(test, "faces?count=abc");
    assert.match(await visit.text("#message"), /^The link: count cannot be abc: expected a whole number/);
    assert.equal(await visit.address(), "faces?count=abc");
    for (const [link, demo, message] of [
      ["faces?count=4000000000", "faces", /count cannot be 4000000000: .* to 524288$/],
      ["faces?cuont=5", "faces", /no setting cuont .* count, depth$/],
      ["faces?count=1&count=2", "faces", /count is given twice/],
      ["faces?count=", "faces", /count has no value/],
      ["walker?depth=32", "walker", /depth cannot be 32: expected 8 or 16/],
      ["walker?size=10x10", "walker", /can only be 640x480/],
      ["vortex?radius=inf", "vortex", /radius cannot be inf/],
      ["anis?size=8000x8000", "anis", /limit is 16 megapixels/],
      ["anis?shape=%", "anis", /has a %/],
      ["viewer?dither=no", "viewer", /dither cannot be no/],
      ["sprite2d?via=quad", "sprite2d", /Choose a picture for via/],
      ["dashboard?scale=9", "dashboard", /from 0.1 to 8/],
      ["nonsense", "anis", /no demo called nonsense; there are anis, walker/],
    ]) {
      await visit.follow(link);
      assert.match(await visit.text("#message"), message);
      assert.match(await visit.text("#command"), new RegExp(`${demo} --$`));
    }
    assert.equal(await visit.address(), "nonsense");
  });

  it("goes back to a link that its picture is too large for", async (test) => {
    const visit = await open(test, "faces");
    await visit.button("100,000").click();
    for (const demo of ["anis", "faces"]) await visit.clickTile(demo);
    await choose(visit, await makePhoto(visit, "wide.png", 147, 105));
    for (const demo of ["anis", "faces"]) {
      await visit.page.goBack();
      await visit.waitForText("[aria-current=page]", demo);
    }
    assert.match(await visit.text("#message"), /^wide.png: 100000 sprites of 147x105/);
    assert.equal(await visit.address(), "faces?count=100000");
    await assertRunsAs(visit, "faces --count 100000");
  });

  it("keeps its settings and its place through a click on its own tile, or a change of depth", async (test) => {
    const visit = await open(test, "faces?count=500");
    await visit.run(200);
    await visit.button("32-bit").click();
    await visit.clickTile("faces");
    assert.equal(await visit.address(), "faces?count=500&depth=32");
    await visit.assertShowsFrameOf("faces --count 500 --depth 32 --frames 11");

    await visit.clickTile("walker");
    await visit.page.keyboard.down("ArrowRight");
    await visit.run(330 * 30, 10);
    await visit.page.keyboard.up("ArrowRight");
    for (const depth of [16, 8]) {
      await visit.button(`${depth}-bit`).click();
      await visit.assertShowsFrameOf(`walker --depth ${depth} --keys none:1,right:330`);
    }
  });

  it("prints a command that runs as pasted, and copies it from the keyboard", async (test) => {
    const visit = await open(test, "viewer?depth=8", { permissions: ["clipboard-read", "clipboard-write"] });
    const photo = await makePhoto(visit, "-Ann's $5 (2).png", 60, 40);
    await choose(visit, photo);
    const copy = visit.button("Copy the command");
    for (let presses = 0; !(await copy.evaluate((it) => it === document.activeElement)); presses++) {
      assert.ok(presses < 40, "Tab does not reach it");
      await visit.page.keyboard.press("Tab");
    }
    await visit.page.keyboard.press("Enter");
    await visit.waitForText("#native button", "Copied");
    await visit.assertShowsFrameOf(await visit.page.evaluate(() => navigator.clipboard.readText()), photo);
  });

  it("fills the screen in full screen", async (test) => {
    const visit = await open(test, "", { viewport: { width: 1366, height: 768 } });
    await visit.button("Full screen").click();
    for (const demo of ["anis", "walker", "faces", "dashboard"]) {
      await visit.follow(demo);
      await visit.page.waitForFunction(() => document.querySelector("#canvas").offsetHeight === 768, null, { polling: 20 });
      await visit.assertInSight("#canvas");
    }
  });

  it("tints the dashboard's damage, and nothing else", async (test) => {
    const visit = await open(test, "dashboard?time=4");
    const parts = { title: { left: 20, top: 10, width: 400, height: 70 }, plot: { left: 400, top: 300, width: 50, height: 150 } };
    const look = () => Promise.all(Object.values(parts).map((part) => visit.page.$eval("#canvas", (it, part) => hashOf(it, part), part)));
    await visit.run(500, 60);
    const [title, plot] = await look();
    await visit.button("On").click();
    const tinted = await look();
    assert.deepEqual([tinted[0] === title, tinted[1] === plot], [true, false]);
    assert.equal(await visit.address(), "dashboard?damage=true&time=4");
    await visit.page.getByText("Only this page tints").waitFor();
    await visit.run(500, 60);
    await visit.button("Off").click();
    await visit.assertShowsFrameOf("dashboard --time 5");
  });

  it("names the cause if a module does not load, and tries again when asked", async (test) => {
    const page = await browser.newPage();
    test.after(() => page.close());
    const cut = readFileSync(join(site, "anis.wasm")).subarray(0, 9000);
    for (const [answer, cause] of [
      [(route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }), /not WebAssembly.*text\/html/],
      [(route) => route.fulfill({ status: 404 }), /answered 404/],
      [(route) => route.fulfill({ body: cut }), /damaged/],
      [(route) => route.abort(), /could not be downloaded/],
    ]) {
      await page.route("**/anis.wasm", answer, { times: 1 });
      await page.goto(server.url);
      await page.getByRole("alert").filter({ hasText: cause }).waitFor();
      assert.match(await page.locator("#message").textContent(), /^anis.wasm: (?!.*SIMD)/);
      assert.ok(await page.locator("#dependency").isVisible());
    }
    await page.getByRole("link", { name: "anis", exact: true }).click();
    await page.locator("#panel").waitFor();

    await page.addInitScript(() => (WebAssembly.validate = () => false));
    await page.reload();
    await page.getByText("needs WebAssembly with SIMD").waitFor();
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

  it("moves by the browser's own clock, and has a still for each link", async (test) => {
    const page = await browser.newPage();
    test.after(() => page.close());
    page.setDefaultTimeout(120_000);
    await page.goto(server.url);
    await page.getByText(/\d fps/).waitFor();
    const before = await page.$eval("#canvas", (canvas) => canvas.toDataURL());
    await page.waitForFunction((before) => document.querySelector("#canvas").toDataURL() !== before, before);
    assert.deepEqual(await page.$$eval("nav img", (stills) => stills.map((it) => it.naturalWidth)), DEMOS.map(() => 320));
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
      ["anis", "floor.png", "anis --texture floor.png"],
      ["walker", "cave-2.png", "walker --landscapes cave-2.png cave-2.png cave-2.png"],
      ["faces", "sprites.png", "faces --sprite sprites.png"],
      ["vortex", "anis.bmp", "vortex --picture anis.bmp"],
      ["sprite2d", "crate.png", "sprite2d --picture crate.png"],
      ["viewer?depth=8", "floor.png", "viewer --depth 8 floor.png"],
    ]) {
      await visit.follow(link);
      await visit.pick(art(file));
      await visit.waitForText("#file-name", file);
      await assertRunsAs(visit, command, art(file));
    }
    await visit.follow("sprite2d?via=quad&extent=640x480");
    await assertRunsAs(visit, "sprite2d --via quad --extent 640x480 --picture crate.png", art("crate.png"));
  });

  it("shows a dropped picture until it is removed", async (test) => {
    const visit = await open(test, "anis");
    await visit.drop(art("crate.png"));
    await visit.waitForText("#file-name", "crate.png");
    await assertRunsAs(visit, "anis --texture crate.png", art("crate.png"));
    await visit.button("Remove").click();
    await assertRunsAs(visit, "anis");
  });

  it("draws a photo as the printed command does, and hands over any that it has converted", async (test) => {
    const visit = await open(test, "viewer");
    const small = await makePhoto(visit, "small.jpeg", 333, 222);
    await choose(visit, small);
    await assertRunsAs(visit, "viewer small.jpeg", small);
    for (const [name, size, shown] of [["large.jpeg", [3000, 2000], /^1280x853 /], ["other.webp", [90, 60], /^90x60 /]]) {
      await choose(visit, await makePhoto(visit, name, ...size));
      assert.match(await pixelsOf(visit), shown);
      const converted = await download(visit, "-small.png");
      await assertRunsAs(visit, `viewer ${basename(converted)}`, converted);
    }
  });

  it("gives a photo room to move, and brings back a walker who has no floor", async (test) => {
    const visit = await open(test, "faces");
    const photo = await makePhoto(visit, "photo.png", 1000, 700);
    await choose(visit, photo);
    const first = await pixelsOf(visit);
    await assertRunsAs(visit, "faces --sprite photo.png", photo);
    assert.notEqual(await pixelsOf(visit), first);

    await visit.follow("walker?depth=16");
    await choose(visit, photo);
    const start = await pixelsOf(visit);
    // He falls a pixel a tick, through the frame's height and his own.
    await visit.run(100 * 30, 10);
    assert.notEqual(await pixelsOf(visit), start);
    await visit.run((380 + 74) * 30, 10);
    assert.equal(await pixelsOf(visit), start);
  });

  it("brings a phone back to the canvas when a picture is chosen or removed", async (test) => {
    const visit = await open(test, "vortex", { ...PHONE, viewport: { width: 390, height: 600 } });
    await choose(visit, art("crate.png"));
    await visit.assertInSight("#canvas");
    await visit.button("Remove").click();
    await visit.assertInSight("#canvas");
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
    assert.match(await visit.text("#message"), /^backdrop.png: 100000 sprites of 213x160 are too much/);
    await assertRunsAs(visit, "faces --sprite backdrop.png", art("backdrop.png"));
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
      for (const demo of DEMOS) {
        await visit.follow(demo);
        assert.equal(await visit.page.evaluate(() => document.documentElement.scrollWidth), width, demo);
        const parts = demo === "walker" ? ["#canvas", "#pad"] : ["#canvas"];
        for (const part of parts) assert.ok((await visit.assertInSight(part)).width > 120, `${demo}'s ${part}`);
      }
    }
  });

  it("loads only the chosen demo, in under 1 MB with Brotli unless that is the dashboard", async (test) => {
    for (const demo of DEMOS) {
      const visit = await open(test, demo === "anis" ? "" : demo);
      await visit.page.waitForLoadState("networkidle");
      assert.deepEqual(visit.fetched.filter((name) => /\.(wasm|gz)$/.test(name)), [`${demo}.wasm`]);
      const files = visit.fetched.map((name) => readFileSync(join(site, name)));
      const total = (quality) => files.reduce((sum, file) => sum + brotli(file, quality).length, 0);
      const limit = demo === "dashboard" ? 1_600_000 : 1_000_000;
      // The best quality is slow, and is needed only if a quick one does not settle it.
      assert.ok(total(9) < limit || total(11) < limit, `${demo} is over ${limit} bytes`);
    }
  });
});
