// A board for trying moves and solving puzzles. It answers a screen as a game's line does, but keeps the moves itself.

/** @import { Analysis, Board, Puzzle, Rule, State } from "../types.js" */
import { ask, Refusal } from "../bridge.js";
import { recall, remember } from "../memory.js";
import { t } from "../words/index.js";

/**
 * A record cut at `ply` with `moves` to go on, or some puzzles.
 * @typedef {object} Study
 * @property {string} [record]
 * @property {number} [ply]
 * @property {string[]} [moves]
 * @property {number} [shown] The ply to show first.
 * @property {string[]} [puzzles] Their records.
 * @property {string[]} [colors]
 * @property {?string} [bottom] The seat at the bottom.
 * @property {string} [back] The address of the game that it came from.
 */
/** @typedef {{board: Board, state: State, rules: Rule[], puzzle: ?Puzzle, analysis?: Analysis}} Answer */

/** @param {Study} study */
export function beginStudy(study) {
  remember("study", study);
  // A new address, so that one study can lead to another.
  location.hash = `study=${Date.now()}`;
}

/** A solution's moves may carry their endings. @param {string} move */
const bare = (move) => move.split(":")[0];

export class StudyLine {
  /** @type {Study} */
  study = recall("study", {});
  key = "study";
  #moves = this.study.moves ?? [];
  /** The moves that Undo took back. @type {string[]} */
  #undone = [];
  #version = 0;
  /** How many moves come before `#moves`. */
  #root = 0;
  /** @type {?Puzzle} */
  puzzle = null;
  isSolved = false;

  /** @param {string} name The part of the address that tells studies apart, and counts the puzzles. @param {AbortSignal} signal */
  constructor(name, signal) {
    this.signal = signal;
    this.index = Number(name.split("-")[1] ?? 0);
    this.next =
      this.index + 1 < (this.study.puzzles?.length ?? 0)
        ? `#study=${name.split("-")[0]}-${this.index + 1}`
        : null;
  }

  /** Nobody else can change a study. */
  follow() {}

  /** @param {string} name @param {any} [fields] @returns {Promise<any>} */
  async ask(name, fields = {}) {
    if (name === "open") return this.#open();
    if (name === "move")
      return this.puzzle ? this.#answer(this.puzzle, fields.move) : this.#play([fields.move], []);
    if (name === "undo")
      return this.#go(this.#moves.slice(0, -1), [...this.#moves.slice(-1), ...this.#undone]);
    if (name === "redo") return this.#play(this.#undone.slice(0, 1), this.#undone.slice(1));
    if (name === "pieces") return (await this.#at(fields.ply, false)).state;
    if (name === "analysis")
      return this.puzzle ? this.#hint(this.puzzle) : (await this.#at(fields.ply, true)).analysis;
    throw new Error(`a study has no request ${name}`);
  }

  /** @param {object} fields @returns {Promise<Answer>} */
  #request(fields) {
    const { record, ply, puzzles } = this.study;
    const source = puzzles?.[this.index] ?? record;
    if (!source) throw new Refusal("no-game", t("noStudy"));
    return ask("study", { record: source, ply, ...fields }, this.signal);
  }

  /** @param {number} ply @param {boolean} think */
  #at(ply, think) {
    return this.#request(
      ply < this.#root ? { ply, moves: [], think } : { moves: this.#moves.slice(0, ply - this.#root), think },
    );
  }

  /** A review's line may move a hidden piece that in truth cannot move, so it is cut where it is refused. @returns {Promise<Answer>} */
  #begin() {
    return this.#request({ moves: this.#moves }).catch((error) => {
      if (this.#moves.length === 0 || !["illegal-move", "game-over"].includes(error.code)) throw error;
      this.#moves = this.#moves.slice(0, -1);
      return this.#begin();
    });
  }

  /** Begins another study where this one stood at `ply`. @param {number} ply */
  branch(ply) {
    const moves = this.#moves.slice(0, Math.max(0, ply - this.#root));
    beginStudy({ ...this.study, ply: Math.min(ply, this.#root), moves, shown: ply });
  }

  async #open() {
    const { board, state, rules, puzzle } = await this.#begin();
    this.#root = state.verdicts.length - this.#moves.length;
    this.puzzle = this.study.puzzles ? puzzle : null;
    this.study.bottom ??= state.seat;
    return { board, state: this.#dressed(state), rules };
  }

  /** @param {string[]} moves @param {string[]} undone */
  #play = (moves, undone) => this.#go([...this.#moves, ...moves], undone);

  /** @param {string[]} moves @param {string[]} undone */
  async #go(moves, undone) {
    const { state } = await this.#request({ moves });
    [this.#moves, this.#undone] = [moves, undone];
    return this.#dressed(state);
  }

  /** @param {State} state @returns {State} */
  #dressed(state) {
    return {
      ...state,
      version: (this.#version += 1),
      players: state.players.map((player, index) => ({
        ...player,
        color: this.study.colors?.[index] ?? player.color,
      })),
      moves: this.isSolved ? [] : state.moves,
      can_undo: !this.puzzle && this.#moves.length > 0,
      can_redo: this.#undone.length > 0,
    };
  }

  /** @param {Puzzle} puzzle */
  #hint = ({ solution }) => ({ seat: null, score: null, move: bare(solution[this.#moves.length] ?? "") });

  /** Makes the right move and its reply, and refuses any other. @param {Puzzle} puzzle @param {string} move */
  async #answer({ solution }, move) {
    const at = this.#moves.length;
    // A puzzle of a hidden game is one seat's view, in which a fight cannot be judged.
    const isUnknown = (/** @type {unknown} */ error) => error instanceof Refusal && error.code === "hidden";
    await this.#request({ moves: [...this.#moves, move] }).catch(
      (error) => isUnknown(error) || Promise.reject(error),
    );
    if (move !== bare(solution[at])) throw new Refusal("not-best", t("notTheSolution"));
    this.isSolved = at + 2 >= solution.length;
    return this.#play(solution.slice(at, at + 2), []).catch((error) =>
      isUnknown(error) ? this.#play([], []) : Promise.reject(error),
    );
  }
}
