// The score bar, the chances of one hidden piece, and the pieces that have been lost.

/** @import { Advice } from "./advice.js" */
/** @import { Cast } from "./cast.js" */
import { html } from "../dom.js";
import { kindName, percent, t } from "../words/index.js";

// The score at which the bar is about three quarters full.
const BAR_CENTIPAWNS = 600;

/** How full the bar is for `seat`, and its text. @param {Advice} advice @param {Cast} cast @param {string} seat @param {number} sides */
function reading({ analysis, timeline }, cast, seat, sides) {
  const winners = timeline.isLive ? timeline.state.status.winner : null;
  const sign = cast.seatInfo(seat).team.includes(analysis?.seat ?? "") ? 1 : -1;
  const { cp, mate } = analysis?.score ?? {};
  if (winners?.length === 0 && sides > 1) return { share: 1 / sides, text: t("result.draw") };
  if (winners)
    return winners.includes(seat)
      ? { share: 1, text: t("result.won") }
      : { share: 0, text: t("result.lost") };
  if (mate !== undefined)
    return sign * mate > 0
      ? { share: 1, text: t("mate", Math.abs(mate)) }
      : { share: 0, text: t("mated", Math.abs(mate)) };
  if (cp === undefined) return { share: sides > 1 ? 1 / sides : 0, text: "–" };
  if (sides === 1) {
    // With nobody to be ahead of, the score counts down the moves that are left.
    const left = Math.round(-cp / 100);
    return { share: timeline.frame.ply / Math.max(1, timeline.frame.ply + left), text: t("toGo", left) };
  }
  const share = 1 / (1 + (sides - 1) * Math.exp((-sign * cp) / BAR_CENTIPAWNS));
  return { share, text: `${sign * cp < 0 ? "−" : "+"}${(Math.abs(cp) / 100).toFixed(1)}` };
}

/**
 * Between two sides it is for the one at the bottom. Among more, a score holds only for the seat that it was found for.
 * @param {Advice} advice @param {Cast} cast @param {?string} bottom
 */
export function scoreBar(advice, cast, bottom) {
  const { analysis, timeline } = advice;
  const sides = new Set(cast.board.seats.map(({ team }) => team[0])).size;
  const isDecided = timeline.isLive && timeline.state.status.winner;
  const { seat, team } = cast.seatInfo(sides > 2 && !isDecided ? (analysis?.seat ?? bottom) : bottom);
  const rival = sides === 2 && cast.board.seats.find((each) => !team.includes(each.seat));
  const { share, text } = reading(advice, cast, seat, sides);
  const whose = cast.names(sides > 2 ? [seat] : team);
  const isOld = analysis && analysis.ply !== timeline.frame.ply && !isDecided;
  const meter = {
    role: "meter",
    "aria-label": t("score", whose),
    "aria-valuenow": Math.round(100 * share),
    "aria-valuetext": text,
  };
  const colors = { "--own": cast.look(seat).fill, "--rival": rival && cast.look(rival.seat).fill };
  return [
    html("small", { id: "whose-score" }, isOld ? t("scoreThen", whose, analysis.ply + 1) : whose),
    html("div", { id: "score", class: isOld ? "bar old" : "bar", "--share": share, ...colors, ...meter }),
    html("b", {}, text),
  ];
}

/** @param {Cast} cast */
export function lostPieces({ board, state, name }) {
  const items = board.kinds.flatMap((kind) => {
    const count = state.lost.filter((letter) => letter === kind.letter).length;
    return count > 0 ? [html("li", {}, count > 1 ? `${kindName(kind)} ×${count}` : kindName(kind))] : [];
  });
  return state.seat && items.length > 0
    ? [html("h2", {}, t("lost", name(state.seat))), html("ul", {}, ...items)]
    : [];
}

/** A face-down piece may be of either army, so it has a column for each. @param {Advice} advice @param {Cast} cast @param {?string} inspected */
export function beliefCard(advice, { hasFixedArmies, looks }, inspected) {
  const point = advice.chances(inspected).length > 0 ? inspected : advice.beliefs[0]?.point;
  if (!point) return [];
  const armies = hasFixedArmies ? [""] : looks.map((_, index) => String(index + 1));
  const columns = armies.map((army) =>
    advice.chances(point, army).map(({ kind, chance }) => {
      const name = army ? `${looks[Number(army) - 1].name} ${kindName(kind)}` : kindName(kind);
      return html(
        "li",
        { "--share": chance, class: chance === 0 && "impossible" },
        name,
        html("b", {}, percent(chance)),
      );
    }),
  );
  const rows = columns[0].flatMap((_, index) => columns.map((column) => column[index]));
  return [
    html("h2", {}, t("beliefsAt", point)),
    html("ul", { class: !hasFixedArmies && "by-army" }, ...rows),
  ];
}
