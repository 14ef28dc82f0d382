// Picks the screen from the address. Secrets are in the fragment, which a browser sends to nobody.

import { ask, isPassing, RETRY_MS } from "./bridge.js";
import { button, byId, html, ignoreDoubleClicks, refill } from "./dom.js";
import { acceptDrops } from "./files.js";
import { Line } from "./game/line.js";
import { GameScreen } from "./game/screen.js";
import { Lobby } from "./lobby/screen.js";
import { recall, remember } from "./memory.js";
import { complain, dismiss, translateNotice } from "./notices.js";
import { StudyLine } from "./study/line.js";
import { UmpireScreen } from "./umpire/screen.js";
import { language, switchLanguage, t } from "./words/index.js";

/**
 * @typedef {object} Screen
 * @property {() => unknown} translate Shows it in the language that is now chosen.
 * @property {(file: File) => boolean} [takeFile] Whether it has a use for a dropped file.
 */

/** @type {?Screen} */
let screen = null;
let leaving = new AbortController();
/** A file that was dropped on another screen, and waits for the first. @type {?File} */
let dropped = null;

function drawTop() {
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  const logo = html("img", { src: "icon.svg", alt: "" });
  const translate = () => {
    switchLanguage();
    drawTop();
    screen?.translate();
    // A notice may use the screen's names for the seats.
    translateNotice();
  };
  refill(
    byId("top"),
    html("a", { class: "brand", href: "#" }, logo, "qiju", html("span", { lang: "zh-Hans" }, "棋局")),
    location.hash.length > 1 && html("a", { id: "new-game", class: "button quiet", href: "#" }, t("newGame")),
    button("language", t("otherLanguage"), translate, { class: "quiet" }),
  );
}

/** An invitation works once, so the key that it gave is kept for its next click. @param {string} invitation */
async function join(invitation) {
  const key = recall(`invitation.${invitation}`, "") || (await ask("join", { invitation })).key;
  remember(`invitation.${invitation}`, key);
  location.replace(`#seat=${key}`);
  return null;
}

/** @param {string | undefined} kind @param {string} secret @param {AbortSignal} signal @returns {Promise<?Screen>} */
async function open(kind, secret, signal) {
  const parent = byId("screen");
  const address = new URLSearchParams(location.hash.slice(1));
  if (kind === "join") return join(secret);
  if (kind === "seat" || kind === "review") return GameScreen.open(parent, new Line(secret, signal), address);
  if (kind === "study") return GameScreen.open(parent, new StudyLine(secret, signal), address);
  if (kind === "referee") return UmpireScreen.open(parent, signal);
  const lobby = await Lobby.open(parent, signal);
  if (dropped) lobby.takeFile(dropped);
  dropped = null;
  return lobby;
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, kind, secret] = /^#(seat|join|review|study|referee)=?([\w-]*)/.exec(location.hash) ?? [];
  document.title = "qiju";
  document.querySelector("dialog")?.close();
  dismiss();
  drawTop();
  try {
    screen = await open(kind, secret, signal);
    scrollTo(0, 0);
  } catch (error) {
    if (isPassing(error)) setTimeout(() => signal.aborted || route(), RETRY_MS);
    else if (kind && !signal.aborted) {
      history.replaceState(null, "", "#");
      await route();
    }
    complain(error);
  }
}

history.scrollRestoration = "manual";
ignoreDoubleClicks();
acceptDrops((file) => {
  if (screen?.takeFile?.(file)) return;
  dropped = file;
  location.hash = "";
});
addEventListener("hashchange", route);
route();
