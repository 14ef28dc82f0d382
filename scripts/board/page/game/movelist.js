// The list of moves, and the buttons that step through it.

/** @import { Coach } from "../study/review.js" */
/** @import { Cast } from "./cast.js" */
/** @import { Timeline } from "./timeline.js" */
import { badge } from "../board/armies.js";
import { html, refill, svg } from "../dom.js";
import { t } from "../words/index.js";
import { isFight, MARKS, written } from "./notation.js";

/** Each with its icon, and the ply that it leads to. @type {Record<string, [string, (ply: number) => number]>} */
export const STEPS = {
  first: ["M4 3v10M12 3 7 8l5 5", () => 0],
  previous: ["M10.5 3l-5 5 5 5", (ply) => ply - 1],
  next: ["M5.5 3l5 5-5 5", (ply) => ply + 1],
  last: ["M12 3v10M4 3l5 5-5 5", () => Infinity],
};

export class MoveList {
  list = html("ol", { id: "moves" });
  steps = html("div", { class: "row steps", "data-repeats": true });
  /** How each row looks, so that a new move adds one row and no more. @type {string[]} */
  #prints = [];
  #shown = "";

  /** @param {Timeline} timeline @param {Coach} coach */
  constructor(timeline, coach) {
    this.coach = coach;
    this.timeline = timeline;
  }

  /** @param {Cast} cast */
  draw(cast) {
    const { timeline } = this;
    const { ply } = timeline.frame;
    this.list.ariaLabel = t("moves");
    this.list.hidden = this.steps.hidden = cast.state.phase === "arrange";
    this.steps.classList.toggle("spare", cast.state.phase === "play" && timeline.isLive);
    this.#drawRows(cast);
    const buttons = Object.entries(STEPS).map(([id, [d, choose]]) => {
      const isIdle = choose(ply) <= ply ? ply === 0 : timeline.isLive;
      const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d }));
      return html(
        "button",
        {
          id,
          type: "button",
          title: t(id),
          "aria-disabled": String(isIdle),
          click: () => timeline.go(choose),
        },
        icon,
      );
    });
    refill(this.steps, ...buttons);
    this.#mark(ply);
  }

  /** Scrolls only when something has changed, or the reader could not. @param {number} ply */
  #mark(ply) {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.list.children[ply - 1];
    const shown = `${ply} ${this.list.clientHeight}`;
    if (current instanceof HTMLElement) {
      current.ariaCurrent = "step";
      if (shown !== this.#shown) this.list.scrollTop = current.offsetTop - this.list.clientHeight / 2;
    }
    this.#shown = shown;
  }

  /** @param {Cast} cast */
  #drawRows(cast) {
    const { verdicts, players } = cast.state;
    const looks = new Map(players.map(({ seat }) => [seat, cast.look(seat)]));
    const marks = new Map(this.coach.review?.analysis.map(({ ply, mark }) => [ply, mark]));
    const prints = verdicts.map(
      ({ seat, move, outcome }, index) =>
        `${looks.get(seat)?.fill} ${written(move, outcome)} ${marks.get(index + 1)}`,
    );
    let kept = 0;
    while (kept < prints.length && prints[kept] === this.#prints[kept]) kept += 1;
    while (this.list.children.length > kept) this.list.lastChild?.remove();
    const rows = verdicts.slice(kept).map((verdict, index) => {
      const ply = kept + index + 1;
      const mark = marks.get(ply);
      const attributes = {
        type: "button",
        tabindex: -1,
        class: isFight(verdict) && "fight",
        click: () => this.timeline.go(() => ply),
      };
      const parts = [
        html("small", {}, String(ply)),
        badge(cast.look(verdict.seat)),
        written(verdict.move, verdict.outcome),
        mark && html("b", { class: mark }, MARKS[mark]),
      ];
      return html("li", {}, html("button", attributes, ...parts));
    });
    this.list.append(...rows);
    this.#prints = prints;
  }
}
