// The Worker that searches. It cannot hear anything while it does, so searcher.js stops it by ending it.

import initialize, { Session, missingNetworks, supplyNetworks } from "./core.js";
import { listen, parent } from "./platform.js";

/** @import { Job } from "./searcher.js" */

/** @type {Session | undefined} */
let session;
/** @type {(files: Uint8Array[]) => void} */
let receiveNetworks = () => {};

/**
 * The parent fetches them, so that it has them for the next Worker.
 * @param {string[]} missing
 * @returns {Promise<Uint8Array[]>}
 */
function askForNetworks(missing) {
  parent.postMessage({ missing });
  return new Promise((resolve) => (receiveNetworks = resolve));
}

/** @param {Job & {module: WebAssembly.Module, isJson: boolean}} job */
async function run({ module, isJson, file, prelude, variants = [], line }) {
  await initialize({ module_or_path: module });
  session ??= new Session(isJson);
  session.setFile(file);
  for (const command of prelude) {
    let text = "";
    if (!session.send(command, { write: (reply) => (text = reply) })) return parent.postMessage({ text });
  }
  const missing = new Set([...session.missingNetworks(), ...variants.flatMap(missingNetworks)]);
  if (missing.size > 0) (await askForNetworks([...missing])).forEach(supplyNetworks);
  session.send(line, { write: (text) => parent.postMessage({ text }) });
}

listen(parent, (message) => {
  if (message.networks) return receiveNetworks(message.networks);
  run(message).then(
    () => parent.postMessage({}),
    (error) => parent.postMessage({ failure: String(error) }),
  );
});
