// Builds the demos' page into target/web, and serves it.
//
//   node web/serve.mjs [PORT]

import { relative } from "node:path";

import { buildSite } from "./tools/build.mjs";
import { serve } from "./tools/server.mjs";

const [port = "8000", ...extra] = process.argv.slice(2);
if (!/^\d+$/.test(port) || Number(port) > 65535 || extra.length > 0) {
  console.error("usage: node web/serve.mjs [PORT]");
  process.exit(2);
}

try {
  const site = buildSite();
  const { url } = await serve(site, Number(port));
  console.log(`Serving ${relative(".", site)} at ${url} until Ctrl+C.`);
} catch (error) {
  const taken = `Port ${port} is taken. Give another, or 0 for any: node web/serve.mjs 0`;
  console.error(error.code === "EADDRINUSE" ? taken : error.message);
  process.exit(1);
}
