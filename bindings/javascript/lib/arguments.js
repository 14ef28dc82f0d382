// Checks of what callers pass, since WebAssembly would misread a wrong type and the protocol a stray space.

import { QijuError } from "./error.js";

/**
 * @param {unknown} value
 * @param {string} what
 */
export function text(value, what) {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string, and is ${typeof value}`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 */
export const optionalText = (value, what) => (value === undefined || value === null ? undefined : text(value, what));

/**
 * A value as one word of a command.
 * @param {unknown} value
 * @param {string} what
 */
export function word(value, what) {
  if (!/^[\w@:,.-]+$/.test(String(value))) throw new QijuError("syntax", `${what} cannot be ${JSON.stringify(String(value))}`);
  return String(value);
}

/** @param {number | bigint | undefined} seed */
export function seedOf(seed) {
  if (seed === undefined) return undefined;
  const isWhole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (isWhole && BigInt.asUintN(64, BigInt(seed)) === BigInt(seed)) return BigInt(seed);
  throw new QijuError("bad-option", `seed cannot be ${seed}: write a whole number from 0 to 2n ** 64n - 1n`);
}

/** @param {import("./types.js").Contents} contents */
export function bytesOf(contents) {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  throw new TypeError("the contents of a file must be a string, a Uint8Array or an ArrayBuffer");
}

/**
 * Refuses a member that is left over once the known ones are taken, since it is probably misspelt.
 * @param {object} rest
 * @param {string} what
 */
export function refuseOthers(rest, what) {
  const [name] = Object.keys(rest);
  if (name !== undefined) throw new QijuError("bad-option", `${what} has no option ${JSON.stringify(name)}`);
}
