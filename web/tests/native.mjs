// The demos' own binaries, as `cargo test` leaves them.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

import { ROOT } from "../tools/build.mjs";

export const art = (name) => join(ROOT, "assets", "art", name);

// Stands for `cargo run --release --bin NAME --` or `-p rasterbob-NAME --`, and runs what is built.
const CARGO = `cargo() {
  case "$1 $2 $3 $5" in "run --release --bin --" | "run --release -p --") ;; *) exit 2 ;; esac
  program=\${4#rasterbob-}; shift 5; "$program" "$@"
}`;

// The PNG that a shell command such as `faces --frames 9` writes, in a folder with a copy of `file`.
export function nativeFrame(command, file) {
  const binaries = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");
  const folder = mkdtempSync(join(tmpdir(), "rasterbob-"));
  try {
    if (file) copyFileSync(file, join(folder, basename(file)));
    execFileSync("/bin/sh", ["-c", `${CARGO}\n${command} --out frame.png`], { cwd: folder, env: { PATH: binaries } });
    return readFileSync(join(folder, "frame.png"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
