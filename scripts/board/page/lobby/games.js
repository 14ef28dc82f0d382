// The games that this browser has played, and records from files.

import { ask, Refusal } from "../bridge.js";
import { button, html } from "../dom.js";
import { hexOf } from "../files.js";
import { forgetGame, knownGames } from "../memory.js";
import { choose, complain, notify } from "../notices.js";
import { language, t, variantName } from "../words/index.js";

const MOST_FILE_BYTES = 16 << 20;

/** @param {string} key */
async function remove(key) {
  if (!(await choose(t("confirmDelete"), [{ value: "yes", label: t("delete") }]))) return;
  try {
    await ask("delete", { key });
  } catch (error) {
    // A game that others are in stays for them.
    if (!(error instanceof Refusal && ["no-game", "shared", "reinvited", "damaged"].includes(error.code)))
      return complain(error);
  }
  forgetGame(key);
}

/** @param {() => void} changed */
export function gameRows(changed) {
  return knownGames().map(({ key, variant, moves, over, time }, index) => {
    const when = new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    const detail = html("small", {}, `${over ? t("finished") : t("movesMade", moves + 1)} · ${when}`);
    return html(
      "li",
      {},
      html("a", { href: `#seat=${key}` }, variantName(variant), detail),
      button(`delete-${index}`, t("delete"), () => remove(key).then(changed), { class: "quiet" }),
    );
  });
}

/** The first records of a file, and how many it has. @param {File} file @returns {Promise<{records: string[], count: number}>} */
export async function readFile(file) {
  const {
    records,
    count,
    errors = [],
  } = await ask("read", { bytes: await hexOf(file, MOST_FILE_BYTES), several: true });
  if (errors.length > 0) notify(t("someUnreadable", errors.length, errors[0]));
  return { records, count };
}

/** A record's game, length and tags. @param {string} record */
function labelOf(record) {
  const [, variant, tags, rest] = /^(\S+)((?:"(?:\\.|[^"\\])*"|[^"])*?) (?:startpos|fen )(.*)/.exec(record) ?? [];
  const moves = rest.split(" moves ")[1]?.split(" ").length ?? 0;
  const length = t(moves === 1 ? "oneMove" : "moveCount", moves);
  return [`${variantName(variant)} · ${length}`, html("small", {}, tags)];
}

/** Asks which, if there are several. @param {string[]} records @param {number} count */
export async function pickRecord(records, count) {
  if (count === 1) return records[0];
  const options = records.map((value, index) => ({
    value,
    label: html("span", {}, `${index + 1}. `, ...labelOf(value)),
  }));
  return choose(t(records.length < count ? "whichOfFirst" : "whichRecord", count, records.length), options, {
    look: "records",
  });
}
