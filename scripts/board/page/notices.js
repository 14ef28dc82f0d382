// Messages and questions that appear over the page.

/** @import { Child } from "./dom.js" */
import { Refusal } from "./bridge.js";
import { button, byId, html } from "./dom.js";
import { explain, t } from "./words/index.js";

/** The refusal that is shown. @type {?Refusal} */
let shown = null;

/** The message stays until it is closed, or the reader does something else. @param {string} text */
export function notify(text) {
  shown = null;
  byId("notice").replaceChildren(
    html("p", {}, text),
    button("dismiss", "×", dismiss, { "aria-label": t("close") }),
  );
}

export function dismiss() {
  shown = null;
  byId("notice").replaceChildren();
}

/** After a change of language. */
export const translateNotice = () => (shown ? complain(shown) : dismiss());

/** Shows a refusal. Anything else is a bug, and is thrown on. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "left") return;
  notify(explain(error));
  shown = error;
}

/**
 * Resolves to the value of the button that closed it, or to null.
 * @param {string} title @param {Child[]} parts @param {string} way The label of the way out.
 * @returns {Promise<?string>}
 */
export function showDialog(title, parts, way) {
  const click = (/** @type {{target: Element}} */ { target }) => {
    const pressed = target.closest("button");
    if (pressed || target === dialog) dialog.close(pressed?.value);
  };
  const heading = html("h2", { id: "question" }, title);
  const cancel = html("button", { id: "cancel", type: "button", class: "quiet" }, way);
  const dialog = html(
    "dialog",
    { "aria-labelledby": "question", click },
    html("div", {}, heading, ...parts, cancel),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue || null);
    }),
  );
}

/**
 * Resolves to the value of the chosen option, or to null.
 * @param {string} question @param {{value: string, label: Child}[]} options
 * @param {{look?: string, note?: string}} [more] A class for the list of options, and a text above it.
 */
export function choose(question, options, { look = "", note } = {}) {
  const choices = options.map(({ value, label }) => html("button", { type: "button", value }, label));
  const parts = [note && html("p", {}, note), html("div", { class: `choices ${look}` }, ...choices)];
  return showDialog(question, parts, t("cancel"));
}
