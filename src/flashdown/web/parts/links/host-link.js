// A link that holds a secret, such as the one that seats a kept table's host. It is fetched only when it is asked for.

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
  const words = { title: t("link.title"), qr: t("link.qr"), about, hereOnly: t("link.here_only") };
  return secretLink(`api/tables/${code}/link`, proof, words, ...below);
}

/**
 * @param {string} path Where the server gives it out.
 * @param {() => object} proof
 * @param {{title: string, qr: string, about: string, hereOnly: string}} words
 * @param {HTMLElement[]} below
 */
export function secretLink(path, proof, words, ...below) {
  const [found, problem] = [h("div", { class: "invite" }), h("p", { class: "problem", role: "alert" })];
  const el = h("div", { class: "stack host-link", hidden: true }, problem, found, ...below);
  const attributes = { class: "button small", "aria-expanded": "false" };
  const opener = button(attributes, () => show(Boolean(el.hidden)), words.title);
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
    const answer = await post(path, { ...proof(), page: HOME.href });
    if (request !== asked) return;
    set(el, { "aria-busy": null });
    if ("refusal" in answer) return setText(problem, explain(answer.refusal));
    const forPhones = answer.qr.length > 0;
    if (forPhones) found.append(qrCode(answer.qr, words.qr));
    found.append(
      h("p", { class: "invite-words" }, forPhones ? words.about : words.hereOnly),
      copyable(answer.link, words.title),
    );
    el.scrollIntoView({ block: "center" }); // Clear of the buttons.
  }
  return { opener, el, show };
}
