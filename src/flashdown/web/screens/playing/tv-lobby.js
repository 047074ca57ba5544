// The lobby on a shared screen: a QR code to scan from the sofa, and who has come so far.

import { setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { logo } from "../../parts/art/logo.js";
import { h, keyedList, set, setText } from "../../parts/common/dom.js";
import { awakeAdvice } from "../../parts/common/warnings.js";
import { listenToKeys } from "../../parts/input/keys.js";
import { invite } from "../../parts/links/invite.js";
import { gameSummary, houseRules, minutesInWords, minutesTag } from "../../parts/options/house-rules.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { boostInWords } from "../../parts/people/boosts.js";
import { seasonPanel } from "../../parts/results/season.js";
import { tvTools } from "../../parts/table/tv-tools.js";
import { pictureGuide } from "../../parts/teaching/picture-guide.js";
import { unready } from "../../state/lineup.js";
import { sideBySide } from "../../state/pairs.js";
import { listOf, t } from "../../text/text.js";
import { gameTiles } from "./game-tiles.js";

/** @import { Seat } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { Screen } from "../visit.js" */

const ROW = 5; // Of seats.
const MOST_NAMED = 3; // If more are not ready, their names are not listed.

/** @type {(session: Session, until: AbortSignal) => Screen} */
export function tvLobbyScreen(session, until) {
  const [games, line, minutes] = [gameTiles(), h("span"), minutesTag()];
  const hint = h("p", { class: "tv-hint", role: "status" });
  const inForce = houseRules();
  const [season, guide] = [seasonPanel(session), pictureGuide()];
  const free = Array.from({ length: setup.mostPlayers }, () =>
    h("li", { class: "free-seat", "aria-hidden": "true" }, icon("plus")),
  );
  const list = h("ul", { class: "tv-players", "aria-label": t("seats.label") }, ...free);
  const show = keyedList(
    list,
    (/** @type {[Seat, number]} */ [{ id, name, level, look }, seat]) =>
      JSON.stringify([id, name, level, look, seat]),
    ([first, seat]) => {
      const [mark, boosted] = [
        h("span", { class: "ready-mark" }, icon("check"), h("span", { class: "spoken" }, t("roster.ready"))),
        h("small", { class: "highlight" }),
      ];
      const el = h(
        "li",
        { "data-seat": seat, "data-tint": first.look?.tint ?? setup.tints[0] },
        avatarOf({ ...first, presence: "here" }),
        h("p", {}, h("b", { class: "seat-name" }, first.name), boosted),
        mark,
      );
      return {
        el,
        update([player]) {
          set(mark, { hidden: !player.ready });
          setText(
            boosted,
            player.offline ? t("seats.dropped") : player.filler ? t("roster.filler") : boostInWords(player),
          );
          set(el, { "data-offline": player.offline });
        },
      };
    },
  );
  const side = h(
    "div",
    { class: "tv-side" },
    games.el,
    h("h2", { class: "tv-game" }, line, " ", minutes),
    inForce.el,
    list,
    hint,
    season.el,
    awakeAdvice("awake.tv", until),
  );
  const el = h(
    "div",
    { class: "page lobby tv-lobby", "data-tv": true },
    h("h1", {}, logo()),
    invite(session.code, until),
    side,
    guide.el,
    h("div", { class: "corners" }, ...tvTools(session, until)),
  );
  listenToKeys(el, null, until);
  return {
    el,
    update(view) {
      const { seats, settings, host, locked } = view.room;
      for (const part of [games, season, guide]) part.update(view);
      setText(line, gameSummary(settings));
      setText(minutes, minutesInWords(view.room));
      inForce.update(settings);
      show(sideBySide(settings.rules, seats).map((player, seat) => [player, seat]));
      set(list, { "data-pairs": settings.rules.partners === true });
      const twoRows = seats.length >= ROW;
      set(side, { "data-full": twoRows || !season.el.hidden });
      const laid = locked ? 0 : twoRows ? setup.mostPlayers : ROW;
      for (const [place, seat] of free.entries()) seat.hidden = seats.length + place >= laid;
      const name = seats.find(({ id }) => id === host)?.name;
      const late = unready(view);
      setText(
        hint,
        late.length > 0 && late.length <= MOST_NAMED
          ? t("lobby.waiting_for", { names: listOf(late) })
          : t(name ? "tv.host_starts" : "tv.first_is_host", { name }),
      );
    },
  };
}
