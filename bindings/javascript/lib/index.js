// qiju: an engine and referee for Chinese Checkers and Junqi.

import { start } from "./assets.js";
import { threads } from "./platform.js";

export { Engine } from "./engine.js";
export { QijuError } from "./error.js";
export { Game, GameRecord, read } from "./game.js";
export { layout, rules, setLanguage, variants } from "./queries.js";
export * from "./types.js";

/** @type {typeof globalThis.Worker} */
const Worker = globalThis.Worker ?? threads.Worker;

/**
 * Starts a Worker that speaks the line protocol. In Node.js it is one of `node:worker_threads`.
 * @returns {Worker}
 */
export function protocolWorker() {
  // @ts-expect-error: see searcher.js.
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module", execArgv: [] });
}

await start();
