// The referee for dark Junqi on a real set. The players pass the screen, and each enters the fighting piece unseen.

/** @import { Board, Rule, RuleValue } from "../types.js" */
import { badge, looksOf } from "../board/armies.js";
import { ask } from "../bridge.js";
import { button, html, refill, row } from "../dom.js";
import { ruleRows } from "../lobby/rules.js";
import { recall, remember } from "../memory.js";
import { choose, complain, dismiss } from "../notices.js";
import { kindName, t } from "../words/index.js";

/** The attacking seat, and the letter of each seat's piece. @typedef {Record<string, string>} Fight */
/** @typedef {{off: string[], flag: string[], winner: ?string[]}} Ruling */

const GAME = { variant: "junqi-dark", rules: {} };
/** The other house rules are about moves, which the players see for themselves. */
const FIGHT_RULES = ["Mines", "RevealFlag"];

export class UmpireScreen {
  #element = html("section", { id: "umpire" });
  /** @type {{fight: Fight, ruling: Ruling}[]} */
  #past = recall("umpire", []);
  /** @type {Record<string, RuleValue>} */
  #chosen = recall("umpire.rules", {});
  /** The fight that is being entered. @type {?Fight} */
  #fight = null;
  /** Whether the seat that must enter its piece has the screen to itself. */
  #isAlone = false;
  /** A ruling waits until both can look, so that nobody can try a piece in private. @type {?Ruling} */
  #ruling = null;
  #isAsking = false;

  /** @param {HTMLElement} parent @param {AbortSignal} signal */
  static async open(parent, signal) {
    return new UmpireScreen(parent, await ask("preview", GAME, signal));
  }

  /** @param {HTMLElement} parent @param {{board: Board, rules: Rule[]}} preview */
  constructor(parent, { board, rules }) {
    this.board = board;
    this.rules = rules;
    this.seats = board.seats.map(({ seat }) => seat);
    parent.className = "umpire";
    parent.replaceChildren(this.#element);
    this.#draw();
  }

  async translate() {
    this.#draw();
    await ask("preview", GAME).then(({ rules }) => (this.rules = rules), complain);
    this.#draw();
  }

  /** @param {string} seat */
  #look = (seat) => looksOf(this.board.seats)[this.seats.indexOf(seat)];

  #draw() {
    const fight = this.#fight;
    const due = fight && [fight.attacker, ...this.seats].find((seat) => !fight[seat]);
    document.title = `${t("umpire")} · qiju`;
    const parts = !fight ? this.#between() : due ? this.#entry(fight, due) : this.#sealed(fight);
    const cancel = fight && button("abandon", t("umpireAbandon"), () => this.#set(null), { class: "quiet" });
    refill(this.#element, html("small", {}, t("umpire")), ...parts, cancel);
  }

  /** @param {?Fight} fight */
  #set(fight, isAlone = false) {
    [this.#fight, this.#isAlone] = [fight, isAlone];
    dismiss();
    remember("umpire", this.#past);
    remember("umpire.rules", this.#chosen);
    this.#draw();
  }

  /** @param {Ruling} ruling */
  #told({ off, flag, winner }) {
    const name = (/** @type {string} */ seat) => this.#look(seat).name;
    return [
      off.length > 1 ? t("umpireBothOff") : t("umpireOff", name(off[0])),
      ...flag.map((seat) => t("umpireFlag", name(seat))),
      ...(winner ?? []).map((seat) => t("umpireWinner", name(seat))),
      ...(winner?.length === 0 ? [t("umpireDraw")] : []),
    ].join(t("gap"));
  }

  #between() {
    const last = this.#past.at(-1)?.ruling;
    const attacks = this.seats.map((seat) => {
      const label = html("span", {}, badge(this.#look(seat)), t("umpireAttacks", this.#look(seat).name));
      return button(`attack-${seat}`, label, () => this.#set({ attacker: seat }), { class: "large" });
    });
    const earlier = this.#past
      .slice(0, -1)
      .map(({ ruling }, index) => html("li", {}, `${index + 1}. ${this.#told(ruling)}`));
    return [
      html("h1", { id: "headline", role: "status" }, last ? this.#told(last) : t("umpireWho")),
      !last && html("p", {}, t("umpireHow")),
      !last?.winner && row(...attacks),
      last &&
        row(
          button("take-back", t("umpireUndo"), () => this.#keepOnly(this.#past.length - 1, "umpireUndo")),
          button("restart", t("umpireRestart"), () => this.#keepOnly(0, "umpireRestart")),
        ),
      last ? html("ol", {}, ...earlier.reverse()) : html("div", {}, ...this.#ruleRows()),
    ];
  }

  #ruleRows() {
    const rules = this.rules.filter(({ name }) => FIGHT_RULES.includes(name));
    return ruleRows({ rules, board: this.board }, this.#chosen, (chosen) => {
      this.#chosen = chosen;
      this.#set(null);
    });
  }

  /** @param {number} count @param {string} deed */
  async #keepOnly(count, deed) {
    if (!(await choose(t(`${deed}Sure`), [{ value: "yes", label: t(deed) }]))) return;
    this.#past = this.#past.slice(0, count);
    this.#set(null);
  }

  /** @param {Fight} fight @param {string} seat */
  #entry(fight, seat) {
    const { name } = this.#look(seat);
    if (!this.#isAlone)
      return [
        html("h1", { id: "headline" }, t("handOver", name)),
        button(`alone-${seat}`, t("umpireAlone", name), () => this.#set(fight, true), {
          class: "primary large",
        }),
      ];
    // Every kind is always offered, or the list would tell what has fallen.
    const kinds = this.board.kinds.map((kind) => {
      return button(`kind-${kind.letter}`, kindName(kind), () =>
        this.#enter({ ...fight, [seat]: kind.letter }),
      );
    });
    return [
      html("h1", { id: "headline" }, t("umpireWhich", name)),
      html("div", { class: "choices kinds" }, ...kinds),
    ];
  }

  /** @param {Fight} fight */
  async #enter(fight) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      this.#ruling = await ask("umpire", {
        rules: this.#chosen,
        fights: [...this.#past.map((each) => each.fight), fight],
      });
      if (this.#fight) this.#set(fight);
    } catch (error) {
      complain(error);
    }
    this.#isAsking = false;
  }

  /** @param {Fight} fight */
  #sealed(fight) {
    const reveal = () => {
      if (this.#ruling) this.#past.push({ fight, ruling: this.#ruling });
      this.#set(null);
    };
    return [
      html("h1", { id: "headline" }, t("umpireTogether")),
      button("reveal", t("umpireReveal"), reveal, { class: "primary large" }),
    ];
  }
}
