// The players' clocks. They only show the time: it is not the page that decides when it is up.

/** @import { GameScreen } from "./screen.js" */
import { badge } from "../board/armies.js";
import { html, refill } from "../dom.js";
import { t } from "../words/index.js";

const TICK_MS = 250;
const LOW_MS = 10_000;

/** @param {number} milliseconds */
function written(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clocks {
  element = html("div", { id: "clocks", class: "clocks", role: "timer" });

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
    const { latest, line } = screen.timeline;
    if (!latest.clock) return;
    const timer = setInterval(() => this.draw(), TICK_MS);
    line.signal.addEventListener("abort", () => clearInterval(timer));
  }

  draw() {
    const { cast, timeline } = this.screen;
    const { clock } = timeline.latest;
    const people = Object.entries(clock?.left ?? {}).filter(([seat]) => cast.player(seat)?.kind !== "engine");
    const faces = people.map(([seat, had]) => {
      const isRunning = seat === clock?.running;
      const left = isRunning ? had - (performance.now() - timeline.heardAt) : had;
      const attributes = {
        id: `clock-${seat}`,
        title: cast.name(seat),
        class: isRunning && (left < LOW_MS ? "running low" : "running"),
      };
      const skips = clock?.skips[seat]
        ? html("small", {}, t("skips", clock.skips[seat], clock.skip_limit))
        : null;
      return html("span", attributes, badge(cast.look(seat)), written(left), skips);
    });
    refill(this.element, ...faces);
  }
}
