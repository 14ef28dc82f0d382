// A game on the screen. It joins the timeline, the board and the panel.

/** @import { Refusal } from "../bridge.js" */
/** @import { Board, Rule, State } from "../types.js" */
/** @import { Line } from "./line.js" */
/** @import { Frame } from "./timeline.js" */
import { listen } from "../board/hands.js";
import { masked } from "../board/sprites.js";
import { BoardView } from "../board/view.js";
import { button, html, refill } from "../dom.js";
import { recall, remember, rememberGame } from "../memory.js";
import { complain, dismiss, notify } from "../notices.js";
import { StudyLine } from "../study/line.js";
import { Coach } from "../study/review.js";
import { t } from "../words/index.js";
import { Advice } from "./advice.js";
import { Cast } from "./cast.js";
import { Commands } from "./commands.js";
import { Mover } from "./mover.js";
import { News } from "./news.js";
import { endsOf, isFight, pathOf } from "./notation.js";
import { Panel } from "./panel.js";
import { Timeline } from "./timeline.js";

export class GameScreen {
  /** Why the game cannot be followed just now. @type {?Refusal} */
  fault = null;
  /** The hidden piece whose chances are listed. @type {?string} */
  inspected = null;
  isZoomed = false;
  /** The seat that has last asked to see its pieces. @type {?string} */
  #unveiled = null;
  #isAnimating = false;
  #curtain = html("div", { class: "curtain" });

  /** @param {HTMLElement} parent @param {Line | StudyLine} line @param {URLSearchParams} address Where to begin. */
  static async open(parent, line, address) {
    const screen = new GameScreen(parent, line, await line.ask("open"));
    if (screen.timeline.state.phase !== "over") return screen;
    if (address.has("ply")) screen.timeline.go(() => parseInt(address.get("ply") ?? "") || 0);
    if (address.has("review")) screen.coach.begin(address.has("hindsight"));
    return screen;
  }

  /** @param {HTMLElement} parent @param {Line | StudyLine} line @param {{board: Board, state: State, rules: Rule[]}} game */
  constructor(parent, line, { board, state, rules }) {
    this.rules = rules;
    this.study = line instanceof StudyLine ? line : null;
    this.cast = new Cast(board, state);
    this.timeline = new Timeline(line, state, (frame, animate) => this.#present(frame, animate));
    this.advice = new Advice(this.timeline, board.kinds, this.study, () => this.draw());
    this.news = new News(this);
    this.coach = new Coach(this);
    this.commands = new Commands(this);
    this.mover = new Mover(this);
    this.panel = new Panel(this);
    this.view = new BoardView(board);
    this.scroller = html("div", { class: "scroller" }, this.view.element);
    this.table = html("div", { class: "table" }, this.scroller, this.#curtain);
    parent.className = "game";
    const { head, dock, moves, body } = this.panel;
    parent.replaceChildren(html("div", { class: "fold" }, head, this.table, dock, moves.steps), body);

    listen(this.view, this.mover);
    addEventListener("keydown", (event) => this.commands.press(event), { signal: line.signal });
    const report = (/** @type {?Refusal} */ fault) => {
      this.fault = fault;
      this.draw();
    };
    this.draw();
    this.timeline.go((last) => this.study?.study.shown ?? last);
    line.follow(state, (next) => this.timeline.take(next), report);
  }

  /** Whether several people at this screen have secrets from each other. */
  get isPassedRound() {
    const { variant, phase } = this.timeline.state;
    return (
      variant.secrets && variant.layouts && phase !== "over" && this.cast.ownSeats.length > 1 && !this.study
    );
  }

  get isVeiled() {
    return this.isPassedRound && this.#unveiled !== this.timeline.state.seat;
  }

  get isArranging() {
    const { players, seat } = this.timeline.state;
    return players.some((player) => player.seat === seat && player.arranging);
  }

  /** Whether the player's turn has come while an earlier move is shown. */
  get isCalled() {
    return !this.timeline.isLive && this.timeline.state.moves.length > 0 && !this.study;
  }

  /** The seat at the bottom. People who look at one screen together do not want it to spin. */
  get bottom() {
    if (this.study) return this.study.study.bottom ?? null;
    return this.isPassedRound || this.isArranging
      ? this.timeline.state.seat
      : (this.cast.ownSeats[0] ?? null);
  }

  /** A refusal or a question may speak of the last seat's pieces. */
  #handOver() {
    this.#unveiled = null;
    document.querySelector("dialog")?.close();
    dismiss();
  }

  /** Tells of what has changed since `before` that the board does not show. @param {Cast} before */
  #announce(before) {
    const { state, ownSeats, name } = this.cast;
    const hadAsked = before.state.undo && ownSeats.includes(before.state.undo.agreed[0]);
    const taken = before.state.verdicts.length - state.verdicts.length;
    const claimed = ownSeats.filter((seat) => !before.player(seat)?.army && this.cast.player(seat)?.army);
    if (this.study) return;
    if (taken > 0) notify(t(taken > 1 ? "takenBack" : "takenBackOne", taken));
    else if (hadAsked && !state.undo && !(before.state.undo?.redo && taken < 0)) notify(t("undoDeclined"));
    else if (claimed.length === 1) notify(t("youPlay", name(claimed[0])));
    else if (claimed.length > 1)
      notify(claimed.map((seat) => t("seatPlays", before.name(seat), name(seat))).join(t("gap")));
  }

