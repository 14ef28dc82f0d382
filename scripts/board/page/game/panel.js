// Everything round the board.

/** @import { GameScreen } from "./screen.js" */
import { badge } from "../board/armies.js";
import { button, html, refill } from "../dom.js";
import { rulesInForce } from "../lobby/rules.js";
import { showPrimer } from "../primer.js";
import { report } from "../study/report.js";
import { t, variantName } from "../words/index.js";
import { actions, requests } from "./actions.js";
import { Clocks } from "./clocks.js";
import { beliefCard, lostPieces, scoreBar } from "./gauges.js";
import { MoveList } from "./movelist.js";
import { invitations, playerRows } from "./roster.js";
import { statusWords } from "./status.js";

export class Panel {
  #status = html("div", { class: "status", role: "status" });
  #score = html("div", { class: "score" });
  #request = html("div", { class: "card request", role: "alert" });
  #actions = html("div", { class: "actions" });
  #invitations = html("div", { class: "card" });
  #report = html("section", { class: "report" });
  #players = html("ul", { id: "players", class: "players" });
  #lost = html("section", { id: "lost", class: "lost" });
  #switches = html("div", { class: "switches" });
  #beliefs = html("section", { id: "chances", class: "chances" });
  #rules = html("div", { class: "rules" });

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.moves = new MoveList(screen.timeline, screen.coach);
    this.clocks = new Clocks(screen);
    /** On a phone this part is above the board, and `dock` is just below it. */
    this.head = html("div", { class: "head" }, this.#status, this.clocks.element, this.#score);
    this.dock = html("div", { class: "dock" }, this.#request, this.#actions);
    const parts = [
      this.#invitations,
      this.#report,
      this.#players,
      this.#lost,
      this.#switches,
      this.#beliefs,
      this.#rules,
    ];
    this.body = html("div", { class: "panel" }, ...parts, this.moves.list);
  }

  draw() {
    const { screen } = this;
    const { cast, advice, isVeiled, inspected, bottom, study, rules } = screen;
    const isArranging = cast.state.phase === "arrange";
    this.#drawStatus();
    this.clocks.draw();
    refill(
      this.#score,
      ...(advice.showsScore && !isArranging && !isVeiled ? scoreBar(advice, cast, bottom) : []),
    );
    refill(this.#request, ...requests(screen));
    refill(this.#actions, ...actions(screen));
    refill(this.#invitations, ...invitations(cast, screen.commands));
    refill(this.#report, ...report(screen));
    refill(this.#players, ...(study || screen.coach.review ? [] : playerRows(cast)));
    refill(this.#lost, ...(isVeiled || study || !screen.timeline.isLive ? [] : lostPieces(cast)));
    refill(this.#switches, ...this.#switchButtons());
    refill(this.#beliefs, ...(isVeiled ? [] : beliefCard(advice, cast, inspected)));
    refill(
      this.#rules,
      html("details", {}, ...rulesInForce(rules)),
      button("primer", t("howToPlay"), () => showPrimer(cast.state.variant), { class: "quiet" }),
    );
    this.moves.draw(cast);
  }

  #drawStatus() {
    const { cast, advice, news, timeline, isCalled } = this.screen;
    const { title, detail } = statusWords(this.screen);
    const { variant, status, phase } = cast.state;
    const items = news.plies.map((ply) => html("li", {}, html("small", {}, String(ply)), news.tell(ply)));
    const mover = phase === "play" && timeline.isLive && status.turn;
    const lines = [html("ul", { id: "news" }, ...items), html("p", { id: "detail" }, detail)];
    document.title = `${isCalled ? t("yourTurn") : title} · qiju`;
    refill(
      this.#status,
      html("small", {}, variantName(variant.name)),
      html("h1", { id: "headline" }, mover && badge(cast.look(mover)), title),
      // With an id of its own, each move's text starts unscrolled.
      html(
        "div",
        { id: `lines-${timeline.frame.ply}`, class: "lines" },
        ...(phase === "over" || advice.hint ? lines.reverse() : lines),
      ),
    );
  }

  #switchButtons() {
    const { screen } = this;
    const { advice, study, cast } = screen;
    /** @param {string} id @param {string} label @param {boolean} isOn @param {() => void} flip */
    const toggle = (id, label, isOn, flip) =>
      button(id, label, flip, { role: "switch", "aria-checked": String(isOn) });
    const isPlaying = cast.state.phase !== "arrange";
    return [
      isPlaying &&
        !study?.puzzle &&
        toggle("show-score", t("showScore"), advice.shows.score, () => advice.toggle("score")),
      isPlaying &&
        !study &&
        advice.hasSecrets &&
        toggle("show-beliefs", t("showBeliefs"), advice.shows.beliefs, () => advice.toggle("beliefs")),
      toggle("show-coordinates", t("showCoordinates"), screen.showsCoordinates, () =>
        screen.toggleCoordinates(),
      ),
      toggle("zoom", t("zoom"), screen.isZoomed, () => screen.toggleZoom()),
    ];
  }
}
