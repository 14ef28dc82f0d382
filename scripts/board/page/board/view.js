// The board on the screen: a still backdrop, the pieces over it, and a real button on every point.

/** @import { Board, Piece, Place } from "../types.js" */
/** @import { Look } from "./armies.js" */
/** @import { Note } from "./sprites.js" */
import { html, pause, svg } from "../dom.js";
import { kindName, language, t, word } from "../words/index.js";
import { NOBODY } from "./armies.js";
import { backdrop } from "./backdrop.js";
import { arrow, burst, coordinates, dot, ring, trail } from "./marks.js";
import { Plan } from "./plan.js";
import { sprite } from "./sprites.js";

/**
 * @typedef {object} Scene
 * @property {Piece[]} pieces
 * @property {Map<string, Note>} [notes]
 * @property {string[]} [path] Of the last move.
 * @property {boolean} [fought] Whether that was a fight.
 * @property {string[]} [movable]
 * @property {string[]} [liftable] Those, and the player's pieces that have no move.
 * @property {?string} [selected]
 * @property {string[]} [targets]
 * @property {?string[]} [hint] Its two ends.
 * @property {?string[]} [better] The ends of what a review prefers to the last move.
 * @property {string[]} [flagged] The points that a refusal or a review speaks of.
 * @property {boolean} [coordinates]
 */

const HOP_MS = 210;
const RUN_MS = 70;

