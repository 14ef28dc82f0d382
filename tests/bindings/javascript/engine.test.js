import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";

import { Engine, Game, GameRecord, protocolWorker, variants } from "qiju";

import { inCheckout, native } from "./support.js";

const WON_IN_ONE = ".2F.../.1M.../...../...../...../...../...../...../...../...../.2M.../.1F... p1";
const untimed = (lines) => lines.map((line) => line.replaceAll(/ (nps|time) \d+/g, ""));

/** Each has a new engine, so that a network which the variant fails to ask for is missed. */
async function assertSearchesAlike(game, options = {}) {
  const engine = new Engine(options);
  const { lines, nodes, move } = await engine.search(game, { nodes: 150 });
  engine.close();
  const settings = Object.entries(options).map(([name, value]) => `setoption name ${name} value ${value}\n`);
  const [info, best] = native(`${settings.join("")}load ${game.record()}\ngo nodes 150`).slice(-2);
  assert.match(info, new RegExp(`score cp ${lines.at(-1).score.cp} .*nodes ${nodes} .* pv ${lines.at(-1).pv.join(" ")}$`));
  assert.equal(best, `bestmove ${move}`);
}

for (const { name } of variants()) {
  test(`${name} is searched as the program searches it`, () => assertSearchesAlike(new Game(name, { seed: 2 })));
}

test("options change the search alike", async () => {
  await assertSearchesAlike(new Game("junqi-dark", { seed: 2 }), { style: "human", searchSeed: 5 });
  await assertSearchesAlike(new Game("cc2"), { skill: 3, multiPv: 2, hash: 1 });
  const own = new Engine({ evalFile: inCheckout("tests/seeds/files/constant.qnet") });
  const loaded = `setoption name EvalFile value ${globalThis.process.env.QIJU_CHECKOUT}/tests/seeds/files/constant.qnet`;
  assert.deepEqual([`eval cp ${await own.evaluate(new Game("cc1"))}`], native(`variant cc1\n${loaded}\neval`));
});

test("a stop answers from the last report, and the engine goes on", async () => {
  const [engine, game, infos] = [new Engine(), new Game(), []];
  const onInfo = (info) => infos.push(info) === 2 && engine.stop();
  const [first, queued] = [engine.search(game, { infinite: true, onInfo }), engine.search(game, { depth: 99 })];
  game.play("d1e5");
  assert.deepEqual([(await first).stopped, (await first).lines, infos.length], [true, infos[1].lines, 2]);
  assert.ok(new Game().legalMoves().includes((await queued).move));
  const later = await engine.search(game, { depth: 2, searchMoves: ["n1m6"] });
  assert.deepEqual([later.move, later.depth, later.stopped], ["n1m6", 2, false]);
});

test("a failure rejects one task, and closing rejects all", async () => {
  const [engine, game] = [new Engine(), new Game()];
  assert.throws(() => engine.configure({ skill: 21 }), { code: "bad-option" });
  assert.throws(() => engine.configure({ threads: 2 }), /no option "threads"/);
  await assert.rejects(engine.search(game, { node: 1 }), { code: "syntax" });
  await assert.rejects(engine.search(game, { searchMoves: ["d1e5\nquit"] }), { code: "syntax" });
  await assert.rejects(engine.search(game, { infinite: true, onInfo: () => assert.fail("mine") }), /mine/);
  assert.equal((await engine.search(new GameRecord("cc2 startpos moves draw").game())).move, null);
  const unfinished = [engine.search(game, { infinite: true, onInfo: () => engine.close() }), engine.evaluate(game)];
  await Promise.all(unfinished.map((task) => assert.rejects(task, { name: "AbortError" })));
});

test("a review finds the missed win, and can be stopped", async () => {
  const [engine, steps] = [new Engine(), []];
  const record = new GameRecord(`junqi-open fen ${WON_IN_ONE} moves b11c11 b2b1`);
  const review = await engine.review(record, { nodes: 200, seats: ["p1"], page: true, onProgress: (it) => steps.push(it) });
  assert.deepEqual([review.analysis.length, review.analysis[0].best, review.summary[0].blunders], [1, "b11b12", 1]);
  assert.ok(steps.length > 0 && review.html.includes("b11c11"));
  const endless = engine.review(new GameRecord("cc2 startpos moves d1e5"), { depth: 99 });
  engine.stop();
  await assert.rejects(endless, { name: "AbortError" });
});

/** Posts lines to a new protocol Worker, and gives its replies up to one that begins with `last`. */
function conversation(context) {
  const worker = protocolWorker();
  const replies = on(worker, "message");
  context.after(() => worker.terminate());
  const ask = async (lines, last) => {
    worker.postMessage(lines);
    const heard = [];
    while (!heard.at(-1)?.startsWith(last)) heard.push((await replies.next()).value[0]);
    return heard;
  };
  return { worker, ask };
}

test("the protocol Worker answers a script as the program does", async (context) => {
  const script = `setoption name MultiPV value 2\nposition startpos moves d1e5\ngo depth 3\nmove n1m5\ngo depth 3
    ucinewgame\ngo depth 2\ngo perft 1\nd\ngo node 1\nposition fen 8\ngo\nsetoption name MultiPV value default
    variant junqi-dark\neval\ngo nodes 50\nisready`;
  assert.deepEqual(untimed(await conversation(context).ask(script, "readyok")), untimed(native(script)));
});

test("the protocol Worker can be steered during a search", async (context) => {
  const { worker, ask } = conversation(context);
  await ask("uci\nsetoption name MultiPV value 2\nmove d1e5\ngo infinite", "info depth 2");
  assert.ok((await ask("isready", "readyok")).every((line) => !line.startsWith("bestmove")));
  const stopped = await ask("stop\nisready", "readyok");
  assert.match(stopped.at(-2), /^bestmove [no]/);

  assert.match((await ask("go ponder movetime 50", "info depth 2")).join("\n"), /multipv 2/);
  assert.match((await ask("ponderhit", "bestmove")).at(-1), /^bestmove [no]/);
  await ask("go infinite depth 1", "info");
  assert.ok((await ask("isready", "readyok")).every((line) => !line.startsWith("bestmove")));
  await ask("stop", "bestmove");
  assert.match((await ask("go perft 30\nstop", "bestmove")).join(), /perft was stopped.*bestmove 0000/);

  worker.postMessage("go infinite\nquit");
  await once(worker, "exit");
});
