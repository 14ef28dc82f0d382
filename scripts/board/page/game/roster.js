// The players, and the links that invite those who have not come yet.

/** @import { Player } from "../types.js" */
/** @import { Cast } from "./cast.js" */
/** @import { Commands } from "./commands.js" */
import { badge } from "../board/armies.js";
import { button, byId, html, row } from "../dom.js";
import { notify } from "../notices.js";
import { t } from "../words/index.js";

/** @param {Cast} cast @param {Player} player */
function condition({ state }, { seat, joined, arranging, place }) {
  if (place && state.players.length > 2) return t(`place.${place}`);
  if (!joined) return t("invited");
  if (arranging) return t("arranging");
  if (state.verdicts.some(({ out }) => out.includes(seat))) return t("out");
  return state.verdicts.some(({ done }) => done.includes(seat)) ? t("home") : "";
}

/** @param {Cast} cast */
export function playerRows(cast) {
  const { players, phase, status } = cast.state;
  return players.map((player) => {
    const { seat, kind, skill } = player;
    const who = kind === "engine" ? t("engine", skill) : t(kind === "here" ? "you" : "friend");
    const partners = cast.partners(seat);
    return html(
      "li",
      { "aria-current": phase === "play" && status.turn === seat && "true" },
      badge(cast.look(seat)),
      html("b", {}, cast.name(seat)),
      html("span", {}, partners.length > 0 ? t("withPartners", who, cast.names(partners)) : who),
      html("small", {}, condition(cast, player)),
    );
  });
}

/** @param {string} id */
async function copy(id) {
  const field = /** @type {HTMLInputElement} */ (byId(id));
  field.select();
  // Only a secure page has a clipboard, and a bridge on the local network is none.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  notify(t("copied"));
}

/** @param {Cast} cast @param {Commands} commands @param {Player} player @returns {HTMLElement[]} */
function invitationOf(cast, commands, { seat, invitation, can_reinvite }) {
  const again = button(`reinvite-${seat}`, t("reinviteSeat", cast.name(seat)), () => commands.reinvite(seat));
  if (!invitation) return can_reinvite ? [again] : [];
  const [id, value] = [`invitation-${seat}`, new URL(`#join=${invitation}`, location.href).href];
  const field = html("input", { id, type: "text", readonly: true, value });
  return [
    html("label", { for: id }, t("invite", cast.name(seat))),
    row(
      field,
      button(`copy-${seat}`, t("copy"), () => copy(id)),
    ),
  ];
}

/** @param {Cast} cast @param {Commands} commands */
export function invitations(cast, commands) {
  const { players } = cast.state;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  return [
    ...players.flatMap((player) => invitationOf(cast, commands, player)),
    isLocal && players.some(({ invitation }) => invitation) && html("small", {}, t("onlyHere")),
  ];
}
