// The first screen: choose a game and its players, beside a picture of what they will get.

/** @import { Board, Piece, Preset, Rule, RuleValue, SeatChoice, Variant } from "../types.js" */
import { looksOf } from "../board/armies.js";
import { masked } from "../board/sprites.js";
import { BoardView } from "../board/view.js";
import { ask } from "../bridge.js";
import { button, html, refill } from "../dom.js";
import { pickFile } from "../files.js";
import { recall, remember } from "../memory.js";
import { complain, dismiss, notify } from "../notices.js";
import { showPrimer } from "../primer.js";
import { beginStudy } from "../study/line.js";
import { t, variantName } from "../words/index.js";
import { clockRow, CLOCKS, nameOfClock } from "./clocks.js";
import { gameRows, pickRecord, readFile } from "./games.js";
import { COLORS_RULE, presetRow, ruleRows, rulesInForce, rulesTitle } from "./rules.js";
import { seatChoices, seatRows } from "./seats.js";
import { variantRows } from "./variants.js";

/** @typedef {{variant: Variant, board: Board, rules: Rule[], presets: Preset[], pieces: Piece[], players: ?SeatChoice[]}} Preview */
/** @typedef {{variant: string, rules: Record<string, RuleValue>} | {record: string}} Source */
/** @typedef {{variants: Variant[], friends?: boolean, notices?: string[]}} Offer */

/** A variant with the house rules that were last chosen for it. @param {string} variant @returns {Source} */
const sourceOf = (variant) => ({ variant, rules: recall(`rules.${variant}`, {}) });

export class Lobby {
  #picture = html("div", { class: "table", inert: true });
  #panel = html("div", { class: "panel" });
  #clock = recall("clock", "");
  #asked = 0;
  #isStarting = false;

  /** @param {HTMLElement} parent @param {AbortSignal} signal */
  static async open(parent, signal) {
    /** @type {Offer} */
    const offer = await ask("variants", {}, signal);
    const { variants, notices = [] } = offer;
    const last = recall("variant", "");
    const { name } =
      variants.find(({ name }) => name === last) ?? variants.find(({ seats }) => seats > 1) ?? variants[0];
    // A damaged game stays where it is, and is told of once.
    const news = notices.filter((notice) => !recall("notices", /** @type {string[]} */ ([])).includes(notice));
    if (news.length > 0) notify(news.join(t("gap")));
    remember("notices", notices);
    const source = sourceOf(name);
    const preview = await ask("preview", source, signal).catch((error) => {
      complain(error);
      return ask("preview", { variant: name, rules: {} }, signal);
    });
    return new Lobby(parent, offer, source, preview);
  }

  /** @param {HTMLElement} parent @param {Offer} offer @param {Source} source @param {Preview} preview */
  constructor(parent, offer, source, preview) {
    this.offer = offer;
    this.source = source;
    this.preview = preview;
    /** @type {SeatChoice[]} */
    this.players = this.#playersFor(recall("players", []));
    parent.className = "lobby";
    parent.replaceChildren(this.#picture, this.#panel);
    this.#draw();
  }

  /** Those of the record, or else those last chosen for the variant. @param {SeatChoice[]} earlier */
  #playersFor(earlier) {
    const { board, variant, players } = this.preview;
    const known = "record" in this.source ? players : recall(`players.${variant.name}`, null);
    return seatChoices(
      board.seats,
      known ?? earlier.map((choice) => ({ ...choice, color: "" })),
      this.#hasFriends,
    );
  }

