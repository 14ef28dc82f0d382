import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { execPath } from "node:process";
import { test } from "node:test";

import { Game, GameRecord, QijuError, layout, read, rules, setLanguage, variants } from "qiju";

import { examples, inCheckout, native } from "./support.js";

const LAYOUT = "MGDDEBBRRTTCCCPPPEEXXFLLL";

test("a whole game of each variant is one that the program accepts", () => {
  assert.ok(variants().length >= 12);
  for (const { name } of variants()) {
    const game = new Game(name, { seed: 1, rules: name.startsWith("cc") ? { moveLimit: 9 } : { QuietLimit: 9 } });
    while (!game.isOver) game.play(game.legalMoves().at((7 * game.plies) % game.legalMoves().length));
    const { winner, reason } = game.status;
    assert.deepEqual(native(`load ${game.record()}\nstatus`), [`status winner ${winner.join() || "none"} reason ${reason}`]);
  }
});

test("a seat sees only its own", async () => {
  const game = new Game("junqi-dark", { layouts: { p1: LAYOUT, p2: "best" } });
  const seen = game.seenBy("p1");
  assert.equal(seen.fen().match(/2U/g).length, 25);
  assert.deepEqual([seen.fen(), seen.pieces(), seen.key()], [game.fen("p1"), game.pieces("p1"), game.key("p1")]);
  assert.ok(Math.abs(seen.belief().b12.F - 0.5) < 1e-9);
  const guessed = native(`load ${seen.record()}\nguess`).find((line) => line.startsWith("guess b12"));
  assert.ok(Math.abs((await seen.guess()).b12.P - guessed.match(/ P (\S+)/)[1]) < 1e-4);
  assert.throws(() => seen.play("c6c7"), { code: "hidden" });
  assert.equal(seen.play("c6c7:loses").outcome, "loses");
  assert.notEqual(new Game("junqi-flip").fen(), new Game("junqi-flip").fen());
});

test("copies are independent", () => {
  const game = new Game();
  assert.deepEqual(game.play("c1e5").path, ["c1", "e5"]);
  const copy = game.copy();
  game.undo();
  assert.deepEqual([game.moves, copy.moves, copy.legalMoves("n1")], [[], ["c1e5"], ["n1m5", "n1m6"]]);
});

test("moves can be made again and corrected", () => {
  const game = new GameRecord("cc2 startpos moves d1e5 n1m5 e5f5").game();
  game.undo();
  assert.deepEqual([game.redoable, game.redo().move], [["e5f5:step"], "e5f5"]);
  const { kept, refusal } = game.correct(1, "d1e6");
  assert.deepEqual([kept, refusal.points, game.moves], [1, ["e5"], ["d1e6", "n1m5"]]);
});

test("bad input throws with its cause", () => {
  for (const [call, expected] of [
    [() => new Game("chess"), { name: "QijuError", code: "bad-option" }],
    [() => new Game("cc2", { rules: { mines: "explode" } }), /GoalLock/],
    [() => new Game("cc2", { goalLock: true }), /no option "goalLock"/],
    [() => new Game("cc2", { seed: -1 }), /seed cannot be/],
    [() => new Game("cc2", { fen: "8/8 w" }), { code: "bad-position" }],
    [() => new Game().play(), TypeError],
    [() => new Game().play("d1d2"), { cause: "occupied", points: ["d2"], move: "d1d2" }],
    [() => rules("cc2\nquit"), QijuError],
    [() => layout("MG"), { code: "bad-setup" }],
    [() => read(7), TypeError],
  ]) {
    assert.throws(call, expected);
  }
});

test("errors and titles come in Chinese", (context) => {
  context.after(() => setLanguage("en"));
  setLanguage("zh");
  assert.throws(() => new Game().play("d1d2"), /已有棋子/);
  assert.match(rules("junqi-dark")[0].title, /\p{Script=Han}/u);
});

test("files are read as the program reads them", () => {
  for (const path of ["replays/four.jgs", "records/gbk", "records/utf16"]) {
    const bytes = inCheckout(`tests/seeds/${path}`);
    assert.deepEqual([`fen ${read(bytes)[0].game().fen()}`], native(`load bytes ${bytes.toString("hex")}\nfen`));
  }
  const [file, errors] = ["cc2 id=甲 startpos moves d1e5! {good}\r\nchess startpos\r\ncc3 startpos", []];
  assert.throws(() => read(file), /line 2/);
  const [first, second] = read(file, { onError: (error) => errors.push(error.code) });
  assert.deepEqual([first.tags, first.comments], [{ id: "甲" }, [{ ply: 1, mark: "!", text: "good" }]]);
  assert.deepEqual([second.variant, errors.length], ["cc3", 1]);
  assert.equal(String(new GameRecord(String(first)).withGame(first.game())), String(first));
  assert.equal(layout(layout(LAYOUT).jql).letters, LAYOUT);
});

test("the examples in the docs run, and end by themselves", () => {
  const blocks = [...examples("docs/javascript.md", "js"), ...examples("bindings/javascript/README.md", "js")];
  assert.ok(blocks.length >= 3);
  for (const block of blocks) execFileSync(execPath, ["--input-type=module", "--eval", block]);
});
