// A review in the panel: the graph of winning chances, each seat's accuracy, and what to do with the move shown.

/** @import { GameScreen } from "../game/screen.js" */
/** @import { Review } from "../types.js" */
import { badge } from "../board/armies.js";
import { lineThrough } from "../board/plan.js";
import { button, html, row, svg } from "../dom.js";
import { endsOf, MARKS, written } from "../game/notation.js";
import { language, percent, t } from "../words/index.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 90, 6];

/** A line for each seat, since with hidden pieces or three sides one does not follow from another. @param {GameScreen} screen @param {Review} review */
function graph({ cast, timeline }, { analysis, summary }) {
  const plies = Math.max(1, cast.state.verdicts.length);
  const x = (/** @type {number} */ ply) => MARGIN + (ply / plies) * (WIDTH - 2 * MARGIN);
  const y = (/** @type {number} */ chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const lines = summary.map(({ seat }) => {
    const places = analysis
      .filter((each) => each.seat === seat)
      .flatMap(({ ply, chance, best_chance }) => [
        { x: x(ply - 1), y: y(best_chance) },
        { x: x(ply), y: y(chance) },
      ]);
    return places.length > 0 && svg("path", { d: lineThrough(places), stroke: cast.look(seat).fill });
  });
  const dots = analysis.map(
    ({ ply, chance, mark }) => mark && svg("circle", { class: mark, cx: x(ply), cy: y(chance), r: 3 }),
  );
  const click = (/** @type {MouseEvent} */ { currentTarget, clientX }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    timeline.go(() =>
      Math.round(((((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN)) * plies),
    );
  };
  return svg(
    "svg",
    {
      id: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t("graph"),
      "data-repeats": true,
      click,
    },
    svg("path", { class: "even", d: `M0 ${y(0.5)}H${WIDTH}` }),
    svg("path", { class: "shown", d: `M${x(timeline.frame.ply)} 0V${HEIGHT}` }),
    ...lines,
    ...dots,
  );
}

/** @param {GameScreen} screen @param {Review} review */
function accuracies({ cast }, { summary }) {
  const rows = summary.map(({ seat, accuracy, inaccuracies, mistakes, blunders }) => {
    const counts = Object.entries({ inaccuracy: inaccuracies, mistake: mistakes, blunder: blunders }).map(
      ([mark, count]) => html("small", { class: mark, title: t(`mark.${mark}`) }, `${MARKS[mark]} ${count}`),
    );
    const text = accuracy === null ? "" : t("accuracy", Math.round(accuracy));
    return html(
      "li",
      {},
      badge(cast.look(seat)),
      html("b", {}, cast.name(seat)),
      html("span", {}, text),
      ...counts,
    );
  });
  return html("ul", { id: "accuracies", class: "players" }, ...rows);
}

/** What the review says of the move that is shown. @param {GameScreen} screen */
export function comment({ cast, coach, timeline, news }) {
  const judged = coach.judgementOf(timeline.frame.ply);
  if (!judged) return "";
  const { move, best, mark, reason, comment, chance } = judged;
  const points = [...(reason?.points ?? []), ...(endsOf(best ?? "") ?? [])];
  const said = comment
    ? cast.named(comment[language() === "zh" ? "zh" : "en"], points)
    : [news.tell(judged.ply), t("soundMove", percent(chance))].join(t("gap"));
  return mark ? `${t("marked", written(move), t(`mark.${mark}`))}${t("gap")}${said}` : said;
}

/** @param {GameScreen} screen */
export function report(screen) {
  const { coach, timeline } = screen;
  const { review, progress } = coach;
  if (progress) {
    const { name, done, total } = progress;
    return [
      html(
        "label",
        { class: "working" },
        t(`working.${name}`),
        html("progress", { value: total > 0 && done, max: total || 1 }),
      ),
    ];
  }
  if (!review) return [];
  const { ply } = timeline.frame;
  const { mark, best, reason } = coach.judgementOf(ply) ?? {};
  const { variant, partial } = timeline.state;
  const turns = review.turning_points.map(({ ply }) =>
    button(`turning-${ply}`, String(ply), () => timeline.go(() => ply)),
  );
  return [
    mark &&
      !partial &&
      row(
        best && button("try-best", t("tryBest", written(best)), () => coach.tryFrom(ply - 1, [best])),
        reason &&
          reason.line.length > 1 &&
          button("show-line", t("showLine"), () => coach.tryFrom(ply - 1, reason.line)),
      ),
    graph(screen, review),
    accuracies(screen, review),
    turns.length > 0 &&
      html("div", { id: "turning", class: "turning" }, html("h2", {}, t("turningPoints")), ...turns),
    variant.secrets &&
      !partial &&
      !coach.hindsight &&
      button("hindsight", t("hindsight"), () => coach.begin(true)),
  ];
}