  get #hasFriends() {
    return this.offer.friends !== false;
  }

  get #hasClock() {
    return this.players.filter(({ kind }) => kind === "here" || kind === "link").length > 1;
  }

  translate() {
    this.#draw();
    this.#change(this.source);
  }

  /** Shows other choices. Those that the engine refuses stay in the form, to be put right. @param {Source} source */
  async #change(source) {
    const asked = ++this.#asked;
    const isSameGame =
      source === this.source ||
      ("variant" in source && "variant" in this.source && source.variant === this.source.variant);
    if (source !== this.source && !("record" in source)) dismiss();
    if (isSameGame) {
      this.source = source;
      this.#keep();
    }
    try {
      const preview = await ask("preview", source).catch((error) => {
        if (isSameGame || "record" in source) throw error;
        complain(error);
        return ask("preview", { variant: source.variant, rules: {} });
      });
      if (asked !== this.#asked) return;
      [this.source, this.preview] = [source, preview];
      if (!isSameGame) this.players = this.#playersFor(this.players);
      if (!isSameGame && preview.clock) this.#clock = nameOfClock(preview.clock);
      this.#keep();
    } catch (error) {
      if (asked === this.#asked) complain(error);
    }
  }

  /** Shows the choices, and remembers them for the next visit. */
  #keep() {
    const { source, players } = this;
    this.#draw();
    remember("clock", this.#clock);
    if ("record" in source) return;
    remember("variant", source.variant);
    remember(`rules.${source.variant}`, source.rules);
    remember(`players.${source.variant}`, players);
    remember("players", players);
  }

  /** Where the game has a rule for colours, its records keep them. */
  #painted() {
    const { source, preview } = this;
    const colors = this.players.map(({ color }) => color);
    const isPainted =
      preview.rules.some(({ name }) => name === COLORS_RULE) &&
      preview.board.seats.some(({ color }, index) => color !== colors[index]);
    return "rules" in source && isPainted
      ? { ...source, rules: { ...source.rules, [COLORS_RULE]: colors.join(",") } }
      : source;
  }

  /** @param {boolean} study Whether the game is to be reviewed, and not played. */
  async #start(study) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    const who = study
      ? { study }
      : { players: this.players, clock: this.#hasClock ? CLOCKS[this.#clock] : undefined };
    try {
      const { key } = await ask("create", { ...this.#painted(), ...who });
      location.hash = `${study ? "review" : "seat"}=${key}`;
    } catch (error) {
      this.#isStarting = false;
      complain(error);
    }
  }

  /** @param {File} file */
  takeFile(file) {
    dismiss();
    this.#load(file).catch(complain);
    return true;
  }

  /** @param {File} file */
  async #load(file) {
    const { records, count } = await readFile(file);
    const { puzzle } = await ask("preview", { record: records[0] }).catch(() => ({}));
    if (puzzle) return beginStudy({ puzzles: records });
    const record = await pickRecord(records, count);
    if (record) await this.#change({ record });
  }

  #draw() {
    const { preview, players, source } = this;
    const isLoaded = "record" in source;
    const known = gameRows(() => this.#draw());
    const title = html(
      "h1",
      {},
      variantName(preview.variant.name),
      isLoaded && html("small", {}, t("loaded")),
    );
    const setClock = (/** @type {string} */ name) => {
      this.#clock = name;
      this.#keep();
    };
    this.#drawPicture();
    refill(
      this.#panel,
      html(
        "section",
        { id: "games" },
        html(
          "div",
          { class: "title" },
          title,
          button("primer", t("howToPlay"), () => showPrimer(preview.variant), { class: "quiet" }),
        ),
        ...variantRows(this.offer.variants, isLoaded ? "" : source.variant, (name) =>
          this.#change(sourceOf(name)),
        ),
      ),
      html(
        "section",
        { id: "seats" },
        html("h2", {}, t("seats")),
        ...seatRows(preview.board.seats, players, this.#hasFriends, () => this.#keep()),
        this.#hasClock && clockRow(this.#clock, setClock),
      ),
      html("details", { id: "house-rules" }, ...this.#rules()),
      html(
        "div",
        { id: "begin", class: "row" },
        button("start", t(isLoaded ? "playOn" : "start"), () => this.#start(false), { class: "primary" }),
        isLoaded && button("review", t("review"), () => this.#start(true), { class: "primary" }),
        button("load", t("loadRecord"), () => pickFile().then((file) => file && this.takeFile(file))),
      ),
      html(
        "a",
        { id: "referee", class: "card", href: "#referee" },
        t("umpire"),
        html("small", {}, t("umpireAbout")),
      ),
      known.length > 0 &&
        html(
          "section",
          { id: "known", class: "known" },
          html("h2", {}, t("yourGames")),
          html("ul", {}, ...known),
        ),
    );
  }

  #rules() {
    const { source, preview } = this;
    if ("record" in source) return rulesInForce(preview.rules);
    const set = (/** @type {Record<string, RuleValue>} */ rules) => this.#change({ ...source, rules });
    return [
      html("summary", {}, rulesTitle(Object.keys(source.rules).length)),
      presetRow(preview.presets, source.rules, set),
      ...ruleRows(preview, source.rules, set),
    ];
  }

  #drawPicture() {
    const { board, pieces, variant } = this.preview;
    const view = new BoardView(board);
    const own = Math.max(
      0,
      this.players.findIndex(({ kind }) => kind === "here"),
    );
    const looks = looksOf(
      board.seats,
      this.players.map(({ color }) => color),
    );
    view.set(board.seats[own].rotation, looks, variant.layouts || !variant.secrets);
    // A preview is p1's view, which would spoil a saved game for somebody who takes another seat.
    const isPrivate = variant.secrets && variant.layouts && (own > 0 || "record" in this.source);
    view.show({ pieces: isPrivate ? masked(pieces) : pieces });
    refill(this.#picture, view.element);
  }
}
