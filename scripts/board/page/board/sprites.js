// One piece, drawn round 0, 0.

/** @import { Kind, Piece } from "../types.js" */
/** @import { Look } from "./armies.js" */
/** @import { Plan } from "./plan.js" */
import { svg } from "../dom.js";
import { language, percent, word } from "../words/index.js";
import { emblem } from "./armies.js";

/** What is thought of a hidden piece. @typedef {{guess?: Kind, likeliest?: {kind: Kind, chance: number}}} Note */

/** By letter, for a language that has no short word. @type {Record<string, string>} */
const ICONS = {
  X: "M-.15-.5A.75.75 0 1 0-.14-.5ZM.1-.45.42-.8.7-.52.4-.2ZM.62-.82.9-1.08 1-.98.74-.7Z",
  L: "M-.65 0A.65.65 0 0 1 .65 0A.65.65 0 0 1-.65 0ZM-.11-1H.11V1H-.11ZM-1-.11H1V.11H-1ZM-.64-.8.8.64.64.8-.8-.64ZM.8-.64-.64.8-.8.64.64-.8Z",
  F: "M-.75 1V-1H-.5V-.9H.95L.5-.35.95.2H-.5V1Z",
};

/** @param {string} text @param {number} size @param {number} x @param {number} y @param {string} [look] */
export const label = (text, size, x, y, look) =>
  // Browsers lay out tiny type badly, so it is set large and scaled down.
  svg("text", { class: look, transform: `translate(${x} ${y}) scale(${size / 100})` }, text);

/** A kind in one character or icon. @param {Kind} kind @param {number} size @param {number} x @param {number} y */
function sign(kind, size, x, y) {
  const short = word(`short.${kind.letter}`, "");
  if (short || !ICONS[kind.letter]) return label(short || kind.letter, size, x, y);
  return svg("path", { d: ICONS[kind.letter], transform: `translate(${x} ${y}) scale(${size * 0.4})` });
}

/** The name, and on a crowded board a sign that takes its place when the screen is small. @param {Plan} plan @param {Kind} kind */
function face(plan, kind) {
  const isChinese = language() === "zh";
  if (plan.isWide) {
    return isChinese
      ? [label(kind.chinese, 0.46, 0.05, 0)]
      : [sign(kind, 0.44, 0, -0.11), label(kind.english, 0.21, 0, 0.22, "caption")];
  }
  if (!isChinese) return [sign(kind, 0.56, 0.03, 0)];
  return [
    label(kind.chinese, 0.37, 0, 0.05, "long"),
    svg("g", { class: "short" }, sign(kind, 0.58, 0.03, 0.02)),
  ];
}

/** @param {Plan} plan */
export function outline(plan, grow = 0) {
  if (plan.hasPegs)
    return { x: -0.41 - grow, y: -0.41 - grow, width: 0.82 + 2 * grow, height: 0.82 + 2 * grow, rx: 1 };
  const [x, y] = plan.isWide ? [0.7 + grow, 0.37 + grow] : [0.45 + grow, 0.4 + grow];
  return { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: 0.11 + grow };
}

/** @param {Look} look */
const peg = (look) => [
  svg("circle", { class: "shadow", r: 0.42, cx: 0.04, cy: 0.07 }),
  svg("circle", { r: 0.41, fill: look.fill }),
  svg("circle", { r: 0.41, fill: "url(#gloss)" }),
  emblem(look, 0.14),
];

/** A hidden piece, with a guess on a slip of paper or the engine's belief. @param {Plan} plan @param {Look} look @param {Note} note */
function back(plan, look, { guess, likeliest }) {
  if (guess) {
    const slip = svg("rect", { x: -0.32, y: -0.24, width: 0.7, height: 0.56, rx: 0.05, class: "slip" });
    return [svg("g", { class: "guess" }, slip, sign(guess, 0.42, -0.08, 0.04), label("?", 0.32, 0.24, 0.04))];
  }
  if (!likeliest)
    return [svg("rect", { ...outline(plan, -0.08), class: "rule", stroke: look.ink }), emblem(look, 0.15)];
  const { kind, chance } = likeliest;
  const parts = [sign(kind, 0.34, 0, -0.12), label(percent(chance), 0.22, 0, 0.2, "caption")];
  return [svg("g", { class: "belief", fill: look.ink }, ...parts)];
}

/** @param {Plan} plan @param {Piece} piece @param {Look} look @param {Note} note */
export function sprite(plan, piece, look, note = {}) {
  if (plan.hasPegs) return svg("g", { class: "piece" }, ...peg(look));
  const kind = plan.board.kinds.find(({ letter }) => letter === piece.letter);
  const shape = outline(plan);
  const isWritten = kind || note.guess || note.likeliest;
  return svg(
    "g",
    { class: "piece" },
    svg("rect", { ...shape, class: "shadow", transform: "translate(.02 .11)" }),
    svg("rect", { ...shape, fill: look.fill, transform: "translate(0 .06)" }),
    svg("rect", { ...shape, fill: "#0006", transform: "translate(0 .06)" }),
    svg("rect", { ...shape, fill: look.fill }),
    svg("rect", { ...shape, fill: "url(#sheen)" }),
    ...(kind ? [svg("g", { fill: look.ink }, ...face(plan, kind))] : back(plan, look, note)),
    kind && piece.down && svg("rect", { ...shape, class: "unturned" }),
    isWritten &&
      emblem(look, plan.isWide ? 0.075 : 0.068, shape.x + (plan.isWide ? 0.14 : 0.11), shape.y + 0.12),
  );
}

/** The same pieces with their backs to the screen. @param {Piece[]} pieces */
export const masked = (pieces) => pieces.map((piece) => ({ ...piece, letter: "U" }));
