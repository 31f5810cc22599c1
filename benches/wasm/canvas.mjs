// Times frames of sprites in Chromium: rasterbob as wasm, and the browser's own 2D canvas.
//
//   npm ci --prefix web
//   node benches/wasm/canvas.mjs [--quick]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

import { buildWasm } from "../../web/tools/build.mjs";
import { launchChromium } from "../../web/tools/chromium.mjs";

const { values } = parseArgs({ options: { quick: { type: "boolean" } } });
const TURNS = values.quick ? 1 : 20;

// `slack` is how far a channel of the two pictures may differ, in levels of 255.
const ROWS = [
  { look: "keyed", side: 32, count: 100, slack: 0 },
  { look: "keyed", side: 32, count: 2000, slack: 0 },
  { look: "alpha", side: 16, count: 2000, slack: 4 },
  { look: "alpha", side: 64, count: 2000, slack: 4 },
  { look: "alpha", side: 256, count: 100, slack: 4 },
  { look: "turned", side: 64, count: 500, slack: 12 },
];

// Runs in the page, and mirrors `src/sprites.rs`. Gives each side's least milliseconds a frame.
async function race({ look, side, count, turns }) {
  const [WIDTH, HEIGHT, TURN_MS] = [800, 480, 40];
  const { wasm } = globalThis;
  const image = (address, width, height) =>
    new ImageData(new Uint8ClampedArray(wasm.memory.buffer, address, 4 * width * height), width);
  const sprite = await createImageBitmap(
    image(wasm.prepare_sprites(["keyed", "alpha", "turned"].indexOf(look), side), side, side),
  );
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d", { willReadFrequently: true });

  const ours = () => context.putImageData(image(wasm.draw_sprites(count), WIDTH, HEIGHT), 0, 0);
  const theirs = () => {
    context.fillStyle = "chocolate";
    context.fillRect(0, 0, WIDTH, HEIGHT);
    for (let n = 0; n < count; n++) {
      const x = (n * 7919) % (WIDTH - side);
      const y = (n * 6151) % (HEIGHT - side);
      if (look === "turned") {
        const cos = Math.cos((n * Math.PI) / 180);
        const sin = Math.sin((n * Math.PI) / 180);
        context.setTransform(cos, sin, -sin, cos, x + side / 2, y + side / 2);
        context.drawImage(sprite, -side / 2, -side / 2);
      } else {
        context.drawImage(sprite, x, y);
      }
    }
    context.resetTransform();
  };

  const [a, b] = [ours, theirs].map((draw) => {
    draw();
    return context.getImageData(0, 0, WIDTH, HEIGHT).data;
  });
  const difference = a.reduce((most, level, at) => Math.max(most, Math.abs(level - b[at])), 0);

  const time = (draw) => {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < TURN_MS; frames++) {
      draw();
      // A canvas only records its calls until a pixel is asked for.
      context.getImageData(0, 0, 1, 1);
    }
    return (performance.now() - start) / frames;
  };
  let least = [Infinity, Infinity];
  for (let turn = 0; turn < turns; turn++) {
    least = [ours, theirs].map((draw, n) => Math.min(least[n], time(draw)));
  }
  return { least, difference };
}

const module = readFileSync(buildWasm("rasterbob-wasm-timing", "wasm_timing.wasm"));
// Otherwise the first turns would time V8's quick, unoptimised code.
const browser = await launchChromium("--js-flags=--no-liftoff");
try {
  const page = await browser.newPage();
  await page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    globalThis.wasm = (await WebAssembly.instantiate(bytes)).instance.exports;
  }, module.toString("base64"));

  console.log(`Chromium ${browser.version()}, without a GPU\n`);
  console.log("| Sprites | rasterbob, ms | Canvas, ms | Ratio | Pictures differ by |\n|---|--:|--:|--:|--:|");
  for (const row of ROWS) {
    const name = `${row.count.toLocaleString("en")} ${row.look}, ${row.side}x${row.side}`;
    const { least: [ours, theirs], difference } = await page.evaluate(race, { ...row, turns: TURNS });
    if (difference > row.slack) throw new Error(`${name}: the pictures differ by ${difference}`);
    const cells = [name, ours.toFixed(2), theirs.toFixed(2), (theirs / ours).toFixed(1), difference];
    console.log(`| ${cells.join(" | ")} |`);
  }
} finally {
  await browser.close();
}
