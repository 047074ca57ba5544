// The `Friends` of `connection/api.js`. It holds this page's end of the link, for as long as a visit lasts.

import { stayAwake } from "../../effects/awake.js";
import { recallToken } from "../../state/memory.js";
import { Signal } from "../../state/signal.js";
import { knownCodes } from "../../state/your-games.js";
import {
  beforeHosting,
  canConnect,
  findingScreen,
  refusedLinkScreen,
  servicesNote,
  tvScreen,
} from "./entrances.js";
import { Guest } from "./guest.js";
import { Hosting } from "./hosting.js";
import {
  forgetInvitation,
  forgetSharing,
  invitationTo,
  isShared,
  linkOf,
  readInvitation,
  recallInvitation,
  rememberInvitation,
  shareTable,
} from "./invitation.js";
import { guardLeaving } from "./leaving.js";
import { isCutOff, warnGuest, warnHosting } from "./notices.js";
import { hostingTools, invitePanel, liveQrCode, offerToShare } from "./panel.js";

/** @import { App } from "../../screens/app.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { Invitation } from "./invitation.js" */

const BEGINS_AN_INVITATION = /^#\w+\.[\w-]/;

/** @type {(code: string) => "alone" | "hosting" | "guest"} */
export const roleAt = (code) => (isShared(code) ? "hosting" : recallInvitation(code) ? "guest" : "alone");

/** Tokens are kept by a table's code, so a link that borrowed a known code would be sent that table's. @param {Invitation} invitation */
function borrowsCode({ code, fingerprint }) {
  const known = recallInvitation(code);
  return known
    ? known.fingerprint !== fingerprint
    : Boolean(recallToken(code)) || knownCodes().includes(code);
}

/** @param {Invitation | null} invitation */
function whyRefused(invitation) {
  if (!invitation) return "cut_link";
  if (isShared(invitation.code)) return null; // It leads to this browser's own table.
  if (borrowsCode(invitation)) return "wrong_host";
  return canConnect() ? null : "no_webrtc";
}

/** Of a table that has been erased. @param {string} code */
function forgetKeys(code) {
  forgetSharing(code);
  if (!knownCodes().includes(code)) forgetInvitation(code);
}

/** @param {import("../engine.js").Engine} engine */
export function sharedTables(engine) {
  /** @type {{hosting?: Hosting, guest?: Guest, app?: App, session?: Session, stop?: () => void, stopsLeaving?: () => boolean}} */
  let visit = {};
  /** @type {Signal<void>} */
  const changed = new Signal();

  /** @type {ReturnType<typeof whyRefused>} Of the last invitation. */
  let refused = null;

  /** @param {Invitation | null} invitation @returns {string} Its table's code, or nothing if it is refused. */
  function accept(invitation) {
    refused = whyRefused(invitation);
    if (refused || !invitation) return "";
    if (!isShared(invitation.code)) rememberInvitation(invitation);
    return invitation.code;
  }

  /** People pass on what is in the address bar, so a shared table's address is its invitation. @param {string} code */
  function fragmentOf(code) {
    const invitation = invitationTo(code);
    return invitation ? new URL(linkOf(invitation)).hash : `#${encodeURIComponent(code)}`;
  }

  const needsUpdate = () => visit.guest?.state === "other_version";

  return {
    changed,
    roleAt,
    fragmentOf,
    needsUpdate,
    beforeHosting,
    servicesNote,
    /** @param {App} app */
    refusedLinkScreen: (app) => refusedLinkScreen(app, refused ?? "cut_link"),
    share: shareTable,
    isUnderWay: () => Boolean(visit.hosting ?? visit.guest) && !needsUpdate(),
    hasCompany: () => Boolean(visit.hosting?.hasGuests),
    isAtOwnLink: () =>
      Boolean(visit.hosting) &&
      visit.session?.farewell !== "replaced" &&
      readInvitation(location.hash)?.code === visit.session?.code,
    isCutOff: () => Boolean(visit.guest && visit.session && isCutOff(visit.guest, visit.session)),
    stopsLeaving: () => Boolean(visit.stopsLeaving?.()),
    openSocket: () => /** @type {WebSocket} */ (/** @type {unknown} */ (visit.guest?.openSocket())),

    takeInvitation() {
      if (!BEGINS_AN_INVITATION.test(location.hash)) return null;
      const code = accept(readInvitation(location.hash));
      const query = isShared(code) && !recallToken(code) ? "?screen" : ""; // With no seat at its own table, it is the TV.
      if (code) history.replaceState(null, "", query + fragmentOf(code));
      else history.replaceState("refused link", ""); // The link stays, to be tried in another browser.
      return code;
    },

    /** Only this reaches out to the relays. @type {(code: string, until: AbortSignal) => void} */
    arrive(code, until) {
      const linked = new AbortController();
      const invitation = recallInvitation(code);
      const openPort = (/** @type {string} */ guest) => engine.ask({ open: code, guest });
      if (isShared(code)) visit = { hosting: new Hosting(code, openPort, linked.signal) };
      else if (invitation) visit = { guest: new Guest(invitation, linked.signal) };
      if (visit.hosting) stayAwake(linked.signal); // Even once this page has no seat.
      (visit.hosting ?? visit.guest)?.changed.listen(() => changed.emit(), linked.signal);
      visit.stop = () => linked.abort();
      until.addEventListener("abort", () => {
        linked.abort();
        visit = {};
        queueMicrotask(() => changed.emit()); // By then it is known where the page has gone.
      });
      changed.emit();
    },

    /** @type {(app: App, session: Session, until: AbortSignal) => void} */
    follow(app, session, until) {
      const { hosting, guest, stop } = Object.assign(visit, { app, session });
      session.changed.listen(() => session.farewell === "erased" && forgetKeys(session.code), until);
      if (guest) warnGuest(guest, session, until);
      if (!hosting) return;
      warnHosting(hosting, session, until);
      visit.stopsLeaving = guardLeaving(hosting, until);
      session.changed.listen(() => {
        const { room, scene } = session.view ?? {};
        const people = room ? [...room.seats, ...room.watchers] : [];
        hosting.owner = people.find(({ id }) => id === scene?.you)?.name ?? "";
        if (session.farewell === "replaced") stop?.(); // The guests must find only the window that took the table.
      }, until);
    },

    /** @type {(app: App, until: AbortSignal) => HTMLElement | undefined} */
    findingScreen: (app, until) => visit.guest && findingScreen(app, visit.guest, until),

    /** @type {(app: App, until: AbortSignal) => HTMLElement} */
    tvScreen: (app, until) =>
      tvScreen(
        app,
        (invitation) =>
          accept(invitation) ? app.go(invitation.code, { screen: true }) : app.step("refused link"),
        until,
      ),

    /** @param {AbortSignal} until */
    invite(until) {
      const { hosting, guest, app, session } = visit;
      const link = hosting ?? guest;
      if (!app || !session) return;
      if (!link) return offerToShare(app, session, until);
      // A TV's lobby has no buttons, so there they are in its menu.
      const tools = hosting && !session.isScreen && hostingTools(hosting, session, until);
      return invitePanel(link, Boolean(hosting), tools, until);
    },

    /** @param {AbortSignal} until */
    qr(until) {
      const link = visit.hosting ?? visit.guest;
      return link && liveQrCode(link, until);
    },

    /** @param {AbortSignal} until */
    tvTools: (until) => visit.hosting && visit.session && hostingTools(visit.hosting, visit.session, until),
  };
}