export class BoardView {
  /** @type {Scene} */
  #scene = { pieces: [] };
  /** Drawn pieces by point, each with a text that says how it looks. @type {Map<string, {element: SVGGElement, print: string}>} */
  #sprites = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  #points = new Map();
  #coordinates = svg("g", { class: "coordinates" });
  #under = svg("g");
  #pieces = svg("g");
  #over = svg("g");
  #backdrop = svg("svg", { class: "backdrop", "aria-hidden": "true" });
  #stage = svg(
    "svg",
    { class: "stage", "aria-hidden": "true" },
    this.#coordinates,
    this.#under,
    this.#pieces,
    this.#over,
  );
  #setting = "";
  /** The piece that is being dragged, which `show` leaves where it is. @type {?string} */
  carried = null;
  /** @type {Look[]} */
  #looks = [];
  buttons = html("div", { class: "points", role: "group" });
  element = html("div", { class: "board" }, this.#backdrop, this.#stage, this.buttons);

  /** @param {Board} board */
  constructor(board) {
    this.plan = new Plan(board, 0);
  }

  /** @param {number} rotation @param {Look[]} looks @param {boolean} hasGrounds Whether each seat's side is tinted. */
  set(rotation, looks, hasGrounds) {
    const setting = JSON.stringify([rotation, looks, language()]);
    if (setting === this.#setting) return;
    [this.#setting, this.#looks] = [setting, looks];
    const plan = (this.plan = new Plan(this.plan.board, rotation));
    this.element.style.setProperty("--ratio", String(plan.ratio));
    this.element.classList.toggle("round", plan.hasPegs);
    for (const layer of [this.#backdrop, this.#stage]) layer.setAttribute("viewBox", plan.viewBox);
    this.#backdrop.replaceChildren(...backdrop(plan, hasGrounds ? looks : []));
    this.#coordinates.replaceChildren();
    this.#pieces.replaceChildren();
    this.#sprites.clear();
    this.#layButtons();
  }

  #layButtons() {
    const { half, cell, places } = this.plan;
    const lowest = Math.max(...[...places.values()].map(({ y }) => y));
    const entry = [...places].find(([, { y }]) => y === lowest)?.[0];
    for (const [point, { x, y }] of places) {
      const place = { "--x": x / half.x, "--y": y / half.y, "--w": cell.x / half.x, "--h": cell.y / half.y };
      this.#points.set(
        point,
        html("button", { type: "button", "data-point": point, tabindex: point === entry ? 0 : -1, ...place }),
      );
    }
    this.buttons.ariaLabel = t("board");
    this.buttons.replaceChildren(...this.#points.values());
  }

  /** @param {Piece} piece */
  #lookOf = (piece) => this.#looks[(piece.army ?? 0) - 1] ?? NOBODY;

  /** Those that are shown. */
  get notes() {
    return this.#scene.notes;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { plan } = this;
    const { path = [], targets = [], flagged = [], selected, hint, better } = scene;
    if (scene.coordinates === false) this.#coordinates.replaceChildren();
    else if (scene.coordinates && !this.#coordinates.firstChild)
      this.#coordinates.append(...coordinates(plan));
    const standing = new Map(scene.pieces.map((piece) => [piece.point, piece]));
    const end = path.at(-1);
    this.#placePieces(standing);
    this.#under.replaceChildren(...(path.length > 1 ? [trail(plan, path)] : []));
    const marks = [
      end && scene.fought && !standing.has(end) && burst(plan, end),
      end && standing.has(end) && ring(plan, end, scene.fought ? "fought" : "moved"),
      selected && ring(plan, selected, "selected"),
      ...targets.map((point) => (standing.has(point) ? ring(plan, point, "target") : dot(plan, point))),
      ...flagged.filter((point) => plan.places.has(point)).map((point) => ring(plan, point, "flagged")),
      better && arrow(plan, better[0], better[1], "better"),
      hint && arrow(plan, hint[0], hint[1], "hint"),
    ];
    this.#over.replaceChildren(...marks.flatMap((mark) => (mark ? [mark] : [])));
    for (const { point, kind } of plan.board.points) this.#describe(point, kind, standing.get(point));
  }

  /** @param {Map<string, Piece>} standing */
  #placePieces(standing) {
    for (const { point } of this.plan.board.points) {
      const [piece, note] = [standing.get(point), this.#scene.notes?.get(point) ?? {}];
      const print = piece && JSON.stringify([piece, note]);
      const drawn = this.#sprites.get(point);
      if (drawn?.print === print || (piece && point === this.carried)) continue;
      drawn?.element.remove();
      this.#sprites.delete(point);
      if (!piece || !print) continue;
      const element = svg(
        "g",
        { transform: this.plan.to(point) },
        sprite(this.plan, piece, this.#lookOf(piece), note),
      );
      this.#pieces.append(element);
      this.#sprites.set(point, { element, print });
    }
  }

  /** @param {string} point @param {string} site @param {Piece} [piece] */
  #describe(point, site, piece) {
    const button = /** @type {HTMLButtonElement} */ (this.#points.get(point));
    const isTarget = this.#scene.targets?.includes(point) ?? false;
    const guess = this.#scene.notes?.get(point)?.guess;
    const kind = this.plan.board.kinds.find(({ letter }) => letter === piece?.letter);
    const name = kind ? kindName(kind) : t(piece?.down ? "faceDown" : this.plan.hasPegs ? "peg" : "piece");
    const parts = [
      point,
      word(`site.${site}`, ""),
      piece && `${this.#lookOf(piece).name} ${name}`.trim(),
      guess && t("guessed", kindName(guess)),
      isTarget && t("target"),
    ];
    const title = parts.filter(Boolean).join(", ");
    if (button.title !== title) button.title = button.ariaLabel = title;
    button.classList.toggle("movable", this.#scene.movable?.includes(point) ?? false);
    button.classList.toggle("liftable", this.canLift(point));
    button.classList.toggle("target", isTarget);
    button.ariaPressed = point === this.#scene.selected ? "true" : null;
  }

  /** @param {string} point */
  canLift = (point) => this.#scene.liftable?.includes(point) ?? false;

  /** Takes a piece off its point, to be drawn afresh by the next `show`. @param {string} point */
  #loosen(point) {
    const drawn = this.#sprites.get(point);
    if (!drawn) return null;
    drawn.print = "";
    if (drawn.element.nextSibling) this.#pieces.append(drawn.element);
    return drawn.element;
  }

  /** Holds a piece under the pointer. @param {string} point @param {number} clientX @param {number} clientY */
  carry(point, clientX, clientY) {
    this.carried = point;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#stage.getScreenCTM()?.inverse());
    this.#loosen(point)?.setAttribute("transform", `translate(${x} ${y}) scale(1.12)`);
  }

  /** Sends the piece at the start of `path` along it. @param {string[]} path */
  async travel(path) {
    if (path.length < 2 || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frame = (/** @type {Place} */ { x, y }, scale = 1) => ({
      transform: `translate(${x}px, ${y}px) scale(${scale})`,
    });
    const places = path.map((point) => this.plan.at(point));
    const frames = places.flatMap((place, index) => {
      const before = places[index - 1];
      if (!before || !this.plan.hasPegs) return [frame(place)];
      return [frame({ x: (before.x + place.x) / 2, y: (before.y + place.y) / 2 - 0.25 }, 1.3), frame(place)];
    });
    const duration = this.plan.hasPegs ? HOP_MS * (path.length - 1) : 160 + RUN_MS * (path.length - 1);
    this.#loosen(path[0])?.animate(frames, {
      duration,
      fill: "forwards",
      easing: this.plan.hasPegs ? "linear" : "ease-in-out",
    });
    // An animation's own promise waits for as long as its tab is hidden.
    await pause(duration);
  }

  /** @param {string} from @param {Place} heading */
  focusBeside(from, heading) {
    this.#focus(this.plan.neighbour(from, heading));
  }

  /** Goes round the targets, or with nothing selected the pieces that can move. @param {string} from @param {number} step */
  focusNextChoice(from, step) {
    const { targets = [], movable = [] } = this.#scene;
    const choices = targets.length > 0 ? targets : movable;
    const next = choices.at((choices.indexOf(from) + step) % choices.length);
    if (next) this.#focus(next);
  }

  /** @param {string} chosen */
  #focus(chosen) {
    for (const [point, button] of this.#points) button.tabIndex = point === chosen ? 0 : -1;
    this.#points.get(chosen)?.focus();
  }
}
