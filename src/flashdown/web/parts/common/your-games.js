// The way back to every game that is not finished.

import { forgetGame, yourGames } from "../../state/your-games.js";
import { t } from "../../text/text.js";
import { avatarOf } from "./avatar.js";
import { confirmAt } from "./confirm.js";
import { button, h, set } from "./dom.js";
import { icon } from "./glyphs.js";

/** @import { Game } from "../../state/your-games.js" */

/** @type {Record<Game["kind"], Parameters<typeof icon>[0]>} */
const PICTURES = { alone: "play", table: "people", screen: "tv", passed: "phone", unit: "cards" };

const MOST_FACES = 4;

/** @param {Game} game */
function titleOf({ kind, edition, code, name }) {
  if (name) return name;
  if (kind === "unit") return t(edition ? `unit.${edition}` : "home.real_cards");
  const where = { alone: null, passed: t("home.pass"), table: t("games.table", { code }) };
  return [edition && t(`edition.${edition}`), where[kind === "screen" ? "table" : kind]]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Game} game */
function standingOf({ players, name: kept }) {
  const each = players.map(({ name, number, you, score }) => {
    const called = name ?? t(you ? "seats.you" : number ? "unit.player" : "name.unnamed", { number });
    return score === undefined || kept ? called : `${called}:\u00a0${score}`;
  });
  return each.join(" · ");
}

/** It tells one game against the bots from another. @param {number} at */
function lastSeen(at) {
  const today = new Date(at).toDateString() === new Date().toDateString();
  const form = today ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" };
  return new Date(at).toLocaleString(
    document.documentElement.lang,
    /** @type {Intl.DateTimeFormatOptions} */ (form),
  );
}

/** @param {(game: Game) => void} onOpen */
export function yourGamesPanel(onOpen) {
  const rows = yourGames().map(([place, game]) => {
    const title = titleOf(game);
    const words = h("span", {}, h("b", {}, title), " ", h("small", {}, standingOf(game)));
    const faces = game.players.flatMap(({ look }) => (look ? avatarOf({ look }) : [])).slice(0, MOST_FACES);
    const open = button(
      { class: "button" },
      () => onOpen(game),
      faces.length ? h("span", { class: "faces" }, ...faces) : icon(PICTURES[game.kind]),
      words,
      h("span", { class: "last-seen", "data-drawn": lastSeen(game.at), "aria-hidden": "true" }),
    );
    const forget = () => {
      forgetGame(place);
      row.remove();
      el.hidden = !list.childElementCount;
      tidy.focus();
    };
    const label = t("games.forget", { game: title });
    const ask = () => confirmAt(cross, t("games.forget.sure"), t("roster.remove_yes"), forget);
    const cross = button({ class: "round-button quiet", "aria-label": label }, ask, icon("close"));
    const row = h("div", {}, open, cross);
    return row;
  });
  const list = h("div", { class: "your-games", role: "group", "aria-labelledby": "your-games" }, ...rows);
  // The crosses are out of the way until they are asked for, or a slip would lose a game.
  const toggle = () => set(tidy, { "aria-pressed": String(list.toggleAttribute("data-tidying")) });
  const tidy = button({ class: "button small quiet", "aria-pressed": "false" }, toggle, t("games.tidy"));
  const heading = h("h2", { id: "your-games" }, t("games.title"));
  const el = h("section", { class: "panel games-panel", hidden: !rows.length }, heading, tidy, list);
  return el;
}
