import { t } from "../../text/text.js";
import { button } from "./dom.js";

/** @import { Session } from "../../state/session.js" */

/**
 * Goes home, and keeps the seat.
 * @param {Pick<Session, "steppedOut">} session
 */
export const homeButton = (session, style = "button") =>
  button({ class: style }, () => session.steppedOut.emit(), t("home.back"));
