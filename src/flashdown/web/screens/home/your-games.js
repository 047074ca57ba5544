// The way back to every game that is not finished, and to those that were removed lately.

import { roleAt } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { confirmAt } from "../../parts/common/confirm.js";
import { button, h, set, slot } from "../../parts/common/dom.js";
import { crossButton } from "../../parts/common/widgets.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { animalOf } from "../../state/look.js";
import { tablesChanged } from "../../state/memory.js";
import { eraseGame, putBack, removedGames, removeGame, yourGames } from "../../state/your-games.js";
import { isolate } from "../../text/direction.js";
import { dateInWords, ownKey, t } from "../../text/text.js";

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
  const each = players.map(({ name, number, picture, you, score }) => {
    const called =
      name ?? (you ? t("seats.you") : number ? t("unit.player", { number }) : animalOf({ picture }));
    return score === undefined || kept ? isolate(called) : `${isolate(called)}:\u00a0${score}`;
  });
  return each.join(" · ");
}

/** The time if it is today, or else the date. @param {number} at */
function when(at) {
  const today = new Date(at).toDateString() === new Date().toDateString();
  return dateInWords(at, today ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" });
}

/** @type {(game: Game, onPress: () => void, note: HTMLElement, cross?: HTMLElement) => HTMLElement} */
function gameRow(game, onPress, note, cross) {
  const faces = game.players.flatMap(({ look }) => (look ? avatarOf({ look }) : [])).slice(0, MOST_FACES);
  const picture = faces.length ? h("span", { class: "faces" }, ...faces) : icon(PICTURES[game.kind]);
  const words = h("span", {}, h("b", {}, titleOf(game)), " ", h("small", {}, standingOf(game)));
  return h("div", {}, button({ class: "button" }, onPress, picture, words, note), cross);
}

/** @param {(game: Game) => void} onOpen */
export function yourGamesPanel(onOpen) {
  const list = h("div", { class: "your-games", role: "group", "aria-labelledby": "your-games" });
  // The crosses are out of the way until they are asked for, so that a slip does not hide a game.
  const toggle = () => set(tidy, { "aria-pressed": String(list.toggleAttribute("data-tidying")) });
  const tidy = button({ class: "button small quiet", "aria-pressed": "false" }, toggle, t("games.tidy"));
  const heading = h("h2", { id: "your-games" }, t("games.title"));
  const [summary, removedList] = [h("summary", {}, t("games.removed")), h("div", { class: "removed-games" })];
  const removed = h("details", {}, summary, removedList);
  const el = h("section", { class: "panel games-panel" }, heading, tidy, list, removed);
  const [showListed, showRemoved] = [slot(list), slot(removedList)];

  /** The pressed button disappears with its row, so the focus has to move. @type {(step: (place: string) => void, place: string) => void} */
  function take(step, place) {
    step(place);
    removed.open = true;
    (removed.hidden ? tidy : summary).focus();
  }

  /** @param {[string, Game]} entry */
  function listedRow([place, game]) {
    const seen = h("span", { class: "last-seen", "data-drawn": when(game.at), "aria-hidden": "true" });
    const cross = crossButton(t("games.forget", { game: titleOf(game) }), () => take(removeGame, place));
    return gameRow(game, () => onOpen(game), seen, cross);
  }

  /** @param {[string, Game]} entry */
  function removedRow([place, game]) {
    const date = when(Number(game.removed) + setup.deletedFor);
    const until = h(
      "small",
      { class: "until" },
      t(game.deleted ? "games.undelete" : "games.put_back", { date }),
    );
    // Only the table itself can undo its deletion, or be erased for everyone.
    if (game.deleted) return gameRow(game, () => onOpen(game), until);
    const question = t(ownKey("games.erase.sure", roleAt(game.code)));
    const cross = crossButton(t("games.erase", { game: titleOf(game) }), () =>
      confirmAt(cross, question, t("games.erase.yes"), () => take(eraseGame, place)),
    );
    return gameRow(game, () => take(putBack, place), until, cross);
  }

  function draw() {
    const [games, gone] = [yourGames(), removedGames()];
    showListed(JSON.stringify(games), () => games.map(listedRow));
    showRemoved(JSON.stringify(gone), () => gone.map(removedRow));
    heading.hidden = tidy.hidden = list.hidden = !games.length;
    removed.hidden = !gone.length;
    el.hidden = list.hidden && removed.hidden;
  }
  const shown = new AbortController();
  tablesChanged.listen(() => (el.isConnected ? draw() : shown.abort()), shown.signal);
  draw();
  return el;
}
