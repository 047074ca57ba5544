// The link that seats a kept table's host. It is a secret, so it is fetched and shown only when it is asked for.

import { HOME, post } from "../../connection/api.js";
import { explain } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { button, h, set, setText } from "../common/dom.js";
import { copyable } from "./copyable.js";
import { qrCode } from "./invite.js";

/** @import { Invite, Refusal } from "../../connection/wire.js" */

/**
 * @param {string} code
 * @param {() => {token: string | null} | {key: string}} proof The host's token, or the key of the server's owner.
 * @param {string} about
 * @param {HTMLElement[]} below
 */
export function hostLink(code, proof, about, ...below) {
  const [found, problem] = [h("div", { class: "invite" }), h("p", { class: "problem", role: "alert" })];
  const el = h("div", { class: "stack host-link", hidden: true }, problem, found, ...below);
  const attributes = { class: "button small", "aria-expanded": "false" };
  const opener = button(attributes, () => show(Boolean(el.hidden)), t("link.title"));
  let asked = 0;

  /** @param {boolean} open */
  async function show(open) {
    const request = ++asked;
    found.replaceChildren();
    setText(problem, "");
    set(el, { hidden: !open, "aria-busy": open && "true" });
    set(opener, { "aria-expanded": String(open) });
    if (!open) return;
    /** @type {Invite & {link: string} | {refusal: Refusal}} */
    const answer = await post(`api/tables/${code}/link`, { ...proof(), page: HOME.href });
    if (request !== asked) return;
    set(el, { "aria-busy": null });
    if ("refusal" in answer) return setText(problem, explain(answer.refusal));
    const forPhones = answer.qr.length > 0;
    if (forPhones) found.append(qrCode(answer.qr, t("link.qr")));
    found.append(
      h("p", { class: "invite-words" }, forPhones ? about : t("link.here_only")),
      copyable(answer.link, t("link.title")),
    );
    el.scrollIntoView({ block: "center" }); // Clear of the buttons.
  }
  return { opener, el, show };
}
