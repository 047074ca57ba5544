// Saves the finished round as a file. It comes over the socket, so no token goes into a URL.

import { t } from "../../text/text.js";
import { button, h } from "../common/dom.js";

/** @import { Session } from "../../state/session.js" */

const KEPT_FOR = 60_000; // Safari reads the file only once its question has been answered.

/**
 * @param {Pick<Session, "delivered" | "send">} session
 * @param {AbortSignal} until
 */
export function downloadButton(session, until) {
  session.delivered.listen(({ name, text }) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
  }, until);
  const ask = () => session.send({ type: "download" });
  return button({ class: "button small quiet" }, ask, t("sheet.download"));
}
