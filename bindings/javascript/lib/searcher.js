// Runs one long command at a time in a Worker, which is started anew after each stop.

import { compiled, networkFiles } from "./assets.js";
import { listen, threads } from "./platform.js";

/**
 * @typedef {object} Job
 * @property {string[]} prelude Lines that give a new Worker all that it must know. Only a refusal is heard of.
 * @property {string} line
 * @property {string[]} [variants] Games that the line plays besides the present one.
 * @property {Uint8Array} [file] The contents of the file that the prelude names.
 */

/** @type {typeof globalThis.Worker} */
const Worker = globalThis.Worker ?? threads.Worker;

export class Searcher {
  #isJson;
  /** @type {(Worker & {ref?(): void, unref?(): void}) | undefined} */
  #worker;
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
      this.#worker ??= this.#spawn();
      this.#worker.ref?.();
      this.#worker.postMessage({ ...job, module: compiled, isJson: this.#isJson });
      this.#running = { hear, resolve, reject };
    });
  }

  /** Ends the Worker, with any job that it has. */
  abort() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#end()?.resolve(false);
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

  /** @param {string[]} names */
  async #sendNetworks(names) {
    const worker = this.#worker;
    try {
      worker?.postMessage({ networks: await networkFiles(names) });
    } catch (error) {
      if (this.#worker === worker) this.#fail(error);
    }
  }

  /** @param {{text?: string, missing?: string[], failure?: string}} message */
  #receive({ text, missing, failure }) {
    if (missing) return void this.#sendNetworks(missing);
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
