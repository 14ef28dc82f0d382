// Makes elements, and keeps them up to date. Text goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes */

/** By type of event. They are kept apart from the elements so that `refill` can replace them. @type {WeakMap<EventTarget, Record<string, Listener>>} */
const listeners = new WeakMap();

/** @param {Event} event */
const dispatch = (event) =>
  listeners.get(/** @type {EventTarget} */ (event.currentTarget))?.[event.type]?.(event);

/** @param {Element} element @param {Record<string, Listener>} own */
function setListeners(element, own) {
  listeners.set(element, own);
  for (const type of Object.keys(own)) element.addEventListener(type, dispatch);
}

/**
 * A function is a listener, and a name that begins with `--` a CSS variable.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  /** @type {Record<string, Listener>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") own[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  setListeners(element, own);
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
const nodesOf = (children) =>
  children.flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id @param {Child} label @param {() => unknown} click @param {Attributes} more */
export const button = (id, label, click, more = {}) =>
  html("button", { id, type: "button", click, ...more }, label);

/** @param {Child[]} children */
export const row = (...children) => html("div", { class: "row" }, ...children);

/**
 * @param {[string, string][]} options Values with their labels.
 * @param {string} chosen @param {(value: string) => unknown} choose @param {Attributes} more
 */
export function select(options, chosen, choose, more) {
  const items = options.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  return html("select", { ...more, change: (event) => choose(event.target.value) }, ...items);
}

/**
 * Makes the children of `parent` like these. An element with the same tag and `id` is changed in place,
 * so that the focus, a half-made click and an open menu all survive.
 * @param {Element} parent @param {Child[]} children
 */
export function refill(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = nodesOf(children).map((fresh) => {
    const at = spare.findIndex((old) => old.nodeName === fresh.nodeName && idOf(old) === idOf(fresh));
    return at < 0 ? fresh : updated(spare.splice(at, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.id : "");

/** @param {Node} old @param {Node} fresh Of the same kind. */
function updated(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const model = /** @type {HTMLInputElement} */ (fresh);
  const { value, checked } = model;
  copyAttributes(model, old);
  setListeners(old, listeners.get(model) ?? {});
  refill(old, ...model.childNodes);
  if (old instanceof HTMLInputElement && old.type === "checkbox") old.checked = checked;
  else if (old instanceof HTMLInputElement && old !== document.activeElement) old.value = value;
  else if (old instanceof HTMLSelectElement && old.value !== value) old.value = value;
  return old;
}

/** @param {HTMLElement} from @param {HTMLElement | SVGElement} to */
function copyAttributes(from, to) {
  // Whether `details` are open is the reader's choice.
  for (const name of to.getAttributeNames())
    if (!from.hasAttribute(name) && name !== "open") to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    // The content security policy forbids the attribute, but not the property.
    if (name === "style") to.style.cssText = value;
    else to.setAttribute(name, value);
  }
}

/**
 * Makes a double click act once, even where its first half has opened or closed a dialog.
 * Fields, other points of the board and what is marked `data-repeats` take every click.
 */
export function ignoreDoubleClicks() {
  /** @type {?Element} */
  let before = null;
  const filter = (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const isOtherPoint = target !== before && [before, target].every((each) => each?.matches("[data-point]"));
    before = target;
    if (event.detail < 2 || isOtherPoint || target.closest("label, input, summary, [data-repeats]")) return;
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("click", filter, { capture: true });
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
