// Which position is on the screen: the present one or an earlier one, reached a move at a time.

/** @import { Piece, State } from "../types.js" */
/** @import { StudyLine } from "../study/line.js" */
/** @import { Line } from "./line.js" */
import { pause } from "../dom.js";
import { complain } from "../notices.js";

/** @typedef {{ply: number, pieces: Piece[], before: Piece[]}} Frame */

const REPLAY_MS = 650;

/** How many moves two states have in common. @param {State} a @param {State} b */
function commonPlies(a, b) {
  const differing = a.verdicts.findIndex(({ move }, ply) => move !== b.verdicts[ply]?.move);
  return differing < 0 ? a.verdicts.length : differing;
}

export class Timeline {
  /** Changes wait here, so that each animation ends before the next begins. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #replays = 0;
  isReplaying = false;

  /**
   * @param {Line | StudyLine} line @param {State} state
   * @param {(frame: Frame, animate: boolean) => Promise<void>} present Shows a frame that has become `frame`.
   */
  constructor(line, state, present) {
    this.line = line;
    this.state = state;
    /** The newest state, which may still be waiting to be shown. */
    this.latest = state;
    this.heardAt = performance.now();
    this.present = present;
    /** @type {Frame} */
    this.frame = { ply: state.verdicts.length, pieces: state.pieces, before: [] };
  }

  get isLive() {
    return this.frame.ply === this.state.verdicts.length;
  }

  /** @param {() => Promise<unknown>} step */
  #enqueue(step) {
    this.#waiting += 1;
    this.#queue = this.#queue
      .then(step)
      .catch(complain)
      .finally(() => (this.#waiting -= 1));
    return this.#queue;
  }

  /** @param {number} ply @returns {Promise<Piece[]>} */
  async #piecesAt(ply) {
    if (ply === this.state.verdicts.length) return this.state.pieces;
    return ply < 0 ? [] : (await this.line.ask("pieces", { ply })).pieces;
  }

  /** @param {number} ply @param {boolean} follows Whether it is one move on from the frame that is shown. */
  async #show(ply, follows) {
    const [pieces, before] = await Promise.all([
      this.#piecesAt(ply),
      follows ? this.frame.pieces : this.#piecesAt(ply - 1),
    ]);
    this.frame = { ply, pieces, before };
    // When changes come faster than they can be shown, catching up matters more.
    await this.present(this.frame, follows && this.#waiting < 3);
  }

  /** Somebody who is looking at an earlier move stays there, unless it was taken back. @param {State} state */
  take(state) {
    if (state.version > this.latest.version) [this.latest, this.heardAt] = [state, performance.now()];
    return this.#enqueue(async () => {
      const [old, { ply }, wasLive] = [this.state, this.frame, this.isLive];
      if (state.version <= old.version) return;
      this.state = state;
      const [common, last] = [commonPlies(old, state), state.verdicts.length];
      await this.#show(
        wasLive || ply > common ? last : ply,
        wasLive && common === ply && last === ply + 1 && !state.hurried,
      );
    });
  }

  /** @param {(ply: number) => number} choose Given the ply that is shown. */
  #step(choose) {
    return this.#enqueue(() => {
      const ply = Math.max(0, Math.min(this.state.verdicts.length, choose(this.frame.ply)));
      return this.#show(ply, ply === this.frame.ply + 1);
    });
  }

  /** Also ends a replay. @param {(ply: number) => number} choose Given the ply that is shown. */
  go(choose) {
    this.#replays += 1;
    this.isReplaying = false;
    return this.#step(choose);
  }

  async replay() {
    const started = this.go((ply) => (this.isLive ? 0 : ply));
    const run = this.#replays;
    this.isReplaying = true;
    await started;
    while (!this.isLive) {
      await pause(REPLAY_MS);
      if (run !== this.#replays || this.line.signal.aborted) return;
      await this.#step((ply) => ply + 1);
    }
    await this.go((ply) => ply);
  }
}
