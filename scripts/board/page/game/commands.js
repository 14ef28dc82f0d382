// What the buttons and keys do.

/** @import { GameScreen } from "./screen.js" */
import { Refusal } from "../bridge.js";
import { html } from "../dom.js";
import { download, fromHex, hexOf, pickFile } from "../files.js";
import { choose, complain, dismiss } from "../notices.js";
import { kindName, percent, t } from "../words/index.js";
import { STEPS } from "./movelist.js";

const MOST_LAYOUT_BYTES = 64 << 10;

/** @type {Record<string, string>} */
const STEP_KEYS = {
  Home: "first",
  ArrowLeft: "previous",
  "[": "previous",
  ArrowRight: "next",
  "]": "next",
  End: "last",
};

export class Commands {
  #isUndoing = false;

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.timeline = screen.timeline;
  }

  /** Resolves to the refusal, if there is one. @param {string} name @param {object} [fields] */
  async act(name, fields) {
    const { line, state } = this.timeline;
    dismiss();
    try {
      await this.timeline.take(await line.ask(name, { ply: state.verdicts.length, ...fields }));
      return null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { points } = error;
      error.reword = (text) => this.screen.cast.named(text, points);
      complain(error);
      return error;
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || this.screen.isVeiled) return;
    /** @type {Record<string, () => unknown>} */
    const letters = { h: this.hint, u: this.undo, r: this.redo, m: () => this.screen.coach.nextMark() };
    const command = letters[event.key.toLowerCase()];
    if (event.key in STEP_KEYS) this.timeline.go(STEPS[STEP_KEYS[event.key]][1]);
    else if (!command) return;
    else if (!event.repeat) command();
    event.preventDefault();
  }

  get canHint() {
    const { state, isLive } = this.timeline;
    return state.phase === "over" ? !isLive : isLive && state.moves.length > 0;
  }

  hint = () => this.canHint && this.screen.advice.askHint().catch(complain);

  undo = () => this.timeline.latest.can_undo && this.#rewind("undo");

  redo = () => this.timeline.latest.can_redo && this.#rewind("redo");

  /** One at a time, in plain sight, and from the present even if its animation has not ended. @param {string} name */
  async #rewind(name) {
    if (this.#isUndoing) return;
    this.#isUndoing = true;
    this.timeline.go(() => Infinity);
    await this.act(name, { ply: this.timeline.latest.verdicts.length });
    this.#isUndoing = false;
  }

  /** @param {boolean} agree */
  consent = (agree) => this.act("consent", { agree, ply: this.timeline.state.undo?.ply });

  ready = () => this.act("ready", { seat: this.timeline.state.seat });

  unready = () => this.act("unready", { seat: this.screen.cast.readyOwnSeats.at(-1) });

  /** @param {string} seat */
  async reinvite(seat) {
    const options = [{ value: "yes", label: t("reinvite") }];
    const note = t("reinviteWhy");
    if (await choose(t("confirmReinvite", this.screen.cast.name(seat)), options, { note }))
      await this.act("reinvite", { seat });
  }

  async resign() {
    const { cast } = this.screen;
    const seats = cast.playingOwnSeats;
    const isShared = cast.ownSeats.length > 1;
    const options = seats.map((seat) => ({
      value: seat,
      label: isShared ? t("resignAs", cast.name(seat)) : t("resign"),
    }));
    const partners = cast.playingPartners(seats[0]);
    const note =
      partners.length === 0 ? "" : isShared ? t("partnersPlayOn") : t("resignPartner", cast.names(partners));
    const seat = await choose(t(seats.length > 1 ? "whoResigns" : "confirmResign"), options, { note });
    if (seat) await this.act("resign", { seat });
  }

  async saveRecord() {
    const { line, state } = this.timeline;
    const options = [
      { value: "view", label: t("saveView") },
      { value: "whole", label: t("saveWhole") },
    ];
    const hasChoice = this.screen.advice.hasSecrets && !state.shared && !state.partial;
    const part = hasChoice ? await choose(t("saveWhat"), options) : "view";
    if (!part) return;
    const save = (/** @type {{record: string}} */ { record }) =>
      download(`${state.variant.name}.txt`, `${record}\n`);
    await line.ask("record", { whole: part === "whole", players: true }).then(save, complain);
  }

  saveLayout = () => download("layout.jql", fromHex(this.timeline.state.jql ?? ""));

  loadLayout = () => pickFile().then((file) => file && this.takeLayout(file));

  /** @param {File} file */
  takeLayout = (file) =>
    hexOf(file, MOST_LAYOUT_BYTES).then((bytes) => this.act("arrange", { how: "bytes", bytes }), complain);

  /** @param {string} point */
  async guess(point) {
    const { advice, cast } = this.screen;
    const chances = advice.chances(point);
    const save = advice.guesser(point);
    const options = cast.board.kinds.map((kind, index) => ({
      value: kind.letter,
      label: html(
        "span",
        {},
        kindName(kind),
        chances[index] && html("small", {}, percent(chances[index].chance)),
      ),
    }));
    const letter = await choose(t("guessWhat", point), [...options, { value: "none", label: t("noGuess") }], {
      look: "kinds",
    });
    if (letter) save(letter === "none" ? undefined : letter);
  }
}
