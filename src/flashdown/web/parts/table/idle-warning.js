// Tells someone who is in the menu, or watching a round again, that the table is about to go on without them.

import { t } from "../../text/text.js";
import { warning } from "../common/warnings.js";
import { secondsUntil } from "./timers.js";

/** @type {(key: string, until: AbortSignal) => {update(view: import("../../state/views.js").View): void}} */
export function idleWarning(key, until) {
  const warn = warning("idle", until, { whenCovered: true, ticking: true });
  const follow = secondsUntil((count) => warn(count === null ? "" : t(key, { count })), until);
  return { update: ({ scene: { idleEnds }, local }) => follow(idleEnds === null ? null : local(idleEnds)) };
}
