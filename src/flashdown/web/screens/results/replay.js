// Watch again: a finished round, played back with all hands open. It lies over the screen, so nobody leaves their table.

import { reviewRound } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { dialog } from "../../parts/common/dialog.js";
import { h } from "../../parts/common/dom.js";
import { saveFile } from "../../parts/files/files.js";
import { commentary } from "../../parts/replay/commentary.js";
import { marks } from "../../parts/replay/marks.js";
import { openTable } from "../../parts/replay/open-table.js";
import { playback } from "../../parts/replay/playback.js";
import { shownName } from "../../state/lineup.js";
import { usualLook } from "../../state/look.js";
import { recall } from "../../state/memory.js";
import { shareColors } from "../../state/pairs.js";
import { explain } from "../../text/phrases.js";
import { t } from "../../text/text.js";

/** @import { Face, Look, Replay, RoundFile } from "../../connection/wire.js" */

/** @type {(replay: Replay, faces: Partial<Face>[], own: number, keysIn: HTMLElement, until: AbortSignal) => HTMLElement[]} */
function laidOut(replay, faces, own, keysIn, until) {
  const names = faces.map(({ name = "" }) => name);
  const [table, words] = [openTable(replay, faces, own), commentary(replay, names)];
  /** @type {Parameters<typeof playback>[1]} */
  function show(place, { stepped, playing }) {
    table.show(place, stepped);
    words.show(place, playing);
    marked.show(place);
    return replay.moments.some(({ frame }) => frame === place);
  }
  const { buttons, scrubber, go } = playback(replay.frames.length, show, keysIn, until);
  const marked = marks(replay, faces, go);
  go(0);
  return [table.el, h("div", { class: "playback" }, words.el, ...marked.els, buttons, scrubber)];
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} until
 * @param {HTMLElement[]} above Beside the title.
 */
function viewer(screen, until, ...above) {
  const body = h("div", { class: "replay-body" });
  const page = dialog(t("playback.title"), body);
  page.title.after(...above);
  let showing = new AbortController();
  page.el.classList.add("replay");
  page.el.onclose = () => {
    showing.abort();
    page.el.remove();
  };
  until.addEventListener("abort", () => showing.abort());
  screen.append(page.el);
  page.open();
  /** @type {(words: string, fileName?: string) => void} */
  const complain = (words, fileName) =>
    body.replaceChildren(
      h("p", { class: "problem", role: "alert" }, fileName ? `${fileName}: ${words}` : words),
    );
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
    /** @type {(text: string | Blob, seating: (replay: Replay) => {faces: Partial<Face>[], own: number}, refuse?: (words: string) => void) => Promise<void>} */
    async show(text, seating, refuse = complain) {
      const signal = wait();
      const replay = await reviewRound(text);
      if (!replay) return page.close();
      if ("refusal" in replay) return void (signal.aborted || refuse(explain(replay.refusal)));
      if (signal.aborted) return;
      const { faces, own } = seating(replay);
      shareColors(replay.rules, faces);
      body.replaceChildren(...laidOut(replay, faces, own, page.el, signal));
    },
  };
}

/** @type {(screen: HTMLElement, file: File, until: AbortSignal) => Promise<void>} */
export async function watchFile(screen, file, until) {
  const { show, wait, complain } = viewer(screen, until);
  const refuse = (/** @type {string} */ words) => complain(words, file.name);
  if (file.size > setup.largestRound) {
    const signal = wait();
    const refusal = await whyTooLarge(file);
    return void (signal.aborted || refuse(explain(refusal)));
  }
  /** @param {Replay} replay */
  const seating = ({ names, looks }) => ({
    faces: names.map((name, seat) => faceInFile(name, looks[seat], seat)),
    own: Math.max(names.indexOf(recall("name") || "?"), 0),
  });
  await show(file, seating, refuse);
}

/** Its first bytes tell if it is something else, such as a photo or a whole table. @param {File} file */
async function whyTooLarge(file) {
  const answer = await reviewRound(file.slice(0, 1000));
  if (answer && "refusal" in answer && answer.refusal.code.startsWith("file_is_")) return answer.refusal;
  return { code: "round_too_large", count: Math.floor(setup.largestRound / 1000) };
}

/** A bot is recognised by having no picture, or by its name if the file has no looks. @type {(name: string, look: Look | null, seat: number) => Partial<Face>} */
const faceInFile = (name, look, seat) => ({
  name: name || t("unit.player", { number: seat + 1 }),
  look: look ?? usualLook(seat),
  level: (look ? !look.picture : setup.botNames.includes(name)) ? "normal" : undefined,
});

/**
 * Any round of one match, beginning with the last.
 * @param {HTMLElement} screen
 * @param {number} count
 * @param {Pick<import("../../state/session.js").Session, "view" | "notices">} session
 * @param {FetchRound} fetchRound
 * @param {AbortSignal} until
 */
function watchRounds(screen, count, session, fetchRound, until) {
  const options = Array.from({ length: count }, (_, place) =>
    h("option", {}, t("pad.round", { count: place + 1 })),
  );
  const rounds = h("select", { "aria-label": t("playback.round"), hidden: count < 2 }, ...options);
  const { show, wait, complain } = viewer(screen, until, rounds);
  /** @param {RoundFile} file */
  function play({ text, players }) {
    const seat = players.findIndex(({ id }) => id === session.view?.scene.you);
    // People find themselves by the picture that they have now, and a round of the first release has none.
    const faces = players.map((each, place) => {
      const now = session.view?.room.seats.find(({ id }) => id === each.id) ?? each;
      return { ...each, look: now.ownLook ?? now.look ?? usualLook(place) };
    });
    const shown = (/** @type {string} */ name) =>
      (session.view && shownName(session.view.room, name)) ?? name;
    // The file names all who played a seat, such as "Ann / Pip", and not only the last of them.
    show(text, ({ names }) => ({
      faces: faces.map((face, place) => ({ ...face, name: shown(names[place]) })),
      own: Math.max(seat, 0),
    }));
  }
  const load = () => {
    session.notices.told.listen((words) => words && complain(words), wait());
    fetchRound(play, rounds.selectedIndex + 1);
  };
  rounds.selectedIndex = count - 1;
  rounds.addEventListener("change", load);
  load();
}

/** @typedef {(use: (file: RoundFile) => void, round?: number, match?: number) => void} FetchRound */

/**
 * Fetches a table's finished rounds, to save or to watch. They come over the socket, so no token goes into a URL.
 * @param {Pick<import("../../state/session.js").Session, "delivered" | "send" | "view" | "notices">} session
 * @param {() => HTMLElement} screen What a replay lies over.
 * @param {AbortSignal} until
 */
export function finishedRounds(session, screen, until) {
  /** @type {((file: RoundFile) => void) | undefined} */
  let waiting;
  session.delivered.listen((file) => waiting?.(file), until);
  /** @type {FetchRound} */
  function fetchRound(use, round, match) {
    waiting = use;
    session.send({ type: "download", round, match });
  }
  return {
    saveLast: () => fetchRound(saveFile),
    /** @type {(rounds: number, match?: number) => void} */
    watch(rounds, match) {
      watchRounds(screen(), rounds, session, (use, round) => fetchRound(use, round, match), until);
    },
  };
}
