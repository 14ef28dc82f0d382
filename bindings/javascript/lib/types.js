// The types of the package. Members have the names and meanings of the protocol's JSON.

/**
 * @typedef {"cc1" | "cc2" | "cc3" | "cc4" | "cc5" | "cc6" | "junqi-open" | "junqi-dark" | "junqi-flip"
 *   | "junqi4-open" | "junqi4-team" | "junqi4-dark"} Variant
 * @typedef {"p1" | "p2" | "p3" | "p4" | "p5" | "p6"} Seat
 * @typedef {"en" | "zh"} Language
 * @typedef {"unknown-command" | "syntax" | "illegal-move" | "bad-position" | "bad-setup" | "bad-option"
 *   | "no-position" | "game-over" | "hidden" | "too-long" | "io"} ErrorCode
 */

/** @typedef {string | Uint8Array | ArrayBuffer} Contents What a file holds. */

/**
 * @typedef {object} GameOptions
 * @property {number | bigint} [seed] Decides the deal and the layouts. Without one, nobody can guess them.
 * @property {string} [fen]
 * @property {string} [preset] Such as `qq`. `rules` count on top of it.
 * @property {Record<string, string | number | boolean>} [rules] House rules by name.
 * @property {Partial<Record<Seat, string>>} [layouts] Each is a layout, `best` or `random`.
 */

/**
 * @typedef {{seat?: Seat, chinese?: boolean}} PictureOptions
 * @typedef {{name: Variant, seats: number, layouts: boolean, secrets: boolean}} VariantInfo
 * @typedef {{name: string, title: string, about: string, kind: "check" | "spin" | "combo" | "string",
 *   value: string | number | boolean, min?: number, max?: number, values?: string[], titles?: string[]}} RuleInfo
 * @typedef {{turn: Seat | null, winner: Seat[] | null, reason: string | null}} Status
 * @typedef {Status & {move: string, outcome: string, path: string[], piece: string | null, flag: string[],
 *   out: Seat[], done: Seat[]}} Verdict
 * @typedef {{point: string, owner: Seat | null, army: number, letter: string | null, down: boolean}} Piece
 * @typedef {{ply: number, mark?: string, text?: string}} Comment
 */

/** @typedef {Record<string, Record<string, number>>} Chances By point, and then by kind. */

/**
 * @typedef {object} Geometry
 * @property {{seat: Seat, color: string, rotation: number, team: Seat[], layout: string[]}[]} seats
 * @property {{letter: string, count: number, english: string, chinese: string}[]} kinds
 * @property {{point: string, kind: string, x: number, y: number, home: Seat | null, goal: Seat | null}[]} points
 * @property {{ends: [string, string], kind: string}[]} links
 */

/**
 * @typedef {object} EngineOptions
 * @property {number} [hash] In MiB.
 * @property {number} [multiPv] How many of the best moves get a line.
 * @property {number} [skill] From 0 to 20, which is full strength.
 * @property {number | bigint} [searchSeed]
 * @property {number} [moveOverhead] In milliseconds.
 * @property {"engine" | "random" | "greedy" | "plain" | "human"} [style]
 * @property {"net" | "hand"} [eval]
 * @property {Uint8Array | ArrayBuffer} [evalFile] The contents of a network file.
 */

/**
 * Times are in milliseconds.
 * @typedef {{nodes?: number, depth?: number, movetime?: number, infinite?: boolean, movesToGo?: number,
 *   searchMoves?: string[]} & Partial<Record<`${Seat}${"time" | "inc"}`, number>>} Limits
 */

/**
 * @typedef {{cp?: number, mate?: number}} Score
 * @typedef {{score: Score, wdl: [number, number, number] | null, pv: string[]}} Line
 * @typedef {{depth: number, seldepth: number, nodes: number, nps: number, hashfull: number, time: number,
 *   lines: Line[]}} Info
 */

/** @typedef {Info & {move: string | null, score: Score | null, stopped: boolean}} SearchResult A finished game has no move. */

/**
 * @typedef {object} ReviewOptions
 * @property {number} [nodes] For each search, as are `depth` and `movetime`.
 * @property {number} [depth]
 * @property {number} [movetime]
 * @property {Seat[]} [seats]
 * @property {boolean} [hindsight] Also judges each move with every piece shown.
 * @property {boolean} [page] Adds the review as a web page, in `html`.
 * @property {(done: number, total: number) => void} [onProgress]
 */

/**
 * @typedef {{ply: number, seat: Seat, move: string, best: string, score: Score, best_score: Score, chance: number,
 *   best_chance: number, chance_lost: number, mark: string | null, comment: Record<Language, string> | null}
 *   & Record<string, any>} MoveReview
 * @typedef {{seat: Seat, moves: number, inaccuracies: number, mistakes: number, blunders: number,
 *   accuracy: number | null} & Record<string, any>} SeatReview
 * @typedef {{ply: number, seat: Seat, before: number, after: number, luck: string | null}} TurningPoint
 * @typedef {{analysis: MoveReview[], summary: SeatReview[], turning_points: TurningPoint[], complete: boolean,
 *   html?: string}} Review
 */

export {};
