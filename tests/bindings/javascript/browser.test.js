// The package in Chromium: from a plain static server, and under Vite. No server sends a special header.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { env } from "node:process";
import { after, test } from "node:test";

import { chromium } from "playwright-core";
import * as vite from "vite";

import { examples, native } from "./support.js";

const executablePath = env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
after(() => browser.close());

const [manualPage] = examples("docs/javascript.md", "html");
const script = '<script type="module" src="./page.js"></script>';
writeFileSync("manual.html", manualPage);
writeFileSync("plain.html", manualPage.match(/<script type="importmap">[^]*?<\/script>/)[0] + script);
writeFileSync("index.html", script);
writeFileSync("empty.html", "<p>");

/** Serves this folder, and notes each path that is asked for. A path in `broken` fails once. */
async function serve(context, broken = new Set()) {
  const paths = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    paths.push(path);
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(path)] ?? "application/octet-stream";
    const body = broken.delete(path) ? null : await readFile(`.${path}`).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, paths };
}

/** Opens a page, and waits until `ready` gives something in it. An uncaught error there fails at once. */
async function visit(context, url, ready) {
  const page = await browser.newPage();
  context.after(() => page.close());
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  const done = page.goto(url).then(() => page.waitForFunction(ready, null, { timeout: 200_000 }));
  return (await Promise.race([done, failed])).jsonValue();
}

async function assertPagePlays(context, url) {
  const { record, move, stopped, reply, isIsolated } = await visit(context, url, () => globalThis.outcome);
  const [status, , ...searched] = native(`load ${record}\nstatus\nposition startpos\nisready\ngo nodes 300`);
  assert.match(status, /^status winner/);
  assert.equal(searched.at(-1), `bestmove ${move}`);
  assert.deepEqual([stopped, isIsolated], [true, false]);
  assert.match(reply, /^bestmove [a-d]/);
}

test("a plain page plays a game, and fetches only that game's networks", async (context) => {
  const { origin, paths } = await serve(context);
  await assertPagePlays(context, `${origin}/plain.html`);
  const networks = paths.filter((path) => path.endsWith(".bin")).map((path) => path.split("/").at(-1));
  assert.ok(networks.includes("cc2-chains.bin") && networks.every((name) => !/dark|junqi|guess/.test(name)), `${networks}`);
});

test("the page in the manual draws a game", async (context) => {
  const { origin } = await serve(context);
  assert.match(await visit(context, `${origin}/manual.html`, () => document.querySelector("svg")?.textContent), /p2 to move/);
});

test("a network that fails to come is an error, and is fetched again", async (context) => {
  const { origin } = await serve(context, new Set(["/node_modules/qiju/dist/networks/race.bin"]));
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(`${origin}/empty.html`);
  const [refusal, depth] = await page.evaluate(async () => {
    const { Engine, Game } = await import("/node_modules/qiju/dist/index.js");
    const search = () => new Engine().search(new Game(), { depth: 1 });
    return [await search().catch((error) => `${error.code} ${error.message}`), (await search()).depth];
  });
  assert.match(refusal, /^io the network race .*404/);
  assert.equal(depth, 1);
});

test("Vite builds it with no configuration", async (context) => {
  await vite.build({ base: "./", logLevel: "error" });
  await assertPagePlays(context, `${(await serve(context)).origin}/dist/index.html`);
});

test("Vite's development server runs it", async (context) => {
  const server = await vite.createServer({ logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await assertPagePlays(context, (await server.listen()).resolvedUrls.local[0]);
});
