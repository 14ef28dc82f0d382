// Builds dist/: the WebAssembly module, the files of lib/ with their types, and a file for each network.
// QIJU_PROFILE names another Cargo profile than `release`, and WASM_RUST the folder of a Rust that has the target.
// With `--for-board FOLDER` it builds there instead, with the browser board's lobby and without types.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { constants, gzipSync } from "node:zlib";

import { shuffle } from "./lib/shuffle.js";

const TARGET = "wasm32-unknown-unknown";
const TYPESCRIPT = "typescript@5.9.3";
/** These keep cold code small. Optimising for size would also leave the networks' loops scalar. */
const SMALLER = ["inline-threshold=60", "inlinehint-threshold=120", "unroll-runtime=false"];
const root = join(import.meta.dirname, "../..");
const boardFolder = process.argv[2] === "--for-board" && process.argv[3];
const dist = boardFolder || join(import.meta.dirname, "dist");

/** Runs a program, with its output on stderr, since `npm pack` prints the package's name on stdout. */
function run(program, args, options = {}) {
  execFileSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
}

/** The variables that choose the Rust in the folder WASM_RUST, if there is one. */
function toolchain() {
  const bin = join(process.env.WASM_RUST ?? join(root, "target/wasm-rust"), "bin");
  if (!existsSync(bin)) return {};
  // Build scripts run on this machine, and conda-forge's Rust would look for conda-forge's linker.
  const host = execFileSync(join(bin, "rustc"), ["--print", "host-tuple"], { encoding: "utf8" }).trim();
  return { PATH: bin + delimiter + process.env.PATH, [`CARGO_TARGET_${host.toUpperCase().replaceAll("-", "_")}_LINKER`]: "cc" };
}

function compile() {
  const [profile, folder] = [process.env.QIJU_PROFILE ?? "release", join(process.env.CARGO_TARGET_DIR ?? "target", "wasm")];
  const flags = ["target-feature=+simd128", ...(profile === "release" ? SMALLER.map((flag) => `llvm-args=-${flag}`) : [])];
  const env = { ...process.env, ...toolchain(), RUSTFLAGS: flags.map((flag) => `-C ${flag}`).join(" ") };
  // wasm-bindgen reads sections that stripping removes, and then strips the module itself.
  env.CARGO_PROFILE_RELEASE_STRIP = "false";
  const where = ["--profile", profile, "--target", TARGET, "--target-dir", folder];
  const features = boardFolder ? ["--features", "board"] : [];
  run("cargo", ["build", "--locked", "--package", "qiju-javascript", ...features, ...where], { env });
  const built = join(folder, TARGET, profile === "dev" ? "debug" : profile);
  const glue = ["--locked", "--profile", "quick", "--package", "qiju-generators", "--example", "glue"];
  run("cargo", ["run", ...glue, "--", join(built, "qiju_javascript.wasm"), dist]);
}

/**
 * Short matches in weights are mostly chance, so skipping them often pays.
 * @param {Uint8Array} bytes
 */
function smallest(bytes) {
  const strategies = [constants.Z_DEFAULT_STRATEGY, constants.Z_FILTERED, constants.Z_RLE];
  const packed = strategies.map((strategy) => gzipSync(bytes, { level: 9, strategy }));
  return packed.sort((a, b) => a.length - b.length)[0];
}

/** Each URL is written out, so that a bundler finds the file. */
async function splitNetworks() {
  const core = await import(pathToFileURL(join(dist, "core.js")));
  core.initSync({ module: readFileSync(join(dist, "core_bg.wasm")) });
  mkdirSync(join(dist, "networks"));
  const entries = core.splitNetworks(readFileSync(join(root, "src/players/net/default.qnet"))).map(({ name, bytes }) => {
    writeFileSync(join(dist, `networks/${name}.bin`), smallest(shuffle(bytes)));
    return `  "${name}": new URL("./networks/${name}.bin", import.meta.url),\n`;
  });
  writeFileSync(join(dist, "urls.js"), `/** @type {Record<string, URL>} */\nexport default {\n${entries.join("")}};\n`);
}

/** This also checks the types of lib/. */
function declareTypes(sources) {
  const flags = "--allowJs --checkJs --strict --declaration --emitDeclarationOnly --target es2023 --module es2022";
  const libraries = "--moduleResolution bundler --lib es2023,dom,dom.iterable,esnext.disposable";
  const command = `exec --yes --package ${TYPESCRIPT} -- tsc ${flags} ${libraries}`.split(" ");
  const env = { ...process.env, npm_config_dry_run: "false" };
  run("npm", [...command, ...sources], { cwd: dist, env, shell: process.platform === "win32" });
}

if (!boardFolder) rmSync(dist, { recursive: true, force: true });
const lib = join(import.meta.dirname, "lib");
cpSync(lib, dist, { recursive: true });
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(root, file), join(dist, file));
cpSync(join(root, "docs/javascript.md"), join(dist, "javascript.md"));
compile();
await splitNetworks();
if (!boardFolder) declareTypes(readdirSync(lib));
