// Runs one long command at a time in a Worker, which is started anew after each stop.

import { compiled, networksOf } from "./assets.js";
import { listen, threads } from "./platform.js";

/**
 * @typedef {object} Job
 * @property {string} variant
 * @property {string[]} prelude Lines that give a new Worker all that it must know. Only a refusal is heard of.
 * @property {string} line
 * @property {Uint8Array} [file] The contents of the file that the prelude names.
 */

/** @type {typeof globalThis.Worker} */
const Worker = globalThis.Worker ?? threads.Worker;

export class Searcher {
  #isJson;
  /** @type {(Worker & {ref?(): void, unref?(): void}) | undefined} */
  #worker;
  /** The networks that the Worker has. @type {Set<string>} */
  #networks = new Set();
  /** @type {{hear(text: string): void, resolve(isWhole: boolean): void, reject(error: unknown): void} | undefined} */
  #running;

  /** @param {boolean} isJson */
  constructor(isJson) {
    this.#isJson = isJson;
  }

  /**
   * Resolves to false if `abort` ended the job.
   * @param {Job} job
   * @param {(text: string) => void} hear Gets each reply, as whole lines.
   * @returns {Promise<boolean>}
   */
  run(job, hear) {
    return new Promise((resolve, reject) => {
      const running = (this.#running = { hear, resolve, reject });
      networksOf(job.variant)
        .then((files) => this.#running === running && this.#post(job, files))
        .catch((error) => this.#running === running && this.#fail(error));
    });
  }

  /** Ends the Worker, with any job that it has. */
  abort() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#networks.clear();
    this.#end()?.resolve(false);
  }

  /**
   * @param {Job} job
   * @param {Map<string, Uint8Array>} files
   */
  #post(job, files) {
    const networks = [...files].filter(([name]) => !this.#networks.has(name)).map(([, file]) => file);
    files.forEach((_, name) => this.#networks.add(name));
    this.#worker ??= this.#spawn();
    this.#worker.ref?.();
    this.#worker.postMessage({ ...job, module: compiled, isJson: this.#isJson, networks });
  }

  #spawn() {
    // @ts-expect-error: execArgv keeps Node's own flags, such as --input-type, from the thread.
    const worker = new Worker(new URL("./thread.js", import.meta.url), { type: "module", execArgv: [] });
    listen(
      worker,
      (message) => this.#worker === worker && this.#receive(message),
      (error) => this.#worker === worker && this.#fail(error),
    );
    return worker;
  }

  /** @param {{text?: string, failure?: string}} message */
  #receive({ text, failure }) {
    if (failure !== undefined) return this.#fail(new Error(failure));
    if (text === undefined) return this.#end()?.resolve(true);
    try {
      this.#running?.hear(text);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#end()?.reject(error);
    this.abort();
  }

  #end() {
    const running = this.#running;
    this.#running = undefined;
    // An idle Worker must not keep Node.js from exiting.
    this.#worker?.unref?.();
    return running;
  }
}
