// The rows that say who plays each seat.

/** @import { Seat, SeatChoice } from "../types.js" */
import { badge, looksOf, PALETTE } from "../board/armies.js";
import { html, select } from "../dom.js";
import { t, word } from "../words/index.js";

const KINDS = ["here", "engine", "link"];
const SKILLS = Array.from({ length: 21 }, (_, skill) => skill);
const USUAL_SKILL = 6;

/**
 * The players of `earlier` as far as they go, in the board's colours where they have none.
 * @param {Seat[]} seats @param {SeatChoice[]} earlier @param {boolean} hasFriends Whether a friend can be invited.
 */
export function seatChoices(seats, earlier, hasFriends) {
  return seats.map(({ color }, index) => {
    const kind = earlier[index]?.kind ?? (index === 0 ? "here" : "engine");
    return {
      kind: kind === "link" && !hasFriends ? "here" : kind,
      skill: earlier[index]?.skill ?? USUAL_SKILL,
      color: earlier[index]?.color || color.toLowerCase(),
    };
  });
}

/** @param {Seat[]} seats @param {SeatChoice[]} choices Changed in place. @param {boolean} hasFriends @param {() => void} changed */
export function seatRows(seats, choices, hasFriends, changed) {
  const offeredKinds = KINDS.filter((kind) => hasFriends || kind !== "link");
  const colors = choices.map(({ color }) => color);
  const looks = looksOf(seats, colors);
  return choices.map((choice, index) => {
    const leader = seats.findIndex(({ seat }) => seat === seats[index].team[0]);
    const kinds = /** @type {[string, string][]} */ (offeredKinds.map((kind) => [kind, t(`kind.${kind}`)]));
    if (leader < index) kinds.push(["partner", t("kind.partner", looks[leader].name)]);
    else if (choice.kind === "partner") choice.kind = "engine";
    /** @param {string} name @param {[string, string][]} options @param {string} value @param {(value: string) => void} set */
    const menu = (name, options, value, set) => {
      const choose = (/** @type {string} */ chosen) => {
        set(chosen);
        changed();
      };
      return select(options, value, choose, {
        id: `${name}-${seats[index].seat}`,
        "aria-label": t(`${name}Of`, index + 1),
      });
    };
    const paint = (/** @type {string} */ color) => {
      const other = choices.find((each) => each.color === color);
      if (other) other.color = choice.color;
      choice.color = color;
    };
    const offered = [...new Set([...Object.keys(PALETTE), choice.color])];
    return html(
      "div",
      { class: "seat-row" },
      badge(looks[index]),
      menu(
        "color",
        offered.map((color) => [color, word(`color.${color}`, color)]),
        choice.color,
        paint,
      ),
      menu("player", kinds, choice.kind, (kind) => (choice.kind = kind)),
      choice.kind === "engine" &&
        menu(
          "skill",
          SKILLS.map((skill) => [String(skill), t("skill", skill)]),
          String(choice.skill),
          (skill) => (choice.skill = Number(skill)),
        ),
    );
  });
}
