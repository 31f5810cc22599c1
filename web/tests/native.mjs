// The demos' own binaries, as `cargo test` leaves them.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { ROOT } from "../tools/build.mjs";

export const art = (name) => join(ROOT, "assets", "art", name);

// The PNG that a command such as `faces --frames 9` writes. `file` takes the place of `FILE`.
export function nativeFrame(command, file) {
  const [demo, ...flags] = command.split(" ").map((word) => (word === "FILE" ? file : word));
  const binary = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", demo);
  const folder = mkdtempSync(join(tmpdir(), "rasterbob-"));
  try {
    execFileSync(binary, [...flags, "--out", "frame.png"], { cwd: folder });
    return readFileSync(join(folder, "frame.png"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
