// A user's TypeScript: it must compile, and each marked line must not.

import { Engine, Game, type Info, QijuError, type Seat } from "qiju";

const game = new Game("junqi-dark", { seed: 1n, rules: { Mines: "explode" }, layouts: { p1: "best", p2: "best" } });
export const turn: Seat | null = game.play("a6b5").turn;
export const chance: number = game.belief("p1").b12.F;
const found = await new Engine({ skill: 3 }).search(game, { p1time: 100, onInfo: (info: Info) => info.lines[0].pv });
export const move: string | null = found.move;
export const points = (error: unknown): string[] => (error instanceof QijuError ? error.points : []);

// @ts-expect-error: no such variant.
new Game("chess");
// @ts-expect-error: no such limit.
await new Engine().search(game, { node: 1 });
// @ts-expect-error: a finished game has no move.
game.play(found.move);
