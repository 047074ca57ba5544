// A table's finished matches, of every season, newest first. The room has the latest, and the rest are asked for.

import { nameEveryone } from "../../state/lineup.js";
import { sidesOf } from "../../state/pairs.js";
import { isolate } from "../../text/direction.js";
import { dateInWords, listOf, t } from "../../text/text.js";
import { button, h, keyedList } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";
import { avatarOf } from "../people/avatar.js";

/** @import { PastMatch } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {(rounds: number, serial: number) => void} Watch Plays a past match back. */

const DATE = /** @type {const} */ ({ day: "numeric", month: "short" });

/**
 * @param {Pick<Session, "send" | "view" | "olderMatches">} session
 * @param {Watch} [watch]
 */
export function pastMatches(session, watch) {
  const list = h("ol", { class: "season-past" });
  const show = keyedList(
    list,
    (/** @type {[PastMatch, number]} */ row) => JSON.stringify(row),
    ([match, season]) => ({
      el: pastRow(match, season, watch && match.rounds ? () => watch(match.rounds, match.serial) : null),
    }),
  );
  /** @type {PastMatch[]} */
  let older = [];
  let [oldest, ended, loadedFor] = [0, false, ""];
  let waiting = new AbortController();
  function askForMore() {
    waiting.abort();
    waiting = new AbortController();
    session.olderMatches.listen(({ before, matches }) => {
      if (before !== oldest || !session.view) return;
      waiting.abort();
      older.push(...matches);
      ended = !matches.length;
      update(session.view);
    }, waiting.signal);
    session.send({ type: "oldermatches", before: oldest });
  }
  const more = button({ class: "button small" }, askForMore, t("season.older"));

  /** @param {View} view */
  function update({ room }) {
    const { recent = [], number = 1, previous } = room.season ?? {};
    // A new match would leave a gap, and a change of season numbers or erases the older ones.
    const latest = [recent[0]?.serial, number, previous?.number].join();
    if (latest !== loadedFor) [older, ended, loadedFor] = [[], false, latest];
    if (older.length) nameEveryone(room, older);
    const all = [...recent, ...older];
    show(all.map((match) => [match, number]));
    oldest = all.at(-1)?.serial ?? 0;
    more.hidden = ended || oldest <= 1;
  }
  return { list, more, update };
}

/** @type {(match: PastMatch, present: number, watch: (() => void) | null) => HTMLElement} */
function pastRow({ number, season, edition, players, totals, winners, day, inPairs }, present, watch) {
  const earlier = season === present ? "" : `${t("season.number", { count: season })} · `;
  const title = `${earlier}${number}. ${t(`edition.${edition}`)}: ${listOf(winners.map((place) => players[place].name))}`;
  const scores = sidesOf({ partners: inPairs }, players.length).map(
    (side) => `${side.map((place) => isolate(players[place].name)).join("+")}\u00a0${totals[side[0]]}`,
  );
  const when = day && dateInWords(`${day}T12:00`, DATE);
  return h(
    "li",
    {},
    ...winners.slice(0, 2).map((place) => avatarOf(players[place])),
    h("p", {}, h("b", {}, title), h("small", {}, [when, ...scores].filter(Boolean).join(" · "))),
    watch && iconButton("play", `${t("playback.title")}: ${title}`, watch),
  );
}
