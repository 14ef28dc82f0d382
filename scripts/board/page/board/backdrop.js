// The empty board: a wooden disc with a star of holes, or a map with roads and railways.

/** @import { Site } from "../types.js" */
/** @import { Look } from "./armies.js" */
/** @import { Plan } from "./plan.js" */
import { svg } from "../dom.js";
import { hull, lineThrough } from "./plan.js";

/** @param {Plan} plan @param {Look[]} tints One for each seat that has ground of its own. */
export const backdrop = (plan, tints) => (plan.hasPegs ? star(plan, tints) : map(plan, tints));

/** @param {Plan} plan @param {string[]} kinds */
function links(plan, ...kinds) {
  const chosen = plan.board.links.filter(({ kind }) => kinds.includes(kind));
  return chosen.map(({ ends }) => lineThrough(ends.map((end) => plan.at(end)))).join("");
}

/** The outline of the ground that some points cover. A stroke gives it a margin. @param {Plan} plan @param {Site[]} sites */
function area(plan, sites) {
  const spread = (plan.cell.x - plan.cell.y) / 2;
  const places = sites.map(({ point }) => plan.at(point));
  return `${lineThrough(
    hull(
      places.flatMap(({ x, y }) => [
        { x: x - spread, y },
        { x: x + spread, y },
      ]),
    ),
  )}Z`;
}

/** @param {Plan} plan @param {Look[]} tints @param {string} look @param {(site: Site) => ?string} seatOf */
function grounds(plan, tints, look, seatOf) {
  return tints.flatMap(({ fill }, index) => {
    const sites = plan.board.points.filter((site) => seatOf(site) === plan.board.seats[index].seat);
    if (sites.length === 0) return [];
    return [svg("path", { class: `ground ${look}`, d: area(plan, sites), "--army": fill })];
  });
}

/** @param {Plan} plan @param {Look[]} tints */
function star(plan, tints) {
  const r = plan.half.x;
  return [
    svg("circle", { r, fill: "url(#rim)" }),
    svg("circle", { r: r - 0.26, fill: "url(#wood)" }),
    svg("circle", { r, filter: "url(#grain)" }),
    svg("circle", { class: "groove", r: r - 0.26 }),
    svg("path", { class: "inlay edge", d: links(plan, "line") }),
    svg("path", { class: "inlay", d: links(plan, "line") }),
    ...grounds(plan, tints, "home", (site) => site.home),
    ...grounds(plan, tints, "goal", (site) => (site.home ? null : site.goal)),
    svg("path", { class: "line", d: links(plan, "line") }),
    ...plan.board.points.map(({ point }) =>
      svg("circle", { class: "hole", r: 0.19, transform: plan.to(point) }),
    ),
  ];
}

/** @param {Plan} plan @param {Look[]} tints */
function map(plan, tints) {
  const sheet = (/** @type {number} */ inset) => {
    const [x, y] = [plan.half.x - inset, plan.half.y - inset];
    return { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: 0.42 - inset };
  };
  // One strip of paper runs up from the first seat's zone, and another across it, which leaves the corners bare.
  const { points, seats } = plan.board;
  const files = new Set(points.filter(({ home }) => home === seats[0].seat).map(({ x }) => x));
  const strips = [points.filter(({ x }) => files.has(x)), points.filter(({ x }) => !files.has(x))];
  const paper = strips.map((sites) => (sites.length > 0 ? area(plan, sites) : "")).join("");
  const rails = links(plan, "railway", "bend");
  const mountains = plan.board.links.filter(({ kind }) => kind === "mountain");
  return [
    svg("rect", { ...sheet(0), fill: "url(#rim)" }),
    svg("rect", { ...sheet(0.16), fill: "url(#wood)" }),
    svg("rect", { ...sheet(0), filter: "url(#grain)" }),
    svg("path", { class: "sheet edge", d: paper }),
    svg("path", { class: "sheet", d: paper }),
    ...grounds(plan, tints, "zone", (site) => site.home),
    svg("path", { class: "road", d: links(plan, "road") }),
    svg("path", { class: "rail", d: rails }),
    svg("path", { class: "sleepers", d: rails }),
    ...mountains.map(({ ends }) => {
      const [a, b] = ends.map((end) => plan.at(end));
      const d = "M-.55.22-.24-.14-.1.02.12-.28.55.22ZM.12-.28.06-.02.17.08M-.24-.14-.27.08";
      return svg("path", {
        class: "mountain",
        d,
        transform: `translate(${(a.x + b.x) / 2} ${(a.y + b.y) / 2})`,
      });
    }),
    ...plan.board.points.map((site) => svg("g", { transform: plan.to(site.point) }, ...station(plan, site))),
  ];
}

/** @param {Plan} plan @param {Site} site */
function station(plan, { kind }) {
  const x = plan.isWide ? 0.4 : 0.24;
  if (kind === "camp") {
    return [
      svg("circle", { class: "camp", r: 0.39 }),
      svg("path", { class: "sign", d: "M-.21.13 0-.2.21.13H.06L0 0-.06.13Z" }),
    ];
  }
  if (kind === "headquarters") {
    const d = "M-.4.3V-.3H-.24V-.17H-.08V-.3H.08V-.17H.24V-.3H.4V.3H.12V.12A.12.12 0 0 0-.12.12V.3Z";
    return [svg("path", { class: "headquarters", d })];
  }
  return [svg("rect", { class: "post", x: -x, y: -0.17, width: 2 * x, height: 0.34, rx: 0.07 })];
}
