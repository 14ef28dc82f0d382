// The fights and departures that a player may have missed: those since its own last move, or else the latest.

/** @import { Piece, Verdict } from "../types.js" */
/** @import { GameScreen } from "./screen.js" */
import { masked } from "../board/sprites.js";
import { Refusal } from "../bridge.js";
import { isFight } from "./notation.js";

/** @param {Verdict} verdict */
const isNews = (verdict) => isFight(verdict) || verdict.out.length > 0 || verdict.done.length > 0;

export class News {
  /** The pieces before each move, by `#nameOf` it. Null while they are on their way. @type {Map<string, ?Piece[]>} */
  #before = new Map();

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** The same ply may be another move after an undo, and shows more once the game is over. @param {number} ply */
  #nameOf(ply) {
    const { verdicts, phase } = this.screen.timeline.state;
    return `${phase} ${verdicts.slice(0, ply).map(({ move }) => move)}`;
  }

  /** The latest first. */
  get plies() {
    const { timeline, cast } = this.screen;
    const { verdicts, seat } = timeline.state;
    if (!timeline.isLive || this.screen.study) return [];
    const all = verdicts.flatMap((verdict, index) => (isNews(verdict) ? [index + 1] : []));
    const ownLast = verdicts.findLastIndex((verdict) => verdict.seat === seat) + 1;
    const since = Math.max(ownLast, verdicts.length - cast.board.seats.length);
    return all.filter((ply, index) => ply >= since || index === all.length - 1).reverse();
  }

  /** A move in words. @param {number} ply */
  tell(ply) {
    const { timeline, cast, isPassedRound } = this.screen;
    const { frame, state } = timeline;
    const verdict = state.verdicts[ply - 1];
    if (!verdict) return "";
    const name = this.#nameOf(ply);
    if (ply === frame.ply && frame.before.length > 0) this.#keep(name, frame.before);
    if (!this.#before.has(name)) this.#fetch(name, ply);
    const before = this.#before.get(name);
    // At a screen that is passed round, those pieces may be another seat's view.
    return before ? cast.tell(verdict, isPassedRound ? masked(before) : before) : "";
  }

  /** @param {string} name @param {?Piece[]} pieces */
  #keep(name, pieces) {
    const wanted = [this.screen.timeline.frame.ply, ...this.plies].map((ply) => this.#nameOf(ply));
    for (const old of this.#before.keys()) if (!wanted.includes(old)) this.#before.delete(old);
    this.#before.set(name, pieces);
  }

  /** @param {string} name @param {number} ply */
  async #fetch(name, ply) {
    this.#keep(name, null);
    try {
      this.#keep(name, (await this.screen.timeline.line.ask("pieces", { ply: ply - 1 })).pieces);
      this.screen.draw();
    } catch (error) {
      // A broken line is reported elsewhere.
      if (!(error instanceof Refusal)) throw error;
      this.#before.delete(name);
    }
  }
}