  /** @param {Frame} frame @param {boolean} animate */
  async #present(frame, animate) {
    const { state, line } = this.timeline;
    if (line.signal.aborted) return;
    const before = this.cast;
    const verdict = state.verdicts[frame.ply - 1];
    this.cast = new Cast(before.board, state);
    if (this.isPassedRound && state.seat !== before.state.seat) this.#handOver();
    this.#announce(before);
    if (state.phase !== "over") this.coach.forget();
    const isNew = this.advice.follow();
    if (animate && verdict.move !== this.mover.dragged) {
      const path = pathOf(verdict);
      this.#isAnimating = true;
      const { notes } = this.view;
      const scene = this.isVeiled ? { pieces: masked(frame.before) } : { pieces: frame.before, notes };
      this.view.show({ ...scene, path });
      const landed = this.view.travel(path);
      // Last, since it has the page laid out.
      this.panel.draw();
      await landed;
      this.#isAnimating = false;
    }
    this.draw();
    // Not sooner, or a search would compete with the animation.
    if (isNew) this.advice.refresh();
    const [variant, moves, over] = [state.variant.name, state.verdicts.length, state.phase === "over"];
    if (!this.study) rememberGame({ key: line.key, variant, moves, over, time: Date.now() });
  }

  draw() {
    if (this.timeline.line.signal.aborted) return;
    this.panel.draw();
    if (!this.#isAnimating) this.#drawBoard();
  }

  #drawBoard() {
    const { cast, view, advice } = this;
    const { ply, pieces } = this.timeline.frame;
    const verdict = this.timeline.state.verdicts[ply - 1];
    const judged = this.coach.judgementOf(ply);
    const open = { path: pathOf(verdict), fought: isFight(verdict), coordinates: this.showsCoordinates };
    const review = judged?.mark && { better: endsOf(judged.best ?? ""), flagged: judged.reason?.points };
    view.set(cast.seatInfo(this.bottom).rotation, cast.looks, cast.hasFixedArmies);
    this.table.style.setProperty("--ratio", String(view.plan.ratio));
    view.show(
      this.isVeiled
        ? { pieces: masked(pieces), ...open }
        : {
            pieces,
            ...open,
            notes: advice.notes(),
            hint: endsOf(advice.hint ?? ""),
            ...this.mover.offer(),
            ...review,
          },
    );
    const unveil = () => {
      this.#unveiled = this.timeline.state.seat;
      this.draw();
    };
    refill(this.#curtain, this.isVeiled && button("unveil", t("unveil"), unveil, { class: "primary" }));
  }

  async translate() {
    // The names of the armies follow the language, and so do the rules' titles and the engine's trouble.
    this.cast = new Cast(this.cast.board, this.cast.state);
    this.draw();
    const take = (/** @type {{rules: Rule[], state: State}} */ { rules, state }) => {
      this.rules = rules;
      this.timeline.state.trouble &&= state.trouble;
    };
    await this.timeline.line.ask("open").then(take, complain);
    this.draw();
  }

  /** @param {File} file */
  takeFile(file) {
    if (this.isArranging && !this.isVeiled) this.commands.takeLayout(file);
    return this.isArranging;
  }

  /** Each hole of a star needs a label of its own, so there they start off. */
  get showsCoordinates() {
    return recall(this.#coordinatesName, !this.view.plan.hasPegs);
  }

  get #coordinatesName() {
    return this.view.plan.hasPegs ? "shows.holes" : "shows.coordinates";
  }

  toggleCoordinates() {
    remember(this.#coordinatesName, !this.showsCoordinates);
    this.draw();
  }

  toggleZoom() {
    const { scroller } = this;
    this.isZoomed = scroller.classList.toggle("zoomed");
    scroller.scrollTo((scroller.scrollWidth - scroller.clientWidth) / 2, scroller.scrollHeight);
    scrollTo(0, 0);
    this.draw();
  }
}
