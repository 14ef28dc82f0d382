// Where each point is drawn, once the board has been turned.

/** @import { Board, Place } from "../types.js" */

// A tall board is widened, which leaves room for names on its pieces.
const WIDENING = 1.8;
const FRONT_GAP = 0.6;

export class Plan {
  /** @param {Board} board @param {number} rotation Clockwise, in degrees. */
  constructor(board, rotation) {
    this.board = board;
    this.hasPegs = board.kinds.length === 0;
    const width = Math.max(...board.points.map(({ x }) => x));
    const height = Math.max(...board.points.map(({ y }) => y));
    this.isWide = width < height / 2;
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((rotation * Math.PI) / 180));
    /** With the centre at 0, 0. @type {Map<string, Place>} */
    this.places = new Map();
    for (const site of board.points) {
      let [x, y] = [site.x - width / 2, site.y - height / 2];
      if (this.isWide) [x, y] = [x * WIDENING, y + (Math.sign(y) * FRONT_GAP) / 2];
      this.places.set(site.point, { x: x * cos - y * sin, y: x * sin + y * cos });
    }
    const all = [...this.places.values()];
    const reach = (/** @type {(place: Place) => number} */ of) => Math.max(...all.map(of));
    const radius = reach(({ x, y }) => Math.hypot(x, y)) + 1;
    /** The room that one point has. */
    this.cell = { x: this.isWide ? WIDENING : 1, y: 1 };
    /** Half the size of the whole picture. */
    this.half = this.hasPegs
      ? { x: radius, y: radius }
      : { x: reach(({ x }) => x) + this.cell.x / 2 + 0.7, y: reach(({ y }) => y) + 1.2 };
  }

  get ratio() {
    return this.half.x / this.half.y;
  }

  get viewBox() {
    return `${-this.half.x} ${-this.half.y} ${2 * this.half.x} ${2 * this.half.y}`;
  }

  /** @param {string} point */
  at(point) {
    return this.places.get(point) ?? { x: 0, y: 0 };
  }

  /** The SVG transform that goes to a point. @param {string} point */
  to(point) {
    const { x, y } = this.at(point);
    return `translate(${x} ${y})`;
  }

  /** The point that an arrow key leads to. @param {string} from @param {Place} heading */
  neighbour(from, heading) {
    const start = this.at(from);
    let [best, least] = [from, Infinity];
    for (const [point, { x, y }] of this.places) {
      const ahead = (x - start.x) * heading.x + (y - start.y) * heading.y;
      const aside = Math.abs((x - start.x) * heading.y - (y - start.y) * heading.x);
      // Of two that are as good, the one nearer the middle, so that a held key does not drift off.
      const cost = ahead + 1.5 * aside + Math.abs(heading.x ? y : x) / 100;
      if (ahead > 0.1 && aside <= ahead + 0.1 && cost < least) [best, least] = [point, cost];
    }
    return best;
  }
}

/** The corners of the smallest convex shape round some places. @param {Place[]} places */
export function hull(places) {
  const sorted = places.toSorted((a, b) => (Math.abs(a.x - b.x) > 0.01 ? a.x - b.x : a.y - b.y));
  const side = (/** @type {Place[]} */ list) => {
    /** @type {Place[]} */
    const kept = [];
    for (const next of list) {
      while (kept.length > 1) {
        const [a, b] = kept.slice(-2);
        if ((b.x - a.x) * (next.y - a.y) - (b.y - a.y) * (next.x - a.x) > 0.01) break;
        kept.pop();
      }
      kept.push(next);
    }
    return kept.slice(0, -1);
  };
  return [...side(sorted), ...side(sorted.toReversed())];
}

/** SVG path data. @param {Place[]} places */
export const lineThrough = (places) =>
  `M${places.map(({ x, y }) => `${x.toFixed(3)} ${y.toFixed(3)}`).join("L")}`;
