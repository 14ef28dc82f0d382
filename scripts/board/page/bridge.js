// Requests to the bridge.

import { send } from "./transport.js";
import { language } from "./words/index.js";

export const RETRY_MS = 700;

export class Refusal extends Error {
  /** Lets a screen put the text in its own words. */
  reword = (/** @type {string} */ text) => text;

  /**
   * @param {string} code @param {string} text
   * @param {{points?: string[], texts?: Record<string, string>}} [more] The points that it is about, and its text by language.
   */
  constructor(code, text, { points = [], texts = {} } = {}) {
    super(text);
    this.code = code;
    this.points = points;
    this.texts = texts;
  }
}

/** @param {string} name @param {object} fields @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask(name, fields = {}, signal) {
  let response, answer;
  try {
    response = await send(name, JSON.stringify({ ...fields, language: language() }), signal);
    answer = await response.json();
  } catch (error) {
    throw new Refusal(signal?.aborted ? "left" : "offline", String(error));
  }
  if (!response.ok) throw new Refusal(answer.code, answer.text, answer);
  return answer;
}

/** Whether trying again later may help. @param {unknown} error */
export const isPassing = (error) =>
  error instanceof Refusal && ["offline", "engine-down"].includes(error.code);
