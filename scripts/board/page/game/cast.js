// Who is who in a game, and the words for what they do.

/** @import { Board, Piece, State, Verdict } from "../types.js" */
import { looksOf, NOBODY } from "../board/armies.js";
import { kindName, language, t, word } from "../words/index.js";
import { isFight, pathOf, written } from "./notation.js";

export class Cast {
  /** @param {Board} board @param {State} state */
  constructor(board, state) {
    this.board = board;
    this.state = state;
    this.looks = looksOf(
      board.seats,
      state.players.map(({ color }) => color),
    );
    /** Whether seats have their armies from the start. In flip play they get them by turning a piece. */
    this.hasFixedArmies = state.variant.layouts || !state.variant.secrets;
    this.ownSeats = state.players.filter(({ kind }) => kind === "here").map(({ seat }) => seat);
  }

  /** @param {string} seat */
  #indexOf = (seat) => this.board.seats.findIndex((each) => each.seat === seat);

  /** @param {?string} seat */
  seatInfo = (seat) => this.board.seats[seat ? this.#indexOf(seat) : 0];

  /** @param {?string} seat */
  player = (seat) => this.state.players.find((each) => each.seat === seat);

  get playingOwnSeats() {
    return this.ownSeats.filter((seat) => this.player(seat)?.playing);
  }

  get readyOwnSeats() {
    return this.ownSeats.filter((seat) => this.player(seat)?.can_unready);
  }

  /** @param {string} seat */
  partners = (seat) => this.seatInfo(seat).team.filter((each) => each !== seat);

  /** @param {string} seat */
  playingPartners = (seat) => this.partners(seat).filter((each) => this.player(each)?.playing);

  /** The look of the army that a seat plays. @param {string} seat */
  look(seat) {
    const index = this.#indexOf(seat);
    if (this.hasFixedArmies) return this.looks[index];
    return this.looks[(this.player(seat)?.army ?? 0) - 1] ?? { ...NOBODY, name: t("seat", index + 1) };
  }

  /** @param {string} seat */
  name = (seat) => this.look(seat).name;

  /** @param {string[]} seats */
  names = (seats) => new Intl.ListFormat(language()).format(seats.map(this.name));

  /**
   * The engine's text, with colours for `p1` to `p6`. The star also has holes `p1` and `p2`.
   * @param {string} text @param {string[]} points Those that the text is about.
   */
  named(text, points) {
    return text.replace(/( ?)\b(p[1-6])\b('s| 的| ?)/g, (whole, before, seat, after) => {
      if (!this.player(seat) || (points.includes(seat) && !after.trim())) return whole;
      // Chinese has spaces only round Latin words.
      const [left, right] = language() === "zh" ? ["", after.trim()] : [before, after];
      return left + this.name(seat) + right;
    });
  }

  /** "Red's" and "commander". @param {?number} [army] @param {?string} [letter] */
  #piece(army, letter) {
    const kind = this.board.kinds.find((each) => each.letter === letter);
    return [t("whose", this.looks[(army ?? 0) - 1]?.name ?? ""), kind ? kindName(kind) : t("piece")];
  }

  /** @param {Verdict} verdict @param {Piece[]} before As far as they are known. */
  tell(verdict, before) {
    const { seat, move, outcome, piece } = verdict;
    const path = pathOf(verdict);
    const end = path.at(-1) ?? "";
    const on = (/** @type {string} */ point) => {
      const found = before.find((each) => each.point === point);
      return this.#piece(found?.army, found?.letter);
    };
    let deed;
    if (isFight(verdict)) deed = t(`said.${outcome}`, ...on(path[0]), ...on(end), end);
    else if (piece) deed = t("said.flip", this.name(seat), ...this.#piece(Number(piece[0]), piece[1]), end);
    else
      deed = t(word(`said.${outcome}`, "") ? `said.${outcome}` : "said.move", this.name(seat), written(move));
    return [
      deed,
      ...verdict.flag.map((point) => t("said.flag", point)),
      ...verdict.out
        .filter((out) => out !== seat || path.length > 0)
        .map((out) => t("said.out", this.name(out))),
      ...verdict.done.map((done) => t("said.done", this.name(done))),
    ].join(t("gap"));
  }
}
