// Prints what main.rs does, from the library built for wasm: node run.mjs same_pixels.wasm
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
console.log(exports.uses_simd128() ? "simd128" : "scalar");
for (let scene = 0; scene < exports.scene_count(); scene++) {
  console.log(BigInt.asUintN(64, exports.scene_hash(scene)).toString());
}
