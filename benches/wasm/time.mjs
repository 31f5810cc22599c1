// Prints the least nanoseconds a draw for each wasm build, and how many times as fast as the first
// each later one is. The builds take turns.
//
//   RUSTFLAGS="-C target-feature=+simd128" \
//     cargo build --release --target wasm32-unknown-unknown -p rasterbob-wasm-timing
//   node benches/wasm/time.mjs [--quick] before.wasm target/wasm32-unknown-unknown/release/wasm_timing.wasm
//
// Leave out RUSTFLAGS for a build without vectors. For an older commit, copy this folder into its
// tree and add it to the workspace's members.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";

const { values, positionals: paths } = parseArgs({
  options: { quick: { type: "boolean" } },
  allowPositionals: true,
});
if (paths.length === 0) {
  console.error("usage: node time.mjs [--quick] FILE.wasm...");
  process.exit(2);
}
const TURNS = values.quick ? 1 : 100;
const SHORTEST_TURN_NS = 1e6;

// Otherwise the first turns would time V8's quick, unoptimised code.
setFlagsFromString("--no-liftoff");
const load = async (path) => (await WebAssembly.instantiate(readFileSync(path))).instance.exports;
const builds = await Promise.all(paths.map(load));

function kindName(build, kind) {
  const bytes = new Uint8Array(build.memory.buffer, build.kind_name(kind));
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

function nanoseconds(build, count) {
  const start = process.hrtime.bigint();
  build.draw(count);
  return Number(process.hrtime.bigint() - start);
}

function drawsATurn(build) {
  // The first draw may wait for the compiler.
  build.draw(1);
  let count = 1;
  while (nanoseconds(build, count) < SHORTEST_TURN_NS) count *= 2;
  return count;
}

function race(kind) {
  builds.forEach((build) => build.prepare(kind));
  const counts = builds.map(drawsATurn);
  let least = builds.map(() => Infinity);
  for (let turn = 0; turn < TURNS; turn++) {
    least = builds.map((build, n) => Math.min(least[n], nanoseconds(build, counts[n]) / counts[n]));
  }
  return least;
}

function printLine(name, cells) {
  console.log(name.padEnd(26) + cells.map((cell) => cell.padStart(12)).join(""));
}

const names = (build) => Array.from({ length: build.kind_count() }, (_, n) => kindName(build, n));
if (new Set(builds.map((build) => names(build).join())).size > 1) {
  console.error("the builds have different draws: make them from one version of benches/wasm");
  process.exit(1);
}

const letters = builds.map((_, n) => String.fromCharCode("A".charCodeAt(0) + n));
builds.forEach((build, n) => {
  console.log(`${letters[n]}: ${paths[n]} (${build.uses_simd128() ? "simd128" : "scalar"})`);
});
printLine("Draw", [
  ...letters.map((letter) => `${letter}, ns`),
  ...letters.slice(1).map((letter) => `A / ${letter}`),
]);
names(builds[0]).forEach((name, kind) => {
  const times = race(kind);
  const ratios = times.slice(1).map((time) => (times[0] / time).toFixed(2));
  printLine(name, [...times.map((time) => time.toFixed(0)), ...ratios]);
});
