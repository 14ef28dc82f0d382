// What is thought of the position on the screen: the engine's score, hint and beliefs, and the player's guesses.

/** @import { Note } from "../board/sprites.js" */
/** @import { StudyLine } from "../study/line.js" */
/** @import { Analysis, Belief, Kind } from "../types.js" */
/** @import { Timeline } from "./timeline.js" */
import { Refusal } from "../bridge.js";
import { recall, remember } from "../memory.js";
import { originOf } from "./notation.js";

export class Advice {
  shows = { score: recall("shows.score", true), beliefs: recall("shows.beliefs", false) };
  /** The latest score and its ply. It stays while a rival thinks. @type {?(Analysis & {ply: number})} */
  analysis = null;
  /** @type {?string} */
  hint = null;
  /** @type {Belief[]} */
  beliefs = [];
  #position = "";
  /** The kinds of request that are under way. Each has one at a time, however fast the positions go by. */
  #busy = new Set();

  /** @param {Timeline} timeline @param {Kind[]} kinds @param {?StudyLine} study @param {() => void} changed */
  constructor(timeline, kinds, study, changed) {
    this.study = study;
    this.timeline = timeline;
    this.kinds = kinds;
    this.changed = changed;
  }

  /** Drops what was about another position, and says whether there was one. */
  follow() {
    const { state, frame } = this.timeline;
    const position = JSON.stringify([frame.ply, frame.pieces, state.seat, state.phase]);
    if (position === this.#position) return false;
    [this.#position, this.hint, this.beliefs] = [position, null, []];
    const age = frame.ply - (this.analysis?.ply ?? 0);
    const isRecent = this.timeline.isLive && age > 0 && age <= state.players.length;
    // At a shared screen, one seat's score would tell the next about its pieces.
    const isPrivate = state.variant.secrets && state.players.filter(({ kind }) => kind === "here").length > 1;
    if (!isRecent || (isPrivate && this.analysis?.seat !== state.seat)) this.analysis = null;
    return true;
  }

  /** @param {"score" | "beliefs"} name */
  toggle(name) {
    this.shows[name] = !this.shows[name];
    remember(`shows.${name}`, this.shows[name]);
    this.beliefs = [];
    this.refresh();
    this.changed();
  }

  /** A score would give a puzzle away. */
  get showsScore() {
    return this.shows.score && !this.study?.puzzle;
  }

  /** Whether some pieces are hidden from this screen. */
  get hasSecrets() {
    return this.timeline.frame.pieces.some(({ letter }) => letter === "U");
  }

  /** Asks the engine about the position. */
  refresh() {
    const { phase, hurried } = this.timeline.state;
    if (phase === "arrange" || (hurried && phase === "play")) return;
    if (this.showsScore) this.#fetch("analysis", (analysis) => analysis?.score && this.#takeScore(analysis));
    if (this.shows.beliefs && this.hasSecrets && !this.study)
      this.#fetch("beliefs", ({ pieces }) => (this.beliefs = this.shows.beliefs ? pieces : []), {
        guess: true,
      });
  }

  /** Among three or more sides, a rival's score says little about one's own. @param {Analysis} analysis */
  #takeScore(analysis) {
    const { state, frame, isLive } = this.timeline;
    const own = state.players
      .filter(({ kind, playing }) => kind === "here" && playing)
      .map(({ seat }) => seat);
    const hasTwoSides = state.players.length <= 2 || state.variant.layouts;
    if (hasTwoSides || !isLive || own.length === 0 || own.includes(analysis.seat ?? ""))
      this.analysis = { ...analysis, ply: frame.ply };
  }

  /** @param {string} name @param {(answer: any) => unknown} take @param {object} [fields] */
  async #fetch(name, take, fields) {
    if (this.#busy.has(name)) return;
    this.#busy.add(name);
    const position = this.#position;
    try {
      const answer = await this.timeline.line.ask(name, { ply: this.timeline.frame.ply, ...fields });
      if (position === this.#position) take(answer);
    } catch (error) {
      // Nobody asked for this by hand, and a broken line is reported elsewhere.
      if (!(error instanceof Refusal)) throw error;
    }
    this.#busy.delete(name);
    if (this.timeline.line.signal.aborted) return;
    if (position === this.#position) this.changed();
    else this.refresh();
  }

  async askHint() {
    const position = this.#position;
    /** @type {Analysis} */
    const analysis = await this.timeline.line.ask("analysis", {
      ply: this.timeline.frame.ply,
      thorough: true,
    });
    if (position !== this.#position) return;
    this.hint = analysis.move;
    if (analysis.score) this.#takeScore(analysis);
    this.changed();
  }

  /** Letters by seat and by the point where the piece began. @returns {Record<string, string | undefined>} */
  #guesses = () => recall(`guesses.${this.timeline.line.key}`, {});

  /** @param {string} point */
  #nameOf(point) {
    const { state, frame } = this.timeline;
    return `${state.seat} ${originOf(point, state.verdicts.slice(0, frame.ply))}`;
  }

  /** Gives a way to mark the piece now on `point`, wherever it has gone by then. @param {string} point */
  guesser(point) {
    const name = this.#nameOf(point);
    return (/** @type {string | undefined} */ letter) => {
      remember(`guesses.${this.timeline.line.key}`, { ...this.#guesses(), [name]: letter });
      this.changed();
    };
  }

  /** The chances of a piece by kind. @param {?string} point @param {string} army Of a face-down piece, or "" for any. */
  chances(point, army = "") {
    const chances = Object.entries(this.beliefs.find((belief) => belief.point === point)?.chances ?? {});
    const total = (/** @type {Kind} */ { letter }) =>
      chances.reduce((sum, [name, chance]) => sum + (name.endsWith(army + letter) ? chance : 0), 0);
    return chances.length > 0 ? this.kinds.map((kind) => ({ kind, chance: total(kind) })) : [];
  }

  /** @returns {Map<string, Note>} */
  notes() {
    const guesses = this.#guesses();
    const hasGuesses = Object.keys(guesses).length > 0;
    const unknown = this.timeline.frame.pieces.filter(({ letter }) => letter === "U");
    return new Map(
      unknown.map(({ point }) => {
        const guessed = hasGuesses && guesses[this.#nameOf(point)];
        const [likeliest] = this.chances(point).sort((a, b) => b.chance - a.chance);
        return [point, { guess: this.kinds.find(({ letter }) => letter === guessed), likeliest }];
      }),
    );
  }
}
