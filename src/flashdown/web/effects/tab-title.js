// The tab's title calls a player back to their turn.

import { isOwnTurn } from "../state/prompt.js";
import { t } from "../text/text.js";

/** @import { Racer } from "../state/racer.js" */
/** @import { Session } from "../state/session.js" */
/** @import { View } from "../state/views.js" */

const TITLE = document.title;

/** @type {(session: Pick<Session, "offline">, racer: Racer, until: AbortSignal) => {update(view: View): void}} */
export function tabTitle(session, racer, until) {
  /** @param {string | null | false} key */
  function show(key) {
    const title = key ? `▶ ${t(key)} · ${TITLE}` : TITLE;
    if (document.title !== title) document.title = title;
  }
  until.addEventListener("abort", () => show(null));
  return {
    update: (view) => show(!session.offline && (isOwnTurn(view) ? "title.turn" : racer.race && "title.race")),
  };
}
