// The warnings at a table of friends: whom it waits for, and that nobody can join.

import { warning } from "../../parts/common/warnings.js";
import { preferenceChanged } from "../../state/preferences.js";
import { t } from "../../text/text.js";

/** @import { Session } from "../../state/session.js" */
/** @import { Guest } from "./guest.js" */

/** Why a guest is not through, once that is known. @param {Guest} guest */
export const troubleOf = ({ state }) => (state === "connecting" || state === "connected" ? null : state);

/**
 * Nothing in a lobby works without the table, its QR code included, so the trouble takes the whole screen.
 * A game stays in sight, under a warning.
 * @type {(guest: Guest, session: Session) => boolean}
 */
export const isCutOff = (guest, { view, unit, greeting, joinPending }) =>
  Boolean(troubleOf(guest) && (greeting || joinPending || (!unit && view?.room.stage === "lobby")));

/** @type {(link: Pick<Guest, "changed">, session: Session, update: () => void, until: AbortSignal) => void} */
function follow(link, session, update, until) {
  for (const signal of [link.changed, session.changed, preferenceChanged]) signal.listen(update, until);
}

/** @type {(guest: Guest, session: Session, until: AbortSignal) => void} */
export function warnGuest(guest, session, until) {
  const warn = warning("offline", until);
  function words() {
    const { offline, farewell, view, greeting, joinPending } = session;
    if (!offline || farewell || !(view || greeting || joinPending)) return ""; // Or else the screen says it.
    const trouble = troubleOf(guest);
    const waiting = t(guest.owner ? "friends.waiting_for" : "friends.waiting", { name: guest.owner });
    if (!trouble) return waiting;
    if (isCutOff(guest, session)) return "";
    const why = `${t(`friends.${trouble}`)} ${t(`friends.${trouble}.advice`)}`;
    return trouble === "no_host" ? `${waiting} ${why}` : why;
  }
  follow(guest, session, () => warn(words(), "unplugged"), until);
}

/** Open links need no relay, so a game in which nobody is missing is left in peace. @type {(hosting: import("./hosting.js").Hosting, session: Session, until: AbortSignal) => void} */
export function warnHosting(hosting, session, until) {
  const warn = warning("offline no-relay", until, { closable: true });
  function update() {
    const room = session.farewell ? undefined : session.view?.room;
    const expectsSomeone = room?.stage === "lobby" || room?.seats.some(({ offline }) => offline);
    warn(hosting.state === "no_relay" && expectsSomeone ? t("friends.unreachable") : "", "unplugged");
  }
  follow(hosting, session, update, until);
}
