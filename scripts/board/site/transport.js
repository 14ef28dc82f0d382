// In the static site, the lobby runs in this page as WebAssembly, and its engines in Workers.

import { Store } from "./store.js";

/** The classes of bindings/javascript, which exist once the site is built. @typedef {any} Built */

/** @type {Set<() => void>} */
const sleepers = new Set();
const wakeAll = () => sleepers.forEach((wake) => wake());
const store = new Store(wakeAll);
/** By kind of job, its engine and the end of its queue. @type {Map<string, {searcher: Built, last: Promise<unknown>}>} */
const queues = new Map();
/** @type {Promise<{lobby: Built, Searcher: Built}> | undefined} */
let started;

navigator.serviceWorker?.register("service-worker.js").catch(console.warn);

async function start() {
  const modules = ["assets", "core", "searcher"].map((name) => import(`./qiju/${name}.js`));
  const [assets, { Lobby }, { Searcher }] = await Promise.all(modules);
  await assets.start();
  return { lobby: new Lobby(store), Searcher };
}

/** The lobby, with the games as they are stored just now. */
async function open() {
  started ??= start().catch((error) => {
    started = undefined;
    throw error;
  });
  const parts = await started;
  store.refresh(parts.lobby);
  return parts;
}

/** Ends early when a game changes. @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      resolve(sleepers.delete(wake));
    };
    const timer = setTimeout(wake, milliseconds);
    sleepers.add(wake);
  });
}

/** Whether the engine has answered in full. @param {Built} job @param {Built} searcher @param {AbortSignal} [signal] */
async function think(job, searcher, signal) {
  if (signal?.aborted) return false;
  const prelude = job.commands();
  const hear = (/** @type {string} */ lines) => job.hear(lines) || searcher.abort();
  const paused = job.pause() && new Promise((resolve) => setTimeout(resolve, job.pause()));
  const isWhole = await searcher.run({ line: prelude.pop(), prelude }, hear).catch(console.warn);
  await paused;
  return Boolean(isWhole);
}

/** Runs a job after the others of its kind. @param {Built} job @param {AbortSignal} [signal] @returns {Promise<Built>} */
async function run(job, signal) {
  const { Searcher } = await open();
  // The engine's own move must not wait for a hint.
  const kind = `${job.kind()} ${Boolean(job.game())}`;
  const queue = queues.get(kind) ?? { searcher: new Searcher(true), last: Promise.resolve() };
  queues.set(kind, queue);
  const work = async () => {
    const hasAnswered = await think(job, queue.searcher, signal);
    const { lobby } = await open();
    const step = lobby.finish(job, !hasAnswered);
    startJobs(lobby);
    wakeAll();
    return step;
  };
  // Two tabs that show one game must not both move for its engine at once.
  const lock = job.game() && navigator.locks && `qiju ${kind} ${job.game()}`;
  const done = queue.last.then(() => (lock ? navigator.locks.request(lock, work) : work()));
  queue.last = done.catch(() => {});
  return done;
}

/** @param {Built} lobby */
function startJobs(lobby) {
  for (const job of lobby.takeJobs()) run(job).then((step) => step.free());
}

/** @param {string} name @param {string} request @param {AbortSignal} [signal] @returns {Promise<Response>} */
export async function send(name, request, signal) {
  const began = performance.now();
  for (;;) {
    const { lobby } = await open();
    signal?.throwIfAborted();
    const first = lobby.answer(name, request, performance.now() - began);
    startJobs(lobby);
    const job = first.takeJob();
    const step = job ? await run(job, signal) : first;
    const { status, body, wait } = step;
    new Set([first, step]).forEach((used) => used.free());
    signal?.throwIfAborted();
    if (body !== undefined) return new Response(body, { status });
    await sleep(wait);
  }
}
