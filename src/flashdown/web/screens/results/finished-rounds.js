// Fetches a table's finished rounds, to save or to watch. They come over the socket, so no token goes into a URL.

import { saveFile } from "../../parts/files/files.js";
import { watchRounds } from "./replay.js";

/** @import { RoundFile } from "../../connection/wire.js" */
/** @typedef {(use: (file: RoundFile) => void, round?: number, match?: number) => void} FetchRound */

/**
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
      const fetchOne = /** @type {FetchRound} */ ((use, round) => fetchRound(use, round, match));
      watchRounds(screen(), rounds, session, fetchOne, until);
    },
  };
}
