// The engine, which thinks in a Worker.

import { bytesOf, refuseOthers, word } from "./arguments.js";
import { errorFromJson } from "./error.js";
import { Game, GameRecord } from "./game.js";
import { ask, language } from "./queries.js";
import { Searcher } from "./searcher.js";

/** @import { QijuError } from "./error.js" */
/** @import { EngineOptions, Info, Limits, Review, ReviewOptions, SearchResult } from "./types.js" */

/** Those but `evalFile` that are also the protocol's, where case does not count. */
const OPTIONS = ["hash", "multiPv", "skill", "searchSeed", "moveOverhead", "style", "eval"];
/** @type {Info} */
const NO_INFO = { depth: 0, seldepth: 0, nodes: 0, nps: 0, hashfull: 0, time: 0, lines: [] };

/**
 * Words such as `nodes 2000`. The protocol refuses a name that it does not know.
 * @param {object} limits
 */
function wordsOf(limits) {
  return Object.entries(limits).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    // Times often come from a clock that counts fractions.
    const values = value === true ? [] : [typeof value === "number" ? Math.floor(value) : value].flat();
    return [word(name, "a limit"), ...values.map((each) => word(each, name))];
  });
}

/**
 * @param {any[]} replies One `info` for each line.
 * @returns {Info}
 */
function infoOf(replies) {
  const { depth, seldepth, nodes, nps, hashfull, time } = replies[0];
  return { depth, seldepth, nodes, nps, hashfull, time, lines: replies.map(({ score, wdl, pv }) => ({ score, wdl, pv })) };
}

const aborted = (/** @type {string} */ why) => new DOMException(why, "AbortError");

/** Searches games of any variant, on what the seat to move knows. Its tasks run one after another. */
export class Engine {
  #searcher = new Searcher(true);
  /** @type {EngineOptions} */
  #options = {};
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** Tasks are numbered from 1, and a stop holds for all that were asked for before it. */
  #asked = 0;
  #stopped = 0;
  /** Ends the running task, if it is stopped and has an answer. */
  #heedStop = () => {};
  #isClosed = false;
  #forgets = false;

  /** @param {EngineOptions} [options] */
  constructor(options = {}) {
    this.configure(options);
  }

  /** @returns {Readonly<EngineOptions>} */
  get options() {
    return Object.freeze({ ...this.#options });
  }

  /**
   * Changes these options for the tasks that are asked for from now on. `undefined` is an option's default.
   * @param {EngineOptions} options
   */
  configure(options) {
    const { evalFile, ...rest } = options;
    refuseOthers(Object.fromEntries(Object.entries(rest).filter(([name]) => !OPTIONS.includes(name))), "Engine");
    // Only the Worker can tell whether it has room for the hash table.
    ask(Engine.#settings({ ...options, hash: undefined }), evalFile && bytesOf(evalFile));
    this.#options = { ...this.#options, ...options };
  }

  /** @param {Record<string, unknown>} options */
  static #settings(options) {
    const lines = OPTIONS.map((name) => `setoption name ${name} value ${word(options[name] ?? "default", name)}`);
    return [...lines, `setoption name EvalFile value ${options.evalFile ? "evalFile" : "default"}`];
  }

  /**
   * Searches the game as it is now, until the first of its limits, or for one second if there is none.
   * @param {Game} game
   * @param {Limits & {onInfo?: (info: Info) => void}} [limits]
   * @returns {Promise<SearchResult>}
   */
  async search(game, { onInfo, ...limits } = {}) {
    let info = NO_INFO;
    const hear = (/** @type {any[]} */ replies) => {
      if (!replies[0].pv) return;
      info = infoOf(replies);
      onInfo?.(info);
    };
    const isWhole = await this.#run(game, ["go", ...wordsOf(limits)], hear, () => info !== NO_INFO);
    const [best] = info.lines;
    return { ...info, move: best?.pv[0] ?? null, score: best?.score ?? null, stopped: !isWhole };
  }

  /**
   * The static evaluation for the seat to move, in hundredths.
   * @param {Game} game
   */
  async evaluate(game) {
    let hundredths = 0;
    await this.#run(game, ["eval"], ([reply]) => (hundredths = reply.score.cp), () => false);
    return hundredths;
  }

  /**
   * Says what each move of a game cost, and why. After `stop` it rejects with an `AbortError`.
   * @param {Game | GameRecord} game
   * @param {ReviewOptions} [options]
   * @returns {Promise<Review>}
   */
  async review(game, { onProgress, seats, ...limits } = {}) {
    /** @type {any} */
    const review = {};
    const hear = (/** @type {any[]} */ [{ type, ...reply }]) =>
      type === "progress" ? onProgress?.(reply.done, reply.total) : Object.assign(review, reply);
    const words = ["review", ...wordsOf({ ...limits, seats: seats?.join(",") || undefined })];
    if (await this.#run(game, words, hear, () => true)) return review;
    throw aborted("the review was stopped");
  }

  /** Ends the tasks asked for so far. A search answers with its last report, or its first if it has none yet. */
  stop() {
    this.#stopped = this.#asked;
    this.#heedStop();
  }

  /** Forgets what earlier searches have learnt, so that the next one repeats. */
  forget() {
    this.#forgets = true;
  }

  /** Ends the Worker. Tasks that are unfinished reject with an `AbortError`, and so do later ones. */
  close() {
    this.#isClosed = true;
    this.#searcher.abort();
  }

  /**
   * Resolves to false if the command was stopped.
   * @param {Game | GameRecord} game
   * @param {string[]} words
   * @param {(replies: any[]) => unknown} hear
   * @param {() => boolean} mayStop
   */
  #run(game, words, hear, mayStop) {
    const [job, number] = [this.#job(game, words.join(" ")), ++this.#asked];
    const heedStop = () => void (number <= this.#stopped && mayStop() && this.#searcher.abort());
    const task = this.#last.then(async () => {
      /** @type {QijuError | undefined} */
      let refusal;
      const receive = (/** @type {string} */ text) => {
        const replies = text.trim().split("\n").map((line) => JSON.parse(line));
        if (replies[0].type === "error") refusal = errorFromJson(text);
        else hear(replies);
        heedStop();
      };
      this.#heedStop = heedStop;
      const running = this.#isClosed ? Promise.resolve(false) : this.#searcher.run(job, receive);
      heedStop();
      const isWhole = await running.finally(() => (this.#heedStop = () => {}));
      if (this.#isClosed) throw aborted("the engine is closed");
      if (refusal) throw refusal;
      return isWhole;
    });
    this.#last = task.catch(() => {});
    return task;
  }

  /**
   * @param {Game | GameRecord} game
   * @param {string} line
   */
  #job(game, line) {
    if (!(game instanceof Game || game instanceof GameRecord)) throw new TypeError("the engine needs a Game");
    const { evalFile } = this.#options;
    const prelude = [`setoption name Language value ${language}`, ...Engine.#settings(this.#options)];
    if (this.#forgets) prelude.push("ucinewgame");
    this.#forgets = false;
    prelude.push(`load ${game instanceof Game ? game.record() : game}`);
    return { prelude, line, file: evalFile && bytesOf(evalFile) };
  }
}
