// The buttons that choose a game.

/** @import { Variant } from "../types.js" */
import { button, html } from "../dom.js";
import { variantName, word } from "../words/index.js";

/** `cc2` is one of `cc`, and `junqi4-dark` one of `junqi4`. @param {Variant} variant */
const familyOf = ({ name }) => name.replace(/-.*|\d+$/, "");

/** @param {Variant[]} variants @param {string} chosen @param {(name: string) => unknown} choose */
export function variantRows(variants, chosen, choose) {
  return [...new Set(variants.map(familyOf))].map((family) => {
    const members = variants.filter((variant) => familyOf(variant) === family);
    const chips = members.map(({ name }) =>
      button(`variant-${name}`, word(`chip.${name}`, name), () => choose(name), {
        "aria-pressed": String(name === chosen),
        title: variantName(name),
      }),
    );
    const name = word(`family.${family}`, family);
    return html(
      "div",
      { class: "family", role: "group", "aria-label": name },
      html("span", {}, name),
      html("div", { class: "chips" }, ...chips),
    );
  });
}
