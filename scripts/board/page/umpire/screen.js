// The referee for dark Junqi on a real set. The players pass the screen, and each enters the fighting piece unseen.

/** @import { Board } from "../types.js" */
import { badge, looksOf } from "../board/armies.js";
import { ask } from "../bridge.js";
import { button, html, refill, row } from "../dom.js";
import { recall, remember } from "../memory.js";
import { choose, complain, dismiss } from "../notices.js";
import { kindName, t } from "../words/index.js";

/** The attacking seat, and the letter of each seat's piece. @typedef {Record<string, string>} Fight */
/** @typedef {{off: string[], flag: string[], winner: ?string[]}} Ruling */

export class UmpireScreen {
  #element = html("section", { id: "umpire" });
  /** @type {{fight: Fight, ruling: Ruling}[]} */
  #past = recall("umpire", []);
  /** The fight that is being entered. @type {?Fight} */
  #fight = null;
  /** Whether the seat that must enter its piece has the screen to itself. */
  #isAlone = false;
  /** A ruling waits until both can look, so that nobody can try a piece in private. @type {?Ruling} */
  #ruling = null;
  #isAsking = false;

  /** @param {HTMLElement} parent @param {AbortSignal} signal */
  static async open(parent, signal) {
    const { board } = await ask("preview", { variant: "junqi-dark", rules: {} }, signal);
    return new UmpireScreen(parent, board);
  }

  /** @param {HTMLElement} parent @param {Board} board */
  constructor(parent, board) {
    this.board = board;
    this.seats = board.seats.map(({ seat }) => seat);
    parent.className = "umpire";
    parent.replaceChildren(this.#element);
    this.translate();
  }

  /** @param {string} seat */
  #look = (seat) => looksOf(this.board.seats)[this.seats.indexOf(seat)];

  translate() {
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
    this.translate();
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
      html("ol", {}, ...earlier.reverse()),
    ];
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
        rules: {},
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
