// Prints what main.rs does, from the library built for wasm: node run.mjs same_pixels.wasm
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
const start = exports.report();
const bytes = new Uint8Array(exports.memory.buffer, start);
process.stdout.write(bytes.slice(0, bytes.indexOf(0)));
