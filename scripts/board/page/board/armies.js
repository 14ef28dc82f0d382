// How each army looks. A shape goes with each colour, so that colour is never the only sign.

/** @import { Seat } from "../types.js" */
import { svg } from "../dom.js";
import { t, word } from "../words/index.js";

/** Softer than the CSS colours of these names, and apart in lightness. @type {Record<string, string>} */
export const PALETTE = {
  red: "#c93a2e",
  blue: "#24579f",
  green: "#1f8a66",
  yellow: "#f3c936",
  purple: "#6c3d94",
  orange: "#f28a2e",
  black: "#2b2d31",
  white: "#f5f2ea",
};

const SHAPES = [
  "M0-.8A.8.8 0 1 0 0 .8A.8.8 0 1 0 0-.8Z",
  "M0-1.05 1 .7H-1Z",
  "M-.75-.75H.75V.75H-.75Z",
  "M0-1.1.32-.4 1.05-.34.5.17.65.9 0 .52-.65.9-.5.17-1.05-.34-.32-.4Z",
  "M0-1.1.85 0 0 1.1-.85 0Z",
  "M-.33-1H.33V-.33H1V.33H.33V1H-.33V.33H-1V-.33H-.33Z",
];

/** @typedef {{name: string, fill: string, ink: string, shape: string}} Look */

/** For a piece whose army is not known. @type {Look} */
export const NOBODY = {
  name: "",
  fill: "#3f6660",
  ink: "#fff",
  shape: "M0-1.1 1.1 0 0 1.1-1.1 0ZM0-.6-.6 0 0 .6.6 0Z",
};

/** @param {string} hex */
function inkOn(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#2a1c08" : "#fff";
}

/** The looks of armies 1, 2 and so on. @param {Seat[]} seats @param {string[]} [colors] @returns {Look[]} */
export function looksOf(seats, colors = seats.map(({ color }) => color)) {
  return seats.map((seat, index) => {
    const color = colors[index];
    const fill = PALETTE[color] ?? (color.startsWith("#") ? color : seat.rgb);
    return {
      name: word(`color.${color}`, t("seat", index + 1)),
      fill,
      ink: inkOn(fill),
      shape: SHAPES[index],
    };
  });
}

/** @param {Look} look @param {number} size @param {number} x @param {number} y */
export const emblem = (look, size, x = 0, y = 0) =>
  svg("path", {
    class: "emblem",
    d: look.shape,
    fill: look.ink,
    transform: `translate(${x} ${y}) scale(${size})`,
  });

/** An army's sign in a line of text. @param {Look} look */
export const badge = (look) =>
  svg(
    "svg",
    { class: "badge", viewBox: "-1 -1 2 2", "aria-hidden": "true" },
    svg("circle", { r: 0.96, fill: look.fill }),
    emblem(look, 0.45),
  );
