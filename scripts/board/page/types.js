// What the bridge sends. Most of it is the engine's JSON, which protocol.md describes.

/** @typedef {{name: string, seats: number, layouts: boolean, secrets: boolean}} Variant */
/** @typedef {{seat: string, color: string, rgb: string, rotation: number, team: string[]}} Seat */
/** @typedef {{letter: string, count: number, english: string, chinese: string}} Kind */
/** @typedef {{point: string, kind: string, x: number, y: number, home: ?string, goal: ?string}} Site */
/** @typedef {{ends: [string, string], kind: string}} Link */
/** @typedef {{seats: Seat[], kinds: Kind[], points: Site[], links: Link[]}} Board */
/** @typedef {{point: string, owner: ?string, army: ?number, letter: ?string, down: boolean}} Piece */
/** @typedef {{turn: ?string, winner: ?string[], reason: ?string}} Status */
/** @typedef {{seat: ?string, move: ?string, score: ?{cp?: number, mate?: number}}} Analysis */
/** @typedef {{point: string, chances: Record<string, number>}} Belief */
/** @typedef {string | number | boolean} RuleValue */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {"check" | "spin" | "combo" | "string"} kind
 * @property {RuleValue} value
 * @property {RuleValue} usual
 * @property {string} title
 * @property {string} about
 * @property {string[]} [values]
 * @property {string[]} [titles]
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} Verdict
 * @property {string} seat
 * @property {string} move
 * @property {string} outcome
 * @property {string[]} path
 * @property {?string} piece
 * @property {string[]} flag
 * @property {string[]} out
 * @property {string[]} done
 */

/** @typedef {{kind: string, skill: number, color: string}} SeatChoice */
/** @typedef {{name: string, rules: Record<string, RuleValue>}} Preset */

/**
 * @typedef {object} Standing
 * @property {string} seat
 * @property {?number} army
 * @property {boolean} arranging
 * @property {boolean} playing
 * @property {?number} place
 * @property {boolean} joined
 * @property {?string} invitation
 * @property {boolean} can_reinvite
 * @property {boolean} can_unready
 */
/** @typedef {SeatChoice & Standing} Player */

/**
 * The game as one person may know it.
 * @typedef {object} State
 * @property {number} version
 * @property {Variant} variant
 * @property {Player[]} players
 * @property {?string} seat
 * @property {boolean} shared
 * @property {"arrange" | "play" | "over"} phase
 * @property {boolean} partial
 * @property {Status} status
 * @property {Verdict[]} verdicts
 * @property {Piece[]} pieces
 * @property {string[]} moves
 * @property {?string} jql
 * @property {?{ply: number, agreed: string[], waiting: string[], redo: boolean}} undo
 * @property {boolean} can_hurry
 * @property {boolean} hurried
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string[]} lost The letters of the seat's fallen pieces.
 * @property {?{running: ?string, left: Record<string, number>, skips: Record<string, number>, skip_limit: number}} clock
 * @property {?string} trouble
 */

/**
 * What a review says of one move. docs/review.md describes it.
 * @typedef {object} Judgement
 * @property {number} ply
 * @property {string} seat
 * @property {string} move
 * @property {?string} best
 * @property {?string} mark
 * @property {number} chance
 * @property {number} best_chance
 * @property {?{points: string[], line: string[]}} reason
 * @property {?{en: string, zh: string}} comment
 */
/** @typedef {{seat: string, accuracy: ?number, inaccuracies: number, mistakes: number, blunders: number}} Summary */
/** @typedef {{analysis: Judgement[], summary: Summary[], turning_points: {ply: number}[]}} Review */
/** @typedef {{solution: string[], task: string, difficulty: ?number}} Puzzle */

/** @typedef {{x: number, y: number}} Place */

export {};
