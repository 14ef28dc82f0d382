// The Worker that searches. It cannot hear anything while it does, so searcher.js stops it by ending it.

import initialize, { Session, supplyNetworks } from "./core.js";
import { listen, parent } from "./platform.js";

/** @import { Job } from "./searcher.js" */

/** @type {Session | undefined} */
let session;

/** @param {Job & {module: WebAssembly.Module, isJson: boolean, networks: Uint8Array[]}} job */
async function run({ module, isJson, networks, file, prelude, line }) {
  await initialize({ module_or_path: module });
  const ready = (session ??= new Session(isJson));
  networks.forEach(supplyNetworks);
  ready.setFile(file);
  for (const command of prelude) {
    let text = "";
    if (!ready.send(command, { write: (reply) => (text = reply) })) return parent.postMessage({ text });
  }
  ready.send(line, { write: (text) => parent.postMessage({ text }) });
}

listen(parent, (job) =>
  run(job).then(
    () => parent.postMessage({}),
    (error) => parent.postMessage({ failure: String(error) }),
  ),
);
