// On the home page of whoever runs the server: its kept tables, its invitation, and the link that makes a browser the owner's.

import { HOME, post } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { confirmAt, confirmedButton } from "../../parts/common/confirm.js";
import { button, h, set, setText } from "../../parts/common/dom.js";
import { copyable } from "../../parts/links/copyable.js";
import { hostLink, secretLink } from "../../parts/links/host-link.js";
import { recall, recallLink, remember, rememberLink } from "../../state/memory.js";
import { explain } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { checkInvitation } from "./invitation.js";

/** @import { KeptTable, Refusal } from "../../connection/wire.js" */
/** @import { App } from "../app.js" */

const proof = () => ({ key: recall("owner") ?? "" });

/**
 * A link's key is remembered only once it is known to be good, so that an old link cannot displace a newer key.
 * @returns {Promise<{tables?: KeptTable[], refusal?: Refusal}>}
 */
async function fetchTables() {
  const offered = recallLink("");
  const answer = await post("api/owner", { key: offered ?? recall("owner") });
  const wrong = answer.refusal?.code === "not_owner";
  if (offered === undefined || !(answer.tables || wrong)) return answer;
  rememberLink("", undefined);
  if (!wrong) remember("owner", offered);
  return wrong && recall("owner") ? { ...(await fetchTables()), ...answer } : answer;
}

/** @type {(app: App, table: KeptTable) => HTMLElement} */
function tableRow(app, { code, name, link, deleted }) {
  const note = deleted ? `${code} · ${t("owner.deleted")}` : code;
  const words = h("span", {}, h("b", {}, name), " ", h("small", {}, note));
  const shown = hostLink(code, proof, t("owner.link.about"));
  set(shown.opener, { "aria-label": `${t("link.title")}: ${name}` });
  return h(
    "li",
    {},
    button({ class: "button" }, () => app.enter(link), words),
    shown.opener,
    shown.el,
  );
}

/** @param {() => void} withdraw */
function invitationLink(withdraw) {
  const title = t("invitation.title");
  const words = { title, qr: title, about: t("invitation.about"), hereOnly: t("invite.nowhere") };
  const withdrawer = confirmedButton("button small", "invitation.withdraw", withdraw);
  return secretLink("api/owner/invitation", proof, words, withdrawer);
}

/**
 * @param {App} app
 * @param {HTMLElement} panel For the tables. It stays hidden while there is nothing to tell.
 * @param {HTMLElement} invitations For the link that lets others make tables, if they need one.
 * @param {HTMLDetailsElement} corner For the owner's own link.
 */
export function showOwner(app, panel, invitations, corner) {
  const [list, problem] = [h("ul", { class: "kept-tables" }), h("p", { class: "problem", role: "alert" })];
  const retry = button({ class: "button small" }, load, t("farewell.retry"));
  const about = h("p", { class: "note" }, t("owner.tables.about"));
  panel.append(h("h2", {}, t("owner.tables")), problem, retry, about, list);

  const [result, keyProblem] = [h("div", { class: "stack" }), h("p", { class: "problem", role: "alert" })];
  async function replace() {
    const answer = await post("api/owner/key", proof());
    corner.open = true;
    setText(keyProblem, answer.refusal ? explain(answer.refusal) : "");
    if (answer.refusal) return;
    remember("owner", answer.key);
    const link = copyable(`${HOME.href}#owner=${answer.key}`, t("invite.link"));
    result.replaceChildren(h("p", { role: "status" }, t("owner.replaced")), link);
    invitation.show(false);
    result.scrollIntoView({ block: "nearest" });
    if (setup.inviteOnly) checkInvitation();
    load();
  }
  function forget() {
    remember("owner", undefined);
    remember("invitation", undefined);
    app.go("");
  }
  // An invitation derives from the owner's key, so withdrawing it and replacing that are one act.
  const invitation = invitationLink(replace);
  invitations.append(invitation.opener, invitation.el);
  const question = t(setup.inviteOnly ? "invitation.withdraw.sure" : "owner.replace.sure");
  const ask = () => confirmAt(replacer, question, t("owner.replace"), replace);
  const replacer = button({ class: "button small" }, ask, t("owner.replace"));
  const orders = h(
    "div",
    { class: "menu-actions" },
    replacer,
    confirmedButton("button small", "owner.forget", forget),
  );
  corner.append(
    h("summary", {}, t("owner.title")),
    h("div", { class: "stack" }, h("p", { class: "note" }, t("owner.about")), orders, keyProblem, result),
  );

  async function load() {
    set(panel, { "aria-busy": "true" });
    const { tables, refusal } = await fetchTables();
    list.replaceChildren(...(tables ?? []).map((table) => tableRow(app, table)));
    setText(problem, refusal ? explain(refusal) : "");
    retry.hidden = !refusal || refusal.code === "not_owner";
    about.hidden = list.hidden = !tables?.length;
    replacer.hidden = !tables;
    invitations.hidden = !tables || !setup.inviteOnly;
    corner.hidden = !recall("owner");
    set(panel, { hidden: !refusal && !tables?.length, "aria-busy": null });
  }
  load();
}
