// All that differs between a browser and Node.js. Node's modules are not imported, so bundlers see none.

/** @type {((name: string) => any) | undefined} */
const builtIn = /** @type {any} */ (globalThis).process?.getBuiltinModule;

/** Node's worker_threads, if this is Node.js. */
export const threads = builtIn?.("node:worker_threads");

/** @param {URL} url */
export async function download(url) {
  if (builtIn && url.protocol === "file:") return new Response(await builtIn("node:fs/promises").readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
  return response;
}

/**
 * Listens to a Worker, or from within one to its parent.
 * @param {any} port
 * @param {(data: any) => void} receive
 * @param {(error: Error) => void} [fail]
 */
export function listen(port, receive, fail) {
  if (port.on) {
    port.on("message", receive);
    if (fail) port.on("error", fail);
    return;
  }
  port.addEventListener("message", (/** @type {MessageEvent} */ event) => receive(event.data));
  if (fail) {
    port.addEventListener("error", (/** @type {ErrorEvent} */ event) => {
      event.preventDefault();
      fail(new Error(event.message ?? "the Worker's script could not be loaded"));
    });
  }
}

/** Within a Worker, the way to its parent. @type {{postMessage(data: unknown): void}} */
export const parent = threads?.parentPort ?? globalThis;
