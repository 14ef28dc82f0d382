#!/usr/bin/env node
// The npm package's download for each game, and its search's speed in Node.js against the native program's.
// Usage: package.mjs QIJU, after `npm run build` in bindings/javascript. It needs Linux.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import process from "node:process";
import { gzipSync } from "node:zlib";

const dist = new URL("../../bindings/javascript/dist/", import.meta.url);
const { Engine, Game } = await import(new URL("index.js", dist));
const { missingNetworks } = await import(new URL("core.js", dist));
const NODES = { cc2: 3e6, cc3: 3e6, "junqi-open": 2e6, "junqi-dark": 2e5, "junqi-flip": 2e6, "junqi4-dark": 1e5 };

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const contents = (name) => readFileSync(new URL(name, dist));
const code = sum(readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name)).map((name) => gzipSync(contents(name)).length));

/** Other load on the machine disturbs CPU time less than it does the clock. */
const ownSeconds = () => sum(Object.values(process.cpuUsage())) / 1e6;
const childSeconds = () => sum(readFileSync("/proc/self/stat", "utf8").split(" ").slice(15, 17).map(Number)) / 100;

for (const [variant, nodes] of Object.entries(NODES)) {
  const download = code + sum(missingNetworks(variant).map((name) => contents(`networks/${name}.bin`).length));
  const [game, engine] = [new Game(variant, { seed: 1 }), new Engine()];
  while (game.plies < 12) game.play((await engine.search(game, { nodes: nodes / 30 })).move);
  engine.forget();

  const before = [ownSeconds(), childSeconds()];
  const found = await engine.search(game, { nodes });
  const seconds = ownSeconds() - before[0];
  const { stdout } = spawnSync(process.argv[2], { input: `load ${game.record()}\ngo nodes ${nodes}`, encoding: "utf8" });
  assert.ok(stdout.endsWith(` pv ${found.lines[0].pv.join(" ")}\nbestmove ${found.move}\n`), `${variant}: ${stdout}`);
  const share = (childSeconds() - before[1]) / seconds;
  console.log(`${variant.padEnd(12)} ${(download / 1e6).toFixed(2)} MB, ${Math.round(found.nodes / seconds)} nodes a second, ${share.toFixed(2)} of native`);
  engine.close();
}
