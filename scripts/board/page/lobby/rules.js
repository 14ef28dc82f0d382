// A form for the house rules, made from the engine's description of them.

/** @import { Board, Preset, Rule, RuleValue } from "../types.js" */
import { html, select } from "../dom.js";
import { t, word } from "../words/index.js";

/** The seats' colours have a control of their own. */
export const COLORS_RULE = "Colors";

/** @param {Rule} rule @param {Board} board @returns {[string, string][]} */
function optionsOf({ values = [], titles = [] }, board) {
  const fits = (/** @type {string} */ value) =>
    !/^p\d$/.test(value) || board.seats.some(({ seat }) => seat === value);
  return values.flatMap((value, index) => (fits(value) ? [[value, titles[index]]] : []));
}

/** @param {Rule} rule @param {Board} board @param {RuleValue} value @param {(value: RuleValue) => void} set */
function control(rule, board, value, set) {
  const id = `rule-${rule.name}`;
  if (rule.kind === "combo") return select(optionsOf(rule, board), String(value), set, { id });
  if (rule.kind === "check")
    return html("input", {
      id,
      type: "checkbox",
      checked: value === true,
      change: (event) => set(event.target.checked),
    });
  if (rule.kind === "spin") {
    const change = (/** @type {any} */ { target }) =>
      set(target.value === "" ? rule.usual : Number(target.value));
    return html("input", { id, type: "number", min: rule.min, max: rule.max, value: String(value), change });
  }
  // A Chinese keyboard gives wide letters and its own commas.
  const change = (/** @type {any} */ { target }) => set(target.value.normalize("NFKC").replaceAll("、", ","));
  return html("input", {
    id,
    type: "text",
    value: String(value),
    autocomplete: "off",
    spellcheck: "false",
    change,
  });
}

/** @param {Preset[]} presets @param {Record<string, RuleValue>} chosen @param {(rules: Record<string, RuleValue>) => void} set */
export function presetRow(presets, chosen, set) {
  const print = (/** @type {Record<string, RuleValue>} */ rules) => String(Object.entries(rules).sort());
  const offered = [{ name: "usual", rules: {} }, ...presets];
  const present = offered.find(({ rules }) => print(rules) === print(chosen))?.name ?? "own";
  const names = [...new Set([...offered.map(({ name }) => name), present])];
  const choose = (/** @type {string} */ value) =>
    set(offered.find(({ name }) => name === value)?.rules ?? chosen);
  const menu = select(
    names.map((name) => [name, word(`preset.${name}`, name)]),
    present,
    choose,
    { id: "preset" },
  );
  return html("label", { class: "rule-row" }, html("span", {}, t("preset")), menu);
}

/**
 * @param {{rules: Rule[], board: Board}} game
 * @param {Record<string, RuleValue>} chosen Those that differ from the usual.
 * @param {(rules: Record<string, RuleValue>) => void} set
 */
export function ruleRows({ rules, board }, chosen, set) {
  return rules
    .filter(({ name }) => name !== COLORS_RULE)
    .map((rule) => {
      const setOne = (/** @type {RuleValue} */ value) => {
        const changed = { ...chosen, [rule.name]: value };
        if (value === rule.usual) delete changed[rule.name];
        set(changed);
      };
      const label = html("span", {}, rule.title, html("small", {}, rule.about));
      return html(
        "label",
        { class: "rule-row" },
        label,
        control(rule, board, chosen[rule.name] ?? rule.usual, setOne),
      );
    });
}

/** The rules of a game that has begun, the unusual ones first. @param {Rule[]} rules */
export function rulesInForce(rules) {
  const listed = rules.filter(({ name, value }) => name !== COLORS_RULE && value !== "");
  const unusual = listed.filter(({ value, usual }) => value !== usual);
  const valueOf = (/** @type {Rule} */ { kind, value, values, titles }) =>
    kind === "check"
      ? t(value ? "on" : "off")
      : (titles?.[values?.indexOf(String(value)) ?? -1] ?? String(value));
  const rows = [...new Set([...unusual, ...listed])].map((rule) =>
    html(
      "li",
      { class: unusual.includes(rule) && "unusual", title: rule.about },
      rule.title,
      html("b", {}, valueOf(rule)),
    ),
  );
  return [html("summary", {}, rulesTitle(unusual.length)), html("ul", { class: "in-force" }, ...rows)];
}

/** @param {number} changes */
export const rulesTitle = (changes) => (changes > 0 ? t("houseRulesChanged", changes) : t("houseRules"));
