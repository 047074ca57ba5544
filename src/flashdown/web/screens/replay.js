// Watch again: a finished round, played back with all hands open. It lies over the screen, so nobody leaves their table.

import { reviewRound } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { dialog } from "../parts/common/dialog.js";
import { h } from "../parts/common/dom.js";
import { openTable } from "../parts/replay/open-table.js";
import { playback } from "../parts/replay/playback.js";
import { usualLook } from "../state/look.js";
import { recall } from "../state/memory.js";
import { explain } from "../text/phrases.js";
import { t } from "../text/text.js";
import { needEdition } from "./on-demand.js";

/** @import { Face, Replay } from "../connection/wire.js" */

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} until
 * @param {import("../parts/common/dom.js").Child[]} above
 */
function viewer(screen, until, ...above) {
  const body = h("div", { class: "replay-body" });
  const page = dialog(t("playback.title"), ...above, body);
  let showing = new AbortController();
  page.el.classList.add("replay");
  page.el.onclose = () => {
    showing.abort();
    page.el.remove();
  };
  until.addEventListener("abort", () => showing.abort());
  screen.append(page.el);
  page.open();
  const complain = (/** @type {string} */ words) =>
    body.replaceChildren(h("p", { class: "problem", role: "alert" }, words));
  const wait = () => {
    showing.abort();
    showing = new AbortController();
    body.replaceChildren(
      h("p", { class: "note", role: "status", "aria-busy": "true" }, t("playback.loading")),
    );
    return showing.signal;
  };
  return {
    complain,
    wait,
    /** @type {(text: string | Blob, seating: (replay: Replay) => {faces: Partial<Face>[], own: number}) => Promise<void>} */
    async show(text, seating) {
      const signal = wait();
      const replay = await reviewRound(text);
      if (!replay) return page.close();
      if ("refusal" in replay) return void (signal.aborted || complain(explain(replay.refusal)));
      await needEdition(replay.rules.edition);
      if (signal.aborted) return;
      const { faces, own } = seating(replay);
      const table = openTable(replay, faces, own, () => controls.redraw());
      const controls = playback(replay.frames.length, table.show, page.el, signal);
      body.replaceChildren(table.el, controls.el);
      controls.redraw();
    },
  };
}

/** @type {(screen: HTMLElement, file: File, until: AbortSignal) => Promise<void>} */
export async function watchFile(screen, file, until) {
  const { show, complain } = viewer(screen, until);
  if (file.size > setup.largestRound)
    return complain(t("refused.round_too_large", { count: Math.floor(setup.largestRound / 1000) }));
  await show(file, ({ names }) => ({
    faces: names.map((name, seat) => ({
      name: name || t("unit.player", { number: seat + 1 }),
      look: usualLook(seat),
      level: setup.botNames.includes(name) ? "normal" : null,
    })),
    own: Math.max(names.indexOf(recall("name") || "?"), 0),
  }));
}

/**
 * Any round of the match on the sheet, beginning with the last.
 * @param {HTMLElement} screen
 * @param {import("../state/views.js").View} view
 * @param {ReturnType<typeof import("../state/round-files.js").roundFiles>} fetchRound
 * @param {AbortSignal} until
 */
export function watchRound(screen, { room: { sheet }, scene }, fetchRound, until) {
  if (!sheet) return;
  const options = sheet.rounds.map((_, place) => h("option", {}, t("pad.round", { count: place + 1 })));
  const rounds = h("select", { "aria-label": t("playback.round"), hidden: options.length < 2 }, ...options);
  const { show, wait, complain } = viewer(screen, until, rounds);
  const load = () => {
    const faces = sheet.playedBy[rounds.selectedIndex].map((place) => sheet.players[place]);
    const own = Math.max(
      faces.findIndex(({ id }) => id === scene.you),
      0,
    );
    wait();
    if (!fetchRound(({ text }) => show(text, () => ({ faces, own })), rounds.selectedIndex + 1))
      complain(t("refused.offline"));
  };
  rounds.selectedIndex = options.length - 1;
  rounds.addEventListener("change", load);
  load();
}
