#!/usr/bin/env node
// The npm package's download for each game, and its search's speed in Node.js against the native program's.
// Usage: package.mjs QIJU, after `npm run build` in bindings/javascript. It needs Linux.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import process from "node:process";
import { brotliCompressSync, gzipSync } from "node:zlib";

const dist = new URL("../../bindings/javascript/dist/", import.meta.url);
const { Engine, Game } = await import(new URL("index.js", dist));
const { missingNetworks } = await import(new URL("core.js", dist));
/** The median counts. */
const RUNS = 5;
const NODES = {
  cc2: 1e6,
  cc3: 3e5,
  "junqi-open": 6e5,
  "junqi-dark": 2e5,
  "junqi-flip": 6e5,
  "junqi4-open": 3e5,
  "junqi4-dark": 1e5,
};

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const contents = (name) => readFileSync(new URL(name, dist));
const programs = readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name)).map(contents);
const code = [gzipSync, brotliCompressSync].map((compress) => sum(programs.map((file) => compress(file).length)));

/** Other load on the machine disturbs CPU time less than it does the clock. */
const ownSeconds = () => sum(Object.values(process.cpuUsage())) / 1e6;
const childSeconds = () => sum(readFileSync("/proc/self/stat", "utf8").split(" ").slice(15, 17).map(Number)) / 100;

async function shareOfNativeSpeed(game, engine, nodes) {
  engine.forget();
  const before = [ownSeconds(), childSeconds()];
  const found = await engine.search(game, { nodes });
  const seconds = ownSeconds() - before[0];
  const { stdout } = spawnSync(process.argv[2], { input: `load ${game.record()}\ngo nodes ${nodes}`, encoding: "utf8" });
  assert.ok(stdout.endsWith(` pv ${found.lines[0].pv.join(" ")}\nbestmove ${found.move}\n`), stdout);
  return (childSeconds() - before[1]) / seconds;
}

for (const [variant, nodes] of Object.entries(NODES)) {
  const networks = sum(missingNetworks(variant).map((name) => contents(`networks/${name}.bin`).length));
  const [game, engine] = [new Game(variant, { seed: 5 }), new Engine()];
  // These searches also let V8 compile the hot code.
  while (game.plies < 4) game.play((await engine.search(game, { nodes: nodes / 15 })).move);

  const shares = [];
  while (shares.length < RUNS) shares.push(await shareOfNativeSpeed(game, engine, nodes));
  const share = shares.sort((a, b) => a - b)[RUNS >> 1];
  const [gzip, brotli] = code.map((bytes) => ((bytes + networks) / 1e6).toFixed(2));
  console.log(`${variant.padEnd(12)} ${gzip} MB with gzip, ${brotli} MB with Brotli, ${share.toFixed(2)} of native speed`);
  engine.close();
}
