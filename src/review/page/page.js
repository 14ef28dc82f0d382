// Steps through the reviews in the page's templates. It knows no rule: each step lists what it changes.
"use strict";

/**
 * @typedef {[number, string][]} Changes Points with their new sprites; "" clears one.
 * @typedef {{name: string, changes: Changes, trail: number[]}} Frame A move of a line, with the position before it.
 *
 * @typedef {object} ReviewStep A move of the game, with the position before it. The last step has no move.
 * @property {string} name
 * @property {Changes} changes
 * @property {string} [seat]
 * @property {string} [color]
 * @property {string} [text] What came of the move.
 * @property {number[]} [trail]
 * @property {Changes} [veil] What turns the position into the mover's view of it.
 * @property {string?} [figures]
 * @property {string?} [mark]
 * @property {string?} [sign]
 * @property {string?} [verdict] The mark in the page's language.
 * @property {string?} [comment]
 * @property {number[]?} [best]
 * @property {number[]?} [truth] The best move on the true board.
 * @property {{label: string, kind: string, frames: Frame[]}[]} [lines]
 */

(() => {
  const HEAD = 20;
  /** @type {{places: string[], steps: ReviewStep[]}} */
  let game = { places: [], steps: [] };
  let current = 0;

  /** @param {string} id */
  function element(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
  }

  /**
   * @param {string} tag
   * @param {(Node | string)[]} children
   */
  function make(tag, children, className = "") {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   */
  function shape(tag, attributes) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  }

  /** @param {number} point */
  function place(point) {
    const [x = 0, y = 0] = (game.places[point] ?? "").split(",").map(Number);
    return { x, y };
  }

  /**
   * An arrow along the points, or a ring for a flip. It stops short of both pieces' names.
   * @param {number[]} trail
   * @param {string} kind
   */
  function arrow(trail, kind) {
    const group = shape("g", { class: `arrow ${kind}` });
    const places = trail.map(place);
    const [start, second] = places;
    const [before, end] = places.slice(-2);
    if (!start || !second || !before || !end) return group;
    const length = Math.hypot(end.x - before.x, end.y - before.y);
    /** @type {[string, Record<string, string>][]} */
    let parts = [["circle", { cx: `${end.x}`, cy: `${end.y}`, r: "30" }]];
    if (length) {
      const [dx, dy] = [(end.x - before.x) / length, (end.y - before.y) / length];
      const at = (/** @type {number} */ back, side = 0) => `${end.x - back * dx - side * dy},${end.y - back * dy + side * dx}`;
      const share = 16 / Math.hypot(second.x - start.x, second.y - start.y);
      const tail = `${start.x + share * (second.x - start.x)},${start.y + share * (second.y - start.y)}`;
      const middle = places.slice(1, -1).map(({ x, y }) => `${x},${y}`);
      parts = [
        ["polyline", { points: [tail, ...middle, at(HEAD + 6)].join(" ") }],
        ["polygon", { points: [at(8), at(HEAD + 8, 11), at(HEAD + 8, -11)].join(" ") }],
      ];
    }
    group.append(...parts.map(([tag, attributes]) => shape(tag, { ...attributes, class: "halo" })));
    group.append(...parts.map(([tag, attributes]) => shape(tag, attributes)));
    return group;
  }

  /**
   * @param {Changes} changes What is drawn on top of the present step's position.
   * @param {[number[] | null | undefined, string][]} arrows
   */
  function drawBoard(changes, arrows) {
    const board = new Map([...game.steps.slice(0, current + 1).flatMap((step) => step.changes), ...changes]);
    const sprites = [...board].filter(([, id]) => id);
    element("pieces").replaceChildren(
      ...sprites.map(([point, id]) => shape("use", { href: `#${id}`, transform: `translate(${game.places[point]})` })),
    );
    element("arrows").replaceChildren(...arrows.map(([trail, kind]) => arrow(trail ?? [], kind)));
  }

  /**
   * @param {Element} parent
   * @param {Element} [chosen]
   */
  function choose(parent, chosen) {
    parent.querySelector("[aria-current]")?.removeAttribute("aria-current");
    chosen?.setAttribute("aria-current", "step");
  }

  /**
   * A line of play, with a button for each move.
   * @param {{label: string, kind: string, frames: Frame[]}} line
   */
  function lineOfPlay({ label, kind, frames }) {
    const buttons = frames.map((frame, index) => {
      const button = make("button", [frame.name]);
      button.addEventListener("click", () => {
        if (button.hasAttribute("aria-current")) return show(current);
        choose(element("note"), button);
        drawBoard(frames.slice(0, index + 1).flatMap((earlier) => earlier.changes), [[frame.trail, kind]]);
      });
      return button;
    });
    return make("p", [make("b", [label], kind), ...buttons]);
  }

  /**
   * @param {ReviewStep} step
   * @param {number} index
   * @param {string} [sign]
   */
  function title(step, index, sign = step.sign ?? "") {
    if (!step.seat) return [step.name];
    const dot = make("i", []);
    dot.style.background = step.color ?? "";
    const mark = step.mark ? [make("span", [sign], `sign ${step.mark}`)] : [];
    return [dot, `${index + 1}. ${step.seat} ${step.name}`, ...mark];
  }

  /** @param {number} wanted */
  function show(wanted) {
    current = Math.min(Math.max(wanted, 0), game.steps.length - 1);
    const step = game.steps[current];
    if (!step) return;
    const isVeiled = /** @type {HTMLInputElement} */ (element("veil")).checked;
    drawBoard(isVeiled ? (step.veil ?? []) : [], [[step.truth, "truth"], [step.trail, "played"], [step.best, "best"]]);
    const texts = [[step.text, step.figures].filter(Boolean).join(" "), step.comment].filter(Boolean);
    element("note").replaceChildren(
      make("h2", title(step, current, `${step.sign} ${step.verdict}`)),
      ...texts.map((text) => make("p", [text ?? ""])),
      ...(step.lines ?? []).map(lineOfPlay),
    );
    element("cursor").setAttribute("d", `M${current + 1} 0V100`);
    const list = element("moves");
    const button = list.querySelectorAll("button")[current];
    if (!button) return;
    choose(list, button);
    // Not scrollIntoView, which on a phone would scroll the board out of sight.
    const lowest = button.offsetTop + button.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), button.offsetTop);
  }

  function showNextMistake() {
    const marked = game.steps.flatMap((step, index) => (step.mark ? [index] : []));
    show(marked.find((index) => index > current) ?? marked[0] ?? current);
  }

  /** @type {[string, string, () => void][]} A button, its key, and what they do. */
  const controls = [
    ["first", "Home", () => show(0)],
    ["back", "ArrowLeft", () => show(current - 1)],
    ["next", "ArrowRight", () => show(current + 1)],
    ["last", "End", () => show(game.steps.length - 1)],
    ["slip", "m", showNextMistake],
  ];

  /** @param {PointerEvent} event */
  function followPointer(event) {
    const { left, width } = element("graph").getBoundingClientRect();
    if (event.buttons) show(Math.round(((event.clientX - left) / width) * (game.steps.length + 1)) - 1);
  }

  /** @param {number} number */
  function open(number) {
    const template = document.querySelectorAll("template")[number];
    if (!template) return;
    element("review").replaceChildren(template.content.cloneNode(true));
    game = JSON.parse(element("game").textContent ?? "");
    for (const [index, step] of game.steps.entries()) {
      const button = make("button", title(step, index));
      button.addEventListener("click", () => show(index));
      element("moves").append(make("li", [button]));
    }
    for (const [id, , act] of controls) element(id).addEventListener("click", act);
    for (const button of element("turns").querySelectorAll("button")) {
      button.addEventListener("click", () => show(Number(button.dataset.ply) - 1));
    }
    element("veil").addEventListener("change", () => show(current));
    element("graph").addEventListener("pointerdown", followPointer);
    element("graph").addEventListener("pointermove", followPointer);
    show(0);
  }

  const menu = /** @type {HTMLSelectElement} */ (element("games"));
  menu.addEventListener("change", () => {
    open(menu.selectedIndex);
    menu.blur();
  });
  document.addEventListener("keydown", (event) => {
    const control = controls.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
    if (!control || event.altKey || event.ctrlKey || event.metaKey || event.target === menu) return;
    event.preventDefault();
    control[2]();
  });
  open(menu.selectedIndex);
  if (/^#\d+$/.test(window.location.hash)) show(Number(window.location.hash.slice(1)) - 1);
})();
