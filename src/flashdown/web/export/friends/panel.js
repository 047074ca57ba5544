// The invitation at a table of friends: its QR code and link, and what the hosting browser can do with them.

import { HOME } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { confirmedButton } from "../../parts/common/confirm.js";
import { button, h, slot } from "../../parts/common/dom.js";
import { copyable } from "../../parts/links/copyable.js";
import { qrCode } from "../../parts/links/invite.js";
import { tableSaver } from "../../parts/results/season-tools.js";
import { t } from "../../text/text.js";
import { beforeHosting } from "./entrances.js";
import { shareTable } from "./invitation.js";
import { addScreenButton } from "./pairing.js";

/** @import { Session } from "../../state/session.js" */
/** @import { Hosting } from "./hosting.js" */
/** @typedef {Pick<Hosting, "link" | "changed">} Linked Either end, since a guest can pass the invitation on. */

/** @type {(linked: Linked, make: (link: string) => Node, until: AbortSignal) => HTMLElement} */
function withLink(linked, make, until) {
  const el = h("div", { class: "with-link" });
  const show = slot(el);
  const update = () => show(linked.link, () => [linked.link && make(linked.link)]);
  linked.changed.listen(update, until);
  update();
  return el;
}

/** @type {(linked: Linked, until: AbortSignal) => HTMLElement} */
const liveLink = (linked, until) => withLink(linked, (link) => copyable(link, t("invite.link")), until);

/** @type {(linked: Linked, until: AbortSignal) => HTMLElement} */
export function liveQrCode(linked, until) {
  const waiting = h("div", { class: "qr", "aria-busy": "true" });
  import(new URL(setup.exported?.friends?.qr ?? "", HOME).href).then(
    ({ qrRows }) => waiting.replaceWith(withLink(linked, (link) => qrCode(qrRows(link)), until)),
    () => waiting.remove(), // The link is still there.
  );
  return waiting;
}

/** @type {(linked: Linked, runsHere: boolean, tools: HTMLElement | false | undefined, until: AbortSignal) => HTMLElement} */
export const invitePanel = (linked, runsHere, tools, until) =>
  h(
    "section",
    { class: "invite panel friends-invite" },
    liveQrCode(linked, until),
    h(
      "div",
      { class: "invite-words" },
      h("h2", {}, t("friends.scan")),
      h("p", { class: "invite-reach" }, t(runsHere ? "friends.keep_open" : "friends.one_wifi")),
      liveLink(linked, until),
    ),
    tools,
  );

/** @type {(hosting: Hosting, session: Session, until: AbortSignal) => HTMLElement} */
export function hostingTools(hosting, session, until) {
  const change = confirmedButton("button small", "friends.change_link", () => hosting.changeLink());
  const el = h("div", { class: "menu-actions hosting-tools" }, addScreenButton(hosting, until), change);
  if (session.isScreen) el.prepend(liveLink(hosting, until)); // A TV's invitation is only a QR code.
  // The table's host has this among the season's tools, but that may be a guest, who has no file.
  const { saver, problem, saved } = tableSaver(session);
  const saving = h("div", { class: "stack" }, saver, problem, saved);
  const update = () => {
    saving.hidden = !session.view?.room.season?.name || session.view.isHost;
  };
  session.changed.listen(update, until);
  update();
  el.append(saving);
  return el;
}

/** For a table that has other people but no link, as one from a file has. @type {(app: import("../../screens/app.js").App, session: Session, until: AbortSignal) => HTMLElement} */
export function offerToShare(app, session, until) {
  async function share() {
    start.disabled = true;
    await shareTable(session.code);
    if (!until.aborted) app.go(session.code);
  }
  const start = button({ class: "button primary" }, share, icon("people"), t("home.friends"));
  const el = h("section", { class: "invite panel friends-offer" }, start, beforeHosting());
  const update = () => {
    const { room, scene } = session.view ?? {};
    el.hidden = !room || room.passed || !room.seats.some(({ id, level }) => !level && id !== scene?.you);
  };
  session.changed.listen(update, until);
  update();
  return el;
}
