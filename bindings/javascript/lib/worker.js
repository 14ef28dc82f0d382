// A Worker that speaks the line protocol: post it commands as strings, and it posts each line of its replies.
//
// It answers quick commands itself, and hands searches to a second Worker, so that it can still hear `stop`.

import { start, useNetworks } from "./assets.js";
import { Session } from "./core.js";
import { listen, parent, threads } from "./platform.js";
import { variants } from "./queries.js";
import { Searcher } from "./searcher.js";

/** The long commands, with what each says if it is stopped before it has an answer. */
const WHEN_STOPPED = new Map([
  ["go", "info string perft was stopped, so there is no count\nbestmove 0000"],
  ["bench", "info string bench was stopped, so there are no figures"],
  ["review", "review end complete false"],
  ["puzzles", "puzzles end complete false"],
]);

const searcher = new Searcher(false);
/** By option, the last line that set it. @type {Map<string, string>} */
const settings = new Map();
/** @type {Session} */
let session;
const started = start().then(() => void (session = new Session(false)));
let last = started.catch(() => {});
/** Lines are numbered from 1. A signal holds for every search that was sent before it. */
const count = { sent: 0, running: 0, stopped: 0, hit: 0, quit: 0 };
/** The numbers of a GUI's `isready` lines that are unanswered. They overtake a search. @type {Set<number>} */
const probes = new Set();
let [isGui, forgets] = [false, false];
/** While a search runs, this makes it heed the signals. @type {(() => void) | undefined} */
let heed;

const say = (/** @type {string} */ text) => text.match(/.*\n|.+/g)?.forEach((line) => parent.postMessage(line.trimEnd()));
const wordsOf = (/** @type {string} */ line) => line.toLowerCase().split(/\s+/);
const answerProbe = (/** @type {number} */ number) => void (probes.delete(number) && say("readyok"));

/** The command that gives another session this one's game, unless it has none. */
function loadCommand() {
  let reply = "";
  const hasGame = session.send("record", { write: (text) => (reply = text) });
  return hasGame ? reply.trim().replace(/^record/, "load") : undefined;
}

/**
 * Runs a long command. After a stop it answers from the last `info`, and after a ponderhit it begins again.
 * @param {string} line
 * @param {number} number
 * @param {string} load
 */
async function search(line, number, load) {
  const words = wordsOf(line);
  const prelude = [...settings.values(), ...(forgets ? ["ucinewgame"] : []), load];
  const isPondering = () => words.includes("ponder") && count.hit < number;
  const isUnbounded = () => words.includes("infinite") || isPondering();
  const isStopped = () => count.stopped >= number || (count.quit >= number && isUnbounded());
  const [wasPondering, needsMove] = [isPondering(), words[0] === "go" && words[1] !== "perft"];
  let [best, answer, isRefused, release] = ["", "", false, () => {}];
  forgets = false;

  const hear = (/** @type {string} */ text) => {
    best = text.match(/^info .* pv (\S+)/)?.[1] ?? best;
    isRefused ||= text.startsWith("error ");
    if (text.startsWith("bestmove ")) answer = text;
    else say(text);
    heed?.();
  };
  heed = () => {
    const mustEnd = isStopped() ? best || !needsMove : wasPondering && !isPondering();
    if (mustEnd && !answer) searcher.abort();
    if (isStopped() || !isUnbounded()) release();
  };
  count.running = number;
  if (!isStopped()) probes.forEach(answerProbe);
  const command = wasPondering ? line : line.replace(/\sponder(?=\s|$)/gi, "");
  const played = words[0] === "bench" ? variants().map(({ name }) => name) : [];
  const running = searcher.run({ prelude, line: command, variants: played }, hear);
  heed();
  const isWhole = await running;
  if (!isWhole && !isStopped()) return search(line, number, load);
  if (isWhole && !isRefused && isUnbounded() && !isStopped()) await new Promise((resolve) => (release = () => resolve(0)));
  say(isWhole ? answer : best ? `bestmove ${best}` : (WHEN_STOPPED.get(words[0]) ?? ""));
}

/**
 * @param {string} line
 * @param {number} number
 */
async function run(line, number) {
  const [verb] = wordsOf(line);
  if (verb === "quit") return threads ? /** @type {any} */ (globalThis).process.exit() : close();
  await started;
  // `bench` needs no position. Other long commands are refused at once without one.
  const load = WHEN_STOPPED.has(verb) && (loadCommand() ?? (verb === "bench" && "isready"));
  if (load) return search(line, number, load).finally(() => (heed = undefined));
  if (verb === "eval" || verb === "guess") await useNetworks(session.missingNetworks());
  if (!session.send(line, { write: say })) return;
  forgets ||= verb === "ucinewgame" || verb === "uginewgame";
  if (verb === "setoption") settings.set(line.toLowerCase().replace(/\svalue(\s.*)?$|\s/g, ""), line);
}

/** @param {string} line */
function receive(line) {
  const [[verb], number] = [wordsOf(line), ++count.sent];
  isGui ||= verb === "uci" || verb === "ugi";
  if (verb === "stop" || (verb === "quit" && isGui)) count.stopped = number;
  if (verb === "ponderhit") count.hit = number;
  if (verb === "quit") count.quit = number;
  heed?.();
  const isProbe = verb === "isready" && isGui;
  if (isProbe) probes.add(number);
  if (isProbe && heed && count.stopped < count.running) answerProbe(number);
  last = last
    .then(() => (isProbe ? answerProbe(number) : run(line, number)))
    .catch((error) => say(`error io ${error.message}${verb === "go" ? "\nbestmove 0000" : ""}`));
}

listen(parent, (data) => {
  if (typeof data !== "string") return say("error syntax a command is a string");
  for (const line of data.split(/[\r\n]/)) if (line.trim()) receive(line.trim());
});
