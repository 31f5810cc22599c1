// Fetching a demo's wasm module, once and not before it is wanted.

const MAGIC = [0, 0x61, 0x73, 0x6d];
// A module whose only content is the type of a function that takes a vector.
const SIMD_PROBE = Uint8Array.of(...MAGIC, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

const modules = new Map();

export function loadModule(name) {
  if (!modules.has(name)) {
    modules.set(name, compile(`${name}.wasm`));
    // So that choosing it again tries again.
    modules.get(name).catch(() => modules.delete(name));
  }
  return modules.get(name);
}

async function compile(file) {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) throw new Error("This page needs WebAssembly with SIMD.");
  const fail = (cause) => {
    throw new Error(`${file}: ${cause}`);
  };
  const unreachable = ({ message }) => fail(`it could not be downloaded (${message})`);
  const response = await fetch(new URL(file, import.meta.url)).catch(unreachable);
  if (!response.ok) fail(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer().catch(unreachable));
  if (MAGIC.some((byte, at) => bytes[at] !== byte)) {
    fail(`what the server sent is not WebAssembly; it calls it ${response.headers.get("Content-Type") ?? "nothing"}`);
  }
  return WebAssembly.compile(bytes).catch(({ message }) => fail(`it is damaged, or the browser refuses it (${message})`));
}
