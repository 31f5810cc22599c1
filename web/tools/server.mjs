// Serves a flat folder of files, to this machine alone.

import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
};

// Brotli's qualities go up to 11, which is the smallest but takes seconds for a module.
export const brotli = (bytes, quality) =>
  brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } });

// Port 0 takes any that is free.
export async function serve(folder, port) {
  const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  const compressed = new Map();
  const server = createServer((request, response) => {
    const name = request.url.split("?")[0].slice(1) || "index.html";
    if (!files.has(name)) return response.writeHead(404).end("Not found\n");
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    const headers = { "Content-Type": type, "Cache-Control": "no-cache" };
    const compresses = /\bbr\b/.test(request.headers["accept-encoding"]) && !name.endsWith(".gz");
    if (!compresses) return response.writeHead(200, headers).end(files.get(name));
    if (!compressed.has(name)) compressed.set(name, brotli(files.get(name), 5));
    response.writeHead(200, { ...headers, "Content-Encoding": "br" }).end(compressed.get(name));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
