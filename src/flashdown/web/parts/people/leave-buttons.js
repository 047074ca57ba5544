// The two ways out of a table: going home, and giving up the seat.

import { localHost } from "../../connection/api.js";
import { t } from "../../text/text.js";
import { confirmAt } from "../common/confirm.js";
import { button } from "../common/dom.js";

/** @import { Session, TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** Goes home, and keeps the seat. @param {Pick<Session, "steppedOut">} session */
export const homeButton = (session, style = "button") =>
  guardedHomeButton(() => session.steppedOut.emit(), style);

/** It asks first if this page runs the game for others. @param {() => void} go */
export function guardedHomeButton(go, style = "button quiet") {
  const goOrAsk = () =>
    localHost?.friends?.hasCompany() ? confirmAt(el, t("friends.home.sure"), t("home.back"), go) : go();
  const el = button({ class: style }, goOrAsk, t("home.back"));
  return el;
}

/** What leaving would do for this player. @param {View | null} view */
function question(view) {
  if (view?.scene.borrowed) return t("menu.leave.borrowed");
  if (!view?.room.season?.name) return t("menu.leave.sure");
  return t(view.scene.fullRights ? "menu.leave.host" : "menu.leave.kept");
}

/** @param {TableSession} session */
export function leaveButton(session, style = "button") {
  const leave = () => session.send({ type: "leave" });
  const ask = () => confirmAt(el, question(session.view), t("menu.leave"), leave);
  const el = button({ class: style }, ask, t("menu.leave"));
  return el;
}
