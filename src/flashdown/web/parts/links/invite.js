// The code, link and QR code that bring friends to a table.

import { fetchInvite, localHost } from "../../connection/api.js";
import { t } from "../../text/text.js";
import { h, s, set } from "../common/dom.js";
import { copyable } from "./copyable.js";

/** @import { Invite } from "../../connection/wire.js" */

const QUIET_ZONE = 3;
const ASK_EVERY = 5000;

/**
 * @param {string} code
 * @param {AbortSignal} until
 */
export function invite(code, until) {
  if (localHost) return localHost.friends?.invite(until) ?? h("section", { class: "invite", hidden: true });
  const title = [h("h2", {}, t("invite.code")), h("p", { class: "code" }, code)];
  const words = h("div", { class: "invite-words" }, ...title);
  const el = h("section", { class: "invite panel" }, words);
  pollInvite(code, until, (found) => {
    const { link, reach, share } = found;
    words.replaceChildren(...title);
    // With no local link, describe only the tunnel.
    if (link || !share) words.append(h("p", { class: "invite-reach" }, t(`invite.${reach}`)));
    el.replaceChildren(...(link ? [qrCode(found.qr), words, copyable(link, t("invite.link"))] : [words]));
    if (share) el.append(tunnelSection(share, link));
    else if (reach !== "anywhere") el.append(tunnelInstructions(found, code));
  });
  return el;
}

/**
 * For latecomers, in the corner of a shared screen.
 * @param {string} code
 * @param {AbortSignal} until
 */
export function smallInvite(code, until) {
  const label = h("b", {}, code);
  const el = h("div", { class: "small-invite" }, localHost ? localHost.friends?.qr(until) : label);
  if (!localHost)
    pollInvite(code, until, ({ link, qr }) => el.replaceChildren(...(link ? [qrCode(qr)] : []), label));
  return {
    el,
    update: (/** @type {import("../../state/views.js").View} */ { room }) => set(el, { hidden: room.locked }),
  };
}

/**
 * A tunnel's address comes late and can change, so with one we keep asking.
 * @param {string} code
 * @param {AbortSignal} until
 * @param {(found: Invite) => void} show
 */
async function pollInvite(code, until, show) {
  let shown = "";
  while (!until.aborted) {
    const found = await fetchInvite(code);
    if (found) {
      if (shown !== JSON.stringify(found)) show(found);
      shown = JSON.stringify(found);
      // A page that came through the tunnel could not ask once the address had changed.
      if (!found.share || found.share.link?.startsWith(`${location.origin}/`)) return;
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
  }
}

/**
 * The tunnel's link has no QR code: tokens are kept per origin, so people nearby should use the local link.
 * @param {NonNullable<Invite["share"]>} share
 * @param {string | null} shownAbove
 */
function tunnelSection({ link, service }, shownAbove) {
  const second = link && link !== shownAbove;
  return h(
    "div",
    { class: "shared" },
    (second || !link) && h("h3", {}, t("invite.elsewhere")),
    second && copyable(link, t("invite.shared_link")),
    h("p", { class: "invite-reach" }, link ? t("invite.carried", { service }) : t("invite.no_tunnel")),
  );
}

/** @param {string[]} rows */
export function qrCode(rows, label = t("invite.qr")) {
  const d = rows
    .flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
    )
    .join("");
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return s("svg", { class: "qr", viewBox, role: "img", "aria-label": label }, s("path", { d }));
}

/**
 * @param {Invite} found
 * @param {string} code
 */
function tunnelInstructions({ port }, code) {
  const details = h("details", { class: "elsewhere" }, h("summary", {}, t("invite.elsewhere")));
  const recipe = () =>
    details.append(
      h("p", {}, t("invite.recipe_before")),
      copyable(`ssh -R 80:127.0.0.1:${port} nokey@localhost.run`, t("invite.command")),
      h("p", {}, t("invite.recipe_after", { code })),
    );
  details.addEventListener("click", recipe, { once: true });
  return details;
}
