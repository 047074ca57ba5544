import { t } from "../../text/text.js";
import { button } from "./dom.js";

/**
 * Goes home, and keeps the seat.
 * @param {import("../../state/session.js").Session} session
 */
export const homeButton = (session, style = "button") =>
  button({ class: style }, () => session.steppedOut.emit(), t("home.back"));
