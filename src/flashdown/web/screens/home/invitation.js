// Whether this browser may make tables, on a server where that takes an invitation.

import { post } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { h, setText } from "../../parts/common/dom.js";
import { recall, recallLink, remember, rememberLink } from "../../state/memory.js";
import { explain } from "../../text/phrases.js";
import { t } from "../../text/text.js";

/** What the last check found, until the home page has said it. */
let news = "";

export const mayMakeTables = () => !setup.inviteOnly || recall("invitation") !== undefined;

/** What to send with a request for a table. */
export const ownInvitation = () => (setup.inviteOnly ? recall("invitation") : undefined);

/** Remembers the invitation that any of this browser's keys is good for. If the server cannot say, nothing is lost. */
export async function checkInvitation() {
  const [offered, held] = [recallLink("invitation"), recall("invitation")];
  let invitation;
  for (const key of [offered, recallLink(""), recall("owner"), held]) {
    if (key === undefined || invitation) continue;
    const answer = await post("api/invitation", { key });
    if (answer.refusal && answer.refusal.code !== "not_invited") {
      if (!held) news = explain(answer.refusal);
      return;
    }
    invitation = answer.invitation;
  }
  rememberLink("invitation", undefined);
  remember("invitation", invitation);
  if (invitation && invitation === offered) news = t("invitation.accepted");
  if (!invitation && (offered ?? held) !== undefined) news = t("invitation.ended");
}

/**
 * Checks the invitation behind the home page, and draws that again if it shows the wrong ways in.
 * @param {import("../app.js").App} app
 * @param {HTMLElement} ways
 * @param {AbortSignal} until
 */
export async function followInvitation(app, ways, until) {
  const [could, line] = [mayMakeTables(), h("p", { role: "status", hidden: true })];
  function tell() {
    if (!news) return;
    line.hidden = false;
    setText(line, news);
    news = "";
  }
  ways.prepend(line);
  tell();
  // Someone who has just opened a link is not first told to ask for one.
  if (!could && (recallLink("invitation") ?? recallLink("")) !== undefined) ways.style.visibility = "hidden";
  await checkInvitation();
  if (until.aborted) return;
  if (could !== mayMakeTables()) return app.go("");
  ways.style.visibility = "";
  tell();
}
