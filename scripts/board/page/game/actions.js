// The buttons under the board, and what asks for an answer.

/** @import { StudyLine } from "../study/line.js" */
/** @import { GameScreen } from "./screen.js" */
import { isPassing } from "../bridge.js";
import { button, html, row } from "../dom.js";
import { explain, t } from "../words/index.js";

const PRIMARY = { class: "primary" };

/** @param {boolean} can */
const enabled = (can) => ({ "aria-disabled": String(!can) });

/** @param {GameScreen} screen */
function undoRequest({ cast, commands }) {
  const { undo } = cast.state;
  if (!undo) return null;
  const hasAgreed = !cast.ownSeats.some((seat) => undo.waiting.includes(seat));
  const hasSay = cast.ownSeats.some((seat) => [...undo.agreed, ...undo.waiting].includes(seat));
  return [
    html(
      "p",
      {},
      hasAgreed
        ? t("undoWaiting")
        : t(undo.redo ? "redoAsked" : "undoAsked", cast.name(undo.agreed[0]), undo.ply + 1),
    ),
    hasSay &&
      row(
        !hasAgreed && button("agree", t("agree"), () => commands.consent(true), PRIMARY),
        button("decline", t(hasAgreed ? "cancel" : "decline"), () => commands.consent(false)),
      ),
  ];
}

/** @param {GameScreen} screen */
function turnCall({ timeline, isCalled }) {
  return isCalled
    ? [
        html("p", {}, t("calledBack")),
        button("to-turn", t("toTurn"), () => timeline.go(() => Infinity), PRIMARY),
      ]
    : null;
}

/** For somebody whose seats have all stopped playing while the game goes on. @param {GameScreen} screen */
function sidelines({ cast, commands }) {
  const { phase, seat, can_hurry, hurried } = cast.state;
  if (phase !== "play" || !seat || cast.playingOwnSeats.length > 0) return null;
  const partners = cast.playingPartners(seat);
  return [
    html("p", {}, partners.length > 0 ? t("partnerPlaysOn", cast.names(partners)) : t("othersPlayOn")),
    can_hurry && !hurried && button("hurry", t("hurry"), () => commands.act("hurry"), PRIMARY),
  ];
}

/** @param {GameScreen} screen */
export function requests(screen) {
  const { trouble } = screen.cast.state;
  if (screen.fault) return [html("p", {}, explain(screen.fault))];
  if (trouble) return [html("p", {}, t("trouble", trouble))];
  return undoRequest(screen) ?? turnCall(screen) ?? sidelines(screen) ?? [];
}

/** @param {GameScreen} screen */
function arranging({ commands, isArranging, cast }) {
  const save = button("save-layout", t("saveLayout"), commands.saveLayout);
  if (!isArranging)
    return [cast.readyOwnSeats.length > 0 && button("unready", t("unready"), commands.unready), save];
  return [
    button("ready", t("ready"), commands.ready, { class: "primary whole" }),
    button("best", t("strongLayout"), () => commands.act("arrange", { how: "best" })),
    button("random", t("randomLayout"), () => commands.act("arrange", { how: "random" })),
    button("load-layout", t("loadLayout"), commands.loadLayout),
    save,
  ];
}

/** @param {GameScreen} screen */
function undoing({ commands, timeline }) {
  return [
    button("undo", t("undo"), commands.undo, enabled(timeline.state.can_undo)),
    timeline.state.can_redo && button("redo", t("redo"), commands.redo),
  ];
}

/** @param {GameScreen} screen */
function moving({ commands, timeline }) {
  const pass =
    timeline.isLive && timeline.state.moves.find((move) => move === "pass" || move.startsWith("skip@"));
  return [
    pass && button("pass", t("pass"), () => commands.act("move", { move: pass }), PRIMARY),
    button("hint", t("hint"), commands.hint, enabled(commands.canHint)),
  ];
}

/** @param {GameScreen} screen */
function playing(screen) {
  const { commands, cast } = screen;
  return [
    ...moving(screen),
    ...(cast.state.seat ? undoing(screen) : []),
    button("save", t("save"), () => commands.saveRecord()),
    cast.playingOwnSeats.length > 0 && button("resign", t("resign"), () => commands.resign()),
  ];
}

/** @param {GameScreen} screen */
function finished(screen) {
  const { commands, coach, timeline } = screen;
  const { state, isReplaying } = timeline;
  const hasMarks = coach.review?.analysis.some(({ mark }) => mark);
  // The last position of a game that has ended has no moves to try.
  const tryHere = () =>
    coach.tryFrom(Math.max(0, timeline.frame.ply - Number(timeline.isLive && !state.status.turn)), []);
  return [
    !coach.review && button("review", t("review"), () => coach.progress || coach.begin(false), PRIMARY),
    hasMarks &&
      button("next-mark", t("nextMark"), () => coach.nextMark(), { ...PRIMARY, "data-repeats": true }),
    !state.partial && button("try", t("tryMoves"), tryHere),
    button("puzzles", t("puzzles"), () => coach.progress || coach.setPuzzles()),
    button("replay", t(isReplaying ? "stop" : "replay"), () =>
      isReplaying ? timeline.go((ply) => ply) : timeline.replay(),
    ),
    button("hint", t("hint"), commands.hint, enabled(commands.canHint)),
    ...(state.can_undo || state.can_redo ? undoing(screen) : []),
    button("save", t("save"), () => commands.saveRecord()),
  ];
}

/** @param {GameScreen} screen @param {StudyLine} line */
function studying(screen, line) {
  const { puzzle, isSolved, next, study } = line;
  const { isLive, frame } = screen.timeline;
  const link = (/** @type {string} */ id, /** @type {string} */ href, look = "") =>
    html("a", { id, href, class: `button ${look}` }, t(id));
  return [
    ...(isLive || puzzle
      ? moving(screen)
      : [button("try", t("tryHere"), () => line.branch(frame.ply), PRIMARY)]),
    ...(puzzle ? [] : undoing(screen)),
    next && link("nextPuzzle", next, isSolved ? "primary" : ""),
    study.back && link("backToGame", study.back),
  ];
}

/** @param {GameScreen} screen */
export function actions(screen) {
  const { phase } = screen.cast.state;
  // The seat has been given to somebody else, or the game is gone.
  if (screen.fault && !isPassing(screen.fault)) return [];
  if (screen.study) return studying(screen, screen.study);
  // Somebody who was too quick to press Ready has already been asked to pass the screen.
  if (screen.isVeiled)
    return [
      phase === "arrange" &&
        screen.cast.readyOwnSeats.length > 0 &&
        button("unready", t("unready"), screen.commands.unready),
    ];
  return phase === "arrange" ? arranging(screen) : phase === "play" ? playing(screen) : finished(screen);
}
