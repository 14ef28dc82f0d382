// The page's language. Refusals and the titles of house rules come from the engine, already worded.

/** @import { Refusal } from "../bridge.js" */
/** @import { Kind } from "../types.js" */
import { recall, remember } from "../memory.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

let current = recall("language", navigator.language.startsWith("zh") ? "zh" : "en");

export const language = () => current;

export function switchLanguage() {
  current = current === "zh" ? "en" : "zh";
  remember("language", current);
}

/** @param {string} key @param {string} otherwise */
export const word = (key, otherwise) => (current === "zh" ? zh[key] : en[key]) ?? otherwise;

/** The text for `key`, with `{0}`, `{1}` and so on filled in. @param {string} key @param {(string | number)[]} parts */
export const t = (key, ...parts) => word(key, key).replace(/\{(\d)\}/g, (_, index) => String(parts[index]));

/** @param {string} name */
export const variantName = (name) => word(`variant.${name}`, name);

/** @param {Kind} kind */
export const kindName = (kind) => (current === "zh" ? kind.chinese : kind.english);

/** @param {Refusal} refusal */
export const explain = ({ code, message, texts, reword }) =>
  code === "offline" ? t("offline") : reword(texts[current] ?? message);

/** Only the impossible is 0%, and only the certain 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return `${Math.min(chance < 1 ? 99 : 100, Math.round(100 * chance))}%`;
}
