// Fetches finished rounds. They come over the socket, so no token goes into a URL.

/** @import { RoundFile } from "../connection/wire.js" */

/**
 * @param {Pick<import("./session.js").Session, "delivered" | "send">} session
 * @param {AbortSignal} until
 * @returns {(use: (file: RoundFile) => void, round?: number) => boolean} False if there is no connection.
 */
export function roundFiles(session, until) {
  /** @type {((file: RoundFile) => void) | undefined} */
  let waiting;
  session.delivered.listen((file) => waiting?.(file), until);
  return (use, round) => {
    waiting = use;
    return session.send({ type: "download", round });
  };
}
