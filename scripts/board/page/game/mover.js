// Choosing a move on the board, or two pieces to swap in a layout.

/** @import { GameScreen } from "./screen.js" */
import { notify } from "../notices.js";
import { t } from "../words/index.js";
import { endsOf } from "./notation.js";

export class Mover {
  /** @type {?string} */
  selected = null;
  /** A move that was dragged has travelled already. @type {?string} */
  dragged = null;
  #isSending = false;
  /** The points that a refusal was about, until the next try. @type {string[]} */
  #flagged = [];

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** The two ends of everything that can be done now. */
  #choices() {
    const { timeline, isVeiled, isArranging } = this.screen;
    const { state } = timeline;
    if (isVeiled || !timeline.isLive || this.#isSending) return [];
    if (!isArranging) return state.moves.map(endsOf).filter((ends) => ends !== null);
    const own = state.pieces.filter(({ owner }) => owner === state.seat).map(({ point }) => point);
    return own.flatMap((from) => own.filter((to) => to !== from).map((to) => [from, to]));
  }

  /** The pieces that may be picked up. One that has no move may, so that the player can be told why. */
  #liftable() {
    const { pieces, seat } = this.screen.timeline.state;
    const own = pieces.filter(({ owner, down }) => owner === seat && !down).map(({ point }) => point);
    return this.#choices().length > 0 ? own : [];
  }

  /** What the board should offer. */
  offer() {
    const choices = this.#choices();
    const movable = [...new Set(choices.map(([from]) => from))];
    const liftable = this.#liftable();
    if (!liftable.includes(this.selected ?? "")) this.selected = null;
    if (choices.length === 0) this.#flagged = [];
    // Any piece may be tried in a swap, so marking them all would say nothing.
    const targets = this.screen.isArranging
      ? []
      : choices.filter(([from]) => from === this.selected).map(([, to]) => to);
    return { movable, liftable, selected: this.selected, targets, flagged: this.#flagged };
  }

  /** @param {?string} from @param {?string} to */
  #can = (from, to) => this.#choices().some((ends) => ends[0] === from && ends[1] === to);

  /** A move that is not listed is sent too, for the engine to say why not. @param {string} from @param {string} to */
  async #send(from, to) {
    const { commands, isArranging } = this.screen;
    [this.selected, this.#isSending] = [null, true];
    const refusal = await (isArranging
      ? commands.act("arrange", { how: "swap", from, to })
      : commands.act("move", { move: from + to }));
    [this.dragged, this.#isSending, this.#flagged] = [null, false, refusal?.points ?? []];
    this.screen.draw();
  }

  /** Why no piece can be picked up just now. */
  #obstacle() {
    const { timeline, isVeiled } = this.screen;
    const { phase, partial } = timeline.state;
    if (phase === "over" && !partial && !this.screen.study) return t("tryFirst");
    if (isVeiled || this.#isSending || phase !== "play") return "";
    if (!timeline.isLive) return t("notPresent");
    return timeline.latest.moves.length > 0 || this.screen.study ? "" : t("notYourTurn");
  }

  /** @param {string} point */
  pick(point) {
    const { screen, selected } = this;
    const piece = screen.timeline.frame.pieces.find((each) => each.point === point);
    const isOwn = this.#liftable().includes(point);
    if (selected && this.#can(selected, point)) return void this.#send(selected, point);
    if (this.#can(point, point)) return void this.#send(point, point);
    if (selected && !isOwn && !screen.isArranging) return void this.#send(selected, point);
    const isHidden = piece?.letter === "U" && !piece.down;
    if (isHidden && !screen.isVeiled && !screen.study && screen.cast.state.phase !== "arrange")
      screen.commands.guess(point);
    else if (piece && this.#obstacle()) notify(this.#obstacle());
    this.lift(point === selected ? null : point);
  }

  /** @param {?string} point */
  lift(point) {
    [this.selected, this.#flagged] = [point, []];
    this.screen.draw();
  }

  /** A piece that is put back where it was stays chosen, as after a shaky click. @param {?string} point */
  drop(point) {
    const from = this.selected;
    if (!from || !point || point === from) return this.lift(point === from ? from : null);
    if (this.screen.isArranging && !this.#can(from, point)) {
      notify(t("arrangeHow"));
      return this.lift(null);
    }
    this.dragged = from + point;
    this.#send(from, point);
  }

  /** @param {string} point */
  inspect(point) {
    if (this.screen.advice.chances(point).length === 0) return;
    this.screen.inspected = point;
    this.screen.panel.draw();
  }
}
