// What is drawn round the pieces: the last move, the chosen piece, its targets, arrows and coordinates.

/** @import { Plan } from "./plan.js" */
import { svg } from "../dom.js";
import { lineThrough } from "./plan.js";
import { label, outline } from "./sprites.js";

/** @param {Plan} plan @param {string} point @param {string} look */
export const ring = (plan, point, look) =>
  svg("rect", { ...outline(plan, 0.055), class: `ring ${look}`, transform: plan.to(point) });

/** @param {Plan} plan @param {string} point */
export const dot = (plan, point) => svg("circle", { class: "dot", r: 0.21, transform: plan.to(point) });

/** The way that a move went, with a bead where it touched down. @param {Plan} plan @param {string[]} path */
export function trail(plan, path) {
  const beads = path.map((point, index) =>
    svg("circle", { r: index ? 0.12 : 0.22, transform: plan.to(point) }),
  );
  const d = lineThrough(path.map((point) => plan.at(point)));
  return svg("g", { class: "trail" }, svg("path", { d }), ...beads);
}

/** @param {Plan} plan @param {string} from @param {string} to @param {string} look */
export function arrow(plan, from, to, look) {
  if (from === to) return ring(plan, to, look);
  const [a, b] = [plan.at(from), plan.at(to)];
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  const d = `M.25-.08H${length - 0.42}v-.16l.42.24l-.42.24v-.16H.25Z`;
  return svg("path", { class: `arrow ${look}`, d, transform: `${plan.to(from)} rotate(${degrees})` });
}

/** Stays on the point of the last fight. @param {Plan} plan @param {string} point */
export function burst(plan, point) {
  const corners = Array.from({ length: 20 }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / 10, index % 2 ? 0.2 : 0.42];
    return { x: reach * Math.sin(angle), y: reach * Math.cos(angle) };
  });
  return svg(
    "g",
    { transform: plan.to(point) },
    svg("path", { class: "burst", d: `${lineThrough(corners)}Z` }),
  );
}

/** A grid has its letters and numbers at the edge. The holes of a star are counted within their row, so each has its name. @param {Plan} plan */
export function coordinates(plan) {
  const { places, half } = plan;
  if (plan.hasPegs) return [...places].map(([point, { x, y }]) => label(point, 0.29, x, y, "haloed"));
  return [/^\D+/, /\d+$/].flatMap((part) => {
    const partOf = (/** @type {string} */ point) => part.exec(point)?.[0] ?? "";
    return [...new Set([...places.keys()].map(partOf))].map((name) => {
      const [a, b] = [...places].filter(([point]) => partOf(point) === name).map(([, place]) => place);
      const isUpright = Math.abs(a.x - b.x) < 0.1;
      return isUpright ? label(name, 0.36, a.x, half.y - 0.35) : label(name, 0.36, 0.35 - half.x, a.y);
    });
  });
}
