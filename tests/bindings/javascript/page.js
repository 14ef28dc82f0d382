// What browser.test.js has each page do.

import { Engine, Game, protocolWorker } from "qiju";

const [engine, game] = [new Engine(), new Game("cc2", { rules: { MoveLimit: 5 } })];
const { move } = await engine.search(game, { nodes: 300 });
const { stopped } = await engine.search(game, { infinite: true, onInfo: () => engine.stop() });
while (!game.isOver) game.play((await engine.search(game, { depth: 1 })).move);

const worker = protocolWorker();
const reply = await new Promise((resolve, reject) => {
  worker.onerror = reject;
  worker.onmessage = ({ data }) => (data.startsWith("info") ? worker.postMessage("stop") : resolve(data));
  worker.postMessage("go infinite");
});
globalThis.outcome = { record: String(game.record()), move, stopped, reply, isIsolated: crossOriginIsolated };
