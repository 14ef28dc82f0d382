// Reads the protocol's moves and verdicts. What is legal, and who wins a fight, is the engine's to say.

/** @import { Verdict } from "../types.js" */

import { word } from "../words/index.js";

/** How a move is joined in the list, by its outcome. @type {Record<string, string>} */
const FIGHTS = { wins: ">", loses: "<", trades: "=" };

/** The sign of each mark of a review. @type {Record<string, string>} */
export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** A move's two points, or null for a word such as `pass`. @param {string} move */
export const endsOf = (move) => /^([a-z]\d+)([a-z]\d+)$/.exec(move)?.slice(1) ?? null;

/** @param {Verdict} [verdict] */
export const isFight = (verdict) => verdict !== undefined && verdict.outcome in FIGHTS;

/** The points that a move passes. @param {Verdict} [verdict] */
export function pathOf(verdict) {
  if (!verdict) return [];
  return verdict.path.length > 0 ? verdict.path : [...new Set(endsOf(verdict.move))];
}

/** @param {string} move @param {string} [outcome] */
export function written(move, outcome = "") {
  const ends = endsOf(move);
  const [name] = move.split("@");
  return ends ? [...new Set(ends)].join(FIGHTS[outcome] ?? "–") : word(`move.${name}`, name);
}

/** Where the piece now on `point` stood before `verdicts`, which names it for good. @param {string} point @param {Verdict[]} verdicts */
export function originOf(point, verdicts) {
  return verdicts.reduceRight((at, { move, outcome }) => {
    const ends = endsOf(move);
    return ends?.[1] === at && outcome !== "loses" ? ends[0] : at;
  }, point);
}
