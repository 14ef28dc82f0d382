// Builds the board as a static site in target/site. bindings/javascript/build.js lists the variables that it heeds.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import process from "node:process";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; form-action 'none'";
const root = join(import.meta.dirname, "../../..");
const site = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "site");

/** Copies a file to the site, with each of these texts replaced. */
function fill(source, name, replacements) {
  let text = readFileSync(join(source, name), "utf8");
  for (const [before, after] of replacements) {
    if (!text.includes(before)) throw new Error(`${name} lacks ${before}`);
    text = text.replace(before, () => after);
  }
  writeFileSync(join(site, name), text);
}

rmSync(site, { recursive: true, force: true });
cpSync(join(root, "scripts/board/page"), site, { recursive: true });
for (const name of ["transport.js", "store.js", "manifest.json", "icon-192.png", "icon-512.png"])
  cpSync(join(import.meta.dirname, name), join(site, name));
fill(site, "index.html", [
  ["<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`],
  // iOS takes its icon from this link, and no SVG.
  ["</head>", `  <link rel="apple-touch-icon" href="icon-192.png" />\n  </head>`],
  ["</head>", `  <link rel="manifest" href="manifest.json" />\n  </head>`],
]);
const module = [join(root, "bindings/javascript/build.js"), "--for-board", join(site, "qiju")];
execFileSync(process.execPath, module, { stdio: "inherit" });

const paths = readdirSync(site, { recursive: true }).filter((path) => statSync(join(site, path)).isFile());
const hash = paths.sort().reduce((sum, path) => sum.update(path).update(readFileSync(join(site, path))), createHash("sha256"));
fill(import.meta.dirname, "service-worker.js", [
  ['VERSION = ""', `VERSION = "${hash.digest("hex").slice(0, 16)}"`],
  ["FILES = []", `FILES = ${JSON.stringify(["./", ...paths.map((path) => path.replaceAll(sep, "/"))])}`],
]);
console.log(site);
