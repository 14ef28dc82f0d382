// The engine's review of a finished game, and the puzzles in it.

/** @import { GameScreen } from "../game/screen.js" */
/** @import { Judgement, Puzzle, Review } from "../types.js" */
import { complain, dismiss, notify } from "../notices.js";
import { t } from "../words/index.js";
import { beginStudy } from "./line.js";

export class Coach {
  /** @type {?Review} */
  review = null;
  /** The request that is under way, and how far it has come. @type {?{name: string, done: number, total: number}} */
  progress = null;
  hindsight = false;

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** Drops the review, and stops waiting for one. */
  forget() {
    this.review = this.progress = null;
  }

  /** @param {number} ply @returns {Judgement | undefined} */
  judgementOf = (ply) => this.review?.analysis.find((each) => each.ply === ply);

  /** Asks until the answer is complete. Null if it was given up. @param {"review" | "puzzles"} name */
  async #await(name, hindsight = false) {
    const progress = (this.progress = { name, done: 0, total: 0 });
    let result = null;
    dismiss();
    try {
      while (!result) {
        this.screen.draw();
        const answer = await this.screen.timeline.line.ask(name, { hindsight });
        if (this.progress !== progress) return null;
        [progress.done, progress.total, result] = [answer.done, answer.total, answer[name]];
      }
    } catch (error) {
      complain(error);
    }
    if (this.progress === progress) this.progress = null;
    return result;
  }

  /** @param {boolean} hindsight */
  async begin(hindsight) {
    const review = await this.#await("review", hindsight);
    if (review) [this.review, this.hindsight] = [review, hindsight];
    this.screen.draw();
  }

  async setPuzzles() {
    /** @type {?(Puzzle & {record: string})[]} */
    const found = await this.#await("puzzles");
    this.screen.draw();
    if (found?.length === 0) notify(t("noPuzzles"));
    else if (found)
      beginStudy({ ...this.#setting(), bottom: null, puzzles: found.map(({ record }) => record) });
  }

  #setting() {
    const { timeline, bottom } = this.screen;
    const game = `#${this.review ? "review" : "seat"}=${timeline.line.key}`;
    const back = `${game}&ply=${timeline.frame.ply}${this.hindsight ? "&hindsight" : ""}`;
    return { colors: timeline.state.players.map(({ color }) => color), bottom, back };
  }

  /** Opens a board for trying moves. @param {number} ply @param {string[]} moves Those to begin with. */
  async tryFrom(ply, moves) {
    try {
      const { record } = await this.screen.timeline.line.ask("record");
      beginStudy({ ...this.#setting(), record, ply, moves, shown: ply + 1 });
    } catch (error) {
      complain(error);
    }
  }

  /** Goes to the next marked move, and after the last to the first. */
  nextMark() {
    const marked = this.review?.analysis.filter(({ mark }) => mark).map(({ ply }) => ply) ?? [];
    this.screen.timeline.go((shown) => marked.find((ply) => ply > shown) ?? marked[0] ?? shown);
  }
}
