// Redraws the stills of the page's tiles, in web/page. It needs `npm ci --prefix web`.
//
//   node web/tools/stills.mjs

import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { DEMOS } from "../page/demos.js";
import { ROOT, buildSite } from "./build.mjs";
import { launchChromium } from "./chromium.mjs";
import { serve } from "./server.mjs";

// Runs in the page, and gives a WebP file in base 64.
async function drawStill(name) {
  // By then the vortex has begun to turn.
  const [WIDTH, HEIGHT, TICK] = [320, 200, 90];
  const [{ loadModule }, { Scene }, { Selection }] = await Promise.all(
    ["./modules.js", "./scene.js", "./selection.js"].map((path) => import(path)),
  );
  const scene = new Scene(await loadModule(name), Selection.fromLink(name).fullLink);
  scene.tick(TICK);
  const frame = await createImageBitmap(scene.draw());
  const context = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }).getContext("2d");
  context.imageSmoothingQuality = "high";
  const cover = Math.max(WIDTH / frame.width, HEIGHT / frame.height);
  const [width, height] = [frame.width * cover, frame.height * cover];
  context.drawImage(frame, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  return context.canvas.toDataURL("image/webp", 0.6).split(",")[1];
}

const [server, browser] = await Promise.all([serve(buildSite(), 0), launchChromium()]);
try {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(server.url);
  for (const { name } of DEMOS) {
    writeFileSync(join(ROOT, "web", "page", `${name}.webp`), await page.evaluate(drawStill, name), "base64");
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
