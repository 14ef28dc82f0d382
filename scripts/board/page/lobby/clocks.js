// The clocks that a game between people may have.

import { html, select } from "../dom.js";
import { t } from "../words/index.js";

/** @type {Record<string, {seconds: number, total?: boolean, increment?: number}>} */
export const CLOCKS = {
  "15s": { seconds: 15 },
  "30s": { seconds: 30 },
  "60s": { seconds: 60 },
  "5m": { seconds: 300, total: true, increment: 3 },
  "15m": { seconds: 900, total: true, increment: 10 },
};

/** The name of a record's clock, or none if it is not offered. @param {{seconds: number}} clock */
export const nameOfClock = ({ seconds }) =>
  Object.keys(CLOCKS).find((name) => CLOCKS[name].seconds === seconds) ?? "";

/** @param {string} chosen @param {(name: string) => void} set */
export function clockRow(chosen, set) {
  /** @type {[string, string][]} */
  const options = Object.entries(CLOCKS).map(([name, { seconds, total, increment = 0 }]) => [
    name,
    total ? t("clockForGame", seconds / 60, increment) : t("clockForMove", seconds),
  ]);
  const menu = select([["", t("noClock")], ...options], chosen, set, { id: "clock" });
  return html("label", { class: "clock-row" }, t("clock"), menu);
}
