// Games and their records.

import { bytesOf, optionalText, refuseOthers, seedOf, text } from "./arguments.js";
import { useNetworks } from "./assets.js";
import * as core from "./core.js";
import { errorFromJson } from "./error.js";

/** @import { QijuError } from "./error.js" */
/** @import { Chances, Comment, Contents, GameOptions, Geometry, Piece, PictureOptions } from "./types.js" */
/** @import { Seat, Status, Variant, Verdict } from "./types.js" */

/** Lets this file pass a constructor what the module has made, which its type does not offer to others. */
const internal = (/** @type {core.Game | core.Record} */ made) => /** @type {any} */ (made);
const seatOf = (/** @type {unknown} */ seat) => optionalText(seat, "the seat");

/** @type {(game: Game) => core.Game} */
let coreOf;

/**
 * @param {Variant} variant
 * @param {GameOptions} options
 */
function open(variant, { seed, fen, preset, rules = {}, layouts = {}, ...rest }) {
  refuseOthers(rest, "Game");
  const config = new core.Config(text(variant, "the variant"), seedOf(seed));
  try {
    for (const [name, value] of Object.entries({ preset, ...rules })) {
      if (value !== undefined) config.setKeyword(name, String(value));
    }
    for (const [seat, layout] of Object.entries(layouts)) config.setUp(seat, text(layout, "a layout"));
    return config.open(optionalText(fen, "the FEN"));
  } finally {
    config.free();
  }
}

/**
 * @param {string} json
 * @returns {Chances}
 */
const byPoint = (json) => Object.fromEntries(JSON.parse(json).map((/** @type {any} */ it) => [it.point, it.chances]));

/** A referee with the game's history. A call that throws changes nothing. */
export class Game {
  /** @type {core.Game} */
  #core;

  static {
    coreOf = (game) => game.#core;
  }

  /**
   * @param {Variant} [variant]
   * @param {GameOptions} [options]
   */
  constructor(variant = "cc2", options = {}) {
    const given = /** @type {unknown} */ (variant);
    this.#core = given instanceof core.Game ? given : open(variant, options);
  }

