// The code, link and QR code that bring friends to a table.

import { fetchInvite } from "../connection/api.js";
import { t } from "../text/text.js";
import { button, h, s, set, setText } from "./dom.js";

/** @import { Invite } from "../connection/wire.js" */

const QUIET_ZONE = 3;

/** @param {string} code */
export function invite(code) {
  const words = h(
    "div",
    { class: "invite-words" },
    h("h2", {}, t("invite.code")),
    h("p", { class: "code" }, code),
  );
  const el = h("section", { class: "invite panel" }, words);
  fetchInvite(code).then((found) => {
    if (!found) return;
    if (found.link) {
      el.prepend(qrCode(found.qr));
      words.append(h("p", { class: "invite-reach" }, t(`invite.${found.reach}`)));
      el.append(copyable(found.link, t("invite.link")));
    } else {
      words.append(h("p", { class: "invite-reach" }, t("invite.nowhere")));
    }
    if (found.reach !== "anywhere") el.append(elsewhere(found, code));
  });
  return el;
}

/** For latecomers, in the corner of a shared screen. @param {string} code */
export function smallInvite(code) {
  const el = h("div", { class: "small-invite" }, h("b", {}, code));
  fetchInvite(code).then((found) => found?.link && el.prepend(qrCode(found.qr)));
  return {
    el,
    update: (/** @type {import("../state/session.js").View} */ { room }) => set(el, { hidden: room.locked }),
  };
}

/** @param {string[]} rows */
function qrCode(rows) {
  const d = rows
    .flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
    )
    .join("");
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return s("svg", { class: "qr", viewBox, role: "img", "aria-label": t("invite.qr") }, s("path", { d }));
}

/**
 * @param {Invite} found
 * @param {string} code
 */
function elsewhere({ port }, code) {
  const details = h("details", { class: "elsewhere" }, h("summary", {}, t("invite.elsewhere")));
  const recipe = () =>
    details.append(
      h("p", {}, t("invite.recipe_before")),
      copyable(`ssh -R 80:localhost:${port} nokey@localhost.run`, t("invite.command")),
      h("p", {}, t("invite.recipe_after", { code })),
    );
  details.addEventListener("toggle", recipe, { once: true });
  return details;
}

/**
 * @param {string} text
 * @param {string} what
 */
function copyable(text, what) {
  const shown = h("code", {}, text);
  const copy = button(
    { class: "button small", "aria-label": t("invite.copy_what", { what }) },
    async () => {
      getSelection()?.selectAllChildren(shown);
      // Over plain HTTP there is no async clipboard.
      const copied =
        document.execCommand("copy") ||
        (await navigator.clipboard?.writeText(text).then(
          () => true,
          () => false,
        ));
      if (!copied) return;
      setText(copy, t("invite.copied"));
      setTimeout(() => setText(copy, t("invite.copy")), 2000);
    },
    t("invite.copy"),
  );
  return h("div", { class: "copyable" }, shown, copy);
}
