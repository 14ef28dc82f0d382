// What the protocol can answer at once, on this thread.

import { bytesOf, refuseOthers, seedOf, text, word } from "./arguments.js";
import * as core from "./core.js";
import { errorFromJson } from "./error.js";

/** @import { Contents, Language, RuleInfo, Seat, Variant, VariantInfo } from "./types.js" */

/** @type {Language} */
export let language = "en";

/**
 * Runs commands in a new session, and returns the last reply.
 * @param {string[]} lines
 * @param {Uint8Array} [file] The contents of the file that they name.
 */
export function ask(lines, file) {
  const session = new core.Session(true);
  let reply = "null";
  try {
    session.setFile(file);
    for (const line of [`setoption name Language value ${language}`, ...lines]) {
      if (!session.send(line, { write: (json) => (reply = json) })) throw errorFromJson(reply);
    }
    return JSON.parse(reply);
  } finally {
    session.free();
  }
}

/**
 * Chooses the language of errors, of the titles of rules, and of reviews.
 * @param {Language} chosen
 */
export function setLanguage(chosen) {
  ask([`setoption name Language value ${word(chosen, "the language")}`]);
  language = chosen;
  core.setLanguage(chosen);
}

/**
 * The games that qiju plays.
 * @returns {VariantInfo[]}
 */
export const variants = () => ask(["variants"]).variants;

/**
 * The house rules of a variant, for a menu, with their values under a preset or else their defaults.
 * @param {Variant} variant
 * @param {string} [preset]
 * @returns {RuleInfo[]}
 */
export function rules(variant, preset) {
  const presets = preset === undefined ? [] : [`preset ${word(preset, "the preset")}`];
  return ask([`variant ${word(text(variant, "the variant"), "the variant")}`, ...presets, "rules"]).rules;
}

/**
 * A checked Junqi layout, as its 25 letters and as a `.jql` file.
 * @param {"best" | "random" | Contents} source A layout in any form that qiju reads, or which kind to draw.
 * @param {{variant?: Variant, seat?: Seat, seed?: number | bigint}} [options]
 * @returns {{letters: string, jql: Uint8Array}}
 */
export function layout(source, { variant = "junqi-dark", seat = "p1", seed, ...rest } = {}) {
  refuseOthers(rest, "layout");
  const file = source === "best" || source === "random" ? undefined : bytesOf(source);
  const lines = [
    `variant ${word(variant, "the variant")}`,
    `setoption name Seed value ${seedOf(seed) ?? "random"}`,
    `setup ${word(seat, "the seat")} ${file ? "file layout" : source}`,
  ];
  const { layout: letters, jql } = ask(lines, file);
  return { letters, jql: Uint8Array.from(jql.match(/../g), (/** @type {string} */ hex) => parseInt(hex, 16)) };
}
