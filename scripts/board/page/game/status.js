// How the game stands, in words: a headline and what lies behind it.

/** @import { StudyLine } from "../study/line.js" */
/** @import { Cast } from "./cast.js" */
/** @import { GameScreen } from "./screen.js" */
import { comment } from "../study/report.js";
import { t, word } from "../words/index.js";
import { written } from "./notation.js";

/** What stands in the list of moves, but is no move to a player. */
const ENDINGS = ["resign", "timeout", "forfeit", "draw"];

/** @param {Cast} cast */
export function headline(cast) {
  const { phase, status, players, seat, partial, verdicts } = cast.state;
  const alone = cast.ownSeats.length === 1 ? cast.ownSeats[0] : null;
  if (phase === "arrange") return t(cast.player(seat)?.arranging ? "arrange" : "waiting");
  if (status.turn) {
    if (phase === "over") return t(partial ? "partial" : "unfinished");
    if (status.turn === alone) return t("yourTurn");
    return t(cast.player(status.turn)?.kind === "engine" ? "thinking" : "turn", cast.name(status.turn));
  }
  const winners = status.winner ?? [];
  if (players.length === 1)
    return t(
      status.reason !== "goal" ? "notHome" : verdicts.length === 1 ? "homeInOne" : "homeIn",
      verdicts.length,
    );
  if (winners.length === 0) return t("draw");
  if (alone && winners.includes(alone)) return t("youWin");
  return t(winners.length > 1 ? "win" : "wins", cast.names(winners));
}

/** Why the game ended, the places, and how long it was. @param {Cast} cast */
function ending(cast) {
  const { status, verdicts, players } = cast.state;
  const mover = cast.name(verdicts.at(-1)?.seat ?? players[0].seat);
  const isLastReply = status.reason === "goal" && status.winner?.length === 0;
  const placed = players.filter(({ place }) => place).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const hasPlaces = players.length > 2 && new Set(placed.map(({ place }) => place)).size > 1;
  const length = verdicts.filter(({ outcome }) => !ENDINGS.includes(outcome)).length;
  return [
    isLastReply ? t("lastReply", mover) : word(`reason.${status.reason}`, ""),
    hasPlaces &&
      t(
        "places",
        placed.map(({ seat, place }) => `${t(`place.${place}`)} ${cast.name(seat)}`).join(t("comma")),
      ),
    length > 0 && t(length === 1 ? "tookOne" : "took", length),
  ];
}

/** @param {GameScreen} screen @param {StudyLine} study */
function ofStudy({ cast, timeline }, { puzzle, isSolved, index, study }) {
  if (!puzzle) return [headline(cast), t("tryHow")];
  const count = t("puzzleCount", index + 1, study.puzzles?.length ?? 1);
  const level = puzzle.difficulty && t("difficulty", puzzle.difficulty);
  if (isSolved) return [t("solved"), count];
  return [t("findBest", cast.name(timeline.state.seat ?? "")), count, puzzle.task, level];
}

/** On a phone the invitations are out of sight, below the board. @param {Cast} cast */
function absent({ state, names }) {
  const invited = state.players.filter(({ invitation }) => invitation).map(({ seat }) => seat);
  return invited.length > 0 && t("notJoined", names(invited));
}

/** The headline, and then some sentences. @param {GameScreen} screen */
function sentences(screen) {
  const { cast, timeline, news, isVeiled, isArranging, study } = screen;
  const { state, frame } = timeline;
  const told = !news.plies.includes(frame.ply) && news.tell(frame.ply);
  if (isVeiled) return [t("handOver", cast.name(state.seat ?? "")), told];
  if (!timeline.isLive)
    return [t("looking", frame.ply, state.verdicts.length), comment(screen) || told, study && t("stepOn")];
  if (state.phase === "arrange") return [headline(cast), absent(cast), isArranging && t("arrangeHow")];
  if (study?.puzzle || (study && state.status.turn)) return [...ofStudy(screen, study), told];
  if (state.status.reason) return [headline(cast), ...ending(cast), comment(screen)];
  return [headline(cast), absent(cast), comment(screen) || told, state.partial && t("partialWhy")];
}

/** @param {GameScreen} screen */
export function statusWords(screen) {
  const [title, ...rest] = sentences(screen);
  const { hint } = screen.advice;
  const detail = hint && !screen.isVeiled ? t("hinted", written(hint)) : rest.filter(Boolean).join(t("gap"));
  return { title: String(title), detail };
}
