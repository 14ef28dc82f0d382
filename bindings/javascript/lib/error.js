/** @import { ErrorCode, Seat } from "./types.js" */

/** A refusal. Its members are those of the protocol's JSON `error`, and its text is the `message`. */
export class QijuError extends Error {
  name = "QijuError";
  /** What exactly is wrong, as a stable word. @type {string | null} */
  cause = null;
  /** @type {string[]} */
  points = [];
  /** @type {string[]} */
  pieces = [];
  /** @type {Seat[]} */
  seats = [];
  /** @type {string | null} */
  move = null;
  /** @type {number | null} */
  ply = null;
  /** @type {{ply: number, move: string}[]} */
  contradicts = [];
  /** @type {string | null} */
  explanation = null;

  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} json */
export function errorFromJson(json) {
  const { text, ...members } = JSON.parse(json);
  delete members.type;
  return Object.assign(new QijuError(members.code, text), members);
}