  /** @returns {Variant} */
  get variant() {
    return /** @type {Variant} */ (this.#core.variant());
  }

  /**
   * The house rules that were set.
   * @returns {Record<string, string>}
   */
  get rules() {
    return Object.fromEntries(JSON.parse(this.#core.rules()));
  }

  /** @returns {Status} */
  get status() {
    return JSON.parse(this.#core.status());
  }

  /** The seat to move, or null once the game is over. */
  get turn() {
    return this.status.turn;
  }

  get isOver() {
    return this.turn === null;
  }

  /**
   * The seats that are neither out nor finished.
   * @returns {Seat[]}
   */
  get playing() {
    return JSON.parse(this.#core.playing());
  }

  /** How many moves have been made. */
  get plies() {
    return this.#core.plies();
  }

  /** The moves so far, with their endings if they cannot be replayed without. */
  get moves() {
    return this.#core.moves();
  }

  /** @param {Seat} [seat] Writes `U` for the pieces that are hidden from this seat. */
  fen(seat) {
    return this.#core.fen(seatOf(seat));
  }

  /**
   * The position's hash, as 16 hex digits. Without a seat it gives the hidden pieces away.
   * @param {Seat} [seat]
   */
  key(seat) {
    return this.#core.key(seatOf(seat));
  }

  /**
   * @param {string} [from] Lists only the moves from this point.
   * @returns {string[]}
   */
  legalMoves(from) {
    return JSON.parse(this.#core.legalMoves(optionalText(from, "the point")));
  }

  /**
   * Judges a move and makes it.
   * @param {string} move
   * @returns {Verdict}
   */
  play(move) {
    return JSON.parse(this.#core.play(text(move, "the move")));
  }

  undo() {
    this.#core.undo();
  }

  /**
   * Makes the next of the moves that were taken back.
   * @returns {Verdict}
   */
  redo() {
    return JSON.parse(this.#core.redo());
  }

  /** The moves that `redo` would make, in their order. */
  get redoable() {
    return this.#core.redoable();
  }

  /**
   * Replaces move number `ply`, counted from 1, and makes the later moves again as far as they stay legal.
   * @param {number} ply
   * @param {string} move
   * @returns {{kept: number, dropped: string[], refusal: QijuError | null}}
   */
  correct(ply, move) {
    if (ply >>> 0 !== ply) throw new TypeError(`the ply must be a whole number from 1, and is ${ply}`);
    const { kept, dropped, refusal } = JSON.parse(this.#core.correct(ply, text(move, "the move")));
    return { kept, dropped, refusal: refusal && errorFromJson(JSON.stringify(refusal)) };
  }

  /**
   * A copy that holds only what the seat knows.
   * @param {Seat} seat
   */
  seenBy(seat) {
    return new Game(internal(this.#core.seenBy(text(seat, "the seat"))));
  }

  /**
   * The chances for the pieces hidden from a seat, with every arrangement as likely as any other.
   * @param {Seat} [seat]
   */
  belief(seat) {
    return byPoint(this.#core.belief(seatOf(seat)));
  }

  /**
   * As `belief`, but going by how people lay out and play. It may have to fetch the networks.
   * @param {Seat} [seat]
   */
  async guess(seat) {
    const now = this.#core.copy();
    try {
      await useNetworks(core.missingNetworks(now.variant()));
      return byPoint(now.guess(seatOf(seat)));
    } finally {
      now.free();
    }
  }

  /**
   * The pieces as a seat sees them, or else all that the game was given.
   * @param {Seat} [seat]
   * @returns {Piece[]}
   */
  pieces(seat) {
    return JSON.parse(this.#core.pieces(seatOf(seat)));
  }

  /**
   * The board, for drawing it.
   * @returns {Geometry}
   */
  geometry() {
    return JSON.parse(this.#core.geometry());
  }

  /** @param {PictureOptions} [options] */
  svg({ seat, chinese = false, ...rest } = {}) {
    refuseOthers(rest, "svg");
    return this.#core.picture(seatOf(seat), chinese, true);
  }

  /** A diagram in plain text. */
  toString() {
    return this.#core.picture(undefined, false, false);
  }

  /** @param {Record<string, string | number>} [tags] */
  record(tags = {}) {
    const record = new GameRecord(internal(this.#core.record()));
    for (const [key, value] of Object.entries(tags)) record.setTag(key, String(value));
    return record;
  }

  copy() {
    return new Game(internal(this.#core.copy()));
  }

  /** Gives the game's memory back now. The garbage collector would, but only between tasks. */
  free() {
    this.#core.free();
  }
}

/** A stored game with its tags and comments. `String(record)` is the game on one line. */
export class GameRecord {
  /** @type {core.Record} */
  #core;

  /** @param {Contents} contents One game, in any form that qiju reads. */
  constructor(contents) {
    this.#core = contents instanceof core.Record ? contents : new core.Record(bytesOf(contents));
  }

  /** @returns {Variant} */
  get variant() {
    return /** @type {Variant} */ (this.#core.variant());
  }

  /** @returns {Readonly<Record<string, string>>} */
  get tags() {
    return Object.freeze(Object.fromEntries(JSON.parse(this.#core.tags())));
  }

  /** @returns {Comment[]} */
  get comments() {
    return JSON.parse(this.#core.comments());
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setTag(key, value) {
    this.#core.setTag(text(key, "the key"), text(value, "the value"));
  }

  /** The game after its last move. An illegal move is refused here. */
  game() {
    return new Game(internal(this.#core.game()));
  }

  /**
   * A record of `game` with these tags and comments.
   * @param {Game} game
   */
  withGame(game) {
    return new GameRecord(internal(this.#core.withGame(coreOf(game))));
  }

  toString() {
    return this.#core.line();
  }

  toJSON() {
    return this.toString();
  }

  /** As `Game.free`. */
  free() {
    this.#core.free();
  }
}

/**
 * The games in a file: records, typed moves, JSON, or a `.jgs` replay of QQ Games.
 * @param {Contents} contents
 * @param {{onError?: (error: QijuError) => void}} [options] With `onError`, a bad game spoils no other.
 */
export function read(contents, { onError, ...rest } = {}) {
  refuseOthers(rest, "read");
  return core.Record.allIn(bytesOf(contents)).flatMap((found) => {
    if (found instanceof core.Record) return [new GameRecord(internal(found))];
    if (!onError) throw found;
    onError(found);
    return [];
  });
}
