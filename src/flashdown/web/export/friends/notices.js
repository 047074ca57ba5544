// The warnings at a table of friends: whom it waits for, that nobody can join, and that leaving stops it.

import { warning } from "../../parts/common/warnings.js";
import { preferenceChanged } from "../../state/preferences.js";
import { t } from "../../text/text.js";

/** @import { Session } from "../../state/session.js" */
/** @import { Guest } from "./guest.js" */

const BACK_AGAIN_WITHIN = 10_000;

/** Why a guest is not through, once that is known. @param {Guest} guest */
export const troubleOf = ({ state }) => (state === "connecting" || state === "connected" ? null : state);

/**
 * Nothing in a lobby works without the table, its QR code included, so the trouble takes the whole screen.
 * A game stays in sight, under a warning.
 * @type {(guest: Guest, session: Session) => boolean}
 */
export const isCutOff = (guest, { view, unit, greeting, joinPending }) =>
  Boolean(troubleOf(guest) && (greeting || joinPending || (!unit && view?.room.stage === "lobby")));

/** Whether anyone else is connected. @param {Session} session */
export function hasCompany({ view, farewell }) {
  if (!view || farewell) return false;
  const { room, scene } = view;
  const others = room.seats.filter(({ id, level, offline }) => id !== scene.you && !level && !offline);
  return others.length > 0 || room.watchers.some(({ id }) => id !== scene.you);
}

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

/**
 * Has the browser ask before it closes a page that others depend on.
 * @type {(session: Session, until: AbortSignal) => () => boolean} Call that at a press of Back: true if it is to be undone.
 */
export function guardLeaving(session, until) {
  addEventListener("beforeunload", (event) => hasCompany(session) && event.preventDefault(), {
    signal: until,
  });
  const warn = warning("refused", until);
  let warned = false;
  return () => {
    if (warned || !hasCompany(session)) return false;
    warned = true;
    warn(t("friends.back.sure"));
    setTimeout(() => {
      warned = false;
      warn("");
    }, BACK_AGAIN_WITHIN);
    return true;
  };
}
