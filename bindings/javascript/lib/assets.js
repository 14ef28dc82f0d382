// Fetches the WebAssembly module and the networks, each once. A thread that searches is handed them.

import initialize, { supplyNetworks } from "./core.js";
import { QijuError } from "./error.js";
import { download } from "./platform.js";
import { unshuffle } from "./shuffle.js";
import urls from "./urls.js";

/** @type {WebAssembly.Module | undefined} */
export let compiled;

/** @type {Map<string, Promise<Uint8Array>>} */
const files = new Map();

/** Makes core.js ready for use on this thread. */
export async function start() {
  const response = await download(new URL("./core_bg.wasm", import.meta.url));
  const canStream = response.headers.get("content-type") === "application/wasm";
  compiled = await (canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer()));
  await initialize({ module_or_path: compiled });
}

/** @param {string} name */
async function fetchNetwork(name) {
  try {
    const packed = await (await download(urls[name])).blob();
    const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    return unshuffle(new Uint8Array(await unpacked.arrayBuffer()));
  } catch (error) {
    // The next search tries again.
    files.delete(name);
    throw new QijuError("io", `the network ${name} could not be loaded: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string[]} names */
export function networkFiles(names) {
  const fetchOnce = (/** @type {string} */ name) => {
    const file = files.get(name) ?? fetchNetwork(name);
    files.set(name, file);
    return file;
  };
  return Promise.all(names.map(fetchOnce));
}

/**
 * Gives this thread these networks.
 * @param {string[]} names
 */
export async function useNetworks(names) {
  (await networkFiles(names)).forEach(supplyNetworks);
}
