// Builds the page into a folder of static files.

import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { DEMOS } from "../page/demos.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = "wasm32-unknown-unknown";

// As `.txt`, which any server offers to be read.
const TEXTS = { "guide.txt": "docs/guide.md", "licence-mit.txt": "LICENSE-MIT", "licence-apache.txt": "LICENSE-APACHE" };

// Returns the folder.
export function buildSite() {
  const site = join(ROOT, "target", "web");
  const built = buildWasm("rasterbob-web", "examples", "--examples", "--features", "modules");
  rmSync(site, { recursive: true, force: true });
  cpSync(join(ROOT, "web", "page"), site, { recursive: true });
  for (const { name } of DEMOS) copyFileSync(join(built, `${name}_module.wasm`), join(site, `${name}.wasm`));
  for (const [name, path] of Object.entries(TEXTS)) copyFileSync(join(ROOT, path), join(site, name));
  packSource(join(site, "rasterbob.tar.gz"));
  return site;
}

// Packs the last commit, so that no stray file is published. A folder without git came from this archive.
function packSource(archive) {
  const unbuilt = ["--exclude=target", "--exclude=node_modules"];
  if (existsSync(join(ROOT, ".git"))) run("git", ["archive", "--prefix=rasterbob/", "--output", archive, "HEAD"]);
  else run("tar", ["-czf", archive, ...unbuilt, "-C", dirname(ROOT), basename(ROOT)]);
}

// Builds a package with simd128, and returns the path of a file or a folder that this makes.
export function buildWasm(name, made, ...more) {
  const env = { ...wasmToolchain(), RUSTFLAGS: "-C target-feature=+simd128" };
  const flags = ["--locked", "--release", "--config", "web/small.toml", "--target", TARGET, "--package", name];
  run("cargo", ["build", ...flags, ...more], env);
  return resolve(ROOT, env.CARGO_TARGET_DIR, TARGET, "release", made);
}

function run(program, words, env = process.env) {
  const { status } = spawnSync(program, words, { cwd: ROOT, env, stdio: "inherit" });
  if (status !== 0) throw new Error(`this failed: ${program} ${words.join(" ")}`);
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
