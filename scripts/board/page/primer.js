// A game's rules in a few lines, with a picture of moves that the engine lists.

/** @import { Board, State, Variant } from "./types.js" */
import { looksOf } from "./board/armies.js";
import { BoardView } from "./board/view.js";
import { ask } from "./bridge.js";
import { html } from "./dom.js";
import { endsOf } from "./game/notation.js";
import { complain, showDialog } from "./notices.js";
import { kindName, t, variantName, word } from "./words/index.js";

/** The board lists the kinds that have a rank first, from the top. */
const RANKS = 9;

/** A position for each game, and the piece whose moves are shown. */
const EXAMPLES = {
  cc: { record: "cc2 startpos moves d1e5 n1m5 d2e6 n2m6 e6f6 n3m7", point: "c1" },
  junqi: {
    record:
      "junqi-open fen .2F.../2L2L.../...../...../...../2C.2D../...../...../1G..../...../..1E../.1F... p1",
    point: "a4",
  },
};

/** @param {Board} board @param {State} state @param {string} point */
function picture(board, { pieces, moves }, point) {
  const view = new BoardView(board);
  const targets = moves.map(endsOf).flatMap((ends) => (ends?.[0] === point ? [ends[1]] : []));
  view.set(0, looksOf(board.seats), true);
  view.show({ pieces, selected: point, targets });
  return html(
    "figure",
    {},
    html("div", { class: "table", inert: true }, view.element),
    html("small", {}, t("primer.picture")),
  );
}

/** @param {Variant} variant */
export async function showPrimer({ name, seats }) {
  const game = name.startsWith("cc") ? "cc" : "junqi";
  const { record, point } = EXAMPLES[game];
  try {
    /** @type {{board: Board, state: State}} */
    const { board, state } = await ask("study", { record, moves: [] });
    const names = board.kinds.slice(0, RANKS).map(kindName).join(t("comma"));
    const texts = [
      word(`primer.${name}`, ""),
      t(`primer.${game}`, names),
      seats === 4 && word(`primer.${game}.four`, ""),
    ];
    const lines = texts.flatMap((text) => (text ? text.split("\n") : [])).map((line) => html("li", {}, line));
    showDialog(
      variantName(name),
      [html("div", { class: "primer" }, picture(board, state, point), html("ul", {}, ...lines))],
      t("close"),
    );
  } catch (error) {
    complain(error);
  }
}
