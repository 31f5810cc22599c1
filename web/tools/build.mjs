// Builds the page into a folder of static files.

import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = "wasm32-unknown-unknown";

// Returns the folder.
export function buildSite() {
  const site = join(ROOT, "target", "web");
  const wasm = buildWasm("rasterbob-web", "rasterbob_web.wasm");
  rmSync(site, { recursive: true, force: true });
  cpSync(join(ROOT, "web", "page"), site, { recursive: true });
  copyFileSync(wasm, join(site, "rasterbob.wasm"));
  return site;
}

// Builds a package with simd128, and returns the path of its module.
export function buildWasm(name, file) {
  const env = { ...wasmToolchain(), RUSTFLAGS: "-C target-feature=+simd128" };
  const flags = ["--locked", "--release", "--config", "web/small.toml", "--target", TARGET, "--package", name];
  const { status } = spawnSync("cargo", ["build", ...flags], { cwd: ROOT, env, stdio: "inherit" });
  if (status !== 0) throw new Error(`cargo could not build ${name}`);
  return resolve(ROOT, env.CARGO_TARGET_DIR, TARGET, "release", file);
}

// The environment of a Rust that can build wasm. That of `.ci/run` comes first, if it is installed,
// so that its builds are shared.
function wasmToolchain() {
  const { env } = process;
  const tools = env.RASTERBOB_TOOLS ?? join(env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "rasterbob");
  const cross = join(tools, "cross", "bin");
  if (existsSync(cross)) {
    return { ...env, PATH: cross + delimiter + env.PATH, CARGO_TARGET_DIR: join(ROOT, "target", "cross") };
  }

  const asked = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (asked.status !== 0) throw new Error("Rust is missing: install it from https://rustup.rs");
  if (!existsSync(asked.stdout.trim())) {
    throw new Error(
      `Rust's wasm target is missing. Add it with\n\n  rustup target add ${TARGET}\n\n` +
        "or, on Debian with micromamba, install a Rust that has it with\n\n  .ci/run cross_toolchain",
    );
  }
  return { CARGO_TARGET_DIR: "target", ...env };
}
