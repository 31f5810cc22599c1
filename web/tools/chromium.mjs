// Starts the machine's own Chromium, without a display or a GPU. It needs `npm ci --prefix web`.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

export function launchChromium(...flags) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH: install it, or set CHROMIUM");
  // It has no business with any other machine.
  const offline = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...offline, ...flags] });
}
